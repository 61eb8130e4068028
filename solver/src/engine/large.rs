//! Searches a block for a large shape or a circle.
//!
//! The anchors are cut into squares, and each gets a [`bound`] from a [`coarse`] copy of the block.
//! The most promising squares are [searched](refine) first, and the others only if they could still
//! beat the leader. A search leaves its squares with tighter bounds, which stay true when cells are
//! taken away, so the search for the next best placement goes on from there.

mod bound;
mod coarse;
mod envelope;
mod refine;
mod sweep;

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, BinaryHeap};

use polysum_grid::error::Result;
use polysum_grid::{Rect, Value};

use super::scan::Scan;
use crate::kernel::runs::STRIP;
use crate::leader::Candidate;
use crate::placement::Placement;
use crate::set::Large;
use crate::taken::Taken;
pub(crate) use coarse::Coarse;
pub(crate) use refine::Tables;

/// The rows and the columns of a square.
const SIDE: usize = 16;

/// The squares of one block that are still to be searched for one group.
pub(crate) struct Squares<'a> {
    group: &'a Large,
    queue: BinaryHeap<Batch>,
    /// The anchors that collide with a placement that was chosen, once there is one.
    struck: Option<Taken>,
}

/// Squares that lie close together, so that they can share a table of running totals.
struct Batch {
    /// The best of its squares' [candidates](Square::candidate).
    best: Candidate,
    /// As scores, no cell within reach is worse than the first or better than the second.
    range: [Value; 2],
    squares: Vec<Square>,
}

#[derive(Clone, Copy)]
struct Square {
    anchors: Rect,
    /// No placement that is anchored here scores more.
    bound: Value,
}

impl<'a> Squares<'a> {
    /// Leaves out the squares that cannot beat the scan's leader.
    pub fn new(scan: &Scan, group: &'a Large, coarse: &Coarse) -> Result<Self> {
        Ok(Self { group, queue: bound::batches(scan, group, coarse)?.into(), struck: None })
    }

    /// Offers the scan's leader the best placement whose anchor is not struck.
    pub fn search(&mut self, scan: &mut Scan, tables: &mut Tables) -> Result<()> {
        let struck = self.struck.as_ref();
        // One square goes first, to get a leader. Then eight times as many go each time, since
        // neighbours share their running totals.
        let (group, mut quota, mut searched) = (self.group, 1_usize, Vec::new());
        while self.queue.peek().is_some_and(|batch| scan.leader.would_lose_to(batch.best))
            && let Some(Batch { range, mut squares, .. }) = self.queue.pop()
        {
            squares.retain(|square| !struck.is_some_and(|struck| struck.covers(square.anchors)));
            let keyed = squares
                .iter()
                .map(|square| (Reverse(square.candidate(scan, group)), square.strip()));
            let mut hopeful: Vec<_> =
                keyed.filter(|(Reverse(best), _)| scan.leader.would_lose_to(*best)).collect();
            if hopeful.len() > quota {
                hopeful.select_nth_unstable(quota);
                hopeful.truncate(quota);
                quota *= 8;
            }
            // The kernel sums whole strips, so their other squares get tighter bounds for nothing.
            let (mut chosen, rest) = if hopeful.len() == squares.len() {
                (squares, Vec::new())
            } else {
                let strips: BTreeSet<_> = hopeful.into_iter().map(|(_, strip)| strip).collect();
                squares.into_iter().partition(|square| strips.contains(&square.strip()))
            };
            self.queue.extend(Batch::new(scan, group, range, rest));
            refine::search(scan, group, range, &mut chosen, struck, tables)?;
            searched.extend(Batch::new(scan, group, range, chosen));
        }
        self.queue.extend(searched);
        Ok(())
    }

    /// Strikes the anchors whose placements would come within `gap` of a chosen one, on a grid of
    /// this size.
    pub fn strike(&mut self, chosen: &Placement, gap: usize, size: [usize; 2]) -> Result<()> {
        let struck = match &mut self.struck {
            Some(struck) => struck,
            none => none.insert(Taken::new(size)?),
        };
        match &self.group.spacing {
            Some(spacing) => {
                for (row, columns) in spacing.placed(chosen.first.map(isize::cast_unsigned), size) {
                    struck.insert(Rect::new([row, columns.start], [1, columns.len()]));
                }
            }
            None => self
                .group
                .footprint
                .colliding(chosen.runs(), gap, size, |anchors| struck.insert(anchors)),
        }
        Ok(())
    }
}

impl Square {
    /// The row of squares and the strip in which it lies.
    fn strip(&self) -> [usize; 2] {
        [self.anchors.start[0] / SIDE, self.anchors.start[1] / STRIP]
    }

    /// A candidate that no placement in the square beats.
    fn candidate(&self, scan: &Scan, group: &Large) -> Candidate {
        let first = group.first(scan.block.locate(self.anchors.start));
        scan.candidate(group.orientation, first, self.bound)
    }
}

impl Batch {
    /// Returns `None` if there are no squares.
    fn new(scan: &Scan, group: &Large, range: [Value; 2], squares: Vec<Square>) -> Option<Self> {
        let best = squares.iter().map(|square| square.candidate(scan, group)).max()?;
        Some(Self { best, range, squares })
    }
}

impl Ord for Batch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.best.cmp(&other.best)
    }
}

impl PartialOrd for Batch {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        self.best == other.best
    }
}

impl Eq for Batch {}
