//! Reads one band of a GeoTIFF, with the values, holes and coordinates that GDAL finds in it.
//!
//! `directory` and `tags` describe the images. A `band` is stored in blocks, which are strips or
//! tiles. `compression` unpacks a block, and `pixels` takes the band's samples out of its rows.

mod band;
mod compression;
mod directory;
mod georeference;
mod pixels;
mod tags;

use std::ops::Range;

use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed, Options, Unsupported};
use polysum_grid::error::{self, Error, Result, counted, quoted};
use polysum_grid::{Cells, Value};

use super::sample::Class;
use crate::decoder::Outline;
use crate::input::{Buffer, RandomAccess};
use crate::limits::MAX_WIDTH;
use crate::settings::Settings;
use crate::text::spelling::is_hole;
use band::{Band, Samples};
use tags::Tags;

/// How to get a file that is certain to be read, in strips of a few rows.
const REWRITE: &str = "`gdal_translate -co COMPRESS=DEFLATE FILE new.tif`";

pub(crate) struct GeoTiff<'r> {
    file: RandomAccess<'r>,
    band: Band,
    /// A mask or alpha band, which is 0 where `band` has holes.
    mask: Option<Band>,
    /// The value that marks a hole, by the file's nodata tag.
    nodata: Option<Value>,
    /// The value that marks a hole, by the caller's settings.
    other_nodata: Option<Value>,
}

/// The memory that one thread uses again for each chunk.
#[derive(Default)]
pub(crate) struct Scratch {
    stored: Buffer,
    band: Samples,
    mask: Samples,
}

pub(crate) fn open<'r>(
    file: RandomAccess<'r>,
    settings: &Settings,
) -> Result<(Outline, GeoTiff<'r>)> {
    let images = Tags::of_images(&file)?;
    let image = images.first().ok_or_else(|| damaged("it holds no image"))?;
    let index = choose_band(image, settings)?;
    let band = Band::new(image, index, file.len())?;
    let [height, width] = band.size;
    if width > MAX_WIDTH {
        let message = format!("a row of {width} cells is past the limit of {MAX_WIDTH}");
        return Err(error::new(Limit, message));
    }

    let mut notes = Vec::from_iter(georeference::scale_note(image, index));
    let others =
        images[1..].iter().filter(|image| image.kind() & (tags::MASK | tags::OVERVIEW) == 0);
    if let count @ 2.. = 1 + others.count() {
        notes.push(format!("read the first of the TIFF's {count} images"));
    }
    let nodata = image.text(tags::NODATA).as_deref().map(marker).transpose()?;
    let is_mask = |tags: &&Tags| {
        tags.kind() & (tags::MASK | tags::OVERVIEW) == tags::MASK
            && tags.size().ok() == Some(band.size)
    };
    let mask = if let Some(mask) = images[1..].iter().find(is_mask) {
        Some(Band::new(mask, if mask.bands()? == 1 { 0 } else { index }, file.len())?)
    } else if let Some(alpha) =
        alpha(image, &band)?.filter(|&alpha| alpha != index && nodata.is_none())
    {
        notes.push(format!("took cells that are transparent in band {} for holes", alpha + 1));
        Some(Band::new(image, alpha, file.len())?)
    } else {
        None
    };

    let sample = band.sample();
    let outline = Outline {
        promised: Some(height.saturating_mul(width)),
        notes,
        map: georeference::map(image),
        ..Outline::new(width, width * sample.bytes, 0)
    };
    let [nodata, other_nodata] =
        [nodata, settings.nodata].map(|it| it.map(|it| sample.rounded(it)));
    Ok((outline, GeoTiff { file, band, mask, nodata, other_nodata }))
}

impl GeoTiff<'_> {
    /// The rows and columns.
    pub fn size(&self) -> [usize; 2] {
        self.band.size
    }

    pub fn is_decimal(&self) -> bool {
        self.band.sample().class == Class::Float
    }

    /// The fewest rows that can be read without unpacking a block twice.
    pub fn row_step(&self) -> usize {
        self.bands().map(Band::row_step).max().unwrap_or(1)
    }

    /// The most memory that decoding so many rows at a time may ask for.
    pub fn memory(&self, rows: usize) -> usize {
        self.bands().map(|band| band.memory(rows)).fold(0, usize::saturating_add)
    }

    /// The error for a file whose blocks take more [`GeoTiff::memory`] than can be had.
    pub fn too_large(&self) -> Error {
        let (rows, width) = (self.row_step(), self.size()[1]);
        let message = format!(
            "the TIFF is stored in runs of {rows}×{width} cells, which do not fit in memory; \
             store it in small strips with {REWRITE}"
        );
        error::new(Limit, message)
    }

    /// Decodes complete rows into empty `cells`.
    pub fn decode(
        &self,
        rows: Range<usize>,
        scratch: &mut Scratch,
        cells: &mut Cells,
    ) -> Result<()> {
        let (Scratch { stored, band, mask }, width) = (scratch, self.size()[1]);
        self.band.read(&self.file, rows.clone(), stored, band)?;
        let first_marker = self.nodata.or(self.other_nodata);
        self.band.sample().import(&band.bytes, first_marker, cells).map_err(|index| {
            let (row, column) = (rows.start + index / width, index % width);
            error::new(Limit, format_args!("cell [{row}, {column}] is too large to sum exactly"))
        })?;
        if let Some(marker) = self.nodata.and(self.other_nodata) {
            cells.mark_nodata(marker);
        }
        // Without a marker, GDAL too reads a block that was never written as zeros.
        if self.nodata.is_some() {
            cells.make_holes(band.unwritten.iter().cloned().flatten());
        }
        if let Some(mask_band) = &self.mask {
            mask_band.read(&self.file, rows, stored, mask)?;
            let samples = mask.bytes.chunks_exact(mask_band.sample().bytes).enumerate();
            let zeros = samples.filter(|(_, sample)| sample.iter().all(|&byte| byte == 0));
            cells.make_holes(zeros.map(|(index, _)| index));
        }
        Ok(())
    }

    fn bands(&self) -> impl Iterator<Item = &Band> {
        std::iter::once(&self.band).chain(&self.mask)
    }
}

/// The band to read, counted from 0.
fn choose_band(image: &Tags, settings: &Settings) -> Result<usize> {
    let bands = image.bands()?;
    let has = format!("the TIFF has {}", counted(bands, "band"));
    match settings.band {
        None if bands == 1 => Ok(0),
        None => Err(error::new(
            Ambiguous,
            format_args!("{has}; pass --band with a number from 1 to {bands}"),
        )),
        Some(band) if (1..=bands).contains(&band) => Ok(band - 1),
        Some(band) => {
            Err(error::new(Options, format_args!("there is no band {band}: {has}, counted from 1")))
        }
    }
}

/// The band that GDAL takes for transparency: the last of two or four, if it is marked as alpha.
fn alpha(image: &Tags, band: &Band) -> Result<Option<usize>> {
    let (bands, sample) = (image.bands()?, band.sample());
    let is_marked = matches!(image.integers(tags::EXTRA_SAMPLES)?.last(), Some(1 | 2));
    let is_usual = matches!(bands, 2 | 4) && sample.class == Class::Unsigned && sample.bytes <= 2;
    Ok((is_marked && is_usual).then(|| bands - 1))
}

fn marker(text: &str) -> Result<Value> {
    // Some programs write this tag with their locale's decimal comma.
    let number = text.trim().replace(',', ".");
    (number.parse().ok())
        .or(is_hole(number.as_bytes()).then_some(Value::Decimal(f64::NAN)))
        .ok_or_else(|| damaged(format_args!("its nodata value {} is not a number", quoted(text))))
}

fn damaged(how: impl std::fmt::Display) -> Error {
    error::new(Malformed, format_args!("the TIFF is damaged: {how}"))
}

fn cut_off() -> Error {
    error::new(Malformed, "the TIFF is cut off: it refers to bytes past its end")
}

fn unsupported(what: impl std::fmt::Display) -> Error {
    let message = format!("the TIFF has {what}, which cannot be read; convert it with {REWRITE}");
    error::new(Unsupported, message)
}
