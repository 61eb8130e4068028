//! A rectangle of delimited text, in a spreadsheet's notation.

use std::fmt;
use std::str::FromStr;

use polysum_grid::error::{self, Error, ErrorKind, Result, quoted};

/// Where the data is in delimited text, in a spreadsheet's notation: `"B2:G9".parse()`.
///
/// `B2:G9` is the second to the seventh field of lines 2 to 9. `B2:G` runs to the last row, and
/// `B2` to the last row and column. Lines are counted as an editor counts them, blank ones and comments too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetRange {
    pub(crate) first: Address,
    /// The last column, unless it is that of the text.
    pub(crate) right: Option<usize>,
    /// The last line, unless it is that of the text. It comes only with a last column.
    pub(crate) bottom: Option<usize>,
}

/// The place of one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 0.
    pub column: usize,
}

impl FromStr for SheetRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse =
            |why: &str| error::new(ErrorKind::Options, format_args!("{} {why}", quoted(text)));
        let malformed = || refuse("is not a range such as B2, B2:G or B2:G9");
        let (first, last) =
            text.split_once(':').map_or((text, None), |(it, last)| (it, Some(last)));
        let Some((column, Some(line))) = parse_cell(first) else { return Err(malformed()) };
        let last = last.map(|last| parse_cell(last).ok_or_else(malformed)).transpose()?;
        let (right, bottom) = (last.map(|last| last.0), last.and_then(|last| last.1));
        if bottom.is_some_and(|it| it < line) || right.is_some_and(|it| it < column) {
            return Err(refuse("runs backwards; give the top left cell first"));
        }
        Ok(Self { first: Address { line, column }, right, bottom })
    }
}

/// Reads the column and the line of `B2`, of `B` alone, or of a formula's `$B$2`.
fn parse_cell(text: &str) -> Option<(usize, Option<usize>)> {
    let text = text.trim().replace('$', "").to_ascii_uppercase();
    let digits = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    let column = text[..text.len() - digits.len()].bytes().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)
    })?;
    let line = digits.parse().ok().filter(|&line| line > 0 && !digits.starts_with('+'));
    (line.is_some() || digits.is_empty()).then_some((column.checked_sub(1)? as usize, line))
}

impl fmt::Display for SheetRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letters(self.first.column), self.first.line)?;
        self.right.map_or(Ok(()), |right| write!(f, ":{}", letters(right)))?;
        self.bottom.map_or(Ok(()), |bottom| write!(f, "{bottom}"))
    }
}

/// The name of a column that is counted from 0: `A` to `Z`, and then `AA`.
pub(crate) fn letters(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}
