//! What a search looks for, and by which method.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub(crate) struct Goal {
    pub minimum: bool,
    /// Whether holes, and places beyond the edge, count as 0.
    pub zero: bool,
    /// Whether a score is a mean instead of a sum. Only circles that differ in size need that.
    pub mean: bool,
    /// Whether it is enough to look at large placements that touch a hole or the edge.
    pub only_at_holes: bool,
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
        Self {
            minimum: false,
            zero: false,
            mean: false,
            only_at_holes: false,
            method,
            level,
            threads: 1,
            gap: 0,
        }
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

/// What a search ranks placements by.
///
/// The two differ only where placements differ in size, as circles do on a map in degrees.
///
/// ```
/// let best = polysum::TROMINOES.search().by(polysum::By::Mean).best(&[1, 2, 3, 7], 4)?;
/// assert_eq!((best.sum(), best.mean()), (12.into(), Some(4.0)));
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// The sum of the covered cells.
    #[default]
    Sum,
    /// Their mean. It avoids holes, and needs shapes of one size. On a sphere, each cell of a circle
    /// counts by its area.
    Mean,
}
