//! The number types that kernels work in, and the cells that each can sum safely.
//!
//! A hole or a cell beyond the edge is replaced by a sentinel, so low that any sum over it loses.

use fearless_simd::{Simd, SimdBase, SimdElement};
use polysum_plan::MAX_CELLS;

use super::unrolled::{Sweep, Sweeps};
use crate::number::Value;

pub(crate) trait Lane: SimdElement + Send + Sync + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;
    /// The widest type of the same kind, through which lanes convert.
    type Wide: Lane<Wide = Self::Wide>;

    const LOWEST: Self;
    const HIGHEST: Self;
    /// What stands for a hole in cells that have been read.
    const HOLE: Self;
    /// Whether kernels take a fence. It doubles their code, which only the fastest lanes repay.
    const FENCED: bool = size_of::<Self>() == 2;

    /// The columns in two of the widest vectors.
    const PIECE: usize = 128 / size_of::<Self>();
    /// The most columns in a staged tile, which then stays in the L1 cache.
    const TILE: usize = 8 * Self::PIECE;
    /// A staged row has room for any shape's reach on both sides.
    const STRIDE: usize = Self::TILE + 2 * MARGIN;

    fn widen(self) -> Self::Wide;
    /// Wraps if the value does not fit, which [`Lane::holds`] rules out afterwards.
    fn narrow(wide: Self::Wide) -> Self;
    fn value(self) -> Value;
    fn times(self, factor: Self) -> Self;
    fn is_hole(self) -> bool;
    fn sweep(sweeps: &Sweeps) -> Sweep<Self>;

    /// The sentinel for shapes of `size` cells: the lowest value whose sums cannot overflow.
    fn sentinel(size: usize) -> Self;
    /// Whether no sum of `size` cells in `range`, or of sentinels among them, overflows.
    fn holds(range: [Self::Wide; 2], size: usize) -> bool;
    /// Whether `sum` is above every sum of `size` cells, up to `highest`, that has a sentinel.
    fn is_clear(sum: Self::Wide, highest: Self::Wide, size: usize) -> bool;
}

/// Covers any reach, and keeps a staged row's first anchor at the start of a cache line.
pub(crate) const MARGIN: usize = 32;

macro_rules! integer_lane {
    ($lane:ident, $vector:ident) => {
        impl Lane for $lane {
            type Vector<S: Simd> = S::$vector;
            type Wide = i64;

            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
            const HOLE: Self = Self::MIN;

            #[inline(always)]
            fn widen(self) -> i64 {
                self.into()
            }

            #[inline(always)]
            fn narrow(wide: i64) -> Self {
                wide as Self
            }

            fn value(self) -> Value {
                Value::Integer(self.into())
            }

            #[inline(always)]
            fn times(self, factor: Self) -> Self {
                self.wrapping_mul(factor)
            }

            #[inline(always)]
            fn is_hole(self) -> bool {
                self == Self::HOLE
            }

            fn sweep(sweeps: &Sweeps) -> Sweep<Self> {
                sweeps.$lane
            }

            fn sentinel(size: usize) -> Self {
                Self::MIN / size as Self
            }

            fn holds([lowest, highest]: [i64; 2], size: usize) -> bool {
                let total = |cell: i64| i128::from(cell) * size as i128;
                total(lowest) >= Self::MIN.into() && total(highest) <= Self::MAX.into()
            }

            fn is_clear(sum: i64, highest: i64, size: usize) -> bool {
                let others = i128::from(highest) * (size as i128 - 1);
                i128::from(sum) > i128::from(Self::sentinel(size)) + others
            }
        }
    };
}
integer_lane!(i16, i16s);
integer_lane!(i32, i32s);
integer_lane!(i64, i64s);

impl Lane for f64 {
    type Vector<S: Simd> = S::f64s;
    type Wide = Self;

    const LOWEST: Self = Self::NEG_INFINITY;
    const HIGHEST: Self = Self::INFINITY;
    const HOLE: Self = Self::NAN;

    #[inline(always)]
    fn widen(self) -> Self {
        self
    }

    #[inline(always)]
    fn narrow(wide: Self) -> Self {
        wide
    }

    fn value(self) -> Value {
        Value::Decimal(self)
    }

    #[inline(always)]
    fn times(self, factor: Self) -> Self {
        self * factor
    }

    #[inline(always)]
    fn is_hole(self) -> bool {
        self.is_nan()
    }

    fn sweep(sweeps: &Sweeps) -> Sweep<Self> {
        sweeps.f64
    }

    fn sentinel(_: usize) -> Self {
        Self::NEG_INFINITY
    }

    fn holds([lowest, highest]: [Self; 2], _: usize) -> bool {
        let limit = Self::MAX / (2 * MAX_CELLS) as Self;
        -limit <= lowest && highest <= limit
    }

    fn is_clear(sum: Self, _: Self, _: usize) -> bool {
        sum > Self::NEG_INFINITY
    }
}
