//! Means of circles that differ in size: the exact mean, and bounds on it from lanes.
//!
//! On a sphere each cell counts by its area. The areas are rounded, so a mean has only 12 digits, and
//! is rounded to those before it is compared. Circles that differ in nothing else then tie.

use polysum_grid::Value;

use super::footprint::Footprint;
use crate::engine::block::{Block, RowSpan};
use crate::engine::lanes::{Lane, Scale};
use crate::engine::score::{Score, exact_sum};

/// A mean moves by less than this share when it is rounded.
const ROUNDING: f64 = 1e-11;
/// The same for the steps that work it out, as a share of the cells' magnitude.
const ERROR: f64 = 8.0 * f64::EPSILON;

/// The mean of the cells in some spans, none of which is a hole.
pub(super) fn exact(
    block: &Block,
    footprint: &Footprint,
    spans: &[RowSpan],
    minimum: bool,
) -> Score {
    let rows = spans.chunk_by(|one, next| one.0 == next.0).map(|spans| {
        let count = spans.iter().map(|span| span.1.len()).sum::<usize>() as f64;
        let area = footprint.sphere().map_or(1.0, |sphere| sphere.area(spans[0].0));
        let sum = Score::of(block.sum(spans.iter().cloned()), minimum).to_f64();
        (sum, count, area)
    });
    let rows: Vec<_> = rows.collect();
    let total = exact_sum(rows.iter().map(|(sum, _, area)| sum * area));
    let area = exact_sum(rows.iter().map(|(_, count, area)| count * area));
    // On level ground, this keeps the errors from tipping the last digit.
    let means = rows.iter().map(|(sum, count, _)| sum / count);
    let [least, most] = [f64::min, f64::max].map(|end| means.clone().reduce(end).unwrap_or(0.0));
    rounded((total / area).clamp(least, most))
}

pub(super) fn rounded(mean: f64) -> Score {
    Score(Value::Decimal(format!("{mean:.11e}").parse().unwrap_or(mean) + 0.0))
}

/// A bound for a mean of at most `mean`, which was worked out from cells of up to this `magnitude`.
/// It is quicker than [`rounded`], but settles no tie.
pub(super) fn above(mean: f64, magnitude: f64) -> f64 {
    mean + ERROR * magnitude + ROUNDING * mean.abs()
}

/// The same from below: no lower mean is rounded to this score or more.
pub(super) fn below(score: Score) -> f64 {
    score.to_f64() - ROUNDING * score.to_f64().abs()
}

/// About the highest cell such that no mean of cells up to it is rounded to more than `score`.
pub(super) fn highest_level(score: Score) -> f64 {
    let (mut low, mut high) = (below(score), above(score.to_f64(), 0.0));
    for _ in 0..20 {
        let middle = low.midpoint(high);
        *(if rounded(middle + ERROR * middle.abs()) <= score { &mut low } else { &mut high }) =
            middle;
    }
    low
}

/// What a sum of lanes says about a mean.
///
/// Each lane is multiplied by its cell's share of the largest area, and each sum is stretched to
/// `size` cells of that area. Lanes are not positive, so rounding towards 0 keeps the sum a bound.
#[derive(Clone, Copy)]
pub(super) struct MeanScale {
    /// The cell that a lane of 0 stands for, and what one less takes away.
    top: f64,
    unit: f64,
    /// What every lane is multiplied by too. Small integers would otherwise be lost to that rounding.
    gain: f64,
    size: f64,
    floor: f64,
    pub largest_area: f64,
}

impl MeanScale {
    pub fn new(scale: &Scale, size: usize, floor: i128, largest_area: f64) -> Self {
        let gain = (floor / scale.lowest_lane().min(-1)) as f64;
        let (top, unit) = (scale.top(), scale.unit());
        Self { top, unit, gain, size: size as f64, floor: floor as f64, largest_area }
    }

    /// Weighs the lanes of cells that have this area.
    #[inline(always)]
    pub fn weigh<L: Lane>(&self, area: f64, lanes: &mut [L]) {
        let factor = self.gain * area / self.largest_area * (1.0 - 4.0 * f64::EPSILON);
        for lane in lanes {
            *lane = L::truncated((lane.to_f64() * factor).clamp(self.floor, 0.0));
        }
    }

    /// The best mean of a circle whose stretched lanes add up to `sum`.
    pub fn bound(&self, sum: i128) -> Score {
        let mean = self.top + sum as f64 / (self.gain * self.size) * self.unit;
        rounded((mean + ERROR * (2.0 * self.top.abs() + mean.abs())).next_up())
    }

    /// The least sum that a circle needs to equal the leader.
    pub fn threshold(&self, leader: Option<Score>) -> i128 {
        let Some(least) = leader.map(below) else { return i128::MIN };
        let shortfall = least - self.top - ERROR * (2.0 * self.top.abs() + least.abs());
        (shortfall.next_down() / self.unit * (self.gain * self.size)).floor() as i128
    }
}
