//! Cases for arrays that are too small and programs that are too slow.

use polysum::Orientation;

use super::planted::{last_corner, placed};
use super::{Case, Maker};
use crate::Problem;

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
        let Problem { low, high, max_side, .. } = *self.problem;
        let mut cases = Vec::new();
        for size in [[20, 20], [33, 40], [70, 65], [101, 101], [max_side; 2]] {
            cases.push(self.case("random", size, low..=high));
            let orientations = self.problem.orientations();
            let orientation = &orientations[self.rng.usize(..orientations.len())];
            cases.extend(self.in_the_far_corner(orientation, size));
        }
        cases.push(self.case("highest", [max_side; 2], high..=high));
        // A bound from the largest cell prunes nothing here.
        cases.push(self.blank("spike", [max_side; 2]).mark([[max_side - 1; 2]], high));
        cases
    }

    fn in_the_far_corner(&mut self, orientation: &Orientation, size: [usize; 2]) -> Option<Case> {
        let case = self.case("far-corner", size, self.problem.low..=self.problem.percent(50));
        let cells = placed(orientation, last_corner(orientation, case.size)?);
        Some(case.mark(cells, self.problem.high))
    }
}
