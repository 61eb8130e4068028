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

pub use drawing::DrawingError;
pub use plan::{Offset, Plan, Reach, Step, Sum, Value};
pub use polyomino::Polyomino;
pub use set::{Orientation, SetError, ShapeSet, Symmetry};

/// The most cells in one shape.
pub const MAX_CELLS: usize = 64;
/// The most rows or columns that one shape spans.
pub const MAX_SPAN: usize = 16;
/// The most orientations in one set.
pub const MAX_ORIENTATIONS: usize = 4096;
