//! Finds out which cells a program adds up, by raising them one by one and watching its answer.

use std::cmp::Reverse;

use crate::Problem;
use crate::error::Result;
use crate::grid::{Cell, Grid, steps};

/// Each cell costs a run.
const MAX_CELLS: usize = 100;
/// No slip counts a cell more often than the largest shape has cells.
const MAX_TIMES: i128 = 64;

/// The cells that add up to `got`, in row-major order and each as often as it counts.
///
/// There are none unless they explain the answer exactly. Of a large grid, only the cells nearest to
/// those above the lowest value are tried.
pub fn counted_cells(
    &Problem { low, high, .. }: &Problem,
    grid: &Grid,
    got: i128,
    mut answer: impl FnMut(&Grid) -> Result<Option<i128>>,
) -> Result<Vec<Cell>> {
    let leads: Vec<_> = grid.cells().filter(|&cell| grid[cell] > low).collect();
    if leads.len() > MAX_CELLS {
        return Ok(Vec::new());
    }
    let mut cells: Vec<_> = grid.cells().filter(|&cell| grid[cell] < high).collect();
    cells.sort_by_cached_key(|&cell| leads.iter().map(|&lead| steps(lead, cell)).min());
    cells.truncate(MAX_CELLS);
    cells.sort_by_key(|&cell| (Reverse(grid[cell]), cell));

    // A cell that counts stays raised, so that among ties the program keeps to one choice.
    let (mut raised, mut last, mut counted) = (grid.clone(), got, Vec::new());
    for cell in cells {
        let probe = raised.with(&[cell], grid[cell] + 1);
        if let Some(now) = answer(&probe)?
            && let times @ 1..=MAX_TIMES = now.saturating_sub(last)
        {
            counted.extend((0..times).map(|_| cell));
            (raised, last) = (probe, now);
        }
    }
    counted.sort_unstable();
    let sum: i128 = counted.iter().map(|&cell| i128::from(grid[cell])).sum();
    Ok(if sum == got { counted } else { Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_ties_one_choice_of_cells_is_named() {
        let grid = Grid::from_fn([4, 4], |cell| if cell == [1, 1] { 2 } else { 1 });
        let twice =
            |grid: &Grid| Ok(Some((2 * grid[[1, 1]] + grid[[0, 1]].max(grid[[1, 0]])).into()));
        assert_eq!(
            counted_cells(&Problem::baekjoon(), &grid, 5, twice).unwrap(),
            [[0, 1], [1, 1], [1, 1]]
        );
    }

    #[test]
    fn cells_that_do_not_add_up_to_the_answer_are_not_named() {
        let grid = Grid::from_fn([4, 4], |_| 1);
        let offset = |grid: &Grid| Ok(Some((grid[[0, 0]] + 50).into()));
        assert!(counted_cells(&Problem::baekjoon(), &grid, 51, offset).unwrap().is_empty());
    }
}
