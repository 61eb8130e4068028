//! Evaluates a system with `proj4rs`.

use std::fmt;

use polysum_grid::Geodesy;
use proj4rs::Proj;

use super::{Datum, Description, Ellipsoid, Projection, snake_case};

/// The titles that make Mercator's projection Web Mercator for GDAL, in snake case.
const WEB_MERCATOR: [&str; 3] = [
    "wgs_84_pseudo_mercator",
    "pcs_name_wgs_84_pseudo_mercator",
    "pcs_name_wgs_1984_web_mercator_auxiliary_sphere",
];
/// The words of other titles that may mean it. The two projections differ by up to 21 km.
const LIKE_WEB_MERCATOR: [&str; 5] = ["pseudo", "web", "google", "popular", "spher"];

pub(super) struct Evaluated {
    description: Description,
    /// The map on its ellipsoid. It has no datum, so nothing is shifted between it and `wgs_84`.
    map: Proj,
    /// Longitude and latitude on the map's datum, if its shift is known.
    shifted: Option<Proj>,
    wgs_84: Proj,
}

impl Evaluated {
    pub fn new(description: Description) -> Option<Self> {
        let description = with_web_mercator(description)?;
        Some(Self {
            map: map(&description)?,
            shifted: shifted(&description.datum),
            wgs_84: Proj::from_proj_string("+proj=longlat +datum=WGS84").ok()?,
            description,
        })
    }

    /// Whether both put points in the same place on the same ellipsoid, to within about a metre.
    pub fn is_like(&self, other: &Self) -> bool {
        let ([own, others], map) = ([self, other].map(|it| &it.description.datum), &self.map);
        let step = if map.is_latlong() { 1.0 } else { 1e5 };
        let agree = |[right, up]: [f64; 2]| {
            let point = [map.false_easting() + right * step, map.false_northing() + up * step];
            let point = point.map(|metres| metres / map.to_meter());
            let both = self.unproject(point).zip(other.unproject(point));
            both.is_some_and(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) < 2e-7)
        };
        own.ellipsoid.is_near(others.ellipsoid)
            && (own.meridian - others.meridian).abs() < 1e-5
            && [[1.0, 2.0], [-3.0, -1.0]].into_iter().all(agree)
    }
}

/// Many files spell Web Mercator as plain Mercator, and tell the difference only in their title.
fn with_web_mercator(description: Description) -> Option<Description> {
    let is_mercator = |it: &&Projection| it.proj.starts_with("+proj=merc ");
    let Some(projection) = description.projection.as_ref().filter(is_mercator) else {
        return Some(description);
    };
    let (title, ellipsoid) = (snake_case(&projection.title), description.datum.ellipsoid);
    let is_named =
        WEB_MERCATOR.contains(&title.as_str()) || projection.title.contains("+nadgrids=@null");
    if !is_named && !LIKE_WEB_MERCATOR.iter().any(|word| title.contains(word)) {
        return Some(description);
    }
    let (map, wgs_84) = (map(&description)?, Datum::of_code(4326)?);
    let offsets = [map.longitude_of_origin(), map.false_easting(), map.false_northing()];
    let is_plain = offsets.iter().all(|&it| it == 0.0) && (map.scaling_factor() - 1.0).abs() < 1e-9;
    let is_its_sphere = ellipsoid.is_near(Ellipsoid::flattened(wgs_84.ellipsoid.equatorial, 0.0));
    if is_plain && (is_its_sphere || is_named && ellipsoid.is_near(wgs_84.ellipsoid)) {
        let projection = Projection { proj: "+proj=webmerc".into(), ..projection.clone() };
        return Some(Description { datum: wgs_84, projection: Some(projection) });
    }
    // On a sphere the two projections are the same.
    ellipsoid.is_sphere().then_some(description)
}

fn map(Description { datum, projection }: &Description) -> Option<Proj> {
    let own = projection.as_ref().map(|it| format!("{} +to_meter={}", it.proj, it.metres));
    on_ellipsoid(own.as_deref().unwrap_or("+proj=longlat"), datum).filter(Proj::has_inverse)
}

fn shifted(datum: &Datum) -> Option<Proj> {
    let shift = match (&datum.shift, datum.ellipsoid.is_sphere()) {
        (Some(shift), false) => shift.as_str(),
        // Maps on a sphere of the Earth's size, such as MODIS's, take its latitudes as they are.
        (None, true) if (6.35e6..6.39e6).contains(&datum.ellipsoid.polar) => "",
        // Programs disagree, by up to 21 km, on whether a sphere's shift changes its latitudes.
        _ => return None,
    };
    on_ellipsoid(&format!("+proj=longlat +pm={} {shift}", datum.meridian), datum)
}

fn on_ellipsoid(proj: &str, datum: &Datum) -> Option<Proj> {
    let Ellipsoid { equatorial, polar } = datum.ellipsoid;
    (equatorial.is_finite() && 0.0 < polar && polar <= equatorial).then_some(())?;
    Proj::from_proj_string(&format!("{proj} +a={equatorial} +b={polar}")).ok()
}

fn convert(from: &Proj, to: &Proj, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    let mut point = (x, y, 0.0);
    proj4rs::transform::transform(from, to, &mut point).ok()?;
    (point.0.is_finite() && point.1.is_finite()).then_some([point.0, point.1])
}

impl Geodesy for Evaluated {
    fn radii(&self) -> [f64; 2] {
        let Ellipsoid { equatorial, polar } = self.description.datum.ellipsoid;
        [equatorial, polar]
    }

    fn unproject(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        // `proj4rs` takes longitude and latitude in radians.
        let point = if self.map.is_latlong() { point.map(f64::to_radians) } else { point };
        convert(&self.map, &self.wgs_84, point)
    }

    fn project(&self, angles: [f64; 2]) -> Option<[f64; 2]> {
        convert(&self.wgs_84, &self.map, angles)
    }

    fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let angles = convert(self.shifted.as_ref()?, &self.wgs_84, self.unproject(point)?)?;
        // Nine places are a tenth of a millimetre, and hide the rounding of the radians.
        let [lon, lat] = angles.map(|radians| (radians.to_degrees() * 1e9).round() / 1e9);
        Some([
            if lon.abs() > 180.0 { (lon + 180.0).rem_euclid(360.0) - 180.0 } else { lon },
            lat.clamp(-90.0, 90.0),
        ])
    }
}

impl fmt::Debug for Evaluated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { datum, projection } = &self.description;
        (datum, projection.as_ref().map(|it| (&it.proj, it.metres))).fmt(f)
    }
}
