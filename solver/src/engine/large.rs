//! Places a large shape, such as `disc:25`, or a circle, whose radius is in metres on a map.
//!
//! Either is a [`footprint`]: runs of cells along the rows around an anchor. The anchors are cut into
//! [squares](square) of 16×16:
//!
//! 1. [`coarse`] reads the block once, for the sum and the range of each 16×16 cells.
//! 2. [`bound`] adds those up under the footprint's [`envelope`]. That is the same kind of sum on a
//!    grid 256 times smaller, and gives each square a score that none of its placements beats.
//! 3. The most promising squares go first, and the others only if they could still beat the leader.
//! 4. A [`sweep`] adds the lanes under each of their [`anchors`], as a few [terms](term) in tables of
//!    running [`totals`], and [`refine`] sums the best anchors exactly.
//!
//! A search leaves its squares with tighter bounds. They stay true when cells are taken away, so the
//! search for the next best placement goes on from there.

mod anchors;
mod bound;
mod coarse;
mod envelope;
pub(crate) mod footprint;
mod group;
mod layer;
mod mean;
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a raster has a map"))]
pub(crate) mod parallels;
mod refine;
pub(crate) mod run;
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a raster has a map"))]
pub(crate) mod sphere;
mod square;
mod sweep;
mod term;
mod totals;

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use polysum_grid::error::Result;

use super::block::{Point, RowSpan};
use super::scan::Scan;
use super::taken::Taken;
use coarse::Coarse;
pub(crate) use group::Large;
#[cfg(feature = "read")]
pub(crate) use group::Spacing;
pub(super) use refine::Tables;
use square::Patch;

/// A thread keeps the tables of shapes up to this reach, which take a few megabytes.
const MOST_KEPT_REACH: usize = 128;

thread_local! {
    /// Kept between blocks, since touching fresh memory for each takes a tenth of the time.
    static TABLES: Cell<Tables> = Cell::default();
}

/// Offers the leader the best placement of any group.
#[inline]
pub(super) fn search(scan: &mut Scan, groups: &[Large]) -> Result<()> {
    if groups.is_empty() {
        return Ok(());
    }
    let mut tables = TABLES.try_with(Cell::take).unwrap_or_default();
    Squares::new(scan, groups)?.search(scan, &mut tables)?;
    if groups
        .iter()
        .all(|it| it.footprint.reach.down.max(it.footprint.reach.right) <= MOST_KEPT_REACH)
    {
        _ = TABLES.try_with(|kept| kept.set(tables));
    }
    Ok(())
}

/// The squares of one block that are still to be searched, of all groups.
pub(super) struct Squares<'a> {
    groups: &'a [Large],
    queue: BinaryHeap<Patch>,
    /// The anchors that collide with a placement that was chosen, once there is one. Each shape has
    /// its own, and the groups of a circle share one.
    struck: Vec<Taken>,
}

impl<'a> Squares<'a> {
    /// Leaves out the squares that cannot beat the scan's leader.
    pub fn new(scan: &Scan, groups: &'a [Large]) -> Result<Self> {
        let mut patches = Vec::new();
        if !groups.is_empty() {
            let coarse = Coarse::new(scan, groups)?;
            for group in groups {
                patches.append(&mut bound::patches(scan, group, &coarse)?);
            }
        }
        Ok(Self { groups, queue: patches.into(), struck: Vec::new() })
    }

    /// Offers the scan's leader the best placement whose anchor is not struck.
    pub fn search(&mut self, scan: &mut Scan, tables: &mut Tables) -> Result<()> {
        // One square goes first, to get a leader. Then eight times as many go each time, since
        // neighbours share their running totals.
        let (mut quota, mut searched) = (1_usize, Vec::new());
        tables.needs_wide_lanes = false;
        while self.queue.peek().is_some_and(|patch| scan.leader.would_lose_to(patch.best))
            && let Some(Patch { best, range, mut squares }) = self.queue.pop()
        {
            let index = self.groups.partition_point(|it| it.orientation < best.orientation);
            let (group, struck) =
                (&self.groups[index], self.struck.get(index).or(self.struck.first()));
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
            self.queue.extend(Patch::new(scan, group, range, rest));
            refine::search(scan, group, range, &mut chosen, struck, tables)?;
            searched.extend(Patch::new(scan, group, range, chosen));
        }
        self.queue.extend(searched);
        Ok(())
    }

    /// Strikes the anchors whose placements would come too near a chosen one.
    pub fn strike(&mut self, scan: &Scan, first: Point, covered: &[RowSpan]) -> Result<()> {
        let (size, spacing) =
            (scan.block.size(), self.groups.first().and_then(|it| it.spacing.as_ref()));
        while self.struck.len() < if spacing.is_some() { 1 } else { self.groups.len() } {
            self.struck.push(Taken::new(size)?);
        }
        for (group, struck) in self.groups.iter().zip(&mut self.struck) {
            let strike = |anchors| struck.insert(anchors);
            match spacing {
                Some(near) => near(first.map(isize::cast_unsigned)).into_iter().for_each(strike),
                None => group.footprint.colliding(covered, scan.goal.gap, size, strike),
            }
        }
        Ok(())
    }
}
