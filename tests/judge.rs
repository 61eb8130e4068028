//! `polysum judge` and `polysum cases`, on real processes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{has, root};

const POLYSUM: &str = env!("CARGO_BIN_EXE_polysum");
const FAULTY_SOURCE: &str = "tests/judge/faulty.rs";
/// A problem with a handful of cases, whose answer is always 4.
const TINY: [&str; 6] = ["--shape", "##/##", "--size", "2..2", "--values", "1..1"];

static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Test runners that start a process for each test must not share a half-written file.
    let scratch = tempfile::tempdir_in(folder).unwrap();
    let name = format!("faulty-{}{}", fingerprint(), env::consts::EXE_SUFFIX);
    if !folder.join(&name).exists() {
        let mut rustc = Command::new("rustc");
        rustc.arg(root().join(FAULTY_SOURCE)).args(["--edition=2024", "-O", "-o"]);
        assert!(rustc.arg(scratch.path().join(&name)).status().unwrap().success());
        // It fails if another process was first.
        _ = fs::hard_link(scratch.path().join(&name), folder.join(&name));
    }
    folder.join(name)
});

fn fingerprint() -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(include_str!("judge/faulty.rs"))
}

fn polysum(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(POLYSUM);
    command.args(args).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
    command
}

fn judge(options: &[&str], fault: &str) -> Command {
    let mut command = polysum(["judge"]);
    command.args(options).arg("--").arg(&*FAULTY).arg(fault);
    command
}

fn judge_source(name: &str, text: &str) -> Output {
    let (folder, temporary) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(folder.path().join(name), text).unwrap();
    let mut command = polysum(["judge", "--json", name]);
    let output = command.args(TINY).current_dir(&folder).env("TMPDIR", temporary.path()).output();
    assert_eq!([count_files(folder.path()), count_files(temporary.path())], [1, 0]);
    output.unwrap()
}

#[track_caller]
fn verdict(output: &Output, expected: &str) -> Value {
    let status = Some(i32::from(expected != "accepted"));
    assert_eq!(output.status.code(), status, "{output:?}");
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(found["verdict"], expected, "{found}");
    found
}

#[track_caller]
fn assert_refused(output: &Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(words), "{message}");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
}

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_right_program_is_accepted_whatever_its_spaces() {
    let output = judge(&["--json", "--size", "4..40"], "none").output().unwrap();
    assert!(verdict(&output, "accepted")["cases"].as_u64() > Some(113));
}

#[test]
fn a_forgotten_shape_is_drawn_and_its_input_saved() {
    let folder = tempdir().unwrap();
    let output = judge(&["--save", "bad.in"], "no-t").current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text, include_str!("judge/no-t.txt"));
    let saved = fs::read_to_string(folder.path().join("bad.in")).unwrap();
    assert_eq!(saved, "4 4\n2 2 2 1\n1 2 1 1\n1 1 1 1\n1 1 1 1\n");
}

#[test]
fn a_small_array_shrinks_to_the_first_size_that_it_cannot_hold() {
    let output = judge(&["--json", "--size", "4..60"], "small-array").output().unwrap();
    let found = verdict(&output, "wrong-answer");
    assert!(found["input"].as_str().unwrap().starts_with("38 4\n"), "{found}");
    assert!(found["diagnosis"].as_str().unwrap().contains("38 rows"), "{found}");
    assert_eq!(found["missed"], json!([]));
}

#[test]
fn a_crash_shows_its_standard_error_escaped() {
    let options = ["--size", "4..5", "--values", "1..1"];
    let output = judge(&options, "crash").env_remove("RUST_BACKTRACE").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("runtime error") && text.contains("exit status 101"), "{text}");
    assert!(text.contains(r"\u{7}no such row"), "{text}");
}

#[test]
fn a_slow_program_is_told_that_it_is_right() {
    let output = judge(&["--json", "--time-limit", "0.1"], "slow").output().unwrap();
    let found = verdict(&output, "time-limit");
    assert!(found["diagnosis"].as_str().unwrap().contains("right but slow"), "{found}");
    assert!(found["seconds"].as_f64() >= Some(0.3));
}

#[test]
fn a_flood_is_stopped_and_shown_short_and_escaped() {
    let text = String::from_utf8(judge(&TINY, "flood").output().unwrap().stdout).unwrap();
    assert!(text.starts_with("output limit") && text.contains(r"\u{1b}[2J"), "{text}");
    assert!(text.len() < 4000 && !text.contains('\x1b'));
}

#[test]
fn chatter_on_standard_error_is_no_fault() {
    verdict(&judge(&[&TINY[..], &["--json"]].concat(), "chatter").output().unwrap(), "accepted");
}

#[test]
fn a_sibling_problem_lists_what_a_smaller_set_misses() {
    let mut command = polysum(["judge", "--json", "--shapes", "trominoes", "--size", "3..5"]);
    command.args(["--values", "-9..9", "--", POLYSUM, "--shape", "##/#."]);
    let missed = &verdict(&command.output().unwrap(), "wrong-answer")["missed"];
    let bar = |cells| json!({"shape": "I", "cells": cells});
    assert_eq!(*missed, json!([bar([[0, 0], [0, 1], [0, 2]]), bar([[0, 0], [1, 0], [2, 0]])]));
}

#[test]
fn what_cannot_be_judged_is_refused() {
    for (args, words) in [
        ("--size 9..4 -- x", "smaller number first"),
        ("--size 1..1 -- x", "no shape fits"),
        ("--size 4..99999 -- x", "within 1..2000"),
        ("--size 4 -- x", "two whole numbers"),
        ("--values 1..9000000000000000000 -- x", "must lie within"),
        ("--time-limit 0 -- x", "number of seconds"),
        ("--time-limit nan -- x", "number of seconds"),
        ("-- ./absent", "cannot start ./absent"),
        ("absent.py", "absent.py: cannot open it"),
        ("Cargo.toml", "give a command after --"),
        ("--save Cargo.toml Cargo.toml", "overwrites nothing"),
        ("--save absent/input -- x", "cannot write it"),
    ] {
        assert_refused(&polysum(["judge"]).args(args.split(' ')).output().unwrap(), words);
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let empty = tempdir().unwrap();
    let output = polysum(["judge"])
        .arg(root().join(FAULTY_SOURCE))
        .env("PATH", empty.path())
        .output()
        .unwrap();
    assert_refused(&output, "it needs rustc");
}

/// A source that never reads its input is accepted, and a broken one shows the compiler's errors.
fn assert_judges(tool: &str, name: &str, source: &str) {
    if has(tool) {
        verdict(&judge_source(name, source), "accepted");
        let broken = judge_source(name, &format!("{source}\nunfinished ("));
        assert_refused(&broken, "cannot compile it");
        assert_refused(&broken, "unfinished (");
    }
}

#[test]
fn rust_is_compiled() {
    assert_judges("rustc", "14500 v2.rs", "fn main() { println!(\"4\") }");
}

#[test]
fn c_is_compiled() {
    assert_judges("gcc", "a.c", "#include <stdio.h>\nint main() { puts(\"4\"); }");
}

#[test]
fn cpp_is_compiled_up_to_cpp20() {
    let source = "#include <cstdio>\nconsteval int f() { return 4; }\n\
                  int main() { std::printf(\"%d\", f()); }";
    assert_judges("g++", "a.cpp", source);
}

#[test]
fn java_may_have_any_class_and_package() {
    let source = "\u{feff}package a.b; // public class Main 풀이\n\
                  public class Other { public static void main(String[] a) { System.out.print(4); } }";
    assert_judges("javac", "14500.java", source);
}

#[test]
fn javascript_is_checked_and_run() {
    assert_judges("node", "a.js", "console.log(4)");
}

#[test]
fn python_is_checked_and_run() {
    assert_judges(if cfg!(windows) { "python" } else { "python3" }, "a.py", "print(4)");
}

#[test]
fn cases_are_pairs_of_files_and_overwrite_nothing() {
    let folder = tempdir().unwrap();
    let export =
        || polysum(["cases", ".", "--size", "4..5"]).current_dir(&folder).output().unwrap();
    let text = String::from_utf8(export().stdout).unwrap();
    assert_eq!(text, format!("Wrote {} cases to .\n", count_files(folder.path()) / 2));
    let [input, output] = ["in", "out"].map(|end| folder.path().join(format!("001-sample.{end}")));
    assert_eq!(polysum([&input]).output().unwrap().stdout, fs::read(&output).unwrap());

    fs::remove_file(&input).unwrap();
    fs::write(&output, "mine").unwrap();
    assert_refused(&export(), "001-sample.out exists");
    assert!(!input.exists());
    assert_eq!(fs::read_to_string(output).unwrap(), "mine");
}

#[test]
fn online_judge_tools_runs_the_cases() {
    if has("oj") {
        let folder = tempdir().unwrap();
        let export = polysum(["cases", "."]).args(TINY).current_dir(&folder).output().unwrap();
        assert!(export.status.success());
        let mut oj = Command::new("oj");
        oj.args(["test", "-d", ".", "-c", &format!("\"{POLYSUM}\"")]).current_dir(&folder);
        let output = oj.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
mod nothing_outlives_the_judge {
    use std::os::unix::process::ExitStatusExt;
    use std::thread;
    use std::time::{Duration, Instant};

    use super::*;

    #[track_caller]
    fn assert_all_gone(pids: &Path) {
        assert!(count_files(pids) > 0);
        for entry in fs::read_dir(pids).unwrap() {
            let process = Path::new("/proc").join(entry.unwrap().file_name());
            assert!(!process.exists(), "{} is still there", process.display());
        }
    }

    #[test]
    fn when_a_right_program_leaves_a_child() {
        let pids = tempdir().unwrap();
        let mut command = judge(&[&TINY[..], &["--json"]].concat(), "escape");
        verdict(&command.env("PIDS", pids.path()).output().unwrap(), "accepted");
        assert_all_gone(pids.path());
    }

    #[test]
    fn when_a_program_hangs() {
        let pids = tempdir().unwrap();
        let options = [&TINY[..], &["--json", "--time-limit", "0.05"]].concat();
        let output = judge(&options, "escape-and-hang").env("PIDS", pids.path()).output();
        verdict(&output.unwrap(), "time-limit");
        assert_all_gone(pids.path());
    }

    #[test]
    fn when_it_is_told_to_stop() {
        for signal in [1, 2, 15] {
            let pids = tempdir().unwrap();
            let mut command = judge(&["--time-limit", "30"], "escape-and-hang");
            let mut child = command.env("PIDS", pids.path()).spawn().unwrap();
            let started = Instant::now();
            while count_files(pids.path()) < 2 && started.elapsed() < Duration::from_secs(20) {
                thread::sleep(Duration::from_millis(5));
            }
            let kill = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert_all_gone(pids.path());
        }
    }
}
