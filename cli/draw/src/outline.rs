//! The edges of a placement: the box around it, and the rings that run along its cells.

use std::collections::BTreeMap;
use std::ops::Range;

use polysum::Placement;

/// Corners at which an outline turns, each given as the cell whose top left corner it is.
/// The last corner repeats the first.
pub type Ring = Vec<[usize; 2]>;

/// A row, and consecutive columns of it.
type Stretch = (usize, Range<usize>);

// The headings. Each is a left turn from the one before it.
const SOUTH: usize = 0;
const EAST: usize = 1;
const NORTH: usize = 2;
const WEST: usize = 3;

/// The rows and the columns that a placement spans.
pub fn bounds(placement: &Placement) -> [Range<usize>; 2] {
    let boxes = placement.runs().map(|(row, columns)| [row..row + 1, columns]);
    let join = |a: [Range<usize>; 2], b: [Range<usize>; 2]| {
        [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
    };
    boxes.reduce(join).unwrap_or_default()
}

/// The outline of each part of a placement: the outer ring, and one for each gap inside. The grid's
/// edge or the date line may cut a placement into several parts.
///
/// With row 0 at the top, an outer ring runs anticlockwise and the others clockwise. Two rings
/// may meet at a corner, but none touches itself, which is what a GIS asks of a polygon.
pub fn polygons(placement: &Placement) -> Vec<Vec<Ring>> {
    parts(&placement.runs().collect::<Vec<_>>()).iter().map(|part| rings(part)).collect()
}

/// Sorts runs in reading order into parts whose cells are joined edge to edge.
fn parts(runs: &[Stretch]) -> Vec<Vec<Stretch>> {
    let (mut parts, mut is_seen) = (Vec::new(), vec![false; runs.len()]);
    for first in 0..runs.len() {
        let (mut part, mut waiting) = (Vec::new(), vec![first]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[index], true) {
                let (row, columns) = runs[index].clone();
                waiting.extend(
                    [row.wrapping_sub(1), row + 1]
                        .into_iter()
                        .flat_map(|row| meeting(runs, row, &columns)),
                );
                part.push((row, columns));
            }
        }
        part.sort_unstable_by_key(|(row, columns)| (*row, columns.start));
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts
}

/// The positions of the runs that cover some of these columns of a row.
fn meeting(runs: &[Stretch], row: usize, columns: &Range<usize>) -> Range<usize> {
    runs.partition_point(|(own, run)| (*own, run.end) <= (row, columns.start))
        ..runs.partition_point(|(own, run)| (*own, run.start) < (row, columns.end))
}

fn rings(runs: &[Stretch]) -> Vec<Ring> {
    // Each edge, by the corner at which it starts and its heading, gives the corner at which it ends.
    let mut edges = BTreeMap::new();
    for &(row, ref columns @ Range { start, end }) in runs {
        edges.insert(([row, start], SOUTH), [row + 1, start]);
        edges.insert(([row + 1, end], NORTH), [row, end]);
        let uncovered = |row: usize| {
            let covers = runs[meeting(runs, row, columns)].iter().map(|(_, cover)| cover);
            let starts = [start].into_iter().chain(covers.clone().map(|cover| cover.end));
            starts
                .zip(covers.map(|cover| cover.start).chain([end]))
                .filter(|(left, right)| left < right)
        };
        edges.extend(
            uncovered(row.wrapping_sub(1)).map(|(left, right)| (([row, right], WEST), [row, left])),
        );
        edges.extend(
            uncovered(row + 1).map(|(left, right)| (([row + 1, left], EAST), [row + 1, right])),
        );
    }

    let mut rings = Vec::new();
    while let Some(((start, mut heading), mut corner)) = edges.pop_first() {
        let mut ring = vec![start];
        // Where two cells meet at a corner only, a right turn keeps to the same gap.
        while let Some((next, end)) = [3, 0, 1].into_iter().find_map(|turn| {
            let next = (heading + turn) % 4;
            Some((next, edges.remove(&(corner, next))?))
        }) {
            ring.extend((next != heading).then_some(corner));
            (heading, corner) = (next, end);
        }
        ring.push(corner);
        rings.push(ring);
    }
    rings
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use polysum::Shapes;

    use super::*;

    fn runs_of(cells: &[[usize; 2]]) -> Vec<Stretch> {
        let runs = cells.chunk_by(|a, b| [a[0], a[1] + 1] == *b);
        runs.map(|run| (run[0][0], run[0][1]..run[0][1] + run.len())).collect()
    }

    #[test]
    fn cells_that_meet_only_at_a_corner_are_separate_parts() {
        let parts =
            parts(&runs_of(&[[0, 0], [0, 3], [1, 1], [1, 3], [2, 1], [2, 2], [2, 3], [4, 0]]));
        assert_eq!(parts.iter().map(Vec::len).collect::<Vec<_>>(), [1, 4, 1]);
    }

    #[test]
    fn a_gap_that_meets_the_outside_at_a_corner_gets_its_own_ring() {
        let cells = [[5, 1], [5, 2], [6, 0], [6, 2], [7, 0], [7, 1], [7, 2]];
        let outer = vec![[5, 1], [6, 1], [6, 0], [8, 0], [8, 3], [5, 3], [5, 1]];
        let inner = vec![[6, 1], [6, 2], [7, 2], [7, 1], [6, 1]];
        assert_eq!(rings(&runs_of(&cells)), [outer, inner]);
    }

    #[test]
    fn rings_wind_once_around_each_cell_of_every_octomino_and_around_no_other() {
        for orientation in Shapes::all(8).unwrap().orientations() {
            let rings = rings(&runs_of(orientation.cells()));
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
