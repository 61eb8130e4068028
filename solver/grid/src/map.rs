//! Where a raster lies on its map.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Turns a raster's rows and columns into map coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// A point of the raster, in rows and columns from its top left corner.
    pub anchor: [f64; 2],
    /// The coordinates of that point.
    pub origin: [f64; 2],
    /// What one row down adds to the coordinates, and what one column to the right adds.
    pub steps: [[f64; 2]; 2],
    /// What the coordinates mean.
    pub system: System,
}

/// What a raster says of its coordinate system.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// Its EPSG code, if the raster names one and changes nothing in it.
    pub epsg: Option<u32>,
    /// The unit of the coordinates, if that is certain.
    pub unit: Option<MapUnit>,
    /// How the coordinates lie on the ground.
    pub ground: Ground,
}

/// How a map's coordinates lie on the ground.
#[derive(Clone, Debug, Default)]
pub enum Ground {
    /// The raster does not say.
    #[default]
    Unknown,
    /// The map is projected, in a way that cannot be evaluated.
    Unevaluable,
    /// The system is known.
    Known(Arc<dyn Geodesy>),
}

/// A coordinate system that can be evaluated. Each call gives `None` for a point that is off its map.
pub trait Geodesy: Debug + Send + Sync + RefUnwindSafe {
    /// The body's equatorial and polar radius, in metres.
    fn radii(&self) -> [f64; 2];
    /// A point's longitude and latitude on the system's own ellipsoid, in radians.
    fn unproject(&self, point: [f64; 2]) -> Option<[f64; 2]>;
    /// The reverse.
    fn project(&self, angles: [f64; 2]) -> Option<[f64; 2]>;
    /// A point's longitude and latitude in WGS 84, in degrees, if the system has a shift to that.
    fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]>;
}

impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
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
    /// Takes the six numbers of GDAL's geotransform, with `anchor` as the point that they start from.
    pub fn affine([x, right_x, down_x, y, right_y, down_y]: [f64; 6], anchor: [f64; 2]) -> Self {
        let steps = [[down_x, down_y], [right_x, right_y]];
        Self { anchor, origin: [x, y], steps, system: System::default() }
    }

    /// The coordinates `[x, y]` of a cell's centre.
    pub fn centre(&self, cell: [usize; 2]) -> [f64; 2] {
        self.locate(cell.map(|place| place as f64 + 0.5))
    }

    /// The coordinates of a cell's top left corner. The cell may lie past the raster's end.
    pub fn corner(&self, cell: [usize; 2]) -> [f64; 2] {
        self.locate(cell.map(|place| place as f64))
    }

    /// The coordinates of a point, given in rows and columns from the top left corner.
    pub fn locate(&self, [row, column]: [f64; 2]) -> [f64; 2] {
        let (rows, columns) = (row - self.anchor[0], column - self.anchor[1]);
        let [down, right] = self.steps;
        [0, 1].map(|axis| self.origin[axis] + columns * right[axis] + rows * down[axis])
    }
}
