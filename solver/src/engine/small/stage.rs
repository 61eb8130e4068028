//! Stages a tile: lays its lanes out as the kernels for small shapes read them.

use fearless_simd::dispatch;

use super::group::Small;
use super::kernel::Kernel;
use super::lane::VectorLane;
use super::tile::Tile;
use super::window::{PADDING, STRIDE};
use crate::engine::lanes::Scale;
use crate::engine::scan::Scan;

/// Memory for a tile's lanes and sums, which grows as needed and is never cleared.
#[derive(Default)]
pub(super) struct Stage<L>(Vec<L>);

impl<L: VectorLane> Stage<L> {
    pub const EMPTY: Self = Self(Vec::new());

    /// Three slices of these lengths. The first starts at the start of a cache line.
    #[inline]
    pub fn split(&mut self, [first, second, third]: [usize; 3]) -> [&mut [L]; 3] {
        let length = L::WIDEST + first + second + third;
        if self.0.len() < length {
            self.0 = vec![L::default(); length];
        }
        let start = self.0.as_ptr().align_offset(64).min(L::WIDEST);
        let (a, rest) = self.0[start..].split_at_mut(first);
        let (b, rest) = rest.split_at_mut(second);
        [a, b, &mut rest[..third]]
    }
}

/// Stages a tile's lanes, with the floor wherever the kernel reads beyond the block.
pub(super) fn load<L: VectorLane>(
    scan: &Scan,
    (group, kernel): (&Small, Kernel<L>),
    tile: &Tile,
    scale: &Scale,
    floor: L,
    lanes: &mut [L],
) {
    let reached = scan.block.reached(tile.anchors, group.reach);
    let ([top, left], [rows, columns]) = (tile.anchors.start, reached.size());
    let (first_line, start) =
        (group.reach.up + reached.start[0] - top, PADDING + reached.start[1] - left);
    scale.write(scan.block, scan.goal, reached, &mut lanes[first_line * STRIDE + start..], STRIDE);

    let read = tile.anchors.size()[1].next_multiple_of(kernel.step_columns());
    let end = PADDING + read + group.reach.right;
    dispatch!(scan.goal.level, _ => {
        for (index, line) in lanes.as_chunks_mut::<STRIDE>().0.iter_mut().enumerate() {
            let is_inside = index.wrapping_sub(first_line) < rows;
            if !is_inside || left == 0 {
                line[..PADDING].fill(floor);
            }
            // A fill of constant length compiles to a vector store or two, where any other is a call.
            let mut column = if is_inside { start + columns } else { PADDING };
            while column < end {
                line[column..column + PADDING / 2].fill(floor);
                column += PADDING / 2;
            }
        }
    });
}
