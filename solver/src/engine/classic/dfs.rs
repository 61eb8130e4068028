//! Depth-first search: from each cell, walk every path of four cells that does not cross itself.

use super::{Plane, Tetromino};

pub(super) fn search(plane: &Plane, mut visit: impl FnMut(i64, Tetromino)) {
    for row in 0..plane.rows {
        for column in 0..plane.columns {
            let start = [row, column];
            walk(plane, [start; 4], 1, plane.at(start), &mut visit);

            // No path makes a T. It is a cell with all of its neighbours but one.
            let around = neighbours(plane, start);
            for left_out in 0..4 {
                if let [Some(a), Some(b), Some(c)] =
                    [1, 2, 3].map(|turn| around[(left_out + turn) % 4])
                {
                    visit(plane.sum([start, a, b, c]), [start, a, b, c]);
                }
            }
        }
    }
}

/// Extends the first `length` cells of `path`, which add up to `sum`, in every way.
fn walk(
    plane: &Plane,
    mut path: Tetromino,
    length: usize,
    sum: i64,
    visit: &mut impl FnMut(i64, Tetromino),
) {
    if length == path.len() {
        return visit(sum, path);
    }
    for next in neighbours(plane, path[length - 1]).into_iter().flatten() {
        if !path[..length].contains(&next) {
            path[length] = next;
            walk(plane, path, length + 1, sum + plane.at(next), visit);
        }
    }
}

fn neighbours(plane: &Plane, [row, column]: [usize; 2]) -> [Option<[usize; 2]>; 4] {
    [
        (row > 0).then(|| [row - 1, column]),
        (column > 0).then(|| [row, column - 1]),
        (row + 1 < plane.rows).then_some([row + 1, column]),
        (column + 1 < plane.columns).then_some([row, column + 1]),
    ]
}
