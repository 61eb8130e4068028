//! One interpretation of a sheet: which rows and columns around its data are labels.

use std::collections::BTreeMap;
use std::ops::Range;

use polysum_grid::error::{Result, quoted};

use super::profile::{Profile, note_titles};
use super::sheet::Sheet;
use crate::offer::Finder;
use crate::range::letters;
use crate::text::fields::Field;
use crate::text::numbers::{check_length, refuse};

const MAX_ALIKE_NOTES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
    Top,
}

pub(super) struct Frame<'s> {
    pub sheet: &'s Sheet<'s>,
    /// The position of the first row of data.
    pub top: usize,
    /// How many columns of labels stand on the left, and how many on the right.
    pub margins: [usize; 2],
    /// The positions of the rows that label the columns.
    pub label_rows: Vec<usize>,
}

impl<'s> Frame<'s> {
    pub fn first_row(&self) -> &'s Profile<'s> {
        &self.sheet.head.lines[self.top]
    }

    /// Whether the first two rows have a cell in each column between the labels, and no text.
    pub fn is_all_cells(&self) -> bool {
        let mut rows =
            self.sheet.head.lines[self.top..].iter().filter(|row| row.filled > 0).take(2);
        rows.all(|row| row.count == self.sheet.typical.count && row.texts(self.span()) == 0)
    }

    /// The columns between the labels.
    pub fn span(&self) -> Range<usize> {
        self.margins[0]..self.sheet.typical.count - self.margins[1]
    }

    /// A search for the range to offer, which stays inside the labels.
    pub fn finder(&self) -> Finder {
        let end = if self.margins[1] > 0 { self.span().end } else { usize::MAX };
        self.sheet.head.finder(self.first_row().number(), self.margins[0]..end)
    }

    pub fn label_rows(&self) -> impl Iterator<Item = &'s Profile<'s>> {
        self.label_rows.iter().map(|&row| &self.sheet.head.lines[row])
    }

    pub fn last_label_row(&self) -> Option<&'s Profile<'s>> {
        self.label_rows().last()
    }

    /// Whether the line at `row` has text above the row labels and nothing else, as `plot,,,` has.
    pub fn holds_only_names(&self, row: usize) -> bool {
        let line = self.sheet.head.lines.get(row);
        line.is_some_and(|line| {
            (1..=self.margins[0].max(1)).contains(&line.filled) && line.cells(..) == 0
        })
    }

    /// Whether a row leaves out its corner, as `a b` does above `north 4 9`. If labels stand on the
    /// right, the row may be short at that end instead, unless an indent or a quote starts it.
    pub fn lacks_corner(&self, row: &Profile) -> bool {
        let typical = self.sheet.typical;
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
        let mut totals = BTreeMap::new();
        totals.extend(self.label_rows().flat_map(names).filter(|(_, name)| name.is_total()));
        totals
    }

    /// Says what was taken for a title, a label or a total.
    pub fn note(&self, notes: &mut Vec<String>) {
        let (head, first) = (self.sheet.head, self.first_row());
        let above = self.sheet.start..self.top;
        note_titles(
            above.filter(|row| !self.label_rows.contains(row)).map(|row| &head.lines[row]),
            notes,
        );
        let rows = self.label_rows().take(MAX_ALIKE_NOTES);
        notes.extend(
            rows.map(|row| format!("took line {} as column labels: {}", row.number(), row.shown())),
        );
        let columns = (0..self.margins[0]).chain(self.span().end..self.sheet.typical.count);
        notes.extend(columns.take(MAX_ALIKE_NOTES).filter_map(|column| {
            let name = if column == 0 {
                "the first column".into()
            } else {
                format!("column {}", letters(column))
            };
            let label = quoted(self.sheet.column(column, self.top).fields.first()?.text);
            Some(format!("took {name} as row labels, from {label}"))
        }));
        let comments = head.row_like_comments.iter().filter(|&&line| line < first.number());
        notes.extend(
            comments.take(MAX_ALIKE_NOTES).map(|line| format!("skipped line {line} as a comment")),
        );
        let totals = self.totals().into_values().take(MAX_ALIKE_NOTES);
        notes.extend(
            totals.map(|name| format!("dropped the column {} as totals", quoted(name.text))),
        );
    }
}
