//! The cells and labels around a placement, kept for showing it.

use std::ops::Range;

use crate::block::{Block, Extent, grown};
use crate::number::Number;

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
    extent: Extent,
    cells: Vec<Vec<Option<Number>>>,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
}

impl Excerpt {
    /// The rows that it holds.
    #[must_use]
    pub fn rows(&self) -> Range<usize> {
        self.extent[0].clone()
    }

    /// The columns that it holds.
    #[must_use]
    pub fn columns(&self) -> Range<usize> {
        self.extent[1].clone()
    }

    /// The cell at `[row, column]`, unless it is a hole or lies outside the excerpt.
    #[must_use]
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<Number> {
        *self
            .cells
            .get(row.checked_sub(self.extent[0].start)?)?
            .get(column.checked_sub(self.extent[1].start)?)?
    }

    /// The label of one of its rows, as the file has it, control characters and all.
    #[must_use]
    pub fn row_label(&self, row: usize) -> Option<&str> {
        self.row_labels.get(row.checked_sub(self.extent[0].start)?).map(String::as_str)
    }

    /// The label of one of its columns, as the file has it, control characters and all.
    #[must_use]
    pub fn column_label(&self, column: usize) -> Option<&str> {
        self.column_labels.get(column.checked_sub(self.extent[1].start)?).map(String::as_str)
    }

    /// Copies a placement's rows and columns out of a block, with a margin around them.
    pub(crate) fn cut(block: &Block, placed: &Extent, margin: usize) -> Self {
        let [rows, columns] = grown(placed, margin, &block.extent());
        let cells =
            |row| columns.clone().map(|column| block.get([row, column]).map(Number)).collect();
        let label = |row: usize| block.labels.get(row.checked_sub(block.frame.top)?).cloned();
        Self {
            cells: rows.clone().map(cells).collect(),
            row_labels: rows.clone().map_while(label).collect(),
            column_labels: Vec::new(),
            extent: [rows, columns],
        }
    }

    /// Adds the column labels, and drops the empty edges that turned out not to be data.
    pub(crate) fn finish(mut self, size: [usize; 2], column_labels: &[String]) -> Self {
        self.extent = grown(&self.extent, 0, &size.map(|end| 0..end));
        self.cells.truncate(self.extent[0].len());
        self.cells.iter_mut().for_each(|row| row.truncate(self.extent[1].len()));
        self.row_labels.truncate(self.extent[0].len());
        self.column_labels = column_labels.get(self.columns()).unwrap_or_default().to_vec();
        self
    }
}
