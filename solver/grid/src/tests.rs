//! Cells keep their values however they are joined, and one rule matches nodata.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::Value::{Decimal, Integer};
use crate::{Cells, Grid, Slice, Value, View};

fn values(view: View) -> Vec<Option<Value>> {
    (0..view.len()).map(|index| view.get(index, true)).collect()
}

/// Which of the numbers become holes.
fn holes(numbers: Slice, marker: Value) -> Result<Vec<usize>, usize> {
    let mut cells = Cells::default();
    cells.import(numbers, Some(marker))?;
    Ok((0..cells.len()).filter(|&index| cells.view().get(index, true).is_none()).collect())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(14500),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn joined_cells_keep_their_values_and_holes(
        steps in prop::collection::vec((0..7_usize, 0..3_u8), 0..9),
    ) {
        let views = [
            View::I16(&[]),
            View::I16(&[i16::MIN, 7, -i16::MAX]),
            View::I32(&[i32::MAX, i32::MIN]),
            View::I64(&[i64::MIN, 1 << 52, -1, 0]),
            View::F32(&[0.1, f32::NAN]),
            View::F32(&[3e38]),
            View::F64(&[f64::NAN, 0.1, 1e300]),
        ];
        let (mut cells, mut expected) = (Cells::default(), Vec::new());
        for (view, action) in steps.into_iter().map(|(view, action)| (views[view], action)) {
            if action == 0 {
                cells.prepend(view);
                expected.splice(..0, values(view));
            } else {
                if action == 1 {
                    cells.clear();
                    expected.clear();
                }
                cells.extend(view);
                expected.extend(values(view));
            }
            prop_assert_eq!(&values(cells.view()), &expected);
        }
    }

    #[test]
    fn the_lowest_integer_is_a_number_unless_it_is_the_marker(
        length in 1..1500_usize, place: prop::sample::Index, marker in select(vec![3, -32768, 1 << 40]),
    ) {
        let mut numbers: Vec<i16> = (0..length).map(|index| index as i16 % 7).collect();
        numbers[place.index(length)] = i16::MIN;
        let mut cells = Cells::default();
        cells.import(Slice::U8(&[200]), None).unwrap();
        cells.import(Slice::I16(&numbers), Some(Integer(marker))).unwrap();
        let all = [200].into_iter().chain(numbers.into_iter().map(i64::from));
        let expected: Vec<_> = all.map(|cell| (cell != marker).then_some(Integer(cell))).collect();
        prop_assert_eq!(values(cells.view()), expected);
    }
}

#[test]
fn a_marker_matches_in_the_precision_of_the_cells() {
    assert_eq!(holes(Slice::F32(&[0.1, 0.100_000_01]), Decimal(0.1)), Ok(vec![0]));
    assert_eq!(holes(Slice::F64(&[0.1, 0.1_f32.into()]), Decimal(0.1)), Ok(vec![0]));
    assert_eq!(holes(Slice::F32(&[1e-45, 0.0, -0.0]), Integer(0)), Ok(vec![1, 2]));
    assert_eq!(holes(Slice::F32(&[0.0]), Decimal(1e-60)), Ok(vec![]));
    assert_eq!(holes(Slice::I8(&[0, 1]), Decimal(0.5)), Ok(vec![]));
    assert_eq!(holes(Slice::U16(&[0, 9]), Decimal(9.0)), Ok(vec![1]));
    assert_eq!(holes(Slice::U8(&[0, 255]), Integer(-1)), Ok(vec![]));
}

#[test]
fn a_huge_marker_matches_every_huge_cell_of_its_sign() {
    let singles = Slice::F32(&[f32::MIN, -2e30, -9e29, f32::MAX, f32::NEG_INFINITY]);
    assert_eq!(holes(singles, Decimal(-3.4e38)), Ok(vec![0, 1, 4]));
    assert_eq!(holes(singles, Decimal(f64::MAX)), Ok(vec![3]));
    assert_eq!(holes(Slice::F64(&[1e30, f64::INFINITY]), Decimal(f64::INFINITY)), Ok(vec![1]));
}

#[test]
fn integers_that_no_cell_holds_are_refused_unless_they_are_the_marker() {
    let mut numbers = vec![1; 700];
    numbers[600] = u64::MAX;
    assert_eq!(holes(Slice::U64(&numbers), Integer(0)), Err(600));
    assert_eq!(holes(Slice::U64(&numbers), Decimal(u64::MAX as f64)), Ok(vec![600]));
    assert_eq!(holes(Slice::I64(&[0, i64::MIN]), Integer(0)), Err(1));
    assert_eq!(holes(Slice::I64(&[0, i64::MIN]), Integer(i64::MIN)), Ok(vec![1]));
}

#[test]
fn a_grid_keeps_its_cells_whether_or_not_they_are_as_expected() {
    let cells: Vec<i64> = (0..600_000).collect();
    let (front, back) = (View::I64(&cells[..599_000]), View::I64(&cells[599_000..]));
    for last in [View::I64(&[]), front, View::I16(&[7; 1000]), View::F64(&[0.5; 1000])] {
        let (mut grid, mut plain) = (Grid::expecting(cells.len(), 1000), Cells::default());
        for part in [View::I16(&[]), front, back, last] {
            grid.append(part).unwrap();
            plain.extend(part);
        }
        assert!(grid.cells() == plain.view());
    }
}
