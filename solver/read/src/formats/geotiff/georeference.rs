//! What a GeoTIFF says about the world: where its cells lie, and the scale of their values.

use polysum_grid::Map;
use polysum_grid::error::Result;

use super::keys::Keys;
use super::tags::{self, Tags};
use crate::scaling::Scaling;
use crate::side_files::{Auxiliary, SideFiles};

/// The map, from the sources in the order in which GDAL tries them.
pub(super) fn map(
    image: &Tags,
    auxiliary: Auxiliary,
    side_files: SideFiles,
) -> Result<Option<Map>> {
    let map = auxiliary.map.or_else(|| own_map(image));
    let Some(map) = map.map_or_else(|| side_files.world(), |map| Ok(Some(map)))? else {
        return Ok(None);
    };
    let system = auxiliary.system.or_else(|| Keys::of(image).system());
    let system = system.map_or_else(|| side_files.projection(), |system| Ok(Some(system)))?;
    let corners = [[0, 0], image.size()?].map(|cell| map.corner(cell));
    let is_finite = corners.as_flattened().iter().all(|coordinate| coordinate.is_finite());
    Ok(is_finite.then(|| Map { system: system.unwrap_or_default(), ..map }))
}

pub(super) fn has_map(image: &Tags) -> bool {
    own_map(image).is_some()
}

/// The map in the image's tags, if it is affine. Scattered control points do not count.
fn own_map(image: &Tags) -> Option<Map> {
    let [scale, tiepoints, matrix] =
        [tags::PIXEL_SCALE, tags::TIEPOINTS, tags::TRANSFORMATION].map(|tag| image.decimals(tag));
    let (anchor, transform) = match (&scale[..], &tiepoints[..], &matrix[..]) {
        // GDAL puts north at the top whatever the sign, since writers often get that wrong.
        (&[dx, dy, ..], &[column, row, _, x, y, _, ..], _) if dx != 0.0 && dy != 0.0 => {
            ([row, column], [x, dx, 0.0, y, 0.0, -dy.abs()])
        }
        (.., &[right_x, down_x, _, x, right_y, down_y, _, y, ..]) if matrix.len() == 16 => {
            ([0.0; 2], [x, right_x, down_x, y, right_y, down_y])
        }
        _ => return None,
    };
    let shift = if Keys::of(image).counts_from_centre() { 0.5 } else { 0.0 };
    Some(Map::affine(transform, anchor.map(|place| place + shift)))
}

/// The scale and offset of a band, which is counted from 0.
pub(super) fn scaling(image: &Tags, band: usize) -> Option<Scaling> {
    let band = band.to_string();
    let number = |role| image.metadata(&[("sample", &band), ("role", role)])?.parse().ok();
    Scaling::of(number("scale"), number("offset")).or_else(|| vertical_scaling(image))
}

/// The scale and offset of heights, which GDAL keeps with the map if there is a vertical system.
fn vertical_scaling(image: &Tags) -> Option<Scaling> {
    (Keys::of(image).has_vertical_system() && image.bands().ok()? == 1).then_some(())?;
    let scale = *image.decimals(tags::PIXEL_SCALE).get(2).filter(|&&scale| scale != 0.0)?;
    let &[_, _, stored, _, _, height] = image.decimals(tags::TIEPOINTS).first_chunk()?;
    Some(Scaling { scale, offset: height - stored * scale })
}
