//! What a search looks for, and by which method.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub minimum: bool,
    /// Whether holes, and places beyond the edge, count as 0.
    pub zero: bool,
    pub method: Method,
    /// The instruction set to use.
    pub level: Level,
    /// The most threads, or 0 for one on each core.
    pub threads: usize,
    /// How many rows or columns several shapes keep between them.
    pub gap: usize,
}

impl Default for Goal {
    #[inline]
    fn default() -> Self {
        let (method, level) = (Method::default(), Level::new());
        Self { minimum: false, zero: false, method, level, threads: 1, gap: 0 }
    }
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

/// What a hole means to a search.
///
/// ```
/// use polysum::{Holes, TROMINOES};
///
/// let coast = [9.0, f64::NAN, 8.0, 1.0, 1.0];
/// assert_eq!(TROMINOES.best(&coast, 5)?.sum(), 10);
/// let best = TROMINOES.search().holes(Holes::Zero).best(&coast, 5)?;
/// assert_eq!((best.sum(), best.count()), (17.0.into(), 2));
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Holes {
    /// A placement covers no hole, and lies inside the grid. This suits heights and temperatures.
    #[default]
    Avoid,
    /// A hole adds 0, and so does everything beyond the edge. This suits counts, such as of people.
    ///
    /// The middle of an orientation's box may be any cell of the grid, if the placement covers at
    /// least one cell of the grid. Of two middle rows or columns, the first is the middle.
    Zero,
}
