//! Coordinate systems, from an EPSG code, from well-known text, or from PROJ's parameters.

use std::fmt;
use std::sync::Arc;

use polysum_grid::{Geodesy, Ground, MapUnit, System};
use proj4rs::Proj;

/// A line for each code, with its PROJ string. The build script writes it.
static EPSG: &str = include_str!(concat!(env!("OUT_DIR"), "/epsg.txt"));

/// The parameters of a PROJ string that say which body and datum it lies on.
const DATUM_KEYS: [&str; 11] =
    ["a", "b", "f", "rf", "R", "R_A", "ellps", "datum", "towgs84", "nadgrids", "pm"];

/// A PROJ string, such as `+proj=utm +zone=33 +datum=WGS84`, as its keys and values.
#[derive(Clone, Default)]
pub(crate) struct Definition(Vec<(String, String)>);

impl Definition {
    pub fn parse(text: &str) -> Self {
        let words = text.split_whitespace().map(|word| word.trim_start_matches('+'));
        let pairs = words.map(|word| word.split_once('=').unwrap_or((word, "")));
        Self(pairs.map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub fn of_code(code: u64) -> Option<Self> {
        let key = format!("\n{code} ");
        let start = memchr::memmem::find(EPSG.as_bytes(), key.as_bytes())? + key.len();
        EPSG[start..].lines().next().map(Self::parse)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, key: &str, value: impl fmt::Display) {
        self.remove(&[key]);
        self.0.push((key.into(), value.to_string()));
    }

    pub fn remove(&mut self, keys: &[&str]) {
        self.0.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    /// Its projection and unit, on the datum of `other`.
    pub fn on_datum_of(mut self, other: &Self) -> Self {
        self.remove(&DATUM_KEYS);
        self.0
            .extend(other.0.iter().filter(|(key, _)| DATUM_KEYS.contains(&key.as_str())).cloned());
        self
    }

    /// The system, or `None` if it cannot be evaluated.
    pub fn system(mut self, epsg: Option<u32>) -> Option<System> {
        // NAD27 is shifted by grids, which are not at hand.
        if self.get("datum") == Some("NAD27") {
            self.remove(&["datum"]);
            self.set("ellps", "clrk66");
        }
        let own = Proj::from_proj_string(&self.to_string())
            .ok()
            .filter(|it| it.has_inverse() && !it.is_geocent())?;
        let angles = Self::parse("+proj=longlat").on_datum_of(&self);
        let (equatorial, polar) = own.ellipse_parameters();
        // Datums on these ellipsoids lie within 2 m of WGS 84, and maps on a sphere of the Earth's
        // size, such as MODIS's, take its latitudes as they are.
        let has_shift = ["datum", "towgs84"].iter().any(|key| self.get(key).is_some())
            || ((equatorial - 6_378_137.0).abs() < 0.1 && (polar - 6_356_752.3).abs() < 0.1)
            || (equatorial - polar < 0.1 && (6.35e6..6.39e6).contains(&polar));
        let unit =
            if own.is_latlong() { MapUnit::Degrees } else { MapUnit::Metres(own.to_meter()) };
        let geodesy = Projected {
            angles: Proj::from_proj_string(&angles.to_string()).ok()?,
            wgs_84: Proj::from_proj_string("+proj=longlat +datum=WGS84").ok().filter(|_| has_shift),
            definition: self.to_string(),
            own,
        };
        Some(System { epsg, unit: Some(unit), ground: Ground::Known(Arc::new(geodesy)) })
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| match value.as_str() {
            "" => write!(f, "+{key} "),
            value => write!(f, "+{key}={value} "),
        })
    }
}

/// The system that well-known text describes, in OGC's or ESRI's dialect. `None` if it is no such text.
pub(crate) fn of_text(text: &str) -> Option<System> {
    const PROJECTED: [&str; 3] = ["PROJCS", "PROJCRS", "PROJECTEDCRS"];
    let text = text.trim();
    let (keyword, inside) = text.split_once('[').filter(|_| text.ends_with(']'))?;
    // A compound system lists the horizontal one first, after its own name.
    let is_compound = ["COMPD_CS", "COMPOUNDCRS"].contains(&keyword);
    let text = if is_compound { inside.split_once("\",")?.1.trim_start() } else { text };
    let (mut depth, mut deepest) = (0, 0);
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        deepest = depth.max(deepest);
        byte == b']' && depth == 0
    });
    // The parser recurses at each bracket.
    let text = &text[..=end.filter(|_| deepest < 32)?];
    if !keyword.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_') {
        return None;
    }
    let is_projected = PROJECTED.iter().any(|word| text.contains(&format!("{word}[")));
    // Only the code of the whole system ends the text like `AUTHORITY["EPSG","32633"]]`.
    let code = text.rsplit_once("[\"EPSG\",").and_then(|(_, rest)| rest.strip_suffix("]]"));
    let epsg = code.and_then(|code| code.trim_matches(['"', ' ']).parse::<u32>().ok());
    let definition = epsg.and_then(|code| Definition::of_code(code.into()));
    let definition =
        definition.or_else(|| Some(Definition::parse(&proj4wkt::wkt_to_projstring(text).ok()?)));
    // PROJ strings have no way to say that angles are in grads.
    let is_in_grads = !is_projected && text.to_lowercase().contains("unit[\"grad");
    let ground = if is_projected { Ground::Unevaluable } else { Ground::Unknown };
    let system = definition.filter(|_| !is_in_grads).and_then(|definition| definition.system(epsg));
    Some(system.unwrap_or(System { epsg, unit: None, ground }))
}

struct Projected {
    definition: String,
    own: Proj,
    /// Longitude and latitude on the same datum.
    angles: Proj,
    wgs_84: Option<Proj>,
}

impl Projected {
    /// PROJ takes longitude and latitude in radians.
    fn to(&self, target: &Proj, point: [f64; 2]) -> Option<[f64; 2]> {
        convert(
            &self.own,
            target,
            if self.own.is_latlong() { point.map(f64::to_radians) } else { point },
        )
    }
}

fn convert(from: &Proj, to: &Proj, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    let mut point = (x, y, 0.0);
    proj4rs::transform::transform(from, to, &mut point).ok()?;
    (point.0.is_finite() && point.1.is_finite()).then_some([point.0, point.1])
}

impl Geodesy for Projected {
    fn radii(&self) -> [f64; 2] {
        self.own.ellipse_parameters().into()
    }

    fn unproject(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        self.to(&self.angles, point)
    }

    fn project(&self, angles: [f64; 2]) -> Option<[f64; 2]> {
        convert(&self.angles, &self.own, angles)
    }

    fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [lon, lat] = self.to(self.wgs_84.as_ref()?, point)?.map(f64::to_degrees);
        // Nine places are a tenth of a millimetre, and hide the rounding of the radians.
        let [lon, lat] = [lon, lat].map(|degrees| (degrees * 1e9).round() / 1e9);
        Some([
            if lon.abs() > 180.0 { (lon + 180.0).rem_euclid(360.0) - 180.0 } else { lon },
            lat.clamp(-90.0, 90.0),
        ])
    }
}

impl fmt::Debug for Projected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.definition)
    }
}
