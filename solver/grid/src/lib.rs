//! What the reader and the search share: values, cells with holes, a raster's map, the error, and a
//! grid held in memory. This crate is internal; depend on `polysum`.

mod cells;
pub mod error;
mod grid;
mod map;
mod memory;
mod nodata;
mod rect;
mod remedy;
mod sync;
#[cfg(test)]
mod tests;
mod value;

pub use cells::{Cells, Slice, Stored, View};
pub use error::{Error, ErrorKind};
pub use grid::Grid;
pub use map::{Geodesy, Ground, Map, MapUnit, System};
pub use memory::can_allocate;
pub use nodata::Nodata;
pub use rect::{Rect, rows_and_columns};
pub use sync::{into_inner, lock};
pub use value::Value;
