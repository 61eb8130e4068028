//! Tests of the whole crate, which compare cells.

mod doubts;
mod dressed;
mod files;
mod forms;
#[cfg(feature = "geotiff")]
mod geotiff;
mod layouts;
mod runs;
mod signs;
pub(crate) mod support;
mod totals;
