//! What a search looks for, and by which method.

use std::fmt::Display;

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub minimum: bool,
    pub method: Method,
    /// The instruction set to use.
    pub level: Level,
    /// Whether errors spell options as command-line flags, as the reader's errors do.
    pub names_flags: bool,
}

impl Goal {
    /// How to set an option, for an error: `pass --nodata 7` or `call nodata(7)`.
    pub fn advice(self, option: &str, value: impl Display) -> String {
        if self.names_flags {
            format!("pass --{option} {value}")
        } else {
            format!("call {option}({value})")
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
