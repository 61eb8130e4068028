//! Gives each anchor of some squares a bound of its own, from one sweep over their lanes.
//!
//! This is where sums and means differ. The order in which [`refine`](super::refine) visits the
//! anchors is the same for both.

use fearless_simd::dispatch;
use polysum_grid::error::Result;
use polysum_grid::{Cells, Rect, Stored, with_cells};

use super::footprint::Form;
use super::group::Large;
use super::layer::Layer;
use super::sweep::Sweep;
use super::totals::{STRIP, Totals};
use crate::engine::block::{Block, Point};
use crate::engine::goal::Goal;
use crate::engine::lanes::{Lane, Scale};
use crate::engine::score::{CellRange, Score};
use crate::engine::taken::Taken;

#[derive(Default)]
pub(super) struct Memory<L> {
    totals: Totals<L>,
    sums: Vec<L>,
    /// For each anchor, the holes that it covers.
    holes: Vec<L>,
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
    memory: &'a mut Memory<L>,
}

impl<'a, L: Lane> Anchors<'a, L> {
    /// No lane is below `lowest`.
    pub fn new(
        (block, goal): (&'a Block<'a>, Goal),
        group: &'a Large,
        squares: impl Iterator<Item = Rect> + Clone,
        lowest: i128,
        memory: &'a mut Memory<L>,
    ) -> Self {
        let sweep = Sweep::new(&group.footprint, squares);
        let size = sweep.size();
        let floor = ((L::MIN.into() + 1) / size as i128).max(lowest);
        Self { block, goal, group, sweep, size, floor, memory }
    }

    /// The finest scale that tells which anchors could beat this score.
    pub fn scale(&self, leader: Option<Score>, range: CellRange) -> Scale {
        // Holes are counted apart, so only each single lane has to stay above the floor.
        if self.goal.mean {
            Scale::of_means(leader, range, self.size, self.floor)
        } else {
            Scale::new(leader, range, self.size, 1, self.floor)
        }
    }

    /// Gives each anchor its sum. A circle with fewer cells is padded with cells of 0, so that one
    /// scale serves all rows. For a mean its sum is stretched instead. Returns the lanes written.
    pub fn add_lanes(&mut self, scale: &Scale) -> Result<usize> {
        let Self { block, goal, group, size, ref sweep, .. } = *self;
        let Memory { totals, sums, band, .. } = &mut *self.memory;
        let mut write = lane_writer(block, goal, group, scale, band);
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

    #[inline]
    pub fn sum(&self, anchor: [usize; 2]) -> L {
        self.memory.sums[self.sweep.index(anchor)]
    }

    /// Strikes an anchor, and returns the sum that it had.
    pub fn take(&mut self, anchor: [usize; 2]) -> L {
        std::mem::replace(&mut self.memory.sums[self.sweep.index(anchor)], L::MIN)
    }

    /// The best sum in a square, which is `L::MIN` if all its anchors are struck.
    pub fn best_sum(&self, square: Rect) -> L {
        dispatch!(self.goal.level, _ => self.sweep.best_sum(square, &self.memory.sums))
    }

    /// A score that the placement at an anchor with this sum does not beat.
    pub fn bound(&self, scale: &Scale, sum: L, [row, _]: [usize; 2]) -> Score {
        scale.bound_of(sum.into(), self.sweep.layer(row).count)
    }

    /// Gives the sum `L::MIN` to each anchor that has no placement, because of a hole, the edge, or
    /// a placement that was chosen before.
    pub fn strike_illegal(
        &mut self,
        squares: impl Iterator<Item = Rect> + Clone,
        struck: Option<&Taken>,
    ) -> Result<()> {
        let (block, goal, sweep) = (self.block, self.goal, &mut self.sweep);
        let Memory { totals, sums, holes, .. } = &mut *self.memory;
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
}

/// Gives a sweep its lanes. `band` is memory for a part that has to be copied.
fn lane_writer<L: Lane>(
    block: &Block,
    goal: Goal,
    group: &Large,
    scale: &Scale,
    band: &mut Cells,
) -> impl FnMut(Point, [usize; 2], &mut [L], usize) {
    move |corner: Point, size: [usize; 2], lanes: &mut [L], stride: usize| {
        let (part, [down, right]) = block.clip(corner, size);
        // A flat shape that avoids the edges has no use for the lanes beyond them.
        let is_flat = matches!(group.footprint.form, Form::Flat { .. });
        let needs_no_zeros = part.size() == size && !(goal.zero && block.has_holes(part));
        if goal.mean || (is_flat && !goal.zero) || needs_no_zeros {
            if !part.is_empty() {
                scale.write(block, goal, part, &mut lanes[down * stride + right..], stride);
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
            scale.write(&band, goal, band.own, lanes, stride);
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
