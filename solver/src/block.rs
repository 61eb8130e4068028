//! The part of a grid that one thread has in hand.

use std::ops::Range;

use polysum_grid::{Value, View};

/// Some rows and some columns.
pub(crate) type Extent = [Range<usize>; 2];

/// Rows of a grid, as they are stored.
#[derive(Clone)]
pub(crate) struct Block<'a> {
    pub cells: View<'a>,
    /// Whether a type's lowest integer is a hole. In a caller's slice it is a number.
    pub holes: bool,
    pub height: usize,
    pub width: usize,
    /// The rows that no other block owns. The rest are its [`Overlap`] with its neighbours.
    pub own: Range<usize>,
    pub frame: Frame,
    /// A label for each row, or none.
    pub labels: &'a [String],
}

impl Block<'_> {
    /// The grid's rows and columns that it holds.
    pub fn extent(&self) -> Extent {
        let [start, end] = [[0, 0], [self.height, self.width]].map(|cell| self.frame.locate(cell));
        [start[0]..end[0], start[1]..end[1]]
    }

    /// Where one of the grid's cells lies in `cells`.
    #[inline]
    pub fn index(&self, cell: [usize; 2]) -> usize {
        let [row, column] = self.frame.turned(cell);
        (row - self.frame.top) * self.width + column - self.frame.left
    }

    /// One of the grid's cells, unless it is a hole.
    pub fn get(&self, cell: [usize; 2]) -> Option<Value> {
        self.cells.get(self.index(cell), self.holes)
    }
}

/// Where a block lies in the grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// The stored rows above it.
    pub top: usize,
    /// The stored columns to its left.
    pub left: usize,
    /// Whether the stored rows are the grid's columns.
    pub transposed: bool,
}

impl Frame {
    /// The grid's `[row, column]` for a cell of the block.
    #[inline]
    pub fn locate(self, [row, column]: [usize; 2]) -> [usize; 2] {
        self.turned([self.top + row, self.left + column])
    }

    /// Goes from the stored order of the axes to the grid's, or back.
    #[inline]
    pub fn turned<T>(self, [row, column]: [T; 2]) -> [T; 2] {
        if self.transposed { [column, row] } else { [row, column] }
    }
}

/// The rows that a block needs above and below its own, as far as the grid has them.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    pub above: usize,
    pub below: usize,
}

impl Overlap {
    pub const NONE: Self = Self { above: 0, below: 0 };

    pub fn rows(self) -> usize {
        self.above + self.below
    }

    pub fn with_margin(self, rows: usize) -> Self {
        Self { above: self.above + rows, below: self.below + rows }
    }
}

/// Some rows and columns with `cells` more on each side, as far as they lie `within` others.
pub(crate) fn grown(extent: &Extent, cells: usize, within: &Extent) -> Extent {
    [0, 1].map(|axis| {
        let (Range { start, end }, within) = (&extent[axis], &within[axis]);
        start.saturating_sub(cells).max(within.start)..end.saturating_add(cells).min(within.end)
    })
}
