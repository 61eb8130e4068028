//! A rectangle of delimited text, in a spreadsheet's notation.

use std::fmt;
use std::str::FromStr;

use polysum_grid::error::{self, Error, ErrorKind, Result, quoted};

/// Where the data is in delimited text, in a spreadsheet's notation: `"B2:G9".parse()`.
///
/// `B2:G9` is the second to the seventh field of lines 2 to 9. `B2` alone runs from there to the
/// last row and column. Lines are counted as an editor counts them, blank ones and comments too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetRange {
    pub(crate) first: Address,
    pub(crate) last: Option<Address>,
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
        let parse =
            |text| Address::parse(text).ok_or_else(|| refuse("is not a range such as B2 or B2:G9"));
        let (first, last) = match text.split_once(':') {
            Some((first, last)) => (parse(first)?, Some(parse(last)?)),
            None => (parse(text)?, None),
        };
        if last.is_some_and(|last| last.line < first.line || last.column < first.column) {
            return Err(refuse("runs backwards; give the top left cell first"));
        }
        Ok(Self { first, last })
    }
}

impl Address {
    /// Reads `B2`, or the `$B$2` of a formula.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let digits = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
        let column =
            text[..text.len() - digits.len()].bytes().try_fold(0_u32, |column, letter| {
                column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)
            })?;
        let line = digits.parse().ok().filter(|&line| line > 0 && !digits.starts_with('+'))?;
        Some(Self { line, column: column.checked_sub(1)? as usize })
    }
}

impl fmt::Display for SheetRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letters(self.first.column), self.first.line)?;
        self.last.map_or(Ok(()), |last| write!(f, ":{}{}", letters(last.column), last.line))
    }
}

/// The name of a column that is counted from 0: `A` to `Z`, and then `AA`.
pub(crate) fn letters(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}
