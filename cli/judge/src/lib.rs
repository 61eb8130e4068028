//! The offline judge behind `polysum judge`. It runs a program on seeded cases, shrinks the input
//! on which it fails, and says what the runs show.
//!
//! ```text
//! problem → cases → first failure → the cases that explain it → shrink → inspect → diagnosis
//! ```
//!
//! This crate is internal to `polysum-cli`. It returns values and never prints.

mod cases;
mod diagnosis;
mod error;
mod export;
mod grid;
mod input;
mod inquiry;
mod inspect;
mod judge;
mod limits;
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
pub use input::Input;
pub use judge::{Failure, Judgement, Options, Progress, judge};
pub use limits::Limits;
pub use problem::Problem;
pub use program::Solution;
pub use signal::obey_signal;
pub use trial::Verdict;
