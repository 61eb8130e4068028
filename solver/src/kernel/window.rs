//! What the kernels for small shapes read: the types of their lanes, and how those are laid out.

use fearless_simd::{Simd, SimdBase, SimdElement, SimdInt};

/// The rows of anchors that a kernel takes at once, so that they share their loads.
pub(crate) const STEP_ROWS: usize = 4;
/// The most columns of anchors in a tile, which then stays in the L1 cache.
pub(crate) const TILE_COLUMNS: usize = 256;
/// The lanes on each side of a staged row. They cover any reach, and fill whole cache lines.
pub(crate) const PADDING: usize = 32;
/// The lanes from one staged row to the next.
pub(crate) const STRIDE: usize = TILE_COLUMNS + 2 * PADDING;

/// A rectangle of anchors, among the lanes that a kernel reaches around them.
pub(crate) struct Window<'a, L> {
    pub lanes: &'a [L],
    /// The position of the top left anchor in `lanes`.
    pub origin: usize,
    pub stride: usize,
    /// A multiple of [`STEP_ROWS`].
    pub rows: usize,
    pub columns: usize,
}

/// `i16` for speed, or `i64` for the tiles in which that cannot tell the placements apart.
pub(crate) trait Lane: SimdElement + Ord + Into<i64> + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    const MIN: Self;
    const MAX: Self;
    /// The lanes in the widest vector.
    const WIDEST: usize = 64 / size_of::<Self>();
    /// Whether [`Lane::plus`] saturates, which processors do for narrow lanes only.
    const SATURATES: bool;

    fn plus<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
}

impl Lane for i16 {
    type Vector<S: Simd> = S::i16s;

    const MIN: Self = Self::MIN;
    const MAX: Self = Self::MAX;
    const SATURATES: bool = true;

    #[inline(always)]
    fn plus<S: Simd>(a: S::i16s, b: S::i16s) -> S::i16s {
        a.saturating_add(b)
    }
}

impl Lane for i64 {
    type Vector<S: Simd> = S::i64s;

    const MIN: Self = Self::MIN;
    const MAX: Self = Self::MAX;
    const SATURATES: bool = false;

    #[inline(always)]
    fn plus<S: Simd>(a: S::i64s, b: S::i64s) -> S::i64s {
        a + b
    }
}
