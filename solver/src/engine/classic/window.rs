//! Sliding windows: I and O fill a box, and the other 16 orientations are a 2×3 or 3×2 box with two
//! cells left out.

use super::{Plane, Tetromino};

/// The pairs that leave a tetromino, in a box numbered along its long side:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// ```
const LEFT_OUT: [[usize; 2]; 8] = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 2], [3, 5], [0, 5], [2, 3]];

pub(super) fn search(plane: &Plane, mut visit: impl FnMut(i64, Tetromino)) {
    for [height, width] in [[1, 4], [4, 1], [2, 2]] {
        slide(plane, [height, width], |sum, [top, left]| {
            visit(sum, [0, 1, 2, 3].map(|cell| [top + cell / width, left + cell % width]));
        });
    }
    let kept = LEFT_OUT.map(|pair| {
        let mut rest = (0..6).filter(|cell| !pair.contains(cell));
        [(); 4].map(|()| rest.next().unwrap_or_default())
    });
    for [height, width] in [[2, 3], [3, 2]] {
        slide(plane, [height, width], |box_sum, [top, left]| {
            let locate = |cell: usize| match height {
                2 => [top + cell / 3, left + cell % 3],
                _ => [top + cell % 3, left + cell / 3],
            };
            for (pair, kept) in LEFT_OUT.iter().zip(kept) {
                visit(box_sum - plane.sum(pair.map(locate)), kept.map(locate));
            }
        });
    }
}

/// Gives the sum and top left corner of every box. Moving right adds a column and drops another.
fn slide(plane: &Plane, [height, width]: [usize; 2], mut visit: impl FnMut(i64, [usize; 2])) {
    for top in 0..(plane.rows + 1).saturating_sub(height) {
        let column = |left| plane.sum((top..top + height).map(|row| [row, left]));
        let mut sum = 0;
        for left in 0..(plane.columns + 1).saturating_sub(width) {
            sum = if left > 0 {
                sum + column(left + width - 1) - column(left - 1)
            } else {
                (0..width).map(column).sum()
            };
            visit(sum, [top, left]);
        }
    }
}
