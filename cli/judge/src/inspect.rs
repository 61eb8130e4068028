//! Looks for the cause of a failure in the source: for a file that the program reads in place of
//! standard input, and in C and C++ for what the warnings and the sanitizers show.

use std::path::{Component, Path};
use std::process::Command;
use std::time::Duration;

use crate::error::Result;
use crate::grid::Grid;
use crate::limits::Limits;
use crate::process::End;
use crate::program::{self, Source};
use crate::runner::Runner;
use crate::trial::{Outcome, Trial};

/// `-Wall` without what is only a matter of style. Some warnings need the optimiser. On a Mac
/// `g++` is Clang, so both must know each option.
const OPTIONS: &str = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -fno-diagnostics-show-option -Wall \
    -Wno-unused -Wunused-value -Wno-unused-result -Wno-sign-compare -Wno-char-subscripts \
    -Wno-unknown-pragmas -Wno-comment -Wno-missing-braces -Wno-reorder";
/// A trace of bare places is short enough to be kept whole.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:print_stacktrace=1:print_legend=0:stack_trace_format=%S";
const MAX_WARNINGS: usize = 3;
/// How many names of files are tried, each with a run.
const MAX_FILES: usize = 3;
const MAX_NAME_BYTES: usize = 100;

/// Words in the report of a sanitizer, and what they mean.
const FAULTS: [(&str, &str); 7] = [
    ("__n < this->size()", "an index is outside a container"),
    ("std::out_of_range", "an index is outside a container"),
    ("buffer-overflow", "it reads or writes outside an array"),
    ("buffer-underflow", "it reads or writes outside an array"),
    ("with insufficient space", "it reads or writes outside an array"),
    ("AddressSanitizer: stack-overflow", "it runs out of stack"),
    ("AddressSanitizer: SEGV", "it uses an address that is not valid"),
];

/// What the source shows.
#[derive(Default)]
pub struct Inspection {
    /// A file that the program takes its input from.
    pub reads: Option<String>,
    /// Where a sanitizer stopped it.
    pub stop: Option<Remark>,
    pub warnings: Vec<Remark>,
}

/// What a tool says of one line of the source.
#[derive(Debug, PartialEq)]
pub struct Remark {
    pub line: usize,
    pub code: String,
    pub message: String,
}

/// Inspects the source of a program that failed on `grid`.
pub fn inspect(runner: &Runner, grid: &Grid, trial: &Trial) -> Result<Inspection> {
    let Some(source) = runner.program.source.as_ref().filter(|_| trial.outcome != Outcome::Late)
    else {
        return Ok(Inspection::default());
    };
    if let reads @ Some(_) = file_read(runner, source, grid, trial)? {
        return Ok(Inspection { reads, ..Inspection::default() });
    }
    let Some(gcc) = &source.gcc else { return Ok(Inspection::default()) };

    // The same command, but `-w` would silence every warning. Of two `-o` or `-O`, the last wins.
    let words: Vec<_> = gcc.iter().filter(|&word| word != "-w").cloned().collect();
    let (mut compiler, sanitized) =
        (program::command(&words), source.folder.path().join("sanitized"));
    compiler.args(OPTIONS.split(' ')).arg("-o").arg(&sanitized).env("LC_ALL", "C");
    let built = source.compile(&mut compiler)?;
    let listing = Listing { name: &source.path.to_string_lossy(), text: &source.text };
    let warnings = listing.warnings(&source.with_own_name(&String::from_utf8_lossy(&built.stderr)));

    // A system without the sanitizers still gives the warnings.
    let mut stop = None;
    if matches!(built.end, End::Exited(status) if status.success()) {
        let mut command = Command::new(sanitized);
        command.envs(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, SANITIZER_OPTIONS)));
        // The sanitizers take time and memory of their own.
        let Limits { time, megabytes } = runner.limits;
        let limits = Limits { time: time + Duration::from_secs(1), megabytes: 2 * megabytes };
        stop = listing.stop(&runner.run_command(command, grid, limits, None)?.stderr);
    }
    Ok(Inspection { reads: None, stop, warnings })
}

/// A file that the source names, and with which the program turns right once it holds the input.
fn file_read(
    runner: &Runner,
    source: &Source,
    grid: &Grid,
    trial: &Trial,
) -> Result<Option<String>> {
    if trial.outcome.is_costly() {
        return Ok(None);
    }
    let literals = source.text.split(['"', '\'', '`']);
    for name in literals.filter(|text| is_data_file(text)).take(MAX_FILES) {
        let run = |file| runner.run_command(runner.program.command(), grid, runner.limits, file);
        // The second run makes sure that the file made the difference.
        if run(Some(name.as_ref()))?.outcome == Outcome::Right
            && run(None)?.outcome != Outcome::Right
        {
            return Ok(Some(name.into()));
        }
    }
    Ok(None)
}

/// Whether a text names a file such as `input.txt`, which can be created within a run's folder.
fn is_data_file(text: &str) -> bool {
    let is_plain = |mark: char| mark.is_alphanumeric() || "._-/".contains(mark);
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    [".txt", ".in"].iter().any(|ending| text.ends_with(ending))
        && text.len() <= MAX_NAME_BYTES
        && text.chars().all(is_plain)
        && Path::new(text).components().all(stays_inside)
}

/// A source file, as the tools' messages refer to it.
struct Listing<'a> {
    name: &'a str,
    text: &'a str,
}

impl Listing<'_> {
    fn warnings(&self, messages: &str) -> Vec<Remark> {
        let mut warnings: Vec<_> = (messages.lines())
            .filter_map(|line| line.split_once(": warning: "))
            .filter_map(|(place, message)| self.remark(place, message))
            .collect();
        warnings.dedup_by_key(|warning| warning.line);
        warnings.truncate(MAX_WARNINGS);
        warnings
    }

    /// The fault that a sanitizer reports, at the innermost line of its trace that is the user's.
    fn stop(&self, report: &str) -> Option<Remark> {
        let (start, rest) = [": runtime error: ", "ERROR: AddressSanitizer: "]
            .iter()
            .find_map(|sign| report.split_once(sign))?;
        let message = rest.lines().next()?;
        let message = match FAULTS.iter().find(|(words, _)| report.contains(words)) {
            Some((_, meaning)) => meaning,
            // The address that follows differs from run to run, and tells a learner nothing.
            None if start.ends_with("==") => message.split(" on ").next()?,
            None => message,
        };
        let mut places = start.lines().last().into_iter().chain(rest.lines());
        places.find_map(|place| self.remark(place, message))
    }

    /// A remark for a place such as `folder/a.cpp:17:9`, if that is in this file.
    fn remark(&self, place: &str, message: &str) -> Option<Remark> {
        let file = Path::new(self.name).file_name()?.to_str()?;
        let (folder, rest) = place.split_once(&format!("{file}:"))?;
        let line: usize = rest.split(':').next()?.parse().ok()?;
        let code = self.text.lines().nth(line.checked_sub(1)?)?.trim().into();
        (folder.is_empty() || folder.ends_with(['/', '\\'])).then(|| Remark {
            line,
            code,
            message: message.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: Listing = Listing { name: "week1/a.cpp", text: "one\n  two\nthree" };

    fn remark(line: usize, code: &str, message: &str) -> Remark {
        Remark { line, code: code.into(), message: message.into() }
    }

    #[test]
    fn a_trace_is_followed_out_of_the_library_to_the_users_line() {
        let report = "stl_vector.h:1123: Assertion '__n < this->size()' failed.\n\
                      ==7==ERROR: AddressSanitizer: ABRT on unknown address 0x7\n\
                      /usr/include/data.cpp:1\n/home/week1/a.cpp:2\n/home/week1/a.cpp:3\n";
        assert_eq!(LISTING.stop(report), Some(remark(2, "two", "an index is outside a container")));
        assert_eq!(LISTING.stop("a.cpp:2: the program's own debugging"), None);
    }

    #[test]
    fn no_file_is_tried_outside_the_folder() {
        let names = ["input.txt", "./data/1.in", "../input.txt", "/input.txt", "a.txt/", "%d"];
        assert_eq!(names.map(is_data_file), [true, true, false, false, false, false]);
    }

    #[test]
    fn only_warnings_about_the_source_are_kept() {
        let messages =
            "vector:2:1: warning: no\nweek1/a.cpp:3:9: warning: yes\nweek1/a.cpp:1:1: note: no";
        assert_eq!(LISTING.warnings(messages), [remark(3, "three", "yes")]);
    }
}
