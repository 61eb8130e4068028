//! Cases for programs that choose among a cell's four neighbours, as for the T, and go wrong where
//! some of them are equal.

use std::collections::HashSet;

use fastrand::Rng;

use super::{Case, Maker};

/// Where the three levels of a neighbour lie in the range of values. All are above the background,
/// and none is the mean of the others.
const PERCENTS: [i64; 3] = [100, 80, 50];

impl Maker<'_> {
    /// A plus on a blank grid, so that the best sum takes its middle and its three largest arms.
    pub(super) fn ties(&mut self) -> Vec<Case> {
        let size = self.problem.nearest([self.side + 2; 2]);
        if size[0] < 3 {
            return Vec::new();
        }
        let middle @ [row, column] = size.map(|side| side / 2);
        let arms = [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];
        let case = |levels: [usize; 4]| {
            let values = levels.map(|level| self.problem.percent(PERCENTS[level]));
            let least = values.into_iter().fold(i64::MAX, i64::min);
            let mut case = self.blank("tied", size).mark([middle], least);
            case.marks.extend(arms.into_iter().zip(values));
            case
        };
        patterns().into_iter().map(case).collect()
    }
}

/// The levels of four arms, once for each choice of which are equal and which are the least.
fn patterns() -> Vec<[usize; 4]> {
    let every = (0..81).map(|code| [1, 3, 9, 27].map(|place| code / place % 3));
    let has_no_gap =
        |levels: &[usize; 4]| levels.iter().all(|&it| it == 0 || levels.contains(&(it - 1)));
    let mut patterns: Vec<_> = every.filter(has_no_gap).collect();
    // The larger arms then come in either order, and in the same one for every seed.
    Rng::with_seed(0).shuffle(&mut patterns);
    let mut known = HashSet::new();
    patterns.retain(|levels| {
        let equal = levels.map(|own| levels.map(|other| own == other));
        known.insert((equal, levels.map(|own| levels.iter().all(|&other| other <= own))))
    });
    patterns
}
