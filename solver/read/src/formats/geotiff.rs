//! Reads one band of a GeoTIFF, with the values, holes and coordinates that GDAL finds in it.
//!
//! `directory` and `tags` describe the images. A `band` is stored in blocks, which are strips or
//! tiles. `compression` unpacks a block, and `pixels` takes the band's samples out of its rows.

mod band;
mod compression;
mod directory;
mod georeference;
mod holes;
mod pixels;
mod system;
mod tags;

use std::ops::Range;

use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed, Options, Unsupported};
use polysum_grid::error::{self, Error, Result, counted};
use polysum_grid::{Cells, Nodata, Value};

use super::sample::Class;
use crate::decoder::Outline;
use crate::input::{Buffer, RandomAccess};
use crate::limits::MAX_WIDTH;
use crate::settings::Settings;
use band::{Band, Samples};
use tags::Tags;

/// How to get a file that is certain to be read, in strips of a few rows.
const REWRITE: &str =
    "`gdal_translate -co COMPRESS=DEFLATE --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`";

pub(crate) struct GeoTiff<'r> {
    file: RandomAccess<'r>,
    band: Band,
    /// A mask or alpha band, which is 0 where `band` has holes.
    mask: Option<Band>,
    /// The cells that are holes by the file's nodata tag.
    nodata: Option<Nodata>,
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
    let [images, children] = Tags::of_images(&file)?;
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
    let marker = holes::marker(image, &band, &mut notes)?;
    let mask = if let Some(mask) = holes::mask(&images[1..], &band) {
        Some(Band::new(mask, if mask.bands()? == 1 { 0 } else { index }, file.len())?)
    } else {
        holes::refuse_unread(image, &children, &band)?;
        let alpha = holes::alpha(image, &band)?.filter(|&alpha| alpha != index && marker.is_none());
        notes.extend(alpha.map(|alpha| {
            format!("took cells that are transparent in band {} for holes", alpha + 1)
        }));
        alpha.map(|alpha| Band::new(image, alpha, file.len())).transpose()?
    };

    let sample = band.sample();
    let outline = Outline {
        promised: Some(height.saturating_mul(width)),
        is_typed: true,
        notes,
        map: georeference::map(image),
        ..Outline::new(width, width * sample.bytes, 0)
    };
    let nodata = marker.map(|marker| match (sample.class, sample.bytes) {
        (Class::Float, 8) => Nodata::near(marker),
        (Class::Float, _) => Nodata::near_single(sample.rounded(marker)),
        _ => Nodata::new(marker),
    });
    let other_nodata = settings.nodata.map(|marker| sample.rounded(marker));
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
        let imported = match self.nodata {
            Some(nodata) => self.band.sample().import_matching(&band.bytes, nodata, cells),
            None => self.band.sample().import(&band.bytes, self.other_nodata, cells),
        };
        imported.map_err(|index| {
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

/// GDAL reads past many kinds of damage, so the error says how to have it try.
fn damaged(how: impl std::fmt::Display) -> Error {
    let message = format!("the TIFF is damaged: {how}; if GDAL reads it, mend it with {REWRITE}");
    error::new(Malformed, message)
}

fn cut_off() -> Error {
    let message = format!(
        "the TIFF is cut off: it refers to bytes past its end; copy it again, or if GDAL reads it, \
         mend it with {REWRITE}"
    );
    error::new(Malformed, message)
}

fn unsupported(what: impl std::fmt::Display) -> Error {
    let message = format!("the TIFF has {what}, which cannot be read; convert it with {REWRITE}");
    error::new(Unsupported, message)
}
