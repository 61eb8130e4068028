//! Every placement, and sets that a filter has narrowed or a union has joined.

use polysum_grid::Value;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::decimals::DECIMALS;
use super::{check, found, grids, message, sets};
use crate::oracle::{Found, Grid, config};
use crate::{ErrorKind, Method, Orientation, Placements, Shapes, Symmetry, TETROMINOES};

fn sorted(mut placements: Vec<Found>) -> String {
    placements.sort_by(|a, b| a.1.cmp(&b.1));
    // The text tells an integer from a decimal, and 0 from −0.
    format!("{placements:?}")
}

fn agrees(mut listed: Placements, grid: &Grid, shapes: &Shapes) -> bool {
    let summed = grid
        .placements(shapes)
        .filter_map(|(cells, index)| Some((grid.sum(&cells)?, cells, index)));
    // `for_each` has a loop of its own, which has to go on where `next` has stopped.
    let mut all: Vec<_> = listed.by_ref().take(grid.width * 7).map(|it| found(&it)).collect();
    listed.for_each(|placement| all.push(found(&placement)));
    sorted(all) == sorted(summed.collect())
}

/// The orientations whose bit is set, or all of them if none is.
fn some_of(shapes: &Shapes, mut bits: u64) -> Shapes {
    let kept = shapes.filter(|_| {
        bits = bits.rotate_right(1);
        bits & 1 == 1
    });
    kept.unwrap_or_else(|_| shapes.clone())
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn each_placement_is_listed_once_with_its_exact_sum(
        grid in grids(), shapes in sets(), kept in prop_oneof![Just(0), any::<u64>()], decimal in 0..DECIMALS.len(),
    ) {
        let shapes = some_of(shapes, kept);
        let cells: Vec<_> = grid.cells.iter().map(|cell| cell.map_or(i64::MIN, |cell| cell.to_f64() as i64)).collect();
        prop_assert!(agrees(shapes.search().nodata(i64::MIN).placements(&cells, grid.width).unwrap(), &grid, &shapes));

        let grid = grid.mapped(DECIMALS[decimal]);
        let cells: Vec<_> = grid.cells.iter().map(|cell| cell.map_or(f64::NAN, Value::to_f64)).collect();
        prop_assert!(agrees(shapes.search().placements(&cells, grid.width).unwrap(), &grid, &shapes));
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn a_filtered_set_agrees_with_the_oracle(grid in grids(), shapes in sets(), kept: [u64; 2], minimum: bool, tenths: bool) {
        let grid = if tenths { grid.mapped(|cell| cell / 10.0) } else { grid };
        check(&some_of(shapes, kept[0] & kept[1]), Method::Unrolled, minimum, &grid);
    }

    #[test]
    fn a_union_agrees_with_the_oracle(grid in grids(), first in sets(), second in sets(), kept: u64, minimum: bool) {
        let first = some_of(first, kept);
        let is_new = |it: &&Orientation| first.orientations().iter().all(|old| old.cells() != it.cells());
        let union = first.union(second).unwrap();
        let expected = first.orientations().iter().chain(second.orientations().iter().filter(is_new));
        prop_assert!(union.orientations().iter().eq(expected));
        check(&union, Method::Unrolled, minimum, &grid);
    }
}

#[test]
fn a_union_keeps_each_compiled_search() {
    crate::shapes! {
        static MORE = { ..TETROMINOES, Square = "##/##", Plus = ".#./###/.#." };
    }
    let domino = Shapes::all(2).unwrap();
    let union = domino.union(&MORE).unwrap();
    let groups = union.contents().set.small.iter().map(|it| (it.sums.len(), it.unrolled.is_some()));
    assert_eq!(groups.collect::<Vec<_>>(), [(2, false), (19, true), (1, true)]);
}

#[test]
#[should_panic = "the set's orientations have more than 8388608 cells in all"]
fn a_static_union_past_the_limits_panics_with_the_error() {
    static SQUARES: LazyLock<Shapes> = LazyLock::new(|| {
        let sizes = (1017..=1024).map(|rows| format!("rect:{rows}x1024"));
        Shapes::from_drawings(sizes, Symmetry::Fixed).unwrap()
    });
    static ONE_MORE: LazyLock<Shapes> =
        LazyLock::new(|| Shapes::from_drawings(["disc:100"], Symmetry::Free).unwrap());
    crate::shapes! {
        static TOO_MANY = { ..SQUARES, ..ONE_MORE };
    }
    assert_eq!(SQUARES.union(&ONE_MORE).unwrap_err().kind(), ErrorKind::Shape);
    _ = TOO_MANY.orientations();
}

#[test]
fn a_filtered_set_is_right_where_its_kernel_reads_the_cells_in_place() {
    let bars = TETROMINOES.filter(|orientation| orientation.shape() == "I").unwrap();
    check(&bars, Method::Unrolled, false, &Grid::random(40, 300, (1, 1000), 1));
    check(
        &some_of(&Shapes::all(6).unwrap(), 0x1011),
        Method::Unrolled,
        false,
        &Grid::random(8, 300, (1, 1000), 2),
    );
}

#[test]
fn listing_refuses_what_cannot_be_summed_and_names_no_flag() {
    let search = TETROMINOES.search();
    for (cell, start) in [(f64::INFINITY, "cell [0, 1] is infinite"), (f64::MIN, "cells of ±1.79")]
    {
        let (kind, why) = message(search.placements(&[1.0, cell, 1.0, 1.0], 4));
        assert!(kind == ErrorKind::Limit && why.starts_with(start) && !why.contains("--"), "{why}");
    }
    assert_eq!(search.placements(&[0; 0], usize::MAX).unwrap().count(), 0);
    assert_eq!(search.nodata(u64::MAX).placements(&[u64::MAX, 1, 1, 1, 1], 5).unwrap().count(), 1);
}
