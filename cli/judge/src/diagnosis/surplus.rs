//! Explains an answer that is too large by the cells that add up to it.

use super::Evidence;
use crate::grid::Cell;

pub fn explain(evidence: &Evidence) -> String {
    let finding = "Its answer is larger than any shape allows.";
    let Evidence { counted, problem, grid, .. } = *evidence;
    if counted.is_empty() {
        let advice = if grid.values.iter().all(|&value| value == problem.low) {
            "Every cell has the lowest value, so check what its best sum starts at."
        } else {
            "Check for an overflow, and for reads outside the grid."
        };
        return format!("{finding} {advice}");
    }
    let cells: Vec<_> = counted.iter().map(|[row, column]| format!("[{row},{column}]")).collect();
    format!("{finding} It is the sum of the cells {}, {}", cells.join(" + "), flaw(evidence))
}

/// Why the counted cells are not a placement.
fn flaw(&Evidence { counted, problem, grid, .. }: &Evidence) -> String {
    let [rows, columns] = grid.size;
    let diagonally = |a: Cell, b: Cell| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1;
    // Past the last column comes the first, of the same row or, in a flat array, of the next.
    let across = |a: Cell, b: Cell| {
        (a[1] == b[1] && a[0] + 1 == rows && b[0] == 0)
            || (a[1] + 1 == columns && b[1] == 0 && [a[0], (a[0] + 1) % rows].contains(&b[0]))
    };
    if counted.windows(2).any(|pair| pair[0] == pair[1]) {
        "in which a cell counts more than once. Check its visited flags, or its list of shapes."
            .into()
    } else if problem.orientations().iter().all(|o| o.cells().len() != counted.len()) {
        format!("and no shape has {} cells. Check where it stops adding.", counted.len())
    } else if joined(counted, touch) {
        "which form a shape that is not in the set. Check its list of shapes.".into()
    } else if joined(counted, diagonally) {
        "of which some touch only at a corner. Check its moves, or its list of shapes.".into()
    } else if joined(counted, |a, b| touch(a, b) || across(a, b) || across(b, a)) {
        "which are apart, but would join if the grid wrapped around. Look for an index that is \
         negative or runs past the end of a row."
            .into()
    } else {
        "which are apart. Check its moves, or its list of shapes.".into()
    }
}

/// Whether two cells share an edge.
pub fn touch(a: Cell, b: Cell) -> bool {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1
}

fn joined(cells: &[Cell], adjacent: impl Fn(Cell, Cell) -> bool) -> bool {
    let mut apart = cells.to_vec();
    let mut reached = Vec::from_iter(apart.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |&mut other| adjacent(cell, other)));
    }
    apart.is_empty()
}
