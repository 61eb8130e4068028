//! The ways through that refusals offer, on tables like those that agencies publish.

use super::support::{Reading, offers, read};
use crate::{HoleText, Settings};

/// Six years of four cells, of which the last is `last`.
fn years(separator: &str, last: &str) -> String {
    let row = |year: usize| {
        let first = [year.to_string(), format!("0.{}", year % 7), "-1.5".into(), "2.25".into()];
        format!("{}{separator}{last}\n", first.join(separator))
    };
    (1950..1956).map(row).collect()
}

#[test]
fn every_offer_works_and_the_first_holds_the_data() {
    let (spaced, commas) = (years("  ", "1.1"), years(",", "1.1"));
    for (text, offer) in [
        (spaced.clone(), "B1 if so"),
        (
            format!(" 1950 1955\n{spaced}  -99.99\nThe index, from 5N to 5S\nSee 2 papers\n"),
            "B2:E7",
        ),
        (format!("YEAR JAN FEB MAR APR\n{spaced}1956 0.4\n"), "B2:E7"),
        (format!("{spaced}\nAnomalies from the mean of 1981 to 2010\n"), "B1:E6"),
        (format!("Year,a,b,c,Annual\n{}", years(",", "31")), "B2:D if so"),
        (format!("Year,a,b,c,d\n{commas}1956,1,2,***,***\n"), "B2 --nodata '***' if so"),
        (format!("Year,a,b,c,d\n{commas}\nYear,a,b,c,d\n1950,1,2,3,4\n"), "B2:E7"),
        (format!("Year,a,b,c,d\n{commas}1956,1,***,***,***\n"), "B2 --nodata '***' if so"),
        (format!("Year,a,b,c,d\n1949,M,1,2,1\n{commas}"), "B2 --nodata M if so"),
        (format!("Year,a,b,c,d\n{commas}Mean,1,2,1,2\n"), "B2:E7"),
        ("Run\n\n,1,2,3\nA,4,9,5\nB,8,6,7\n\nDetails\nLamp,,on\n".into(), "B4:D5"),
        ("a,b,Total\n4,9,13\n8,6,14\nSource: us\n".into(), "A2:B3"),
        ("p,4,9\nq,8,6\nTotal,12,15\nSource: us\n".into(), "B1:C2"),
        (format!("{}Total,9,9\nSource: us\n", "p,4,9\nq,8,6\n".repeat(10_000)), "B1:C20000"),
    ] {
        let refusal = read(&text).unwrap_err();
        let first = refusal.split("--range ").nth(1).unwrap_or_default();
        let rest = first.strip_prefix(offer).unwrap_or_else(|| panic!("{offer}: {refusal}"));
        assert!(!rest.starts_with(char::is_alphanumeric), "{offer}: {refusal}");
        for settings in offers(&refusal) {
            Reading { settings, ..Reading::default() }.read(&text).expect(&refusal);
        }
    }
}

#[test]
fn a_range_that_runs_into_a_footer_is_given_an_end() {
    let settings = Settings { range: Some("B1".parse().unwrap()), ..Settings::default() };
    let refusal = Reading { settings, ..Reading::default() }.read("p,4,9\nq,8,6\n\nBy us\n");
    assert!(refusal.unwrap_err().ends_with("pass --range B1:C2)"));
}

#[test]
fn the_refusal_of_a_mark_names_it_and_nodata_makes_it_a_hole() {
    let with = |mark: &str| {
        let settings = Settings { hole_text: Some(HoleText::new(mark)), ..Settings::default() };
        Reading { settings, ..Reading::default() }
    };
    for (mark, typed) in [("-", "-"), ("***", "'***'"), ("X", "X"), ("#DIV/0!", "'#DIV/0!'")] {
        for form in ["a,b,c\n4,9,5\n8,_,7\n1,3,2\n", "3 3\n4 9 5 8 _ 7 1 3 2\n"] {
            let (text, holed) = (form.replace('_', mark), form.replace('_', "NA"));
            assert!(read(&text).unwrap_err().contains(&format!("pass --nodata {typed}")), "{text}");
            assert_eq!(with(mark).read(&text), read(holed));
        }
    }
    // A column that is mostly holes is not taken for labels.
    assert_eq!(with("X").read("X,9,X\nX,6,X\n1,3,2\n").unwrap().summary.size, [3, 3]);
    assert!(with("-99,9").read("4;9\n").unwrap_err().contains("is a number"));
    assert!(with(&"-".repeat(41)).read("4;9\n").unwrap_err().contains("longer"));
}
