//! Geometry and planning for polysum: drawings → orientations → plan.
//!
//! The `shapes!` macro and the run-time path both start here, so this crate knows neither tokens
//! nor SIMD. It is internal, and its API may change in any release.

mod anchor;
mod drawing;
mod factor;
mod plan;
mod polyomino;
mod set;
mod share;
mod stencil;

pub use drawing::DrawingError;
pub use plan::{Node, Offset, Plan, Reach, Step, Sum};
pub use polyomino::Polyomino;
pub use set::{Orientation, SetError, ShapeSet, Symmetry};

/// The most cells in a small shape. Only small shapes are planned.
pub const MAX_CELLS: usize = 64;
/// The most rows or columns that a small shape spans.
pub const MAX_SPAN: usize = 16;
/// The most rows or columns that any shape spans.
pub const MAX_LARGE_SPAN: usize = 1024;
/// The most orientations in one set.
pub const MAX_ORIENTATIONS: usize = 4096;
/// The most cells over all orientations of a set, which is enough for any one shape.
const MAX_SET_CELLS: usize = 8 * MAX_LARGE_SPAN * MAX_LARGE_SPAN;
