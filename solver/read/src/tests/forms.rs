//! One grid in every form, read in chunks of any size, gives the same cells.

use std::error::Error as _;
use std::fmt::Write;
use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::select;

use super::support::{Grid, Reading, config, levels, read};
use crate::text::fields::{Fields, Separator};
use crate::text::integers;
use crate::{Reader, Settings};
use polysum_grid::{ErrorKind, Value, View};

pub fn npy(
    grid: &Grid,
    descr: &str,
    fortran: bool,
    item: impl Fn(Option<i64>) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    let (rows, width, order) = (grid.rows(), grid.width, if fortran { "True" } else { "False" });
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({rows}, {width}), }}\n");
    let mut bytes =
        [&b"\x93NUMPY\x01\x00"[..], &(header.len() as u16).to_le_bytes(), header.as_bytes()]
            .concat();
    for index in 0..grid.cells.len() {
        let mut item =
            item(grid.cells[if fortran { index % rows * width + index / rows } else { index }])?;
        if descr.starts_with('>') {
            item.reverse();
        }
        bytes.extend(item);
    }
    Some(bytes)
}

fn arrays(grid: &Grid) -> Vec<Vec<u8>> {
    let mut arrays = Vec::new();
    for (order, fortran) in [('<', false), ('>', false), ('<', true)] {
        macro_rules! integers {
            ($($code:literal $type:ty),*) => {$(
                let item = |cell: Option<i64>| Some(<$type>::try_from(cell?).ok()?.to_le_bytes().to_vec());
                arrays.extend(npy(grid, &format!("{order}{}", $code), fortran, item));
            )*};
        }
        integers!("i1" i8, "u1" u8, "i2" i16, "u2" u16, "i4" i32, "u4" u32, "i8" i64, "u8" u64);
        let float = |cell: Option<i64>| cell.map_or(f64::NAN, |cell| cell as f64);
        let single = |cell: Option<i64>| {
            cell.is_none_or(|cell| cell.abs() < 1 << 24)
                .then(|| (float(cell) as f32).to_le_bytes().to_vec())
        };
        arrays.extend(npy(grid, &format!("{order}f4"), fortran, single));
        arrays.extend(npy(grid, &format!("{order}f8"), fortran, |cell| {
            Some(float(cell).to_le_bytes().to_vec())
        }));
    }
    arrays
}

fn texts(grid: &Grid) -> Vec<Vec<u8>> {
    let (rows, width) = (grid.rows(), grid.width);
    let plain = |separator, hole| grid.lines(separator, hole, |cell| cell.to_string());
    let numbered = |lines: Vec<String>, line: &dyn Fn(usize, String) -> String| -> String {
        lines.into_iter().enumerate().map(|(row, cells)| line(row, cells)).collect()
    };
    let names = |separator, name: &dyn Fn(usize) -> String| {
        (0..width).map(name).collect::<Vec<_>>().join(separator)
    };
    let letters = |separator| names(separator, &|column| format!("\"c{column}\""));
    let raster = format!(
        "ncols {width}\r\nNROWS {rows}\r\nxllcorner 0\r\nyllcorner 0\r\ncellsize 1\r\nnodata_value -1e38\r\n"
    );
    let words = plain(" ", "-1.000001e38").join(" ");
    let wrapped = words
        .split(' ')
        .collect::<Vec<_>>()
        .chunks(7)
        .map(|line| line.join(" ") + "\r\n")
        .collect::<String>();
    let texts = [
        grid.with_size_line(),
        grid.with_size_line().replace('\n', " \r\n\r\n"),
        format!(
            "Sample 1\n```\n{}```\n",
            grid.with_size_line().replace(' ', "\u{a0} ").replace('-', "\u{2212}")
        ),
        format!("{rows} {width}\n{}", plain("\n", "nan").join("\n")),
        format!("{rows} {width}\n{}\n", plain(" ", "nan").join(" ")),
        format!("{rows},{width}\n{}", plain(",", "nan").join(",")),
        format!(
            "# by numpy\n{}",
            grid.lines("  ", "nan", |cell| format!("{:.18e}", cell as f64)).join("\r")
        ),
        format!("\u{feff}{}\r\n", plain(",", "NA").join("\r\n")),
        format!("{},\n", plain(", ", "null").join(",\n")),
        plain("\t", "#N/A").join("\n"),
        grid.lines(";", "N/A", |cell| format!("{cell},0")).join("\n"),
        grid.lines(",", "\"None\"", |cell| format!("\"{cell}.00\"")).join("\n"),
        format!(
            ",{}\n{}",
            names(",", &|column| column.to_string()),
            numbered(plain(",", ""), &|row, cells| format!("{row},{cells}\n"))
        ),
        format!(
            "{}\n{}",
            letters(" "),
            numbered(plain(" ", "NA"), &|row, cells| format!("\"{}\" {cells}\n", row + 1))
        ),
        format!(
            "Yield\nplot;{};Total\n{}Total;{};0\n",
            letters(";"),
            numbered(plain(";", "NA"), &|row, cells| format!("\"plot\n{row};\";{cells};0\n")),
            names(";", &|_| "99999".into()),
        ),
        format!("[[{}]]", plain(",", "null").join("],[")),
        format!("array([[{}]], dtype=int64)\n", plain(",\n ", "nan").join("],\n\n       [")),
        format!("{{{{{}}},\n}};", plain(" , ", "NAN").join("}, {")),
        raster + &wrapped,
    ];
    let utf16 = format!("\u{feff}🌾\n{}", plain("\t", "NaN").join("\r\n"));
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| utf16.encode_utf16().flat_map(bytes).collect());
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

fn grids() -> impl Strategy<Value = Grid> {
    let ranges =
        vec![(5, 6), (5, 120), (-9999, 9999), (-32768, -32760), (5, 70_000), (-(1 << 40), 1 << 40)];
    (3..24_usize, 3..40_usize, select(ranges), select(vec![0, 0, 10]), any::<u64>()).prop_map(
        |(rows, width, range, percent, seed)| {
            let mut grid = Grid::random(rows, width, range, seed).with_holes(percent, !seed);
            // A late cell that widens the lanes, and a corner that is never mistaken for a label.
            grid.cells[rows * width - 2] = Some(range.1 * (1 + seed as i64 % 2 * 200));
            grid.cells[0] = Some(range.1);
            grid
        },
    )
}

/// Bytes that are nearly a grid of small integers.
fn near_integers() -> impl Strategy<Value = String> {
    let faults = vec![
        "", "-", "--", " ", ",", "\t", "\r", "\n", "\r\n", "7", "12345", "x", ".5", "+", ";", "-1",
        ":", "/", "é", "\x7f", "\x0c", "-12345",
    ];
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), select(faults), 0..2_usize), 0..3);
    let ranges = select(vec![(5, 9), (5, 9999), (-9999, 9999), (-20, 999)]);
    (
        6..20_usize,
        3..60_usize,
        ranges,
        select(vec![" ", ",", "\t", ";"]),
        select(vec!["\n", "\r\n"]),
        any::<u64>(),
        edits,
    )
        .prop_map(|(rows, width, range, separator, end, seed, edits)| {
            let lines = Grid::random(rows, width, range, seed)
                .lines(separator, "", |cell| cell.to_string());
            let mut text = [String::new(), format!("{rows}{separator}{width}{end}")]
                [seed as usize % 2]
                .clone()
                + &lines.join(end);
            for (place, fault, removed) in edits {
                let place = place.index(text.len());
                text.replace_range(place..place + removed, fault);
            }
            text
        })
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_form_gives_the_same_cells_in_chunks_of_any_size(
        grid in grids(), chunk_bytes in 1..600_usize, threads in 1..4_usize,
    ) {
        let reading = Reading { chunk_bytes: Some(chunk_bytes), threads, ..Reading::default() };
        for bytes in texts(&grid).into_iter().chain(arrays(&grid)) {
            let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(300)]).into_owned();
            let found = reading.read(&bytes).map_err(|error| TestCaseError::fail(error + &shown))?;
            prop_assert_eq!(&found.cells, &grid.values(), "{}", shown);
            prop_assert_eq!(Ok(found), read(&bytes), "{}", shown);
        }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_simd_parser_and_threads_give_the_general_reader_s_cells_and_errors(
        text in near_integers(), chunk_bytes in 1..2000_usize, threads in 1..4_usize,
    ) {
        let settings = Settings { nodata: vec![Value::Integer(7)], ..Settings::default() };
        let expected = Reading { settings: settings.clone(), simd: None, ..Reading::default() }.read(&text);
        for level in levels() {
            let reading = Reading { settings: settings.clone(), simd: Some(level), chunk_bytes: Some(chunk_bytes), threads };
            prop_assert_eq!(&reading.read(&text), &expected);
        }
    }

    #[test]
    fn counting_fields_agrees_with_splitting_them(line in "[ \t,;\"1a\x0c]{0,12}") {
        for separator in [Separator::Spaces, Separator::Comma, Separator::Semicolon, Separator::Tab] {
            let fields = Fields::new(line.as_bytes(), separator);
            let texts: Vec<_> = fields.clone().map(|field| field.text).collect();
            let filled = texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
            prop_assert_eq!(fields.lengths(), [texts.len(), filled]);
        }
    }
}

#[test]
fn the_simd_parser_takes_ordinary_text_itself() {
    let cells: Vec<i16> =
        (0..4000).map(|index| (index * 37 - 50) % 10_000).map(|cell: i32| cell as i16).collect();
    for separator in [Separator::Spaces, Separator::Comma, Separator::Semicolon, Separator::Tab] {
        let between = if separator == Separator::Spaces {
            "  ".into()
        } else {
            char::from(separator as u8).to_string()
        };
        let line = |row: &[i16]| row.iter().map(i16::to_string).collect::<Vec<_>>().join(&between);
        let text = cells.chunks(200).map(line).collect::<Vec<_>>().join("\r\n\n");
        let numbers = Settings { simd: Some(fearless_simd::Level::new()), ..Settings::default() }
            .numbers(separator);
        let (mut tally, mut decoded) = Default::default();
        assert!(integers::decode(
            text.as_bytes(),
            &numbers,
            Some(200),
            4000,
            &mut tally,
            &mut decoded
        ));
        assert_eq!((tally.lines, tally.cells), (38, 4000));
        assert!(matches!(decoded.view(), View::I16(read) if read == cells));
    }
}

#[test]
fn the_first_error_is_reported_whichever_thread_meets_it() {
    let mut text = String::new();
    for line in 1..=3000 {
        let cell = ["5", "oops", "999999999999999999"]
            [usize::from(line > 2000) + usize::from(line == 2001)];
        writeln!(text, "7 {} 1 9", if line == 1500 { "1e999" } else { cell }).unwrap();
    }
    for threads in 1..6 {
        let error = Reading { threads, chunk_bytes: Some(100), ..Reading::default() }
            .read(&text)
            .unwrap_err();
        assert!(error.starts_with("line 1500: `1e999` in column 2 is infinite"), "{error}");
    }
}

#[test]
fn a_late_line_that_contradicts_the_first_ones_is_an_error() {
    let contradictions = [
        (
            "9007199254740993,2,9\n",
            "5,2,7\n",
            "0.5,2,3\n",
            "both decimals and an integer beyond 2^53",
        ),
        (
            "0.5,2,9\n",
            "5,2,7\n",
            "9007199254740993,2,3\n",
            "both decimals and an integer beyond 2^53",
        ),
        ("1,5;2;9\n", "5;2;7\n", "0.5;2;3\n", "--decimal"),
        ("8;2;9\n", "5;2;7\n", "1,000;2;3\n", "--decimal comma or --decimal point"),
        ("8 2 9\n", "5 2 7\n", "1,125 2 3\n", "--decimal point or --decimal comma"),
        ("8,2,9\n", "5,2,7\n", "1;2;3\n", "`1;2;3` in column 1 is not a number"),
        ("8,2,9\n", "5,2,7\n", "#DIV/0!,2,3\n", "`#DIV/0!` in column 1 is not a number"),
        ("8,2,9\n", "5,2,7\n", "#5,2,3\n", "`#5` in column 1 is not a number"),
    ];
    for (first, middle, last, words) in contradictions {
        let text = [first, &middle.repeat(20_000), last].concat();
        let error = Reading { threads: 2, chunk_bytes: Some(5000), ..Reading::default() }
            .read(&text)
            .unwrap_err();
        assert!(error.starts_with("line 20002: ") && error.contains(words), "{error}");
    }
    let rows = "5\t2\t7\n".repeat(20_000);
    let text = format!("{rows}1.000\t1\t1\n{rows}2,5\t1\t1\n");
    let error = read(&text).unwrap_err();
    assert!(error.starts_with("line 40002: `2,5`"), "{error}");
}

#[test]
fn a_last_column_that_starts_empty_is_still_data() {
    let text = "5,2,7,\n".repeat(20_000) + "5,2,7,900\n";
    let found = read(&text).unwrap();
    assert_eq!(
        (found.cells[20_000][3], found.summary.size),
        (Some(Value::Integer(900)), [20_001, 4])
    );
}

#[test]
fn a_grid_on_one_line_streams() {
    let grid = Grid::random(300, 300, (1, 1000), 2);
    let text = format!("300 300\n{}", grid.lines(" ", "", |cell| cell.to_string()).join(" "));
    let found = read(&text).unwrap();
    assert_eq!(found.cells, grid.values());
    let error = read(text + " 1").unwrap_err();
    assert_eq!(error, "line 2: there are more cells than the 300×300 of the header");
}

#[test]
fn halves_and_bools_are_read_from_npy() {
    let grid = Grid {
        cells: [0x3c00, 0xc100, 0x0001, 0x7bff, 0x7e00, 0x2e66].map(Some).to_vec(),
        width: 6,
    };
    let settings = Settings { nodata: vec![Value::Decimal(0.1)], ..Settings::default() };
    let cells = |descr, bytes: usize| {
        let array =
            npy(&grid, descr, false, |bits| Some(bits?.to_le_bytes()[..bytes].to_vec())).unwrap();
        let found =
            Reading { settings: settings.clone(), ..Reading::default() }.read(array).unwrap();
        [0, 1, 2, 3, 4, 5].map(|column| found.cells[0][column].map(Value::to_f64))
    };
    assert_eq!(
        cells("<f2", 2),
        [Some(1.0), Some(-2.5), Some(2_f64.powi(-24)), Some(65504.0), None, None]
    );
    assert_eq!(cells("|b1", 1), [0.0, 0.0, 1.0, 1.0, 0.0, 1.0].map(Some));
}

#[test]
fn a_failing_reader_s_error_is_passed_on() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let rows = "1 2 3 4\n".repeat(50_000);
    let mut input = rows.as_bytes().chain(Broken);
    let (reader, mut chunk) =
        (Reader::open(&mut input, &Settings::default()).unwrap(), crate::Chunk::default());
    let error = std::iter::from_fn(|| reader.next(&mut chunk, |_, _| ()).transpose())
        .find_map(Result::err)
        .unwrap();
    assert_eq!(error.to_string(), "cannot read it: the disk is gone");
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::Other)));
    assert_eq!(error.source().unwrap().to_string(), "the disk is gone");
    assert!(matches!(reader.next(&mut chunk, |_, _| ()), Ok(None)));
}

#[test]
fn repeated_byte_order_marks_are_skipped_in_utf16_too() {
    let text = "\u{feff}\u{feff}4,9\n8,6\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap().cells, read("4,9\n8,6\n").unwrap().cells);
}
