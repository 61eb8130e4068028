//! Searches some squares: in 32-bit lanes, and again for as long as rounding leaves too many nominees.
//!
//! A better leader allows a finer unit, so the same lanes are tried again after a sample of the
//! nominees has raised the leader. As in quickselect, each sample leaves a fraction of the nominees,
//! however many powers of two lie between their sums. If the unit stays the same, the lanes widen.

use std::cmp::Reverse;

use polysum_grid::error::Result;
use polysum_grid::{Value, View};

use super::anchors::{Anchors, Memory};
use super::group::Large;
use super::mean;
use super::square::Square;
use super::totals::resize;
use crate::engine::block::Point;
use crate::engine::lanes::{LOWEST_DOUBLE_FLOOR, LOWEST_FLOAT_FLOOR, Lane};
use crate::engine::leader::Candidate;
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score};
use crate::engine::taken::Taken;

/// The lowest 128-bit lane. The sum of 2³⁶ of them does not overflow.
const WIDEST_FLOOR: i128 = -1 << 90;
/// A shape with more cells leaves too few bits of a 32-bit lane to rule out anything.
const MOST_NARROW_CELLS: usize = 1 << 16;

/// Memory that is used again for each patch.
#[derive(Default)]
pub(crate) struct Tables {
    /// Whether narrow lanes have failed to rule out most of a patch, as where many placements tie.
    pub(super) needs_wide_lanes: bool,
    narrow: Memory<i32>,
    wide: Memory<i64>,
}

/// Offers the leader the best placement in `squares`, tightens their bounds, and drops those that
/// turn out to have no placement.
pub(super) fn search(
    scan: &mut Scan,
    group: &Large,
    range: CellRange,
    squares: &mut Vec<Square>,
    struck: Option<&Taken>,
    tables: &mut Tables,
) -> Result<()> {
    let count = squares.len();
    let mut task =
        Task { scan, group, range, hopeful: std::mem::take(squares), settled: squares, struck };
    if !tables.needs_wide_lanes {
        while task.pass(LOWEST_FLOAT_FLOOR, &mut tables.narrow)? {}
        tables.needs_wide_lanes = task.hopeful.len() > 8 + count / 2;
    }
    while task.pass(LOWEST_DOUBLE_FLOOR, &mut tables.wide)? {}
    while task.pass::<i128>(WIDEST_FLOOR, &mut Memory::default())? {}
    Ok(())
}

struct Task<'a, 'b> {
    scan: &'a mut Scan<'b>,
    group: &'a Large,
    range: CellRange,
    /// The squares that may still hold a better placement than the leader, and those that do not.
    hopeful: Vec<Square>,
    settled: &'a mut Vec<Square>,
    struck: Option<&'a Taken>,
}

impl Task<'_, '_> {
    /// Sweeps the hopeful squares once. Returns whether to do so again in the same lanes.
    fn pass<L: Lane>(&mut self, lowest: i128, memory: &mut Memory<L>) -> Result<bool> {
        if self.hopeful.is_empty() {
            return Ok(false);
        }
        let squares = self.hopeful.iter().map(|square| square.anchors);
        let mut anchors =
            Anchors::new(self.scan, (self.group, self.range), squares, lowest, memory);
        if lowest == LOWEST_FLOAT_FLOOR && anchors.size > MOST_NARROW_CELLS {
            return Ok(false);
        }
        let written = anchors.add_lanes()?;
        self.tighten(&anchors);
        if !self.settle() {
            return Ok(false);
        }
        anchors.strike_illegal(self.hopeful.iter().map(|square| square.anchors), self.struck)?;
        let Some(best) = self.tighten(&anchors) else { return Ok(false) };
        let best_sum = anchors.sum(best);
        self.decide(&anchors, best_sum, best);
        self.settle();

        // Another pass costs about as much as this many exact sums.
        let budget = 2 + written / anchors.size / 4;
        let mut nominees = self.nominees(&anchors, best)?;
        if nominees.len() > budget && self.scan.goal.mean {
            self.rule_out_level_ground(&mut anchors, &mut nominees)?;
        }
        if nominees.len() > budget && !anchors.is_exact() {
            let best_bound = anchors.bound(best_sum);
            if anchors.floor < LOWEST_FLOAT_FLOOR && !self.scan.goal.mean {
                self.ignore_uncovered_outliers(best_bound, anchors.size);
            }
            // A sample is worth its cost only if the best that it could find allows a finer unit.
            let mut is_finer = anchors.could_be_finer(Some(best_bound), self.range);
            if is_finer {
                let step = nominees.len() / budget;
                for &(sum, anchor) in nominees.iter().skip(step / 2).step_by(step) {
                    self.decide(&anchors, sum, anchor);
                }
                is_finer = anchors.could_be_finer(self.scan.leader.score(), self.range);
            }
            let has_wider_lanes = lowest != WIDEST_FLOOR;
            if is_finer || has_wider_lanes {
                self.settle();
                return Ok(is_finer);
            }
        }
        nominees.sort_unstable_by_key(|&(sum, anchor)| (Reverse(sum), anchor));
        for (sum, anchor) in nominees {
            self.decide(&anchors, sum, anchor);
        }
        self.settled.append(&mut self.hopeful);
        Ok(false)
    }

    /// Rounded sums cannot show that the many means on level ground are equal. But a mean is no
    /// higher than its highest cell, so a typical nominee bounds all that cover none above its score.
    fn rule_out_level_ground<L: Lane>(
        &mut self,
        swept: &mut Anchors<L>,
        nominees: &mut Vec<(L, [usize; 2])>,
    ) -> Result<()> {
        let (_, typical) = nominees[nominees.len() / 2];
        let Some(level) = self.offer(typical) else { return Ok(()) };
        swept.find_level(self.hopeful.iter().map(|it| it.anchors), mean::highest_level(level))?;
        for Square { anchors, bound } in &mut self.hopeful {
            let others = anchors.cells().filter(|&it| !swept.is_level(it)).map(|it| swept.sum(it));
            *bound = bound.tighter(others.max().map_or(level, |sum| swept.bound(sum).max(level)));
        }
        let on_the_level = nominees.iter().map(|&(_, it)| it).filter(|&it| swept.is_level(it));
        if let Some(first) = on_the_level.min() {
            self.offer(first);
        }
        nominees.retain(|&(_, anchor)| !swept.is_level(anchor) || self.could_lead(anchor, level));
        Ok(())
    }

    /// Lowers the range's best cell to what a placement that scores at most `bound` can cover.
    ///
    /// A huge cell that is taken, or out of every placement's reach, would otherwise keep the unit too
    /// coarse to tell the others apart. Its lane is then nonsense, but only struck anchors add it.
    fn ignore_uncovered_outliers(&mut self, bound: Score, size: usize) {
        let [Value::Decimal(worst), Value::Decimal(best)] = [self.range.worst, self.range.best]
        else {
            return;
        };
        let highest = (bound.to_f64().max(0.0) + size as f64 * worst.abs()) * 1.001;
        // Lanes are measured from this value in the cells' own type, so that has to hold it.
        let is_single = matches!(self.scan.block.cells, View::F32(_));
        let highest = if is_single { (highest as f32).next_up().into() } else { highest };
        self.range.best = Value::Decimal(best.min(highest));
    }

    /// Sets aside the squares that cannot beat the leader. Returns whether any is left.
    fn settle(&mut self) -> bool {
        let is_beaten = |square: &mut Square| {
            !self.scan.leader.would_lose_to(square.candidate(self.scan, self.group))
        };
        self.settled.extend(self.hopeful.extract_if(.., is_beaten));
        !self.hopeful.is_empty()
    }

    /// Lowers each hopeful square's bound to that of its best sum, and drops it if all its anchors
    /// are struck. Returns the first anchor with the best sum of all.
    fn tighten<L: Lane>(&mut self, swept: &Anchors<L>) -> Option<[usize; 2]> {
        let mut best: Option<(L, Reverse<[usize; 2]>)> = None;
        self.hopeful.retain_mut(|Square { anchors, bound }| {
            let own = swept.best_sum(*anchors);
            if own == L::MIN {
                return false;
            }
            if best.is_none_or(|(sum, Reverse(first))| (own, first) > (sum, anchors.start)) {
                let first = anchors.cells().find(|&anchor| swept.sum(anchor) == own);
                best = best.max(first.map(|first| (own, Reverse(first))));
            }
            *bound = bound.tighter(swept.bound(own));
            true
        });
        best.map(|(_, Reverse(anchor))| anchor)
    }

    /// The anchors whose sums could lead, with those sums, but for one that is `decided`.
    fn nominees<L: Lane>(
        &self,
        anchors: &Anchors<L>,
        decided: [usize; 2],
    ) -> Result<Vec<(L, [usize; 2])>> {
        let least = anchors.threshold(self.scan.leader.score());
        let all = self.hopeful.iter().flat_map(|square| {
            let latest = self.scan.leader.latest_start(square.bound);
            let summed = square.anchors.cells().map(|anchor| (anchors.sum(anchor), anchor));
            summed.filter(move |&(sum, anchor)| {
                sum >= least && self.first(anchor) <= latest && anchor != decided
            })
        });
        let mut nominees = Vec::new();
        resize(&mut nominees, all.clone().count())?;
        nominees.clear();
        nominees.extend(all);
        Ok(nominees)
    }

    fn first(&self, anchor: [usize; 2]) -> Point {
        self.group.first(self.scan.block.locate(anchor))
    }

    /// Sums the placement at an anchor exactly, if its sum of lanes shows that it could lead.
    fn decide<L: Lane>(&mut self, anchors: &Anchors<L>, sum: L, anchor: [usize; 2]) {
        if self.could_lead(anchor, anchors.bound(sum)) {
            self.offer(anchor);
        }
    }

    fn could_lead(&self, anchor: [usize; 2], bound: Score) -> bool {
        self.scan.leader.would_lose_to(self.candidate(anchor, bound))
    }

    /// Offers the leader the placement at an anchor, and returns its exact score.
    fn offer(&mut self, anchor: [usize; 2]) -> Option<Score> {
        let score = self.group.score(self.scan.block, self.scan.goal, anchor)?;
        self.scan.leader.offer(self.candidate(anchor, score));
        Some(score)
    }

    fn candidate(&self, anchor: [usize; 2], score: Score) -> Candidate {
        self.scan.candidate(self.group.orientation, self.first(anchor), score)
    }
}
