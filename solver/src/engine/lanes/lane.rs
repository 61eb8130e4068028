//! The integer types that lanes have.

use fearless_simd::{Simd, SimdBase, i32x8, i64x4};

/// Near 1.5·2⁵², consecutive `f64`s differ by 1, so adding it puts a lane into the low bits.
pub(super) const ONES: f64 = (3_u64 << 51) as f64;

pub(crate) trait Lane: Copy + Default + Ord + Into<i128> {
    const MIN: Self;

    /// The value must fit the type, here and in [`Lane::truncated`].
    fn new(value: i128) -> Self;
    fn truncated(value: f64) -> Self;
    fn to_f64(self) -> f64;
    /// Wraps on overflow, as [`Lane::minus`] does.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn typed(lanes: &mut [Self]) -> Typed<'_>;

    /// Adds to each lane all those before it. There is a multiple of 16 of them.
    #[inline(always)]
    fn accumulate<S: Simd>(_: S, lanes: &mut [Self]) {
        let mut total = Self::default();
        for lane in lanes {
            total = total.plus(*lane);
            *lane = total;
        }
    }
}

/// Lanes by the way in which they are written.
pub(crate) enum Typed<'a> {
    Narrow(Narrow<'a>),
    Wide(&'a mut [i64]),
    Other,
}

pub(crate) enum Narrow<'a> {
    I16(&'a mut [i16]),
    I32(&'a mut [i32]),
}

macro_rules! lanes {
    ($($type:ty => $typed:expr $(, in $vector:ident by $($kept:literal)*)?);*) => {$(
        impl Lane for $type {
            const MIN: Self = Self::MIN;

            #[inline(always)]
            fn new(value: i128) -> Self {
                value as Self
            }

            #[inline(always)]
            #[allow(clippy::cast_lossless, reason = "only for some of the types")]
            fn truncated(value: f64) -> Self {
                // A cast saturates, which keeps it out of vectors.
                if Self::BITS <= 32 { (value.trunc() + ONES).to_bits() as Self } else { value as Self }
            }

            #[inline(always)]
            #[allow(clippy::cast_lossless, reason = "only for some of the types")]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            fn typed(lanes: &mut [Self]) -> Typed<'_> {
                $typed(lanes)
            }

            $(#[inline(always)]
            fn accumulate<S: Simd>(simd: S, lanes: &mut [Self]) {
                let zeros = $vector::splat(simd, 0);
                let (mut totals, mut before) = (zeros, [zeros; 3]);
                for run in lanes.chunks_exact_mut(zeros.len()) {
                    // Each step doubles the number of lanes that every place has added up, until
                    // that is a vector of them. The totals of the vector before hold the rest.
                    let (mut sums, mut steps) = ($vector::from_slice(simd, run), before.iter_mut());
                    $(if let Some(before) = steps.next() {
                        sums += std::mem::replace(before, sums).slide::<$kept>(sums);
                    })*
                    totals += sums;
                    totals.store_slice(run);
                }
            })?
        }
    )*};
}
lanes! {
    i16 => |lanes| Typed::Narrow(Narrow::I16(lanes));
    i32 => |lanes| Typed::Narrow(Narrow::I32(lanes)), in i32x8 by 7 6 4;
    i64 => Typed::Wide, in i64x4 by 3 2;
    i128 => |_| Typed::Other
}
