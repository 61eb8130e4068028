//! Circles on the ground: turns a radius and a raster's map into the cells that a circle covers.
//!
//! | The map is | The circle is |
//! |---|---|
//! | projected and true to 1%, or of an unknown system | one footprint on a [`plane`] |
//! | in degrees, or cylindrical like Mercator's | one footprint on a [`globe`], whose runs depend on the row |
//! | projected in any other known way | one for each of the [`parts`] over which its scale is even |

mod bounds;
mod globe;
mod metric;
mod parts;
mod plane;

use std::sync::Arc;

use polysum_grid::error::{self, Error, Flag, Remedy, Result};
use polysum_grid::{ErrorKind, Ground, Map, MapUnit, Rect};

use crate::engine::large::{Large, Spacing};
use crate::engine::{Block, Candidate, Engine, Goal, Set, top, top_above};
use crate::number::Number;
use bounds::Bounds;
use globe::Globe;
use metric::Terrain;
use parts::Division;

/// Distances that differ by no more than this share are equal.
const TOLERANCE: f64 = 1e-9;

/// A radius and a map on which it can be measured. Lengths are in metres.
pub(crate) struct Circle {
    radius: f64,
    /// The distance between centres that two circles have to exceed.
    apart: f64,
    map: Map,
    unit: MapUnit,
}

/// The footprints of a circle on one raster, and the best circles.
pub(crate) type Circles = (Set, Vec<Candidate>);

impl Circle {
    /// Takes the lengths in metres, and the map's unit if the caller has given one.
    pub fn new(radius: f64, gap: f64, map: Option<&Map>, given: Option<MapUnit>) -> Result<Self> {
        if !(radius >= 0.0 && gap >= 0.0) {
            return Err(refuse("a circle's radius and gap are lengths of 0 or more"));
        }
        let Some(map) = map else {
            let why = format!("{} needs a raster with a map, and this grid has none", Flag::Radius);
            return Err(advise(&why, Remedy::Disc));
        };
        if matches!(map.system.ground, Ground::Unevaluable) && given.is_none() {
            return Err(advise("the map's projection cannot be evaluated", Remedy::MapUnitOrWarp));
        }
        let Some(unit) = unit_of(map, given)? else {
            return Err(advise("the file does not give the unit of its map", Remedy::MapUnit));
        };
        let [[a, b], [c, d]] = map.steps;
        if !(a * d - b * c).is_normal() {
            return Err(refuse(
                "the map gives its cells no area; set their size with `gdal_translate -a_ullr`",
            ));
        }
        if unit == MapUnit::Degrees && (a != 0.0 || d != 0.0) {
            let remedy = Remedy::Warp { verb: "straighten" };
            return Err(advise("this raster is in degrees and rotated", remedy));
        }
        let [radius, apart] =
            [radius, 2.0 * radius + gap].map(|it| it.min(1e100) * (1.0 + TOLERANCE));
        Ok(Self { radius, apart, map: map.clone(), unit })
    }

    /// The size of a raster without its last column, if that is the first one's meridian again.
    pub fn size_without_repeats(&self, [rows, columns]: [usize; 2]) -> [usize; 2] {
        let step = self.map.steps[1][0].abs();
        let repeats = ((columns - 1) as f64 * step - 360.0).abs() < step / 100.0;
        [rows, columns - usize::from(self.unit == MapUnit::Degrees && repeats)]
    }

    /// Finds up to `count` circles.
    pub fn search(&self, grid: &Block, goal: Goal, count: usize) -> Result<Circles> {
        let (size, terrain) = (grid.size(), Terrain::of(&self.map));
        let lengths = [self.radius, self.apart];
        let [footprint, spacing] = match self.unit {
            MapUnit::Degrees => {
                let globe = Globe::in_degrees(&self.map, size, terrain.as_ref())?;
                self.check_radius(globe::cell_in_degrees(&self.map, size, terrain.as_ref()))?;
                lengths.map(|length| globe.circle(length))
            }
            MapUnit::Metres(metres) => {
                let distorted = terrain.filter(|it| !it.is_true(size, metres));
                self.check_radius(self.middle_cell(size, metres, distorted.as_ref()))?;
                match distorted {
                    None => {
                        lengths.map(|length| plane::circle(length / metres, self.map.steps, size))
                    }
                    Some(terrain) => match Globe::cylindrical(&terrain, size)? {
                        Some(globe) => lengths.map(|length| globe.circle(length)),
                        None => return in_parts(&terrain, grid, goal, lengths, count),
                    },
                }
            }
        };
        let spacing: Spacing = Arc::new(move |centre| {
            spacing.placed(centre, size).into_iter().map(Rect::of_span).collect()
        });
        let group = Large::circle(0, footprint, grid.own, spacing);
        let set = Set::new(Vec::new(), Vec::new(), vec![group]);
        let chosen = top(Engine::new(&set, goal)?, grid, count)?;
        Ok((set, chosen))
    }

    /// The height and the width of a projected raster's middle cell, on the ground if it is `distorted`.
    fn middle_cell(&self, size: [usize; 2], metres: f64, distorted: Option<&Terrain>) -> [f64; 2] {
        let metric = distorted.and_then(|it| it.metric(size.map(|side| (side - 1) as f64 / 2.0)));
        let on_the_map = self.map.steps.map(|step| step.map(|it| it * metres));
        metric.map_or(on_the_map, |it| it.0).map(|[x, y]| x.hypot(y))
    }

    /// Refuses a circle that would stand for a far larger cell of this height and width.
    fn check_radius(&self, [height, width]: [f64; 2]) -> Result<()> {
        if 2.0 * self.radius >= height.max(width) {
            return Ok(());
        }
        let [height, width] = [height, width].map(spelled);
        Err(refuse(&format!(
            "the radius is below half a cell, which is {height} by {width} in the middle of this \
             raster, so a circle would be one whole cell; give a larger radius, or use a finer raster"
        )))
    }
}

/// A length to four digits, as in "111.2 km".
fn spelled(metres: f64) -> String {
    let (length, unit) = if metres < 1000.0 { (metres, "m") } else { (metres / 1000.0, "km") };
    format!("{} {unit}", Number::from(format!("{length:.3e}").parse().unwrap_or(length)))
}

/// Measuring all of a world map takes seconds, and counts lie in few places. So the parts that are far
/// from the fullest are left out, for as long as the best circles show that they cannot matter.
fn in_parts(
    terrain: &Terrain,
    grid: &Block,
    goal: Goal,
    lengths: [f64; 2],
    count: usize,
) -> Result<Circles> {
    let bounds = Bounds::new(grid, goal);
    let total = bounds.around(grid.own, [0.0; 2]).filter(|_| goal.zero);
    let mut floors = [1e-3, 1e-5, 0.0].into_iter().filter_map(|share| Some(share * total?));
    let mut floor = floors.next();
    loop {
        let Division { groups, unmeasured, left_out } =
            parts::divide(terrain, &bounds, lengths, floor);
        let set = Set::new(Vec::new(), Vec::new(), groups);
        let is_final = unmeasured >= left_out;
        let unsearched = if is_final { unmeasured } else { left_out };
        let chosen = top_above(Engine::new(&set, goal)?, grid, count, unsearched)?;
        if chosen.len() == count || unsearched.is_none() {
            return Ok((set, chosen));
        } else if is_final {
            let why = "where the best circle may lie, this map is cut, or its scale changes by \
                       over 1% across one";
            return Err(advise(why, Remedy::Warp { verb: "convert" }));
        }
        floor = floors.find(|&floor| Some(floor) < left_out);
    }
}

/// The unit of a map, from the file or the options. It is an error if the two differ.
fn unit_of(map: &Map, given: Option<MapUnit>) -> Result<Option<MapUnit>> {
    match (map.system.unit, given) {
        (_, Some(MapUnit::Metres(metres))) if !(metres.is_normal() && metres > 0.0) => {
            Err(refuse("a map's unit is a length above 0"))
        }
        // The US survey foot is longer than the foot by 2 in a million.
        (Some(MapUnit::Metres(own)), Some(MapUnit::Metres(given)))
            if (own / given - 1.0).abs() < 1e-5 =>
        {
            Ok(map.system.unit)
        }
        (Some(own), Some(given)) if own != given => {
            Err(advise("the file gives another unit for its map", Remedy::MapUnitOrMend))
        }
        (own, given) => Ok(own.or(given)),
    }
}

fn refuse(why: &str) -> Error {
    error::new(ErrorKind::Options, why)
}

fn advise(why: &str, remedy: Remedy) -> Error {
    error::with_remedy(ErrorKind::Options, why, remedy)
}
