//! The one failing input that a report shows.

use crate::grid::{Cell, Grid};
use crate::trial::Trial;

/// An input on which the program fails, and what more runs have shown about it.
pub struct Example {
    pub grid: Grid,
    pub trial: Trial,
    /// A run on the same input that ended in another way.
    pub other_trial: Option<Trial>,
    /// The cells that add up to an answer that is too large, if they are known.
    pub counted: Vec<Cell>,
    /// Whether the program finds the best placement once all other cells have the lowest value.
    pub is_found_alone: bool,
}

impl Example {
    pub fn new(grid: Grid, trial: Trial) -> Self {
        Self { grid, trial, other_trial: None, counted: Vec::new(), is_found_alone: false }
    }
}
