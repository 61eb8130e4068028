//! Scores that no circle in some part of a raster beats, whatever its outline.

use polysum_grid::Rect;

use crate::engine::{Block, Goal};

/// The side of the squares of cells that are taken together.
pub(super) const SIDE: usize = 8;

pub(super) struct Bounds {
    pub size: [usize; 2],
    pub goal: Goal,
    /// For each square, the sum of its positive scores, or its best score if means are ranked.
    squares: Vec<Option<f64>>,
}

impl Bounds {
    pub fn new(grid: &Block, goal: Goal) -> Self {
        let of_square = |square: Rect| {
            let cells = square.cells().map(|[row, column]| row * grid.width + column);
            let numbers = cells.filter_map(|index| Some(grid.cells.get(index, true)?.to_f64()));
            together(goal, numbers.map(|cell| if goal.minimum { -cell } else { cell }))
        };
        Self {
            size: grid.size(),
            goal,
            squares: grid.own.split([SIDE; 2]).map(of_square).collect(),
        }
    }

    /// The bound for circles that reach so many rows and columns from a part. `None` if there are none.
    pub fn around(&self, part: Rect, reach: [f64; 2]) -> Option<f64> {
        let [rows, columns] = [0, 1].map(|axis| {
            let margin = (reach[axis] as usize).saturating_add(1);
            let end = part.end[axis].saturating_add(margin).min(self.size[axis]);
            part.start[axis].saturating_sub(margin) / SIDE..end.div_ceil(SIDE)
        });
        let width = self.size[1].div_ceil(SIDE);
        let squares = rows.flat_map(|row| &self.squares[row * width..][columns.clone()]);
        together(self.goal, squares.flatten().copied()).or(self.goal.zero.then_some(0.0))
    }
}

fn together(goal: Goal, scores: impl Iterator<Item = f64>) -> Option<f64> {
    if goal.mean {
        scores.reduce(f64::max)
    } else {
        scores.map(|score| score.max(0.0)).reduce(|sum, score| sum + score)
    }
}
