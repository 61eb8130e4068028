//! Searches some squares: in 32-bit lanes, and again for as long as rounding leaves too many nominees.
//!
//! A better leader allows a finer unit, so the same lanes are tried again after a sample of the
//! nominees has raised the leader. As in quickselect, each sample leaves a fraction of the nominees,
//! however many powers of two lie between their sums. If the unit stays the same, the lanes widen.

use std::cmp::Reverse;

use fearless_simd::dispatch;
use polysum_grid::error::Result;
use polysum_grid::{Cells, Rect, Stored, Value, View, with_cells};

use super::footprint::Form;
use super::group::Large;
use super::layer::Layer;
use super::square::Square;
use super::sweep::Sweep;
use super::totals::{STRIP, Totals, resize};
use crate::engine::block::{Block, Point};
use crate::engine::lanes::{LOWEST_DOUBLE_FLOOR, LOWEST_FLOAT_FLOOR, Lane, Scale};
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

#[derive(Default)]
struct Memory<L> {
    totals: Totals<L>,
    sums: Vec<L>,
    /// For each anchor, the holes that it covers.
    holes: Vec<L>,
    band: Cells,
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
        let group = self.group;
        let mut sweep =
            Sweep::new(&group.footprint, self.hopeful.iter().map(|square| square.anchors));
        let size = sweep.size();
        if lowest == LOWEST_FLOAT_FLOOR && size > MOST_NARROW_CELLS {
            return Ok(false);
        }
        let floor = ((L::MIN.into() + 1) / size as i128).max(lowest);
        // Holes are counted apart, so only each single lane has to stay above the floor.
        let is_mean = self.scan.goal.mean;
        let scale_for = |leader, range| {
            if is_mean {
                Scale::of_means(leader, range, size, floor)
            } else {
                Scale::new(leader, range, size, 1, floor)
            }
        };
        let scale = scale_for(self.scan.leader.score(), self.range);
        let written = self.add_lanes(&sweep, &scale, size, memory)?;
        self.tighten(&sweep, &scale, &memory.sums);
        if !self.settle() {
            return Ok(false);
        }
        self.strike_illegal(&mut sweep, memory)?;
        let Some(best) = self.tighten(&sweep, &scale, &memory.sums) else { return Ok(false) };
        let best_sum = std::mem::replace(&mut memory.sums[sweep.index(best)], L::MIN);
        self.decide(&sweep, &scale, best_sum, best);
        self.settle();

        // Another pass costs about as much as this many exact sums.
        let budget = 2 + written / size / 4;
        let mut nominees = self.nominees(&sweep, &scale, &memory.sums)?;
        if nominees.len() > budget && !scale.is_exact() {
            let best_bound = scale.bound(best_sum.into());
            if floor < LOWEST_FLOAT_FLOOR && !is_mean {
                self.ignore_uncovered_outliers(best_bound, size);
            }
            // A sample is worth its cost only if the best that it could find allows a finer unit.
            let mut is_finer = scale_for(Some(best_bound), self.range).is_much_finer_than(&scale);
            if is_finer {
                let step = nominees.len() / budget;
                for &(sum, anchor) in nominees.iter().skip(step / 2).step_by(step) {
                    self.decide(&sweep, &scale, sum, anchor);
                }
                is_finer =
                    scale_for(self.scan.leader.score(), self.range).is_much_finer_than(&scale);
            }
            let has_wider_lanes = lowest != WIDEST_FLOOR;
            if is_finer || has_wider_lanes {
                self.settle();
                return Ok(is_finer);
            }
        }
        nominees.sort_unstable_by_key(|&(sum, anchor)| (Reverse(sum), anchor));
        for (sum, anchor) in nominees {
            self.decide(&sweep, &scale, sum, anchor);
        }
        self.settled.append(&mut self.hopeful);
        Ok(false)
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

    /// Gives each anchor a sum of `size` lanes. A circle with fewer cells is padded with cells of 0,
    /// so that one scale serves all rows. For a mean its sum is stretched instead.
    fn add_lanes<L: Lane>(
        &self,
        sweep: &Sweep,
        scale: &Scale,
        size: usize,
        memory: &mut Memory<L>,
    ) -> Result<usize> {
        let (Memory { totals, sums, band, .. }, goal) = (memory, self.scan.goal);
        let mut write = self.lane_writer(scale, band);
        // A place beyond the edge holds 0, so this finds the lane for 0. For a mean, it adds nothing.
        let mut zero = [L::default(); STRIP];
        write([-1, -1], [1, 1], &mut zero, STRIP);
        let padding = |layer: &Layer| L::new((size - layer.size) as i128 * zero[0].into());
        let written = sweep.run(goal.level, (totals, sums), &padding, &mut write)?;
        if goal.mean {
            sweep.stretch(goal.level, size, sums);
        }
        Ok(written)
    }

    /// Gives a sweep its lanes. `band` is memory for a part that has to be copied.
    fn lane_writer<L: Lane>(
        &self,
        scale: &Scale,
        band: &mut Cells,
    ) -> impl FnMut(Point, [usize; 2], &mut [L], usize) {
        let Scan { block, goal, .. } = &*self.scan;
        move |corner: Point, size: [usize; 2], lanes: &mut [L], stride: usize| {
            let (part, [down, right]) = block.clip(corner, size);
            // A flat shape that avoids the edges has no use for the lanes beyond them.
            let is_flat = matches!(self.group.footprint.form, Form::Flat { .. });
            let needs_no_zeros = part.size() == size && !(goal.zero && block.has_holes(part));
            if goal.mean || (is_flat && !goal.zero) || needs_no_zeros {
                if !part.is_empty() {
                    scale.write(block, *goal, part, &mut lanes[down * stride + right..], stride);
                }
                // For a mean on a sphere, they have to add nothing.
                for (row, lanes) in
                    lanes.chunks_mut(stride).take(if goal.mean { size[0] } else { 0 }).enumerate()
                {
                    let inside = if row.wrapping_sub(down) < part.size()[0] {
                        right..right + part.size()[1]
                    } else {
                        0..0
                    };
                    lanes[..inside.start].fill(L::default());
                    lanes[inside.end..size[1]].fill(L::default());
                }
            } else {
                let band = block.padded(corner, size, goal.zero, band);
                scale.write(&band, *goal, band.own, lanes, stride);
            }
        }
    }

    /// Lowers each hopeful square's bound to that of its best sum, and drops it if all its anchors
    /// are struck. Returns the first anchor with the best sum of all.
    fn tighten<L: Lane>(&mut self, sweep: &Sweep, scale: &Scale, sums: &[L]) -> Option<[usize; 2]> {
        let mut best: Option<(L, Reverse<[usize; 2]>)> = None;
        let level = self.scan.goal.level;
        self.hopeful.retain_mut(|Square { anchors, bound }| {
            let own = dispatch!(level, _ => sweep.best_sum(*anchors, sums));
            if own == L::MIN {
                return false;
            }
            if best.is_none_or(|(sum, Reverse(first))| (own, first) > (sum, anchors.start)) {
                let first = anchors.cells().find(|&anchor| sums[sweep.index(anchor)] == own);
                best = best.max(first.map(|first| (own, Reverse(first))));
            }
            // A sum is positive only if its anchor is about to be struck.
            *bound = bound.tighter(scale.bound(own.into().min(0)));
            true
        });
        best.map(|(_, Reverse(anchor))| anchor)
    }

    /// Gives the sum `L::MIN` to each anchor that has no placement, because of a hole, the edge, or
    /// a placement that was chosen before.
    fn strike_illegal<L: Lane>(&self, sweep: &mut Sweep, memory: &mut Memory<L>) -> Result<()> {
        let (Memory { totals, sums, holes, .. }, Scan { block, goal, .. }) = (memory, &*self.scan);
        let squares = self.hopeful.iter().map(|square| square.anchors);
        let anchors = squares.clone().reduce(Rect::join).expect("one is hopeful");
        let has_holes =
            !goal.zero && block.has_holes(block.reached(anchors, self.group.footprint.reach));
        if has_holes {
            sweep.retain(squares.clone());
            let mut write = |corner, size, lanes: &mut [L], stride| {
                mark_holes(block, corner, size, lanes, stride);
            };
            sweep.run(goal.level, (totals, holes), &|_| L::default(), &mut write)?;
        }
        for (row, columns) in
            squares.flat_map(|square| square.rows().map(move |row| (row, square.columns())))
        {
            let start = sweep.index([row, columns.start]);
            let sums = &mut sums[start..start + columns.len()];
            if has_holes {
                for (sum, &holes) in sums.iter_mut().zip(&holes[start..]) {
                    *sum = if holes == L::default() { *sum } else { L::MIN };
                }
            }
            let margin = if goal.zero { 0 } else { sweep.layer(row).margin };
            let struck = self.struck.map_or(0, |struck| struck.bits(row, columns.clone()));
            if struck != 0 || margin > 0 {
                for (place, (sum, column)) in sums.iter_mut().zip(columns).enumerate() {
                    let is_illegal = (struck >> place & 1 == 1)
                        | (column.min(block.width - 1 - column) < margin);
                    *sum = if is_illegal { L::MIN } else { *sum };
                }
            }
        }
        Ok(())
    }

    /// The anchors whose sums could lead, with those sums.
    fn nominees<L: Lane>(
        &self,
        sweep: &Sweep,
        scale: &Scale,
        sums: &[L],
    ) -> Result<Vec<(L, [usize; 2])>> {
        let least = L::new(scale.threshold(self.scan.leader.score()).max(L::MIN.into() + 1));
        let all = self.hopeful.iter().flat_map(|square| {
            let latest = self.scan.leader.latest_start(square.bound);
            let summed = square.anchors.cells().map(|anchor| (sums[sweep.index(anchor)], anchor));
            summed.filter(move |&(sum, anchor)| sum >= least && self.first(anchor) <= latest)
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
    fn decide<L: Lane>(&mut self, sweep: &Sweep, scale: &Scale, sum: L, anchor: [usize; 2]) {
        let nominee = self.scan.candidate(
            self.group.orientation,
            self.first(anchor),
            scale.bound_of(sum.into(), sweep.layer(anchor[0]).count),
        );
        if self.scan.leader.would_lose_to(nominee) {
            let runs = self.group.footprint.placed(anchor, self.scan.block.size());
            // A hollow shape can lie around the grid without covering a cell of it.
            if !runs.is_empty() {
                let Scan { block, goal, .. } = *self.scan;
                let (count, score) = (
                    runs.iter().map(|run| run.1.len()).sum(),
                    Score::of(block.sum(runs.into_iter()), goal.minimum),
                );
                let score = if goal.mean { score.mean(count) } else { score };
                self.scan.leader.offer(Candidate { score, ..nominee });
            }
        }
    }
}

/// Writes 1 for each hole in a part of the block, and 0 for every other place.
fn mark_holes<L: Lane>(
    block: &Block,
    corner: Point,
    size: [usize; 2],
    lanes: &mut [L],
    stride: usize,
) {
    lanes.fill(L::new(0));
    let (part, [down, right]) = block.clip(corner, size);
    for (line, cells) in (down..).zip(block.rows(part)) {
        with_cells!(cells, cells => for (lane, cell) in lanes[line * stride + right..].iter_mut().zip(cells) {
            *lane = L::new(cell.is_hole().into());
        });
    }
}
