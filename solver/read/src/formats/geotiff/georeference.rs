//! What a GeoTIFF says about the world: where its cells lie, and the scale of their values.

use super::system::{self, key};
use super::tags::{self, Tags};
use polysum_grid::Map;

// Keys in the GeoKeyDirectory, and a value of the first.
const RASTER_TYPE: u64 = 1025;
const VERTICAL_SYSTEM: u64 = 4096;
const PIXEL_IS_POINT: u64 = 2;

/// The map, if the image has an affine one. Scattered control points do not count.
pub(super) fn map(image: &Tags) -> Option<Map> {
    let [scale, tiepoints, matrix] =
        [tags::PIXEL_SCALE, tags::TIEPOINTS, tags::TRANSFORMATION].map(|tag| image.decimals(tag));
    let (anchor, origin, steps) = match (&scale[..], &tiepoints[..], &matrix[..]) {
        // GDAL puts north at the top whatever the sign, since writers often get that wrong.
        (&[dx, dy, ..], &[column, row, _, x, y, _, ..], _) if dx != 0.0 && dy != 0.0 => {
            ([row, column], [x, y], [[0.0, -dy.abs()], [dx, 0.0]])
        }
        (.., &[right_x, down_x, _, x, right_y, down_y, _, y, ..]) if matrix.len() == 16 => {
            ([0.0; 2], [x, y], [[down_x, down_y], [right_x, right_y]])
        }
        _ => return None,
    };
    // With PixelIsPoint, the file counts from the first cell's centre instead of its corner.
    let shift = if key(image, RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
    let map = Map {
        anchor: anchor.map(|place| place + shift),
        origin,
        steps,
        epsg: system::epsg(image),
        unit: system::unit(image),
        is_mercator: system::is_mercator(image),
    };
    let corners = [[0, 0], image.size().ok()?].map(|cell| map.corner(cell));
    corners.as_flattened().iter().all(|coordinate| coordinate.is_finite()).then_some(map)
}

/// Says so if the values of a band, counted from 0, are meant to be scaled or offset.
pub(super) fn scale_note(image: &Tags, band: usize) -> Option<String> {
    let band = band.to_string();
    let number = |role| image.metadata(&[("sample", &band), ("role", role)])?.parse().ok();
    let [scale, offset] = match ["scale", "offset"].map(number) {
        [None, None] => vertical_scale(image)?,
        [scale, offset] => [scale.unwrap_or(1.0), offset.unwrap_or(0.0)],
    };
    let parts = [("a scale", scale, 1.0), ("an offset", offset, 0.0)].into_iter();
    let parts = parts.filter(|(_, value, usual)| (value - usual).abs() > 0.0);
    let parts: Vec<_> =
        parts.map(|(name, value, _)| format!("{name} of {}", shown(value))).collect();
    (!parts.is_empty()).then(|| {
        format!("the band has {}, but the sum is of its stored values", parts.join(" and "))
    })
}

/// In the debug form, a tiny or huge number has an exponent instead of hundreds of digits.
fn shown(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").into()
}

/// The scale and offset of heights, which GDAL keeps with the map if there is a vertical system.
fn vertical_scale(image: &Tags) -> Option<[f64; 2]> {
    key(image, VERTICAL_SYSTEM)?;
    let scale = *image.decimals(tags::PIXEL_SCALE).get(2).filter(|&&scale| scale != 0.0)?;
    let &[_, _, stored, _, _, height] = image.decimals(tags::TIEPOINTS).first_chunk()?;
    Some([scale, height - stored * scale])
}
