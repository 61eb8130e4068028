//! Holes, and what lies beyond the edge, as zeros.

use polysum_grid::Value;
use proptest::prelude::*;
use proptest::sample::select;

use super::{METHODS, RANGES, levels, sets};
use crate::oracle::{Grid, Site, choose, config};
use crate::{Holes, Shapes, Symmetry, TETROMINOES};

/// Every placement, ordered by its whole list of cells.
fn sites(grid: &Grid, shapes: &Shapes) -> Vec<Site> {
    let (lengths, mut sites) = ([grid.rows(), grid.width], Vec::new());
    for orientation in shapes.orientations() {
        let span = [orientation.height(), orientation.width()];
        for middle in (0..grid.cells.len()).map(|index| [index / grid.width, index % grid.width]) {
            let corner = [0, 1].map(|axis| middle[axis] as isize - (span[axis] as isize - 1) / 2);
            let placed = |cell: &[usize; 2]| [0, 1].map(|axis| corner[axis] + cell[axis] as isize);
            let all: Vec<_> = orientation.cells().iter().map(placed).collect();
            let inside = all
                .iter()
                .map(|cell| cell.map(isize::cast_unsigned))
                .filter(|cell| cell[0] < lengths[0] && cell[1] < lengths[1]);
            let centre = [0, 1].map(|axis| corner[axis] as f64 + (span[axis] - 1) as f64 / 2.0);
            let site = Site::new(grid, centre, inside.collect());
            sites.extend((!site.cells.is_empty()).then_some((all, site)));
        }
    }
    sites.sort_by(|a, b| a.0.cmp(&b.0));
    sites.into_iter().map(|(_, site)| site).collect()
}

fn expected(grid: &Grid, shapes: &Shapes, minimum: bool, count: usize, gap: usize) -> Vec<Site> {
    let is_near =
        |a: &[usize; 2], b: &[usize; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) <= gap;
    choose(sites(grid, shapes), minimum, count, |a, b| {
        a.cells.iter().any(|a| b.cells.iter().any(|b| is_near(a, b)))
    })
}

fn grids() -> impl Strategy<Value = Grid> {
    (
        1..24_usize,
        select(vec![1, 2, 5, 17, 33, 70]),
        select(&RANGES[..13]),
        select(vec![0, 100, 700, 1000]),
        any::<u64>(),
    )
        .prop_map(|(rows, width, range, holes, seed)| {
            Grid::random(rows.min(400 / width), width, range, seed).with_holes(holes, !seed)
        })
}

fn integers(grid: &Grid) -> Vec<i64> {
    grid.cells.iter().map(|cell| cell.map_or(i64::MIN, |cell| cell.to_f64() as i64)).collect()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_source_agrees_with_the_oracle(grid in grids(), shapes in sets(), minimum: bool, gap in 0..3_usize, transposed: bool) {
        let mut search = shapes.search().holes(Holes::Zero).minimum(minimum).gap(gap).nodata(i64::MIN);
        let (best, cells) = (expected(&grid, shapes, minimum, 3, gap), integers(&grid));
        for level in levels() {
            search.goal.level = level;
            prop_assert_eq!(&Site::of(&search.best(&cells, grid.width).unwrap()), &best[0]);
        }
        prop_assert_eq!(search.top(3, &cells, grid.width).unwrap().iter().map(Site::of).collect::<Vec<_>>(), best);

        let grid = grid.mapped(|cell| cell / 10.0);
        let report = search.margin(2).read(&grid.npy(transposed)[..]).unwrap();
        prop_assert_eq!(Site::of(report.placement()), expected(&grid, shapes, minimum, 1, 0).remove(0));
    }
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn every_method_and_the_list_agree_with_the_oracle(grid in grids(), shapes in sets(), method in select(&METHODS[1..]), minimum: bool) {
        let cells = integers(&grid);
        let search = TETROMINOES.search().holes(Holes::Zero).minimum(minimum).method(method).nodata(i64::MIN);
        prop_assert_eq!(Site::of(&search.best(&cells, grid.width).unwrap()), expected(&grid, &TETROMINOES, minimum, 1, 0).remove(0));

        let sorted = |sites: Vec<Site>| {
            let mut lines: Vec<_> = sites.iter().map(|site| format!("{site:?}")).collect();
            lines.sort();
            lines
        };
        let listed = shapes.search().holes(Holes::Zero).nodata(i64::MIN).placements(&cells, grid.width).unwrap();
        prop_assert_eq!(sorted(listed.map(|placement| Site::of(&placement)).collect()), sorted(sites(&grid, shapes)));
    }
}

#[test]
fn a_ring_around_the_grid_is_no_placement() {
    let hollow = format!("#{}#", ".".repeat(19));
    let ring = [vec!["#".repeat(21)], vec![hollow; 19], vec!["#".repeat(21)]].concat().join("/");
    let ring = Shapes::from_drawings([ring], Symmetry::Free).unwrap();
    let search = ring.search().holes(Holes::Zero);
    assert!(search.best(&[-1; 100], 10).is_err());
    assert_eq!(search.best(&[-1; 110], 11).unwrap().sum(), -10);
}

#[test]
fn the_edges_are_those_of_the_grid_and_not_of_its_blocks() {
    let shapes = Shapes::from_drawings(["###/.#.", "rect:20x3"], Symmetry::Fixed).unwrap();
    let grid = Grid::random(700, 300, (-999, 9), 4).with_holes(3, 5).mapped(|cell| cell);
    let cells: Vec<_> =
        grid.cells.iter().map(|cell| cell.map_or(f64::NAN, Value::to_f64)).collect();
    for (minimum, transposed) in [(false, false), (false, true), (true, false)] {
        let search = shapes.search().holes(Holes::Zero).minimum(minimum).threads(2);
        let report = search.read(&grid.npy(transposed)[..]).unwrap();
        assert_eq!(report.placement(), &search.top(1, &cells, 300).unwrap()[0]);
    }
}

#[test]
fn separators_that_end_a_table_add_no_rows_or_columns() {
    for shape in ["###/###/###", "rect:17x3"] {
        let shapes = Shapes::from_drawings([shape], Symmetry::Fixed).unwrap();
        let grid = Grid::random(20, 6, (10, 99), 1);
        let best = expected(&grid, &shapes, true, 1, 0).remove(0);
        for text in [grid.text(",", ",\n"), grid.text(",", "\n") + &",,,,,\n".repeat(50_000)] {
            for keep in [1, 2] {
                let report = shapes
                    .search()
                    .holes(Holes::Zero)
                    .minimum(true)
                    .keep(keep)
                    .read(text.as_bytes());
                assert_eq!(Site::of(report.unwrap().placement()), best);
            }
        }
    }
}
