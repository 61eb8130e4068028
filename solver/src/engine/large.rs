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

use std::collections::BinaryHeap;

use polysum_grid::error::Result;
use polysum_grid::{Rect, Value};

use super::scan::Scan;
use crate::footprint::Run;
use crate::leader::Candidate;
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
    /// The squares of cells that a shape covers from every anchor of square `[0, 0]`.
    core: Vec<Run>,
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
        let (batches, core) = bound::batches(scan, group, coarse)?;
        Ok(Self { group, queue: batches.into(), core })
    }

    /// Offers the scan's leader the best placement that keeps clear of what is `taken`.
    pub fn search(
        &mut self,
        scan: &mut Scan,
        taken: Option<&Taken>,
        tables: &mut Tables,
    ) -> Result<()> {
        // One square gives a leader soon. Where bounds rule out little, many share a table better.
        let (group, mut quota, mut searched) = (self.group, 1_usize, Vec::new());
        while self.queue.peek().is_some_and(|batch| scan.leader.would_lose_to(batch.best))
            && let Some(Batch { range, mut squares, .. }) = self.queue.pop()
        {
            let could_lead =
                |square: &Square| scan.leader.would_lose_to(square.candidate(scan, group));
            squares.retain(|square| {
                !(could_lead(square) && taken.is_some_and(|taken| self.is_blocked(square, taken)))
            });
            let (mut chosen, mut rest): (Vec<_>, Vec<_>) =
                squares.into_iter().partition(could_lead);
            if chosen.len() > quota {
                chosen.select_nth_unstable_by_key(quota, |square| {
                    std::cmp::Reverse(square.candidate(scan, group))
                });
                rest.extend(chosen.drain(quota..));
                quota *= 4;
            }
            self.queue.extend(Batch::new(scan, group, range, rest));
            refine::search(scan, group, range, &mut chosen, taken, tables)?;
            searched.extend(Batch::new(scan, group, range, chosen));
        }
        self.queue.extend(searched);
        Ok(())
    }

    /// Whether it is plain without a search that every anchor of a square collides with what is taken.
    fn is_blocked(&self, square: &Square, taken: &Taken) -> bool {
        if self.group.spacing.is_some() {
            return taken.covers(square.anchors);
        }
        let [top, left] = square.anchors.start.map(|place| place / SIDE);
        self.core.iter().any(|&Run { row, start, end }| {
            let cell =
                |square: usize, offset: i32| SIDE * square.saturating_add_signed(offset as isize);
            taken.meets(Rect {
                start: [cell(top, row), cell(left, start)],
                end: [cell(top, row + 1), cell(left, end)],
            })
        })
    }
}

impl Square {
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
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.best.cmp(&other.best)
    }
}

impl PartialOrd for Batch {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        self.best == other.best
    }
}

impl Eq for Batch {}
