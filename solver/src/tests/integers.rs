//! Integers of every size, with and without holes.

use proptest::prelude::*;
use proptest::sample::select;

use super::{METHODS, check, check_every_set, grids, message, sets};
use crate::oracle::{Grid, config};
use crate::{Cell, ErrorKind, Method, PENTOMINOES, Shapes, Symmetry, TETROMINOES};

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_set_and_type_agrees_with_the_oracle(grid in grids(), shapes in sets(), minimum: bool) {
        check(shapes, Method::Unrolled, minimum, &grid);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_classic_methods_agree_with_the_oracle(grid in grids(), method in select(&METHODS[1..]), minimum: bool) {
        check(&TETROMINOES, method, minimum, &grid);
    }
}

#[test]
fn every_placement_on_a_four_by_four_grid_is_found() {
    let placements: Vec<_> = Grid::new(4, 4, |_| 1).placements(&TETROMINOES).collect();
    assert_eq!(placements.len(), 113);
    for (cells, _) in placements {
        let grid = Grid::new(4, 4, |cell| if cells.contains(&cell) { 1000 } else { 1 });
        for method in METHODS {
            check(&TETROMINOES, method, false, &grid);
        }
    }
}

#[test]
fn no_shape_wraps_around_an_edge() {
    for width in [255, 256, 290] {
        // Bright edges would join across the gap between one row and the next.
        let noise = Grid::random(33, width, (1, 500), 3);
        check_every_set(&Grid::new(33, width, |[row, column]| match (column + 2) % width {
            ..4 if row == 20 => 1000,
            _ => noise.cells[row * width + column].unwrap().to_f64() as i64,
        }));
    }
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
    for method in METHODS {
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
fn the_largest_shape_sums_any_32_bit_cells_exactly() {
    let square = Shapes::from_drawings(["rect:1024x1024"], Symmetry::Free).unwrap();
    let mut cells = vec![u32::MAX - 1; 1025 * 1025];
    (cells[0], cells[1025 * 1025 - 1]) = (0, u32::MAX);
    let best = square.best(&cells, 1025).unwrap();
    assert_eq!(
        (best.sum(), best.cells()[0]),
        (((i64::from(u32::MAX - 1) << 20) + 1).into(), [1, 1])
    );
}

#[test]
fn a_search_that_cannot_be_done_says_why() {
    use ErrorKind::{Malformed, NoPlacement, Options};
    let square = Shapes::from_drawings(["##/##"], Symmetry::Free).unwrap();
    let refusals = [
        (TETROMINOES.best(&[1; 7], 2), Malformed, "cannot divide 7 cells into rows of 2"),
        (TETROMINOES.best(&[1; 0], 0), Malformed, "cannot divide 0 cells into rows of 0"),
        (
            TETROMINOES.best_of_rows([&[1, 2][..], &[3]]),
            Malformed,
            "row 1 has 1 cell, but row 0 has 2",
        ),
        (TETROMINOES.best_of_rows([[1; 0]; 2]), NoPlacement, "no shape fits on this 2×0 grid"),
        (TETROMINOES.best(&[1; 0], 4), NoPlacement, "no shape fits on this 0×4 grid"),
        (TETROMINOES.best(&[1; 3], 3), NoPlacement, "no shape fits on this 1×3 grid"),
        (TETROMINOES.best(&[1; 3], 1), NoPlacement, "no shape fits on this 3×1 grid"),
        (TETROMINOES.best(&[1; 0], usize::MAX), NoPlacement, " grid"),
        (
            TETROMINOES.best(&[1.0, 1.0, 1.0, f64::NAN], 2),
            NoPlacement,
            "2×2 grid without covering a hole",
        ),
        (
            PENTOMINOES.search().method(Method::Dfs).best(&[1; 9], 3),
            Options,
            "use the default method",
        ),
        (
            square.search().method(Method::Window).best(&[1; 9], 3),
            Options,
            "use the default method",
        ),
    ];
    for (result, kind, ending) in refusals {
        let (found, message) = message(result);
        assert!(found == kind && message.ends_with(ending), "{found:?}: {message}");
    }
}
