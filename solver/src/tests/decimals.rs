//! Decimals: one exact sum decides, whatever the method and however large or small the cells.

use proptest::prelude::*;
use proptest::sample::select;

use super::{METHODS, check, fitting, found, grids, sets};
use crate::oracle::{Grid, best, config};
use crate::{Method, Shapes, Symmetry, TETROMINOES};

/// Ways to make a decimal of an integer: with rounding, near the ends of the range, far from zero,
/// and with sizes so different that they cancel or swallow each other.
pub const DECIMALS: [fn(f64) -> f64; 9] = [
    |cell| cell / 10.0,
    |cell| (cell as f32 / 7.0).into(),
    |cell| cell * 5e-324,
    |cell| cell * 1e290,
    |cell| (cell as f32 * 1e22).into(),
    |cell| (cell as f32 * 1e-44).into(),
    |cell| 1.0 + cell % 50.0 * f64::EPSILON,
    |cell| if cell % 3.0 == 0.0 { cell } else { (1.5 - cell.abs() % 3.0) * 1e30 },
    |cell| if cell % 97.0 == 0.0 { f32::MIN.into() } else { (cell as f32).into() },
];

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_set_agrees_with_the_oracle(grid in grids(), decimal in 0..DECIMALS.len(), shapes in sets(), minimum: bool) {
        let grid = grid.mapped(DECIMALS[decimal]);
        check(shapes, Method::Unrolled, minimum, &grid);
        let by_columns = fitting(shapes.search().minimum(minimum).nodata_text("none").read(&grid.npy(true)[..]));
        prop_assert_eq!(by_columns.map(|report| found(report.placement())), best(&grid, shapes, minimum));
    }

    #[test]
    fn every_method_agrees_with_the_oracle(
        width in 1..12_usize, decimal in 0..DECIMALS.len(), method in select(&METHODS[..]), minimum: bool, seed: u64,
    ) {
        let grid = Grid::random(6, width, (-3, 100), seed).with_holes(seed % 2 * 100, seed);
        check(&TETROMINOES, method, minimum, &grid.mapped(DECIMALS[decimal]));
    }

    #[test]
    fn tenths_tie_as_their_tenfold_integers_do(width in 4..40_usize, method in select(&METHODS[..]), seed: u64) {
        let grid = Grid::random(7, width, (0, 4), seed);
        let tenths: Vec<_> = grid.cells.iter().flatten().map(|cell| cell.to_f64() / 10.0).collect();
        let found = TETROMINOES.search().method(method).best(&tenths, width).unwrap();
        prop_assert_eq!(found.cells(), best(&grid, &TETROMINOES, false).unwrap().1);
    }
}

#[test]
fn huge_decimals_overflow_only_if_the_answer_does() {
    for method in METHODS {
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
fn one_decimal_anywhere_makes_the_sum_a_decimal() {
    let text = "9 9 9 9\n8 1 1 1\n".to_owned() + &"1 1 1 1\n".repeat(20_000) + "0.5 1 1 1\n";
    let report = TETROMINOES.search().read(text.as_bytes()).unwrap();
    assert_eq!(format!("{:?}", report.placement().sum()), "36.0");
}

#[test]
fn a_sum_of_zero_has_no_sign() {
    let least = TETROMINOES.search().minimum(true).best(&[1.0, -1.0, 2.0, -2.0], 4).unwrap();
    assert!(f64::from(least.sum()).is_sign_positive());
}

#[test]
fn huge_sums_tie_as_decimals_wherever_the_first_decimal_is() {
    let dominoes = Shapes::from_drawings(["##"], Symmetry::Fixed).unwrap();
    let rivals = "500000000000000 500000000000000 0\n500000000000000 500000000000001 0\n";
    let filler = "0 0 0\n".repeat(100_000);
    let first_cell = |parts: [&str; 3], keep| {
        let report = dominoes
            .search()
            .range("A1".parse().unwrap())
            .keep(keep)
            .read(parts.concat().as_bytes());
        report.map(|report| report.placement().cells()[0]).map_err(|error| error.kind())
    };
    assert_eq!(first_cell([rivals, &filler, "0 0 0\n"], 1), Ok([1, 0]));
    assert_eq!(first_cell(["0.5 0 0\n", &filler, rivals], 1), Ok([100_001, 0]));
    assert_eq!(first_cell([rivals, &filler, "0.5 0 0\n"], 1), Ok([0, 0]));
    assert_eq!(first_cell([rivals, &filler, "0.5 0 0\n"], 2), Ok([0, 0]));
}
