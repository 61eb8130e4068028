//! Explains a run that did not end with a number: a crash, other output, or a limit that it passed.

use std::collections::HashSet;

use super::example::Example;
use super::finding::{Finding, finding};
use super::place;
use super::runs::Runs;
use crate::process::{End, MAX_OUTPUT_BYTES};
use crate::trial::{Outcome, Trial};
use crate::{Limits, Problem};

/// What stands before and after the name of a missing file in Python, Node, Java and Go.
const MISSING_FILE: [(&str, &str); 5] = [
    ("No such file or directory: '", "'"),
    ("no such file or directory, open '", "'"),
    ("FileNotFoundException: ", " ("),
    ("NoSuchFileException: ", "\n"),
    (" open ", ": no such file"),
];
const FULL_STACK: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "overflowed its stack",
    "stack overflow",
];
const USE_STANDARD_INPUT: &str = "A judge has no such file: read standard input instead.";

const BAD_ADDRESS: &str = "Look for an index outside an array, a pointer that is not set, or calls \
    that nest without end.";
const DEEP_STACK: &str = "Look for calls that nest without end, or for a very large local array.";
const DIVISION: &str = "Look for a division or a remainder by zero.";
const NO_RETURN: &str = "Look for a function that ends without returning its value.";
const SIGNALS: [(&str, &str); 4] = [
    ("SIGSEGV", BAD_ADDRESS),
    ("SIGBUS", BAD_ADDRESS),
    ("SIGFPE", DIVISION),
    ("SIGILL", NO_RETURN),
];
/// Where Unix has a signal, Windows has an exit code, which it leaves unnamed.
const EXCEPTIONS: [(u32, &str, &str); 8] = [
    (0xc000_0005, "access violation", BAD_ADDRESS),
    (0xc000_001d, "illegal instruction", NO_RETURN),
    (0xc000_0094, "integer division by zero", DIVISION),
    (0xc000_0095, "integer overflow", ""),
    (0xc000_00fd, "stack overflow", DEEP_STACK),
    (0xc000_0135, "DLL not found", "Check that the folder of its compiler is on the PATH."),
    (0xc000_0374, "heap corruption", "Look for an index outside an array that it allocates."),
    (0xc000_0409, "abort, or stack buffer overrun", ""),
];

pub fn reads_a_file(name: &str) -> Finding {
    finding(format!("It opens the file {name} for its input."), USE_STANDARD_INPUT)
}

pub fn erratic(first: &Trial, again: &Trial) -> Finding {
    let told = |trial: &Trial| match (trial.outcome, trial.got()) {
        (Outcome::Right, _) => "was right".into(),
        (Outcome::Crashed, _) => "crashed".into(),
        (_, Some(got)) => format!("printed {got}"),
        (_, None) => "printed no answer".into(),
    };
    finding(
        format!(
            "It is erratic: on the same input it {} once, and then {}.",
            told(first),
            told(again)
        ),
        "Look for a variable that is never set, an index out of bounds, or random numbers.",
    )
}

pub fn garbled(trial: &Trial) -> Finding {
    let (output, expected) = (trial.stdout.trim(), trial.expected);
    let mut numbers = output.split(|mark: char| !mark.is_ascii_digit() && mark != '-');
    if let ("", Some(file)) = (output, &trial.written) {
        let fact = format!("It printed nothing, and wrote the file {file}.");
        finding(fact, "The answer goes to standard output.")
    } else if output.is_empty() {
        let advice = "Check that it gets as far as printing, to standard output, and flushes it.";
        finding("It printed nothing.", advice)
    } else if output.parse() == Ok(expected as f64) && output == trial.stdout.trim_ascii() {
        finding("The value is right, but it must be written as a plain integer.", "")
    } else if numbers.any(|number| number == expected.to_string()) {
        let advice = "Print only the answer, and send prompts and debugging to standard error.";
        finding("The output holds more than the number.", advice)
    } else {
        finding("The output is not one integer, and the right answer is not in it.", "")
    }
}

pub fn crash(runs: &Runs, trial: &Trial) -> Vec<Finding> {
    let (status, advice) = match trial.end {
        End::Exited(status) => named_status(status.code(), &status.to_string()),
        _ => Default::default(),
    };
    let stderr = &trial.stderr;
    let missing = MISSING_FILE.iter().find_map(|(before, after)| {
        let (name, _) = stderr.split_once(before)?.1.split_once(after)?;
        (!name.contains('\n')).then_some(name.trim())
    });
    let cause = if let Some(name) = missing {
        finding(format!("It opens the file {name}, which is not there."), USE_STANDARD_INPUT)
    } else if trial.got() == Some(trial.expected.into()) {
        finding(status + " Its answer is right, but it must exit with status 0.", "")
    } else if !FULL_STACK.iter().any(|words| stderr.contains(words)) {
        finding(status, advice)
    } else {
        full_stack(stderr)
    };
    [cause].into_iter().chain(place::of_crashes(runs)).collect()
}

/// Says how a program ended, and what to look for. `told` is the status as the system words it.
fn named_status(code: Option<i32>, told: &str) -> (String, &'static str) {
    let told = told.replace(':', "");
    if let Some((_, name, advice)) = EXCEPTIONS.iter().find(|it| Some(it.0 as i32) == code) {
        return (format!("It ended with {told} ({name})."), advice);
    }
    let signal = SIGNALS.iter().find(|(name, _)| told.contains(name));
    (format!("It ended with {told}."), signal.map_or("", |(_, advice)| advice))
}

fn full_stack(stderr: &str) -> Finding {
    let calls: Vec<_> =
        stderr.lines().map(str::trim).filter(|line| line.starts_with("at ")).collect();
    let repeats = calls.len() - calls.iter().collect::<HashSet<_>>().len();
    if repeats > 2 || stderr.contains("RecursionError") {
        finding("Its recursion went too deep.", "Check that every call comes closer to the end.")
    } else if calls.is_empty() {
        finding("It ran out of stack.", DEEP_STACK)
    } else {
        let advice = "Look for a call with very many arguments, such as Math.max(...sums).";
        finding("It ran out of stack, though its trace shows no call that repeats.", advice)
    }
}

pub fn slowness(problem: &Problem, limits: Limits, example: &Example, is_cpython: bool) -> Finding {
    let (time, limit) = (example.trial.time.as_secs_f64(), limits.time.as_secs_f64());
    let rest = format!("on {}, and the limit is {limit} s.", the_grid(example));
    let is_late = example.trial.outcome == Outcome::Late;
    let fact = if is_late {
        format!("Its answer is right but slow: run alone, it took {time:.2} s {rest}")
    } else {
        format!("Run alone, it was stopped after {time:.1} s {rest}")
    };
    let advice = match (problem.is_small(example.grid.size), is_late) {
        (false, _) if is_cpython => {
            "Even a right search can be too slow in CPython, so try PyPy: polysum judge -- pypy3 \
             FILE. If that is slow too, look for work that is done again for each cell, such as \
             making a new array of visited marks."
        }
        (_, true) => "",
        (true, _) => "On so small a grid, look for a loop or a search that never ends.",
        (false, _) => {
            "Look for work that is done again for each cell, such as making a new array of visited \
             marks, and for a loop that never ends."
        }
    };
    finding(fact, advice)
}

pub fn memory(problem: &Problem, limits: Limits, example: &Example) -> Finding {
    let seen = match example.trial.megabytes {
        Some(held) if held > limits.megabytes => format!("It reached {held} MB"),
        _ => "Its heap ran out".into(),
    };
    let advice = if problem.is_small(example.grid.size) {
        "On so small a grid, look for recursion or a loop that never ends, or for a huge array."
    } else {
        "Look at what it allocates for each cell or each placement."
    };
    let limit = limits.megabytes;
    finding(format!("{seen} on {}, and the limit is {limit} MB.", the_grid(example)), advice)
}

pub fn flood() -> Finding {
    let fact = format!("It printed more than {} MiB and was stopped.", MAX_OUTPUT_BYTES >> 20);
    finding(fact, "Look for a print inside a loop.")
}

fn the_grid(example: &Example) -> String {
    let [rows, columns] = example.grid.size;
    format!("this {rows}×{columns} grid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_gets_a_name_and_the_same_advice_on_unix_and_windows() {
        let windows = named_status(Some(0xc000_0005_u32 as i32), "exit code: 0xc0000005");
        assert_eq!(windows.0, "It ended with exit code 0xc0000005 (access violation).");
        let unix = named_status(None, "signal: 11 (SIGSEGV)");
        assert_eq!(unix, ("It ended with signal 11 (SIGSEGV).".into(), windows.1));
        assert_eq!(
            named_status(Some(5), "exit code: 5"),
            ("It ended with exit code 5.".into(), "")
        );
    }
}
