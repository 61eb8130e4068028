//! What a program has to solve, and which inputs are legal.

use std::ops::RangeInclusive;

use polysum::{Orientation, Shapes};

use crate::error::{Context, Error, Result};
use crate::grid::{self, Cell, Grid};

/// Each core holds one grid at a time, which takes 32 MB at this size.
const MAX_SIDE: usize = 2000;
/// The number of cases grows with a shape's cells, and their size with its box.
const MAX_SHAPE_CELLS: usize = 64;
const MAX_SHAPE_SIDE: usize = 16;
/// Times [`TIE_SCALE`], this is still within the solver's range for the largest shapes.
const MAX_VALUE: i64 = 1_000_000_000_000;
/// More than the cells of any two shapes, so that a bonus of 1 for each cell only settles ties.
const TIE_SCALE: i64 = 256;

/// A grid is small if no side is more than this much longer than it has to be.
pub const SMALL_SLACK: usize = 12;

/// Baekjoon 14500, or a sibling with other shapes, sizes or values.
#[derive(Debug)]
pub struct Problem {
    shapes: Shapes,
    pub(crate) min_side: usize,
    pub(crate) max_side: usize,
    /// The side of the smallest square grid that has room for every orientation.
    pub(crate) fitting_side: usize,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Problem {
    /// A problem whose grids have rows and columns within `size`, and cells within `values`.
    ///
    /// # Errors
    ///
    /// If a range is empty or too large, if a shape is too large, or if no shape fits on the
    /// largest grid.
    pub fn new(
        shapes: Shapes,
        size: RangeInclusive<usize>,
        values: RangeInclusive<i64>,
    ) -> Result<Self> {
        let ((min_side, max_side), (low, high)) = (size.into_inner(), values.into_inner());
        let sides = shapes.orientations().iter().map(|o| o.height().max(o.width()));
        let fitting_side = sides.fold(min_side, usize::max);
        let problem = Self { shapes, min_side, max_side, fitting_side, low, high };
        let size = format!("--size {min_side}..{max_side}");
        let values = format!("--values {low}..{high}");
        let too_large = problem.orientations().iter().find(|o| {
            o.cells().len() > MAX_SHAPE_CELLS || o.height().max(o.width()) > MAX_SHAPE_SIDE
        });
        Err(Error::new(if let Some(shape) = too_large {
            format!(
                "the judge takes shapes of up to {MAX_SHAPE_CELLS} cells in a \
                 {MAX_SHAPE_SIDE}×{MAX_SHAPE_SIDE} box, but one has {} cells in {}×{}",
                shape.cells().len(),
                shape.height(),
                shape.width()
            )
        } else if min_side > max_side {
            format!("{size} is empty; put the smaller number first")
        } else if low > high {
            format!("{values} is empty; put the smaller number first")
        } else if min_side == 0 || max_side > MAX_SIDE {
            format!("{size} must lie within 1..{MAX_SIDE}")
        } else if low < -MAX_VALUE || high > MAX_VALUE {
            format!("{values} must lie within -{MAX_VALUE}..{MAX_VALUE}")
        } else if !problem.allows([max_side; 2]) {
            format!("no shape fits on a {max_side}×{max_side} grid; widen {size}")
        } else {
            return Ok(problem);
        }))
    }

    /// The shapes to place.
    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    pub(crate) fn orientations(&self) -> &[Orientation] {
        self.shapes.orientations()
    }

    /// Whether a grid of this size is legal and has an answer.
    pub(crate) fn allows(&self, size: [usize; 2]) -> bool {
        size.iter().all(|side| (self.min_side..=self.max_side).contains(side))
            && self.orientations().iter().any(|o| o.height() <= size[0] && o.width() <= size[1])
    }

    /// The legal size that is nearest to `size`.
    pub(crate) fn nearest(&self, size: [usize; 2]) -> [usize; 2] {
        size.map(|side| side.clamp(self.min_side, self.max_side))
    }

    /// Whether any sensible program takes next to no time on a grid of this size.
    pub(crate) fn is_small(&self, size: [usize; 2]) -> bool {
        size[0].max(size[1]) <= self.fitting_side + SMALL_SLACK
    }

    /// The value that lies this far from the lowest to the highest.
    pub(crate) fn percent(&self, percent: i64) -> i64 {
        self.low + (self.high - self.low) * percent / 100
    }

    pub(crate) fn answer(&self, grid: &Grid) -> Result<i64> {
        let best = self.shapes.best(&grid.values, grid.size[1]).context("cannot solve a case")?;
        best.sum().try_into().context("cannot solve a case")
    }

    /// Every placement on a small grid, with its sum.
    pub(crate) fn placements(&self, grid: &Grid) -> impl Iterator<Item = (Placement, i64)> {
        self.orientations().iter().enumerate().flat_map(move |(orientation, shape)| {
            let corners = last_corner(shape, grid.size).map_or([0; 2], |last| last.map(|n| n + 1));
            grid::cells(corners).map(move |corner @ [top, left]| {
                let values = shape.cells().iter().map(|[r, c]| grid[[top + r, left + c]]);
                (Placement { orientation, corner }, values.sum())
            })
        })
    }

    /// One of the best placements on a small grid.
    pub(crate) fn best_placement(&self, grid: &Grid) -> Option<Placement> {
        self.placements(grid).max_by_key(|&(_, sum)| sum).map(|(placement, _)| placement)
    }

    pub(crate) fn cells_of(&self, placement: Placement) -> Vec<Cell> {
        placed(&self.orientations()[placement.orientation], placement.corner)
    }

    /// Whether `cells`, in row-major order, beat every other placement.
    pub(crate) fn is_only_best(&self, grid: &Grid, cells: &[Cell]) -> bool {
        // Tilt every tie against the cells, and see if they still win.
        let mut tilted = Grid::from_fn(grid.size, |cell| grid[cell] * TIE_SCALE + 1);
        for &cell in cells {
            tilted[cell] -= 2;
        }
        self.shapes.best(&tilted.values, grid.size[1]).is_ok_and(|best| best.cells() == cells)
    }

    #[cfg(test)]
    pub(crate) fn baekjoon() -> Self {
        Self::new(polysum::TETROMINOES.clone(), 4..=500, 1..=1000).unwrap()
    }
}

/// An orientation at a place in a grid.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// An index into the problem's orientations.
    pub orientation: usize,
    /// The top left cell of its box.
    pub corner: Cell,
}

/// The corner that puts an orientation at the bottom right of a grid, if it fits.
pub fn last_corner(orientation: &Orientation, [rows, columns]: [usize; 2]) -> Option<Cell> {
    Some([rows.checked_sub(orientation.height())?, columns.checked_sub(orientation.width())?])
}

pub fn placed(orientation: &Orientation, [top, left]: Cell) -> Vec<Cell> {
    orientation.cells().iter().map(|[row, column]| [top + row, left + column]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_not_an_only_best_even_where_it_wins() {
        let problem = Problem::baekjoon();
        let bar = [[0, 0], [0, 1], [0, 2], [0, 3]];
        let mut grid = Grid::from_fn([4, 4], |cell| if bar.contains(&cell) { 2 } else { 1 });
        assert!(problem.is_only_best(&grid, &bar));
        grid[[1, 0]] = 2;
        assert!(!problem.is_only_best(&grid, &bar));
    }
}
