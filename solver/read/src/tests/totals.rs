//! Lines that are named `Total` or the like.

use super::support::{GRID, Reading, cells, offers, within};

/// What is read, which must be the same for chunks of any size.
fn found(text: &str) -> String {
    let all = [None, Some(1), Some(30)]
        .map(|chunk_bytes| cells(&Reading { chunk_bytes, threads: 2, ..Reading::default() }, text));
    assert!(all.iter().all(|it| *it == all[0]), "{all:?}");
    all[0].clone()
}

#[test]
fn its_own_name_drops_a_line_with_no_data_beyond_it() {
    for text in [
        "Total,1,1,1\np,4,9,5\nq,8,6,7\nr,1,3,2\nAll,7,7,7\nNotes,,,\n",
        "k,Total,a,b,c,All\np,1,4,9,5,7\nq,1,8,6,7,7\nr,1,1,3,2,7\n",
    ] {
        assert!(found(text).starts_with(GRID), "{}", found(text));
    }
}

#[test]
fn any_other_total_is_dropped_if_it_adds_up() {
    for text in [
        "p,4,9,5\nq,8,6,7\nTotal,12,15,12\nr,1,3,2\nTotal,1,3,2\n",
        "p,4,9,5\nTotal,9,9,9\nq,8,6,7\nr,1,3,2\n",
        "p,4,9,5\nTotal,13,18,14\nq,8,6,7\nr,1,3,2\n",
        "A,p,4,9,5\nB,q,8,6,7\nB,r,1,3,2\nB,All,9,9,9\n",
        "4,9,5,p\n8,6,7,q\n1,3,2,r\n13,18,14,Total\n",
        "a,b,Total,c\n4,9,13,5\n8,6,14,7\n1,3,4,2\n",
    ] {
        assert_eq!(found(text), GRID, "{text}");
    }
    let groups = "p,4,9\nq,8,6\nTotal,12,15\n".repeat(500);
    assert_eq!(found(&groups), ["4 9/8 6"; 500].join("/"));
}

#[test]
fn subtotals_are_dropped_if_they_account_for_every_row() {
    let pivot = "East,p,4,9,5\n,q,8,6,7\nEast Total,,12,15,12\nWest,r,1,3,2\nWest Total,,1,3,2\n";
    assert_eq!(found(&format!("{pivot}Grand Total,,13,18,14\n")), GRID);
    assert!(found(&format!("{pivot}Profit,,11,12,10\n")).contains("may not be data"));
}

#[test]
fn one_that_does_not_is_a_question_with_a_range_that_takes_it_in() {
    for (text, ranges) in [
        ("p,4,9,5\nTotal,8,6,7\nr,1,3,2\n", &["B1"][..]),
        ("A,Teen,4,9,5\nB,Teen,8,6,7\nC,All,1,3,2\n", &["C1:E2", "C1:E3"]),
        ("a,Total,c\n4,9,5\n8,6,7\n1,3,2\n", &["A2"]),
    ] {
        let question = found(text);
        assert!(question.contains("is named like a total"), "{question}");
        assert_eq!(offers(&question), ranges, "{question}");
        assert_eq!(cells(&within(ranges[ranges.len() - 1]), text), GRID);
    }
}

#[test]
fn a_remark_drops_no_line() {
    assert_eq!(found("p,4,9,5,Teen\nq,8,6,7,All\nr,1,3,2,Total\n"), GRID);
}
