//! Tells titles and labels from data.

use std::collections::BTreeMap;

use super::first_column::FirstColumn;
use super::first_row::FirstRow;
use super::head::Head;
use super::note_titles;
use super::profile::Profile;
use crate::error::ErrorKind::Malformed;
use crate::error::{self, Result, quoted};
use crate::settings::Header;
use crate::text::fields::Field;
use crate::text::numbers::{check_length, refuse};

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
        let column = FirstColumn::of(head, typical);
        let text_column = head.settings.index.unwrap_or(column.is_text);
        let mut data = start_of_data(lines, typical, text_column)?;
        let mut columns = lines[..data].iter().rfind(|line| labels_columns(line, typical));

        if let Some(gap) = lines[data + 1..].iter().position(|line| line.filled > 0) {
            let [row, next] = [&lines[data], &lines[data + 1 + gap]];
            let first = FirstRow { row, above: columns, next, typical, column: &column };
            if first.is_labels(head, text_column, sized)? {
                columns = Some(row);
                data += 1 + gap;
            }
        } else if head.settings.header == Some(Header::Labels) && columns.is_none() {
            let message = "no cells follow this line, which --header labels takes for labels";
            return Err(error::at(Malformed, lines[data].number(), message));
        }
        let rows = match head.settings.index {
            Some(rows) => rows,
            None if lines[data].number() == typical.number() => {
                column.is_labels(typical, columns, sized)?
            }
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
fn start_of_data(lines: &[Profile], typical: &Profile, text_column: bool) -> Result<usize> {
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
            // Beside a number, `-` and `$5` are cells too, to be refused where they stand.
            let dressed = if line.cells() > 0 { line.dressed_numbers(text_column) } else { 0 };
            line.cells() + 2 * dressed > texts
                || (text_column && line.filled == 1 && label_rows > 0)
        };
        if is_row {
            return Ok(index);
        }
        label_rows += usize::from(line.count == typical.count && is_label_row(line));
        if label_rows > MAX_LABEL_ROWS {
            let text = quoted(line.trimmed());
            return Err(error::at(
                Malformed,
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
