//! Choosing shapes on the command line.

use std::fs;

use crate::support::{json, polysum, refusal, succeed};

#[test]
fn named_sets_have_the_published_counts() {
    let counts = [
        ("dominoes", "1 shape, 2"),
        ("trominoes", "2 shapes, 6"),
        ("tetrominoes", "5 shapes, 19"),
        ("pentominoes", "12 shapes, 63"),
        ("hexominoes", "35 shapes, 216"),
        ("heptominoes", "108 shapes, 760"),
        ("octominoes", "369 shapes, 2725"),
    ];
    for (name, count) in counts {
        let drawn = succeed(&["shapes", "--shapes", name], "").0;
        assert_eq!(drawn.lines().last().unwrap(), format!("{count} orientations"));
    }
}

#[test]
fn sets_files_and_drawings_are_joined() {
    let counts: [(&[_], _); 5] = [
        (&["--shape", ".#./###/.#."], "6 shapes, 20"),
        (&["--shape", "##/##"], "5 shapes, 19"),
        (&["--shapes", "pentominoes", "--shapes", "corners"], "17 shapes, 82"),
        (&["--shape", "##", "--symmetry", "fixed"], "6 shapes, 20"),
        (&["--shapes", "examples/pieces.txt", "--symmetry", "fixed"], "7 shapes, 21"),
    ];
    for (more, count) in counts {
        let drawn = succeed(&[&["shapes", "--shapes", "tetrominoes"], more].concat(), "").0;
        assert_eq!(drawn.lines().last().unwrap(), format!("{count} orientations"), "{more:?}");
    }
}

#[test]
fn sets_come_before_drawings_and_two_shapes_may_have_one_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bar"), "##").unwrap();
    let run = polysum(&["shapes", "--shape", "#", "--shapes", "bar", "--symmetry", "fixed"]);
    let listed = "shape-1: 1 orientation\n   ##\n\nshape-1: 1 orientation\n   #\n\n";
    let run = run.current_dir(folder.path()).assert().success();
    run.stdout_eq(format!("{listed}2 shapes, 2 orientations\n"));
}

#[test]
fn a_set_of_your_own_is_known_by_its_name() {
    assert_eq!(succeed(&["--shapes", "Corners"], "1 1 9\n1 1 9\n9 9 9\n").0, "45\n");
    for args in [&["--help"][..], &["judge", "--help"], &["completions", "bash"]] {
        assert!(succeed(args, "").0.contains("corners"), "{args:?}");
    }
}

#[test]
fn a_file_goes_before_a_set_of_your_own_but_not_before_a_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let note = "note: reading the file corners, not the set corners\n";
    for (name, sum, note) in [("corners", "2\n", note), ("dominoes", "3\n", "")] {
        fs::write(folder.path().join(name), "#").unwrap();
        let run = polysum(&["--shapes", name, "--header", "none"]).current_dir(folder.path());
        run.stdin("1 2\n").assert().success().stdout_eq(sum).stderr_eq(note);
    }
}

#[test]
fn completions_offer_both_sets_and_files() {
    let offers = [
        ("bash", "compgen -f -W \"dominoes "),
        ("zsh", "{_files; compadd dominoes "),
        ("fish", "-F -a \"dominoes"),
    ];
    for (shell, offer) in offers {
        let script = succeed(&["completions", shell], "").0;
        // The search, `shapes`, `judge` and `cases` each take the option.
        assert_eq!(script.matches(offer).count(), 4, "{shell}");
    }
}

#[test]
fn the_tetrominoes_are_these_nineteen() {
    // Bit 4 × row + column of each mask is a cell.
    let expected = [
        0xf, 0x17, 0x27, 0x33, 0x36, 0x47, 0x63, 0x71, 0x72, 0x74, 0x113, 0x131, 0x132, 0x223,
        0x231, 0x232, 0x311, 0x322, 0x1111,
    ];
    let mask = |entry: &serde_json::Value| {
        let cells: Vec<[u32; 2]> = serde_json::from_value(entry["cells"].clone()).unwrap();
        cells.iter().map(|[row, column]| 1 << (4 * row + column)).sum()
    };
    let mut masks: Vec<u32> = json(&["shapes"], "").as_array().unwrap().iter().map(mask).collect();
    masks.sort_unstable();
    assert_eq!(masks, expected);
}

#[test]
fn symmetry_changes_the_answer() {
    for (symmetry, sum) in [("free", "36\n"), ("one-sided", "28\n"), ("fixed", "20\n")] {
        assert_eq!(
            succeed(&["--shape", "###/#..", "--symmetry", symmetry], "9 1 1\n9 9 9\n").0,
            sum
        );
    }
}

#[test]
fn a_shape_file_may_be_untidy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pieces");
    fs::write(&path, "\u{feff}// pieces\r\n\r\nshape-2\r\n  #.#  // open\r\n// note\r\n  ###\r\n\r\n\r\n##\r\nDot\r\n#").unwrap();
    let listed = json(&["shapes", "--symmetry", "fixed", "--shapes", path.to_str().unwrap()], "");
    let expected = serde_json::json!([
        {"shape": "shape-2", "cells": [[0, 0], [0, 2], [1, 0], [1, 1], [1, 2]]},
        {"shape": "shape-2'", "cells": [[0, 0], [0, 1]]},
        {"shape": "Dot", "cells": [[0, 0]]},
    ]);
    assert_eq!(listed, expected);
}

#[test]
fn a_mistake_in_a_shape_file_names_its_line() {
    let mistakes = [
        ("A\n##\n// note\n#x\n", "line 4: stray 'x'"),
        ("A\n\n##\n", "line 1: `A` has no drawing"),
        ("A\n##\n\nA\n###\n", "line 4: two shapes are named `A`"),
        ("##\n\n#\n#\n", "line 3: `shape-2` repeats an orientation of `shape-1`"),
        ("A\x1b[2J\n##\n", "line 1: `A\\u{1b}[2J` is no name"),
        ("// nothing\n", "there is no shape"),
    ];
    for (text, start) in mistakes {
        let message = text.parse::<polysum::Shapes>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_wrong_choice_of_shapes_is_refused() {
    let refusals: [(&[_], _); 8] = [
        (&["--shape", "#./.#"], "--shape `#./.#`: this shape is in pieces"),
        (&["--shape", "##", "--shape", "#/#"], "--shape `#/#`: `shape-2` repeats"),
        (&["--shapes", "no.txt"], "no.txt: no such file or set; the sets are dominoes, "),
        (&["--shapes", "examples/sample.txt"], "examples/sample.txt:1: stray '5'"),
        (&["--shape", ".##/##.", "--shape", "##./.##"], "with the symmetry `one-sided`"),
        (&["--shapes", "corners", "--symmetry", "free"], "compiled with its own symmetry"),
        (&["--symmetry", "fixed"], "the tetrominoes hold every orientation"),
        (&["--shapes", "pentominoes", "--method", "dfs"], "only the free tetrominoes"),
    ];
    for (args, words) in refusals {
        let message = refusal(args, "");
        assert!(message.contains(words), "{message}");
    }
}

polysum::shapes! {
    static HEXOMINOES = all(6);
}

#[test]
fn compiled_hexominoes_run_unoptimised_and_agree_with_planned_ones() {
    let cells: Vec<i16> = (0..4000_i32).map(|index| (index * index % 1009) as i16).collect();
    let planned = polysum::Shapes::all(6).unwrap();
    assert_eq!(HEXOMINOES.orientations(), planned.orientations());
    assert_eq!(HEXOMINOES.best(&cells, 80).unwrap(), planned.best(&cells, 80).unwrap());
}
