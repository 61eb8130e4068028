//! Grids that are made to defeat one bound or shortcut each.

use proptest::prelude::*;
use proptest::sample::select;

use super::{CORNER, check, check_every_set, found, levels, sets};
use crate::oracle::{Grid, best, config};
use crate::{Method, Shapes, Symmetry, TETROMINOES};

/// A cone of this height around a peak.
fn hill([row, column]: [usize; 2], [top, left]: [usize; 2], height: i64) -> i64 {
    height - (row.abs_diff(top).pow(2) + column.abs_diff(left).pow(2)).isqrt() as i64 * 9
}

proptest! {
    #![proptest_config(config(40))]

    /// Tiles of small shapes meet at row 16 and column 256.
    #[test]
    fn the_best_lies_across_four_tiles_and_far_from_the_largest_cell(
        shapes in sets(), top in 12..20_usize, left in 250..262_usize, holes in select(vec![0, 20]), seed: u64,
    ) {
        let mut grid = Grid::new(34, 270, |cell| hill(cell, [top, left], 900).max(hill(cell, [30, 20], 880)));
        grid.set([2, 100], 1200);
        check(shapes, Method::Unrolled, false, &grid.with_holes(holes, seed));
    }

    #[test]
    fn a_plateau_goes_to_its_first_placement(shapes in sets(), top in 0..20_usize, left in 0..260_usize, minimum: bool) {
        let sign = if minimum { -1 } else { 1 };
        let mut grid = Grid::new(34, 270, |cell| sign * hill(cell, [top + 10, left], 900).min(780));
        // This is better than the plateau, but it stands in a pit.
        for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
            grid.set([top + 9 + row, left + column], sign * if [row, column] == [1, 1] { 790 } else { 0 });
        }
        check(shapes, Method::Unrolled, minimum, &grid.mapped(|cell| cell / 10.0));
    }

    /// Enough cells for the kernel to read them in place.
    #[test]
    fn noise_of_small_integers_agrees_with_the_oracle(
        shapes in select(vec![&TETROMINOES, &CORNER]), width in select(vec![5, 64, 255, 300]),
        range in select(vec![(1, 1000), (-1000, -1), (1, 30)]), outlier in select(vec![0, -32768, -8193, -8192, 8191, 8192, 32767]),
        minimum: bool, seed: u64,
    ) {
        let mut grid = Grid::random(8300 / width + seed as usize % 9, width, range, seed);
        grid.set([(seed >> 8) as usize % grid.rows(), (seed >> 32) as usize % width], outlier);
        check(shapes, Method::Unrolled, minimum, &grid);
    }
}

#[test]
fn a_pattern_that_ties_everywhere_is_told_apart_in_wide_lanes() {
    let mut grid = Grid::new(20, 70, |[row, column]| ((row + column) % 2 * 1_000_000_000) as i64);
    check_every_set(&grid);
    grid.set([11, 41], 1);
    check_every_set(&grid);
    check_every_set(&grid.mapped(|cell| cell / 3.0 + 0.1));
}

#[test]
fn a_ramp_ties_along_its_rows_except_where_one_cell_is_a_little_higher() {
    let mut grid = Grid::new(20, 70, |[row, _]| row as i64).mapped(|cell| cell / 10.0);
    check_every_set(&grid);
    grid.set([18, 50], 1.8 + 1e-11);
    check_every_set(&grid);
}

#[test]
fn a_tie_in_a_later_tile_wins_if_it_starts_earlier() {
    for top in 11..19 {
        let is_bright = |[row, column]: [usize; 2]| {
            column == 230 && (top..top + 4).contains(&row)
                || row == top && (270..274).contains(&column)
        };
        check(
            &TETROMINOES,
            Method::Unrolled,
            false,
            &Grid::new(34, 280, |cell| is_bright(cell).into()),
        );
    }
}

#[test]
fn the_guide_misses_no_hexomino_or_heptomino() {
    for (size, seed) in [(6, 1), (6, 2), (7, 3)] {
        // The first search has no leader, so the guide is at work only in the second tile.
        let grid = Grid::random(6, 330, (-99, 99), seed);
        check(&Shapes::all(size).unwrap(), Method::Unrolled, seed == 2, &grid);
    }
}

#[test]
fn a_large_shape_is_found_where_its_tiles_meet() {
    // Its tiles meet at row 128 and column 256.
    let shapes = Shapes::from_drawings(["rect:2x17"], Symmetry::Fixed).unwrap();
    for peak in [[127, 263], [128, 264], [129, 265]] {
        let mut grid =
            Grid::new(135, 280, |cell| hill(cell, peak, 5000)).mapped(|cell| cell / 10.0);
        grid.set([126, 240], -1e300);
        grid.set([3, 3], 600.0);
        let cells: Vec<_> = grid.cells.iter().flatten().map(|cell| cell.to_f64()).collect();
        let (mut search, expected) = (shapes.search(), best(&grid, &shapes, false));
        for level in levels() {
            search.goal.level = level;
            assert_eq!(Some(found(&search.best(&cells, 280).unwrap())), expected);
        }
    }
}
