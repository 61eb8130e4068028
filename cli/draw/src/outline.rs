//! The edges of a placement: the box around it, and the rings that run along its cells.

use std::ops::Range;

/// Corners at which an outline turns, each given as the cell whose top left corner it is.
/// The last corner repeats the first.
pub type Ring = Vec<[usize; 2]>;

/// A step south, east, north and west. Each is a left turn from the one before it.
const STEPS: [[isize; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The rows and the columns that `cells` span.
pub fn bounds(cells: &[[usize; 2]]) -> [Range<usize>; 2] {
    [0, 1].map(|axis| {
        let along = cells.iter().map(|cell| cell[axis]);
        along.clone().min().unwrap_or(0)..along.max().map_or(0, |last| last + 1)
    })
}

/// The outline of cells that are joined edge to edge: the outer ring, and one for each gap inside.
///
/// With row 0 at the top, the outer ring runs anticlockwise and the others clockwise. Two rings
/// may meet at a corner, but none touches itself, which is what a GIS asks of a polygon.
pub fn rings(cells: &[[usize; 2]]) -> Vec<Ring> {
    let [rows, columns] = bounds(cells);
    let width = columns.len() + 1;
    let step = |corner: usize, heading: usize| {
        corner.wrapping_add_signed(STEPS[heading][0] * width as isize + STEPS[heading][1])
    };

    // Walk around every cell. An edge between two cells is walked both ways, and cancels.
    let mut exits = vec![[false; 4]; (rows.len() + 1) * width];
    for [row, column] in cells {
        let mut corner = (row - rows.start) * width + column - columns.start;
        for heading in 0..4 {
            let next = step(corner, heading);
            exits[corner][heading] = !std::mem::take(&mut exits[next][(heading + 2) % 4]);
            corner = next;
        }
    }

    let place = |corner: usize| [rows.start + corner / width, columns.start + corner % width];
    let mut rings = Vec::new();
    for start in 0..exits.len() {
        let Some(mut heading) = exits[start].iter().position(|&open| open) else { continue };
        let (mut ring, mut corner) = (vec![place(start)], start);
        loop {
            exits[corner][heading] = false;
            corner = step(corner, heading);
            // Where two cells meet at a corner only, a right turn keeps to the same gap.
            let turns = [3, 0, 1].map(|turn| (heading + turn) % 4);
            let next = turns.into_iter().find(|&next| exits[corner][next]);
            if next != Some(heading) {
                ring.push(place(corner));
            }
            let Some(next) = next else { break };
            heading = next;
        }
        rings.push(ring);
    }
    rings
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use polysum::Shapes;

    use super::*;

    #[test]
    fn a_gap_that_meets_the_outside_at_a_corner_gets_its_own_ring() {
        let cells = [[5, 1], [5, 2], [6, 0], [6, 2], [7, 0], [7, 1], [7, 2]];
        let outer = vec![[5, 1], [6, 1], [6, 0], [8, 0], [8, 3], [5, 3], [5, 1]];
        let inner = vec![[6, 1], [6, 2], [7, 2], [7, 1], [6, 1]];
        assert_eq!(rings(&cells), [outer, inner]);
    }

    #[test]
    fn rings_wind_once_around_each_cell_of_every_octomino_and_around_no_other() {
        for orientation in Shapes::all(8).unwrap().orientations() {
            let rings = rings(orientation.cells());
            for ring in &rings {
                assert_eq!(ring.first(), ring.last());
                assert_eq!(ring.iter().collect::<HashSet<_>>().len(), ring.len() - 1);
            }
            for [row, column] in (0..64).map(|index| [index / 8, index % 8]) {
                let edges = rings.iter().flat_map(|ring| ring.windows(2));
                let to_the_left = edges.filter(|edge| edge[0][1] <= column);
                let winding: i32 = to_the_left
                    .map(|edge| i32::from(edge[1][0] > row) - i32::from(edge[0][0] > row))
                    .sum();
                assert_eq!(winding, i32::from(orientation.cells().contains(&[row, column])));
            }
        }
    }
}
