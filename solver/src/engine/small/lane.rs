//! The lanes that the kernels for small shapes work in.

use fearless_simd::{Simd, SimdBase, SimdElement, SimdInt};

use crate::engine::lanes::Lane;

/// A type of lane for small shapes. They start in `i16`, and go on to `i64` in the tiles where that
/// cannot tell the placements apart.
pub(crate) trait VectorLane: Lane + SimdElement + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    /// The lanes in the widest vector.
    const WIDEST: usize = 64 / size_of::<Self>();
    /// Whether [`VectorLane::add_vectors`] saturates, which processors do for narrow lanes only.
    const SATURATES: bool = size_of::<Self>() == 2;

    fn add_vectors<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
}

macro_rules! lanes {
    ($($lane:ident in $vector:ident),*) => {$(
        impl VectorLane for $lane {
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn add_vectors<S: Simd>(a: S::$vector, b: S::$vector) -> S::$vector {
                if Self::SATURATES { a.saturating_add(b) } else { a + b }
            }
        }
    )*};
}
lanes!(i16 in i16s, i64 in i64s);
