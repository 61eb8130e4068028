//! Cases for arrays and buffers that are too small, for shortcuts that look at only some cells, and
//! for programs that are too slow.

use polysum::Orientation;

use super::{Case, Maker, Pattern};
use crate::Problem;
use crate::grid::{Cell, Grid};
use crate::problem::{last_corner, placed};

/// Over a thousand high cells fit on a grid of this side, which is still quick to search.
const CROWDED_SIDE: usize = 48;

impl Maker<'_> {
    /// The orientation at the far end of the widest and of the tallest grid, which are cheap.
    pub(super) fn strips(&mut self, orientation: &Orientation) -> Vec<Case> {
        let (short, long) = (self.side, self.problem.max_side);
        [[short, long], [long, short]]
            .into_iter()
            .filter_map(|size| self.in_the_far_corner(orientation, size))
            .collect()
    }

    /// Few grids of full size, since a right program may take seconds on each.
    pub(super) fn large(&mut self) -> Vec<Case> {
        let Problem { high, max_side, .. } = *self.problem;
        vec![
            // Whatever a program reads past the last row of a full array outweighs these cells.
            self.blank("lowest", [max_side, CROWDED_SIDE]),
            // A bound from the largest cell prunes nothing here.
            self.blank("spike", [max_side; 2]).mark([[max_side - 1; 2]], high),
        ]
    }

    /// Grids whose only best placement comes last, and wins by 1 over very many others.
    ///
    /// In `longest` it has the highest cells, as half the grid has, so that the text is long. In
    /// `outshone` its cells are lower than that half.
    pub(super) fn crowded(&mut self, stride: usize) -> Vec<Case> {
        let Problem { low, high, max_side, .. } = *self.problem;
        let orientations = self.problem.orientations();
        let most_cells = orientations.iter().map(|o| o.cells().len()).max().unwrap_or(1);
        let lower = ((high - low) / (most_cells as i64 + 2)).max(1);
        let mut cases = Vec::new();
        for orientation in orientations.iter().step_by(3 * stride) {
            cases.extend(self.in_a_crowd("outshone", orientation, [CROWDED_SIDE; 2], lower));
        }
        // An orientation that covers the very last cell needs the input to be read to its end.
        let ends_last = |o: &&Orientation| o.cells().contains(&[o.height() - 1, o.width() - 1]);
        let mut last = orientations.iter().filter(ends_last).chain(orientations).cycle();
        for (name, drop) in [("longest", 0), ("outshone", lower)] {
            for size in [[self.side, max_side], [max_side, self.side], [max_side; 2]] {
                cases.extend(last.next().and_then(|last| self.in_a_crowd(name, last, size, drop)));
            }
        }
        cases
    }

    /// The orientation in the far corner of a crowd, with cells that are `drop` below the highest.
    fn in_a_crowd(
        &mut self,
        name: &'static str,
        orientation: &Orientation,
        size: [usize; 2],
        drop: i64,
    ) -> Option<Case> {
        let Problem { low, high, .. } = *self.problem;
        let count = orientation.cells().len();
        // One such cell and a run of high ones come to 1 less than the placement.
        let filler = Some(high - count as i64 * drop - 1).filter(|&filler| filler >= low)?;
        let case = self.case(name, size, filler..=filler);
        let corner = last_corner(orientation, case.size)?;
        // A search that starts from high cells must not reach a lower placement by luck.
        let margin = if drop == 0 { 1 } else { 2 * count };
        let crowd = Crowd { period: count, clearing: corner.map(|n| n.saturating_sub(margin)) };
        let pattern = (count > 1).then_some(Pattern::Crowd(crowd));
        Some(Case { pattern, ..case }.mark(placed(orientation, corner), high - drop))
    }

    fn in_the_far_corner(&mut self, orientation: &Orientation, size: [usize; 2]) -> Option<Case> {
        let case = self.case("far-corner", size, self.problem.low..=self.problem.percent(50));
        let cells = placed(orientation, last_corner(orientation, case.size)?);
        Some(case.mark(cells, self.problem.high))
    }
}

/// High cells on half of a grid, in runs that are too short for a shape. With a period of 4:
///
/// ```text
/// ...#...#
/// ###.###.
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Crowd {
    period: usize,
    /// From this cell to the bottom right, there are none.
    clearing: Cell,
}

impl Crowd {
    pub fn fill(&self, high: i64, grid: &mut Grid) {
        for cell @ [row, column] in grid.cells() {
            // The last row is one of the long ones.
            let (has_runs, in_a_run) =
                ((grid.size[0] - row) % 2 == 1, (column + 1) % self.period > 0);
            if has_runs == in_a_run && (row < self.clearing[0] || column < self.clearing[1]) {
                grid[cell] = high;
            }
        }
    }
}
