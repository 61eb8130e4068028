//! The rows of a raster as parallels of latitude. They are evenly spaced in degrees, but not on a map
//! such as Mercator's. All angles are in radians.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

pub(crate) struct Parallels {
    rows: Vec<Parallel>,
    /// How far along lie the row before the first and the row after the last, unless that is past a pole.
    beyond: [Option<f64>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Parallel {
    /// The angle from row 0. Unlike a latitude, it keeps the digits that tell close rows apart.
    pub along: f64,
    /// The sine and the cosine of half of that.
    half: (f64, f64),
    /// The cosine of its latitude.
    pub cosine: f64,
    /// The area of its cells, in any unit.
    pub area: f64,
}

impl Parallels {
    /// The memory for each row.
    pub const BYTES: usize = size_of::<Parallel>();

    /// Takes the latitude of row 0, and what a row adds to that, or `None` off the map. The edges of
    /// a row lie half a row away. Returns `None` unless all `count` rows are on the map, in order.
    pub fn new(first: f64, count: usize, offset: impl Fn(f64) -> Option<f64>) -> Option<Self> {
        let sign = offset(0.25).or(offset(-0.25).map(|it| -it))?.signum();
        // Cells end at the poles.
        let poles = [-FRAC_PI_2, FRAC_PI_2].map(|pole| pole - sign * first);
        let edge = |row: f64, pole: usize| {
            offset(row).map_or(poles[pole], |it| (sign * it).clamp(poles[0], poles[1]))
        };
        let cosine = |along: f64| (first + sign * along).cos().max(0.0);
        let (mut rows, mut start) = (Vec::with_capacity(count), edge(-0.5, 0));
        for row in (0..count).map(|row| row as f64) {
            let (along, end) = (sign * offset(row)?, edge(row + 0.5, 1));
            let area = cosine(start.midpoint(end)) * ((end - start) / 2.0).sin();
            (area > 0.0).then_some(())?;
            rows.push(Parallel {
                along,
                half: (along / 2.0).sin_cos(),
                cosine: cosine(along),
                area,
            });
            start = end;
        }
        let beyond = |row: f64| offset(row).filter(|it| (first + it).abs() <= FRAC_PI_2 + 1e-12);
        let beyond = [-1.0, count as f64].map(|row| beyond(row).map(|it| sign * it));
        rows.is_sorted_by(|one, next| one.along < next.along).then_some(Self { rows, beyond })
    }

    pub(super) fn rows(&self) -> &[Parallel] {
        &self.rows
    }

    /// The rows within an angle of a place `along` the raster.
    pub(super) fn within(&self, along: f64, angle: f64) -> Range<usize> {
        let start = self.rows.partition_point(|row| along - row.along > angle);
        start..self.rows.partition_point(|row| row.along - along <= angle)
    }

    /// How many rows at the top, and at the bottom, lie within an angle of a row beyond the edge.
    pub(super) fn margins(&self, angle: f64) -> [usize; 2] {
        self.beyond.map(|along| along.map_or(0, |along| self.within(along, angle).len()))
    }
}

impl Parallel {
    /// The haversine of the angle between two rows.
    #[inline]
    pub fn haversine_to(&self, other: &Self) -> f64 {
        (self.half.0 * other.half.1 - self.half.1 * other.half.0).powi(2)
    }
}
