//! What reading a grid gives: the placement, and what a person needs to find it in the file.

use std::ops::Range;

use crate::engine::{Block, Frame};
use crate::{Number, Placement};
use polysum_read::Map;

/// The result of [`Search::read`](crate::Search::read).
///
/// ```
/// let report = polysum::TROMINOES.search().read(&b"Harvest\n1 2 3\n4 5 6\n"[..])?;
/// assert_eq!(report.placement().sum(), 15);
/// assert_eq!((report.rows(), report.columns()), (2, 3));
/// assert_eq!(report.notes(), ["skipped line 1 as a title: `Harvest`"]);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) placement: Placement,
    pub(crate) size: [usize; 2],
    pub(crate) notes: Vec<String>,
    pub(crate) excerpt: Excerpt,
    pub(crate) map: Option<Map>,
}

impl Report {
    /// The best placement.
    #[must_use]
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The number of rows of data, without titles, labels and totals.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The number of columns of data, without labels and totals.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// One line for each thing that was skipped by a guess.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The part of the grid around the placement.
    #[must_use]
    pub fn excerpt(&self) -> &Excerpt {
        &self.excerpt
    }

    /// The map coordinates `[x, y]` of a cell's centre, if the grid is a raster that gives them.
    #[must_use]
    pub fn coordinates(&self, cell: [usize; 2]) -> Option<[f64; 2]> {
        self.map.map(|map| map.centre(cell))
    }
}

/// The box around a placement, grown by [`Search::margin`](crate::Search::margin).
///
/// Rows and columns are numbered as in the whole grid.
///
/// ```
/// let csv = ",a,b,c,d\nlow,1,1,1,1\nhigh,1,7,8,9\n";
/// let report = polysum::TROMINOES.search().read(csv.as_bytes())?;
/// let excerpt = report.excerpt();
/// assert_eq!((excerpt.rows(), excerpt.columns()), (1..2, 1..4));
/// assert_eq!(excerpt.get([1, 3]), Some(9.into()));
/// assert_eq!((excerpt.row_label(1), excerpt.column_label(3)), (Some("high"), Some("d")));
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    corner: [usize; 2],
    cells: Vec<Vec<Option<Number>>>,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
}

impl Excerpt {
    /// The rows that it holds.
    #[must_use]
    pub fn rows(&self) -> Range<usize> {
        self.corner[0]..self.corner[0] + self.cells.len()
    }

    /// The columns that it holds.
    #[must_use]
    pub fn columns(&self) -> Range<usize> {
        self.corner[1]..self.corner[1] + self.cells.first().map_or(0, Vec::len)
    }

    /// The cell at `[row, column]`, unless it is a hole or lies outside the excerpt.
    #[must_use]
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<Number> {
        *self
            .cells
            .get(row.checked_sub(self.corner[0])?)?
            .get(column.checked_sub(self.corner[1])?)?
    }

    /// The label of one of its rows, as the file has it, control characters and all.
    #[must_use]
    pub fn row_label(&self, row: usize) -> Option<&str> {
        self.row_labels.get(row.checked_sub(self.corner[0])?).map(String::as_str)
    }

    /// The label of one of its columns, as the file has it, control characters and all.
    #[must_use]
    pub fn column_label(&self, column: usize) -> Option<&str> {
        self.column_labels.get(column.checked_sub(self.corner[1])?).map(String::as_str)
    }

    /// Copies what lies around `placed` out of a block, whose rows have `labels` or none.
    pub(crate) fn cut(
        placed: &[[usize; 2]],
        margin: usize,
        block: Block,
        transposed: bool,
        labels: &[String],
    ) -> Self {
        let frame = Frame { top: block.top, transposed };
        let end = frame.locate([block.cells.len() / block.width, block.width]);
        let [rows, columns] = [0, 1].map(|axis| {
            let along = placed.iter().map(|cell| cell[axis]);
            let (first, last) = (along.clone().min().unwrap_or(0), along.max().unwrap_or(0));
            first.saturating_sub(margin)..end[axis].min(last + 1 + margin)
        });
        let cell = |row: usize, column: usize| {
            let (line, place) = if transposed { (column, row) } else { (row, column) };
            block.cells.get((line - block.top) * block.width + place, block.holes).map(Number)
        };
        Self {
            corner: [rows.start, columns.start],
            cells: rows
                .clone()
                .map(|row| columns.clone().map(|column| cell(row, column)).collect())
                .collect(),
            row_labels: rows
                .filter_map(|row| labels.get(row.checked_sub(block.top)?).cloned())
                .collect(),
            column_labels: Vec::new(),
        }
    }

    /// Adds the column labels, and drops the empty edges that turned out not to be data.
    pub(crate) fn finish(mut self, [rows, columns]: [usize; 2], column_labels: &[String]) -> Self {
        self.cells.truncate(rows - self.corner[0]);
        for row in &mut self.cells {
            row.truncate(columns - self.corner[1]);
        }
        self.column_labels = column_labels.get(self.columns()).unwrap_or_default().to_vec();
        self
    }
}
