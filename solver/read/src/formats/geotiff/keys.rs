//! Turns a GeoTIFF's keys into a coordinate system: an EPSG code, and whatever other keys spell out or
//! override, as the parameters of a PROJ string.

use polysum_grid::{Ground, MapUnit, System};

use super::tags::{self, Tags};
use crate::system::{self, Definition};

const MODEL_TYPE: u64 = 1024;
const RASTER_TYPE: u64 = 1025;
const GEOGRAPHIC_SYSTEM: u64 = 2048;
const DATUM: u64 = 2050;
const ANGULAR_UNIT: u64 = 2054;
const SEMI_MAJOR_AXIS: u64 = 2057;
const SEMI_MINOR_AXIS: u64 = 2058;
const INVERSE_FLATTENING: u64 = 2059;
const PRIME_MERIDIAN: u64 = 2061;
const SHIFT_TO_WGS_84: u64 = 2062;
const PROJECTED_SYSTEM: u64 = 3072;
const PROJECTION: u64 = 3074;
const METHOD: u64 = 3075;
const LINEAR_UNIT: u64 = 3076;
const LINEAR_UNIT_SIZE: u64 = 3077;
const VERTICAL_SYSTEM: u64 = 4096;

/// Something that the file defines by itself. The EPSG codes lie below this.
const USER_DEFINED: u64 = 32767;

/// PROJ's name for each value of the key [`METHOD`].
const METHODS: [(u64, &str); 22] = [
    (1, "tmerc"),
    (3, "omerc +no_uoff"),
    (7, "merc"),
    (8, "lcc"),
    (9, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (12, "aeqd"),
    (13, "eqdc"),
    (14, "stere"),
    (15, "stere"),
    (16, "sterea"),
    (17, "eqc"),
    (18, "cass"),
    (19, "gnom"),
    (20, "mill"),
    (21, "ortho"),
    (22, "poly"),
    (23, "robin"),
    (24, "sinu"),
    (28, "cea"),
    (9815, "omerc"),
];

/// PROJ's name for a parameter, and the keys that may hold it.
const PARAMETERS: [(&str, &[u64]); 9] = [
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("lon_0", &[3095, 3080, 3084, 3088]),
    ("lat_0", &[3081, 3085, 3089]),
    ("x_0", &[3082, 3086, 3090]),
    ("y_0", &[3083, 3087, 3091]),
    ("k", &[3092, 3093]),
    ("alpha", &[3094]),
    ("gamma", &[3096]),
];

pub(super) struct Keys<'a> {
    image: &'a Tags,
    /// An entry is a key, the tag that holds its values or 0, their count, and their index or the value.
    entries: Vec<[u64; 4]>,
}

impl<'a> Keys<'a> {
    pub fn of(image: &'a Tags) -> Self {
        let directory = image.integers(tags::GEO_KEYS).unwrap_or_default();
        let entries = directory.as_chunks::<4>().0.split_first();
        let entries = entries
            .map(|([.., count], entries)| entries.iter().take(*count as usize).copied().collect());
        Self { image, entries: entries.unwrap_or_default() }
    }

    /// Whether the map counts from the first cell's centre instead of its corner: `PixelIsPoint`.
    pub fn counts_from_centre(&self) -> bool {
        self.number(RASTER_TYPE) == Some(2)
    }

    pub fn has_vertical_system(&self) -> bool {
        self.number(VERTICAL_SYSTEM).is_some()
    }

    /// The system, unless the keys say nothing of one.
    pub fn system(&self) -> Option<System> {
        let text = self.image.text(tags::GEO_TEXT).unwrap_or_default();
        let described = text
            .split_once("ESRI PE String = ")
            .and_then(|(_, rest)| system::of_text(rest.split('|').next()?));
        match (self.number(MODEL_TYPE), self.code(PROJECTED_SYSTEM)) {
            (Some(2), _) => Some(self.geographic()),
            // ESRI's description says what keys cannot, such as that Web Mercator lies on a sphere.
            (_, None) if described.as_ref().is_some_and(|it| it.unit.is_some()) => described,
            (Some(1), _) | (None | Some(USER_DEFINED), Some(_)) => Some(self.projected()),
            (None | Some(USER_DEFINED), None) => {
                described.or_else(|| self.number(PROJECTED_SYSTEM).map(|_| self.projected()))
            }
            _ => None,
        }
    }

    fn geographic(&self) -> System {
        let (epsg, datum) = (self.code(GEOGRAPHIC_SYSTEM).map(|code| code as u32), self.datum());
        // The few systems that count in grads have their prime meridian in Paris.
        let is_in_degrees = match self.number(ANGULAR_UNIT) {
            Some(unit) => matches!(unit, 9102 | 9122),
            None => datum.as_ref().is_some_and(|datum| datum.get("pm") != Some("paris")),
        };
        let definition = datum.map(|datum| Definition::parse("+proj=longlat").on_datum_of(&datum));
        let system =
            definition.filter(|_| is_in_degrees).and_then(|definition| definition.system(epsg));
        system.unwrap_or(System {
            epsg,
            unit: is_in_degrees.then_some(MapUnit::Degrees),
            ground: Ground::Unknown,
        })
    }

    fn projected(&self) -> System {
        let code = self.code(PROJECTED_SYSTEM);
        let by_code = code.and_then(Definition::of_code);
        let own_unit = by_code.clone().and_then(|definition| definition.system(None)?.unit);
        let unit = self.metres().map(MapUnit::Metres).or(own_unit);
        let keeps_unit = match (unit, own_unit) {
            (Some(MapUnit::Metres(given)), Some(MapUnit::Metres(own))) => {
                (given / own - 1.0).abs() < 1e-9
            }
            _ => true,
        };
        let is_as_coded =
            keeps_unit && self.number(METHOD).is_none() && self.code(PROJECTION).is_none();
        let epsg = code.filter(|_| is_as_coded).map(|code| code as u32);
        let evaluate = || {
            let Some(MapUnit::Metres(metres)) = unit else { return None };
            let datum = self.datum().or(by_code.clone())?;
            let mut definition = match (self.number(METHOD), self.code(PROJECTION)) {
                (Some(method), _) => self.spelled_out(method, metres)?.on_datum_of(&datum),
                (None, Some(zone @ (16001..=16060 | 16101..=16160))) => {
                    let south = if zone > 16100 { "+south" } else { "" };
                    Definition::parse(&format!("+proj=utm +zone={} {south}", zone % 100))
                        .on_datum_of(&datum)
                }
                // Web Mercator lies on a sphere of its own, whatever datum the keys name.
                (None, _) if by_code.as_ref()?.get("nadgrids").is_some() => by_code.clone()?,
                (None, _) => by_code.clone()?.on_datum_of(&datum),
            };
            definition.remove(&["units"]);
            definition.set("to_meter", metres);
            definition.system(epsg)
        };
        evaluate().unwrap_or(System { epsg, unit, ground: Ground::Unevaluable })
    }

    /// The projection that the keys give, parameter by parameter, on a map whose unit is `metres` long.
    fn spelled_out(&self, method: u64, metres: f64) -> Option<Definition> {
        let (_, name) = METHODS.iter().find(|(code, _)| *code == method)?;
        let mut definition = Definition::parse(&format!("+proj={name}"));
        for (parameter, keys) in PARAMETERS {
            let Some(value) = keys.iter().find_map(|&key| self.decimal(key)) else { continue };
            match (parameter, method) {
                ("x_0" | "y_0", _) => definition.set(parameter, value * metres),
                ("lat_1", 7 | 17 | 28) => definition.set("lat_ts", value),
                ("lon_0", 3 | 9815) => definition.set("lonc", value),
                ("lat_0", 9) => {
                    definition.set("lat_0", value);
                    definition.set("lat_1", value);
                }
                ("lat_0", 15) => {
                    definition.set("lat_0", 90_f64.copysign(value));
                    definition.set("lat_ts", value);
                }
                _ => definition.set(parameter, value),
            }
        }
        Some(definition)
    }

    /// The body and its datum, from a code if there is one.
    fn datum(&self) -> Option<Definition> {
        // A datum's code is that of its geographic system, plus 2,000.
        let code =
            self.code(GEOGRAPHIC_SYSTEM).or(self.code(DATUM).and_then(|it| it.checked_sub(2000)));
        let mut datum = code.and_then(Definition::of_code).or_else(|| {
            let mut datum = Definition::default();
            let major = self.decimal(SEMI_MAJOR_AXIS)?;
            let flattened = self
                .decimal(INVERSE_FLATTENING)
                .filter(|&it| it > 0.0)
                .map(|it| major - major / it);
            datum.set("a", major);
            datum.set("b", self.decimal(SEMI_MINOR_AXIS).or(flattened).unwrap_or(major));
            Some(datum)
        })?;
        if let Some(degrees) =
            self.decimal(PRIME_MERIDIAN).filter(|&it| it != 0.0 && datum.get("pm").is_none())
        {
            datum.set("pm", degrees);
        }
        if let shift @ ([_, _, _] | [_, _, _, _, _, _, _]) = &self.decimals(SHIFT_TO_WGS_84)[..] {
            datum.set("towgs84", shift.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
        }
        Some(datum)
    }

    /// The metres in the unit that a key gives for a projected map.
    fn metres(&self) -> Option<f64> {
        match self.number(LINEAR_UNIT)? {
            9001 => Some(1.0),
            9002 => Some(0.3048),          // foot
            9003 => Some(1200.0 / 3937.0), // US survey foot
            9005 => Some(0.304_797_265_4), // Clarke's foot
            9030 => Some(1852.0),          // nautical mile
            9036 => Some(1000.0),          // kilometre
            9093 => Some(1609.344),        // mile
            9096 => Some(0.9144),          // yard
            _ => self.decimal(LINEAR_UNIT_SIZE).filter(|&size| size.is_finite() && size > 0.0),
        }
    }

    fn code(&self, key: u64) -> Option<u64> {
        self.number(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn number(&self, key: u64) -> Option<u64> {
        self.entries.iter().find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    }

    fn decimal(&self, key: u64) -> Option<f64> {
        self.decimals(key).first().copied()
    }

    /// The values of a key that lie in the tag `GeoDoubleParams`.
    fn decimals(&self, key: u64) -> Vec<f64> {
        let entry = self.entries.iter().find(|entry| entry[..2] == [key, 34736]);
        let all = self.image.decimals(tags::GEO_DECIMALS).into_iter();
        entry
            .map(|&[.., count, index]| all.skip(index as usize).take(count as usize).collect())
            .unwrap_or_default()
    }
}
