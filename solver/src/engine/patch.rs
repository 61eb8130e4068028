//! A rectangle within a block.

use polysum_grid::View;
use polysum_plan::Reach;

use crate::block::Block;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Its first row and column in the block.
    pub start: [usize; 2],
    /// The row and the column after its last.
    pub end: [usize; 2],
}

impl Patch {
    pub fn whole(block: &Block) -> Self {
        Self { start: [0, 0], end: [block.height, block.width] }
    }

    pub fn own(block: &Block) -> Self {
        Self { start: [block.own.start, 0], end: [block.own.end, block.width] }
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(self) -> [usize; 2] {
        [self.end[0] - self.start[0], self.end[1] - self.start[1]]
    }

    pub fn first_row<'a>(self, block: &Block<'a>) -> View<'a> {
        let start = self.start[0] * block.width;
        block.cells.slice(start + self.start[1]..start + self.end[1])
    }

    /// The block's cells that lie within `reach` of it.
    #[inline]
    pub fn grown(self, reach: Reach, block: &Block) -> Self {
        let Self { start: [top, left], end: [bottom, right] } = self;
        Self {
            start: [top.saturating_sub(reach.up), left.saturating_sub(reach.left)],
            end: [block.height.min(bottom + reach.down), block.width.min(right + reach.right)],
        }
    }

    /// Cuts it into patches of at most this size, in row-major order.
    #[inline]
    pub fn cut(self, [rows, columns]: [usize; 2]) -> impl Iterator<Item = Self> {
        let Self { start: [mut top, mut left], end } = self;
        std::iter::from_fn(move || {
            if top >= end[0] || left >= end[1] {
                return None;
            }
            let next = Self {
                start: [top, left],
                end: [end[0].min(top + rows), end[1].min(left + columns)],
            };
            [top, left] = if next.end[1] < end[1] {
                [top, next.end[1]]
            } else {
                [next.end[0], self.start[1]]
            };
            Some(next)
        })
    }
}
