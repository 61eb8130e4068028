//! `polysum [FILE]` on the contest's format.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{json, polysum, refusal, succeed};

const SAMPLE: &str = include_str!("../examples/sample.txt");

#[test]
fn every_method_answers_the_three_samples_with_the_sum_alone() {
    let samples = [
        (SAMPLE.to_owned(), "19\n"),
        (format!("4 5\n{}", "1 2 3 4 5\n".repeat(4)), "20\n"),
        (format!("4 10\n{}", "1 2 1 2 1 2 1 2 1 2\n2 1 2 1 2 1 2 1 2 1\n".repeat(2)), "7\n"),
    ];
    for (input, sum) in samples {
        for method in ["unrolled", "window", "dfs"] {
            assert_eq!(succeed(&["--method", method], &input), (sum.into(), String::new()));
        }
    }
}

#[test]
fn a_file_a_dash_and_no_argument_read_the_same_grid() {
    assert_eq!(succeed(&["examples/sample.txt"], "").0, "19\n");
    assert_eq!(succeed(&["-"], SAMPLE).0, "19\n");
    assert_eq!(succeed(&[], SAMPLE).0, "19\n");
}

#[test]
fn json_has_the_fixed_fields() {
    let expected = r#"{"sum":19,"shape":"L","cells":[[2,2],[2,3],[2,4],[3,2]],"rows":5,"columns":5,"count":4,"mean":4.75,"centre":[2.5,3]}"#;
    assert_eq!(succeed(&["--json"], SAMPLE).0, format!("{expected}\n"));
}

#[test]
fn min_finds_the_smallest_sum() {
    assert_eq!(succeed(&["--min"], SAMPLE).0, "6\n");
}

#[test]
fn show_marks_the_placement_and_the_holes() {
    let expected = "\
-6
S in rows 0-1, columns 0-2 of 2×4

      0   1  2    3
 0  [-1][-2] -  -70
 1  -50 [-3][0] -90
";
    assert_eq!(succeed(&["--show"], "-1 -2 NaN -70\n-50 -3 0 -90\n").0, expected);
}

#[test]
fn show_narrows_long_decimals_to_fit_a_terminal() {
    let row = "1701.123456789 ".repeat(4) + &"1712.345678901 ".repeat(4);
    let expected = "\
6849.382715604
I in row 0, columns 4-7 of 1×12

          2        3        4        5        6        7        8        9
 0  1701.12  1701.12 [1712.35][1712.35][1712.35][1712.35] 1701.12  1701.12

Cells are rounded to 6 significant digits
";
    assert_eq!(succeed(&["--show"], row + &"1701.123456789 ".repeat(4)).0, expected);
}

#[test]
fn show_aligns_labels_by_their_width_on_a_terminal() {
    let expected = "\
9
shape-1 in row 0, column 1 of 2×2

              0     1
           사과  pear
 0   서울     1    [9]
 1  Busan     3     4
";
    let table = ",사과,pear\n서울,1,9\nBusan,3,4\n";
    assert_eq!(succeed(&["--shape", "#", "--show"], table).0, expected);
}

#[test]
fn a_second_file_is_refused_as_one() {
    assert!(refusal(&["a.txt", "b.txt"], "").contains("`b.txt`; a search reads one file"));
}

#[test]
fn show_uses_colour_only_when_it_is_wanted() {
    let shown = |variables: &[&str]| {
        let command = polysum(&["--show"]).envs(variables.iter().map(|name| (name, "1")));
        String::from_utf8(command.stdin(SAMPLE).output().unwrap().stdout).unwrap()
    };
    assert_eq!(shown(&["CLICOLOR_FORCE"]).matches("\x1b[32m").count(), 4);
    assert_eq!(shown(&["CLICOLOR_FORCE", "NO_COLOR"]), shown(&[]));
    assert!(!shown(&[]).contains('\x1b'));
}

#[test]
fn a_large_stream_gives_one_answer_on_any_number_of_threads() {
    let mut rows = vec!["5 ".repeat(999) + "5\n"; 3000];
    for row in [1500, 2999] {
        rows[row].replace_range(200..207, "9 9 9 9");
    }
    for threads in ["1", "2", "7"] {
        let found = json(&["--threads", threads], rows.concat());
        assert_eq!(found["cells"].to_string(), "[[1500,100],[1500,101],[1500,102],[1500,103]]");
    }
}

#[test]
fn bad_input_gets_one_line_with_the_place_and_the_cause() {
    let rows = |count| "1 2 3 4\n".repeat(count);
    let data = "if that line is data, pass --header none";
    let refusals = [
        (String::new(), ": the input is empty; expected a grid of numbers".to_owned()),
        ("4 4\n".into(), format!(":1: this gives the size 4×4, but no cells follow; {data}")),
        (
            format!("4 4\n{}", rows(3)),
            format!(":4: the grid ends after 3 rows, but the size line says 4; {data}"),
        ),
        (
            format!("4 4\n{}", rows(5)),
            format!(":6: the 4×4 grid of the size line has already ended; {data}"),
        ),
        (
            format!("4 4\n{}1 2 3 4 5\n", rows(3)),
            format!(":5: this row has 5 cells, but the size line says 4; {data}"),
        ),
        (
            format!("4 4\n1 2 3\n{}", rows(3)),
            format!(":2: this row has 3 cells, but the size line says 4; {data}"),
        ),
        (format!("4 4\n{}1 2 3o 4\n", rows(3)), ":5: `3o` in column 3 is not a number".into()),
        (
            format!("{}1 \x1b[2J 3 4\n", rows(3)),
            ":4: `\\u{1b}[2J` in column 2 is not a number".into(),
        ),
        ("1 3\n1 2 3\n".into(), ": no shape fits on this 1×3 grid; --holes zero counts holes, and what lies beyond the edge, as 0".into()),
        (
            format!("900000 900000\n{}", rows(1)),
            format!(":2: this row has 4 cells, but the size line says 900000; {data}"),
        ),
        (
            format!("99999999999999999999 4\n{}", rows(1)),
            format!(":1: this size is too large, as a row has at most 2000000 cells; {data}"),
        ),
    ];
    for (input, message) in refusals {
        // The reader's own tests follow the range that may be offered at the end.
        let refusal = refusal(&[], input);
        assert_eq!(refusal.split(" (for the largest").next(), Some(&*format!("<stdin>{message}")));
    }
    assert!(refusal(&["absent.txt"], "").starts_with("absent.txt: cannot open it: "));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_polysum"));
    let mut child = command
        .arg("--show")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(succeed(&["completions", shell], "").0.contains("symmetry"), "{shell}");
    }
}
