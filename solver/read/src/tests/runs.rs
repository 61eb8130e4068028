//! The fast path for plain numbers gives what the general reader gives, bit for bit.

use fastrand::Rng;
use polysum_grid::Nodata;
use proptest::prelude::*;
use proptest::sample::select;

use super::support::{Reading, config, levels};
use crate::tally::Tally;
use crate::text::fields::{Fields, Separator};
use crate::text::plain::plain;
use crate::text::simd::dispatch_with_shuffle;
use crate::{Decimal, Settings};
use polysum_grid::{Cells, Value};

const HOLES: [&str; 4] = ["NA", "nan", "null", "-7"];
const ODDITIES: [&str; 30] = [
    "",
    "-",
    ".",
    "-.",
    "5.",
    ".5",
    "-.5",
    "--1",
    "1-2",
    "1.2.3",
    "1..2",
    "1.2345678.9",
    "+3",
    "1 2",
    "1  2",
    " 4",
    "  -4",
    "4 ",
    "- 4",
    "\t4",
    "\"6\"",
    "\"1,2\"",
    "1e3",
    "1.0e999",
    "1.5e",
    "x1",
    "1,5",
    "é",
    "9007199254740993",
    "-0.0",
];

/// A number with up to `most` digits, of which some may be decimals.
fn number(rng: &mut Rng, most: usize, has_decimals: bool) -> String {
    let mut text: String = (0..rng.usize(1..=most)).map(|_| rng.digit(10)).collect();
    if has_decimals && text.len() > 1 && (text.len() > 15 || rng.u8(..8) > 0) {
        text.insert(rng.usize(1..text.len().min(15)), '.');
        if rng.u8(..50) == 0 {
            text += "e-07";
        }
    }
    if rng.bool() { format!("-{text}") } else { text }
}

fn by_the_standard_library(text: &str) -> Option<Value> {
    text.parse().ok()
}

fn styles() -> impl Strategy<Value = (usize, bool)> {
    select(vec![
        (4, false),
        (7, false),
        (10, false),
        (15, false),
        (6, true),
        (14, true),
        (20, true),
    ])
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn plain_numbers_round_as_the_standard_library_does(
        text in "-?[0-9]{0,17}(\\.[0-9]{0,25}([eE][-+]?[0-9]{1,2})?)?", rest in "(,[0-9]{0,9})?",
    ) {
        let expected = by_the_standard_library(&text).map(|value| (value, text.len()));
        let parsed = plain(format!("{text}{rest}").as_bytes(), Some(b'.'));
        let is_long = text.split('.').next().unwrap().trim_start_matches('-').len() > 15;
        prop_assert!(parsed == expected || (is_long && parsed.is_none()));
    }

    #[test]
    fn a_run_takes_a_whole_line_of_numbers_and_holes(
        (most, has_decimals) in styles(), length in 100..900_usize, seed: u64,
        (separator, between) in select(vec![(0, ","), (0, ", "), (0, ",    "), (1, " "), (1, " \t  "), (2, "\t")]),
    ) {
        let mut rng = Rng::with_seed(seed);
        let mut texts: Vec<_> = (0..length).map(|_| number(&mut rng, most, has_decimals)).collect();
        for hole in HOLES {
            texts[rng.usize(1..length - 1)] = hole.into();
        }
        let cell = |text: &String| by_the_standard_library(text).filter(|&value| {
            !value.to_f64().is_nan() && value != Value::Integer(-7)
        });
        let (line, expected) = (texts.join(between), texts.iter().map(cell).collect::<Vec<_>>());
        let separator = [Separator::Comma, Separator::Spaces, Separator::Tab][separator];
        let settings = Settings { decimal: Some(Decimal::Point), ..Settings::default() };
        for level in levels() {
            let mut numbers = settings.numbers(separator);
            (numbers.simd, numbers.nodata) = (Some(level), vec![Nodata::new(Value::Integer(-7))]);
            if dispatch_with_shuffle!(Some(level), simd => simd.level()).is_none() {
                continue;
            }
            let (mut tally, mut cells) = (Tally::default(), Cells::default());
            let mut fields = Fields::new(line.as_bytes(), separator);
            prop_assert_eq!(numbers.push_plain(&mut fields, length, &mut tally, &mut cells), length);
            let found: Vec<_> = (0..length).map(|index| cells.view().get(index, true)).collect();
            prop_assert_eq!(&found, &expected);
            prop_assert_eq!(tally.decimal, has_decimals);
        }
    }

    #[test]
    fn tables_rasters_and_lists_give_the_same_cells_and_errors_without_simd(
        (most, has_decimals) in styles(), width in 20..200_usize, form in 0..7, seed: u64,
        oddities in prop::collection::vec(select(&ODDITIES[..]), 0..3),
    ) {
        let mut rng = Rng::with_seed(seed);
        let mut texts: Vec<_> = (0..5 * width).map(|_| number(&mut rng, most, has_decimals)).collect();
        for text in oddities.into_iter().chain(HOLES) {
            texts[rng.usize(2 * width..5 * width)] = text.into();
        }
        let join = |cells: &str, rows: &str| {
            texts.chunks(width).map(|row| row.join(cells)).collect::<Vec<_>>().join(rows)
        };
        let text = match form {
            0 => join(",", "\n"),
            1 => join(", ", ",\r\n") + ",",
            2 => join("\t", "\n"),
            3 => join(";", "\n").replace('.', ","),
            4 => format!("ncols {width}\nnrows 5\nnodata_value -7\n {}\n", join("  ", " \n ")),
            5 => format!("[[{}]]", join(", ", "],\n [")),
            _ => format!("{{{{{}}}}}", join(",", "},{")),
        };
        // Unlike `==`, this tells 0 from -0, and an integer from a decimal.
        let read = |simd| format!("{:?}", Reading { simd, ..Reading::default() }.read(&text));
        let expected = read(None);
        for level in levels() {
            prop_assert_eq!(&read(Some(level)), &expected);
        }
    }
}
