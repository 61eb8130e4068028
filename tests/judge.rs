//! `polysum judge` and `polysum cases`, on real processes.

mod export;
#[cfg(target_os = "linux")]
mod manners;
mod sources;

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Value, json};
use snapbox::cmd::Command;
use tempfile::tempdir;

use crate::support::{error_of, polysum};

const POLYSUM: &str = env!("CARGO_BIN_EXE_polysum");
const FAULTY_SOURCE: &str = "tests/judge/faulty.rs";
/// A problem with a handful of cases, whose answer is always 4.
const TINY: [&str; 6] = ["--shape", "##/##", "--size", "2..2", "--values", "1..1"];

fn faulty() -> PathBuf {
    let name = format!("examples/faulty{}", env::consts::EXE_SUFFIX);
    let program = Path::new(POLYSUM).with_file_name(name);
    assert!(program.exists(), "run `cargo test` without `--test`, so that it builds the examples");
    program
}

fn judge(options: &[&str], fault: &str) -> Command {
    polysum(&["judge"]).args(options).arg("--").arg(faulty()).arg(fault)
}

/// Judges on [`TINY`], with a report in JSON.
fn judge_tiny(options: &[&str], fault: &str) -> Command {
    judge(&[&TINY, options, &["--json"]].concat(), fault)
}

/// The JSON of a run that has to end with this verdict.
#[track_caller]
fn verdict(command: Command, expected: &str) -> Value {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(i32::from(expected != "accepted")), "{output:?}");
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(found["verdict"], expected, "{found}");
    found
}

fn report(command: Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

#[track_caller]
fn assert_diagnosed(found: &Value, words: &str) {
    assert!(found["diagnosis"].as_str().unwrap().contains(words), "{found}");
}

#[track_caller]
fn assert_refused(command: Command, words: &str) {
    let message = error_of(command);
    assert!(message.contains(words), "{message}");
}

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_right_program_is_accepted_whatever_its_spaces() {
    let found = verdict(judge(&["--json", "--size", "4..40"], "none"), "accepted");
    assert!(found["cases"].as_u64() > Some(113) && found["failed"] == 0, "{found}");
}

#[test]
fn a_forgotten_shape_is_drawn_and_its_input_saved_to_run_again() {
    let folder = tempdir().unwrap();
    let text = report(judge(&["--save", "bad.in"], "no-t").current_dir(&folder));
    assert_eq!(text, include_str!("judge/no-t.txt"));
    let saved = fs::read_to_string(folder.path().join("bad.in")).unwrap();
    assert_eq!(saved, "4 4\n2 2 2 1\n1 2 1 1\n1 1 1 1\n1 1 1 1\n");

    let again = |fault| judge(&["--json", "--case", "bad.in"], fault).current_dir(&folder);
    assert_eq!(verdict(again("no-t"), "wrong-answer")["input"], saved);
    assert_eq!(verdict(again("none"), "accepted")["cases"], 1);
}

#[test]
fn a_small_array_shrinks_to_the_first_size_that_it_cannot_hold() {
    let found = verdict(judge(&["--json", "--size", "4..60"], "small-array"), "wrong-answer");
    assert!(found["input"].as_str().unwrap().starts_with("38 4\n"), "{found}");
    assert_diagnosed(&found, "38 rows and 4 columns. Look for an array");
    assert_eq!(found["missed"], json!([]));
}

#[test]
fn a_wide_input_is_described_and_its_counted_cells_are_drawn() {
    let text = report(judge(&["--size", "4..120"], "spare-column"));
    assert!(text.ends_with(include_str!("judge/spare-column.txt")), "{text}");
}

#[test]
fn a_solution_in_place_of_a_grid_is_pointed_to_the_judge() {
    assert_refused(polysum(&[FAULTY_SOURCE]), "run polysum judge tests/judge/faulty.rs");
    assert!(!error_of(polysum(&["Cargo.toml"])).contains("polysum judge"));
}

#[test]
fn a_crash_shows_its_input_and_its_standard_error_escaped() {
    let text = report(judge(&["--size", "4..5", "--values", "1..1"], "crash"));
    assert!(text.starts_with("runtime error") && text.contains(" 101."), "{text}");
    assert!(text.contains(r"\u{7}no such row") && text.contains("\n5 4\n1 1 1 1\n"), "{text}");
}

#[test]
fn a_slow_program_is_told_that_it_is_right() {
    let found = verdict(judge(&["--json", "--time-limit", "0.1"], "slow"), "time-limit");
    assert_diagnosed(&found, "right but slow");
    assert!(found["seconds"].as_f64() > Some(1.3));
}

#[test]
fn a_program_that_is_kept_waiting_is_not_slow() {
    let args = ["--json", "--time-limit", "0.5", "--case", "examples/sample.txt"];
    verdict(judge(&args, "waits"), "accepted");
}

#[test]
fn memory_is_measured_and_limited() {
    let held = verdict(judge_tiny(&[], "hold"), "accepted")["megabytes"].as_u64().unwrap();
    assert!((64..80).contains(&held), "{held} MB");
    let found = verdict(judge_tiny(&["--memory-limit", "60"], "hold"), "memory-limit");
    assert_diagnosed(&found, "the limit is 60 MB");
}

#[test]
fn a_program_that_allocates_without_end_is_stopped() {
    let found = verdict(judge_tiny(&["--memory-limit", "32"], "grow"), "memory-limit");
    assert_diagnosed(&found, "never ends");
}

#[test]
fn a_command_has_the_limits_of_the_file_that_it_names() {
    let text = report(judge(&TINY, "a.py"));
    assert!(text.starts_with("accepted") && text.contains(" s of 8 s"), "{text}");
}

#[test]
fn a_flood_is_stopped_and_shown_short_and_escaped() {
    let text = report(judge(&TINY, "flood"));
    assert!(text.starts_with("output limit") && text.contains(r"\u{1b}[2J"), "{text}");
    assert!(text.contains("print inside a loop") && text.len() < 4000 && !text.contains('\x1b'));
}

#[test]
fn chatter_on_standard_error_is_no_fault() {
    verdict(judge_tiny(&[], "chatter"), "accepted");
}

#[test]
fn a_sibling_problem_lists_what_a_smaller_set_misses() {
    let command = polysum(&["judge", "--json", "--shapes", "trominoes", "--size", "3..5"]);
    let command = command.args(["--values", "-9..9", "--", POLYSUM, "--shape", "##/#."]);
    let missed = &verdict(command, "wrong-answer")["missed"];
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
        ("--shape ################# -- x", "up to 64 cells in a 16×16 box"),
        ("--shape rect:8x9 -- x", "one has 72 cells"),
        ("--time-limit 0 -- x", "number of seconds"),
        ("--time-limit nan -- x", "number of seconds"),
        ("--memory-limit 0 -- x", "--memory-limit"),
        ("-- ./absent", "cannot start ./absent"),
        ("absent.py", "absent.py: cannot open it"),
        ("Cargo.toml", "give a command after --"),
        ("--case examples/sample.txt --values 1..5 -- x", "sample.txt:4: a cell is"),
        ("--save Cargo.toml Cargo.toml", "overwrites nothing"),
        ("--save absent/input -- x", "cannot write it"),
        ("--save input a.py b.py", "give it one file"),
    ] {
        assert_refused(polysum(&["judge"]).args(args.split(' ')), words);
    }
}
