//! The first rows of a table, and which rows and columns around its data are taken for labels.

use std::collections::BTreeMap;
use std::ops::Range;

use polysum_grid::error::{Result, quoted};

use super::head::Head;
use super::profile::{Profile, note_titles, typical_row};
use super::series::Series;
use crate::offer::Finder;
use crate::range::letters;
use crate::text::fields::{Field, Fields};
use crate::text::lines::Line;
use crate::text::numbers::{check_length, refuse};

/// The most rows that the rules look at, and the most fields of each.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_FIELDS: usize = 64;
const MAX_ALIKE_NOTES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
    Top,
}

pub(super) struct Frame<'s> {
    pub head: &'s Head<'s>,
    pub typical: &'s Profile<'s>,
    /// The head's lines, and more of those that follow them.
    pub rows: Vec<Line<'s>>,
    /// The position of the line below the size line, or 0 without one.
    pub start: usize,
    /// The position of the first row of data.
    pub top: usize,
    /// Where the rows end, above any footer.
    bottom: usize,
    /// How many columns of labels stand on the left, and how many on the right.
    pub margins: [usize; 2],
    /// The positions of the rows that label the columns.
    pub label_rows: Vec<usize>,
}

impl<'s> Frame<'s> {
    /// A frame that starts at the typical row, and has no labels but those of `--index yes`.
    pub fn new(head: &'s Head<'s>, start: usize) -> Result<Self> {
        let typical = typical_row(&head.lines[start..]).ok_or_else(|| head.no_numbers())?;
        // Below a size line, little is left to decide.
        let more = if start > 0 { 0 } else { SAMPLE_ROWS };
        let rows: Vec<_> = head.rows_from(0).take(head.lines.len() + more).collect();
        let fits = |row: &Line| {
            let [count, filled] = Fields::new(&row.text, head.separator).lengths();
            count >= typical.filled && filled <= typical.count
        };
        let top = head.lines.partition_point(|line| line.number() < typical.number());
        let bottom = rows.iter().rposition(fits).map_or(0, |last| last + 1);
        let margins = [usize::from(head.settings.index == Some(true)), 0];
        Ok(Self { head, typical, rows, start, top, bottom, margins, label_rows: Vec::new() })
    }

    pub fn has_size(&self) -> bool {
        self.start > 0
    }

    pub fn row(&self, row: usize, columns: Range<usize>) -> Series<'_> {
        let fields = Fields::new(&self.rows[row].text, self.head.separator);
        let sample = fields.take(columns.end).skip(columns.start).take(SAMPLE_FIELDS);
        Series::new(sample, self.head.separator)
    }

    /// The fields of a column from the row `top` on, but for empty ones and rows of totals.
    pub fn column(&self, column: usize, top: usize) -> Series<'_> {
        let fields = (top..self.bottom)
            .map(|row| Fields::new(&self.rows[row].text, self.head.separator))
            .filter(|fields| column == 0 || !fields.clone().next().is_some_and(Field::is_total))
            .filter_map(|mut fields| fields.nth(column));
        Series::new(fields.filter(|field| !field.text.is_empty()), self.head.separator)
    }

    pub fn first_row(&self) -> &'s Profile<'s> {
        &self.head.lines[self.top]
    }

    /// The columns between the labels.
    pub fn span(&self) -> Range<usize> {
        self.margins[0]..self.typical.count - self.margins[1]
    }

    /// A search for the range to offer, which stays inside the labels.
    pub fn finder(&self) -> Finder {
        let end = if self.margins[1] > 0 { self.span().end } else { usize::MAX };
        self.head.finder(self.first_row().number(), self.margins[0]..end)
    }

    pub fn label_rows(&self) -> impl Iterator<Item = &'s Profile<'s>> {
        self.label_rows.iter().map(|&row| &self.head.lines[row])
    }

    pub fn last_label_row(&self) -> Option<&'s Profile<'s>> {
        self.label_rows().last()
    }

    /// Whether the line at `row` has text above the row labels and nothing else, as `plot,,,` has.
    pub fn holds_only_names(&self, row: usize) -> bool {
        let line = self.head.lines.get(row);
        line.is_some_and(|line| {
            (1..=self.margins[0].max(1)).contains(&line.filled) && line.cells(..) == 0
        })
    }

    /// Whether a row leaves out its corner, as `a b` does above `north 4 9`. If labels stand on the
    /// right, the row may be short at that end instead, unless an indent or a quote starts it.
    pub fn lacks_corner(&self, row: &Profile) -> bool {
        let typical = self.typical;
        let is_marked = row.is_indented() || row.line.text.starts_with(b"\"");
        row.count + 1 == typical.count
            && if self.margins[1] > 0 { is_marked } else { typical.filled == typical.count }
    }

    /// The fields of a row of labels, with an empty one for a corner that it leaves out.
    pub fn aligned(&self, row: &'s Profile) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.lacks_corner(row).then(Field::default).into_iter().chain(row.fields())
    }

    /// The column that lies `depth` columns inside the labels on one side.
    pub fn inside(&self, side: Side, depth: usize) -> Option<usize> {
        if side == Side::Left { self.span().nth(depth) } else { self.span().nth_back(depth) }
    }

    /// The labels of the columns between the margins.
    pub fn names(&self) -> Result<Vec<Field<'s>>> {
        let Some(row) = self.last_label_row() else { return Ok(Vec::new()) };
        for (column, name) in (1..).zip(row.fields()) {
            check_length(name)
                .map_err(|fault| refuse(row.number(), Some(column), name.text, fault))?;
        }
        Ok(self.aligned(row).take(self.span().end).skip(self.margins[0]).collect())
    }

    /// The columns between the margins that any row of labels calls totals.
    pub fn totals(&self) -> BTreeMap<usize, Field<'s>> {
        let names = |row| self.aligned(row).take(self.span().end).skip(self.margins[0]).enumerate();
        self.label_rows().flat_map(names).filter(|(_, name)| name.is_total()).collect()
    }

    /// Says what was taken for a title, a label or a total.
    pub fn note(&self, notes: &mut Vec<String>) {
        let titles = (self.start..self.top).filter(|row| !self.label_rows.contains(row));
        note_titles(titles.map(|row| &self.head.lines[row]), notes);
        let rows = self.label_rows().take(MAX_ALIKE_NOTES);
        notes.extend(
            rows.map(|row| format!("took line {} as column labels: {}", row.number(), row.shown())),
        );
        let columns = (0..self.margins[0]).chain(self.span().end..self.typical.count);
        notes.extend(columns.take(MAX_ALIKE_NOTES).filter_map(|column| {
            let name = match column {
                0 => "the first column".into(),
                _ => format!("column {}", letters(column)),
            };
            let label = quoted(self.column(column, self.top).fields.first()?.text);
            Some(format!("took {name} as row labels, from {label}"))
        }));
        let first = self.first_row().number();
        let comments = self.head.row_like_comments.iter().filter(|&&line| line < first);
        notes.extend(
            comments.take(MAX_ALIKE_NOTES).map(|line| format!("skipped line {line} as a comment")),
        );
        let totals = self.totals().into_values().take(MAX_ALIKE_NOTES);
        notes.extend(
            totals.map(|name| format!("dropped the column {} as totals", quoted(name.text))),
        );
    }
}
