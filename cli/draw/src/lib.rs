//! Draws what a search found: the outline of a placement, that outline as GeoJSON, and a heat map
//! of the grid as a PNG.
//!
//! This crate is internal to `polysum-cli`. It returns values and never prints.

pub mod geojson;
mod globe;
pub mod outline;
pub mod plot;
pub mod rounding;
mod seams;
pub mod site;
