//! Finds the placements behind a kernel's best sums, and sums those exactly that could lead.

use std::ops::Range;

use polysum_grid::Rect;

use super::REMEMBERED;
use super::scale::{Scale, Staged};
use super::scan::Scan;
use super::tile::Tile;
use crate::block::Point;
use crate::kernel::{Lane, PADDING, STRIDE, TILE_COLUMNS};
use crate::set::Small;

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

impl<L: Lane + Staged> SweptTile<'_, L> {
    /// Sums exactly the placements whose lanes add up to `least` or more, and that could lead.
    /// Returns false if the budget runs out.
    pub fn nominate(&mut self, scan: &mut Scan) -> bool {
        let ([top, left], [rows, columns]) = (self.tile.anchors.start, self.tile.anchors.size());
        let (reach, bound) = (self.group.reach, self.scale.bound(self.best.into().into()));
        let (mut earlier, mut count) = ([None; REMEMBERED], 0);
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
                let (sum, anchor) = (sums[column], [top + row, left + column]);
                let is_twin = |&(own, other): &(L, _)| {
                    own == sum
                        && scan
                            .block
                            .repeats([other, anchor].map(|at| Rect::new(at, [1, 1])), reach)
                };
                if !earlier.iter().flatten().any(is_twin) {
                    if !self.nominate_at(scan, [row, column]) {
                        return false;
                    }
                    (earlier[count % REMEMBERED], count) = (Some((sum, anchor)), count + 1);
                }
                from = column + 1;
            }
        }
        true
    }

    #[inline(never)]
    fn nominate_at(&mut self, scan: &mut Scan, [row, column]: [usize; 2]) -> bool {
        let least: i64 = self.least.into();
        let (group, [top, left]) = (self.group, self.tile.anchors.start);
        let lanes = &self.lanes[row * STRIDE + PADDING + column - group.reach.left..];
        let anchor = scan.block.locate([top + row, left + column]);
        let first = |index: usize| {
            let offset = group.firsts[index];
            [0, 1].map(|axis| anchor[axis] + isize::from(offset[axis]))
        };
        let bound = self.scale.bound(self.sums[row * TILE_COLUMNS + column].into().into());
        let latest = scan.leader.latest_start(bound);
        'sums: for (index, positions) in group.positions.chunks_exact(group.size).enumerate() {
            // A placement's first cell is never after its anchor, and the anchor is quicker to test.
            if latest < anchor && latest < first(index) {
                continue;
            }
            let mut total = 0;
            for &position in positions {
                total += lanes[usize::from(position)].into();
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
            self.least = self.least.max(L::new(self.scale.threshold(scan)));
        }
        true
    }
}

/// The first of some columns whose sum is `least` or more.
#[inline(always)]
fn next_reaching<L: Lane>(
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
pub(super) fn reaches<L: Lane>(sums: &[L], least: L) -> bool {
    sums.iter().fold(0, |any, &sum| any | u8::from(sum >= least)) != 0
}
