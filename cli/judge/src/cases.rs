//! The seeded cases. Each is a recipe, so that only the grids in use take memory.

mod large;
mod planted;
#[cfg(test)]
mod tests;
mod traps;

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::Problem;
use crate::grid::{Cell, Grid};
pub use planted::{Planted, Style};

/// Past this many orientations, they share out the cases that each would get.
const FULLY_TESTED: usize = 64;
/// A grid is small if no side is more than this much longer than it has to be.
const SMALL_SLACK: usize = 12;

/// Every case of the problem: the samples, and then the rest from small to large.
pub fn all(problem: &Problem, seed: u64) -> Vec<Case> {
    let mut maker = Maker { problem, side: problem.snug_side(), rng: Rng::with_seed(seed) };
    let mut cases = maker.extremes();
    let stride = problem.orientations().len().div_ceil(FULLY_TESTED);
    for (index, orientation) in problem.orientations().iter().enumerate() {
        cases.extend(maker.in_the_open(index));
        let more = [
            maker.everywhere(index),
            maker.uneven(index),
            maker.decoys(orientation),
            maker.wrapped(orientation),
            maker.strips(orientation),
        ];
        cases.extend(more.into_iter().flatten().skip(index % stride).step_by(stride));
    }
    cases.extend([maker.scattered(stride), maker.random(), maker.large()].into_iter().flatten());
    for case in &mut cases {
        planted::verify(problem, case);
    }
    cases.sort_by_key(|case| (!case.is_small(problem), case.area()));
    cases.splice(..0, maker.samples());
    // A narrow problem makes many cases alike.
    let mut known = HashSet::new();
    cases.retain(|case| problem.allows(case.size) && known.insert(case.identity()));
    cases
}

/// A background of random values, with chosen values in some cells.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: &'static str,
    pub size: [usize; 2],
    /// The placement that the solver has found to be the only best one.
    pub planted: Option<Planted>,
    background: RangeInclusive<i64>,
    marks: Vec<(Cell, i64)>,
    seed: u64,
}

impl Case {
    pub fn grid(&self) -> Grid {
        let mut rng = Rng::with_seed(self.seed);
        let mut grid = Grid::from_fn(self.size, |_| rng.i64(self.background.clone()));
        for &(cell, value) in &self.marks {
            grid[cell] = value;
        }
        grid
    }

    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Whether any sensible program takes next to no time on it.
    pub fn is_small(&self, problem: &Problem) -> bool {
        self.size.iter().all(|&side| side <= problem.min_side + SMALL_SLACK)
            || self.planted.is_some()
    }

    /// Cases that agree on this have the same grid.
    fn identity(&self) -> impl Eq + Hash + use<> {
        let (low, high) = self.background.clone().into_inner();
        let mut marks: BTreeMap<_, _> = self.marks.iter().copied().collect();
        marks.retain(|_, &mut value| low < high || value != low);
        (self.size, low, high, (low < high).then_some(self.seed), marks)
    }

    fn mark(mut self, cells: impl IntoIterator<Item = Cell>, value: i64) -> Self {
        self.marks.extend(cells.into_iter().map(|cell| (cell, value)));
        self
    }
}

/// What the makers of cases share. They are in this module's children.
struct Maker<'a> {
    problem: &'a Problem,
    /// [`Problem::snug_side`]
    side: usize,
    rng: Rng,
}

impl Maker<'_> {
    /// A case of the legal size that is nearest to `size`.
    fn case(&mut self, name: &'static str, size: [usize; 2], values: RangeInclusive<i64>) -> Case {
        let (size, seed) = (self.problem.nearest(size), self.rng.u64(..));
        Case { name, size, planted: None, background: values, marks: Vec::new(), seed }
    }

    /// A case with the lowest value in every cell.
    fn blank(&mut self, name: &'static str, size: [usize; 2]) -> Case {
        self.case(name, size, self.problem.low..=self.problem.low)
    }

    /// The samples of Baekjoon 14500, as far as they are legal.
    fn samples(&mut self) -> Vec<Case> {
        let first =
            [[1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [2, 3, 4, 5, 6], [6, 5, 4, 3, 2], [1, 2, 1, 2, 1]];
        let samples = [
            Grid::from_fn([5, 5], |[row, column]| first[row][column]),
            Grid::from_fn([4, 5], |[_, column]| column as i64 + 1),
            Grid::from_fn([4, 10], |[row, column]| (row + column) as i64 % 2 + 1),
        ];
        let legal = self.problem.low..=self.problem.high;
        (samples.iter())
            .filter(|grid| grid.values.iter().all(|value| legal.contains(value)))
            .map(|grid| Case {
                size: grid.size,
                marks: grid.cells().map(|cell| (cell, grid[cell])).collect(),
                ..self.blank("sample", grid.size)
            })
            .collect()
    }

    /// Small grids, with values from the whole range and from its two ends.
    fn random(&mut self) -> Vec<Case> {
        let Problem { low, high, min_side, .. } = *self.problem;
        let ranges = [low..=high, low..=high.min(low + 9), low..=high, low.max(high - 3)..=high];
        let mut cases = Vec::new();
        for slack in (0..16).map(|round| round / 2) {
            for values in &ranges {
                let size = [(); 2].map(|()| self.rng.usize(min_side..=self.side + slack));
                cases.push(self.case("random", size, values.clone()));
            }
        }
        cases
    }
}
