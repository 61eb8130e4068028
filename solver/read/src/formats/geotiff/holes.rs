//! Finds how a GeoTIFF marks its holes: with a nodata value, a mask or an alpha band.

use polysum_grid::Value;
use polysum_grid::error::ErrorKind::{Malformed, Unsupported};
use polysum_grid::error::{self, Result, quoted};

use super::band::Band;
use super::tags::{self, Tags};
use super::unsupported;
use crate::formats::sample::{Class, Sample};
use crate::side_files::Auxiliary;
use crate::text::spelling::is_hole;

/// The file's nodata value, unless the band's type cannot hold it.
pub(super) fn marker(
    text: Option<String>,
    band: &Band,
    notes: &mut Vec<String>,
) -> Result<Option<Value>> {
    let Some(text) = text else { return Ok(None) };
    let sample = band.sample();
    let written = parse(&text);
    if written.is_none() && !is_hole(text.trim().as_bytes()) {
        let message = format!(
            "the TIFF's nodata value {} is not a number; give it one, or `none`, with \
             `gdal_translate -a_nodata VALUE FILE new.tif`",
            quoted(&text)
        );
        return Err(error::new(Malformed, message));
    }
    // GDAL takes a word such as `None` for 0. For integers of 64 bits it reads only the leading
    // digits, so `1e3` is 1, and `nan` is 0.
    let digits = text.trim().split(['.', ',', 'e', 'E']).next().unwrap_or_default();
    let leading = digits.parse::<i128>().unwrap_or(0);
    let is_wide = sample.class != Class::Float && sample.bytes == 8;
    let marker = match written {
        Some(marker)
            if !is_wide || marker.to_f64().trunc().total_cmp(&(leading as f64)).is_eq() =>
        {
            marker
        }
        _ => {
            notes.push(format!(
                "took the nodata value {} for {leading}, as GDAL does",
                quoted(&text)
            ));
            i64::try_from(leading).map_or(Value::Decimal(leading as f64), Value::Integer)
        }
    };
    match as_sample(marker, sample) {
        None if band.is_sparse() => {
            Err(unsupported("unwritten blocks, and a nodata value that its cells cannot hold"))
        }
        marker => Ok(marker),
    }
}

fn parse(text: &str) -> Option<Value> {
    // Some programs write their locale's decimal comma, and old ones on Windows write `-1.#INF00`.
    let number = text.trim().replace(',', ".");
    match number.to_lowercase().trim_end_matches('0') {
        "-1.#inf" => Some(Value::Decimal(f64::NEG_INFINITY)),
        "1.#inf" => Some(Value::Decimal(f64::INFINITY)),
        word if is_hole(number.as_bytes()) && (word.contains("nan") || word.contains("1.#")) => {
            Some(Value::Decimal(f64::NAN))
        }
        _ => number.parse().ok(),
    }
}

/// For integer cells, GDAL ignores a marker beyond their range, and drops the fraction of any other.
fn as_sample(marker: Value, sample: Sample) -> Option<Value> {
    let (values, decimal) = ((1_u128 << (8 * sample.bytes)) as f64, marker.to_f64());
    let range = match sample.class {
        Class::Float => return Some(marker),
        Class::Signed => -values / 2.0..=values / 2.0 - 1.0,
        Class::Unsigned | Class::Bool => 0.0..=values - 1.0,
    };
    range.contains(&decimal).then_some(match marker {
        Value::Integer(_) => marker,
        Value::Decimal(_) => Value::Decimal(decimal.trunc()),
    })
}

/// The first of `images` that is a mask for all cells of `band`, before the next page starts.
pub(super) fn mask<'a>(images: &'a [Tags], band: &Band) -> Option<&'a Tags> {
    let mut own =
        images.iter().take_while(|image| image.kind() & (tags::MASK | tags::OVERVIEW) != 0);
    own.find(|image| {
        image.kind() & (tags::MASK | tags::OVERVIEW) == tags::MASK
            && image.size().ok() == Some(band.size)
    })
}

/// Refuses the other sources from which GDAL takes holes, in an image that has no mask of its own.
pub(super) fn refuse_unread(
    image: &Tags,
    children: &[Tags],
    band: &Band,
    auxiliary: &Auxiliary,
) -> Result<()> {
    let colour = image.metadata(&[("name", "nodata_values")])?.unwrap_or_default();
    let source = if mask(children, band).is_some() {
        "a mask in a SubIFD"
    } else if auxiliary.has_nodata_values || colour.split_whitespace().count() == image.bands()? {
        "NODATA_VALUES"
    } else {
        return Ok(());
    };
    let message = format!(
        "the TIFF marks its holes with {source}, which cannot be read; make a plain mask of them \
         with `gdal_translate -mask mask --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`"
    );
    Err(error::new(Unsupported, message))
}

/// The band that GDAL takes for transparency: the last of two or four, if it is marked as alpha.
pub(super) fn alpha(image: &Tags, band: &Band, auxiliary: &Auxiliary) -> Result<Option<usize>> {
    let (last, sample) = (image.bands()? - 1, band.sample());
    if !matches!(last, 1 | 3) || sample.class != Class::Unsigned || sample.bytes > 2 {
        return Ok(None);
    }
    // If `ExtraSamples` lists too few, they are the bands right after the colours.
    let colours = if image.integer(tags::COLOURS)? == Some(2) { 3 } else { 1 };
    let extras = image.integers(tags::EXTRA_SAMPLES)?;
    let is_extra = colours + extras.len() > last && matches!(extras.last(), Some(1 | 2));
    let meaning = image.metadata(&[("sample", &last.to_string()), ("role", "colorinterp")])?;
    let is_marked = meaning.map_or(is_extra, |meaning| meaning == "alpha");
    let beside = auxiliary.alphas.iter().find(|(band, _)| *band == last);
    Ok(beside.map_or(is_marked, |(_, is_alpha)| *is_alpha).then_some(last))
}
