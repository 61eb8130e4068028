//! The right answer, stated as plainly as possible, and grids to test with.

use std::collections::HashSet;

use polysum_grid::Value;
use proptest::test_runner::{Config, RngSeed};

use crate::engine::score::exact_sum;
use crate::{Number, Placement, Shapes};

/// A placement's sum, its cells, and its orientation.
pub type Found = (Number, Vec<[usize; 2]>, usize);

/// The best placement, then the best that keeps the gap to it, and so on.
pub fn top(grid: &Grid, shapes: &Shapes, minimum: bool, count: usize, gap: usize) -> Vec<Found> {
    let summed = grid.placements(shapes).filter_map(|(cells, orientation)| {
        let sum = grid.sum(&cells)?;
        Some((as_printed(sum), (sum, cells, orientation)))
    });
    let mut left: Vec<_> = summed.collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some((_, best)) = left.iter().min_by(|(a, (_, a_cells, _)), (b, (_, b_cells, _))| {
            let by_sum = if minimum { a.partial_cmp(b) } else { b.partial_cmp(a) };
            by_sum.unwrap().then_with(|| a_cells.cmp(b_cells))
        })
    {
        let best = best.clone();
        if chosen.len() + 1 < count {
            let near = |at: usize| at.saturating_sub(gap)..=at + gap;
            let around = |&[row, column]: &[usize; 2]| {
                near(row).flat_map(move |row| near(column).map(move |column| [row, column]))
            };
            let taken: HashSet<_> = best.1.iter().flat_map(around).collect();
            left.retain(|(_, (_, cells, _))| !cells.iter().any(|cell| taken.contains(cell)));
        }
        chosen.push(best);
    }
    chosen
}

/// A placement on a grid whose holes may count as zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub sum: Number,
    pub count: usize,
    pub centre: [f64; 2],
    pub cells: Vec<[usize; 2]>,
}

impl Site {
    pub fn new(grid: &Grid, centre: [f64; 2], cells: Vec<[usize; 2]>) -> Self {
        let has_number =
            |&[row, column]: &[usize; 2]| grid.cells[row * grid.width + column].is_some();
        let numbers: Vec<_> = cells.iter().copied().filter(has_number).collect();
        Self { sum: grid.sum(&numbers).unwrap(), count: numbers.len(), centre, cells }
    }

    pub fn of(placement: &Placement) -> Self {
        Self {
            sum: placement.sum(),
            count: placement.count(),
            centre: placement.centre(),
            cells: placement.cells().to_vec(),
        }
    }
}

/// Takes sites in the order that breaks ties. Chooses the best, then the best that does not `collide`
/// with it, and so on.
pub fn choose(
    mut sites: Vec<Site>,
    minimum: bool,
    count: usize,
    collide: impl Fn(&Site, &Site) -> bool,
) -> Vec<Site> {
    let mut keyed: Vec<_> = sites.drain(..).map(|site| (as_printed(site.sum), site)).collect();
    keyed.sort_by(|(a, _), (b, _)| if minimum { a.total_cmp(b) } else { b.total_cmp(a) });
    for (_, site) in keyed {
        if sites.len() < count && !sites.iter().any(|chosen| collide(chosen, &site)) {
            sites.push(site);
        }
    }
    sites
}

fn as_printed(sum: Number) -> Number {
    match sum.value() {
        Value::Integer(_) => sum,
        Value::Decimal(decimal) => format!("{decimal:.14e}").parse().unwrap(),
    }
}

pub fn best(grid: &Grid, shapes: &Shapes, minimum: bool) -> Option<Found> {
    top(grid, shapes, minimum, 1, 0).pop()
}

/// Integers or decimals, but not both. A hole is `None`.
#[derive(Clone, Debug)]
pub struct Grid {
    pub cells: Vec<Option<Value>>,
    pub width: usize,
}

impl Grid {
    pub fn new(rows: usize, width: usize, mut cell: impl FnMut([usize; 2]) -> i64) -> Self {
        let cells = (0..rows * width)
            .map(|index| Some(Value::Integer(cell([index / width, index % width]))));
        Self { cells: cells.collect(), width }
    }

    pub fn random(rows: usize, width: usize, (low, high): (i64, i64), seed: u64) -> Self {
        let mut noise = noise(seed);
        Self::new(rows, width, |_| low + (noise.next().unwrap() % (high - low + 1) as u64) as i64)
    }

    pub fn with_holes(mut self, per_mille: u64, seed: u64) -> Self {
        for (cell, bits) in self.cells.iter_mut().zip(noise(seed)) {
            cell.take_if(|_| bits % 1000 < per_mille);
        }
        self
    }

    /// Makes a decimal of each cell.
    pub fn mapped(mut self, decimal: impl Fn(f64) -> f64) -> Self {
        for cell in self.cells.iter_mut().flatten() {
            *cell = Value::Decimal(decimal(cell.to_f64()));
        }
        self
    }

    pub fn set(&mut self, [row, column]: [usize; 2], cell: impl Into<Number>) {
        self.cells[row * self.width + column] = Some(cell.into().value());
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The cells and orientation of every placement inside the grid.
    pub fn placements(&self, shapes: &Shapes) -> impl Iterator<Item = (Vec<[usize; 2]>, usize)> {
        let (rows, width) = (self.rows(), self.width);
        shapes.orientations().iter().enumerate().flat_map(move |(index, orientation)| {
            let (height, span) = (orientation.height(), orientation.width());
            let corners = (0..rows * width).map(move |index| [index / width, index % width]);
            let inside =
                corners.filter(move |[top, left]| top + height <= rows && left + span <= width);
            inside.map(move |[top, left]| {
                let cells =
                    orientation.cells().iter().map(|[row, column]| [top + row, left + column]);
                (cells.collect(), index)
            })
        })
    }

    pub fn sum(&self, cells: &[[usize; 2]]) -> Option<Number> {
        let values = cells.iter().map(|[row, column]| self.cells[row * self.width + column]);
        let integers = values.clone().map(|value| Number::new(value?).as_i64());
        integers.sum::<Option<i64>>().map(Number::from).or_else(|| {
            let is_whole = values.clone().all(|value| value.is_some());
            is_whole.then(|| exact_sum(values.flatten().map(Value::to_f64)).into())
        })
    }

    /// Mostly small counts, a few large ones, and a sea of holes in one corner.
    pub fn people(rows: usize, width: usize, seed: u64) -> Self {
        let mut noise = noise(seed);
        let mut grid =
            Self::new(rows, width, |_| 3000 / (1 + noise.next().unwrap() % 3000) as i64 - 1);
        for (index, cell) in grid.cells.iter_mut().enumerate() {
            cell.take_if(|_| index / width + index % width < seed as usize % (rows + width / 2));
        }
        grid
    }

    /// The rows as text, with `NaN` for a hole.
    pub fn text(&self, separator: &str, line_end: &str) -> String {
        let spell = |cell: &Option<Value>| {
            cell.map_or("NaN".to_owned(), |cell| format!("{:?}", Number::new(cell)))
        };
        let line = |row: &[_]| row.iter().map(spell).collect::<Vec<_>>().join(separator) + line_end;
        self.cells.chunks(self.width).map(line).collect()
    }

    /// A `.npy` file of `f64`, stored column by column if it is `transposed`.
    pub fn npy(&self, transposed: bool) -> Vec<u8> {
        let (rows, width, order) =
            (self.rows(), self.width, if transposed { "True" } else { "False" });
        let header =
            format!("{{'descr': '<f8', 'fortran_order': {order}, 'shape': ({rows}, {width})}}");
        let start =
            [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header.as_bytes()].concat();
        let cells = (0..self.cells.len()).flat_map(|index| {
            let cell =
                self.cells[if transposed { index % rows * width + index / rows } else { index }];
            cell.map_or(f64::NAN, Value::to_f64).to_le_bytes()
        });
        start.into_iter().chain(cells).collect()
    }
}

/// The `SplitMix64` generator.
fn noise(seed: u64) -> impl Iterator<Item = u64> {
    (1_u64..).map(move |step| {
        let bits = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    })
}

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn config(cases: u32) -> Config {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config {
        cases,
        rng_seed: RngSeed::Fixed(14500),
        failure_persistence: None,
        ..Config::default()
    }
}
