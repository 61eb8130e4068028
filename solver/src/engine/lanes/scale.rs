//! Chooses the unit of the lanes, and turns a sum of lanes back into a bound.

use polysum_grid::Value;

use crate::engine::score::{CellRange, LEAST_EXPONENT, Score, TIE_WIDTH, power_of_two, split};

/// The lowest floor for [`Arithmetic::Float`]. An `f32` has 24 bits, and a few are lost to rounding.
pub(crate) const LOWEST_FLOAT_FLOOR: i128 = -1 << 20;
/// The same for 64-bit lanes, which are computed in `f64`.
pub(crate) const LOWEST_DOUBLE_FLOOR: i128 = -1 << 51;

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The number of cells in a placement.
    size: usize,
    pub(super) range: CellRange,
    /// A unit is two to this power.
    pub(super) exponent: i32,
    /// The lowest lane. Holes get it too.
    pub(super) floor: i128,
    pub(super) arithmetic: Arithmetic,
}

#[derive(Clone, Copy)]
pub(super) enum Arithmetic {
    /// For integers. It holds the best cell.
    Integer(i64),
    /// For decimals, with `cell - best` taken in floating point. It holds the best cell.
    Float(f64),
    /// For decimals, with each cell rounded up to a number of units first. Where the cells are
    /// whole units, a bound is then the score itself, and settles ties. It holds the best cell in units.
    Fixed(i128),
}

impl Scale {
    /// Chooses the finest unit for which any `terms` lanes of a placement that could lead add up to
    /// more than `floor`. If `terms` is `size`, a sum over a hole therefore never reaches
    /// [`Scale::threshold`].
    ///
    /// For example, if the best cell is 100.0 and the leader 390.0, four cells can lead only by
    /// falling short of 400 by 10 or less. Above a floor of −8,192, that allows a unit of 1/512.
    #[inline]
    pub fn new(
        leader: Option<Score>,
        range: CellRange,
        size: usize,
        terms: usize,
        floor: i128,
    ) -> Self {
        let depth = -floor - 1;
        let (exponent, arithmetic) =
            if let [Value::Integer(worst), Value::Integer(best)] = [range.worst, range.best] {
                let spread = terms as i128 * (i128::from(best) - i128::from(worst));
                let needed = spread.min(integer_slack(size, best, leader)).max(0);
                let shift = depth.leading_zeros().saturating_sub(needed.leading_zeros());
                (shift as i32 + i32::from(needed >> shift > depth), Arithmetic::Integer(best))
            } else {
                let [worst, best] = [range.worst, range.best].map(Value::to_f64);
                let needed = (terms as f64 * (best - worst)).min(decimal_slack(size, best, leader));
                if needed <= 1e30 && floor >= LOWEST_FLOAT_FLOOR {
                    (bits(needed.max(1e-24) * 1.001 / depth as f64), Arithmetic::Float(best))
                } else {
                    let needed =
                        if needed.is_finite() { bits(needed) } else { 1026 + terms.ilog2() as i32 };
                    // Half of the depth is left for rounding, and the best cell has to fit an i128.
                    let exponent = (needed + 1 - depth.ilog2() as i32).max(bits(best) - 90);
                    let exponent = exponent.clamp(LEAST_EXPONENT, 1023);
                    (exponent, Arithmetic::Fixed(units(best, exponent)))
                }
            };
        Self { size, range, exponent, floor, arithmetic }
    }

    /// The cell that a lane of 0 stands for.
    pub fn top(&self) -> f64 {
        Self { size: 1, ..*self }.bound(0).to_f64()
    }

    pub fn unit(&self) -> f64 {
        power_of_two(self.exponent)
    }

    /// No cell has a lower lane.
    pub fn lowest_lane(&self) -> i128 {
        let spread = self.top() - self.range.worst.to_f64();
        ((-1.001 * spread / self.unit()) as i128).saturating_sub(1).max(self.floor)
    }

    /// Whether a bound is the score itself.
    pub fn is_exact(&self) -> bool {
        matches!(self.arithmetic, Arithmetic::Integer(_)) && self.exponent == 0
    }

    pub fn is_much_finer_than(&self, other: &Self) -> bool {
        self.exponent + 4 <= other.exponent
    }

    /// The best score of a placement whose lanes add up to `sum`.
    #[inline]
    pub fn bound(&self, sum: i128) -> Score {
        let (size, unit) = (self.size as i128, || power_of_two(self.exponent));
        Score(match self.arithmetic {
            Arithmetic::Integer(best) => {
                let bound = size * i128::from(best) + (sum << self.exponent);
                Value::Integer(bound.try_into().unwrap_or(i64::MIN))
            }
            // These round once, as an exact sum does, so a bound never falls below its score.
            Arithmetic::Float(best) => {
                Value::Decimal((self.size as f64).mul_add(best, sum as i64 as f64 * unit()))
            }
            Arithmetic::Fixed(best) => Value::Decimal((size * best + sum) as f64 * unit()),
        })
    }

    /// The least sum of lanes that a placement needs to equal the leader.
    #[inline]
    pub fn threshold(&self, leader: Option<Score>) -> i128 {
        let size = self.size as i128;
        let [worst, best] = [self.range.worst, self.range.best].map(Value::to_f64);
        let in_units = |needed: f64| needed * (1.0 + 1e-12) / power_of_two(self.exponent);
        let needed = match (self.arithmetic, self.range.worst) {
            (Arithmetic::Integer(best), Value::Integer(worst)) => {
                let spread = size * (i128::from(best) - i128::from(worst));
                spread.min(integer_slack(self.size, best, leader)) >> self.exponent
            }
            (Arithmetic::Fixed(best_units), _) => {
                let spread = size.saturating_mul(best_units - units(worst, self.exponent));
                let slack = in_units(decimal_slack(self.size, best, leader)) as i128;
                spread.min(slack.saturating_add(size))
            }
            _ => {
                let spread = self.size as f64 * (best - worst);
                (in_units(spread.min(decimal_slack(self.size, best, leader))) as i64).into()
            }
        };
        -needed.max(-1)
    }
}

/// Returns `size * best - leader`: how far a placement may fall short of `size` copies of the best
/// cell, and still lead.
#[inline]
fn integer_slack(size: usize, best: i64, leader: Option<Score>) -> i128 {
    let leader = match leader {
        None => return i128::MAX,
        Some(Score(Value::Integer(score))) => score,
        Some(Score(Value::Decimal(score))) => {
            (score - TIE_WIDTH * score.abs().min(1e20)).floor() as i64
        }
    };
    size as i128 * i128::from(best) - i128::from(leader)
}

/// Returns `size * best - leader`, plus the tolerance for ties, so that a tie is not ruled out.
fn decimal_slack(size: usize, best: f64, leader: Option<Score>) -> f64 {
    let leader = leader.map_or(f64::NEG_INFINITY, Score::to_f64).min(f64::MAX);
    (size as f64).mul_add(best, -leader) + TIE_WIDTH * leader.abs()
}

/// The least `n` with `|decimal| < 2^n`. For a subnormal number it may be a larger `n`.
fn bits(decimal: f64) -> i32 {
    split(decimal).1 + 53
}

/// Returns `decimal / 2^exponent`, rounded up. A result below about `-2^124` is cut off there.
#[inline]
pub(super) fn units(decimal: f64, exponent: i32) -> i128 {
    let (mantissa, own) = split(decimal);
    match own - exponent {
        shift @ 0.. => i128::from(mantissa) << shift.min(72),
        shift => (-(-mantissa >> (-shift).min(63))).into(),
    }
}
