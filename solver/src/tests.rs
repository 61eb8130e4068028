//! Every way to search, against the oracle.

mod bounds;
mod circles;
mod decimals;
mod integers;
mod large;
mod listing;
mod several;
mod sources;
mod zero;

use std::sync::LazyLock;

use fearless_simd::Level;
use polysum_grid::Value;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{Found, Grid, best};
use crate::{Cell, Error, ErrorKind, Method, Number, Placement, Search, Shapes, Symmetry};
use crate::{PENTOMINOES, TETROMINOES, TROMINOES};

crate::shapes! {
    /// Reaches further than the narrowest vector on both sides, and has a size of one.
    static LONG = { Bar = ["################"], Dot = ["#"] };
    /// Reaches neither up nor left.
    static CORNER = fixed { Corner = ["##", "#."] };
}

const METHODS: [Method; 3] = [Method::Unrolled, Method::Window, Method::Dfs];

/// A set for each kind of kernel.
static SETS: LazyLock<Vec<Shapes>> = LazyLock::new(|| {
    let drawn = |drawings: &[&str], symmetry| Shapes::from_drawings(drawings, symmetry).unwrap();
    let mut sets =
        [&TROMINOES, &TETROMINOES, &PENTOMINOES, &LONG, &CORNER].map(Shapes::clone).to_vec();
    sets.extend([
        drawn(&["####", "##/##", "###/.#.", ".##/##.", "###/#.."], Symmetry::Free),
        drawn(&["##", "###/#.#/###", "..#/###/#.."], Symmetry::OneSided),
        drawn(&["######", "#.../####/...#", "###/#.#/#..", "##/##/##"], Symmetry::Fixed),
        drawn(&["rect:8x8", "#"], Symmetry::Fixed),
        drawn(&["rect:1x17", "disc:5"], Symmetry::Free),
        drawn(&["#.#..............#/##################/.#................", "##"], Symmetry::Fixed),
    ]);
    sets.push(sets[10].union(&TROMINOES).unwrap());
    sets
});

fn sets() -> impl Strategy<Value = &'static Shapes> {
    (0..SETS.len()).prop_map(|index| &SETS[index])
}

/// Both sides of each vector, step and tile.
const WIDTHS: [usize; 26] = [
    1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 31, 32, 33, 63, 64, 65, 66, 97, 128, 255, 256, 257,
    274, 514,
];

/// Ties, both signs, and both sides of what each type and lane holds.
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
    (-(1 << 31), (1 << 31) - 1),
    ((1 << 24) - 40, 1 << 24),
    (1 << 40, (1 << 40) + 2),
    (-(10_i64.pow(15)), 10_i64.pow(15)),
];

/// Noise, now and then with holes or with one cell that is far from the others.
fn grids() -> impl Strategy<Value = Grid> {
    let outliers = select(vec![-32768, -9000, 9000, 32767, 1 << 33, -1 << 45]);
    let outlier = prop_oneof![3 => Just(None), 1 => outliers.prop_map(Some)];
    let holes = select(vec![0, 0, 0, 3, 30, 300, 700]);
    (1..45_usize, select(&WIDTHS[..]), select(&RANGES[..]), outlier, holes, any::<u64>()).prop_map(
        |(rows, width, range, outlier, holes, seed)| {
            let mut grid = Grid::random(rows.min(1500 / width + 12), width, range, seed);
            let place = seed as usize % grid.cells.len();
            grid.cells[place] = outlier.map(Value::Integer).or(grid.cells[place]);
            grid.with_holes(holes, !seed)
        },
    )
}

fn found(placement: &Placement) -> Found {
    (placement.sum(), placement.cells().to_vec(), placement.orientation())
}

/// `None` if nothing fits. Any other error fails the test.
fn fitting<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| assert_eq!(error.kind(), ErrorKind::NoPlacement, "{error}")).ok()
}

/// The instruction sets that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}

/// Compares with the oracle on each instruction set, in every type that holds the grid's cells.
fn check(shapes: &Shapes, method: Method, minimum: bool, grid: &Grid) {
    let (search, expected) =
        (shapes.search().method(method).minimum(minimum), best(grid, shapes, minimum));
    let check = Check { search, grid, expected };
    let integer = |cell: Value| Number::new(cell).as_i64();
    let is_decimal = grid.cells.iter().flatten().any(|&cell| integer(cell).is_none());
    // Below this, decimals that hold integers have exact sums that all print differently.
    let decimal = |cell: Value| Some(cell.to_f64()).filter(|cell| is_decimal || cell.abs() < 1e13);
    let single =
        |cell: f64| Some(cell as f32).filter(|&single| f64::from(single).total_cmp(&cell).is_eq());
    let searched = [
        check.in_type(i16::MAX - 1, |cell| integer(cell)?.try_into().ok()),
        check.in_type(i32::MAX - 1, |cell| integer(cell)?.try_into().ok()),
        check.in_type(i64::MIN, integer),
        check.in_type(f32::NAN, |cell| single(decimal(cell)?)),
        check.in_type(f64::NAN, decimal),
    ];
    assert!(searched.contains(&true), "no type holds this grid");
}

struct Check<'a> {
    search: Search<'a>,
    grid: &'a Grid,
    expected: Option<Found>,
}

impl Check<'_> {
    /// Returns false if a cell cannot be converted, or would pass for a `hole`.
    fn in_type<T: Cell + PartialEq + Into<Number>>(
        &self,
        hole: T,
        convert: impl Fn(Value) -> Option<T>,
    ) -> bool {
        let convert = |cell: &Option<Value>| {
            cell.map_or(Some(hole), |cell| convert(cell).filter(|&cell| cell != hole))
        };
        let Some(cells) = self.grid.cells.iter().map(convert).collect::<Option<Vec<T>>>() else {
            return false;
        };
        let mut search = self.search.clone();
        if self.grid.cells.contains(&None) && hole.into().as_i64().is_some() {
            search = search.nodata(hole);
        }
        for level in levels() {
            search.goal.level = level;
            let best = fitting(search.best(&cells, self.grid.width));
            assert_eq!(
                best.as_ref().map(found),
                self.expected,
                "{level:?} on {}",
                std::any::type_name::<T>()
            );
        }
        true
    }
}

fn check_every_set(grid: &Grid) {
    for shapes in &*SETS {
        check(shapes, Method::Unrolled, false, grid);
    }
}

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> (ErrorKind, String) {
    let error = result.unwrap_err();
    (error.kind(), error.to_string())
}
