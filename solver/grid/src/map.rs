//! Where a raster lies on its map.

/// Turns a raster's rows and columns into map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    /// A point of the raster, in rows and columns from its top left corner.
    pub anchor: [f64; 2],
    /// The coordinates of that point.
    pub origin: [f64; 2],
    /// What one row down adds to the coordinates, and what one column to the right adds.
    pub steps: [[f64; 2]; 2],
    /// The EPSG code of the coordinate system, if the raster names one.
    pub epsg: Option<u32>,
    /// The unit of the coordinates, if the raster states it or names a system whose unit is certain.
    pub unit: Option<MapUnit>,
    /// Whether this is a Mercator map of the world, whose lengths are true only at the equator.
    pub is_mercator: bool,
}

/// What a map's coordinates are measured in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapUnit {
    /// Longitude and latitude, in degrees.
    Degrees,
    /// Lengths on a projected map, of which one unit is so many metres.
    Metres(f64),
}

impl Map {
    /// The coordinates `[x, y]` of a cell's centre.
    pub fn centre(self, cell: [usize; 2]) -> [f64; 2] {
        self.locate(cell.map(|place| place as f64 + 0.5))
    }

    /// The coordinates of a cell's top left corner. The cell may lie past the raster's end.
    pub fn corner(self, cell: [usize; 2]) -> [f64; 2] {
        self.locate(cell.map(|place| place as f64))
    }

    /// The coordinates of a point, given in rows and columns from the top left corner.
    pub fn locate(self, [row, column]: [f64; 2]) -> [f64; 2] {
        let (rows, columns) = (row - self.anchor[0], column - self.anchor[1]);
        let [down, right] = self.steps;
        [0, 1].map(|axis| self.origin[axis] + columns * right[axis] + rows * down[axis])
    }
}
