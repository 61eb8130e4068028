//! Tells a size line, `N M` or `N`, from a first row of data.

use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed};
use polysum_grid::error::{self, Flag, Remedy, Result};

use super::sheet::{Content, Record, Sheet, typical};
use crate::limits::MAX_WIDTH;
use crate::question::series;
use crate::settings::Header;
use crate::text::fields::{Fields, Separator};
use crate::text::spelling::natural;

#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    /// Its position among the sheet's records.
    pub index: usize,
    /// The rows and columns. Once checked, their product fits a `usize`.
    pub size: [usize; 2],
    /// Whether the line is a lone `N`.
    is_square: bool,
}

impl SizeLine {
    /// The size line and the line below it, if that holds every cell.
    pub fn above_one_line<'h, 'a>(sheet: &'h Sheet<'a>) -> Result<Option<(Self, &'h Record<'a>)>> {
        let Some(line) = candidate(sheet).filter(|line| line.size[0] > 1) else {
            return Ok(None);
        };
        let Self { index, size: [rows, columns], .. } = line;
        let row = match sheet.records.get(index + 1) {
            // A lone `2` may be a title, so no other row may follow.
            Some(_) if line.is_square && !sheet.is_empty_below(index + 1) => None,
            Some(row) => Some(row).filter(|row| Some(row.filled) == rows.checked_mul(columns)),
            // The line may be longer than the head, so its cells are counted once it is decoded.
            None => sheet.unfinished.as_ref().filter(|row| row.filled > columns.saturating_add(2)),
        };
        let row = row.filter(|row| row.filled > sheet.records[index].count);
        row.map(|row| Ok((line.checked(sheet)?, row))).transpose()
    }

    /// The size line above lines that each hold a row or a cell, if there is one.
    pub fn above_rows(sheet: &Sheet) -> Result<Option<Self>> {
        let is_forced = sheet.settings.header == Some(Header::Size);
        match candidate(sheet) {
            Some(line) if is_forced || line.is_likelier_than_data(sheet) => {
                let Self { index, size: [rows, columns], .. } = line.checked(sheet)?;
                if sheet.is_empty_below(index) {
                    let why = format!("this gives the size {rows}×{columns}, but no cells follow");
                    let line = sheet.records[index].number();
                    return Err(error::at_with_remedy(Malformed, line, why, Remedy::NoSizeLine));
                }
                Ok(Some(line))
            }
            None if is_forced => {
                let line = sheet.records.iter().find(|line| line.is_row());
                let message =
                    format!("this is not a size such as `5 6`, as {} says", Flag::HeaderSize);
                Err(error::at(Malformed, line.map_or(1, Record::number), message))
            }
            _ => refuse_inline_size(sheet).map(|()| None),
        }
    }

    /// A line that could be a row is the size only if it gives the width of the rows below it.
    fn is_likelier_than_data(self, sheet: &Sheet) -> bool {
        let Self { index, size: [rows, columns], is_square } = self;
        let (above, below) = (&sheet.records[..index], &sheet.records[index + 1..]);
        let Some(typical) = typical(below) else { return !is_square };
        let could_fit = typical.count >= columns || (typical.count == 1 && !sheet.is_complete);
        if is_two_years(&sheet.records[index]) && !could_fit {
            return false;
        }
        // Two numbers cannot be a row of anything but two columns, unless empty cells pad them.
        let could_be_row = sheet.records[index].count > 2
            || typical.count == 2
            || (typical.count, typical.filled) == (3, 2);
        if !is_square && !could_be_row {
            return true;
        }
        let is_below_labels = sheet.separator != Separator::Spaces
            && above.last().is_some_and(|row| row.could_name(typical));
        let labels = usize::from(typical.texts(..1) > 0 || sheet.settings.index == Some(true));
        let filled = below.iter().filter(|row| row.is_row()).map(|row| row.filled).max();
        let widths = filled.unwrap_or(0).min(typical.count)..=typical.count;
        // A column of numbers may well start with 1.
        let is_lone_one = is_square && rows == 1 && !(sheet.is_complete && below.len() == 1);
        widths.contains(&columns.saturating_add(labels)) && !is_below_labels && !is_lone_one
    }

    fn checked(self, sheet: &Sheet) -> Result<Self> {
        let [rows, columns] = self.size;
        if columns <= MAX_WIDTH && rows < usize::MAX / columns {
            return Ok(self);
        }
        let message = format!("this size is too large, as a row has at most {MAX_WIDTH} cells");
        Err(error::at_with_remedy(
            Limit,
            sheet.records[self.index].number(),
            message,
            Remedy::NoSizeLine,
        ))
    }
}

/// The first line after the titles, if it could be a size.
fn candidate(sheet: &Sheet) -> Option<SizeLine> {
    if sheet.settings.range.is_some()
        || matches!(sheet.settings.header, Some(Header::None | Header::Labels))
    {
        return None;
    }
    let index =
        sheet.records.iter().position(|line| line.is_surely_row() || naturals(line).is_some())?;
    let sides = naturals(&sheet.records[index])?;
    Some(SizeLine { index, size: [*sides.first()?, *sides.last()?], is_square: sides.len() == 1 })
}

/// Whether a line is like `1991 2020`, which above other rows is the span of their years.
pub(super) fn is_two_years(line: &Record) -> bool {
    naturals(line)
        .is_some_and(|all| series::are_years(&all.iter().map(|&it| it as f64).collect::<Vec<_>>()))
}

/// The one or two positive integers that are all a line holds, whatever separates them.
fn naturals(line: &Record) -> Option<Vec<usize>> {
    let fields = line.fields().take(line.filled);
    let words = fields.flat_map(|field| Fields::new(field.text, Separator::Spaces)).take(3);
    let all: Vec<_> = words.map(|word| natural(word).filter(|&n| n > 0)).collect::<Option<_>>()?;
    (line.content(0) != Content::Empty && all.len() <= 2 && line.filled <= 2).then_some(all)
}

/// Refuses a single line that may be a size and then an entire grid.
fn refuse_inline_size(sheet: &Sheet) -> Result<()> {
    if let ([only], None) = (&sheet.records[..], sheet.settings.header)
        && let [Some(rows @ 2..), Some(columns @ 2..)] =
            only.fields().take(2).map(natural).collect::<Vec<_>>()[..]
        && rows.checked_mul(columns) == only.filled.checked_sub(2)
    {
        let message = "this one line may start with a size";
        return Err(error::at_with_remedy(
            Ambiguous,
            only.number(),
            message,
            Remedy::SizeOnItsOwnLine,
        ));
    }
    Ok(())
}
