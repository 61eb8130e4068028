//! Tests of the whole crate, which compare cells.

mod cells;
mod forms;
pub(crate) mod support;
