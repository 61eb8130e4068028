//! Circles on the ground: turns a radius and a raster's map into the cells that a circle covers.

use std::sync::Arc;

use polysum_grid::error::{self, Error, Result};
use polysum_grid::{ErrorKind, Map, MapUnit};

use crate::engine::Set;
use crate::engine::large::Large;
use crate::engine::large::footprint::Footprint;
use crate::engine::large::run::Run;
use crate::engine::large::sphere::Sphere;

/// The Earth's mean radius, in metres.
const EARTH: f64 = 6_371_008.8;
/// Distances that differ by no more than this share are equal.
const TOLERANCE: f64 = 1e-9;

const WARP: &str =
    "`gdalwarp -t_srs EPSG:4326 FILE new.tif`, with `-r sum` if its cells are counts";

/// A radius and a map on which it can be measured.
pub(crate) struct Circle {
    /// The radius, and the distance between centres that two circles have to exceed, in metres.
    lengths: [f64; 2],
    map: Map,
    unit: MapUnit,
}

impl Circle {
    /// Takes the lengths in metres, and the map's unit if the caller has given one.
    pub fn new(radius: f64, gap: f64, map: Option<Map>, unit: Option<MapUnit>) -> Result<Self> {
        if !(radius >= 0.0 && gap >= 0.0) {
            return Err(refuse("a circle's radius and gap are lengths of 0 or more"));
        }
        let Some(map) = map else {
            return Err(refuse(
                "--radius needs a raster with a map, and this grid has none; give the radius in cells, as in --shape disc:25",
            ));
        };
        if map.is_mercator {
            return Err(refuse(&format!(
                "the metres of a world Mercator map are not those of the ground; convert it with {WARP}"
            )));
        }
        let Some(unit) = unit_of(map, unit)? else {
            return Err(refuse(
                "the file does not give the unit of its map; pass --map-unit m, ft or deg",
            ));
        };
        let [[a, b], [c, d]] = map.steps;
        if !(a * d - b * c).is_normal() {
            return Err(refuse(
                "the map gives its cells no area; set their size with `gdal_translate -a_ullr`",
            ));
        }
        if unit == MapUnit::Degrees && (a != 0.0 || d != 0.0) {
            return Err(refuse(&format!(
                "this raster is in degrees and rotated; straighten it with {WARP}"
            )));
        }
        let lengths =
            [radius, 2.0 * radius + gap].map(|length| length.min(1e100) * (1.0 + TOLERANCE));
        Ok(Self { lengths, map, unit })
    }

    /// The set that stands for the circle on a raster of this size.
    pub fn set(&self, size: [usize; 2]) -> Result<Set> {
        let [footprint, spacing] = match self.unit {
            MapUnit::Metres(metres) => {
                self.lengths.map(|length| flat(length / metres, self.map.steps, size))
            }
            MapUnit::Degrees => {
                self.check_degrees(size)?;
                let latitudes =
                    [self.map.centre([0, 0])[1], self.map.steps[0][1]].map(f64::to_radians);
                let column_angle = self.map.steps[1][0].abs().to_radians();
                self.lengths.map(|length| {
                    Footprint::on_sphere(Sphere::new(length / EARTH, latitudes, column_angle, size))
                })
            }
        }
        .map(Arc::new);
        Ok(Set::new(
            Vec::new(),
            Vec::new(),
            vec![Large { orientation: 0, footprint, to_first: [0, 0], spacing: Some(spacing) }],
        ))
    }

    fn check_degrees(&self, [rows, columns]: [usize; 2]) -> Result<()> {
        let mut latitudes = [0, rows - 1].into_iter().map(|row| self.map.centre([row, 0])[1]);
        // Rounding in a header may put a centre that lies on a pole just past it.
        let limit = 90.0 + self.map.steps[0][1].abs() / 100.0;
        if let Some(latitude) = latitudes.find(|latitude| latitude.abs() > limit) {
            return Err(refuse(&format!(
                "a row lies at y = {latitude}, which is no latitude; if the map is not in degrees, pass its \
                 --map-unit, or else cut that row off with `gdal_translate -srcwin`"
            )));
        }
        let step = self.map.steps[1][0].abs();
        if (columns as f64 - 0.5) * step > 360.0 {
            return Err(refuse(&format!(
                "the raster spans over 360°, so some places would count twice; if it is in degrees, keep \
                 one turn with `gdal_translate -srcwin 0 0 {} {rows} FILE new.tif`",
                (360.0 / step).round()
            )));
        }
        Ok(())
    }
}

/// The unit of a map, from the file or the options. It is an error if the two differ.
fn unit_of(map: Map, given: Option<MapUnit>) -> Result<Option<MapUnit>> {
    match (map.unit, given) {
        (_, Some(MapUnit::Metres(metres))) if !(metres.is_normal() && metres > 0.0) => {
            Err(refuse("a map's unit is a length above 0"))
        }
        // The US survey foot is longer than the foot by 2 in a million.
        (Some(MapUnit::Metres(own)), Some(MapUnit::Metres(given)))
            if (own / given - 1.0).abs() < 1e-5 =>
        {
            Ok(map.unit)
        }
        (Some(own), Some(given)) if own != given => Err(refuse(
            "the file gives another unit for its map; leave out --map-unit, or mend the file with `gdal_translate -a_srs`",
        )),
        (own, given) => Ok(own.or(given)),
    }
}

/// The cells within `radius` of a cell on a plane. What no centre on the grid could reach is cut off,
/// one cell beyond the edge.
fn flat(radius: f64, [down, right]: [[f64; 2]; 2], size: [usize; 2]) -> Footprint {
    // Each row is a line, `spacing` from the next. Its cells lie `width` apart, and are shifted by
    // `shift` cells against those of the row above.
    let width = right[0].hypot(right[1]);
    let spacing = (down[0] * right[1] - down[1] * right[0]).abs() / width;
    let shift = (down[0] * right[0] + down[1] * right[1]) / width / width;
    let [rows, columns] = size.map(|length| length as f64);
    let reach = (radius / spacing).min(rows) as i32;
    let run = |row: i32| {
        let distance = f64::from(row) * spacing;
        let (middle, half) = (
            -f64::from(row) * shift,
            ((radius - distance) * (radius + distance)).max(0.0).sqrt() / width,
        );
        let ends = [(middle - half).ceil(), (middle + half).floor()];
        let [start, last] = ends.map(|end| end.clamp(-columns, columns) as i32);
        (ends[0] <= ends[1]).then_some(Run { row, start, end: last + 1 })
    };
    Footprint::flat((-reach..=reach).filter_map(run).collect(), None)
}

fn refuse(why: &str) -> Error {
    error::new(ErrorKind::Options, why)
}
