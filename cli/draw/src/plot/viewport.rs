//! Where the grid's cells lie on the canvas.

use std::ops::Range;

use super::canvas::{Area, Point};

/// A small grid is enlarged by a whole factor, to at most this many pixels on its longer side.
const ENLARGED_SIDE: usize = 800;
/// A thin grid is stretched to be at least this many pixels across.
const MIN_SIDE: f64 = 64.0;
/// A cell of this many pixels on a side has room for its value and a placement's number.
const ROOMY_CELL: f64 = 64.0;

/// The part of the canvas that shows the grid, and its scale.
pub struct Viewport {
    /// The heat map's place.
    pub area: Area,
    /// The grid's rows and columns.
    pub cells: [usize; 2],
    /// The height of a row and the width of a column.
    pub pixels_per_cell: [f64; 2],
}

impl Viewport {
    /// Lays out a grid that an overview has shrunk by `cells_per_pixel`.
    pub fn new(top_left: Point, cells: [usize; 2], cells_per_pixel: [usize; 2]) -> Self {
        let shrunk = cells_per_pixel[0].max(cells_per_pixel[1]);
        let enlarged = (ENLARGED_SIDE / cells[0].max(cells[1]).div_ceil(shrunk)).max(1);
        let [height, width] =
            cells.map(|count| ((count.div_ceil(shrunk) * enlarged) as f64).max(MIN_SIDE));
        let pixels_per_cell = [height / cells[0] as f64, width / cells[1] as f64];
        Self { area: Area::new(top_left, [width, height]), cells, pixels_per_cell }
    }

    pub fn has_room_in_cells(&self) -> bool {
        self.pixels_per_cell.iter().all(|&pixels| pixels >= ROOMY_CELL)
    }

    /// The top left corner of a cell.
    pub fn corner(&self, [row, column]: [usize; 2]) -> Point {
        let [left, top] = self.area.start;
        [left + column as f64 * self.pixels_per_cell[1], top + row as f64 * self.pixels_per_cell[0]]
    }

    pub fn centre(&self, [row, column]: [usize; 2]) -> Point {
        self.area_of(&[row..row + 1, column..column + 1]).centre()
    }

    pub fn area_of(&self, [rows, columns]: &[Range<usize>; 2]) -> Area {
        let corners = [[rows.start, columns.start], [rows.end, columns.end]];
        Area { start: self.corner(corners[0]), end: self.corner(corners[1]) }
    }

    /// The rows and the columns that the pixel around a point shows: at least one of each.
    pub fn cells_under(&self, [x, y]: Point) -> [Range<usize>; 2] {
        [(0, y - self.area.start[1]), (1, x - self.area.start[0])].map(|(axis, at)| {
            let pixels = self.pixels_per_cell[axis];
            // The cells whose centres lie in the pixel, or else the one under the pixel's centre.
            let [first, end] = [at - 0.5, at + 0.5].map(|edge| (edge / pixels + 0.5) as usize);
            let under = (at / pixels) as usize;
            if first < end { first..end } else { under..under + 1 }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pixels_show_every_cell_and_no_other() {
        for (columns, shrunk) in [(1, 1), (7, 1), (799, 1), (1536, 1), (1537, 2), (100_003, 128)] {
            let viewport = Viewport::new([30.0; 2], [3, columns], [1, shrunk]);
            let [width, height] = viewport.area.size().map(|pixels| pixels as usize);
            let under =
                |x: usize, y: usize| viewport.cells_under([x, y].map(|at| at as f64 + 30.5));
            let mut rows: Vec<_> = (0..height).flat_map(|y| under(0, y)[0].clone()).collect();
            let mut shown: Vec<_> = (0..width).flat_map(|x| under(x, 0)[1].clone()).collect();
            rows.dedup();
            shown.dedup();
            assert!(rows.into_iter().eq(0..3) && shown.into_iter().eq(0..columns), "{columns}");
        }
    }
}
