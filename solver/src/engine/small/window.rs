//! How lanes are laid out for the kernels of small shapes.

/// The rows of anchors that a kernel takes at once, so that they share their loads.
pub(crate) const STEP_ROWS: usize = 4;
/// The most columns of anchors in a tile. With this many, its lanes stay in the L1 cache.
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
