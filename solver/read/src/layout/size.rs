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
    /// The rows and columns, whose product fits a `usize`.
    pub size: [usize; 2],
}

impl SizeLine {
    /// The size line and the line below it, if that holds every cell.
    pub fn above_one_line<'h, 'a>(head: &'h Head<'a>) -> Result<Option<(Self, &'h Profile<'a>)>> {
        let Some((index, [rows @ (2..), columns], false)) = candidate(head) else {
            return Ok(None);
        };
        let row = match head.lines.get(index + 1) {
            Some(row) => Some(row).filter(|row| Some(row.filled) == rows.checked_mul(columns)),
            // The line may be longer than the head, so its cells are counted once it is decoded.
            None => head.unfinished.as_ref().filter(|row| row.filled > columns.saturating_add(2)),
        };
        let Some(row) = row.filter(|row| row.filled > head.lines[index].count) else {
            return Ok(None);
        };
        Ok(Some((Self::checked(head, index, [rows, columns])?, row)))
    }

    /// The size line above lines that each hold a row or a cell, if there is one.
    pub fn above_rows(head: &Head) -> Result<Option<Self>> {
        let forced = head.settings.header == Some(Header::Size);
        let found = candidate(head)
            .filter(|&(index, size, square)| forced || is_size(head, index, size, square));
        let Some((index, size, _)) = found else {
            if forced {
                let line =
                    head.lines.iter().find(|line| line.is_numeric()).map_or(1, Profile::number);
                return Err(error::at(
                    Malformed,
                    line,
                    "this is not a size such as `5 6`, as --header size says",
                ));
            }
            return refuse_inline_size(head).map(|()| None);
        };
        let size_line = Self::checked(head, index, size)?;
        if head.lines[index + 1..].iter().all(|line| line.filled == 0) {
            let message = format!(
                "this gives the size {}×{}, but no cells follow; {NOT_A_SIZE}",
                size[0], size[1]
            );
            return Err(error::at(Malformed, head.lines[index].number(), message));
        }
        Ok(Some(size_line))
    }

    fn checked(head: &Head, index: usize, size: [usize; 2]) -> Result<Self> {
        if size[1] <= MAX_WIDTH && size[0] < usize::MAX / size[1] {
            return Ok(Self { index, size });
        }
        let message =
            format!("this size is too large, as a row has at most {MAX_WIDTH} cells; {NOT_A_SIZE}");
        Err(error::at(Limit, head.lines[index].number(), message))
    }
}

/// The first line after the titles, if it could be a size: its position, the size, and whether it
/// is a single number.
fn candidate(head: &Head) -> Option<(usize, [usize; 2], bool)> {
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
    match naturals(&head.lines[index])?[..] {
        [side] => Some((index, [side; 2], true)),
        [rows, columns] => Some((index, [rows, columns], false)),
        _ => None,
    }
}

/// The one or two positive integers that are all a line holds, whatever separates them.
fn naturals(line: &Profile) -> Option<Vec<usize>> {
    let words = line
        .fields()
        .take(line.filled)
        .flat_map(|field| Fields::new(field.text, Separator::Spaces));
    let naturals = words.take(3).map(|word| natural(word).filter(|&value| value > 0));
    let starts_filled = line.cells(..1) + line.texts(..1) > 0;
    naturals
        .collect::<Option<Vec<_>>>()
        .filter(|all| starts_filled && all.len() <= 2 && line.filled <= 2)
}

/// Whether the line at `index` is more likely a size than data.
fn is_size(head: &Head, index: usize, [rows, columns]: [usize; 2], square: bool) -> bool {
    let (above, line, below) = (&head.lines[..index], &head.lines[index], &head.lines[index + 1..]);
    let Some(typical) = typical_row(below) else { return !square };
    // Two numbers cannot be a row of anything but two columns, unless empty cells pad them.
    let could_be_row =
        line.count > 2 || typical.count == 2 || (typical.count, typical.filled) == (3, 2);
    if !square && !could_be_row {
        return true;
    }
    let below_labels = head.separator != Separator::Spaces
        && above.last().is_some_and(|row| row.could_label(typical));
    let labels = usize::from(typical.texts(..1) > 0 || head.settings.index == Some(true));
    let filled = below.iter().filter(|row| row.is_numeric()).map(|row| row.filled).max();
    let widths = filled.unwrap_or(0).min(typical.count)..=typical.count;
    // A column of numbers may well start with 1.
    let is_lone_one = square && rows == 1 && !(head.is_complete && below.len() == 1);
    widths.contains(&columns.saturating_add(labels)) && !below_labels && !is_lone_one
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
