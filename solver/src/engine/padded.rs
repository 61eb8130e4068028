//! Holes as zero. No kernel knows of them: it is shown a copy of a part of the block, on which the
//! holes and the places beyond the edge are ordinary cells of 0.
//!
//! ```text
//!                0 0 0 0 0
//! 4 _ 9          0 4 0 9 0
//! 8 6 _    →     0 8 6 0 0
//! ```

use polysum_grid::{Cells, Rect, Stored, with_cells};
use polysum_plan::Reach;

use super::block::{Block, Padding, Point};
use super::taken::Taken;

impl Block<'_> {
    /// Replaces `copy` with a rectangle that may reach beyond the edges, where it has zeros. With
    /// `fills_holes` the holes become zeros too.
    pub fn padded<'c>(
        &self,
        corner: Point,
        size: [usize; 2],
        fills_holes: bool,
        copy: &'c mut Cells,
    ) -> Block<'c> {
        fn fill<T: Stored + Default>(
            block: &Block,
            cells: &[T],
            corner: Point,
            size: [usize; 2],
            fills_holes: bool,
            copy: &mut Vec<T>,
        ) {
            let (part, [down, right]) = block.clip(corner, size);
            copy.clear();
            for (line, row) in (down..).zip(part.rows()) {
                copy.resize(line * size[1] + right, T::default());
                let cells = &cells[row * block.width..][part.columns()];
                if fills_holes {
                    copy.extend(
                        cells.iter().map(|&cell| if cell.is_hole() { T::default() } else { cell }),
                    );
                } else {
                    copy.extend_from_slice(cells);
                }
            }
            copy.resize(size[0] * size[1], T::default());
        }
        with_cells!(self.cells, cells => fill(self, cells, corner, size, fills_holes && self.holes, copy.reuse().0));
        let origin = [0, 1].map(|axis| self.origin[axis] + corner[axis]);
        Block { holes: self.holes && !fills_holes, origin, ..Block::new(copy.view(), size, [0, 0]) }
    }

    /// Copies what lies within `reach` of the block's own cells. On the copy a shape only has to avoid
    /// holes: if holes are `zero` they are filled, and what is `taken` becomes one.
    pub(super) fn surroundings<'c>(
        &self,
        reach: Reach,
        zero: bool,
        taken: Option<&Taken>,
        copy: &'c mut Cells,
    ) -> Block<'c> {
        let (corner, size) = if zero {
            let ([top, left], [rows, columns]) =
                (self.own.start.map(usize::cast_signed), self.own.size());
            let size = [reach.up + rows + reach.down, reach.left + columns + reach.right];
            ([top - reach.up as isize, left - reach.left as isize], size)
        } else {
            let reached = self.reached(self.own, reach);
            (reached.start.map(usize::cast_signed), reached.size())
        };
        let Block { holes, origin, own: all, .. } = self.padded(corner, size, zero, copy);
        let (part, [down, right]) = self.clip(corner, size);
        for (line, row) in (down..).zip(part.rows()) {
            let columns = taken.into_iter().flat_map(|taken| taken.within(row, part.columns()));
            copy.make_holes(columns.map(|column| line * size[1] + right + column - part.start[1]));
        }
        let start = [0, 1].map(|axis| (self.own.start[axis] as isize - corner[axis]) as usize);
        let own = Rect::new(start, self.own.size());
        let grid = Rect::new([down, right], part.size());
        Block {
            holes: holes || taken.is_some(),
            origin,
            own: if zero { all } else { own },
            padding: zero.then_some(Padding { middles: own, grid }),
            ..Block::new(copy.view(), size, [0, 0])
        }
    }
}
