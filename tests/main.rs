//! End-to-end tests: the `polysum` program, and the macro as other crates meet it.

mod circles;
mod docs;
mod formats;
mod geotiff;
mod judge;
mod links;
mod macro_errors;
mod outlines;
mod plot;
mod shapes;
mod sites;
mod solve;
mod support;
mod systems;
