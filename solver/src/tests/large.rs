//! Large shapes on grids that are made to defeat the bounds from coarse sums.

use polysum_grid::{Rect, Value};
use proptest::prelude::*;
use proptest::sample::select;

use super::{fitting, levels};
use crate::engine::score::{Score, exact_sum};
use crate::oracle::{Grid, config};
use crate::{Holes, Number, Shapes, Symmetry};

/// The shapes are wide enough to have a core of squares, or hollow, thin or winding.
fn shapes() -> impl Strategy<Value = Shapes> {
    let row = |marks: [(&str, usize); 3]| marks.map(|(mark, count)| mark.repeat(count)).concat();
    let frame = [vec!["#".repeat(36)], vec![row([("#", 1), (".", 34), ("#", 1)]); 33]].concat();
    let diagonal: Vec<_> =
        (0..30).map(|step| row([(".", step), ("#", 2), (".", 29 - step)])).collect();
    // Its two sides step each way, together and alone.
    let winding = (0..42_usize).map(|step| {
        let [left, right] = [(step / 3).abs_diff(6), (step / 2).abs_diff(14)];
        row([(".", left), ("#", 25 - left - right), (".", right)])
    });
    let mut drawings = vec!["disc:23".to_owned(), "rect:33x47".to_owned()];
    drawings.extend([frame, diagonal, winding.collect()].map(|rows| rows.join("/")));
    select(drawings).prop_map(|drawing| Shapes::from_drawings([drawing], Symmetry::Fixed).unwrap())
}

fn grids() -> impl Strategy<Value = Grid> {
    (0..7, 44..52_usize, 44..52_usize, any::<u64>()).prop_map(|(kind, top, left, seed)| {
        let (rows, width) = (70 + seed as usize % 12, 90);
        let distance = |[row, column]: [usize; 2]| {
            (row.abs_diff(top).pow(2) + column.abs_diff(left).pow(2)) as i64
        };
        let mut grid = match kind {
            // The winner lies across four squares of anchors, which meet at row and column 48.
            0 => Grid::new(rows, width, |cell| 9000 - distance(cell)),
            1 => Grid::new(rows, width, |[_, column]| if column > left - 5 { 10 } else { 0 }),
            2 => Grid::random(rows, width, (-1000, -1), seed).mapped(|cell| cell / 10.0),
            3 => Grid::people(rows, width, seed).mapped(|cell| (cell as f32 / 7.0).into()),
            // The cells span a thousand powers of two.
            4 => Grid::new(rows, width, distance).mapped(|cell| (-cell / 5.0).exp()),
            5 => Grid::new(rows, width, |[row, column]| ((row + column) % 2) as i64)
                .mapped(|cell| cell / 3.0 + 0.1),
            _ => Grid::random(rows, width, (-(1 << 44), 1 << 44), seed),
        };
        if kind == 1 {
            // One huge cell beside a broad plateau is worth a little more, or less, than all of it.
            grid.set([top, 3], select_one([500, 16_500, 17_000, -1 << 40], seed));
        }
        grid.with_holes(select_one([0, 0, 0, 1], seed >> 8) as u64, seed)
    })
}

fn select_one(choices: [i64; 4], seed: u64) -> i64 {
    choices[seed as usize % 4]
}

/// The sum and the first cell of the best three, by adding up every placement cell by cell.
fn expected(grid: &Grid, shapes: &Shapes, minimum: bool, zero: bool) -> Vec<(Number, [usize; 2])> {
    let (orientation, all) =
        (&shapes.orientations()[0], Rect::new([0, 0], [grid.rows(), grid.width]));
    let [up, left] = [orientation.height(), orientation.width()].map(|span| (span - 1) / 2);
    let covered = |[row, column]: [usize; 2]| {
        let cells = orientation.cells().iter().map(move |[down, right]| {
            [(row + down).wrapping_sub(up), (column + right).wrapping_sub(left)]
        });
        cells.filter(|&[row, column]| row < all.end[0] && column < all.end[1])
    };
    let is_decimal = matches!(grid.cells.iter().flatten().next(), Some(Value::Decimal(_)));
    let scored = all.cells().filter_map(|middle| {
        let numbers =
            covered(middle).filter_map(|[row, column]| grid.cells[row * grid.width + column]);
        covered(middle)
            .next()
            .filter(|_| zero || numbers.clone().count() == orientation.cells().len())?;
        let sum = if is_decimal {
            Value::Decimal(exact_sum(numbers.map(Value::to_f64)))
        } else {
            Value::Integer(numbers.filter_map(|cell| Number::new(cell).as_i64()).sum())
        };
        Some((sum, middle))
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|it| std::cmp::Reverse(Score::of(it.0, minimum)));
    let (mut is_taken, mut chosen) = (vec![false; grid.cells.len()], Vec::new());
    for (sum, middle) in scored {
        if chosen.len() < 3
            && !covered(middle).any(|[row, column]| is_taken[row * grid.width + column])
        {
            covered(middle).for_each(|[row, column]| is_taken[row * grid.width + column] = true);
            chosen.extend(covered(middle).next().map(|first| (Number::new(sum), first)));
        }
    }
    chosen
}

proptest! {
    #![proptest_config(config(50))]

    #[test]
    fn the_best_three_are_those_of_plain_sums(grid in grids(), shapes in shapes(), minimum: bool, zero: bool, level in select(levels())) {
        let mut search = shapes.search().minimum(minimum).holes(if zero { Holes::Zero } else { Holes::Avoid });
        search.goal.level = level;
        let integers: Option<Vec<_>> = grid.cells.iter().map(|cell| cell.map_or(Some(i64::MIN), |cell| Number::new(cell).as_i64())).collect();
        let decimals: Vec<_> = grid.cells.iter().map(|cell| cell.map_or(f64::NAN, Value::to_f64)).collect();
        let found = match integers {
            Some(cells) => search.nodata(i64::MIN).top(3, &cells, grid.width),
            None => search.top(3, &decimals, grid.width),
        };
        let found: Vec<_> = fitting(found).iter().flatten().map(|placement| (placement.sum(), placement.cells()[0])).collect();
        prop_assert_eq!(found, expected(&grid, &shapes, minimum, zero));
    }
}

#[test]
fn a_block_whose_total_overflows_still_has_its_best_placement() {
    let cell = i64::MAX / 400;
    let mut cells = vec![0; 80 * 80];
    Rect::new([40, 40], [20, 20]).cells().for_each(|[row, column]| cells[row * 80 + column] = cell);
    cells[0] = 300;
    let square = Shapes::from_drawings(["rect:20x20"], Symmetry::Free).unwrap();
    assert_eq!(square.best(&cells, 80).unwrap().sum(), 400 * cell);
}

#[test]
fn a_huge_cell_that_is_taken_or_out_of_reach_spoils_no_other_sum() {
    let disc = Shapes::from_drawings(["disc:9"], Symmetry::Free).unwrap();
    for (place, outlier) in [([0, 0], 3.4e38), ([30, 41], 3.4e38), ([30, 41], 1e300)] {
        let mut grid =
            Grid::random(70, 90, (-99, 999), 5).mapped(|cell| (cell as f32 / 7.0).into());
        grid.set(place, if outlier < 1e39 { f64::from(outlier as f32) } else { outlier });
        let doubles: Vec<_> = grid.cells.iter().flatten().map(|cell| cell.to_f64()).collect();
        let singles: Vec<_> = doubles.iter().map(|&cell| cell as f32).collect();
        let found = if outlier < 1e39 {
            disc.search().top(3, &singles, 90)
        } else {
            disc.search().top(3, &doubles, 90)
        };
        let found: Vec<_> = found
            .unwrap()
            .iter()
            .map(|placement| (placement.sum(), placement.cells()[0]))
            .collect();
        assert_eq!(found, expected(&grid, &disc, false, false));
    }
}

#[test]
fn noise_over_several_patches_loses_no_placement() {
    // No bound rules out a square, and the cells span every bit of the lanes.
    for (seed, range) in (0..).zip([(0, 1), (-999, 999), (0, 1 << 19), (-1 << 40, 1 << 40)]) {
        let disc = Shapes::from_drawings(["disc:5"], Symmetry::Free).unwrap();
        let grid = Grid::random(150, 700, range, seed).with_holes(seed % 2, seed);
        let cells: Vec<_> = grid
            .cells
            .iter()
            .map(|cell| cell.map_or(i64::MIN, |cell| cell.to_f64() as i64))
            .collect();
        let (minimum, zero) = (seed == 2, seed == 1);
        let search = disc.search().nodata(i64::MIN).minimum(minimum).holes(if zero {
            Holes::Zero
        } else {
            Holes::Avoid
        });
        let found: Vec<_> = search
            .top(3, &cells, 700)
            .unwrap()
            .iter()
            .map(|placement| (placement.sum(), placement.cells()[0]))
            .collect();
        assert_eq!(found, expected(&grid, &disc, minimum, zero));
    }
}
