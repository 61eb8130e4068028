//! Gives each anchor of some squares a bound of its own, from one sweep over their lanes.
//!
//! This is where sums and means differ. The order in which [`refine`](super::refine) visits the
//! anchors is the same for both.

use fearless_simd::dispatch;
use polysum_grid::error::Result;
use polysum_grid::{Cells, Rect, Stored, Value, with_cells};

use super::group::Large;
use super::layer::Layer;
use super::mean::{self, MeanScale};
use super::sweep::Sweep;
use super::totals::{STRIP, Totals};
use crate::engine::block::Block;
use crate::engine::goal::Goal;
use crate::engine::lanes::{Lane, Scale};
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score};
use crate::engine::taken::Taken;

#[derive(Default)]
pub(super) struct Memory<L> {
    totals: Totals<L>,
    sums: Vec<L>,
    /// For each anchor, the cells of some kind that it covers.
    counts: Vec<L>,
    band: Cells,
}

/// Some anchors of one group, each with a sum of lanes. A better bound has a larger sum.
pub(super) struct Anchors<'a, L> {
    block: &'a Block<'a>,
    goal: Goal,
    group: &'a Large,
    sweep: Sweep<'a>,
    /// The lanes in each sum, and the lowest lane.
    pub size: usize,
    pub floor: i128,
    scale: Scale,
    /// What takes the place of the scale once the lanes are weighed, in a search for a mean.
    of_means: Option<MeanScale>,
    memory: &'a mut Memory<L>,
}

impl<'a, L: Lane> Anchors<'a, L> {
    /// No lane is below `lowest`, and the scale suits the scan's leader.
    pub fn new(
        scan: &Scan<'a>,
        (group, range): (&'a Large, CellRange),
        squares: impl Iterator<Item = Rect> + Clone,
        lowest: i128,
        memory: &'a mut Memory<L>,
    ) -> Self {
        let Scan { block, goal, .. } = *scan;
        let sweep = Sweep::new(&group.footprint, squares, goal.mean);
        let size = sweep.size();
        let floor = ((L::MIN.into() + 1) / size as i128).max(lowest);
        let scale = scale(goal, scan.leader.score(), range, size, floor);
        let of_means = goal.mean.then(|| {
            let largest_area =
                group.footprint.sphere().map(|it| it.largest_area(sweep.extent.rows()));
            MeanScale::new(&scale, size, floor, largest_area.unwrap_or(1.0))
        });
        Self { block, goal, group, sweep, size, floor, scale, of_means, memory }
    }

    /// Whether this leader and this range would allow a much finer unit.
    pub fn could_be_finer(&self, leader: Option<Score>, range: CellRange) -> bool {
        scale(self.goal, leader, range, self.size, self.floor).is_much_finer_than(&self.scale)
    }

    /// Whether a bound is the score itself.
    pub fn is_exact(&self) -> bool {
        self.scale.is_exact() && self.of_means.is_none()
    }

    /// Gives each anchor its sum, and returns the number of lanes written.
    pub fn add_lanes(&mut self) -> Result<usize> {
        if let Some(of_means) = self.of_means {
            return self.add_weighed_lanes(of_means);
        }
        let Self { block, goal, group, size, ref scale, ref sweep, .. } = *self;
        let Memory { totals, sums, band, .. } = &mut *self.memory;
        let mut write = |corner, size, lanes: &mut [L], stride| {
            let (part, [down, right]) = block.clip(corner, size);
            // A flat shape that avoids the edges has no use for the lanes beyond them.
            let needs_zeros = (goal.zero || group.footprint.sphere().is_some())
                && (part.size() != size || (goal.zero && block.has_holes(part)));
            if needs_zeros {
                let band = block.padded(corner, size, goal.zero, band);
                scale.write(&band, goal, band.own, lanes, stride);
            } else if !part.is_empty() {
                scale.write(block, goal, part, &mut lanes[down * stride + right..], stride);
            }
        };
        // A circle with fewer cells is padded with cells of 0, so that one scale serves all rows. A
        // place beyond the edge holds 0, so this finds the lane for that.
        let mut zero = [L::default(); STRIP];
        write([-1, -1], [1, 1], &mut zero, STRIP);
        let padding = |layer: &Layer| L::new((size - layer.size) as i128 * zero[0].into());
        sweep.run(goal.level, (totals, sums), &padding, &mut write)
    }

    /// The same for a mean, with each lane weighed by its cell's area.
    fn add_weighed_lanes(&mut self, of_means: MeanScale) -> Result<usize> {
        let Self { block, goal, group, size, ref scale, ref sweep, .. } = *self;
        let Memory { totals, sums, .. } = &mut *self.memory;
        let mut write = |corner, size, lanes: &mut [L], stride| {
            // What lies beyond the edge has to add nothing.
            let (part, [down, right]) = block.clip(corner, size);
            let (inside, rows) = (right..right + part.size()[1], down..down + part.size()[0]);
            if !part.is_empty() {
                scale.write(block, goal, part, &mut lanes[down * stride + right..], stride);
            }
            dispatch!(goal.level, _ => for (row, lanes) in lanes.chunks_mut(stride).take(size[0]).enumerate() {
                let inside = if rows.contains(&row) { inside.clone() } else { 0..0 };
                if !inside.is_empty() {
                    let area = group.footprint.sphere().map(|it| it.area(part.start[0] + row - down));
                    of_means.weigh(area.unwrap_or(1.0), &mut lanes[inside.clone()]);
                }
                lanes[..inside.start].fill(L::default());
                lanes[inside.end..size[1]].fill(L::default());
            });
        };
        let written = sweep.run(goal.level, (totals, sums), &|_| L::default(), &mut write)?;
        sweep.stretch(goal.level, size as f64 * of_means.largest_area, sums);
        Ok(written)
    }

    #[inline]
    pub fn sum(&self, anchor: [usize; 2]) -> L {
        self.memory.sums[self.sweep.index(anchor)]
    }

    /// The best sum in a square, which is `L::MIN` if all its anchors are struck.
    pub fn best_sum(&self, square: Rect) -> L {
        dispatch!(self.goal.level, _ => self.sweep.best_sum(square, &self.memory.sums))
    }

    /// A score that no placement with this sum beats.
    #[inline]
    pub fn bound(&self, sum: L) -> Score {
        // A sum is positive only if its anchor is about to be struck.
        let sum = sum.into().min(0);
        self.of_means.map_or_else(|| self.scale.bound(sum), |of_means| of_means.bound(sum))
    }

    /// The least sum that a placement needs to equal the leader.
    pub fn threshold(&self, leader: Option<Score>) -> L {
        let least =
            self.of_means.map_or_else(|| self.scale.threshold(leader), |it| it.threshold(leader));
        L::new(least.clamp(L::MIN.into() + 1, 1))
    }

    /// Gives the sum `L::MIN` to each anchor that has no placement, because of a hole, the edge, or
    /// a placement that was chosen before.
    pub fn strike_illegal(
        &mut self,
        squares: impl Iterator<Item = Rect> + Clone,
        struck: Option<&Taken>,
    ) -> Result<()> {
        let (block, goal) = (self.block, self.goal);
        let anchors = squares.clone().reduce(Rect::join).expect("one is hopeful");
        let has_holes =
            !goal.zero && block.has_holes(block.reached(anchors, self.group.footprint.reach));
        if has_holes {
            self.count(squares.clone(), f64::is_nan)?;
        }
        let (sweep, Memory { sums, counts: holes, .. }) = (&self.sweep, &mut *self.memory);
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
            let struck = struck.map_or(0, |struck| struck.bits(row, columns.clone()));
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

    /// Finds the anchors that cover only numbers up to `level`, for [`Self::is_level`].
    pub fn find_level(&mut self, squares: impl Iterator<Item = Rect>, level: f64) -> Result<()> {
        let sign = if self.goal.minimum { -1.0 } else { 1.0 };
        self.count(squares, |cell| cell.is_nan() || sign * cell > level)
    }

    pub fn is_level(&self, anchor: [usize; 2]) -> bool {
        self.memory.counts[self.sweep.index(anchor)] == L::default()
    }

    /// Counts for each anchor the cells that are `wanted`. A hole is NaN.
    fn count(
        &mut self,
        squares: impl Iterator<Item = Rect>,
        wanted: impl Fn(f64) -> bool,
    ) -> Result<()> {
        let (block, Memory { totals, counts, .. }) = (self.block, &mut *self.memory);
        let mut write = |corner, size, lanes: &mut [L], stride| {
            lanes.fill(L::new(0));
            let (part, [down, right]) = block.clip(corner, size);
            for (line, cells) in (down..).zip(block.rows(part)) {
                let lanes = lanes[line * stride + right..].iter_mut();
                with_cells!(cells, cells => for (lane, cell) in lanes.zip(cells) {
                    *lane = L::new(wanted(cell.or_nan()).into());
                });
            }
        };
        self.sweep.retain(squares);
        self.sweep.run(self.goal.level, (totals, counts), &|_| L::default(), &mut write).map(drop)
    }
}

/// The finest scale that tells which anchors could beat the leader.
fn scale(goal: Goal, leader: Option<Score>, range: CellRange, size: usize, floor: i128) -> Scale {
    let summed = |mean| Score(Value::Decimal(mean::below(mean) * size as f64));
    // Holes are counted apart, so only each single lane has to stay above the floor.
    Scale::new(leader.map(|it| if goal.mean { summed(it) } else { it }), range, size, 1, floor)
}
