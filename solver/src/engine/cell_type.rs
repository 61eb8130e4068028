//! What the engines ask of the five types in which cells are stored: to be compared in vectors, and
//! to be converted to [lanes](super::lanes) in vectors.

use fearless_simd::SimdElement;
use fearless_simd::prelude::*;
use polysum_grid::Stored;

/// A [`Scale`](super::lanes::Scale) in the terms of one type of cell.
#[derive(Clone, Copy)]
pub(super) struct Rule<T> {
    /// The tile's best cell, which becomes lane 0.
    pub best: T,
    pub minimum: bool,
    pub holes: bool,
    pub floor: i32,
    /// Divides integers by the unit.
    pub shift: u32,
    /// Divides decimals by the unit, and negates them in a search for the minimum.
    pub factor: f64,
}

pub(super) trait CellType: Stored + SimdElement + PartialOrd + From<bool> {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    const LOWEST: Self;
    const HIGHEST: Self;

    /// An integer hole is the type's lowest value, and must not count as the least cell. So where
    /// there may be holes, a `lowering` of 1 is subtracted first, which wraps a hole round to the
    /// highest value. A decimal hole is NaN, which no comparison picks.
    fn lowered(self, lowering: Self) -> Self;
    /// Adds it back. Returns `None` for a hole.
    fn raised(self, lowering: Self) -> Option<Self>;

    /// Converts as many cells as fill two vectors of `i32`, or one of `i16`.
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2];

    #[inline(always)]
    fn to_i16<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> S::i16s {
        let [low, high] = Self::to_i32(simd, run, rule);
        low.saturating_narrow(high)
    }
}

/// The items of [`CellType`] that serve comparisons.
macro_rules! compared_in {
    ($vector:ident, $lowest:ident..=$highest:ident, $lowered:expr, $raised:expr) => {
        type Vector<S: Simd> = S::$vector;

        const LOWEST: Self = Self::$lowest;
        const HIGHEST: Self = Self::$highest;

        #[inline(always)]
        fn lowered(self, lowering: Self) -> Self {
            $lowered(self, lowering)
        }

        #[inline(always)]
        fn raised(self, lowering: Self) -> Option<Self> {
            $raised(self, lowering)
        }
    };
}

/// Converts a vector of integer cells to lanes. `$hole` is the cell that stands for a hole.
macro_rules! integer_lanes {
    ($simd:ident, $cells:expr, $rule:ident, $lane:ty, $hole:expr) => {{
        // Inverting every bit reverses the order of integers, and keeps their distances.
        let (cells, flip, floor) = ($cells, -<$lane>::from($rule.minimum), $rule.floor as $lane);
        let shortfall = -(cells ^ flip) + (<$lane>::from($rule.best) ^ flip);
        let units = shortfall.cast_unsigned() >> $rule.shift;
        let lanes = -units.min(floor.unsigned_abs()).cast_signed();
        if $rule.holes { cells.simd_eq($hole).select(floor.simd_into($simd), lanes) } else { lanes }
    }};
}

impl CellType for i16 {
    compared_in!(i16s, MIN..=MAX, Self::wrapping_sub, Self::checked_add);

    #[inline(always)]
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2] {
        let ((low, high), hole) = (S::i16s::from_slice(simd, run).widen(), i32::from(Self::MIN));
        [integer_lanes!(simd, low, rule, i32, hole), integer_lanes!(simd, high, rule, i32, hole)]
    }

    #[inline(always)]
    fn to_i16<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> S::i16s {
        integer_lanes!(simd, S::i16s::from_slice(simd, run), rule, i16, Self::MIN)
    }
}

impl CellType for i32 {
    compared_in!(i32s, MIN..=MAX, Self::wrapping_sub, Self::checked_add);

    #[inline(always)]
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2] {
        let [low, high] = halves::<S, S::i32s>(simd, run);
        [
            integer_lanes!(simd, low, rule, i32, Self::MIN),
            integer_lanes!(simd, high, rule, i32, Self::MIN),
        ]
    }
}

impl CellType for i64 {
    compared_in!(i64s, MIN..=MAX, Self::wrapping_sub, Self::checked_add);

    #[inline(always)]
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2] {
        let mut lanes = [S::i32s::splat(simd, 0); 2];
        for (lanes, half) in lanes.iter_mut().zip(run.chunks_exact(S::i32s::LEN)) {
            let [low, high] = halves::<S, S::i64s>(simd, half);
            let low = integer_lanes!(simd, low, rule, i64, Self::MIN);
            *lanes = low.narrow(integer_lanes!(simd, high, rule, i64, Self::MIN));
        }
        lanes
    }
}

impl CellType for f32 {
    compared_in!(f32s, NEG_INFINITY..=INFINITY, |cell, _| cell, |cell, _| Some(cell));

    #[inline(always)]
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2] {
        let ([low, high], factor) = (halves::<S, S::f32s>(simd, run), rule.factor as Self);
        [
            rounded_up(simd, (low - rule.best) * factor, rule.floor),
            rounded_up(simd, (high - rule.best) * factor, rule.floor),
        ]
    }
}

impl CellType for f64 {
    compared_in!(f64s, NEG_INFINITY..=INFINITY, |cell, _| cell, |cell, _| Some(cell));

    #[inline(always)]
    fn to_i32<S: Simd>(simd: S, run: &[Self], rule: Rule<Self>) -> [S::i32s; 2] {
        let mut lanes = [S::i32s::splat(simd, 0); 2];
        for (lanes, half) in lanes.iter_mut().zip(run.chunks_exact(S::i32s::LEN)) {
            let [low, high] = halves::<S, S::f64s>(simd, half);
            let scaled = ((low - rule.best) * rule.factor).narrow((high - rule.best) * rule.factor);
            *lanes = rounded_up(simd, scaled, rule.floor);
        }
        lanes
    }
}

#[inline(always)]
fn halves<S: Simd, V: SimdBase<S>>(simd: S, cells: &[V::Element]) -> [V; 2] {
    [V::from_slice(simd, &cells[..V::LEN]), V::from_slice(simd, &cells[V::LEN..][..V::LEN])]
}

/// No lane is positive, so truncating rounds up. NaN fails the comparison, and lands on the floor.
#[inline(always)]
fn rounded_up<S: Simd>(simd: S, lanes: S::f32s, floor: i32) -> S::i32s {
    // The compiler makes one instruction of this, where the processor has one that treats NaN so.
    S::f32s::from_fn(
        simd,
        #[inline(always)]
        |place| greater(floor as f32, lanes[place]),
    )
    .to_int()
}

/// The lesser of the two, or `old` if `new` is NaN. [`greater`] treats NaN in the same way.
#[inline(always)]
pub(super) fn lesser<T: PartialOrd>(old: T, new: T) -> T {
    if new < old { new } else { old }
}

#[inline(always)]
pub(super) fn greater<T: PartialOrd>(old: T, new: T) -> T {
    if new > old { new } else { old }
}
