//! Finds the scale and offset of a GeoTIFF's values.

use polysum_grid::error::ErrorKind::{Malformed, Unsupported};
use polysum_grid::error::{self, Result, quoted};

use super::keys::{Keys, USER_DEFINED};
use super::system;
use super::tags::{self, Tags};
use crate::scaling::Scaling;

const VERTICAL_SYSTEM: u64 = 4096;
const VERTICAL_DATUM: u64 = 4098;
const VERTICAL_UNIT: u64 = 4099;

/// The scaling of a band, counted from 0. As in GDAL, a Z scale wins over the metadata.
pub(super) fn scaling(image: &Tags, band: usize) -> Result<Option<Scaling>> {
    let listed = Scaling::of(number(image, band, "scale")?, number(image, band, "offset")?);
    let keys = Keys::of(image);
    // GDAL reads a Z scale only with a vertical system, and that only in GeoTIFF 1.1 beside a
    // horizontal one.
    let vertical = z_scaling(image).filter(|_| keys.is_revised && system::of(&keys).is_some());
    let Some(vertical) = vertical else { return Ok(listed) };
    let is_usable = vertical.scale.is_normal() && vertical.offset.is_finite();
    match has_vertical_system(&keys) {
        Some(false) => Ok(listed),
        Some(true) if is_usable => Ok(Some(vertical)),
        _ if vertical == listed.unwrap_or(Scaling::NONE) => Ok(listed),
        _ => {
            let message = "the TIFF has a Z scale that may not be meant for its cells; let GDAL \
                           settle it with `gdal_translate -unscale -ot Float64 FILE new.tif`";
            Err(error::new(Unsupported, message))
        }
    }
}

fn number(image: &Tags, band: usize, role: &str) -> Result<Option<f64>> {
    let text = image.metadata(&[("sample", &band.to_string()), ("role", role)])?;
    let parse = |text: String| {
        text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
            let message = format!(
                "the TIFF's {role} {} is not a number; give it one with \
                 `gdal_translate -a_{role} VALUE FILE new.tif`",
                quoted(&text)
            );
            error::new(Malformed, message)
        })
    };
    text.map(parse).transpose()
}

/// What the third axis of the map's tags says, in an image of one band.
fn z_scaling(image: &Tags) -> Option<Scaling> {
    let scale = *image.decimals(tags::PIXEL_SCALE).get(2)?;
    let &[_, _, stored, _, _, height] = image.decimals(tags::TIEPOINTS).first_chunk()?;
    (image.bands().ok()? == 1 && [scale, stored, height].iter().any(|&it| it != 0.0))
        .then_some(Scaling { scale, offset: height - stored * scale })
}

/// Returns `None` for a code that only the whole EPSG database could tell from other kinds of code.
fn has_vertical_system(keys: &Keys) -> Option<bool> {
    match keys.number(VERTICAL_SYSTEM) {
        None | Some(0) => Some(keys.has(VERTICAL_DATUM) || keys.has(VERTICAL_UNIT)),
        // These are EGM2008, and the block that holds EGM96 and most national systems.
        Some(3855 | 5701..=5798 | USER_DEFINED) => Some(true),
        // These are heights above an ellipsoid.
        Some(4979 | 5001..=5033) => Some(false),
        Some(_) => None,
    }
}
