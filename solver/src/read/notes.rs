//! Notes for a search for something round that may have answered another question than was meant.

use polysum_grid::{Map, MapUnit};

pub(super) const HOLES_WERE_AVOIDED: &str = "holes were avoided, so no site covers one; \
    if the cells are counts, such as of people beside the sea, pass --holes zero";

/// Warns that a disc of cells is no circle on this map.
pub(super) fn not_round(map: Map, unit: Option<MapUnit>) -> Option<String> {
    let [height, width] = map.steps.map(|[x, y]| x.hypot(y));
    let cause = match unit {
        Some(MapUnit::Degrees) => "the raster is in degrees",
        _ if (height / width - 1.0).abs() > 0.01 => "the cells are oblong",
        _ => return None,
    };
    Some(format!(
        "{cause}, so the disc is not round on the ground; for a circle, pass --radius, as in --radius 5km"
    ))
}
