//! The formats that are read from a stream of bytes.

pub(crate) mod brackets;
pub(crate) mod flow;
pub(crate) mod foreign;
#[cfg(feature = "geotiff")]
pub(crate) mod geotiff;
pub(crate) mod lookalike;
pub(crate) mod npy;
pub(crate) mod raster;
mod sample;
