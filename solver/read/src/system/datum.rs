//! Datums: the body that a map lies on, and how that is shifted to WGS 84.

use super::{epsg, words};

/// The meridian of Paris, in degrees east of Greenwich.
pub(crate) const PARIS: f64 = 2.337_229_17;

/// The names that [`key`] does not turn into the EPSG's, with the code of a system on that datum.
const ALIASES: [(&str, u64); 7] = [
    ("World Geodetic System 1984", 4326),
    ("Ordnance Survey of Great Britain 1936", 4277),
    ("North American 1983 HARN", 4152),
    ("North American 1983 CSRS", 4617),
    ("RGF93 v1", 4171),
    ("China 2000", 4490),
    ("Korea Geodetic Datum 2002", 4737),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Datum {
    pub ellipsoid: Ellipsoid,
    /// The prime meridian, in degrees east of Greenwich.
    pub meridian: f64,
    /// The shift to WGS 84, as PROJ's `+towgs84` or `+datum`. The ellipsoid does not imply it: the
    /// Greek Grid lies on GRS 80, and yet 300 m from WGS 84.
    pub shift: Option<String>,
}

impl Datum {
    /// The datum of the geographic system with this code.
    pub fn of_code(code: u64) -> Option<Self> {
        epsg::geographic(code).map(|known| known.datum)
    }

    /// The datum on this ellipsoid that has this name, or whose geographic system has it.
    pub fn named(name: &str, ellipsoid: Ellipsoid) -> Option<Self> {
        let wanted = key(name);
        let mut names = ALIASES.into_iter().chain(epsg::names());
        names.find_map(|(name, code)| {
            let datum = (key(name) == wanted).then(|| Self::of_code(code))??;
            datum.ellipsoid.is_near(ellipsoid).then_some(datum)
        })
    }

    /// A datum of which only the ellipsoid is known.
    pub fn on(ellipsoid: Ellipsoid) -> Self {
        Self { ellipsoid, meridian: 0.0, shift: None }
    }
}

/// Writes the three or seven numbers of Helmert's transformation as a [`Datum::shift`].
pub(crate) fn helmert(numbers: &[f64]) -> String {
    format!("+towgs84={}", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
}

/// What ESRI's and the EPSG's names for a datum have in common. `D_European_1950` and
/// `European Datum 1950` both give `european50`, and `D_ETRS_1989` and `ETRS89` give `etrs89`.
fn key(name: &str) -> String {
    let is_filler = |word: &str| matches!(word, "d" | "gcs" | "datum" | "geodetic" | "ensemble");
    let shorten = |word: String| match word.strip_prefix("19") {
        Some(year) if year.len() == 2 => year.to_owned(),
        _ => word,
    };
    words(name).filter(|word| !is_filler(word)).map(shorten).collect()
}

/// A body's radii, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ellipsoid {
    pub equatorial: f64,
    pub polar: f64,
}

impl Ellipsoid {
    pub const WGS_84: Self = Self::flattened(6_378_137.0, 298.257_223_563);

    /// An inverse flattening of 0 stands for a sphere.
    pub const fn flattened(equatorial: f64, inverse_flattening: f64) -> Self {
        let lost = if inverse_flattening == 0.0 { 0.0 } else { equatorial / inverse_flattening };
        Self { equatorial, polar: equatorial - lost }
    }

    /// Whether the two differ by no more than the rounding in a file, as WGS 84 and GRS 80 do.
    pub fn is_near(self, other: Self) -> bool {
        (self.equatorial - other.equatorial).abs() < 0.5 && (self.polar - other.polar).abs() < 0.5
    }

    pub fn is_sphere(self) -> bool {
        self.equatorial - self.polar < 0.1
    }
}
