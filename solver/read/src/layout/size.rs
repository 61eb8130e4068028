//! Tells a size line, `N M` or `N`, from a first row of data.

use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed};
use polysum_grid::error::{self, Result};

use super::head::Head;
use super::profile::{Profile, typical_row};
use crate::formats::table::NOT_A_SIZE;
use crate::limits::MAX_WIDTH;
use crate::settings::Header;
use crate::text::fields::{Fields, Separator};
use crate::text::spelling::natural;

#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    /// Its position among the head's lines.
    pub index: usize,
    /// The rows and columns. Once checked, their product fits a `usize`.
    pub size: [usize; 2],
    /// Whether the line is a lone `N`.
    is_square: bool,
}

impl SizeLine {
    /// The size line and the line below it, if that holds every cell.
    pub fn above_one_line<'h, 'a>(head: &'h Head<'a>) -> Result<Option<(Self, &'h Profile<'a>)>> {
        let Some(line) = candidate(head).filter(|line| line.size[0] > 1 && !line.is_square) else {
            return Ok(None);
        };
        let Self { index, size: [rows, columns], .. } = line;
        let row = match head.lines.get(index + 1) {
            Some(row) => Some(row).filter(|row| Some(row.filled) == rows.checked_mul(columns)),
            // The line may be longer than the head, so its cells are counted once it is decoded.
            None => head.unfinished.as_ref().filter(|row| row.filled > columns.saturating_add(2)),
        };
        let row = row.filter(|row| row.filled > head.lines[index].count);
        row.map(|row| Ok((line.checked(head)?, row))).transpose()
    }

    /// The size line above lines that each hold a row or a cell, if there is one.
    pub fn above_rows(head: &Head) -> Result<Option<Self>> {
        let is_forced = head.settings.header == Some(Header::Size);
        match candidate(head) {
            Some(line) if is_forced || line.is_likelier_than_data(head) => {
                let Self { index, size: [rows, columns], .. } = line.checked(head)?;
                if head.is_empty_below(index) {
                    let message = format!(
                        "this gives the size {rows}×{columns}, but no cells follow; {NOT_A_SIZE}"
                    );
                    return Err(error::at(Malformed, head.lines[index].number(), message));
                }
                Ok(Some(line))
            }
            None if is_forced => {
                let line = head.lines.iter().find(|line| line.is_numeric());
                let message = "this is not a size such as `5 6`, as --header size says";
                Err(error::at(Malformed, line.map_or(1, Profile::number), message))
            }
            _ => refuse_inline_size(head).map(|()| None),
        }
    }

    /// A line that could be a row is the size only if it gives the width of the rows below it.
    fn is_likelier_than_data(self, head: &Head) -> bool {
        let Self { index, size: [rows, columns], is_square } = self;
        let (above, below) = (&head.lines[..index], &head.lines[index + 1..]);
        let Some(typical) = typical_row(below) else { return !is_square };
        // Two numbers cannot be a row of anything but two columns, unless empty cells pad them.
        let could_be_row = head.lines[index].count > 2
            || typical.count == 2
            || (typical.count, typical.filled) == (3, 2);
        if !is_square && !could_be_row {
            return true;
        }
        let is_below_labels = head.separator != Separator::Spaces
            && above.last().is_some_and(|row| row.could_label(typical));
        let labels = usize::from(typical.texts(..1) > 0 || head.settings.index == Some(true));
        let filled = below.iter().filter(|row| row.is_numeric()).map(|row| row.filled).max();
        let widths = filled.unwrap_or(0).min(typical.count)..=typical.count;
        // A column of numbers may well start with 1.
        let is_lone_one = is_square && rows == 1 && !(head.is_complete && below.len() == 1);
        widths.contains(&columns.saturating_add(labels)) && !is_below_labels && !is_lone_one
    }

    fn checked(self, head: &Head) -> Result<Self> {
        let [rows, columns] = self.size;
        if columns <= MAX_WIDTH && rows < usize::MAX / columns {
            return Ok(self);
        }
        let message =
            format!("this size is too large, as a row has at most {MAX_WIDTH} cells; {NOT_A_SIZE}");
        Err(error::at(Limit, head.lines[self.index].number(), message))
    }
}

/// The first line after the titles, if it could be a size.
fn candidate(head: &Head) -> Option<SizeLine> {
    if head.settings.range.is_some()
        || matches!(head.settings.header, Some(Header::None | Header::Labels))
    {
        return None;
    }
    let is_row = |line: &Profile| {
        // `Test 1 of 3` is a title.
        line.is_all_numbers() || (line.is_numeric() && line.cells(..) > 1 + line.texts(..1))
    };
    let index = head.lines.iter().position(|line| is_row(line) || naturals(line).is_some())?;
    let sides = naturals(&head.lines[index])?;
    Some(SizeLine { index, size: [*sides.first()?, *sides.last()?], is_square: sides.len() == 1 })
}

/// The one or two positive integers that are all a line holds, whatever separates them.
fn naturals(line: &Profile) -> Option<Vec<usize>> {
    let fields = line.fields().take(line.filled);
    let words = fields.flat_map(|field| Fields::new(field.text, Separator::Spaces)).take(3);
    let all: Vec<_> = words.map(|word| natural(word).filter(|&n| n > 0)).collect::<Option<_>>()?;
    (!line.starts_empty() && all.len() <= 2 && line.filled <= 2).then_some(all)
}

/// Refuses a single line that may be a size and then an entire grid.
fn refuse_inline_size(head: &Head) -> Result<()> {
    if let ([only], None) = (&head.lines[..], head.settings.header)
        && let [Some(rows @ 2..), Some(columns @ 2..)] =
            only.fields().take(2).map(natural).collect::<Vec<_>>()[..]
        && rows.checked_mul(columns) == only.filled.checked_sub(2)
    {
        let message = "this one line may start with a size; put the size on a line of its own, or pass --header none";
        return Err(error::at(Ambiguous, only.number(), message));
    }
    Ok(())
}
