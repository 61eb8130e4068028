//! Tells titles and labels from data.

use std::collections::BTreeMap;

use super::head::Head;
use super::index::{FirstColumn, counts_from, is_start};
use super::note_titles;
use super::profile::{Kind, Profile};
use crate::error::{Error, Result, quoted};
use crate::read::Header;
use crate::read::fields::{Field, Separator};
use crate::read::numbers::{check_length, refuse};

/// More rows of text than this, as wide as the data, are data that is not numbers.
const MAX_LABEL_ROWS: usize = 3;

pub(super) struct Labels<'p, 'a> {
    /// The line that labels the columns.
    pub columns: Option<&'p Profile<'a>>,
    /// Whether each row starts with a label.
    pub rows: bool,
    /// The position of the first row of data among the lines.
    pub data: usize,
}

impl<'p, 'a> Labels<'p, 'a> {
    /// Finds the labels among `lines`, which follow the size line if the grid is `sized`.
    pub fn find(
        head: &Head,
        lines: &'p [Profile<'a>],
        typical: &Profile,
        sized: bool,
    ) -> Result<Self> {
        let text_column =
            head.options.index.unwrap_or_else(|| FirstColumn::of(head, typical).is_text);
        let mut data = first_row(lines, typical, text_column)?;
        let mut columns = lines[..data].iter().rfind(|line| labels_columns(line, typical));

        if let Some(gap) = lines[data + 1..].iter().position(|line| line.filled > 0) {
            let is_unlabelled = text_column && lines[data].first == Kind::Empty;
            let (row, below_labels) = (&lines[data], columns.is_some());
            if has_numeric_labels(head, row, typical, is_unlabelled, below_labels, sized)? {
                columns = Some(row);
                data += 1 + gap;
            }
        } else if head.options.header == Some(Header::Labels) && columns.is_none() {
            let message = "no cells follow this line, which --header labels takes for labels";
            return Err(Error::at(lines[data].number(), message));
        }
        let rows = match head.options.index {
            Some(rows) => rows,
            None => FirstColumn::of(head, &lines[data]).is_labels(typical, columns, sized)?,
        };
        // Only above a column of labels may the corner be left out.
        let columns = columns.filter(|row| rows || row.count >= typical.filled);
        if let Some(row) = columns {
            for (column, label) in (1..).zip(row.fields()) {
                check_length(label)
                    .map_err(|fault| refuse(row.number(), Some(column), label.text, fault))?;
            }
            // Right below the labels, empty rows are rows of holes.
            let is_holes = |line: &&Profile| line.filled == 0 && line.count == typical.count;
            let holes = lines[..data].iter().rev().take_while(is_holes).count();
            if !rows && lines[data - holes - 1].number() == row.number() {
                data -= holes;
            }
        }
        Ok(Self { columns, rows, data })
    }

    /// The columns that any row of labels calls totals; a row of units may stand below the names.
    pub fn totals<'l>(
        &self,
        lines: &'l [Profile],
        typical: &Profile,
    ) -> BTreeMap<usize, Field<'l>> {
        let rows = lines[..self.data]
            .iter()
            .filter(|line| self.columns.is_some() && labels_columns(line, typical));
        rows.flat_map(|row| self.beside_corner(row, typical).enumerate())
            .filter(|(_, label)| label.is_total())
            .collect()
    }

    /// The labels in `row` that stand above the cells of a `typical` one.
    pub fn beside_corner<'l>(
        &self,
        row: &'l Profile,
        typical: &Profile,
    ) -> impl Iterator<Item = Field<'l>> + use<'l> {
        let corner = self.rows && row.count >= typical.count;
        row.fields().skip(corner.into()).take(typical.count - usize::from(self.rows))
    }

    /// Says what was taken for a title or a label.
    pub fn note(&self, lines: &[Profile], notes: &mut Vec<String>) {
        let is_title =
            |line: &&Profile| self.columns.is_none_or(|row| row.number() != line.number());
        note_titles(lines[..self.data].iter().filter(is_title), notes);
        if let Some(row) = self.columns {
            notes.push(format!(
                "took line {} as column labels: {}",
                row.number(),
                quoted(row.trimmed())
            ));
        }
        if self.rows {
            let label = lines[self.data].fields().next().unwrap_or_default();
            notes.push(format!("took the first column as row labels, from {}", quoted(label.text)));
        }
    }
}

/// The position of the first line that is a row of data, though perhaps a faulty one.
fn first_row(lines: &[Profile], typical: &Profile, text_column: bool) -> Result<usize> {
    let is_label_row = |line: &Profile| !line.is_numeric() && labels_columns(line, typical);
    let mut label_rows = 0;
    for (index, line) in lines.iter().enumerate() {
        let texts = if text_column { line.later_texts } else { line.texts() };
        let is_row = if line.is_all_numbers() || line.number() == typical.number() {
            true
        } else if line.count != typical.count {
            // `Sample 2` is a title, but a long line of numbers is a row of the wrong length.
            line.cells() > texts + 2
        } else if text_column && texts == 0 && line.filled <= 2 && line.count > 3 {
            // A label with at most one cell looks like a title that a spreadsheet has padded.
            let labels_follow = lines[index..].iter().any(is_label_row);
            !labels_follow && line.filled > usize::from(label_rows == 0)
        } else {
            line.cells() > texts || (text_column && line.filled == 1 && label_rows > 0)
        };
        if is_row {
            return Ok(index);
        }
        label_rows += usize::from(line.count == typical.count && is_label_row(line));
        if label_rows > MAX_LABEL_ROWS {
            let text = quoted(line.trimmed());
            return Err(Error::at(
                line.number(),
                format_args!("{text} is not a row of numbers, nor are those above it"),
            ));
        }
    }
    Ok(0)
}

/// Whether a line has a field for each column, with or without a corner, and fills most of them.
pub(super) fn labels_columns(line: &Profile, typical: &Profile) -> bool {
    (typical.filled.saturating_sub(1)..=typical.count + 1).contains(&line.count)
        && line.filled <= typical.count
        && line.fills_half_of(line.filled.max(typical.filled))
        && (line.filled > 1 || typical.count <= 1)
}

/// Whether `row`, the first that is mostly numbers, holds labels all the same.
fn has_numeric_labels(
    head: &Head,
    row: &Profile,
    typical: &Profile,
    is_unlabelled: bool,
    below_labels: bool,
    sized: bool,
) -> Result<bool> {
    let corner = usize::from(row.first != Kind::Cell);
    let names = row.fields().take(row.filled).skip(corner);
    let is_one_pandas_column = row.count == 2 && row.trimmed() == [head.separator as u8, b'0'];
    let start = if is_one_pandas_column { Some(0) } else { counts_from(names.clone()) };
    let is_years = start.is_some_and(|start| start > 0 && is_start(start));
    match head.options.header {
        Some(Header::Labels) => return Ok(!below_labels || is_years),
        Some(Header::None) => return Ok(false),
        _ => {}
    }
    if !below_labels && (is_unlabelled || names.skip(1).any(Field::is_total)) {
        return Ok(true);
    }
    let Some(start) = start else { return Ok(false) };
    let as_pandas_prints = start == 0
        && row.count + 1 == typical.count
        && FirstColumn::of(head, typical).counts_from == Some(0);
    if (row.first == Kind::Empty && (!below_labels || is_years)) || (as_pandas_prints && !sized) {
        return Ok(true);
    }
    let asks =
        !sized && (head.separator != Separator::Spaces || (is_years && row.starts_with_text()));
    if asks && (is_years || (start == 0 && !below_labels)) {
        let message = format!(
            "the first row counts {start}, {}, …, so it may be labels; \
             pass --header labels or --header none",
            start + 1
        );
        return Err(Error::at(row.number(), message));
    }
    Ok(false)
}
