//! Chooses which cell of each orientation lies on the anchor.
//!
//! Any choice is right, because the search visits every cell of the grid. A good one makes the
//! orientations overlap, so that there is more to factor out.

use crate::stencil::neighbours;
use crate::{Offset, Plan, Polyomino};

/// Bounds the time that refining takes. A round plans the whole set again for each of its sums, so
/// a set gets `EFFORT / cells²` rounds, and one of more than about 600 cells gets none.
const EFFORT: usize = 400_000;
const MAX_ROUNDS: usize = 4;

/// Anchors a small orientation at its most central cell.
pub(crate) fn centred(small: &Polyomino) -> Vec<Offset> {
    let cells: Vec<Offset> = small.cells().iter().map(|cell| cell.map(|n| n as i8)).collect();
    let spread = |from: &[i8; 2]| -> i32 {
        let squared = |to: &[i8; 2], axis: usize| i32::from(to[axis] - from[axis]).pow(2);
        cells.iter().map(|to| squared(to, 0) + squared(to, 1)).sum()
    };
    anchored_at(&cells, cells.iter().copied().min_by_key(spread).unwrap_or_default())
}

fn anchored_at(cells: &[[i8; 2]], [top, left]: [i8; 2]) -> Vec<Offset> {
    cells.iter().map(|[row, column]| [row - top, column - left]).collect()
}

impl Plan {
    /// Moves each anchor in turn to a neighbouring cell, if the plan then costs no more.
    ///
    /// This saves about a tenth of the operations and takes milliseconds, so it pays at compile time only.
    pub fn refined(mut self) -> Self {
        let cost = |plan: &Self| plan.operations() + plan.cells().len();
        let rounds = EFFORT / (self.sums.len() * self.size()).pow(2);
        let count = self.sums.len();
        for index in (0..rounds.min(MAX_ROUNDS)).flat_map(|_| 0..count) {
            let cells = &self.sums[index].cells;
            let around = neighbours([0, 0]).map(|cell| cell.map(|n| n as i8));
            let moves = around.into_iter().filter(|cell| cells.contains(cell));
            let mut plans = moves.map(|anchor| {
                let mut sums = self.sums.clone();
                sums[index].cells = anchored_at(cells, anchor);
                Self::anchored(sums)
            });
            if let Some(plan) = plans.find(|plan| cost(plan) <= cost(&self)) {
                self = plan;
            }
        }
        self
    }
}
