//! What a GeoTIFF's keys say about its coordinate system: its code, its unit and its projection.

use polysum_grid::MapUnit;

use super::tags::{self, Tags};

// The keys in the GeoKeyDirectory.
const MODEL_TYPE: u64 = 1024;
const GEOGRAPHIC_SYSTEM: u64 = 2048;
const ANGULAR_UNIT: u64 = 2054;
const PROJECTED_SYSTEM: u64 = 3072;
const METHOD: u64 = 3075;
const LINEAR_UNIT: u64 = 3076;
const LINEAR_UNIT_SIZE: u64 = 3077;
const STANDARD_PARALLEL: u64 = 3078;
const ORIGIN_LATITUDE: u64 = 3081;
const ORIGIN_SCALE: u64 = 3092;

// Their values.
const PROJECTED: u64 = 1;
const GEOGRAPHIC: u64 = 2;
const MERCATOR: u64 = 7;
/// Something that the file defines by itself. The EPSG codes lie below this.
const USER_DEFINED: u64 = 32767;
const WORLD_MERCATORS: [u64; 3] = [3395, 3785, 3857];

pub(super) fn epsg(image: &Tags) -> Option<u32> {
    // A projected system names the geographic one that it is built on, which is not the map's.
    let code = match key(image, MODEL_TYPE) {
        Some(GEOGRAPHIC) => key(image, GEOGRAPHIC_SYSTEM),
        None | Some(PROJECTED) => key(image, PROJECTED_SYSTEM),
        Some(_) => None,
    };
    code.filter(|code| (1..USER_DEFINED).contains(code)).map(|code| code as u32)
}

/// GeoTIFF 1.1 leaves the unit to the EPSG code, and only the commonest codes are known here.
pub(super) fn unit(image: &Tags) -> Option<MapUnit> {
    if is_projected(image) {
        return metres(image).map(MapUnit::Metres);
    }
    let is_degrees = match key(image, ANGULAR_UNIT) {
        Some(unit) => matches!(unit, 9102 | 9122),
        // These are ETRS89, NAD27, NAD83, GDA94, WGS 84 and GDA2020.
        None => matches!(epsg(image), Some(4258 | 4267 | 4269 | 4283 | 4326 | 7844)),
    };
    (is_degrees && key(image, MODEL_TYPE) == Some(GEOGRAPHIC)).then_some(MapUnit::Degrees)
}

/// The metres in one unit of a projected map.
fn metres(image: &Tags) -> Option<f64> {
    let Some(unit) = key(image, LINEAR_UNIT) else {
        let code = epsg(image)?;
        // These are the UTM zones on ETRS89, NAD27, NAD83 and WGS 84.
        let is_utm = matches!(code, 25828..=25837 | 26701..=26722 | 26901..=26923 | 32601..=32660 | 32701..=32760);
        return (is_utm || WORLD_MERCATORS.contains(&code.into())).then_some(1.0);
    };
    match unit {
        9001 => Some(1.0),
        9002 => Some(0.3048),          // foot
        9003 => Some(1200.0 / 3937.0), // US survey foot
        9005 => Some(0.304_797_265_4), // Clarke's foot
        9030 => Some(1852.0),          // nautical mile
        9036 => Some(1000.0),          // kilometre
        9093 => Some(1609.344),        // mile
        9096 => Some(0.9144),          // yard
        USER_DEFINED => {
            decimal(image, LINEAR_UNIT_SIZE).filter(|&size| size.is_finite() && size > 0.0)
        }
        _ => None,
    }
}

/// Codes such as 900913 and 102100 do not fit in a key, so GDAL spells their projection out.
pub(super) fn is_mercator(image: &Tags) -> bool {
    let is_usual = |(wanted, usual)| [None, Some(usual)].contains(&decimal(image, wanted));
    let at_equator = [(STANDARD_PARALLEL, 0.0), (ORIGIN_LATITUDE, 0.0), (ORIGIN_SCALE, 1.0)];
    let is_named = key(image, PROJECTED_SYSTEM).is_some_and(|it| WORLD_MERCATORS.contains(&it));
    let is_spelled_out =
        key(image, METHOD) == Some(MERCATOR) && at_equator.into_iter().all(is_usual);
    is_projected(image) && (is_named || is_spelled_out)
}

fn is_projected(image: &Tags) -> bool {
    match key(image, MODEL_TYPE) {
        // GDAL calls the model user-defined when it adds a description for ESRI's programs.
        None | Some(USER_DEFINED) => key(image, PROJECTED_SYSTEM).is_some(),
        Some(model) => model == PROJECTED,
    }
}

/// The value of a key that holds one small number.
pub(super) fn key(image: &Tags, wanted: u64) -> Option<u64> {
    entry(image, wanted, 0)
}

/// The value of a key that holds a decimal, which lies in the tag `GeoDoubleParams`.
fn decimal(image: &Tags, wanted: u64) -> Option<f64> {
    let index = entry(image, wanted, 34736)?;
    image.decimals(tags::GEO_DECIMALS).get(index as usize).copied()
}

/// An entry is a key, the tag that holds its values or 0, their count, and their index or the value.
fn entry(image: &Tags, wanted: u64, tag: u64) -> Option<u64> {
    let directory = image.integers(tags::GEO_KEYS).ok()?;
    let (&[.., count], entries) = directory.as_chunks::<4>().0.split_first()?;
    let mut entries = entries.iter().take(count as usize);
    entries.find(|entry| entry[..2] == [wanted, tag]).map(|entry| entry[3])
}
