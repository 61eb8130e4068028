//! Whole kinds of faulty programs, as functions. Each must fail a case that every seed has.

use std::sync::LazyLock;

use polysum::TETROMINOES;

use super::*;
use crate::grid::steps;

/// A short longest side keeps the tests quick.
const MAX_SIDE: usize = 40;

static PROBLEM: LazyLock<Problem> =
    LazyLock::new(|| Problem::new(TETROMINOES.clone(), 4..=MAX_SIDE, 1..=1000).unwrap());

/// The grids that several seeds share, with their answers. The newest kinds come first.
static FIXED: LazyLock<Vec<(Grid, i64)>> = LazyLock::new(|| {
    let grids = |seed| all(&PROBLEM, seed).iter().map(|c| c.grid(&PROBLEM)).collect::<Vec<_>>();
    let others = [1, 2, 3].map(grids);
    let shared = grids(14500).into_iter().filter(|grid| others.iter().all(|o| o.contains(grid)));
    shared.rev().map(|grid| (grid.clone(), PROBLEM.answer(&grid).unwrap())).collect()
});

fn is_caught(program: impl Fn(&Grid, i64) -> i64) -> bool {
    FIXED.iter().any(|(grid, right)| program(grid, *right) != *right)
}

/// How an index past the end of a line comes back into a padded array of the full size.
#[derive(Clone, Copy, Debug)]
struct Wrap {
    axis: usize,
    /// The cells of zero between the two edges. They are the same whether it counts from 0 or 1.
    spare: usize,
    /// 1 in a flat array, and 0 for a negative index in Python.
    lines_on: usize,
}

impl Wrap {
    /// The sum of cells that run off the far end of `axis`. Seen from the other side, the same
    /// cells run off the near end.
    fn sum(self, grid: &Grid, cells: &[Cell], start: usize, line: usize) -> i64 {
        let (axis, stride) = (self.axis, MAX_SIDE + self.spare);
        let value = |offset: &Cell| {
            let (mut cell, along) = ([0; 2], start + offset[axis]);
            cell[axis] = along % stride;
            cell[1 - axis] = line + offset[1 - axis] + along / stride * self.lines_on;
            if cell[0] < grid.size[0] && cell[1] < grid.size[1] { grid[cell] } else { 0 }
        };
        cells.iter().map(value).sum()
    }
}

#[test]
fn any_shape_that_can_cross_the_spare_cells_of_an_array_is_caught() {
    for orientation in PROBLEM.orientations() {
        for [axis, spare] in crate::grid::cells([2, 4]) {
            let length = [orientation.height(), orientation.width()][axis];
            // These are the starts from which it reaches both edges.
            for start in MAX_SIDE + spare + 1 - length..MAX_SIDE {
                for wrap in [0, 1].map(|lines_on| Wrap { axis, spare, lines_on }) {
                    let program = |grid: &Grid, right| {
                        let sum = |line| wrap.sum(grid, orientation.cells(), start, line);
                        (0..grid.size[1 - axis]).map(sum).fold(right, i64::max)
                    };
                    assert!(is_caught(program), "{orientation:?} from {start}, {wrap:?}");
                }
            }
        }
    }
}

#[test]
fn a_small_number_past_the_end_of_a_full_array_is_caught() {
    // An upright I whose last cell is a variable that holds 2.
    let program = |grid: &Grid, right: i64| match grid.size {
        [MAX_SIDE, 9..=MAX_SIDE] => {
            right.max((1..4).map(|up| grid[[MAX_SIDE - up, 8]]).sum::<i64>() + 2)
        }
        _ => right,
    };
    assert!(is_caught(program));
}

/// The best sum from `piece`, if its cell number `k` is one of the `widths[k]` largest neighbours.
fn grown(grid: &Grid, piece: &[Cell], widths: [usize; 4]) -> i64 {
    let Some(&width) = widths.get(piece.len()) else {
        return piece.iter().map(|&cell| grid[cell]).sum();
    };
    let touches = |&cell: &Cell| piece.iter().map(|&other| steps(cell, other)).min() == Some(1);
    let mut next: Vec<_> = grid.cells().filter(|cell| piece.is_empty() || touches(cell)).collect();
    next.sort_by_key(|&cell| -grid[cell]);
    let sum = |&cell| grown(grid, &[piece, &[cell]].concat(), widths);
    next.iter().take(width).map(sum).max().unwrap()
}

#[test]
fn a_search_that_prefers_large_neighbours_is_caught() {
    const ALL: usize = usize::MAX;
    // With any two cells to start from, a greedy search would be right.
    for widths in [[ALL, 1, 1, 1], [ALL, 2, 2, 2], [ALL, 3, 3, 3], [ALL, 1, 2, ALL], [2, ALL, 2, 1]]
    {
        let program = |grid: &Grid, right| match grid.values.len() {
            ..=64 => grown(grid, &[], widths),
            _ => right,
        };
        assert!(is_caught(program), "{widths:?}");
    }
}
