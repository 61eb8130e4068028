//! The cells and labels around a placement, kept for showing it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use polysum_grid::{Cells, Grid, Rect, Value, View};

use crate::engine::Block;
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
#[derive(Clone)]
pub struct Excerpt {
    pub(super) extent: Rect,
    /// A part of the whole grid that includes the extent. A report's excerpts all share it.
    pub(super) part: Arc<Surroundings>,
    pub(super) column_labels: Arc<[String]>,
}

impl Excerpt {
    /// The rows that it holds.
    #[must_use]
    pub fn rows(&self) -> Range<usize> {
        self.extent.rows()
    }

    /// The columns that it holds.
    #[must_use]
    pub fn columns(&self) -> Range<usize> {
        self.extent.columns()
    }

    /// The cell at `[row, column]`, unless it is a hole or lies outside the excerpt.
    #[must_use]
    pub fn get(&self, cell: [usize; 2]) -> Option<Number> {
        self.extent.contains(cell).then(|| self.part.get(cell))?.map(Number::new)
    }

    /// The label of one of its rows, as the file has it, control characters and all.
    #[must_use]
    pub fn row_label(&self, row: usize) -> Option<&str> {
        self.rows().contains(&row).then(|| self.part.row_label(row))?
    }

    /// The label of one of its columns, as the file has it, control characters and all.
    #[must_use]
    pub fn column_label(&self, column: usize) -> Option<&str> {
        Some(self.column_labels.get(column).filter(|_| self.columns().contains(&column))?)
    }

    /// Each row's label and cells.
    fn lines(&self) -> Vec<(Option<&str>, Vec<Option<Number>>)> {
        let cells = |row| self.columns().map(|column| self.get([row, column])).collect();
        self.rows().map(|row| (self.row_label(row), cells(row))).collect()
    }
}

impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        (self.extent, self.lines()) == (other.extent, other.lines())
            && self.columns().all(|column| self.column_label(column) == other.column_label(column))
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Excerpt").field("rows", &self.rows()).field("columns", &self.columns()))
            .field("cells", &self.lines())
            .finish_non_exhaustive()
    }
}

/// A rectangle of a grid, with the labels of its rows.
pub(super) struct Surroundings {
    pub grid: Grid,
    /// The whole grid's row and column of its top left cell.
    pub origin: [usize; 2],
}

impl Surroundings {
    /// Copies the grid's cells within `margin` of `bounds` out of a block.
    pub fn copy(block: &Block, labels: &[String], bounds: Rect, margin: usize) -> Self {
        let start = [0, 1].map(|axis| bounds.start[axis] - block.origin[axis] as usize);
        let part = Rect::new(start, bounds.size()).grown(margin, block.size());
        let mut cells = Cells::default();
        block.rows(part).for_each(|row| cells.extend(row));
        let mut grid = Grid::new(cells, part.size()[1]);
        grid.row_labels = labels.get(part.rows()).unwrap_or_default().to_vec();
        Self { grid, origin: block.locate(part.start).map(isize::cast_unsigned) }
    }

    pub fn extent(&self) -> Rect {
        Rect::new(self.origin, self.grid.size())
    }

    /// One of its cells, by its place in the whole grid, unless it is a hole.
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<Value> {
        self.grid.get([row - self.origin[0], column - self.origin[1]])
    }

    /// The same for consecutive cells.
    pub fn span(&self, row: usize, columns: Range<usize>) -> View<'_> {
        let start = (row - self.origin[0]) * self.grid.size()[1] + columns.start - self.origin[1];
        self.grid.cells().slice(start..start + columns.len())
    }

    pub fn row_label(&self, row: usize) -> Option<&str> {
        self.grid.row_labels.get(row - self.origin[0]).map(String::as_str)
    }
}
