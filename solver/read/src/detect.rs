//! Tells the format from the start of the input, and reads its header.

use std::path::Path;

use polysum_grid::error::{self, ErrorKind, Flag, Remedy, Result};

use crate::decoder::{Decoder, Outline};
#[cfg(feature = "geotiff")]
use crate::formats::geotiff::{self, GeoTiff};
use crate::formats::{brackets, foreign, npy, raster};
use crate::input::Input;
use crate::settings::{Header, Settings};
use crate::table;
use crate::text::hole_text::HoleText;

/// How to get the cells that follow the header.
pub(crate) enum Format<'r> {
    /// The rest of the input, from the first cell on, is decoded in order.
    Stream(Input<'r>, Box<dyn Decoder>),
    /// The blocks of a GeoTIFF are read from wherever they lie.
    #[cfg(feature = "geotiff")]
    GeoTiff(Box<GeoTiff<'r>>),
}

/// Tells the format, and reads its header.
pub(crate) fn open<'r>(
    mut input: Input<'r>,
    path: Option<&Path>,
    settings: &Settings,
) -> Result<(Outline, Format<'r>)> {
    settings.hole_texts.iter().try_for_each(HoleText::check)?;
    #[cfg(feature = "gzip")]
    {
        input = input.unpacked()?;
    }
    let is_tiff = foreign::TIFF.iter().any(|magic| input.head().starts_with(magic));
    if !settings.hole_texts.is_empty() && (is_tiff || input.head().starts_with(npy::MAGIC)) {
        let message = format!("this file holds no text, so {} needs a number", Flag::Nodata);
        return Err(error::new(ErrorKind::Options, message));
    }
    #[cfg(feature = "geotiff")]
    if is_tiff {
        refuse_labels(settings, "a GeoTIFF")?;
        let (outline, tiff) =
            geotiff::open(crate::input::RandomAccess::new(input)?, path, settings)?;
        return Ok((outline, Format::GeoTiff(Box::new(tiff))));
    }
    if settings.band.is_some_and(|band| band != 1) && !is_tiff {
        return Err(error::with_remedy(
            ErrorKind::Options,
            "only a GeoTIFF has bands",
            Remedy::LeaveOut(Flag::Band),
        ));
    }
    let (outline, decoder) = if input.head().starts_with(npy::MAGIC) {
        refuse_labels(settings, "a .npy file")?;
        npy::open(&mut input, settings)?
    } else {
        input = input.decoded()?;
        open_text(&mut input, path, settings)?
    };
    Ok((outline, Format::Stream(input, decoder)))
}

fn open_text(
    input: &mut Input,
    path: Option<&Path>,
    settings: &Settings,
) -> Result<(Outline, Box<dyn Decoder>)> {
    foreign::refuse(input.head())?;
    let first = loop {
        if let Some(line) = input.lines().find(|line| !line.text.starts_with(b"//")) {
            break Some(line);
        } else if !input.grow()? {
            break None;
        }
    };
    match first {
        Some(line) if raster::starts(&line.text) => {
            refuse_labels(settings, "a raster")?;
            raster::open(input, path, settings)
        }
        Some(line) if settings.range.is_none() && brackets::starts(&line.text) => {
            refuse_labels(settings, "a bracketed list")?;
            let (start, number) = (line.start, line.number);
            let name = brackets::assignment(&input.head()[start..][..line.text.len()]);
            input.skip(start + name);
            brackets::open(input, number - 1, settings)
        }
        _ => table::open(input, settings),
    }
}

/// Refuses the options for delimited text, on an input of another `kind`.
fn refuse_labels(settings: &Settings, kind: &str) -> Result<()> {
    let (why, remedy) = match settings {
        Settings { range: Some(_), .. } => ("is always read whole", Remedy::LeaveOut(Flag::Range)),
        Settings { header: Some(Header::Labels), .. } => {
            ("holds only cells", Remedy::RemoveLabels(Flag::HeaderLabels))
        }
        Settings { index: Some(true), .. } => {
            ("holds only cells", Remedy::RemoveLabels(Flag::IndexYes))
        }
        _ => return Ok(()),
    };
    Err(error::with_remedy(ErrorKind::Options, format_args!("{kind} {why}"), remedy))
}
