//! The notes about doubtful cells.

use super::support::{Grid, Reading, read};
use crate::Settings;

/// The notes for a result that covers one cell. They must be the same for chunks of any size.
fn notes_with(settings: Settings, text: &str, [row, column]: [usize; 2]) -> String {
    let notes = [None, Some(1), Some(23), Some(5000)].map(|chunk_bytes| {
        let reading = Reading { settings, chunk_bytes, threads: 2, ..Reading::default() };
        let found = reading.read(text).unwrap();
        let covered = [([row, column], found.cells[row][column])];
        found.summary.doubts.notes(covered.into_iter()).join("\n")
    });
    assert!(notes.iter().all(|it| *it == notes[0]), "{notes:?}");
    notes[0].clone()
}

fn notes(text: &str, cell: [usize; 2]) -> String {
    notes_with(Settings::default(), text, cell)
}

fn within(range: &str) -> Settings {
    Settings { range: Some(range.parse().unwrap()), ..Settings::default() }
}

const ROWS: &str = "4,9,5,1\n8,6,7,2\n1,3,2,5\n";

#[test]
fn a_far_edge_gets_a_note_only_if_it_is_covered() {
    let margins =
        "shift,a,b,c,Crew\np,4,9,5,18\nq,8,6,7,21\nr,9,8,10,27\n\nLoad,21,23,22,66\n,,,,\n";
    for (text, cell, range) in [
        (&format!("400,450,520,600\n{ROWS}")[..], [0, 2], "A2"),
        (&format!("{ROWS}-70,-80,-75,-99\n"), [3, 0], "A1:D3"),
        ("0,400,450,520\n70,4,9,5\n90,8,6,7\n80,1,3,2\n", [2, 0], "B2"),
        ("4,9,480,\n8,6,480,\n1,3,480,\n2,2,480,\n", [0, 2], "A1:B"),
        ("a,b,n,Total\n4,9,50,63\n8,6,50,64\n1,3,50,54\n2,2,50,54\n", [0, 2], "A2:B"),
        ("p,77,4,9\nq,60,8,6\nr,80,1,3\ns,70,2,2\nTotal,287,15,20\n", [0, 0], "C1:D4"),
        (margins, [3, 1], "B2:D5"),
    ] {
        let note = notes(text, cell);
        assert!(note.ends_with(&format!("pass --range {range}")), "{note}\n{text}");
        assert_eq!(notes(text, [1, 1]), "", "{text}");
        Reading { settings: within(range), ..Reading::default() }.read(text).unwrap();
    }
}

#[test]
fn a_size_line_a_range_or_one_near_number_ends_the_doubt_about_an_edge() {
    let far = format!("400,450,520,600\n{ROWS}");
    assert_eq!(notes(&format!("4 4\n{}", far.replace(',', " ")), [0, 0]), "");
    assert_eq!(notes_with(within("A1"), &far, [0, 0]), "");
    assert_eq!(notes(&far.replace("450", "15"), [0, 0]), "");
    assert_eq!(notes("400,450,520\n4,9,5\n8,6,7\n", [0, 0]), "");
    let long = format!("{far}{}4,300,5,1\n{}", ROWS.repeat(900), ROWS.repeat(900));
    assert_eq!(notes(&long, [0, 0]), "");
    assert!(notes(&long.replace("300", "3"), [0, 0]).contains("--range A2"));
}

#[test]
fn no_range_is_offered_that_would_take_in_totals() {
    let text = format!("p,400,450,520,600\nAll,1,1,1,1\n{}", "q,4,9,5,1\n".repeat(3));
    assert!(notes(&text, [0, 0]).ends_with("remove them from the file"));
}

#[test]
fn nines_far_beyond_the_rest_get_a_note() {
    for nines in ["-9999", "999.9", "-99.99", "99", "-9.9", "-9"] {
        let text = format!("{ROWS}3,{nines},-99999,2\n{ROWS}");
        assert!(notes(&text, [3, 1]).ends_with(&format!("--nodata {nines}")), "{nines}");
        assert!(notes_with(within("A1"), &text, [3, 2]).ends_with("--nodata -99999"));
        assert_eq!(notes(&text, [3, 0]), "");
    }
    assert!(notes("400,0,35\n12,-99.9,7\n", [1, 1]).ends_with("--nodata -99.9"));
    for near in ["990,1010,1003\n1020,999.9,987\n", "1,2,1\n2,9,1\n", "1,2,1\n2,9990,1\n"] {
        assert_eq!(notes(near, [1, 1]), "", "{near}");
    }
}

#[test]
fn small_random_grids_are_seldom_doubted() {
    let is_doubted = |&seed: &u64| {
        let [rows, width, high] = [4 + seed % 3, 4 + seed / 3 % 3, [9, 1000][seed as usize % 2]];
        let grid = Grid::random(rows as usize, width as usize, (1, high as i64), seed);
        let text = grid.lines(" ", "", |cell| cell.to_string()).join("\n");
        let doubts = read(text).unwrap().summary.doubts;
        doubts.edges != [None; 4] || !doubts.nines.is_empty()
    };
    assert!((0..500).filter(is_doubted).count() <= 5);
}

#[test]
fn a_lone_column_and_a_short_line_between_spaces_get_notes() {
    assert!(read("693\n511\n632\n").unwrap().summary.notes[0].contains("1 column wide"));
    assert!(read("3 1\n693\n511\n632\n").unwrap().summary.notes.is_empty());
    for chunk_bytes in 1..30 {
        let (settings, chunk_bytes) = (within("A1:B"), Some(chunk_bytes));
        let reading = Reading { settings, chunk_bytes, ..Reading::default() };
        let notes = |text| reading.read(text).unwrap().summary.notes.join("\n");
        assert!(notes("4 9 5\n8   7\n1 3 2\n").starts_with("line 2 has 2 fields"));
        assert_eq!(notes("4 9 5\n8 6 7\n") + &notes("4,9,5\n8,6\n"), "");
    }
}
