//! Tells titles and labels from data.

use super::profile::{Kind, Profile};
use super::{Head, note_titles};
use crate::error::{Error, Result, quoted};
use crate::read::fields::{Field, Fields, Separator};
use crate::read::numbers::{check_length, natural, refuse};
use crate::read::{Header, Options};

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
    pub fn find(
        head: &Head,
        lines: &'p [Profile<'a>],
        typical: &Profile,
        size: Option<[usize; 2]>,
        options: &Options,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let text_column = options.index.unwrap_or_else(|| FirstColumn::of(head, typical).is_text);
        let mut data = first_row(lines, typical, text_column)?;
        let mut above = &lines[..data];
        let mut columns =
            above.iter().rfind(|line| line.filled > 0).filter(|line| labels_columns(line, typical));
        let asks = head.separator != Separator::Spaces && size.is_none();

        if lines[data + 1..].iter().any(|line| line.filled > 0)
            && has_numeric_labels(
                head,
                &lines[data],
                typical,
                (columns.is_some(), size.is_some()),
                options,
            )?
        {
            columns = Some(&lines[data]);
            data += 1 + lines[data + 1..].iter().take_while(|line| line.filled == 0).count();
            above = &lines[..data];
        }
        let first = FirstColumn::of(head, &lines[data]);
        let rows = match (options.index, columns) {
            (Some(rows), _) => rows,
            _ if first.is_text => true,
            (None, Some(row)) if row.first == Kind::Empty && row.count >= typical.count => true,
            // R's header has no corner, and neither has a table as pandas prints it.
            (None, Some(row))
                if row.count + 1 == typical.count && typical.filled == typical.count =>
            {
                let is_sure = row.fields().all(|field| field.quoted) || row.texts() == 0;
                if !is_sure && size.is_none() && matches!(first.counts_from, Some(0 | 1)) {
                    return Err(first.question(&lines[data]));
                }
                is_sure && first.counts_from.is_some()
            }
            _ => match first.counts_from {
                Some(start) if asks && (is_start(start) || (start == 1 && columns.is_some())) => {
                    return Err(first.question(&lines[data]));
                }
                _ => false,
            },
        };
        let columns = columns.filter(|row| rows || row.count >= typical.filled);

        let end =
            columns.and_then(|row| above.iter().position(|line| line.number() == row.number()));
        note_titles(&above[..end.unwrap_or(data)], notes);
        if let Some(row) = columns {
            for (column, label) in (1..).zip(row.fields()) {
                check_length(label)
                    .map_err(|fault| refuse(row.number(), Some(column), label.text, fault))?;
            }
            notes.push(format!(
                "took line {} as column labels: {}",
                row.number(),
                quoted(row.trimmed())
            ));
            note_titles(&above[end.map_or(data, |end| end + 1)..], notes);
        }
        if rows {
            let label = lines[data].fields().next().unwrap_or_default();
            notes.push(format!("took the first column as row labels, from {}", quoted(label.text)));
        }
        Ok(Self { columns, rows, data })
    }
}

/// The position of the first line that is a row of data, though perhaps a faulty one.
fn first_row(lines: &[Profile], typical: &Profile, text_column: bool) -> Result<usize> {
    let last_labels =
        lines.iter().rposition(|line| !line.is_numeric() && labels_columns(line, typical));
    let mut label_rows = 0;
    for (index, line) in lines.iter().enumerate() {
        let texts = if text_column { line.later_texts } else { line.texts() };
        let is_row = if line.is_all_numbers() {
            true
        } else if line.count != typical.count {
            // `Sample 2` is a title, but a long line of numbers is a row of the wrong length.
            line.cells() > texts + 2
        } else if text_column && texts == 0 && line.filled <= 2 && line.count > 3 {
            // A label with at most one cell looks just like a title that a spreadsheet has padded.
            last_labels.is_some_and(|labels| labels < index) && line.filled > 0
                || (last_labels.is_none() && line.cells() > 0)
        } else {
            line.cells() > texts || (text_column && line.filled == 1 && label_rows > 0)
        };
        if is_row || line.number() == typical.number() {
            return Ok(index);
        }
        label_rows += usize::from(line.count == typical.count && labels_columns(line, typical));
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
fn labels_columns(line: &Profile, typical: &Profile) -> bool {
    let sampled = line.cells() + line.texts();
    (typical.filled.saturating_sub(1)..=typical.count + 1).contains(&line.count)
        && line.filled <= typical.count
        && (2 * sampled >= line.filled.max(typical.filled).min(64))
        && (line.filled > 1 || typical.count <= 1)
}

/// Whether `row`, the first that is mostly numbers, holds labels all the same.
fn has_numeric_labels(
    head: &Head,
    row: &Profile,
    typical: &Profile,
    (below_labels, sized): (bool, bool),
    options: &Options,
) -> Result<bool> {
    let corner = usize::from(row.first != Kind::Cell);
    let start = counts_from(row.fields().take(row.filled).skip(corner));
    let is_years = start.is_some_and(|start| start > 0 && is_start(start));
    match options.header {
        Some(Header::Labels) => return Ok(!below_labels || is_years),
        Some(Header::None) => return Ok(false),
        _ => {}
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
            "the first row counts {}, so it may be labels; pass --header labels or --header none",
            counting(start)
        );
        return Err(Error::at(row.number(), message));
    }
    Ok(false)
}

/// The first field of each row in the head.
struct FirstColumn {
    is_text: bool,
    counts_from: Option<usize>,
}

impl FirstColumn {
    fn of(head: &Head, from: &Profile) -> Self {
        let lines: Vec<_> = head.rows_from(from).collect();
        let firsts = lines.iter().filter_map(|line| Fields::new(&line.text, head.separator).next());
        let kinds =
            |kind| firsts.clone().filter(|&field| Kind::of(field, head.separator) == kind).count();
        let filled = firsts.clone().filter(|field| !field.text.is_empty());
        Self {
            is_text: from.count > 1 && kinds(Kind::Text) > kinds(Kind::Cell),
            counts_from: counts_from(filled),
        }
    }

    fn question(&self, row: &Profile) -> Error {
        let counts = counting(self.counts_from.unwrap_or(0));
        Error::at(
            row.number(),
            format_args!(
                "the first column counts {counts}, so it may be labels; pass --index yes or --index no"
            ),
        )
    }
}

/// The first of two or more numbers that count up by one, totals aside.
fn counts_from<'a>(fields: impl Iterator<Item = Field<'a>>) -> Option<usize> {
    let mut values = fields.filter(|field| !field.is_total()).map(natural);
    let start = values.next()??;
    let mut last = start;
    for value in values {
        last = value.filter(|&value| value.checked_sub(1) == Some(last))?;
    }
    (last > start).then_some(start)
}

/// Whether labels start from this number: 0, or a year.
fn is_start(number: usize) -> bool {
    number == 0 || (1800..=2200).contains(&number)
}

fn counting(start: usize) -> String {
    format!("{start}, {}, …", start + 1)
}
