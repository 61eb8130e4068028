//! Shrinks a grid of any height to a picture's size as it is read.

use polysum_grid::{Stored, with_cells};

use crate::engine::Block;

/// Cells are multiplied by this, so that no pixel's total overflows.
const HEADROOM: f64 = 1.0 / (1_u64 << 48) as f64;

/// A whole grid in few enough pixels to draw, asked for with
/// [`Search::overview`](crate::Search::overview).
///
/// ```
/// let search = polysum::TROMINOES.search().overview(2);
/// let report = search.read(&b"5 1 9 3\n7 3 NaN 6\n"[..])?;
/// let overview = report.overview().unwrap();
/// assert_eq!((overview.rows(), overview.columns()), (2, 2));
/// assert_eq!(overview.cells_per_pixel(), [1, 2]);
/// assert_eq!((overview.get([0, 0]), overview.get([1, 1])), (Some(3.0), Some(6.0)));
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    size: [usize; 2],
    cells_per_pixel: [usize; 2],
    means: Vec<Option<f64>>,
}

impl Overview {
    /// The number of rows of pixels.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The number of columns of pixels.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// The grid's rows and columns in one pixel. Those at the bottom and on the right may have fewer.
    #[must_use]
    pub fn cells_per_pixel(&self) -> [usize; 2] {
        self.cells_per_pixel
    }

    /// The mean of a pixel's cells, unless they are all holes or the pixel lies outside.
    #[must_use]
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<f64> {
        (row < self.size[0] && column < self.size[1])
            .then(|| self.means[row * self.size[1] + column])?
    }
}

/// Averages a grid's cells into the pixels of an [`Overview`], a block at a time.
pub(super) struct Downsampler {
    /// The most pixels each way.
    side: usize,
    /// The pixels in a row.
    columns: usize,
    cells_per_pixel: [usize; 2],
    /// For each pixel, the total and the number of its cells.
    rows: Vec<Vec<[f64; 2]>>,
}

impl Downsampler {
    pub fn new(side: usize, grid_columns: usize) -> Self {
        let wide = grid_columns.div_ceil(side);
        let columns = grid_columns.div_ceil(wide);
        Self { side, columns, cells_per_pixel: [1, wide], rows: Vec::new() }
    }

    pub fn add(&mut self, block: &Block) {
        let Self { cells_per_pixel: [tall, wide], rows, .. } = self;
        let ([top, left], [bottom, _]) = (
            block.locate(block.own.start).map(isize::cast_unsigned),
            block.locate(block.own.end).map(isize::cast_unsigned),
        );
        // The height is not known in advance, so rows of pixels merge in pairs when they run out.
        while bottom.div_ceil(*tall) > self.side {
            let merged = rows.chunks(2).map(|pair| {
                let add = |column: usize| {
                    [0, 1].map(|part| pair.iter().map(|row| row[column][part]).sum())
                };
                (0..self.columns).map(add).collect()
            });
            (*rows, *tall) = (merged.collect(), 2 * *tall);
        }
        rows.resize(rows.len().max(bottom.div_ceil(*tall)), vec![[0.0; 2]; self.columns]);
        for (row, cells) in (top..).zip(block.rows(block.own)) {
            let pixels = &mut rows[row / *tall][left / *wide..];
            with_cells!(cells, cells => {
                // The block may start in the middle of a pixel.
                let (first, rest) = cells.split_at(cells.len().min(*wide - left % *wide));
                add(pixels, std::iter::once(first).chain(rest.chunks(*wide)));
            });
        }
    }

    /// The overview of a grid that has turned out to be of this size.
    pub fn finish(self, size: [usize; 2]) -> Overview {
        let size = [0, 1].map(|axis| size[axis].div_ceil(self.cells_per_pixel[axis]));
        let pixels = self.rows[..size[0]].iter().flat_map(|row| &row[..size[1]]);
        let means = pixels.map(|&[total, count]| (count > 0.0).then(|| total / count / HEADROOM));
        Overview { size, cells_per_pixel: self.cells_per_pixel, means: means.collect() }
    }
}

/// Adds each run of cells to its pixel.
fn add<'a, T: Stored + 'a>(pixels: &mut [[f64; 2]], runs: impl Iterator<Item = &'a [T]>) {
    for ([total, count], cells) in pixels.iter_mut().zip(runs) {
        let values = cells.iter().filter(|cell| !cell.is_hole()).map(|cell| cell.value().to_f64());
        let (sum, more) =
            values.fold((0.0, 0), |(sum, more), value| (sum + value * HEADROOM, more + 1));
        (*total, *count) = (*total + sum, *count + f64::from(more));
    }
}
