//! The right answer, stated as plainly as possible, and grids to test with.

use proptest::test_runner::{Config, RngSeed};

use crate::Shapes;

/// The best sum and its cells, unless nothing fits.
pub fn best(grid: &Grid, shapes: &Shapes, minimum: bool) -> Option<(i64, Vec<[usize; 2]>)> {
    let summed = grid.placements(shapes).filter_map(|(_, cells)| {
        let values = cells.iter().map(|[row, column]| grid.cells[row * grid.width + column]);
        Some((values.sum::<Option<i64>>()?, cells))
    });
    let rank = |sum: i64| if minimum { sum } else { -sum };
    summed.min_by(|(a, a_cells), (b, b_cells)| (rank(*a), a_cells).cmp(&(rank(*b), b_cells)))
}

/// A hole is `None`.
#[derive(Clone, Debug)]
pub struct Grid {
    pub cells: Vec<Option<i64>>,
    pub width: usize,
}

impl Grid {
    pub fn random(rows: usize, width: usize, (low, high): (i64, i64), seed: u64) -> Self {
        let cells = noise(seed).map(|bits| Some(low + (bits % (high - low + 1) as u64) as i64));
        Self { cells: cells.take(rows * width).collect(), width }
    }

    pub fn with_holes(mut self, percent: u64, seed: u64) -> Self {
        for (cell, bits) in self.cells.iter_mut().zip(noise(seed)) {
            cell.take_if(|_| bits % 100 < percent);
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Every placement inside the grid, with its shape's name.
    pub fn placements<'a>(
        &self,
        shapes: &'a Shapes,
    ) -> impl Iterator<Item = (&'a str, Vec<[usize; 2]>)> + use<'a> {
        let (rows, width) = (self.rows(), self.width);
        shapes.orientations().iter().flat_map(move |orientation| {
            let (height, span) = (orientation.height(), orientation.width());
            let corners = (0..rows * width).map(move |index| [index / width, index % width]);
            corners.filter(move |[top, left]| top + height <= rows && left + span <= width).map(
                |[top, left]| {
                    let cells =
                        orientation.cells().iter().map(|[row, column]| [top + row, left + column]);
                    (orientation.shape(), cells.collect())
                },
            )
        })
    }

    /// Each row as a line, with `spell` for a cell and `hole` for a hole.
    pub fn lines(&self, separator: &str, hole: &str, spell: impl Fn(i64) -> String) -> Vec<String> {
        let line = |row: &[Option<i64>]| {
            row.iter()
                .map(|cell| cell.map_or_else(|| hole.to_owned(), &spell))
                .collect::<Vec<_>>()
                .join(separator)
        };
        self.cells.chunks(self.width).map(line).collect()
    }

    /// The contest's format.
    pub fn with_size_line(&self) -> String {
        format!(
            "{} {}\n{}\n",
            self.rows(),
            self.width,
            self.lines(" ", "NaN", |cell| cell.to_string()).join("\n")
        )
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
