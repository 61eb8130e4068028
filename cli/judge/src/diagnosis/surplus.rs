//! Explains an answer that is too large by the cells that add up to it.

use super::example::Example;
use super::finding::{Finding, finding};
use crate::Problem;
use crate::Verdict;
use crate::grid::{Cell, steps};

/// The likely causes of a sum that no shape has.
pub const WRONG_CELLS: &str = "If it has a table of shapes, check the entries. If it searches, \
    check its moves and its visited marks. Check its tests for the border, too.";

pub fn explain(problem: &Problem, example: &Example) -> Finding {
    let fact = "Its answer is larger than any shape allows.";
    let Example { counted, grid, .. } = example;
    if counted.is_empty() {
        let advice = if grid.values.iter().all(|&value| value == problem.low) {
            "Check what its sums start at, how many cells they take, and whether it reads outside \
             the grid."
        } else {
            "Check how it reads the grid, which cells it adds up, and whether any lie outside."
        };
        return finding(fact, advice);
    }
    let cells: Vec<_> = counted.iter().map(|[row, column]| format!("[{row},{column}]")).collect();
    let (flaw, advice) = flaw(problem, example);
    finding(format!("{fact} It is the sum of the cells {}, {flaw}.", cells.join(" + ")), advice)
}

/// An output that spells the cells of a placement one after another, as `1111` for four 1s.
pub fn joined_as_text(problem: &Problem, Example { grid, trial, .. }: &Example) -> Option<Finding> {
    let output = trial.stdout.trim();
    let spells = |cells: Vec<Cell>| {
        let text: String = cells.iter().map(|&cell| grid[cell].to_string()).collect();
        // A sum that starts at 0 puts that in front.
        cells.len() > 2 && output.trim_start_matches('0') == text
    };
    let may_be = trial.outcome.verdict() == Verdict::WrongAnswer && problem.is_small(grid.size);
    (may_be && problem.placements(grid).any(|(p, _)| spells(problem.cells_of(p)))).then(|| {
        finding(
            format!("It printed {output}, which is the cells of a placement joined as text."),
            "Adding strings joins them, so turn the cells into numbers as it reads them.",
        )
    })
}

/// Why the counted cells are not a placement, and the advice for that.
fn flaw(problem: &Problem, Example { counted, grid, .. }: &Example) -> (String, &'static str) {
    let [rows, columns] = grid.size;
    let diagonally = |a: Cell, b: Cell| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1;
    // Past the last column comes the first, of the same row or, in a flat array, of the next.
    let across = |a: Cell, b: Cell| {
        (a[1] == b[1] && a[0] + 1 == rows && b[0] == 0)
            || (a[1] + 1 == columns && b[1] == 0 && [a[0], (a[0] + 1) % rows].contains(&b[0]))
    };
    let has_a_shapes_size = problem.orientations().iter().any(|o| o.cells().len() == counted.len());
    let would_join = joined(counted, |a, b| touch(a, b) || across(a, b) || across(b, a));
    let apart = if joined(counted, diagonally) {
        "of which some touch only at a corner"
    } else {
        "which are apart"
    };
    // The spare cells of an array hold zeros, so a shape that crosses them seems to have fewer.
    let is_partial = problem.orientations().iter().all(|o| o.cells().len() > counted.len());
    let reaches = |axis: usize, line| counted.iter().any(|cell| cell[axis] == line);
    let spans_the_grid = (0..2).any(|axis| reaches(axis, 0) && reaches(axis, grid.size[axis] - 1));
    if is_partial && spans_the_grid && !joined(counted, touch) {
        let advice = "Look for a missing test for the border, or else for a wrong offset. An index \
                      that is negative or past the end of a row can skip the spare cells of an \
                      array, and land on the other side.";
        ("which lie at opposite edges of the grid".into(), advice)
    } else if !has_a_shapes_size {
        let advice = "Check where it stops adding, and that each sum starts afresh.";
        (format!("and no shape has {} cells", counted.len()), advice)
    } else if counted.windows(2).any(|pair| pair[0] == pair[1]) {
        let advice = "If it has a table of shapes, look for a cell that is in an entry twice. If \
                      it searches, check its moves and its visited marks.";
        ("in which a cell counts more than once".into(), advice)
    } else if joined(counted, touch) {
        ("which form a shape that is not in the set".into(), WRONG_CELLS)
    } else if would_join {
        let advice = "Look for an index that is negative or runs past the end of a row, or else \
                      for a wrong offset in its table of shapes or its moves.";
        (format!("{apart}, but which would join if the grid wrapped around"), advice)
    } else {
        (apart.into(), WRONG_CELLS)
    }
}

/// Whether two cells share an edge.
pub fn touch(a: Cell, b: Cell) -> bool {
    steps(a, b) == 1
}

fn joined(cells: &[Cell], adjacent: impl Fn(Cell, Cell) -> bool) -> bool {
    let mut apart = cells.to_vec();
    let mut reached = Vec::from_iter(apart.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |&mut other| adjacent(cell, other)));
    }
    apart.is_empty()
}
