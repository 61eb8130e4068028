//! Works out from the start of delimited text where the data begins, and what is not data.
//!
//! Above the data there may be titles, a size line and a row of labels; beside it, a column of
//! labels and columns of totals. Each guess leaves a note, and a real doubt is an error that names
//! the flag to settle it.

mod first_column;
mod first_row;
mod head;
mod labels;
mod profile;
mod separator;
mod sequence;
mod size;

use crate::decoder::Outline;
use crate::error::ErrorKind::Malformed;
use crate::error::{self, Result, counted, quoted};
use crate::formats::flow::Flow;
use crate::formats::table::{NOT_A_SIZE, Table};
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::settings::Settings;
use crate::text::fields::{Field, Separator};
use crate::text::numbers::Numbers;
use crate::text::spelling::shown_mark;
use head::Head;
use labels::Labels;
use profile::{Profile, typical_row};
use size::SizeLine;

/// The fields of a single long line that its decimal mark is guessed from.
const SAMPLE_FIELDS: usize = 1 << 14;
const MAX_ALIKE_NOTES: usize = 10;

/// How the cells lie on the lines.
pub(crate) enum Layout {
    Flow(Flow),
    Table(Table),
}

pub(crate) fn open(input: &mut Input, settings: &Settings) -> Result<(Outline, Layout)> {
    loop {
        let head = Head::new(input, settings);
        let (outline, layout, start) =
            if let Some((size_line, row)) = SizeLine::above_one_line(&head)? {
                one_line(&head, size_line, row)
            } else if head.is_enough {
                table(&head)?
            } else {
                let line = head.unfinished.map_or(1, |line| line.number());
                if input.grow()? {
                    continue;
                }
                return Err(overlong(line));
            };
        input.skip(start);
        return Ok((outline, layout));
    }
}

/// A grid whose cells are all in `row`, and where they start.
fn one_line(
    head: &Head,
    SizeLine { index, size }: SizeLine,
    row: &Profile,
) -> (Outline, Layout, usize) {
    let mut numbers = Numbers::new(head.separator, head.settings);
    numbers.decimal =
        numbers.decimal.or_else(|| shown_mark(row.fields().take(SAMPLE_FIELDS), head.separator));
    let mut outline = Outline::new(size[1], 4 * size[1], row.number() - 1);
    outline.promised = Some(size[0] * size[1]);
    note_titles(head.lines[..index].iter(), &mut outline.notes);
    (outline, Layout::Flow(Flow { numbers, size }), row.line.start)
}

/// A grid with a row or a cell on each line, and where those start.
fn table(head: &Head) -> Result<(Outline, Layout, usize)> {
    let mut notes = Vec::new();
    let (size, lines) = match SizeLine::above_rows(head)? {
        Some(SizeLine { index, size }) => {
            note_titles(head.lines[..index].iter(), &mut notes);
            if size[1] == 2 && head.settings.header.is_none() {
                let line = head.lines[index].number();
                notes.push(format!("took line {line} as the size; {NOT_A_SIZE}"));
            }
            (Some(size), &head.lines[index + 1..])
        }
        None => (None, &head.lines[..]),
    };
    let typical = typical_row(lines).ok_or_else(|| head.no_numbers())?;
    let labels = Labels::find(head, lines, typical, size.is_some())?;
    let first = &lines[labels.data];
    labels.note(lines, &mut notes);
    notes.extend(
        head.row_like_comments(first)
            .take(MAX_ALIKE_NOTES)
            .map(|line| format!("skipped line {line} as a comment")),
    );

    let fields = typical.count - usize::from(labels.rows);
    let (column_labels, total_columns) = name_columns(&labels, lines, typical, size, &mut notes);
    let per_line = match size {
        Some([_, columns]) if typical.count > 1 => columns,
        _ => check_width(fields - total_columns.len(), first.number())?,
    };
    if per_line == 0 {
        return Err(error::at(Malformed, first.number(), "there are no cells beside the labels"));
    }
    let last_is_unnamed = column_labels.get(per_line - 1).is_none_or(String::is_empty)
        && total_columns.last() != Some(&(fields - 1));
    let last_column_doubtful =
        size.is_none() && per_line > 1 && typical.filled < typical.count && last_is_unnamed;

    let mut numbers = Numbers::new(head.separator, head.settings);
    // In a lone column, `90,50` may as well be a row of two cells.
    numbers.comma_is_doubtful = typical.count == 1 && head.separator == Separator::Spaces;
    if numbers.decimal.is_none() && !numbers.comma_is_doubtful {
        numbers.decimal = head.decimal(first, labels.rows);
    }
    let table = Table {
        numbers,
        per_line,
        labelled: labels.rows,
        has_header: labels.columns.is_some(),
        total_columns,
        last_column_doubtful,
        size,
    };
    let width = size.map_or(per_line, |[_, columns]| columns);
    let row_bytes = (typical.line.text.len() + 1).saturating_mul(width / per_line);
    let promised = size.map(|[rows, columns]| rows * columns);
    let outline = Outline::new(width, row_bytes, first.number() - 1);
    Ok((
        Outline { promised, notes, column_labels, ..outline },
        Layout::Table(table),
        first.line.start,
    ))
}

/// The labels of the columns of data, and the positions of the columns of totals.
fn name_columns(
    labels: &Labels,
    lines: &[Profile],
    typical: &Profile,
    size: Option<[usize; 2]>,
    notes: &mut Vec<String>,
) -> (Vec<String>, Vec<usize>) {
    let mut totals = labels.totals(lines, typical);
    // What lies beyond the width of a size line is an error, not a total.
    totals.retain(|&column, _| size.is_none_or(|[_, columns]| column <= columns));
    let note = |label: &Field| format!("dropped the column {} as totals", quoted(label.text));
    notes.extend(totals.values().take(MAX_ALIKE_NOTES).map(note));
    let all =
        labels.columns.into_iter().flat_map(|row| labels.beside_corner(row, typical).enumerate());
    let names =
        all.filter(|(column, _)| !totals.contains_key(column)).map(|(_, label)| label.label());
    (names.collect(), totals.into_keys().collect())
}

fn note_titles<'a>(titles: impl Iterator<Item = &'a Profile<'a>>, notes: &mut Vec<String>) {
    let (texts, empty): (Vec<_>, Vec<_>) = titles.partition(|line| line.filled > 0);
    let shown = |line: &Profile| quoted(line.trimmed());
    match texts[..] {
        [] => {}
        [only] => notes.push(format!("skipped line {} as a title: {}", only.number(), shown(only))),
        [first, .., last] => {
            let (from, to) = (first.number(), last.number());
            notes.push(format!(
                "skipped lines {from} to {to} as titles, from {} to {}",
                shown(first),
                shown(last)
            ));
        }
    }
    if let Some(first) = empty.first() {
        let rows = counted(empty.len(), "empty row");
        notes.push(format!("skipped {rows} above the data, from line {}", first.number()));
    }
}
