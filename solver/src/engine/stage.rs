//! A small buffer that shows the kernel one tile of a block at a time: converted to its lanes, with
//! sentinels for holes and for whatever lies beyond the edges.

use fearless_simd::Level;
use polysum_plan::Offset;

use super::convert::Convert;
use crate::kernel::{Lane, MARGIN, STEP_ROWS, Window};
use crate::shapes::Group;

/// The rows of anchors in a tile. Fewer mean more calls, and more mean a longer recovery.
pub(super) const BAND_ROWS: usize = 2 * STEP_ROWS;

pub(super) struct Stage<'a, L> {
    group: &'a Group,
    level: Level,
    pub source: &'a mut dyn Convert<L>,
    /// The block's rows and columns.
    size: [usize; 2],
    /// The tile from `start`, and then the kernel's scratch space from `end`.
    buffer: Vec<L>,
    start: usize,
    end: usize,
}

impl<'a, L: Lane> Stage<'a, L> {
    pub fn new(
        group: &'a Group,
        level: Level,
        source: &'a mut dyn Convert<L>,
        size: [usize; 2],
    ) -> Self {
        let tile = (group.reach.up + BAND_ROWS + group.reach.down) * L::STRIDE;
        let buffer = vec![L::default(); L::PIECE + tile + group.kernel.scratch::<L>()];
        let start = buffer.as_ptr().align_offset(64).min(L::PIECE);
        Self { group, level, source, size, buffer, start, end: start + tile }
    }

    /// Stages the tile whose first anchor is `[top, left]`, and returns its rows and columns.
    pub fn load(&mut self, [top, left]: [usize; 2]) -> [usize; 2] {
        let (reach, [height, width]) = (self.group.reach, self.size);
        let sentinel = L::sentinel(self.group.size());
        let rows = (height - top).min(BAND_ROWS).next_multiple_of(STEP_ROWS);
        let columns = (width - left).min(L::TILE).next_multiple_of(L::PIECE);
        let (first, last) =
            (left.saturating_sub(reach.left), width.min(left + columns + reach.right));
        let inside = MARGIN + first - left..MARGIN + last - left;
        let lines = self.buffer[self.start..].chunks_exact_mut(L::STRIDE);
        for (row, line) in (top..top + reach.up + rows + reach.down).zip(lines) {
            let line = &mut line[..MARGIN + columns + reach.right];
            match row.checked_sub(reach.up).filter(|&row| row < height) {
                Some(row) => {
                    line[..MARGIN].fill(sentinel);
                    line[inside.end..].fill(sentinel);
                    self.source.convert(row * width + first, &mut line[inside.clone()]);
                }
                None => line.fill(sentinel),
            }
        }
        [rows, columns]
    }

    /// The best sum over a rectangle of the tile's anchors.
    pub fn sweep(&mut self, [top, left]: [usize; 2], [rows, columns]: [usize; 2]) -> L {
        let (tile, scratch) = self.buffer.split_at_mut(self.end);
        let cells = &tile[self.start + top * L::STRIDE + MARGIN + left - self.group.reach.left..];
        let window = Window { cells, stride: L::STRIDE, rows, columns, fence: None };
        self.group.kernel.sweep(self.level, &window, scratch).best
    }

    /// The tile from an offset of an anchor on.
    #[inline(always)]
    pub fn cells_at(&self, [top, left]: [usize; 2], [down, right]: Offset) -> &[L] {
        let row = (self.group.reach.up + top).wrapping_add_signed(down.into());
        let column = (MARGIN + left).wrapping_add_signed(right.into());
        &self.buffer[self.start + row * L::STRIDE + column..]
    }
}
