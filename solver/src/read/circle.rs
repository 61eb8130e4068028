//! Circles on the ground: turns a radius and a raster's map into the cells that a circle covers.

use std::sync::{Arc, LazyLock};

use polysum_grid::error::{self, Error, Result};
use polysum_grid::{ErrorKind, Map, MapUnit};

use crate::footprint::sphere::Sphere;
use crate::footprint::{Footprint, Run};
use crate::orientation::Orientation;
use crate::search::Search;
use crate::set::{Large, Set};

/// The Earth's mean radius, in metres.
const EARTH: f64 = 6_371_008.8;
/// Distances that differ by no more than this share are equal.
const TOLERANCE: f64 = 1e-9;

const WARP: &str =
    "`gdalwarp -t_srs EPSG:4326 FILE new.tif`, with `-r sum` if its cells are counts";

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    /// The lengths are in metres.
    pub radius: Option<f64>,
    pub gap: f64,
    pub unit: Option<MapUnit>,
}

impl Search<'static> {
    /// Starts a search for a circle on the ground: the cells of a raster whose centres lie within
    /// `metres` of the centre of one cell. Only [`Search::read`] and [`Search::read_file`] run it,
    /// and they hold the grid in memory.
    ///
    /// On a projected map that is the straight distance, and in degrees it is the great-circle
    /// distance on a sphere of 6,371,008.8 m. A tie goes to the first centre in reading order. The
    /// placement's shape is named `circle`.
    ///
    /// ```
    /// use polysum::{Holes, MapUnit, Search};
    ///
    /// let raster = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n1 5 1\n0 2 4\n";
    /// let search = Search::circle(100.0).map_unit(MapUnit::Metres(1.0)).holes(Holes::Zero);
    /// let report = search.read(raster.as_bytes())?;
    /// assert_eq!((report.placement().sum(), report.placement().centre()), (11.into(), [1.0, 1.0]));
    /// assert_eq!(report.centre_coordinates(report.placement()), Some([150.0, 50.0]));
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn circle(metres: f64) -> Self {
        // The real set is made once the map is known.
        static UNMEASURED: LazyLock<Set> = LazyLock::new(|| set_of(Vec::new()));
        let mut search = Self::new(&UNMEASURED);
        search.reading.circle.radius = Some(metres);
        search
    }
}

impl Search<'_> {
    /// Keeps several [circles](Search::circle) apart: their centres then lie more than twice the
    /// radius plus `metres` from each other. It takes the place of [`Search::gap`].
    pub fn circle_gap(mut self, metres: f64) -> Self {
        self.reading.circle.gap = metres;
        self
    }

    /// Gives the unit of a raster's map, where the file does not. It is never guessed.
    pub fn map_unit(mut self, unit: MapUnit) -> Self {
        self.reading.circle.unit = Some(unit);
        self
    }
}

fn set_of(large: Vec<Large>) -> Set {
    Set::new(vec![Orientation::new("circle", &[[0_i16, 0]])], Vec::new(), large)
}

/// A radius and a map on which it can be measured.
pub(crate) struct Circle {
    /// The radius, and the distance between centres that two circles have to exceed, in metres.
    lengths: [f64; 2],
    map: Map,
    unit: MapUnit,
}

impl Circle {
    /// Returns `None` if the search is not for a circle.
    pub fn new(options: Options, map: Option<Map>) -> Result<Option<Self>> {
        let Some(radius) = options.radius else { return Ok(None) };
        if !(radius >= 0.0 && options.gap >= 0.0) {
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
        let Some(unit) = unit_of(options, map)? else {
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
        let lengths = [radius, 2.0 * radius + options.gap]
            .map(|length| length.min(1e100) * (1.0 + TOLERANCE));
        Ok(Some(Self { lengths, map, unit }))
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
                self.lengths
                    .map(|length| Sphere::footprint(length / EARTH, latitudes, column_angle, size))
            }
        }
        .map(Arc::new);
        Ok(set_of(vec![Large {
            orientation: 0,
            footprint,
            to_first: [0, 0],
            spacing: Some(spacing),
        }]))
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
pub(super) fn unit_of(options: Options, map: Map) -> Result<Option<MapUnit>> {
    match (map.unit, options.unit) {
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
