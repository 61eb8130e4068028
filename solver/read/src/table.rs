//! Reads delimited text, by one rule:
//!
//! 1. A `size` line that fits settles everything, and so does a range from the caller.
//! 2. Otherwise the `frame` drops what is plainly not data, going by the `sheet` of the first lines.
//! 3. The whole rectangle that is left is decoded into `rows` and searched. Meanwhile its `progress`
//!    keeps a `sample` of the numbers.
//! 4. The `judge` peels the outer lines that may not be data, as from an `onion`, and looks for
//!    subtotals `amid` the rest. If the result covers one, the caller gets a `question` instead.

mod amid;
mod extent;
mod frame;
mod judge;
mod layout;
mod ledger;
mod marks;
mod onion;
mod progress;
mod rows;
mod sample;
mod separator;
mod sheet;
mod signs;
mod size;

use polysum_grid::error::ErrorKind::{Malformed, Options};
use polysum_grid::error::{self, Result};

use crate::decoder::{Decoder, Outline};
use crate::formats::flow::Flow;
use crate::formats::lookalike;
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::range::SheetRange;
use crate::settings::Settings;
use crate::text::fields::Separator;
use crate::text::lines::{Lines, line_ends};
use frame::Frame;
use layout::{Bounds, Layout, Names};
use progress::Progress;
use rows::Table;
use sheet::{Record, Sheet, note_titles, typical};
use size::SizeLine;

/// A table, and the byte of the input's head at which its cells start.
type Opened = (Outline, Box<dyn Decoder>, usize);

pub(crate) fn open(input: &mut Input, settings: &Settings) -> Result<(Outline, Box<dyn Decoder>)> {
    let above = match settings.range {
        Some(range) => skip_lines(input, range.first.line - 1)?,
        None => lookalike::refuse(input.head(), settings).map(|()| Vec::new())?,
    };
    let (outline, decoder, start) = loop {
        let sheet = Sheet::new(input, settings);
        match (SizeLine::above_one_line(&sheet)?, settings.range) {
            (Some((size_line, cells)), _) => break on_one_line(&sheet, size_line, cells)?,
            (None, Some(range)) if sheet.is_enough => break within(&sheet, range, &above)?,
            (None, None) if sheet.is_enough => break framed(&sheet)?,
            (None, _) => {}
        }
        let line = sheet.unfinished.map_or(1, |record| record.number());
        if !input.grow()? {
            return Err(overlong(line));
        }
    };
    input.skip(start);
    Ok((outline, decoder))
}

/// Skips the lines above a range, and returns the last few, among which are any column labels.
fn skip_lines(input: &mut Input, count: usize) -> Result<Vec<u8>> {
    let kept = count.min(2 * onion::DEEPEST);
    input.skip_lines(count - kept)?;
    let length = line_ends(input.head()).take(kept).last().map_or(0, |end| end + 1);
    let above = input.head()[..length].to_vec();
    input.skip_lines(kept).map(|()| above)
}

fn on_one_line(
    sheet: &Sheet,
    SizeLine { index, size, .. }: SizeLine,
    cells: &Record,
) -> Result<Opened> {
    let line = [cells.line.clone()].into_iter();
    let numbers = marks::numbers(sheet.separator, sheet.settings, line, 0..1 << 14)?;
    let mut outline = Outline::new(size[1], 4 * size[1], cells.number() - 1);
    outline.promised = Some(size[0] * size[1]);
    note_titles(sheet.records[..index].iter(), &mut outline.notes);
    Ok((outline, Box::new(Flow { numbers, size }), cells.line.start))
}

/// The table in a range, with whose first line the sheet starts.
fn within(sheet: &Sheet, range: SheetRange, above: &[u8]) -> Result<Opened> {
    let left = range.first.column;
    let row = typical(&sheet.records).or(sheet.records.first());
    let Some(row) = row.filter(|row| row.count > left) else {
        return Err(error::new(Options, format_args!("the range {range} lies past the data")));
    };
    let end = range.right.map_or(row.count, |right| right + 1);
    let may_shift = range.right.is_some() && sheet.separator == Separator::Spaces;
    let above = Lines::new(above, 0).map(|line| Record::new(line, sheet.separator, sheet.settings));
    let names: Vec<_> = above.filter(|it| it.is_mostly_text(left..end)).collect();
    let layout = Layout {
        left,
        names: Names::of(names.iter(), &(left..end)),
        has_provisional_column: range.right.is_none() && end - left > 1 && row.filled < end,
        bounds: Bounds::Range { range, fields: may_shift.then_some(row.count) },
        ..Layout::plain(check_width(end - left, row.number())?)
    };
    let outline = layout.outline(row, range.first.line);
    let (numbers, progress) = (sheet.numbers(0, row, left..end)?, Progress::new(sheet));
    Ok((outline, Box::new(Table { numbers, layout, progress: progress.into() }), 0))
}

/// A table with a row, or one cell of a size line's grid, on each line.
fn framed(sheet: &Sheet) -> Result<Opened> {
    let (mut notes, size_line) = (Vec::new(), SizeLine::above_rows(sheet)?);
    let frame = match size_line {
        Some(SizeLine { index, size, .. }) => {
            note_titles(sheet.records[..index].iter(), &mut notes);
            if size[1] == 2 && sheet.settings.header.is_none() {
                notes.push(format!("took line {} as the size", sheet.records[index].number()));
            }
            Frame::below_size(sheet, index + 1, size[1])?
        }
        None => Frame::find(sheet, 0)?,
    };
    let (first, typical, columns) = (frame.first_row(), frame.typical, frame.columns.clone());
    let (column_labels, total_columns) = frame.names_and_totals()?;
    if total_columns.len() == columns.len() {
        return Err(error::at(Malformed, first.number(), "there are no cells beside the labels"));
    }
    if size_line.is_none() {
        frame.refuse_points()?;
    }
    frame.refuse_joined_digits(size_line.map(|line| line.size[1]))?;
    frame.note(&mut notes);

    let per_line = match size_line {
        Some(line) if typical.count > 1 => line.size[1],
        _ => check_width(columns.len() - total_columns.len(), first.number())?,
    };
    let ends_unnamed = columns.end == typical.count
        && column_labels.get(per_line - 1).is_none_or(String::is_empty)
        && !total_columns.contains(&(columns.len() - 1));
    let layout = Layout {
        per_line,
        left: columns.start,
        right: typical.count - columns.end,
        has_provisional_column: size_line.is_none()
            && per_line > 1
            && typical.filled < typical.count
            && ends_unnamed,
        total_columns,
        total_names: frame.total_names,
        names: Names::of(frame.repeatable_names(), &columns),
        is_octave: lookalike::is_octave(sheet.bytes),
        bounds: size_line.map_or(Bounds::Open, |line| Bounds::Size(line.size)),
    };
    let numbers = sheet.numbers(frame.rows.start, typical, columns)?;
    let progress = Progress::framed(&frame, column_labels.clone()).into();
    let outline = Outline { notes, column_labels, ..layout.outline(typical, first.number()) };
    Ok((outline, Box::new(Table { numbers, layout, progress }), first.line.start))
}
