//! The parts into which the anchors of a large shape are cut.

use std::cmp::{Ordering, Reverse};

use polysum_grid::Rect;

use super::group::Large;
use super::totals::STRIP;
use crate::engine::leader::Candidate;
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score};

/// The rows and the columns of a square.
pub(super) const SIDE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub anchors: Rect,
    /// No placement that is anchored here scores more.
    pub bound: Score,
}

impl Square {
    /// The row of squares and the strip in which it lies.
    pub fn strip(&self) -> [usize; 2] {
        [self.anchors.start[0] / SIDE, self.anchors.start[1] / STRIP]
    }

    /// A candidate that no placement in the square beats.
    pub fn candidate(&self, scan: &Scan, group: &Large) -> Candidate {
        let first = group.first(scan.block.locate(self.anchors.start));
        scan.candidate(group.orientation, first, self.bound)
    }
}

/// Squares that lie close together, so that they can share a table of running totals.
pub(super) struct Patch {
    /// The best of its squares' [candidates](Square::candidate).
    pub best: Candidate,
    /// It takes in every cell within reach.
    pub range: CellRange,
    pub squares: Vec<Square>,
}

impl Patch {
    /// Returns `None` if there are no squares.
    pub fn new(scan: &Scan, group: &Large, range: CellRange, squares: Vec<Square>) -> Option<Self> {
        let best = squares.iter().max_by_key(|it| (it.bound, Reverse(it.anchors.start)))?;
        let best = best.candidate(scan, group);
        Some(Self { best, range, squares })
    }
}

impl Ord for Patch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.best.cmp(&other.best)
    }
}

impl PartialOrd for Patch {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        self.best == other.best
    }
}

impl Eq for Patch {}
