//! Tables of percentages and of money.

use polysum_grid::ErrorKind;

use super::support::{GRID, Reading, cells, offers, refused, within};

fn found(text: &str) -> String {
    cells(&Reading::default(), text)
}

#[test]
fn one_sign_before_or_after_every_cell_is_dropped() {
    for text in [
        "4% 9% 5%\n8% 6% 7%\n1% 3% 2%\n",
        "3 3\n$4 $9 $5\n$8 $6 $7\n$1 $3 $2\n",
        "k;a;b;c\np;4,00 €;9,00 €;5,00 €\nq;8,00 €;6,00 €;7,00 €\nr;1,00 €;3,00 €;2,00 €\n",
        "k,a,b,c\np,₩4,₩9,₩5\nq,₩8,₩6,₩7\nr,₩1,₩3,₩2\nTotal,₩13,₩18,₩14\n",
    ] {
        assert_eq!(found(text), GRID, "{text}");
    }
    assert_eq!(found("-$4,$-9,\"$1,005.5\"\nNA,0,+$7\n"), "-4 -9 1005.5/_ 0 7");
    assert_eq!(Reading::default().read(b"\x804;9 \x80\n").unwrap().summary.size, [1, 2]);
}

#[test]
fn an_outer_line_without_the_sign_or_with_another_is_left_out_first() {
    for (text, range) in [
        ("p,7,4%,9%,5%\nq,3,8%,6%,7%\nr,9,1%,3%,2%\n", "C1"),
        ("k,6,2,7\np,4%,9%,5%\nq,8%,6%,7%\nr,1%,3%,2%\nbase,5,7,3\n", "B2:D4"),
        ("$4,$9,$5,2%\n$8,$6,$7,3%\n$1,$3,$2,1%\n", "A1:C"),
        ("k,a,b,c\no,€9,€9,€9\np,$4,$9,$5\nq,$8,$6,$7\nr,$1,$3,$2\n", "B3"),
        ("p,$4,$9,$5\nq,$8,$6,$7\nr,$1,$3,$2\nshare,5%,7%,3%\n", "B1:D3"),
    ] {
        let question = found(text);
        assert_eq!(offers(&question).first(), Some(&range), "{question}");
        assert_eq!(cells(&within(range), text), GRID);
        for other in offers(&question) {
            within(other).read(text).expect(&question);
        }
    }
}

#[test]
fn a_cell_amid_the_data_without_the_sign_or_with_another_is_an_error() {
    let lacks = "the number in column B lacks the `%`";
    refused("4%,9%,5%\n8%,0.6,7%\n1%,3%,2%\n", ErrorKind::Malformed, &format!("line 2: {lacks}"));
    refused("4%,9%,5%\n8%,6%,7%\n1%,3,2%\n", ErrorKind::Malformed, &format!("line 3: {lacks}"));
    refused("3 3\n4% 9% 5%\n0 6 0\n1% 3% 2%\n", ErrorKind::Malformed, lacks);
    refused("3 3\n4% 9% 5%\n1% 3% 2%\n0 6 0\n", ErrorKind::Malformed, lacks);
    refused(&("4%,9%\n".repeat(20) + &"0,6\n".repeat(9)), ErrorKind::Malformed, lacks);
    refused(
        "$4,$9,$5\n$8,£6,$7\n$1,$3,$2\n",
        ErrorKind::Malformed,
        "`£6` in column 2 has another sign",
    );
    refused("4,9,5\n8,6%,7\n1,3,2\n", ErrorKind::Malformed, "`6%` in column 2 is not a number");
    refused("$1.500\t$875\n$1.125\t$5\n", ErrorKind::Ambiguous, "pass --decimal comma if so");
}
