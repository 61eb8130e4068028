//! What every form of output says about a placement, beside its sum and its shape.

use polysum::{Number, Placement, Report};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The count, the mean and the centre of a placement.
#[derive(Serialize)]
pub struct Site {
    /// The covered cells that hold a number.
    pub count: usize,
    /// Their mean, if there are any.
    pub mean: Option<Digits>,
    /// The row and the column of the centre.
    pub centre: [Digits; 2],
    /// That point on the map, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centre_coordinates: Option<[Digits; 2]>,
    /// That point in WGS 84, if the map's system is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon_lat: Option<[Digits; 2]>,
}

impl Site {
    /// Describes one of a report's placements.
    pub fn new(report: &Report, placement: &Placement) -> Self {
        let digits = |decimal: f64| Digits(decimal.into());
        let coordinates = report.centre_coordinates(placement);
        Self {
            count: placement.count(),
            mean: placement.mean().map(digits),
            lon_lat: report.lon_lat(placement.centre()).map(|point| point.map(digits)),
            centre: placement.centre().map(digits),
            centre_coordinates: coordinates
                .filter(|point| point.iter().all(|x| x.is_finite()))
                .map(|point| point.map(digits)),
        }
    }
}

/// A number that has the same digits in JSON as in plain text.
#[derive(Clone, Copy)]
pub struct Digits(pub Number);

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string())
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}
