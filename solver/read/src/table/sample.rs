//! A sample of a table of any size: the numbers where its first and last rows meet its first and last
//! columns. A doubt only ever leads to a question, so it needs no more.

use std::ops::Range;

use polysum_grid::{Cells, Value};

use super::extent::Part;
use crate::decoder::Rows;
use crate::question::markers::Convention;
use crate::question::series::Span;

/// How many of the first rows and columns are kept, and how many of the last.
const FIRST: usize = 240;
const LAST: usize = 16;

#[derive(Default)]
pub(super) struct Corners {
    /// In the order of the table. Rows of nothing but holes are left out.
    pub rows: Vec<KeptRow>,
}

pub(super) struct KeptRow {
    /// Its row in the grid, counted from 0.
    pub index: usize,
    /// Its line in the text, counted from 1.
    pub line: usize,
    pub label: Option<String>,
    cells: Cells,
}

impl Corners {
    /// Takes the first `count` of some rows, which follow so many rows and lines.
    pub fn add(&mut self, rows: &Rows, count: usize, width: usize, [above, lines]: [usize; 2]) {
        let cells = |row: usize| rows.cells.view().slice(row * width..(row + 1) * width);
        let has_number = |&row: &usize| (0..width).any(|it| cells(row).get(it, true).is_some());
        let mut found = (0..count).filter(has_number);
        let mut kept: Vec<_> = found.by_ref().take(FIRST.saturating_sub(self.rows.len())).collect();
        kept.extend(found.rev().take(LAST));
        kept.sort_unstable();
        self.rows.extend(kept.into_iter().map(|row| {
            let mut kept = Cells::default();
            for part in kept_columns(width) {
                kept.extend(cells(row).slice(part));
            }
            let (index, line) = (above + row, lines + rows.sources.lines[row]);
            KeptRow { index, line, label: rows.labels.get(row).cloned(), cells: kept }
        }));
        if self.rows.len() > FIRST + LAST {
            self.rows.drain(FIRST..self.rows.len() - LAST);
        }
    }
}

/// The [`Corners`] as a table of their own. It leaves out columns of nothing but holes, which say
/// nothing and would hide the column inside them.
pub(super) struct Sample<'a> {
    pub rows: &'a [KeptRow],
    /// Each column's place in the grid.
    pub columns: Vec<usize>,
    /// Each column's place in a kept row.
    places: Vec<usize>,
    /// The name of each row and of each column, or none at all.
    pub names: [Vec<&'a str>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub fn other(self) -> Self {
        if self == Self::Rows { Self::Columns } else { Self::Rows }
    }
}

impl<'a> Sample<'a> {
    /// Returns `None` if there is no number.
    pub fn of(corners: &'a Corners, width: usize, column_labels: &'a [String]) -> Option<Self> {
        let rows = &corners.rows[..];
        let has_number = |place| rows.iter().any(|row| row.cells.view().get(place, true).is_some());
        let (places, columns): (Vec<_>, Vec<_>) = kept_columns(width)
            .into_iter()
            .flatten()
            .enumerate()
            .filter(|it| has_number(it.0))
            .unzip();
        let label = |&column: &usize| column_labels.get(column).map_or("", String::as_str);
        let names = [
            rows.iter().filter_map(|row| row.label.as_deref()).collect(),
            columns.iter().map(label).filter(|_| !column_labels.is_empty()).collect(),
        ];
        (!columns.is_empty()).then_some(Self { rows, columns, places, names })
    }

    /// All its rows, and all its columns.
    pub fn whole(&self) -> [Range<usize>; 2] {
        [0..self.rows.len(), 0..self.columns.len()]
    }

    /// The part of the `whole` grid that some of its rows and columns stand for. On a side where
    /// they leave nothing out, the rows and columns of holes stay.
    pub fn part(&self, [down, across]: &[Range<usize>; 2], whole: Part) -> Part {
        let (Self { rows, columns, .. }, Part { mut cells, mut lines }) = (self, whole);
        if down.start > 0 {
            (cells.start[0], lines[0]) = (rows[down.start].index, rows[down.start].line);
        }
        if down.end < rows.len() {
            (cells.end[0], lines[1]) = (rows[down.end - 1].index + 1, rows[down.end - 1].line);
        }
        if across.start > 0 {
            cells.start[1] = columns[across.start - 1] + 1;
        }
        if across.end < columns.len() {
            cells.end[1] = columns[across.end];
        }
        Part { cells, lines }
    }

    /// The cell in one `place` of the row or column at `position`, or NaN for a hole.
    #[inline]
    pub fn cell(&self, axis: Axis, position: usize, place: usize) -> f64 {
        let [row, column] = if axis == Axis::Rows { [position, place] } else { [place, position] };
        self.rows[row].cells.view().get(self.places[column], true).map_or(f64::NAN, Value::to_f64)
    }

    /// The span of the numbers in a part, but for those that may mark missing cells.
    pub fn plain_span(&self, [rows, columns]: &[Range<usize>; 2]) -> Span {
        let (mut span, places) = (Span::default(), &self.places[columns.clone()]);
        let Some((&first, &last)) = places.first().zip(places.last()) else { return span };
        for row in &self.rows[rows.clone()] {
            span = Convention::Table.widened(span, row.cells.view().slice(first..last + 1));
        }
        span
    }
}

/// The first and the last columns of a table of this width.
fn kept_columns(width: usize) -> [Range<usize>; 2] {
    let first = FIRST.min(width);
    [0..first, width.saturating_sub(LAST).max(first)..width]
}
