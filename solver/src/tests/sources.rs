//! Blocks and threads change nothing: not the placement, the excerpt, the overview or the error.

use std::fmt::Write;

use polysum_grid::Value;

use super::{LONG, message};
use crate::oracle::Grid;
use crate::{ErrorKind, Method, Shapes, Symmetry, TETROMINOES};

#[test]
fn a_placement_is_found_across_the_blocks_of_a_slice() {
    // At this width a block owns 32 rows if it borrows them, and 16 if it copies them.
    let width = 1 << 16;
    for row in 28..34 {
        let mut cells = vec![0_i16; 70 * width];
        for step in 0..4 {
            cells[(row + step) * width + 9] = 9;
            cells[(60 + step) * width] = 9;
        }
        for threads in [1, 3] {
            let search = TETROMINOES.search().threads(threads);
            for search in [search.clone(), search.nodata(5)] {
                let found = search.best(&cells, width).unwrap();
                assert_eq!((found.sum(), found.cells()[0]), (36.into(), [row, 9]));
            }
        }
    }
}

#[test]
fn a_cell_that_overflows_small_lanes_is_noticed_in_the_rows_that_blocks_share() {
    // The first block owns 32 rows.
    let width = 1 << 16;
    let noise = Grid::random(36, width, (1, 1000), 1).cells.into_iter().flatten();
    let noise: Vec<_> = noise.map(|cell| cell.to_f64() as i16).collect();
    for row in 30..34 {
        let mut cells = noise.clone();
        cells[row * width + 777] = i16::MAX;
        let wide: Vec<_> = cells.iter().map(|&cell| i32::from(cell)).collect();
        assert_eq!(
            TETROMINOES.best(&cells, width).unwrap(),
            TETROMINOES.best(&wide, width).unwrap()
        );
    }
}

#[test]
fn the_error_is_the_first_on_any_number_of_threads() {
    let width = 1 << 14;
    let mut cells = vec![0_u64; 140 * width];
    (cells[40 * width + 2], cells[50 * width], cells[139 * width]) = (u64::MAX, 1 << 62, u64::MAX);
    let mut grid = Grid::new(600, 600, |_| 1).mapped(|cell| cell);
    grid.set([300, 7], f64::INFINITY);
    grid.set([420, 0], f64::NEG_INFINITY);
    let npy = grid.npy(false);
    for threads in [1, 4] {
        let search = TETROMINOES.search().threads(threads);
        let too_large = "cell [40, 2] is too large to sum exactly".to_owned();
        assert_eq!(message(search.best(&cells, width)), (ErrorKind::Limit, too_large));
        let (_, infinite) = message(search.read(&npy[..npy.len() - 3]));
        assert!(infinite.starts_with("cell [300, 7] is infinite"), "{infinite}");
    }
}

/// A chunk holds many rows of the first width, and a part of one row of the last.
#[test]
fn a_stream_gives_what_a_slice_does_and_the_cells_around_it() {
    let tall = Shapes::from_drawings(["rect:20x2"], Symmetry::Fixed).unwrap();
    for (rows, width) in [(700, 100), (90, 3000), (40, 20_000)] {
        for (seed, shapes) in (0..).zip([&TETROMINOES, &LONG, &tall]) {
            let grid =
                Grid::random(rows, width, (-999, 999), seed).with_holes(5, 9).mapped(|cell| cell);
            let cells: Vec<_> =
                grid.cells.iter().map(|cell| cell.map_or(f64::NAN, Value::to_f64)).collect();
            let expected = shapes.best(&cells, width).unwrap();
            for (transposed, threads, keep) in [(false, 1, 1), (true, 3, 1), (false, 3, 2)] {
                let search = shapes.search().threads(threads).margin(3).keep(keep);
                let report = search.read(&grid.npy(transposed)[..]).unwrap();
                assert_eq!(report.placement(), &expected);
                let (excerpt, [first, .., last]) = (report.excerpt(), expected.cells()) else {
                    unreachable!()
                };
                assert_eq!(excerpt.rows(), first[0].saturating_sub(3)..rows.min(last[0] + 4));
                for (row, column) in excerpt
                    .rows()
                    .flat_map(|row| excerpt.columns().map(move |column| (row, column)))
                {
                    assert_eq!(
                        excerpt.get([row, column]).map(crate::Number::value),
                        grid.cells[row * width + column]
                    );
                }
            }
        }
    }
}

#[test]
fn labels_stay_with_their_rows_from_block_to_block() {
    for bright in (3900..5600).step_by(131) {
        let mut csv = String::from(",a,b,c,d\n");
        for row in 0..6000 {
            let cell = if row == bright { 90 } else { row * 7 % 5 };
            writeln!(csv, "r{row}x,{cell},{cell},{cell},{cell}").unwrap();
        }
        for method in [Method::Unrolled, Method::Window] {
            let report =
                TETROMINOES.search().method(method).margin(200).read(csv.as_bytes()).unwrap();
            assert_eq!(report.excerpt().rows(), bright - 200..bright + 201);
            for row in report.excerpt().rows() {
                assert_eq!(report.excerpt().row_label(row), Some(&*format!("r{row}x")));
            }
        }
    }
}

#[test]
fn an_overview_holds_the_mean_of_each_pixel() {
    let grid = Grid::random(701, 503, (0, 1000), 4).with_holes(100, 5);
    for transposed in [false, true] {
        let report =
            TETROMINOES.search().threads(2).overview(50).read(&grid.npy(transposed)[..]).unwrap();
        let overview = report.overview().unwrap();
        let ([tall, wide], size) =
            (overview.cells_per_pixel(), [overview.rows(), overview.columns()]);
        assert_eq!(size, [701_usize.div_ceil(tall), 503_usize.div_ceil(wide)]);
        assert!(size.iter().all(|side| (25..=50).contains(side)));
        let mut totals = vec![[0.0; 2]; size[0] * size[1]];
        for (index, cell) in grid.cells.iter().enumerate() {
            let [total, count] = &mut totals[index / 503 / tall * size[1] + index % 503 / wide];
            (*total, *count) =
                cell.map_or((*total, *count), |cell| (*total + cell.to_f64(), *count + 1.0));
        }
        for (index, [total, count]) in totals.into_iter().enumerate() {
            assert_eq!(overview.get([index / size[1], index % size[1]]), Some(total / count));
        }
    }
}

#[test]
fn huge_sums_before_a_late_decimal_tie_as_decimals_on_any_number_of_threads() {
    let row = |cell: &str| [cell; 8].join(" ") + "\n";
    let [first, later] = ["300000000000000", "300000000000001"].map(row);
    let text =
        [row("1").repeat(100_000), first, row("1").repeat(40_000), later, row("1").repeat(40_000)];
    for threads in [1, 2, 8] {
        let best = |last: &str| {
            let text = text.concat() + &row(last);
            TETROMINOES.search().threads(threads).read(text.as_bytes()).unwrap().placement().cells()
                [0]
        };
        assert_eq!([best("1"), best("1.5")], [[140_001, 0], [100_000, 0]]);
    }
}
