//! Puts one polyomino on a grid of numbers so that the cells under it have the largest sum.
//!
//! ```
//! let cells = [
//!     1, 2, 3, 4, 5,
//!     5, 4, 3, 2, 1,
//!     2, 3, 4, 5, 6,
//!     6, 5, 4, 3, 2,
//! ];
//! let best = polysum::TETROMINOES.best(&cells, 5)?;
//! assert_eq!(best.sum(), 19);
//! assert_eq!(best.shape(), "L");
//! assert_eq!(best.cells(), [[2, 2], [2, 3], [2, 4], [3, 2]]);
//! # Ok::<(), polysum::Error>(())
//! ```
//!
//! - [`Shapes`] is a set of shapes. [`TROMINOES`], [`TETROMINOES`] and [`PENTOMINOES`] are built
//!   in, [`shapes!`] compiles your own, and [`Shapes::parse`] makes one at run time.
//! - [`Search`] finds the smallest sum or the few best placements, lists them all, uses threads,
//!   and reads grids from text, CSV, `.npy` and rasters as a stream. Reading is the default feature `read`.
//!
//! Cells are `[row, column]`, counted from 0 at the top left. Unless [`Holes`] are zero, a placement
//! lies inside the grid and covers no hole. Among equal sums, the one with the lexicographically smallest list of
//! cells wins, whatever the method, the processor or the number of threads. Decimals are summed
//! exactly and rounded once, and two such sums are equal if they print the same, at 15 digits.
//!
//! # Debug builds
//!
//! Vector code that is not optimised runs about a thousand times slower. To keep your debug builds
//! and tests quick, put this in the `Cargo.toml` at the root of your project:
//!
//! ```toml
//! [profile.dev.package]
//! polysum = { opt-level = 3, debug = false }
//! polysum-grid = { opt-level = 3, debug = false }
//! polysum-plan = { opt-level = 3, debug = false }
//! polysum-read = { opt-level = 3, debug = false } # not with default-features = false
//! ```
//!
//! The kernel of a set from [`shapes!`] is compiled with the crate that calls the macro, so that
//! crate needs an entry too.

#![warn(clippy::must_use_candidate)]

// Each module uses only those below it: search, read, ground and target, placement, shapes, engine.
mod engine;
#[cfg(feature = "read")]
mod ground;
mod number;
#[cfg(test)]
mod oracle;
mod placement;
mod placements;
#[cfg(feature = "read")]
mod read;
mod search;
mod shapes;
mod target;
#[cfg(all(test, feature = "read"))]
mod tests;

pub use engine::{By, Holes, Method};
pub use number::Number;
pub use placement::Placement;
pub use placements::Placements;
#[cfg(feature = "read")]
pub use polysum_grid::MapUnit;
pub use polysum_grid::error::Result;
pub use polysum_grid::{Error, ErrorKind};
pub use polysum_plan::Symmetry;
#[cfg(feature = "read")]
pub use polysum_read::{Decimal, Header, SheetRange};
#[cfg(feature = "read")]
pub use read::{Excerpt, Overview, Report};
pub use search::{Cell, Search};
pub use shapes::{Orientation, PENTOMINOES, Shapes, TETROMINOES, TROMINOES};

/// Compiles drawings into a static [`Shapes`] whose search is fully unrolled.
///
/// ```
/// polysum::shapes! {
///     /// Rotated and reflected, which `free { … }` also says.
///     pub static PIECES = {
///         /// A comment may stand above a shape.
///         T = "###/.#.",
///         Plus = [".#.", "###", ".#."],
///     };
///     /// Rotated only.
///     static SKEWS = one_sided { S = [".##", "##."], Z = ["##.", ".##"] };
///     /// As drawn.
///     static HOURGLASS = fixed { Hourglass = ["###", ".#.", "###"] };
///     /// Every polyomino of two cells, in every orientation.
///     static DOMINOES = all(2);
///     /// Other sets, and one more shape.
///     static MORE = { ..polysum::TETROMINOES, ..DOMINOES, Plus = ".#./###/.#." };
/// }
///
/// let cells = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/// assert_eq!(PIECES.best(&cells, 3)?.sum(), 29);
/// assert_eq!(SKEWS.best(&cells, 3)?.shape(), "Z");
/// assert_eq!(HOURGLASS.best(&cells, 3)?.sum(), 35);
/// assert_eq!(DOMINOES.best(&cells, 3)?.sum(), 17);
/// assert_eq!(MORE.orientations().len(), 19 + 2 + 1);
/// # Ok::<(), polysum::Error>(())
/// ```
///
/// A drawing is one string with `/` between its rows, or its rows in brackets. In it, `#` is a cell
/// and `.` a gap. `all(2) { I = "##" }` names the shapes, and checks that they are all there.
///
/// `..SET` builds on another static set, from any crate, as [`Shapes::union`] does. It stands before
/// the drawings, and keeps its own symmetry and its compiled search. A set that names itself is a
/// compile error. Two that name each other wait for ever when they are first used, as any two lazy
/// statics would.
///
/// A mistake in a drawing is a compile error. The drawn orientations of one set may have 1,500 cells
/// in all, which takes in `all(6)`; larger sets are made at run time by [`Shapes::parse`] and
/// [`Shapes::all`]. A union that is past the limits of [`Shapes`] panics when it is first used.
#[macro_export]
macro_rules! shapes {
    ($($statics:tt)*) => {
        $crate::__private::shapes! { $crate $($statics)* }
    };
}

/// Runs the Rust examples in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/add-a-shape.md")]
#[doc = include_str!("../../docs/library.md")]
struct Manual;

/// What the output of [`shapes!`] needs. This is not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use polysum_macro::shapes;
    pub use polysum_plan::Reach;

    pub use crate::engine::small::unrolled::{Lanes, Unrolled};
    pub use crate::shapes::compiled::{cannot_build_on_itself, compiled, link, union, unroll};
}
