//! Reads grids. [`open`] tells the format from the start of the input, and the [`Format`] that it
//! returns turns the rest into cells, chunk by chunk.

mod brackets;
mod fields;
mod flow;
mod input;
mod integers;
mod layout;
mod lines;
mod npy;
mod numbers;
mod plain;
mod raster;
mod separator;
mod spelling;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod utf16;

use std::io::Read;

use fearless_simd::Level;

use crate::cells::Cells;
use crate::error::{Error, Result};
use crate::number::Value;
pub(crate) use input::{Buffer, Cut, Input, overlong};
use lines::Line;
pub(crate) use raster::Map;
pub(crate) use tally::Tally;

/// The most cells in a row, or in a column of an array in Fortran order.
const MAX_WIDTH: usize = 2_000_000;
/// The most bytes in one cell or label.
const MAX_FIELD: usize = 4096;

/// What the first line of delimited text is.
///
/// ```
/// use polysum::{Header, TROMINOES};
///
/// let csv = &b"2023,2024,2025\n1,2,3\n"[..];
/// assert!(TROMINOES.search().read(csv).is_err());
/// assert_eq!(TROMINOES.search().header(Header::Labels).read(csv)?.placement().sum(), 6);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// The size, `N M`.
    Size,
    /// Labels for the columns.
    Labels,
    /// The first row of data.
    None,
}

/// The mark that starts the decimals. The other one groups thousands.
///
/// ```
/// use polysum::{Decimal, TROMINOES};
///
/// let text = &b"1,250;5;3\n"[..];
/// assert_eq!(TROMINOES.search().decimal(Decimal::Point).read(text)?.placement().sum(), 1258);
/// assert_eq!(TROMINOES.search().decimal(Decimal::Comma).read(text)?.placement().sum(), 9.25);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl Decimal {
    fn mark(self) -> u8 {
        if self == Self::Point { b'.' } else { b',' }
    }
}

/// What the caller has settled. The rest is guessed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub header: Option<Header>,
    pub index: Option<bool>,
    pub decimal: Option<Decimal>,
    pub nodata: Option<Value>,
    /// What the SIMD parser runs on. Tests turn it off, to compare it with the general reader.
    pub simd: Option<Level>,
}

/// What the start of the input says about the grid.
pub(crate) struct Grid {
    pub format: Box<dyn Format>,
    /// The cells in a stored row.
    pub width: usize,
    /// Whether the stored rows are the grid's columns.
    pub transposed: bool,
    /// The cells in all, if a header gives the size.
    pub promised: Option<usize>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
    /// What lies before the first cell.
    pub start: Tally,
    pub notes: Vec<String>,
    pub column_labels: Vec<String>,
    pub map: Option<Map>,
}

impl Grid {
    fn new(
        format: impl Format + 'static,
        width: usize,
        row_bytes: usize,
        lines_before: usize,
    ) -> Self {
        Self {
            format: Box::new(format),
            width,
            transposed: false,
            promised: None,
            row_bytes,
            start: Tally { lines: lines_before, ..Tally::default() },
            notes: Vec::new(),
            column_labels: Vec::new(),
            map: None,
        }
    }
}

/// Decodes the cells that follow a header.
pub(crate) trait Format: Sync {
    /// The length of the longest start of `bytes` that can be decoded by itself.
    fn cut(&self, bytes: &[u8]) -> Option<usize>;

    /// Decodes a chunk into empty `rows`. `tally` holds all that came before it.
    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()>;

    /// Checks that the grid is whole, and returns its rows and columns.
    fn finish(&self, tally: &Tally, notes: &mut Vec<String>) -> Result<[usize; 2]>;
}

/// Decoded cells, with a label for each row or for none.
#[derive(Default)]
pub(crate) struct Rows {
    pub cells: Cells,
    pub labels: Vec<String>,
}

impl Rows {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.labels.clear();
    }

    /// Puts `earlier` in front, then leaves in it all but the first `passed` rows.
    pub fn carry_over(&mut self, earlier: &mut Self, passed: usize, width: usize) {
        self.cells.carry_over(&mut earlier.cells, passed * width);
        self.labels.splice(..0, earlier.labels.drain(..));
        earlier.labels.extend(self.labels.iter().skip(passed).cloned());
    }
}

/// Reads the header, and leaves the input at the first cell.
pub(crate) fn open<'r>(
    reader: &'r mut (dyn Read + Send),
    options: &Options,
) -> Result<(Input<'r>, Grid)> {
    let mut input = Input::new(reader)?;
    if input.head().starts_with(npy::MAGIC) {
        refuse_labels(options, "a .npy file")?;
        let grid = npy::open(&mut input, options)?;
        return Ok((input, grid));
    }
    let mut input = input.decoded()?;
    refuse_other_files(input.head())?;
    let is_content = |line: &Line| !line.text.starts_with(b"//");
    while !input.lines().any(|line| is_content(&line)) && input.grow()? {}
    let first = input.lines().find(is_content);
    let grid = match first {
        Some(line) if raster::starts(&line.text) => {
            refuse_labels(options, "a raster")?;
            raster::open(&mut input, options)?
        }
        Some(line) if brackets::starts(&line.text) => {
            refuse_labels(options, "a bracketed list")?;
            let (start, number) = (line.start, line.number);
            let name = brackets::assignment(&input.head()[start..][..line.text.len()]);
            input.skip(start + name);
            brackets::open(&mut input, number - 1, options)?
        }
        _ => layout::open(&mut input, options)?,
    };
    Ok((input, grid))
}

fn refuse_labels(options: &Options, kind: &str) -> Result<()> {
    let flag = match options {
        Options { header: Some(Header::Labels), .. } => "--header labels",
        Options { index: Some(true), .. } => "--index yes",
        _ => return Ok(()),
    };
    Err(Error::new(format_args!(
        "{kind} holds only cells; remove any labels, and leave out {flag}"
    )))
}

fn refuse_other_files(head: &[u8]) -> Result<()> {
    const RASTER: &str = "convert it with `gdal_translate -of AAIGrid`";
    const PIXELS: &str = "save its pixels as .npy or CSV";
    const KNOWN: [(&[&[u8]], &str, &str); 11] = [
        (
            &[b"PK\x03\x04", b"PK\x05\x06"],
            "a zip archive, such as .xlsx, .ods or .npz",
            "export the sheet as CSV, or unzip the .npy",
        ),
        (&[b"\xd0\xcf\x11\xe0"], "an .xls spreadsheet", "export the sheet as CSV"),
        (&[b"\x1f\x8b"], "a gzip archive", "unpack it, or pipe it in with `gzip -dc`"),
        (&[b"\xfd7zXZ"], "an xz archive", "unpack it, or pipe it in with `xz -dc`"),
        (&[b"\x28\xb5\x2f\xfd"], "a zstd archive", "unpack it, or pipe it in with `zstd -dc`"),
        (&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"], "a TIFF image", RASTER),
        (&[b"\x89PNG"], "a PNG image", PIXELS),
        (&[b"\xff\xd8\xff"], "a JPEG image", PIXELS),
        (
            &[b"\x89HDF", b"CDF\x01", b"CDF\x02"],
            "an HDF5 or NetCDF file",
            "save the variable as .npy",
        ),
        (&[b"PAR1\x15"], "a Parquet file", "export the table as CSV"),
        (&[b"%PDF-"], "a PDF document", "export the table as CSV"),
    ];
    let known =
        KNOWN.iter().find(|(magics, ..)| magics.iter().any(|magic| head.starts_with(magic)));
    match known {
        Some((_, kind, hint)) => Err(Error::new(format_args!("this is {kind}; {hint}"))),
        None if memchr::memchr(0, head).is_some() => Err(Error::new(
            "this holds NUL bytes, so it is not text; save it as UTF-8 text or .npy",
        )),
        None => Ok(()),
    }
}

fn check_width(width: usize, line: usize) -> Result<usize> {
    if width > MAX_WIDTH {
        return Err(Error::at(
            line,
            format_args!("a row of {width} cells is past the limit of {MAX_WIDTH}"),
        ));
    }
    Ok(width)
}
