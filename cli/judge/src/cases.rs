//! The seeded cases. Each is a recipe, so that only the grids in use take memory.

mod large;
mod middling;
mod planted;
#[cfg(test)]
mod tests;
mod ties;
mod traps;

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use fastrand::Rng;

use crate::Problem;
use crate::grid::{Cell, Grid};
use crate::problem::Placement;
use large::Crowd;
pub use planted::Style;

/// Past this many orientations, they share out the cases that each would get.
const FULLY_TESTED: usize = 64;

/// The cases that decide a verdict: the samples, and then the others from the smallest to the largest.
pub fn decisive(problem: &Problem, seed: u64) -> Vec<Case> {
    all(problem, seed).into_iter().filter(|case| case.stage != Stage::Evidence).collect()
}

/// Those, and the cases that only a diagnosis may ask for.
pub fn all(problem: &Problem, seed: u64) -> Vec<Case> {
    let mut maker = Maker { problem, side: problem.fitting_side, rng: Rng::with_seed(seed) };
    let mut cases = maker.extremes();
    let stride = problem.orientations().len().div_ceil(FULLY_TESTED);
    for (index, orientation) in problem.orientations().iter().enumerate() {
        cases.extend(maker.in_the_open(index));
        // A trap that any orientation springs is set with every fifth.
        let mut more = [maker.everywhere(index), maker.uneven(index)].concat();
        let decoys = maker.decoys(orientation);
        if index % 5 == 0 {
            more.extend(decoys.into_iter().map(|case| case.at(Stage::Screen)));
            more.extend([maker.wrapped(orientation), maker.strips(orientation)].concat());
        } else {
            more.extend(decoys.into_iter().nth(index % 3));
        }
        more.extend(maker.lure(orientation).into_iter().chain(maker.amid_rivals(index)));
        cases.extend(more.into_iter().skip(index % stride).step_by(stride));
    }
    cases.extend(
        [maker.scattered(stride), maker.random(), maker.middling(), maker.straddling()].concat(),
    );
    cases.extend([maker.large(), maker.crowded(stride), maker.seams().into()].concat());
    cases.extend(maker.ties());
    // Of two cases that are alike, the first is kept.
    cases.sort_by_key(|case| (!problem.is_small(case.size), case.area(), case.stage));
    cases.splice(..0, maker.samples());
    // A narrow problem makes many cases alike.
    let mut known = HashSet::new();
    cases.retain(|case| problem.allows(case.size) && known.insert(case.identity()));
    cases
}

/// How soon a case runs. The most telling ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// A few small grids, which expose a program that is always wrong.
    Opening,
    /// Each orientation once, and a few traps of each kind. A diagnosis starts from these.
    Screen,
    /// From the smallest to the largest, so that a wrong answer comes before a time limit.
    Rest,
    /// These catch nothing of their own. They run only after a failure, to show where it lies.
    Evidence,
}

/// A background of random values, perhaps a pattern over it, and chosen values in some cells.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: &'static str,
    pub size: [usize; 2],
    pub stage: Stage,
    /// A placement that is meant to be the only best one. [`Self::proven`] makes sure.
    pub planted: Option<(Placement, Style)>,
    is_proven: OnceLock<bool>,
    background: RangeInclusive<i64>,
    pattern: Option<Pattern>,
    marks: Vec<(Cell, i64)>,
    seed: u64,
}

/// Cells of the highest value, which are worked out only when the grid is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Pattern {
    /// Each of these cells in turn, unless it would complete a shape.
    Scattered(Vec<Cell>),
    Crowd(Crowd),
}

impl Case {
    pub const SAMPLE: &str = "sample";
    /// The name of a case that the user gave.
    pub const GIVEN: &str = "given";

    /// A case with exactly this grid.
    pub fn of(name: &'static str, grid: &Grid) -> Self {
        let (first, cells) = (grid.values[0], grid.cells());
        let marks = cells.map(|cell| (cell, grid[cell])).collect();
        Self { marks, stage: Stage::Opening, ..Self::new(name, grid.size, first..=first, 0) }
    }

    fn new(
        name: &'static str,
        size: [usize; 2],
        background: RangeInclusive<i64>,
        seed: u64,
    ) -> Self {
        let (stage, is_proven, marks) = (Stage::Rest, OnceLock::new(), Vec::new());
        Self { name, size, stage, planted: None, is_proven, background, pattern: None, marks, seed }
    }

    pub fn grid(&self, problem: &Problem) -> Grid {
        let mut rng = Rng::with_seed(self.seed);
        let mut grid = Grid::from_fn(self.size, |_| rng.i64(self.background.clone()));
        match &self.pattern {
            Some(Pattern::Scattered(cells)) => traps::scatter(problem, cells, &mut grid),
            Some(Pattern::Crowd(crowd)) => crowd.fill(problem.high, &mut grid),
            None => {}
        }
        for &(cell, value) in &self.marks {
            grid[cell] = value;
        }
        grid
    }

    /// The planted placement, if it is the only best one. It may not be: a larger shape can cover
    /// it, and a narrow range of values can leave no way to raise it.
    pub fn proven(&self, problem: &Problem) -> Option<(Placement, Style)> {
        self.planted.filter(|&(placement, _)| {
            let prove = || problem.is_only_best(&self.grid(problem), &problem.cells_of(placement));
            *self.is_proven.get_or_init(prove)
        })
    }

    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Cases that agree on this have the same grid.
    fn identity(&self) -> impl Eq + Hash + use<> {
        let (low, high) = self.background.clone().into_inner();
        let mut marks: BTreeMap<_, _> = self.marks.iter().copied().collect();
        marks.retain(|_, &mut value| low < high || value != low);
        (self.size, low, high, (low < high).then_some(self.seed), self.pattern.clone(), marks)
    }

    fn mark(mut self, cells: impl IntoIterator<Item = Cell>, value: i64) -> Self {
        self.marks.extend(cells.into_iter().map(|cell| (cell, value)));
        self
    }

    fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}

/// What the makers of cases share. They are in this module's children.
struct Maker<'a> {
    problem: &'a Problem,
    /// [`Problem::fitting_side`]
    side: usize,
    rng: Rng,
}

impl Maker<'_> {
    /// A case of the legal size that is nearest to `size`.
    fn case(&mut self, name: &'static str, size: [usize; 2], values: RangeInclusive<i64>) -> Case {
        Case::new(name, self.problem.nearest(size), values, self.rng.u64(..))
    }

    /// A case with the lowest value in every cell.
    fn blank(&mut self, name: &'static str, size: [usize; 2]) -> Case {
        self.case(name, size, self.problem.low..=self.problem.low)
    }

    /// The samples of Baekjoon 14500, as far as they are legal.
    fn samples(&self) -> Vec<Case> {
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
            .map(|grid| Case::of(Case::SAMPLE, grid))
            .collect()
    }

    /// Small grids, with values from the whole range and from its two ends.
    fn random(&mut self) -> Vec<Case> {
        let Problem { low, high, min_side, .. } = *self.problem;
        let ranges = [low..=high, low..=high.min(low + 9), low..=high, low.max(high - 3)..=high];
        let mut cases = Vec::new();
        for slack in [2, 2, 0, 4, 6, 7] {
            let stage = if slack == 2 { Stage::Opening } else { Stage::Screen };
            for values in &ranges {
                let size = [(); 2].map(|()| self.rng.usize(min_side..=self.side + slack));
                cases.push(self.case("random", size, values.clone()).at(stage));
            }
        }
        cases
    }
}
