//! Turns a GeoTIFF's keys into a coordinate system: an EPSG code, and whatever other keys spell out or
//! override.

use polysum_grid::{Ground, MapUnit, System};

use super::keys::{Keys, USER_DEFINED};
use crate::system::{
    self, Datum, Description, Ellipsoid, PARIS, Parameter, Parameters, Projection, Wkt,
};

const MODEL_TYPE: u64 = 1024;
const CITATION: u64 = 1026;
const GEOGRAPHIC_SYSTEM: u64 = 2048;
const DATUM: u64 = 2050;
const PRIME_MERIDIAN: u64 = 2051;
const ELLIPSOID_UNIT: u64 = 2052;
const ANGULAR_UNIT: u64 = 2054;
const ELLIPSOID: u64 = 2056;
const SEMI_MAJOR_AXIS: u64 = 2057;
const SEMI_MINOR_AXIS: u64 = 2058;
const INVERSE_FLATTENING: u64 = 2059;
const AZIMUTH_UNIT: u64 = 2060;
const PRIME_MERIDIAN_LONGITUDE: u64 = 2061;
const SHIFT_TO_WGS_84: u64 = 2062;
const PROJECTED_SYSTEM: u64 = 3072;
const PROJECTED_CITATION: u64 = 3073;
const PROJECTION: u64 = 3074;
const METHOD: u64 = 3075;
const LINEAR_UNIT: u64 = 3076;
const LINEAR_UNIT_SIZE: u64 = 3077;
const POLAR_LONGITUDE: u64 = 3095;

const POLAR_STEREOGRAPHIC: u64 = 15;
const METRE: u64 = 9001;
const DEGREES: [u64; 2] = [9102, 9122];

/// The name of each value of the key [`METHOD`].
const METHODS: [(u64, &str); 24] = [
    (1, "transverse_mercator"),
    (3, "hotine_oblique_mercator_variant_a"),
    (7, "mercator"),
    (8, "lambert_conformal_conic_2sp"),
    (9, "lambert_conformal_conic_1sp"),
    (10, "lambert_azimuthal_equal_area"),
    (11, "albers"),
    (12, "azimuthal_equidistant"),
    (13, "equidistant_conic"),
    (14, "stereographic"),
    (POLAR_STEREOGRAPHIC, "polar_stereographic"),
    (16, "oblique_stereographic"),
    (17, "equirectangular"),
    (18, "cassini"),
    (19, "gnomonic"),
    (20, "miller_cylindrical"),
    (21, "orthographic"),
    (22, "polyconic"),
    (23, "robinson"),
    (24, "sinusoidal"),
    (26, "new_zealand_map_grid"),
    (27, "transverse_mercator_south_orientated"),
    (28, "cylindrical_equal_area"),
    (9815, "hotine_oblique_mercator_variant_b"),
];

/// The keys that may hold each parameter.
const PARAMETERS: [(Parameter, &[u64]); 9] = [
    (Parameter::FirstParallel, &[3078]),
    (Parameter::SecondParallel, &[3079]),
    (Parameter::Longitude, &[3080, 3084, 3088, POLAR_LONGITUDE]),
    (Parameter::Latitude, &[3081, 3085, 3089]),
    (Parameter::Easting, &[3082, 3086, 3090]),
    (Parameter::Northing, &[3083, 3087, 3091]),
    (Parameter::Scale, &[3092, 3093]),
    (Parameter::Azimuth, &[3094]),
    (Parameter::Rotation, &[3096]),
];

/// The system, unless the keys say nothing of one.
pub(super) fn of(keys: &Keys) -> Option<System> {
    let (citations, code) = (keys.citations(), keys.code(PROJECTED_SYSTEM));
    let text = citations.split_once("ESRI PE String = ").and_then(|(_, text)| Wkt::parse(text));
    match (keys.number(MODEL_TYPE), text) {
        (Some(2), _) => Some(geographic(keys)),
        (Some(1), _) if code.is_some() => Some(projected(keys)),
        // ESRI's text says what keys cannot, such as that Web Mercator lies on a sphere.
        (None | Some(1 | USER_DEFINED), Some(text)) => Some(text.system(code)),
        (Some(1), None) => Some(projected(keys)),
        (None | Some(USER_DEFINED), None) => keys.has(PROJECTED_SYSTEM).then(|| projected(keys)),
        _ => None,
    }
}

fn geographic(keys: &Keys) -> System {
    let code = keys.code(GEOGRAPHIC_SYSTEM);
    let unit = is_in_degrees(keys).then_some(MapUnit::Degrees);
    // Here GDAL lets no other key override a code.
    let datum = match code.and_then(Datum::of_code) {
        Some(known) => Some(shifted(known, keys)),
        None => datum(keys),
    };
    (datum.filter(|_| unit.is_some()))
        .and_then(|datum| Description { datum, projection: None }.system(code))
        .unwrap_or(System { unit, ..system::unknown(code, Ground::Unknown) })
}

fn projected(keys: &Keys) -> System {
    let code = keys.code(PROJECTED_SYSTEM);
    let coded = code.and_then(Description::of_code);
    let own_metres = coded.as_ref().and_then(|it| Some(it.projection.as_ref()?.metres));
    let metres = if keys.has(LINEAR_UNIT) { metres(keys) } else { own_metres };
    let metres = metres.filter(|&metres| citations_allow(keys, metres));
    let is_as_coded = keys.code(METHOD).is_none()
        && own_metres.is_none_or(|own| metres.is_some_and(|it| (it / own - 1.0).abs() < 1e-9));
    let code = code.filter(|_| is_as_coded);
    (metres.and_then(|metres| description(keys, coded, metres)?.system(code))).unwrap_or(System {
        unit: metres.map(MapUnit::Metres),
        ..system::unknown(code, Ground::Unevaluable)
    })
}

/// The `coded` system with what other keys override, on a map whose unit is `metres` long.
fn description(keys: &Keys, coded: Option<Description>, metres: f64) -> Option<Description> {
    let (coded_datum, coded) = coded.map(|it| (it.datum, it.projection)).unzip();
    let coded = coded.flatten();
    let datum = match coded_datum {
        Some(own) if keys.code(GEOGRAPHIC_SYSTEM).or(keys.code(DATUM)).is_none() => {
            shifted(own, keys)
        }
        _ => datum(keys)?,
    };
    let title = coded.as_ref().map_or_else(|| title(keys), |it| it.title.clone());
    let proj = match (keys.code(METHOD), coded, keys.code(PROJECTION)) {
        (Some(method), ..) => {
            let (_, name) = METHODS.iter().find(|(code, _)| *code == method)?;
            parameters(keys, metres)?.into_proj(name, datum.ellipsoid)?
        }
        (None, Some(coded), _) => coded.proj,
        (None, None, Some(zone @ 16001..=16060)) => format!("+proj=utm +zone={}", zone % 100),
        (None, None, Some(zone @ 16101..=16160)) => {
            format!("+proj=utm +zone={} +south", zone % 100)
        }
        _ => return None,
    };
    Some(Description { datum, projection: Some(Projection { proj, metres, title }) })
}

/// The system's name in the form `PCS Name = …`, since GDAL knows more names in keys than in text.
fn title(keys: &Keys) -> String {
    let mut citations =
        [PROJECTED_CITATION, CITATION].into_iter().filter_map(|key| keys.citation(key));
    let name = citations.find_map(|citation| match citation.split_once(" = ") {
        Some((kind, name)) => (kind == "PCS Name").then(|| name.to_owned()),
        None => Some(citation),
    });
    format!("PCS Name = {}", name.unwrap_or_default())
}

fn parameters(keys: &Keys, metres: f64) -> Option<Parameters> {
    // Beside another unit of angles, some versions of GDAL still write degrees and some do not.
    let has_degrees = keys.number(AZIMUTH_UNIT).is_none_or(|unit| DEGREES.contains(&unit));
    let has_stray_key =
        keys.has(POLAR_LONGITUDE) && keys.number(METHOD) != Some(POLAR_STEREOGRAPHIC);
    (has_degrees && is_in_degrees(keys) && !has_stray_key).then_some(())?;
    let mut parameters = Parameters::default();
    for (parameter, holders) in PARAMETERS {
        let is_length = matches!(parameter, Parameter::Easting | Parameter::Northing);
        for &key in holders.iter().filter(|&&key| keys.has(key)) {
            parameters.add(parameter, keys.decimal(key)? * if is_length { metres } else { 1.0 })?;
        }
    }
    Some(parameters)
}

fn is_in_degrees(keys: &Keys) -> bool {
    let given = keys.number(ANGULAR_UNIT).map(|unit| DEGREES.contains(&unit));
    let coded =
        keys.code(GEOGRAPHIC_SYSTEM).or(system_on_datum(keys)).and_then(system::is_in_degrees);
    match (given, coded) {
        (None, None) => keys.has(SEMI_MAJOR_AXIS) || keys.code(PROJECTED_SYSTEM).is_some(),
        _ => given != Some(false) && coded != Some(false),
    }
}

/// The code of a geographic system on the datum that has a key of its own.
fn system_on_datum(keys: &Keys) -> Option<u64> {
    // The datums in this range have the code of their geographic system, plus 2,000.
    keys.code(DATUM).filter(|code| (6120..7000).contains(code)).map(|code| code - 2000)
}

/// The datum that the geographic keys give, unless they contradict each other.
fn datum(keys: &Keys) -> Option<Datum> {
    let codes = [keys.code(GEOGRAPHIC_SYSTEM), system_on_datum(keys)];
    let known = match codes.map(|code| code.and_then(Datum::of_code)) {
        [Some(of_system), Some(own)] if of_system != own => return None,
        [of_system, own] => of_system.or(own),
    };
    let mut datum = match known {
        Some(known) if !keys.has(SEMI_MAJOR_AXIS) && keys.code(ELLIPSOID).is_none() => known,
        _ => {
            let ellipsoid = ellipsoid(keys)?;
            known.filter(|it| it.ellipsoid.is_near(ellipsoid)).unwrap_or(Datum::on(ellipsoid))
        }
    };
    let meridian = match (keys.code(PRIME_MERIDIAN), keys.decimal(PRIME_MERIDIAN_LONGITUDE)) {
        (Some(8901), _) => 0.0,
        (Some(8903), _) => PARIS,
        (_, Some(angle)) if angle == 0.0 || is_in_degrees(keys) => angle,
        (None, None) => datum.meridian,
        _ => return None,
    };
    // A coded system, or a datum such as that of Paris, has a meridian of its own.
    if codes[0].is_none() && datum.meridian == 0.0 {
        datum.meridian = meridian;
    }
    ((datum.meridian - meridian).abs() < 1e-5).then(|| shifted(datum, keys))
}

/// Gives the file's shift to a datum that has none.
fn shifted(datum: Datum, keys: &Keys) -> Datum {
    let given = Some(keys.decimals(SHIFT_TO_WGS_84)).filter(|shift| !shift.is_empty());
    Datum { shift: datum.shift.or(given.map(|it| system::helmert(&it))), ..datum }
}

fn ellipsoid(keys: &Keys) -> Option<Ellipsoid> {
    let Some(equatorial) = keys.decimal(SEMI_MAJOR_AXIS) else {
        // The ellipsoids in this range have the code of a geographic system on them, plus 3,000.
        let code = keys.code(ELLIPSOID).filter(|code| (7001..=7036).contains(code))?;
        return Some(Datum::of_code(code - 3000)?.ellipsoid);
    };
    keys.number(ELLIPSOID_UNIT).is_none_or(|unit| unit == METRE).then_some(())?;
    Some(match keys.decimal(SEMI_MINOR_AXIS) {
        Some(polar) => Ellipsoid { equatorial, polar },
        None => Ellipsoid::flattened(equatorial, keys.decimal(INVERSE_FLATTENING)?),
    })
}

/// The metres in the unit that a key gives for a projected map.
fn metres(keys: &Keys) -> Option<f64> {
    match keys.number(LINEAR_UNIT)? {
        METRE => Some(1.0),
        9002 => Some(0.3048),          // foot
        9003 => Some(1200.0 / 3937.0), // US survey foot
        9005 => Some(0.304_797_265_4), // Clarke's foot
        9030 => Some(1852.0),          // nautical mile
        9036 => Some(1000.0),          // kilometre
        9093 => Some(1609.344),        // mile
        9096 => Some(0.9144),          // yard
        _ => keys.decimal(LINEAR_UNIT_SIZE).filter(|&size| size.is_finite() && size > 0.0),
    }
}

/// Whether a unit of this length fits each that is cited, as ERDAS IMAGINE cites `Units = feet`.
fn citations_allow(keys: &Keys, metres: f64) -> bool {
    let citations = keys.citations().to_lowercase();
    let lines = citations.split(['|', '\n']).filter_map(|line| line.trim().split_once(" = "));
    lines.filter(|(name, _)| matches!(*name, "units" | "lunits")).all(|(_, unit)| match unit {
        "meter" | "meters" | "metre" | "metres" => (metres - 1.0).abs() < 1e-9,
        _ if unit.contains("feet") || unit.contains("foot") => (metres / 0.3048 - 1.0).abs() < 1e-4,
        _ => keys.has(LINEAR_UNIT),
    })
}
