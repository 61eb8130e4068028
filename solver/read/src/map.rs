//! Where a raster lies on its map.

/// Turns a raster's rows and columns into map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    /// The centre of the bottom left cell.
    pub(crate) origin: [f64; 2],
    pub(crate) cell_size: [f64; 2],
    pub(crate) rows: usize,
}

impl Map {
    /// The coordinates `[x, y]` of a cell's centre.
    #[must_use]
    pub fn centre(self, [row, column]: [usize; 2]) -> [f64; 2] {
        let steps = [column as f64, (self.rows - 1) as f64 - row as f64];
        [0, 1].map(|axis| self.origin[axis] + steps[axis] * self.cell_size[axis])
    }
}
