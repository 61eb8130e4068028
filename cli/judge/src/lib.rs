//! The offline judge behind `polysum judge`. It runs a program on seeded cases, shrinks the input
//! on which it fails, and says what the runs show.
//!
//! ```text
//! problem → cases → trials → smallest failure → shrink → probe → diagnosis
//! ```
//!
//! This crate is internal to `polysum-cli`. It returns values and never prints.

mod cases;
mod diagnosis;
mod error;
mod export;
mod grid;
mod judge;
mod probe;
mod problem;
mod process;
mod program;
mod runner;
mod shrink;
mod signal;
mod trial;

pub use error::Error;
pub use export::export;
pub use judge::{Failure, Judgement, Options, Progress, judge};
pub use problem::Problem;
pub use program::Solution;
pub use signal::obey_signal;
pub use trial::Verdict;
