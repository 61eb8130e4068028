//! Every way to search, against a naive oracle.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{Grid, best, config};
use crate::{Cell, Method, PENTOMINOES, Search, Shapes, Symmetry, TETROMINOES, TROMINOES, kernel};

crate::shapes! {
    /// Reaches further than the narrowest vector on both sides, and has a size of one.
    static LONG = { Bar = ["################"], Dot = ["#"] };
    /// Reaches neither up nor left.
    static CORNER = fixed { Corner = ["##", "#."] };
}

static SETS: LazyLock<Vec<Shapes>> = LazyLock::new(|| {
    let drawn = |drawings: &[&str], symmetry| Shapes::from_drawings(drawings, symmetry).unwrap();
    vec![
        TROMINOES.clone(),
        TETROMINOES.clone(),
        PENTOMINOES.clone(),
        LONG.clone(),
        CORNER.clone(),
        drawn(&["####", "##/##", "###/.#.", ".##/##.", "###/#.."], Symmetry::Free),
        drawn(&["##", "###/#.#/###", "..#/###/#.."], Symmetry::OneSided),
        drawn(&[&["########"; 8].join("/"), "#"], Symmetry::Fixed),
    ]
});

/// Both sides of each vector, piece and tile, in each lane type.
const WIDTHS: [usize; 31] = [
    1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 66, 67, 95, 96, 97, 127, 128, 129,
    130, 255, 257, 511, 512, 514,
];

/// Ties, both signs, and both sides of what each lane type holds.
const RANGES: [(i64, i64); 16] = [
    (7, 7),
    (1, 2),
    (1, 1000),
    (-1000, -1),
    (-1200, 1200),
    (0, 8191),
    (8190, 8192),
    (-8193, -8191),
    (-8192, 8191),
    (-32768, -32767),
    (-32768, 32767),
    (0, 1 << 29),
    (-(1 << 29) - 1, -(1 << 29) + 1),
    (-(1 << 31), (1 << 31) - 1),
    (1 << 40, (1 << 40) + 2),
    (-(10_i64.pow(15)), 10_i64.pow(15)),
];

fn grids() -> impl Strategy<Value = Grid> {
    let outlier = prop_oneof![4 => Just(None), 1 => select(vec![-32768, -9000, 9000, 32767, 1 << 33]).prop_map(Some)];
    (1..30_usize, select(&WIDTHS[..]), select(&RANGES[..]), outlier, any::<u64>()).prop_map(
        |(rows, width, range, outlier, seed)| {
            let mut grid = Grid::random(rows.min(4000 / width + 12), width, range, seed);
            let place = seed as usize % grid.cells.len();
            grid.cells[place] = outlier.or(grid.cells[place]);
            grid
        },
    )
}

/// Searches on each instruction set, if the grid's cells fit `T`.
fn check<T: Cell>(
    search: &Search,
    grid: &Grid,
    convert: impl Fn(Option<i64>) -> Option<T>,
    expected: Option<&(i64, Vec<[usize; 2]>)>,
) {
    let Some(cells) = grid.cells.iter().copied().map(convert).collect::<Option<Vec<T>>>() else {
        return;
    };
    for level in kernel::levels() {
        let mut search = search.clone();
        search.engine.level = level;
        let found = search.best(&cells, grid.width).ok();
        let found = found.map(|best| (i64::try_from(best.sum()).unwrap(), best.cells().to_vec()));
        assert_eq!(found.as_ref(), expected, "{level:?} on {}", std::any::type_name::<T>());
    }
}

fn check_every_type(search: &Search, grid: &Grid, expected: Option<&(i64, Vec<[usize; 2]>)>) {
    check(search, grid, |cell| i16::try_from(cell?).ok(), expected);
    check(search, grid, |cell| i32::try_from(cell?).ok(), expected);
    check(search, grid, |cell| cell, expected);
    // Below this, f64 sums are exact.
    check(
        search,
        grid,
        |cell| cell.map_or(Some(f64::NAN), |cell| (cell.abs() < 1 << 46).then_some(cell as f64)),
        expected,
    );
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_set_and_lane_type_agrees_with_the_oracle(grid in grids(), shapes in select(&SETS[..]), minimum: bool) {
        check_every_type(&shapes.search().minimum(minimum), &grid, best(&grid, &shapes, minimum).as_ref());
    }

    #[test]
    fn no_shape_covers_a_hole(
        grid in grids(), shapes in select(&SETS[..]), minimum: bool, percent in select(vec![1, 30, 70]), seed: u64,
    ) {
        let grid = grid.with_holes(percent, seed);
        let (search, expected) = (shapes.search().minimum(minimum), best(&grid, &shapes, minimum));
        check_every_type(&search, &grid, expected.as_ref());
        check(&search.clone().nodata(i64::MIN), &grid, |cell| cell.or(Some(i64::MIN)), expected.as_ref());
        let as_f32 = |cell: Option<i64>| cell.map_or(Some(0.1), |cell| Some(f32::from(i16::try_from(cell).ok()?)));
        check(&search.clone().nodata(0.1), &grid, as_f32, expected.as_ref());
        let read = search.header(crate::Header::Size).read(grid.with_size_line().as_bytes()).ok();
        let found = read.map(|report| report.placement).map(|best| (best.sum().as_i64().unwrap(), best.cells));
        prop_assert_eq!(found, expected);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_classic_methods_agree_with_the_oracle(
        grid in grids(), method in select(vec![Method::Window, Method::Dfs]), minimum: bool, percent in select(vec![0, 20]),
    ) {
        let grid = grid.with_holes(percent, 1);
        let search = TETROMINOES.search().method(method).minimum(minimum);
        check_every_type(&search, &grid, best(&grid, &TETROMINOES, minimum).as_ref());
    }

    #[test]
    fn decimals_are_right_to_within_rounding(grid in grids(), shapes in select(&SETS[..])) {
        let cells: Vec<f64> = grid.cells.iter().map(|cell| cell.unwrap() as f64 * 0.1).collect();
        let largest = cells.iter().fold(0.0, |largest, cell| cell.abs().max(largest));
        let found = shapes.best(&cells, grid.width).ok();
        let expected = best(&grid, &shapes, false);
        prop_assert_eq!(found.is_some(), expected.is_some());
        if let Some((found, (sum, _))) = found.zip(expected) {
            let covered: f64 = found.cells().iter().map(|[row, column]| cells[row * grid.width + column]).sum();
            for other in [covered, sum as f64 * 0.1] {
                prop_assert!((f64::from(found.sum()) - other).abs() <= largest * 1e-12);
            }
        }
    }
}

#[test]
fn every_placement_on_a_four_by_four_grid_is_found() {
    let placements: Vec<_> = Grid::random(4, 4, (1, 1), 0).placements(&TETROMINOES).collect();
    assert_eq!(placements.len(), 113);
    for (shape, cells) in placements {
        let mut grid = [1_i16; 16];
        for [row, column] in &cells {
            grid[row * 4 + column] = 1000;
        }
        for method in [Method::Unrolled, Method::Window, Method::Dfs] {
            let found = TETROMINOES.search().method(method).best(&grid, 4).unwrap();
            assert_eq!(
                (found.sum(), found.shape(), found.cells()),
                (4000.into(), shape, &cells[..])
            );
        }
    }
}

#[test]
fn no_shape_wraps_around_an_edge() {
    for width in [64, 65, 66, 96, 97, 100] {
        // Bright edges would join across the gap between one row and the next.
        let edge = |index: usize| if (index + 2) % width < 4 { 1000 } else { 1 };
        let cells = (0..40 * width)
            .map(|index| Some(edge(index) * i64::from(index / width == 20)))
            .collect();
        let grid = Grid { cells, width };
        for shapes in &*SETS {
            check_every_type(&shapes.search(), &grid, best(&grid, shapes, false).as_ref());
        }
    }
}

#[test]
fn a_cell_too_large_for_the_lanes_is_noticed_in_every_row_and_at_both_edges() {
    for shapes in [&TETROMINOES, &CORNER] {
        for place in (0..26).flat_map(|row| [0, 33, 69].map(|column| row * 70 + column)) {
            let mut grid = Grid::random(26, 70, (1, 1000), 1);
            grid.cells[place] = Some(if place % 4 == 0 { -32768 } else { 32767 });
            check(
                &shapes.search(),
                &grid,
                |cell| i16::try_from(cell?).ok(),
                best(&grid, shapes, false).as_ref(),
            );
        }
    }
}

#[test]
fn a_tie_in_a_later_band_wins_if_it_starts_earlier() {
    for row in 0..20 {
        let mut grid = Grid::random(24, 600, (0, 0), 0);
        for step in 0..4 {
            grid.cells[(row + step) * 600 + 530] = Some(9);
            grid.cells[row * 600 + 590 + step] = Some(9);
        }
        let first = (36, (row..row + 4).map(|row| [row, 530]).collect());
        check_every_type(&TETROMINOES.search(), &grid, Some(&first));
    }
}

#[test]
fn strips_and_threads_change_nothing() {
    // A strip of this width has 32 rows.
    let width = 1 << 14;
    for row in 28..34 {
        let mut cells = vec![0_u8; 100 * width];
        for step in 0..4 {
            cells[(row + step) * width + 9] = 9;
            cells[(90 + step) * width] = 9;
        }
        for threads in [1, 3] {
            let found = TETROMINOES.search().threads(threads).best(&cells, width).unwrap();
            assert_eq!((found.sum(), found.cells()[0]), (36.into(), [row, 9]));
        }
    }
    let mut cells = vec![0_u64; 100 * width];
    (cells[40 * width + 2], cells[99 * width]) = (u64::MAX, u64::MAX);
    let error = TETROMINOES.search().threads(4).best(&cells, width).unwrap_err();
    assert_eq!(error.to_string(), "cell [40, 2] is too large to sum exactly");
}

#[test]
fn every_cell_type_is_summed_exactly_at_its_ends() {
    fn ends<T: Cell + Copy>(lowest: T, highest: T) -> [String; 2] {
        [lowest, highest].map(|cell| TETROMINOES.best(&[cell; 4], 4).unwrap().sum().to_string())
    }
    assert_eq!(ends(i8::MIN, i8::MAX), ["-512", "508"]);
    assert_eq!(ends(u8::MIN, u8::MAX), ["0", "1020"]);
    assert_eq!(ends(i16::MIN, i16::MAX), ["-131072", "131068"]);
    assert_eq!(ends(u16::MIN, u16::MAX), ["0", "262140"]);
    assert_eq!(ends(i32::MIN, i32::MAX), ["-8589934592", "8589934588"]);
    assert_eq!(ends(u32::MIN, u32::MAX), ["0", "17179869180"]);
    assert_eq!(ends(-5_isize, 5), ["-20", "20"]);
    assert_eq!(ends(0_usize, 5), ["0", "20"]);
    assert_eq!(ends(f32::MIN, 0.25), ["-1.36112938655412e39", "1"]);
}

#[test]
fn integers_are_exact_up_to_the_limit_and_refused_beyond_it() {
    let limit = (1 << 58) - 1;
    for method in [Method::Unrolled, Method::Window, Method::Dfs] {
        for (minimum, sign) in [(false, 1), (true, -1)] {
            let search = TETROMINOES.search().method(method).minimum(minimum);
            let cells = [-limit, -limit, -limit, -limit, limit].map(|cell: i64| cell * sign);
            assert_eq!(search.best(&cells, 5).unwrap().sum(), -2 * limit * sign);
            for cell in [(1 << 61) * sign, i64::MIN, i64::MAX] {
                let error = search.best(&[1, 2, 3, cell], 2).unwrap_err().to_string();
                assert!(error.starts_with(&format!("cell [1, 1] is {cell}, but")), "{error}");
                assert!(error.ends_with(&format!("±{limit}")), "{error}");
            }
        }
    }
    let octominoes = Shapes::all(8).unwrap();
    assert_eq!(octominoes.best(&[-(10_i64.pow(16)); 8], 4).unwrap().sum(), -8 * 10_i64.pow(16));
}

#[test]
fn huge_decimals_overflow_only_if_the_answer_does() {
    for method in [Method::Unrolled, Method::Window, Method::Dfs] {
        let search = TETROMINOES.search().method(method);
        let cells = [f64::MIN, f64::MIN, 0.5, 1.0, 2.0, 4.0];
        assert_eq!(search.best(&cells, 6).unwrap().sum(), 7.5);
        assert_eq!(search.best(&[f64::MAX, f64::MAX, f64::MIN, 0.0], 4).unwrap().sum(), f64::MAX);
        let error = search.clone().minimum(true).best(&cells, 6).unwrap_err();
        assert!(error.to_string().starts_with("the sum at cell [0, 0] overflows"), "{error}");
        let error = search.best(&[1.0, 2.0, f64::NEG_INFINITY, 4.0], 4).unwrap_err();
        assert!(error.to_string().starts_with("cell [0, 2] is infinite"), "{error}");
    }
}

#[test]
fn a_search_that_cannot_be_done_says_why() {
    let message = |result: Result<_, crate::Error>| result.unwrap_err().to_string();
    assert_eq!(message(TETROMINOES.best(&[1; 7], 2)), "cannot divide 7 cells into rows of 2");
    assert_eq!(message(TETROMINOES.best(&[1; 0], 0)), "cannot divide 0 cells into rows of 0");
    assert_eq!(message(TETROMINOES.best(&[1; 0], 4)), "no shape fits on this 0×4 grid");
    assert_eq!(message(TETROMINOES.best(&[1; 3], 3)), "no shape fits on this 1×3 grid");
    assert_eq!(message(TETROMINOES.best(&[1; 3], 1)), "no shape fits on this 3×1 grid");
    assert_eq!(
        message(TETROMINOES.best(&[1_i16; 0], usize::MAX)),
        format!("no shape fits on this 0×{} grid", usize::MAX)
    );
    assert_eq!(
        message(TETROMINOES.best(&[1.0, 1.0, 1.0, f64::NAN], 2)),
        "no shape fits on this 2×2 grid without covering a hole"
    );
    let square = Shapes::from_drawings(["##/##"], Symmetry::Free).unwrap();
    for shapes in [&PENTOMINOES, &square] {
        assert!(
            message(shapes.search().method(Method::Dfs).best(&[1; 9], 3))
                .contains("only the free tetrominoes")
        );
    }
}

#[test]
fn one_decimal_anywhere_makes_the_sum_a_decimal() {
    let text = "9 9 9 9\n".to_owned() + &"1 1 1 1\n".repeat(20_000) + "0.5 1 1 1\n";
    let report = TETROMINOES.search().read(text.as_bytes()).unwrap();
    assert_eq!(format!("{:?}", report.placement().sum()), "36.0");
}

#[test]
fn a_sum_of_zero_has_no_sign() {
    let least = TETROMINOES.search().minimum(true).best(&[1.0, -1.0, 2.0, -2.0], 4).unwrap();
    assert!(f64::from(least.sum()).is_sign_positive());
}

#[test]
fn a_program_that_fills_its_rows_of_slots_agrees_with_the_oracle() {
    let (shapes, grid) = (Shapes::all(6).unwrap(), Grid::random(9, 70, (-99, 99), 6));
    check_every_type(&shapes.search(), &grid, best(&grid, &shapes, false).as_ref());
}
