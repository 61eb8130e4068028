//! Coordinate systems. A position is right or left out, so only what is understood is translated:
//! anything else that bears on the position makes the system unknown.
//!
//! An EPSG code (`epsg`), well-known text (`wkt`) and a GeoTIFF's keys each become a [`Description`],
//! of a `datum` and a `projection`, which `geodesy` evaluates.

mod datum;
mod epsg;
mod geodesy;
mod node;
mod projection;
mod wkt;

use std::sync::Arc;

use polysum_grid::{Ground, MapUnit, System};

pub(crate) use datum::{Datum, Ellipsoid, PARIS, helmert};
use geodesy::Evaluated;
pub(crate) use projection::{Parameter, Parameters, Projection};
pub(crate) use wkt::Wkt;

/// A system in which everything is understood.
#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub datum: Datum,
    /// A map without one is in degrees of longitude and latitude.
    pub projection: Option<Projection>,
}

impl Description {
    pub fn of_code(code: u64) -> Option<Self> {
        epsg::projected(code).or_else(|| {
            let known = epsg::geographic(code).filter(|known| known.is_in_degrees)?;
            Some(Self { datum: known.datum, projection: None })
        })
    }

    /// Returns the system, or `None` if it cannot be evaluated.
    pub fn system(self, code: Option<u64>) -> Option<System> {
        let unit =
            self.projection.as_ref().map_or(MapUnit::Degrees, |it| MapUnit::Metres(it.metres));
        let ground = Ground::Known(Arc::new(Evaluated::new(self)?));
        Some(System { unit: Some(unit), ..unknown(code, ground) })
    }
}

/// A system of which no more is known than its code, and whether it is projected.
pub(crate) fn unknown(code: Option<u64>, ground: Ground) -> System {
    System { epsg: code.and_then(|code| code.try_into().ok()), unit: None, ground }
}

/// Whether the geographic system with this code counts in degrees. A few French ones use grads.
pub(crate) fn is_in_degrees(code: u64) -> Option<bool> {
    epsg::geographic(code).map(|known| known.is_in_degrees)
}

/// Whether a unit of so many radians is the degree, which files round in many ways.
fn is_degree(radians: f64) -> bool {
    (radians.to_degrees() - 1.0).abs() < 1e-6
}

/// The runs of letters and digits in a name, in lower case, since each dialect joins them its own way.
fn words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}

/// Turns `Mercator (variant A)` into `mercator_variant_a`.
fn snake_case(name: &str) -> String {
    words(name).collect::<Vec<_>>().join("_")
}
