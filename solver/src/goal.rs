//! What a search looks for, and by which method.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub minimum: bool,
    pub method: Method,
    /// The instruction set to use.
    pub level: Level,
}

/// A way to search. All of them find the same placement.
///
/// ```
/// let search = polysum::TETROMINOES.search().method(polysum::Method::Dfs);
/// assert_eq!(search.best(&[1, 2, 3, 4, 5], 5)?.sum(), 14);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Bounds and SIMD kernels, for any shapes.
    #[default]
    Unrolled,
    /// Running sums over boxes, for the free tetrominoes.
    Window,
    /// Depth-first search along paths, for the free tetrominoes.
    Dfs,
}
