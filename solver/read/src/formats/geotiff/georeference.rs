//! Where a GeoTIFF's cells lie.

use polysum_grid::Map;
use polysum_grid::error::Result;

use super::keys::Keys;
use super::system;
use super::tags::{self, Tags};
use crate::side_files::{Auxiliary, SideFiles};

/// The map, from the sources in the order in which GDAL tries them.
pub(super) fn map(
    image: &Tags,
    auxiliary: Auxiliary,
    side_files: SideFiles,
) -> Result<Option<Map>> {
    if auxiliary.has_control_points && auxiliary.map.is_none() {
        return Ok(None);
    }
    let map = auxiliary.map.or_else(|| own_map(image));
    let Some(map) = map.map_or_else(|| side_files.world(), |map| Ok(Some(map)))? else {
        return Ok(None);
    };
    let system = auxiliary.system.or_else(|| system::of(&Keys::of(image)));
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
