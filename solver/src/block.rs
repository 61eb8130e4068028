//! The part of a grid that one thread searches at once.

use polysum_grid::{Cells, Grid, Rect, View};
use polysum_plan::Reach;

/// A rectangle of a grid's cells, row by row. Its own rows and columns count from its top left cell.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub cells: View<'a>,
    /// Whether a type's lowest integer is a hole. In a caller's slice it is a number.
    pub holes: bool,
    pub height: usize,
    pub width: usize,
    /// The grid's row and column of its top left cell.
    pub origin: [usize; 2],
    /// The cells that belong to no other block. Those around them are repeated from its neighbours,
    /// so that every placement that is anchored here lies within the block.
    pub own: Rect,
}

impl<'a> Block<'a> {
    /// A block that owns all of its cells, which may have holes.
    pub fn new(cells: View<'a>, [height, width]: [usize; 2], origin: [usize; 2]) -> Self {
        let own = Rect::new([0, 0], [height, width]);
        Self { cells, holes: true, height, width, origin, own }
    }

    pub fn of_grid(grid: &'a Grid) -> Self {
        Self::new(grid.cells(), grid.size(), [0, 0])
    }

    /// The grid's row and column for one of the block's cells.
    #[inline]
    pub fn locate(&self, [row, column]: [usize; 2]) -> [usize; 2] {
        [self.origin[0] + row, self.origin[1] + column]
    }

    /// The index in `cells` of the grid's cell `[row, column]`.
    #[inline]
    pub fn index(&self, [row, column]: [usize; 2]) -> usize {
        (row - self.origin[0]) * self.width + column - self.origin[1]
    }

    /// The block's cells that lie within `reach` of some anchors.
    #[inline]
    pub fn reached(&self, anchors: Rect, reach: Reach) -> Rect {
        let Rect { start: [top, left], end: [bottom, right] } = anchors;
        Rect {
            start: [top.saturating_sub(reach.up), left.saturating_sub(reach.left)],
            end: [self.height.min(bottom + reach.down), self.width.min(right + reach.right)],
        }
    }

    /// The cells of each row of a part of the block.
    pub fn rows(&self, part: Rect) -> impl Iterator<Item = View<'a>> {
        let starts = part.rows().map(|row| row * self.width);
        starts.map(move |start| self.cells.slice(start + part.start[1]..start + part.end[1]))
    }

    /// Replaces `copy` with a part of the block.
    pub fn copy_to(&self, part: Rect, copy: &mut Cells) {
        copy.clear();
        self.rows(part).for_each(|row| copy.extend(row));
    }
}
