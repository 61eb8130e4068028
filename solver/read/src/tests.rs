//! Tests of the whole crate, which compare cells.

mod cells;
mod forms;
mod runs;
pub(crate) mod support;
