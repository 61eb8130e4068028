//! Grids of middling size, for programs that lose placements by where they lie.

use polysum::Orientation;

use super::{Case, Maker};
use crate::Problem;
use crate::grid::Cell;
use crate::problem::{last_corner, placed};

const SIDES: std::ops::RangeInclusive<usize> = 12..=100;
const RANDOM_GRIDS: usize = 6;
/// Where programs cut a grid into bands or tiles. The last three are multiples of most other sizes.
const CUTS: [usize; 11] = [32, 48, 50, 64, 100, 128, 250, 256, 384, 400, 480];

impl Maker<'_> {
    pub(super) fn middling(&mut self) -> Vec<Case> {
        let case = |_| {
            let size = [(); 2].map(|()| self.rng.usize(SIDES));
            self.case("random", size, self.problem.low..=self.problem.high)
        };
        let mut cases: Vec<_> = (0..RANDOM_GRIDS).map(case).collect();
        // Where a row runs into the next, as in `row * 256 + column`, the start of each is lost.
        let (short, long) = (self.side + 1, self.problem.max_side);
        for size in [[short, long], [long, short]] {
            cases.extend(self.winning("middling", &self.problem.orientations()[0], size, [1, 1]));
        }
        cases
    }

    /// An orientation anywhere, or where one coordinate has two digits and the other has one. A key
    /// that joins the two as text takes such a cell for another.
    pub(super) fn amid_rivals(&mut self, index: usize) -> Option<Case> {
        let orientation = &self.problem.orientations()[index];
        let (near, far) = (1 + index % 5, 11 + index % 6);
        let (size, corner) = match index % 4 {
            0 => ([24, 100], [far, near]),
            1 => ([100, 24], [near, far]),
            _ => {
                let size = self.problem.nearest([(); 2].map(|()| self.rng.usize(SIDES)));
                (size, last_corner(orientation, size)?.map(|last| self.rng.usize(..=last)))
            }
        };
        self.winning("middling", orientation, size, corner)
    }

    /// The longest orientation across each cut, with just its first cell before it, and with just its
    /// last cell after it. Bands that overlap too little lose one of those, and so do tiles.
    pub(super) fn straddling(&mut self) -> Vec<Case> {
        let orientations = self.problem.orientations();
        let span = |orientation: &Orientation, axis: usize| {
            [orientation.height(), orientation.width()][axis]
        };
        let mut cases = Vec::new();
        for cut in CUTS {
            for axis in [0, 1] {
                let Some(longest) = orientations.iter().max_by_key(|it| span(it, axis)) else {
                    continue;
                };
                // The cut also halves the grid, as threads would.
                let mut size = [if cut <= 128 { *SIDES.start() } else { 0 }.max(self.side); 2];
                size[axis] = 2 * cut;
                for before in [1, span(longest, axis) - 1] {
                    let mut corner = [1; 2];
                    corner[axis] = cut - before;
                    cases.extend(self.winning("straddling", longest, size, corner));
                }
            }
        }
        let squarest = orientations
            .iter()
            .max_by_key(|it| (it.height().min(it.width()), it.cells()[0] == [0, 0]));
        for (cut, squarest) in [64, 100].into_iter().filter_map(|cut| Some((cut, squarest?))) {
            cases.extend(self.winning("straddling", squarest, [cut + self.side; 2], [cut - 1; 2]));
        }
        cases
    }

    /// The orientation as the only best placement, among cells that come close to its own.
    fn winning(
        &mut self,
        name: &'static str,
        orientation: &Orientation,
        size: [usize; 2],
        corner: Cell,
    ) -> Option<Case> {
        let Problem { low, high, .. } = *self.problem;
        let case = self.case(name, size, low..=low.max(high - 1));
        let last = last_corner(orientation, case.size)?;
        (corner[0] <= last[0] && corner[1] <= last[1])
            .then(|| case.mark(placed(orientation, corner), high))
    }
}
