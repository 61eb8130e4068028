//! Whole kinds of faulty programs, as functions. Each must fail a case that every seed has.

use std::ops::Range;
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
    let grids =
        |seed| decisive(&PROBLEM, seed).iter().map(|c| c.grid(&PROBLEM)).collect::<Vec<_>>();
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

/// The best sum of some cells, over the places that keep them within the grid.
fn best_of(grid: &Grid, cells: &[Cell]) -> i64 {
    let sum = |[top, left]: Cell| -> Option<i64> {
        let inside = |cell: &Cell| cell[0] < grid.size[0] && cell[1] < grid.size[1];
        cells.iter().map(|[r, c]| Some(grid[Some([top + r, left + c]).filter(inside)?])).sum()
    };
    grid.cells().filter_map(sum).max().unwrap_or(0)
}

#[test]
fn any_mistyped_cell_in_a_table_is_caught() {
    let small: Vec<_> =
        FIXED.iter().rev().filter(|(grid, _)| PROBLEM.is_small(grid.size)).collect();
    let all = PROBLEM.orientations();
    for (index, orientation) in all.iter().enumerate() {
        let others = |grid| {
            all.iter().filter(|it| *it != orientation).map(|it| best_of(grid, it.cells())).max()
        };
        let others: Vec<_> = small.iter().map(|(grid, _)| others(grid).unwrap()).collect();
        for (place, typo) in
            (0..4).flat_map(|place| crate::grid::cells([4, 4]).map(move |it| (place, it)))
        {
            let mut cells = orientation.cells().to_vec();
            cells[place] = typo;
            let corner = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap());
            let mut moved: Vec<_> =
                cells.iter().map(|cell| [cell[0] - corner[0], cell[1] - corner[1]]).collect();
            moved.sort_unstable();
            let is_wrong = |((grid, right), others): (&&(Grid, i64), &i64)| {
                best_of(grid, &cells).max(*others) != *right
            };
            assert_eq!(
                small.iter().zip(&others).any(is_wrong),
                moved != orientation.cells() || corner != [0, 0],
                "{index}: {cells:?}"
            );
        }
    }
}

/// A program that is right but for the T with all four neighbours in the grid, whose three arms
/// add up to what `arms` says.
fn choosing(arms: impl Fn([i64; 4]) -> i64) -> impl Fn(&Grid, i64) -> i64 {
    move |grid, right| {
        if !PROBLEM.is_small(grid.size) {
            return right;
        }
        let is_inner = |cell: &Cell| (0..2).all(|it| (1..grid.size[it] - 1).contains(&cell[it]));
        let around = |[r, c]: Cell| [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]];
        let is_chosen = |cells: Vec<Cell>| {
            let touching = |a: &&Cell| cells.iter().filter(|&&b| steps(**a, b) == 1).count();
            cells.iter().any(|cell| touching(&cell) == 3 && is_inner(cell))
        };
        let others = PROBLEM.placements(grid).filter(|&(it, _)| !is_chosen(PROBLEM.cells_of(it)));
        let chosen = (grid.cells().filter(is_inner))
            .map(|cell| grid[cell] + arms(around(cell).map(|arm| grid[arm])));
        others.map(|(_, sum)| sum).chain(chosen).max().unwrap()
    }
}

fn least(arms: [i64; 4]) -> i64 {
    arms.into_iter().min().unwrap()
}

fn all_but_one_least(arms: [i64; 4]) -> i64 {
    arms.iter().sum::<i64>() - least(arms)
}

#[test]
fn a_plus_less_its_smallest_arm_is_caught_if_it_mistakes_a_tie() {
    let drops_every_least = |arms: [i64; 4]| arms.iter().filter(|&&it| it > least(arms)).sum();
    let needs_a_strict_least = |arms: [i64; 4]| {
        let is_alone = arms.iter().filter(|&&it| it == least(arms)).count() == 1;
        arms.iter().sum::<i64>() - if is_alone { least(arms) } else { arms[3] }
    };
    assert!(is_caught(choosing(drops_every_least)) && is_caught(choosing(needs_a_strict_least)));
    assert!(!is_caught(choosing(all_but_one_least)));
}

#[test]
fn a_loss_in_any_one_pattern_of_equal_and_least_arms_is_caught() {
    let pattern = |arms: [i64; 4]| arms.map(|a| (a == least(arms), arms.map(|b| a == b)));
    let tied = (0..81).map(|code| pattern([1, 3, 9, 27].map(|place| code / place % 3)));
    let patterns: BTreeSet<_> = tied.collect();
    assert_eq!(patterns.len(), 33);
    for lost in patterns {
        let arms = |arms| if pattern(arms) == lost { 0 } else { all_but_one_least(arms) };
        assert!(is_caught(choosing(arms)), "{lost:?}");
    }
}

/// For each of some seeds, the only best placements in the real problem's cases: the orientation, the
/// box that it lies in, and the size of the grid.
type Winner = (usize, [Range<usize>; 2], [usize; 2]);
static WINNERS: LazyLock<[Vec<Winner>; 3]> = LazyLock::new(|| {
    let problem = Problem::baekjoon();
    let winner = |case: Case| {
        let grid = case.grid(&problem);
        let best = TETROMINOES.best(&grid.values, grid.size[1]).unwrap();
        let span = |axis: usize| {
            let places = best.cells().iter().map(|cell| cell[axis]);
            places.clone().min().unwrap()..places.max().unwrap() + 1
        };
        problem
            .is_only_best(&grid, best.cells())
            .then(|| (best.orientation(), [span(0), span(1)], grid.size))
    };
    [14500, 1, 2].map(|seed| decisive(&problem, seed).into_iter().filter_map(winner).collect())
});

/// A program is wrong if it loses the only best placement of a case.
fn is_loss_caught(loses: impl Fn(&Winner) -> bool) -> bool {
    WINNERS.iter().all(|winners| winners.iter().any(&loses))
}

#[test]
fn any_wrong_bound_of_one_orientation_is_caught() {
    for orientation in 0..19 {
        for far in crate::grid::cells([2, 2]) {
            let in_the_corner = |(own, spans, size): &Winner| {
                let at_the_edge = |axis: usize| {
                    let touches = [spans[axis].start == 0, spans[axis].end == size[axis]];
                    touches[far[axis]] && !touches[1 - far[axis]]
                };
                *own == orientation && at_the_edge(0) && at_the_edge(1)
            };
            assert!(is_loss_caught(in_the_corner), "{orientation} in the corner {far:?}");
        }
        for axis in [0, 1] {
            let past_the_other_side = |(own, spans, size): &Winner| {
                *own == orientation && spans[axis].end > size[1 - axis]
            };
            assert!(is_loss_caught(past_the_other_side), "{orientation} on axis {axis}");
        }
    }
}

#[test]
fn bands_that_overlap_too_little_are_caught() {
    for band in [8, 10, 16, 20, 25, 30, 32, 40, 50, 60, 64, 80, 100, 120, 125, 128, 200, 250, 256] {
        for [axis, overlap] in crate::grid::cells([2, 3]) {
            let below = |(_, spans, _): &Winner| {
                spans[axis].end > (spans[axis].start / band + 1) * band + overlap
            };
            let above = |(_, spans, _): &Winner| {
                spans[axis].start + overlap < (spans[axis].end - 1) / band * band
            };
            assert!(
                is_loss_caught(below) && is_loss_caught(above),
                "{band} and {overlap} on axis {axis}"
            );
        }
    }
}

#[test]
fn a_key_that_two_cells_share_is_caught() {
    let keys: [fn(Cell) -> String; 5] = [
        |[row, column]| format!("{row}{column}"),
        |[row, column]| format!("{}{}", row + 1, column + 1),
        |[row, column]| (row * 100 + column).to_string(),
        |[row, column]| (row * 256 + column).to_string(),
        |[row, column]| (row + column * 100).to_string(),
    ];
    for (index, key) in keys.into_iter().enumerate() {
        let is_skipped = |(_, spans, size): &Winner| {
            let corner = [spans[0].start, spans[1].start];
            let (own, mut earlier) =
                (key(corner), crate::grid::cells(*size).take_while(|&it| it != corner));
            size[0] * size[1] < 10_000 && earlier.any(|cell| key(cell) == own)
        };
        assert!(is_loss_caught(is_skipped), "key {index}");
    }
}
