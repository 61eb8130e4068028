//! Shrinks a grid of any height to a picture's size as it is read.

use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_grid::{Stored, with_cells};

use crate::block::{Block, Frame};
use crate::driver::Collector;
use polysum_grid::{into_inner, lock};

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

pub(crate) struct Shrinker {
    side: usize,
    pixels: Mutex<Canvas>,
}

/// Pixels in the order in which the grid is stored.
struct Canvas {
    cells_per_pixel: [usize; 2],
    /// For each pixel, the total and the number of its cells.
    rows: Vec<Vec<[f64; 2]>>,
}

impl Shrinker {
    pub fn new(side: usize, width: usize) -> Self {
        let pixels = Canvas { cells_per_pixel: [1, width.div_ceil(side)], rows: Vec::new() };
        Self { side, pixels: Mutex::new(pixels) }
    }

    /// The overview of a grid that has turned out to be of this size.
    pub fn finish(self, size: [usize; 2], transposed: bool) -> Overview {
        let (pixels, frame) = (into_inner(self.pixels), Frame { transposed, ..Frame::default() });
        let cells_per_pixel = frame.turned(pixels.cells_per_pixel);
        let size = [0, 1].map(|axis| size[axis].div_ceil(cells_per_pixel[axis]));
        let means = (0..size[0] * size[1]).map(|index| {
            let [row, column] = frame.turned([index / size[1], index % size[1]]);
            let [total, count] = pixels.rows[row][column];
            (count > 0.0).then(|| total / count / HEADROOM)
        });
        Overview { size, cells_per_pixel, means: means.collect() }
    }
}

impl Collector for Shrinker {
    fn collect(&self, block: &Block) -> Result<()> {
        let Canvas { cells_per_pixel: [tall, wide], rows } = &mut *lock(&self.pixels);
        let end = block.frame.top + block.own.end;
        // The height is not known in advance, so rows of pixels merge in pairs when they run out.
        while end.div_ceil(*tall) > self.side {
            let merged = rows.chunks(2).map(|pair| {
                let add = |column: usize| {
                    [0, 1].map(|part| pair.iter().map(|row| row[column][part]).sum())
                };
                (0..pair[0].len()).map(add).collect()
            });
            (*rows, *tall) = (merged.collect(), 2 * *tall);
        }
        rows.resize_with(rows.len().max(end.div_ceil(*tall)), || {
            vec![[0.0; 2]; block.width.div_ceil(*wide)]
        });
        for row in block.own.clone() {
            let pixels = &mut rows[(block.frame.top + row) / *tall];
            let cells = block.cells.slice(row * block.width..(row + 1) * block.width);
            with_cells!(cells, cells => add(pixels, cells, *wide));
        }
        Ok(())
    }
}

/// Adds a row of cells to a row of pixels.
fn add(pixels: &mut [[f64; 2]], cells: &[impl Stored], wide: usize) {
    for ([total, count], cells) in pixels.iter_mut().zip(cells.chunks(wide)) {
        let values = cells.iter().filter(|cell| !cell.is_hole()).map(|cell| cell.value().to_f64());
        let (sum, more) =
            values.fold((0.0, 0), |(sum, more), value| (sum + value * HEADROOM, more + 1));
        (*total, *count) = (*total + sum, *count + f64::from(more));
    }
}
