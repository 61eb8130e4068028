//! Cases for programs that count what is not a shape, or that skip what looks unpromising.

use fastrand::Rng;
use polysum::Orientation;

use super::{Case, Maker, Pattern, Stage};
use crate::Problem;
use crate::grid::{self, Cell, Grid};
use crate::problem::{SMALL_SLACK, last_corner, placed};

/// Enough for every four cells in a 4×4 box to turn up, unless they are a tetromino.
const SCATTERED_GRIDS: usize = 24;
const MAX_SCATTERED_SIDE: usize = 32;

impl Maker<'_> {
    /// Equal cells expose a wrong number of cells, an overflow, and a wrong start for the best sum.
    /// A lone high cell exposes a cell that counts twice.
    pub(super) fn extremes(&mut self) -> Vec<Case> {
        let Problem { low, high, .. } = *self.problem;
        let mut cases = Vec::new();
        for side in [self.side, self.side + 3] {
            let size = self.problem.nearest([side; 2]);
            cases.push(self.case("lowest", size, low..=low).at(Stage::Opening));
            cases.push(self.case("highest", size, high..=high).at(Stage::Opening));
            for cell in [[0, 0], size.map(|side| side / 2), size.map(|side| side - 1)] {
                cases.push(self.blank("spike", size).mark([cell], high).at(Stage::Screen));
            }
        }
        cases
    }

    /// Grids as full of high cells as can be while no shape lies wholly on them. A program that
    /// joins cells that are apart, touch at a corner or form another shape finds too much here.
    ///
    /// Each takes longer to make in a larger set, which `stride` makes up for.
    pub(super) fn scattered(&mut self, stride: usize) -> Vec<Case> {
        let size = self.problem.nearest([self.problem.min_side + SMALL_SLACK; 2]);
        let area = size.map(|side| side.min(MAX_SCATTERED_SIDE));
        let mut cells: Vec<_> = grid::cells(area).collect();
        // They are the same for every seed, since a rare pattern must not depend on luck.
        let (mut rng, mut cases) = (Rng::with_seed(0), Vec::new());
        for round in (0..SCATTERED_GRIDS).step_by(stride.min(SCATTERED_GRIDS / 4)) {
            rng.shuffle(&mut cells);
            let stage = if round < 4 { Stage::Screen } else { Stage::Rest };
            let pattern =
                (self.problem.low < self.problem.high).then(|| Pattern::Scattered(cells.clone()));
            cases.push(Case { pattern, ..self.blank("scattered", size).at(stage) });
        }
        cases
    }

    /// The orientation cut in two by an edge, as a negative index or a flat array would join it.
    pub(super) fn wrapped(&mut self, orientation: &Orientation) -> Vec<Case> {
        let size @ [rows, columns] = self.problem.nearest([self.side + 2; 2]);
        let Some([bottom, right]) = last_corner(orientation, size) else { return Vec::new() };
        let over_the_bottom = (bottom + 1..rows).map(|top| ([top, right / 2], 0));
        let over_the_side = (right + 1..columns)
            .flat_map(|left| [0, 1].map(|rows_down| ([bottom / 2, left], rows_down)));
        (over_the_bottom.chain(over_the_side))
            .map(|(corner, rows_down)| self.cut(orientation, size, corner, rows_down))
            .collect()
    }

    /// Lone high cells in the first and last column of the widest grid, and in the first and last
    /// row of the tallest. No shape covers two of them, but one that runs off an edge can, however
    /// many spare cells its array has in between.
    pub(super) fn seams(&mut self) -> [Case; 2] {
        let spans = self.problem.orientations().iter().map(|o| o.height().max(o.width()));
        // The spacings on the two edges differ by 1, so that their cells meet at every offset.
        let span = spans.max().unwrap_or(1);
        let size = self.problem.nearest([span * (span + 4), self.problem.max_side]);
        let edge = |column, spacing| (0..size[0]).step_by(spacing).map(move |row| [row, column]);
        let cells = edge(0, span).chain(edge(size[1] - 1, span + 1));
        let turned = |[row, column]: Cell| [column, row];
        [
            self.blank("seam", size).mark(cells.clone(), self.problem.high),
            self.blank("seam", turned(size)).mark(cells.map(turned), self.problem.high),
        ]
    }

    /// The orientation with high cells at its two ends and low ones between. Every cell around its
    /// box is a better next step, so a greedy search turns away wherever it starts.
    pub(super) fn lure(&mut self, orientation: &Orientation) -> Option<Case> {
        let Problem { low, high, .. } = *self.problem;
        let around = self.problem.percent(10);
        let case = self.case("lure", [self.side + 2; 2], around..=around);
        let corner @ [top, left] = last_corner(orientation, case.size)?.map(|last| last / 2);
        let cells = placed(orientation, corner);
        let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| [a, b]));
        let ends = pairs.max_by_key(|&[a, b]| grid::steps(a, b))?;
        let its_box = grid::cells([orientation.height(), orientation.width()]);
        let case = case.mark(its_box.map(|[row, column]| [top + row, left + column]), low);
        Some(case.mark(cells, high.min(low + 1)).mark(ends, high))
    }

    /// What passes the right edge comes back at the left, `rows_down` further down.
    fn cut(
        &mut self,
        orientation: &Orientation,
        size: [usize; 2],
        corner: Cell,
        rows_down: usize,
    ) -> Case {
        let [rows, columns] = size;
        let wrap =
            |[row, column]: Cell| [(row + column / columns * rows_down) % rows, column % columns];
        let cells = placed(orientation, corner).into_iter().map(wrap);
        self.blank("wrapped", size).mark(cells, self.problem.high)
    }

    /// The orientation where a greedy or pruned search has reason to look elsewhere.
    pub(super) fn decoys(&mut self, orientation: &Orientation) -> Vec<Case> {
        let Problem { low, high, .. } = *self.problem;
        let size = self.problem.nearest([self.side + 4; 2]);
        let Some(last) = last_corner(orientation, size) else { return Vec::new() };
        let (early, late) = (placed(orientation, [0, 0]), placed(orientation, last));
        let (middling, nearly) = (self.problem.percent(60), low.max(high - 1));
        let weak_link = late[self.rng.usize(..late.len())];
        vec![
            // The largest cell is no part of the answer.
            self.blank("decoy", size).mark(late.clone(), middling).mark([[0, 0]], high),
            // The answer beats an earlier one by 1, so a bound that is too low by 1 cuts it off.
            (self.blank("decoy", size).mark(early.clone(), high).mark([early[0]], nearly))
                .mark(late.clone(), high),
            // The answer leads through a cell that is lower than all around it.
            (self.case("decoy", size, self.problem.percent(10)..=self.problem.percent(30)))
                .mark(late, high)
                .mark([weak_link], low),
        ]
    }
}

/// Raises each of the cells of a blank grid in turn, unless that would complete a shape.
pub fn scatter(problem: &Problem, cells: &[Cell], grid: &mut Grid) {
    for &cell in cells {
        grid[cell] = problem.high;
        if problem.orientations().iter().any(|o| lies_through(o, cell, grid)) {
            grid[cell] = problem.low;
        }
    }
}

/// Whether the orientation can cover `cell` and lie wholly on cells that equal it.
fn lies_through(orientation: &Orientation, cell: Cell, grid: &Grid) -> bool {
    orientation.cells().iter().any(|anchor| {
        orientation.cells().iter().all(|other| {
            let row = (cell[0] + other[0]).wrapping_sub(anchor[0]);
            let column = (cell[1] + other[1]).wrapping_sub(anchor[1]);
            row < grid.size[0] && column < grid.size[1] && grid[[row, column]] == grid[cell]
        })
    })
}
