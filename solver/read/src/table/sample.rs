//! A sample of a table of any size: the numbers where its first and last rows meet its first and last
//! columns. A doubt only ever leads to a question, so it needs no more.

use std::ops::Range;

use polysum_grid::{Cells, Stored, Value, View, with_cells};

use super::extent::Part;
use super::ledger::PLACES;
use crate::decoder::Rows;
use crate::question::markers::Convention;
use crate::question::series::Span;

/// How many of the first rows and columns are kept, and how many of the last.
const FIRST: usize = 240;
const LAST: usize = 16;
/// Of a wide table, only so many first rows are kept as have about this many cells.
const MOST_CELLS: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Corners {
    /// In the order of the table. Rows of nothing but holes are left out.
    pub rows: Vec<KeptRow>,
    /// Whether any other row may have been left out.
    is_full: bool,
}

pub(super) struct KeptRow {
    /// Its row in the grid, counted from 0.
    pub index: usize,
    /// Its line in the text, counted from 1.
    pub line: usize,
    pub label: Option<String>,
    cells: Cells,
    /// The sum of the cells between the first and the last columns, in the first few rows.
    omitted: f64,
}

impl Corners {
    /// Takes the first `count` of some rows, which follow so many rows and lines.
    pub fn add(&mut self, rows: &Rows, count: usize, width: usize, [above, lines]: [usize; 2]) {
        let first = FIRST.min(MOST_CELLS / width.min(FIRST + LAST));
        let mut found = (0..count).filter(|&row| rows.has_number(row, width));
        let mut kept: Vec<_> = found.by_ref().take(first.saturating_sub(self.rows.len())).collect();
        kept.extend(found.rev().take(LAST));
        kept.sort_unstable();
        for row in kept {
            let ([left, right], mut cells) = (kept_columns(width), Cells::default());
            let omitted = (left.end..right.start).filter(|_| self.rows.len() < PLACES);
            let omitted = omitted
                .filter_map(|it| rows.row(row, width).get(it, true))
                .map(Value::to_f64)
                .sum();
            for part in [left, right] {
                cells.extend(rows.row(row, width).slice(part));
            }
            let (index, line) = (above + row, lines + rows.sources.lines[row]);
            self.rows.push(KeptRow {
                index,
                line,
                label: rows.labels.get(row).cloned(),
                cells,
                omitted,
            });
        }
        self.is_full = self.rows.len() >= first + LAST;
        if self.is_full {
            self.rows.drain(first..self.rows.len() - LAST);
        }
    }
}

/// The [`Corners`] as a table of their own. It leaves out columns of nothing but holes, which say
/// nothing and would hide the column inside them.
pub(super) struct Sample<'a> {
    pub rows: &'a [KeptRow],
    cells: Vec<View<'a>>,
    is_full: bool,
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
        let cells: Vec<_> = rows.iter().map(|row| row.cells.view()).collect();
        let has_number = |place| cells.iter().any(|row| row.get(place, true).is_some());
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
        (!columns.is_empty()).then_some(Self {
            rows,
            cells,
            is_full: corners.is_full,
            columns,
            places,
            names,
        })
    }

    pub fn has_decimals(&self) -> bool {
        self.cells.iter().any(|row| row.is_decimal())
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
    pub fn cell(&self, axis: Axis, position: usize, place: usize) -> f64 {
        let [row, column] = if axis == Axis::Rows { [position, place] } else { [place, position] };
        self.cells[row].get(self.places[column], true).map_or(f64::NAN, Value::to_f64)
    }

    /// The same for several `places`.
    pub fn line(&self, axis: Axis, position: usize, places: Range<usize>) -> Vec<f64> {
        match axis {
            Axis::Rows => with_cells!(self.cells[position], row => {
                self.places[places].iter().map(|&place| row[place].or_nan()).collect()
            }),
            Axis::Columns => {
                let place = self.places[position];
                self.cells[places]
                    .iter()
                    .map(|&row| with_cells!(row, row => row[place].or_nan()))
                    .collect()
            }
        }
    }

    /// The sums of the rows, and of the columns, that are not in the sample, in their first few places.
    /// Either is `None` if the sample has them all. `sums` are those of the grid's first columns.
    pub fn omitted(&self, sums: &[f64]) -> [Option<Vec<f64>>; 2] {
        let of_rows = self.columns.iter().enumerate().map_while(|(position, &column)| {
            let sampled = self.line(Axis::Columns, position, 0..self.rows.len()).into_iter();
            Some(sums.get(column)? - sampled.filter(|cell| !cell.is_nan()).sum::<f64>())
        });
        let of_columns: Vec<_> = self.rows.iter().take(PLACES).map(|row| row.omitted).collect();
        [
            self.is_full.then(|| of_rows.collect()),
            of_columns.iter().any(|&sum| sum != 0.0).then_some(of_columns),
        ]
    }

    /// The line of the text for a row, or the column of the grid for a column.
    pub fn place(&self, axis: Axis, position: usize) -> usize {
        if axis == Axis::Rows { self.rows[position].line } else { self.columns[position] }
    }

    /// The span of the numbers in a part, but for those that may mark missing cells.
    pub fn plain_span(&self, [rows, columns]: &[Range<usize>; 2]) -> Span {
        let (mut span, places) = (Span::default(), &self.places[columns.clone()]);
        let Some((&first, &last)) = places.first().zip(places.last()) else { return span };
        for row in &self.cells[rows.clone()] {
            span = Convention::Table.widened(span, row.slice(first..last + 1));
        }
        span
    }
}

/// The first and the last columns of a table of this width.
fn kept_columns(width: usize) -> [Range<usize>; 2] {
    let first = FIRST.min(width);
    [0..first, width.saturating_sub(LAST).max(first)..width]
}
