//! Makes a failing grid smaller and plainer, while it stays legal and still fails.

use std::collections::BTreeSet;

use crate::Problem;
use crate::error::Result;
use crate::grid::Grid;

/// Up to this many lines, every cut is tried. Past it, only those at the ends and in the middle.
const FEW_LINES: usize = 24;

/// Returns the plainest grid that `fails` accepted, which answers `None` once it has had enough.
pub fn shrink(
    problem: &Problem,
    grid: Grid,
    fails: impl FnMut(&Grid) -> Result<Option<bool>>,
) -> Result<Grid> {
    let mut shrinker = Shrinker { problem, grid, fails, spent: false };
    while !shrinker.spent {
        let before = shrinker.grid.clone();
        for (unit, axis) in [(1, 0), (1, 1), (3, 0), (3, 1)] {
            shrinker.cut(axis, unit)?;
        }
        shrinker.clear()?;
        shrinker.lower()?;
        if shrinker.grid == before {
            break;
        }
    }
    Ok(shrinker.grid)
}

struct Shrinker<'a, F> {
    problem: &'a Problem,
    grid: Grid,
    fails: F,
    spent: bool,
}

impl<F: FnMut(&Grid) -> Result<Option<bool>>> Shrinker<'_, F> {
    /// Removes rows or columns in runs that halve, which bisects a fault that starts at some size.
    ///
    /// Each run is `unit` times a power of two. So most of them keep a fault that needs an even
    /// size or an odd place, and with a unit of 3, one that comes at every third.
    fn cut(&mut self, axis: usize, unit: usize) -> Result<()> {
        let spare = |grid: &Grid| grid.size[axis] - self.problem.min_side;
        let Some(doublings) = (spare(&self.grid) / unit).checked_ilog2() else { return Ok(()) };
        for run in (0..=doublings).rev().map(|doublings| unit << doublings) {
            while run <= spare(&self.grid) && self.cut_somewhere(axis, run)? {}
        }
        Ok(())
    }

    fn cut_somewhere(&mut self, axis: usize, run: usize) -> Result<bool> {
        let last = self.grid.size[axis] - run;
        let starts = if last < FEW_LINES { (0..=last).collect() } else { vec![0, last, last / 2] };
        for start in starts {
            if self.attempt(|grid| grid.without(axis, start..start + run))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives cells the lowest value, in groups that halve.
    fn clear(&mut self) -> Result<()> {
        let low = self.problem.low;
        let mut group = usize::MAX;
        while group > 0 && !self.spent {
            let raised: Vec<_> = self.grid.cells().filter(|&cell| self.grid[cell] > low).collect();
            // A placement of equal cells makes a clearer picture than any part of it.
            let even = raised.windows(2).all(|pair| self.grid[pair[0]] == self.grid[pair[1]]);
            if group < raised.len() && even && self.problem.is_only_best(&self.grid, &raised) {
                break;
            }
            for cells in raised.chunks(group) {
                self.attempt(|grid| grid.with(cells, low))?;
            }
            group = group.min(raised.len()) / 2;
        }
        Ok(())
    }

    /// Bisects each value downwards. Equal cells move together, as a fault may rest on their tie.
    fn lower(&mut self) -> Result<()> {
        for mut value in self.grid.values.iter().copied().collect::<BTreeSet<_>>() {
            if self.spent {
                break;
            }
            let cells: Vec<_> = self.grid.cells().filter(|&c| self.grid[c] == value).collect();
            let mut passes = self.problem.low;
            // Most faults show at once with the plainest value.
            let mut guess = passes + 1;
            while passes + 1 < value {
                if self.attempt(|grid| grid.with(&cells, guess))? {
                    value = guess;
                } else {
                    passes = guess;
                }
                guess = passes.midpoint(value);
            }
        }
        Ok(())
    }

    /// Keeps a change if the grid still fails.
    fn attempt(&mut self, change: impl Fn(&Grid) -> Grid) -> Result<bool> {
        if self.spent {
            return Ok(false);
        }
        let changed = change(&self.grid);
        if !self.problem.allows(changed.size) {
            return Ok(false);
        }
        let fails = (self.fails)(&changed)?;
        self.spent = fails.is_none();
        if fails == Some(true) {
            self.grid = changed;
        }
        Ok(fails == Some(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(size: [usize; 2], fails: impl Fn(&Grid) -> bool) -> (Grid, usize) {
        let grid = Grid::from_fn(size, |[row, column]| (row * 37 + column * 101) as i64 % 1000 + 1);
        let mut runs = 0;
        let count = |grid: &Grid| {
            runs += 1;
            Ok(Some(fails(grid)))
        };
        (shrink(&Problem::baekjoon(), grid, count).unwrap(), runs)
    }

    #[test]
    fn the_size_at_which_a_fault_starts_is_found_in_few_runs() {
        let (grid, runs) = shrunk([500, 60], |grid| grid.size[0] > 317);
        assert_eq!(grid, Grid::from_fn([318, 4], |_| 1));
        assert!(runs < 150, "{runs} runs");
    }

    #[test]
    fn a_fault_that_comes_at_every_second_or_third_size_is_followed_down() {
        for (rows, period) in [(500, 2), (499, 2), (500, 4), (498, 3)] {
            let fails = |size: usize| size > 100 && size % period == rows % period;
            let (grid, _) = shrunk([rows, 5], |grid| fails(grid.size[0]));
            assert_eq!(Some(grid.size[0]), (4..500).find(|&size| fails(size)));
        }
    }

    #[test]
    fn the_value_at_which_a_fault_starts_is_left_in_one_cell() {
        let (mut grid, _) = shrunk([9, 9], |grid| grid.values.iter().any(|&value| value > 255));
        grid.values.retain(|&value| value > 1);
        assert_eq!((grid.size, grid.values), ([4, 4], vec![256]));
    }

    #[test]
    fn shrinking_stops_when_its_budget_is_spent() {
        let grid = Grid::from_fn([9, 9], |_| 7);
        assert_eq!(shrink(&Problem::baekjoon(), grid.clone(), |_| Ok(None)).unwrap(), grid);
    }
}
