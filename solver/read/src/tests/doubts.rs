//! The questions that depend on what a result covers.

use super::support::{Reading, offers, read, within};
use crate::Settings;

const ROWS: &str = "4,9,5,1\n8,6,7,2\n1,3,2,5\n";

/// The question for a result that covers one cell. It must be the same for chunks of any size.
fn asked_with(reading: Reading, text: &str, cell: [usize; 2]) -> String {
    let questions = [None, Some(1), Some(23), Some(5000)].map(|chunk_bytes| {
        let found = Reading { chunk_bytes, threads: 2, ..reading }.read(text).expect(text);
        found.check([cell]).err().unwrap_or_default()
    });
    assert!(questions.iter().all(|it| *it == questions[0]), "{questions:?}");
    questions[0].clone()
}

fn asked(text: &str, cell: [usize; 2]) -> String {
    asked_with(Reading::default(), text, cell)
}

fn with(settings: Settings) -> Reading {
    Reading { settings, ..Reading::default() }
}

#[test]
fn a_doubtful_line_is_a_question_only_if_it_is_covered() {
    let margins =
        "shift,a,b,c,Crew\np,4,9,5,18\nq,8,6,7,21\nr,9,8,10,27\n\nLoad,21,23,22,66\n,,,,\n";
    let doses = "dose,0.5,1,2,12\np,1.2,1.9,2.6,3.1\nq,1.1,1.6,2.9,3.3\nr,0.7,1.4,1.8,3.2\n";
    let scores = "p,81,5,4,6,1,0.84\nq,7,81,6,6,4,0.78\nr,3,7,97,7,5,0.82\ns,3,1,9,90,7,0.83\nt,3,5,9,7,87,0.77\nu,0.84,0.82,0.78,0.79,0.85,\n";
    let groups = "7,7.4,8.1\n7,8.8,7.2\n9,6.1,9.9\n9,9.2,6.6\n8,7.9,8.5\n";
    let two_far = "4,9,5,1,70,300\n8,6,7,2,95,410\n1,3,2,5,61,280\n2,2,8,3,88,350\n";
    for (text, cell, range) in [
        (&format!("400,450,520,600\n{ROWS}")[..], [0, 2], "A2"),
        (&format!("-0.4,-0.2,0,0.2\n{ROWS}"), [0, 2], "A2"),
        (&format!("{ROWS}-70,-80,-75,-99\n"), [3, 0], "A1:D3"),
        ("0,400,450,520\n70,4,9,5\n90,8,6,7\n80,1,3,2\n", [2, 0], "B2"),
        ("4,9,480,\n8,6,480,\n1,3,480,\n2,2,480,\n", [0, 2], "A1:B"),
        ("a,b,n,Total\n4,9,50,63\n8,6,50,64\n1,3,50,54\n2,2,50,54\n", [0, 2], "A2:B"),
        ("p,77,4,9\nq,60,8,6\nr,80,1,3\ns,70,2,2\nTotal,287,15,20\n", [0, 0], "C1:D4"),
        (margins, [3, 1], "B2:D4"),
        ("2,9,1\n4,1,8\n5,7,7\n9,2,3\n11,12,1\n12,3,9\n14,15,2\n17,1,16\n", [0, 0], "B1"),
        (doses, [0, 3], "B2"),
        ("north,4,9,5\nsouth,8,6,7\neast,1,3,2\nMax,8,9,7\n", [3, 0], "B1:D3"),
        ("red,green,blue,n\n4,9,5,12\n8,6,7,9\n1,3,2,11\n", [0, 3], "A2:C"),
        (scores, [0, 5], "B1:F5"),
        (groups, [2, 0], "B1"),
        (two_far, [0, 4], "A1:D"),
        (&format!("{}70,80,75,90\n", ROWS.repeat(900)), [2700, 0], "A1:D2700"),
    ] {
        let question = asked(text, cell);
        assert_eq!(offers(&question).first(), Some(&range), "{question}\n{text:.200}");
        assert_eq!(asked(text, [1, 1]), "", "{text:.200}");
        let zero = with(Settings { holes_are_zero: true, ..Settings::default() });
        assert_eq!(zero.read(text).unwrap_err(), question);
    }
}

#[test]
fn a_size_line_a_range_or_one_near_number_ends_the_doubt_about_a_line() {
    let far = format!("400,450,520,600\n{ROWS}");
    assert_eq!(asked(&format!("4 4\n{}", far.replace(',', " ")), [0, 0]), "");
    assert_eq!(asked_with(within("A1"), &far, [0, 0]), "");
    assert_eq!(asked(&far.replace("450", "15"), [0, 0]), "");
    assert_eq!(asked("400,450,520\n4,9,5\n8,6,7\n", [0, 0]), "");
}

#[test]
fn a_subtotal_amid_the_data_is_a_question_if_it_is_covered() {
    let text = "p,4,9\nq,8,6\nNorth Total,12,15\nr,1,3\ns,7,2\n";
    assert!(asked(text, [2, 0]).contains("`North Total` is named like a total"));
    let two = format!("{text}South Total,8,5\n");
    assert_eq!(offers(&asked(&two, [5, 0])), ["B1"]);
    assert_eq!(asked(text, [1, 0]) + &asked_with(within("B1"), text, [2, 0]), "");
}

#[test]
fn a_subtotal_with_an_ordinary_name_is_a_question_if_it_is_covered() {
    let [p, q, r, s] = ["p,4,9,5\n", "q,8,6,8\n", "r,11,3,2\n", "s,7,12,9\n"];
    let (sum, across) = ("Fruit,12,15,13\n", "p,4,8,12,9,3\nq,9,6,15,3,12\nr,5,2,7,11,8\n");
    for (text, cell, line) in [
        ([sum, p, q, r, s].concat(), [0, 1], "row 1"),
        ([r, p, q, sum, s].concat(), [3, 1], "row 4"),
        ([p, q, r, s, sum].concat(), [4, 1], "row 5"),
        (across.into(), [0, 2], "column D"),
    ] {
        assert!(asked(&text, cell).contains(&format!("{line} is the sum of some")), "{text}");
        assert_eq!(asked(&text, [1, 1]) + &asked_with(within("B1"), &text, cell), "");
    }
    assert_eq!(asked("4,9,5\n8,6,8\n12,15,13\n11,3,2\n7,12,9\n", [2, 0]), "");
}

#[test]
fn ordinary_outer_rows_are_not_doubted() {
    for rows in [
        "site,a,b,c\np,,,6\nq,4,9,5\nr,8,6,7\n",
        "p,2032,1901,1928\nq,3663,1694,3491\nr,1550,3805,2909\n",
        "p,87,84,88\nq,85,84,87\nr,14,15,13\ns,16,17,15\nt,75,74,76\nu,71,70,73\n",
        "n,4,9,5\no,8,6,7\np,1,3,2\n",
    ] {
        assert_eq!(asked(rows, [0, 2]), "", "{rows}");
    }
}

#[test]
fn no_range_is_offered_that_would_take_in_totals() {
    let text = format!("p,400,450,520,600\nAll,1,1,1,1\n{}", "q,4,9,5,1\n".repeat(3));
    assert_eq!(offers(&asked(&text, [0, 0])), ["B3"]);
    let text = format!("{text}All,1,1,1,1\nq,4,9,5,1\n");
    assert!(asked(&text, [0, 0]).ends_with("; pass --header labels or --header none"));
}

#[test]
fn a_marker_is_a_question_until_any_nodata_settles_it() {
    for marker in ["-9999", "999.9", "-99.99", "99", "-9.9", "-32768"] {
        let text = format!("{ROWS}3,{marker},-99999,2\n{ROWS}");
        assert!(asked(&text, [3, 1]).contains(&format!("--nodata {marker} if so")), "{marker}");
        assert!(asked_with(within("A1"), &text, [3, 2]).contains("--nodata -99999 if so"));
        assert_eq!(asked(&text, [3, 0]), "");
        let none = with(Settings { nodata_is_none: true, ..Settings::default() });
        assert_eq!(asked_with(none, &text, [3, 1]), "");
    }
    assert!(asked("400,0,35\n12,-99.9,7\n", [1, 1]).contains("--nodata -99.9 "));
    for near in ["990,1010,1003\n1020,999.9,987\n", "1,2,1\n2,9,1\n", "1,2,1\n2,9990,1\n"] {
        assert_eq!(asked(near, [1, 1]), "", "{near}");
    }
    let late = format!("{0}3,-999,1,2\n{0}", ROWS.repeat(900));
    let zero = with(Settings { holes_are_zero: true, ..Settings::default() });
    assert!(zero.read(late).unwrap_err().contains("--nodata -999 "));
}

#[test]
fn a_lone_column_is_a_question_if_a_shape_needs_more() {
    let wide = with(Settings { needs_width: true, ..Settings::default() });
    assert!(wide.read("693\n511\n632\n").unwrap_err().contains("1 column wide"));
    assert_eq!(wide.read("3 1\n693\n511\n632\n").unwrap().summary.size, [3, 1]);
    assert_eq!(read("693\n511\n632\n").unwrap().summary.size, [3, 1]);
}

#[test]
fn a_short_line_between_spaces_in_a_range_is_a_question() {
    for chunk_bytes in 1..30 {
        let reading = Reading { chunk_bytes: Some(chunk_bytes), ..within("A1:B") };
        let question = reading.read("4 9 5\n8   7\n1 3 2\n").unwrap_err();
        assert!(question.starts_with("line 2: this line has 2 fields where others have 3"));
        assert_eq!(reading.read("4,9,5\n8,6\n").unwrap().summary.size, [2, 2]);
    }
}
