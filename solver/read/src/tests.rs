//! Tests of the whole crate, which compare cells.

mod cells;
mod files;
mod forms;
#[cfg(feature = "geotiff")]
mod geotiff;
mod runs;
pub(crate) mod support;
