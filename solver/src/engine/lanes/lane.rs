//! The integer types that lanes have.

pub(crate) trait Lane: Copy + Default + Ord + Into<i128> {
    const MIN: Self;

    /// The value must fit the type.
    fn new(value: i128) -> Self;
    fn truncated(value: f64) -> Self;
    fn to_f64(self) -> f64;
    /// Wraps on overflow, as [`Lane::minus`] does.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn typed(lanes: &mut [Self]) -> Typed<'_>;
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
    ($($type:ty => $typed:expr),*) => {$(
        impl Lane for $type {
            const MIN: Self = Self::MIN;

            #[inline(always)]
            fn new(value: i128) -> Self {
                value as Self
            }

            #[inline(always)]
            fn truncated(value: f64) -> Self {
                value as Self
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
        }
    )*};
}
lanes!(i16 => |lanes| Typed::Narrow(Narrow::I16(lanes)), i64 => Typed::Wide);
lanes!(i32 => |lanes| Typed::Narrow(Narrow::I32(lanes)), i128 => |_| Typed::Other);
