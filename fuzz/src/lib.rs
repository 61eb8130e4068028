//! What the targets for the grid readers check.

use std::sync::LazyLock;

use polysum::{Decimal, Error, Header, Report, Shapes, TROMINOES};

/// A shape of more than 64 cells, which is searched in another way than the small ones.
static LARGE: LazyLock<Shapes> =
    LazyLock::new(|| format!("{0}\n{0}", "#".repeat(33)).parse().unwrap());

/// Reads `start` followed by `data`, whose first two bytes choose the options.
///
/// A refusal must be one short, harmless line. An answer must be the sum of the cells that it names.
pub fn read(start: &[u8], data: &[u8]) {
    let &[options, more, ref data @ ..] = data else { return };
    let shapes = if more & 3 == 3 { &*LARGE } else { &TROMINOES };
    let search = shapes.search().minimum(options & 1 == 1).margin(options >> 1 & 1);
    let mut search = search.keep((more >> 2 & 3).into());
    search = match options >> 2 & 15 {
        1 => search.header(Header::Size),
        2 => search.header(Header::Labels),
        3 => search.header(Header::None),
        4 => search.decimal(Decimal::Point),
        5 => search.decimal(Decimal::Comma),
        6 => search.nodata(0),
        7 => search.range("A1".parse().unwrap()),
        8 => search.range("B2".parse().unwrap()),
        9 => search.range("B2:D5".parse().unwrap()),
        10 => search.range("B2:D".parse().unwrap()),
        11 => search.nodata_text("-"),
        _ => search,
    };
    if options >> 7 == 1 {
        search = search.index(options >> 6 & 1 == 1);
    }
    check(search.read(&[start, data].concat()[..]));
}

/// The same for an entire file, so that real ones can start the corpus. Its length chooses the band.
pub fn geotiff(data: &[u8]) {
    check(TROMINOES.search().band(1 + data.len() % 2).read(data));
}

fn check(result: Result<Report, Error>) {
    match result {
        Err(error) => check_message(&error.to_string()),
        Ok(report) => {
            report.notes().iter().for_each(|note| check_message(note));
            for (placement, excerpt) in report.placements().iter().zip(report.excerpts()) {
                let (mut sum, mut size) = (0.0, 1e-300);
                for &[row, column] in placement.cells() {
                    assert!(row < report.rows() && column < report.columns());
                    let cell = excerpt.get([row, column]).expect("no hole is covered");
                    sum += f64::from(cell) / 128.0;
                    size += f64::from(cell).abs() / 128.0;
                }
                assert!((f64::from(placement.sum()) / 128.0 - sum).abs() <= size * 1e-12);
            }
        }
    }
}

pub fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}
