//! The questions that depend on what a result covers.

use polysum_grid::Value;

use super::support::{Grid, Reading, offers, read, within};
use crate::{Header, HoleText, Settings};

const ROWS: &str = "4,9,5,1\n8,6,7,2\n1,3,2,5\n";

/// The question for a result that covers one cell. It must be the same for chunks of any size.
fn asked_with(reading: &Reading, text: &str, cell: [usize; 2]) -> String {
    let questions = [None, Some(1), Some(23), Some(5000)].map(|chunk_bytes| {
        let found = Reading { chunk_bytes, threads: 2, ..reading.clone() }.read(text).expect(text);
        found.check([cell]).err().unwrap_or_default()
    });
    assert!(questions.iter().all(|it| *it == questions[0]), "{questions:?}");
    questions[0].clone()
}

fn asked(text: &str, cell: [usize; 2]) -> String {
    asked_with(&Reading::default(), text, cell)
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
        ("29,34,9\n30,8,36\n31,1,3\n1,37,2\n2,5,30\n3,9,4\n4,2,8\n", [0, 0], "B1"),
        ("a,b,c,gain\n4,9,5,3\n8,6,7,3\n1,3,2,3\n", [0, 3], "A2:C"),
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
    assert_eq!(asked_with(&within("A1"), &far, [0, 0]), "");
    assert_eq!(asked(&far.replace("450", "15"), [0, 0]), "");
    assert_eq!(asked("400,450,520\n4,9,5\n8,6,7\n", [0, 0]), "");
}

#[test]
fn a_subtotal_amid_the_data_is_a_question_if_it_is_covered() {
    let text = "p,4,9\nq,8,6\nNorth Total,12,15\nr,1,3\ns,7,2\n";
    assert!(asked(text, [2, 0]).contains("`North Total` is named like a total"));
    let two = format!("{text}South Total,8,7\n");
    assert!(asked(&two, [5, 0]).contains("remove those from the file, or if they are data"));
    assert_eq!(asked(text, [1, 0]) + &asked_with(&within("B1"), text, [2, 0]), "");
}

#[test]
fn a_subtotal_with_an_ordinary_name_is_a_question_if_it_is_covered() {
    let [p, q, r, s] = ["p,4,9,5\n", "q,8,6,8\n", "r,11,3,2\n", "s,7,12,9\n"];
    let (sum, across) = ("Fruit,12,15,13\n", "p,4,8,12,9,3\nq,9,6,15,3,12\nr,5,2,7,11,8\n");
    for (text, cell, line) in [
        ([sum, p, q, r, s].concat(), [0, 1], "row 1"),
        ([r, p, q, sum, s].concat(), [3, 1], "row 4"),
        ([p, q, r, s, sum].concat(), [4, 1], "row 5"),
        ([p, q, sum, r, s, "Nuts,18,15,11\n", "Shop,30,30,24\n"].concat(), [6, 1], "row 7"),
        (across.into(), [0, 2], "column D"),
    ] {
        assert!(asked(&text, cell).contains(&format!("{line} is the sum of some")), "{text}");
        assert_eq!(asked(&text, [1, 1]) + &asked_with(&within("B1"), &text, cell), "");
    }
    assert_eq!(asked("4,9,5\n8,6,8\n12,15,13\n11,3,2\n7,12,9\n", [2, 0]), "");
}

#[test]
fn totals_under_ordinary_names_are_found_anywhere_in_a_long_table() {
    let grid = Grid::random(900, 5, (10, 99), 2);
    for (parts, place) in [(490..500, 500), (500..532, 500), (0..900, 500)] {
        let rows = grid.cells.chunks(5).skip(parts.start).take(parts.len());
        let sums =
            (0..5).map(|it| rows.clone().map(|row| row[it].unwrap()).sum::<i64>().to_string());
        let mut lines = grid.lines(",", "", |cell| cell.to_string());
        lines.insert(place, sums.collect::<Vec<_>>().join(","));
        let text = format!("p,{}", lines.join("\np,"));
        assert!(
            asked(&text, [500, 2]).starts_with("line 501: row 501 is the sum of some"),
            "{parts:?}"
        );
        assert_eq!(asked(&text, [499, 2]), "");
    }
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
    let text = format!("p,400,450,520,600\nAll,12,27,15,3\n{}", "q,4,9,5,1\n".repeat(3));
    assert_eq!(offers(&asked(&text, [0, 0])), ["B3"]);
    let text = format!("{text}All,4,9,5,1\nq,4,9,5,1\n");
    assert!(asked(&text, [0, 0]).ends_with("; pass --header labels or --header none"));
}

#[test]
fn a_marker_is_a_question_until_none_settles_it() {
    for marker in ["-9999", "999.9", "-99.99", "99", "-9.9", "-32768"] {
        let text = format!("{ROWS}3,{marker},-99999,2\n{ROWS}");
        assert!(asked(&text, [3, 1]).contains(&format!("--nodata {marker} if so")), "{marker}");
        assert!(asked_with(&within("A1"), &text, [3, 2]).contains("--nodata -99999 if so"));
        assert_eq!(asked(&text, [3, 0]), "");
        let none = with(Settings { nodata_is_none: true, ..Settings::default() });
        assert_eq!(asked_with(&none, &text, [3, 1]), "");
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
fn a_number_for_nodata_settles_only_itself_and_text_settles_nothing() {
    let (nodata, hole_texts) = (vec![Value::Decimal(999.9)], vec![HoleText::new("-")]);
    let given = with(Settings { nodata, hole_texts, ..Settings::default() });
    for text in ["4,-,5\n999.9,-9999,7\n", "[[4, -, 5], [999.9, -9999, 7]]"] {
        let found = given.read(text).unwrap();
        assert!(found.check([[1, 1]]).unwrap_err().contains("add --nodata -9999 if so"), "{text}");
        assert_eq!(found.check([[0, 0], [1, 2]]), Ok(()));
    }
}

#[test]
fn offers_go_from_the_strong_doubts_to_all_and_then_to_none() {
    let text = "town,2014,2015,2016,2017\np,901,8,4,3\nq,964,8,8,4\nr,962,7,9,5\n";
    let offered = "pass --range B2 to leave out row 1, or --range C2 to leave out row 1 and column B, \
                   or --range B1 to sum every cell";
    assert!(read(text).unwrap_err().ends_with(offered), "{}", read(text).unwrap_err());
}

#[test]
fn a_total_is_doubted_strongly_however_long_or_wide_the_table_is() {
    let grid = Grid::random(700, 6, (10, 99), 1).values();
    let mut lines: Vec<Vec<f64>> =
        grid.iter().map(|row| row.iter().map(|cell| cell.unwrap().to_f64()).collect()).collect();
    lines.push((0..6).map(|place| lines.iter().map(|line| line[place]).sum()).collect());
    let text = |[rows, columns]: [usize; 2], cell: &dyn Fn(usize, usize) -> f64| {
        let row =
            |row| (0..columns).map(|it| cell(row, it).to_string()).collect::<Vec<_>>().join(",");
        (0..rows).map(row).collect::<Vec<_>>().join("\n")
    };
    let long = asked(&text([701, 6], &|row, column| lines[row][column]), [700, 0]);
    let wide = asked(&text([6, 701], &|row, column| lines[column][row]), [0, 700]);
    assert!(long.contains("row 701 is the sum of the others"), "{long}");
    assert!(wide.contains("column ZY is the sum of the others"), "{wide}");
}

#[test]
fn no_option_is_offered_that_was_given() {
    let text = "k,1,2,3\nj,5,1,9\n4,9,5,2\n8,6,7,1\n";
    let labels = with(Settings { header: Some(Header::Labels), ..Settings::default() });
    let question = labels.read_covered(text).unwrap_err();
    assert!(question.contains("--range") && !question.contains("--header"), "{question}");
}

#[test]
fn one_column_or_two_long_ones_are_a_question_if_a_shape_needs_more() {
    let wide = with(Settings { needs_width: true, ..Settings::default() });
    assert!(wide.read("693\n511\n632\n").unwrap_err().contains("1 column wide"));
    let pairs = "693,5\n511,800\n";
    assert!(wide.read(pairs.repeat(5)).unwrap_err().contains("or pass --range A1 if"));
    assert_eq!(wide.read(pairs.repeat(4)).unwrap().summary.size, [8, 2]);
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
