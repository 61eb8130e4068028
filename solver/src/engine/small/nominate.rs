//! Finds the placements behind a kernel's best sums, and sums those exactly that could lead.

use std::ops::Range;

use polysum_grid::Rect;
use polysum_plan::Reach;

use super::group::Small;
use super::lane::VectorLane;
use super::tile::Tile;
use super::window::{PADDING, STRIDE, TILE_COLUMNS};
use crate::engine::block::{Block, Point};
use crate::engine::lanes::Scale;
use crate::engine::scan::Scan;

/// A tile whose sums the kernel has computed.
pub(super) struct SweptTile<'a, L> {
    pub group: &'a Small,
    pub tile: &'a Tile,
    pub scale: Scale,
    pub lanes: &'a [L],
    /// For each anchor, a sum that none of its placements beats.
    pub sums: &'a [L],
    /// The largest of the sums.
    pub best: L,
    /// The sum that a nominee needs. It rises with the leader.
    pub least: L,
    /// How many more placements may be summed exactly.
    pub budget: usize,
}

impl<L: VectorLane> SweptTile<'_, L> {
    /// Sums exactly the placements whose lanes add up to `least` or more, and that could lead.
    /// Returns false if the budget runs out.
    pub fn nominate(&mut self, scan: &mut Scan) -> bool {
        let ([top, left], [rows, columns]) = (self.tile.anchors.start, self.tile.anchors.size());
        let (reach, bound) = (self.group.reach, self.scale.bound(self.best.into()));
        let mut earlier = Recent::default();
        for (row, sums) in self.sums.as_chunks().0[..rows].iter().enumerate() {
            let mut from = 0;
            while let Some(column) = next_reaching(sums, from..columns, self.least) {
                // If the tile can at best tie with the leader, anchors that come after it are no use.
                let corner = [
                    (top + row).saturating_sub(reach.up),
                    (left + column).saturating_sub(reach.left),
                ];
                if !scan.leader.could_lose_to(bound, scan.block.locate(corner)) {
                    break;
                }
                let anchor = Rect::new([top + row, left + column], [1, 1]);
                if earlier.is_new(sums[column], anchor, scan.block, reach)
                    && !self.nominate_at(scan, [row, column])
                {
                    return false;
                }
                from = column + 1;
            }
        }
        true
    }

    #[inline(never)]
    fn nominate_at(&mut self, scan: &mut Scan, [row, column]: [usize; 2]) -> bool {
        let least = self.least.into() as i64;
        let (group, [top, left]) = (self.group, self.tile.anchors.start);
        let lanes = &self.lanes[row * STRIDE + PADDING + column - group.reach.left..];
        let anchor = scan.block.locate([top + row, left + column]);
        let first = |index: usize| {
            let offset = group.firsts[index];
            [0, 1].map(|axis| anchor[axis] + isize::from(offset[axis]))
        };
        let bound = self.scale.bound(self.sums[row * TILE_COLUMNS + column].into());
        let latest = scan.leader.latest_start(bound);
        'sums: for (index, positions) in group.positions.chunks_exact(group.size).enumerate() {
            // A placement's first cell is never after its anchor, and the anchor is quicker to test.
            if latest < anchor && latest < first(index) {
                continue;
            }
            let mut total = 0;
            for &position in positions {
                total += lanes[usize::from(position)].into() as i64;
                // No lane is positive, so most sums can be given up early.
                if total < least {
                    continue 'sums;
                }
            }
            if !self.decide(scan, group.sums[index].orientation, first(index), total) {
                return false;
            }
        }
        true
    }

    /// Sums one placement exactly if it could lead. Returns false if the budget has run out.
    #[inline(never)]
    fn decide(&mut self, scan: &mut Scan, orientation: usize, first: Point, total: i64) -> bool {
        if let Some(nominee) = scan.nominee(orientation, first, self.scale.bound(total.into())) {
            let Some(rest) = self.budget.checked_sub(1) else { return false };
            self.budget = rest;
            scan.decide(nominee);
            self.least = self.least.max(L::new(self.scale.threshold(scan.leader.score())));
        }
        true
    }
}

/// The last few tiles or anchors that were searched, each with a key that a repeat would share.
pub(super) struct Recent<K> {
    searched: [Option<(K, Rect)>; 4],
    count: usize,
}

impl<K: Copy> Default for Recent<K> {
    fn default() -> Self {
        Self { searched: [None; 4], count: 0 }
    }
}

impl<K: Copy + PartialEq> Recent<K> {
    /// Remembers these anchors, unless they [repeat](Block::repeats) earlier ones.
    #[inline]
    pub fn is_new(&mut self, key: K, anchors: Rect, block: &Block, reach: Reach) -> bool {
        let is_twin =
            |&(own, earlier): &(K, Rect)| own == key && block.repeats([earlier, anchors], reach);
        let is_new = !self.searched.iter().flatten().any(is_twin);
        if is_new {
            self.searched[self.count % 4] = Some((key, anchors));
            self.count += 1;
        }
        is_new
    }
}

/// The first of some columns whose sum is `least` or more.
#[inline(always)]
fn next_reaching<L: VectorLane>(
    sums: &[L; TILE_COLUMNS],
    columns: Range<usize>,
    least: L,
) -> Option<usize> {
    const RUN: usize = 16;
    let mut column = columns.start;
    while column < columns.end {
        // The compiler tests all sums of a run with a few vector instructions.
        if column.is_multiple_of(RUN) && !reaches(&sums[column..][..RUN], least) {
            column += RUN;
        } else if sums[column] < least {
            column += 1;
        } else {
            return Some(column);
        }
    }
    None
}

/// Whether any sum is `least` or more. It takes no branch, so that it can use vectors.
#[inline(always)]
pub(super) fn reaches<L: VectorLane>(sums: &[L], least: L) -> bool {
    sums.iter().fold(0, |any, &sum| any | u8::from(sum >= least)) != 0
}
