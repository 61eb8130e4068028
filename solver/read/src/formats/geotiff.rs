//! Reads one band of a GeoTIFF, with the values, holes and coordinates that GDAL finds in it.
//!
//! `directory` and `tags` describe the images. A `band` is stored in blocks, which are strips or
//! tiles. `compression` unpacks a block, and `pixels` takes the band's samples out of its rows.

mod band;
mod compression;
mod directory;
mod georeference;
mod holes;
mod keys;
mod pixels;
mod scale;
mod system;
mod tags;

use std::ops::Range;
use std::path::Path;

use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed, Options, Unsupported};
use polysum_grid::error::{self, Error, Remedy, Result, counted};
use polysum_grid::{Cells, Nodata, Value};

use super::sample::Class;
use crate::decoder::Outline;
use crate::input::{Buffer, RandomAccess};
use crate::limits::MAX_WIDTH;
use crate::question::markers::{self, Convention};
use crate::scaling::Scaling;
use crate::settings::Settings;
use crate::side_files::{self, Auxiliary, SideFiles};
use band::{Band, Samples};
use tags::Tags;

/// How to get a file that is certain to be read, in strips of a few rows.
const REWRITE: &str =
    "`gdal_translate -co COMPRESS=DEFLATE --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`";

pub(crate) struct GeoTiff<'r> {
    file: RandomAccess<'r>,
    /// The side file that holds the mask, if that is not in `file`.
    mask_file: Option<RandomAccess<'r>>,
    band: Band,
    /// A mask or alpha band, which is 0 where `band` has holes.
    mask: Option<Band>,
    /// The cells that are holes by the file's nodata tag.
    nodata: Option<Nodata>,
    /// The value that marks a hole, by the caller's settings.
    other_nodata: Vec<Value>,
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
    path: Option<&Path>,
    settings: &Settings,
) -> Result<(Outline, GeoTiff<'r>)> {
    let ([images, children], side_files, mut notes) =
        (Tags::of_images(&file)?, SideFiles(path), Vec::new());
    let first = images.first().ok_or_else(|| damaged("it holds no image"))?;
    let (page, index) = choose_band(&images, settings, &mut notes)?;
    let (image, auxiliary) = (
        &images[page],
        if page == 0 { side_files.auxiliary(index)? } else { Auxiliary::default() },
    );
    let band = Band::new(image, index, file.len())?;
    let [height, width] = band.size;
    if width > MAX_WIDTH {
        let message = format!("a row of {width} cells is past the limit of {MAX_WIDTH}");
        return Err(error::new(Limit, message));
    }

    let marker =
        holes::marker(auxiliary.nodata.clone().or(image.text(tags::NODATA)), &band, &mut notes)?;
    let mask_of = |image: &Tags, file: &RandomAccess| {
        Band::new(image, if image.bands()? == 1 { 0 } else { index }, file.len())
    };
    let mut mask_file = None;
    let mask = if let Some(mask) = holes::mask(&images[page + 1..], &band) {
        Some(mask_of(mask, &file)?)
    } else if let Some(path) = side_files.mask().filter(|_| page == 0) {
        let mut read = || {
            let file = mask_file.insert(RandomAccess::Held(std::fs::read(&path)?));
            let [images, _] = Tags::of_images(file)?;
            let Some(image) = images.first() else { return Ok(None) };
            // GDAL takes the file for a mask only if it has this item.
            let flags =
                image.metadata(&[("name", &format!("internal_mask_flags_{}", index + 1))])?;
            (flags.is_some() && image.size()? == band.size)
                .then(|| mask_of(image, file))
                .transpose()
        };
        let unusable = || side_files::bad(&path, "is not GDAL's mask for a raster of this size");
        Some(read().ok().flatten().ok_or_else(unusable)?)
    } else {
        holes::refuse_unread(image, &children, &band, &auxiliary)?;
        let alpha = holes::alpha(image, &band, &auxiliary)?
            .filter(|&alpha| alpha != index && marker.is_none());
        notes.extend(alpha.map(|alpha| {
            format!("took cells that are transparent in band {} for holes", alpha + 1)
        }));
        alpha.map(|alpha| Band::new(image, alpha, file.len())).transpose()?
    };

    let sample = band.sample();
    let scaling =
        auxiliary.scaling.map_or_else(|| scale::scaling(image, index), |it| Ok(Some(it)))?;
    let scaling = scaling.filter(Scaling::changes_cells);
    let outline = Outline {
        promised: Some(height.saturating_mul(width)),
        is_typed: true,
        notes,
        markers: Some(Convention::Raster(markers::Band::new(
            sample.limits(),
            scaling,
            marker.is_some(),
        ))),
        scaling,
        map: georeference::map(
            if georeference::has_map(image) { image } else { first },
            auxiliary,
            side_files,
        )?,
        ..Outline::new(width, width * sample.bytes, 0)
    };
    let nodata = marker.map(|marker| match (sample.class, sample.bytes) {
        (Class::Float, 8) => Nodata::near(marker),
        (Class::Float, _) => Nodata::near_single(sample.rounded(marker)),
        _ => Nodata::new(marker),
    });
    let other_nodata = settings.nodata.iter().map(|&marker| sample.rounded(marker)).collect();
    Ok((outline, GeoTiff { file, mask_file, band, mask, nodata, other_nodata }))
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
            None => self.band.sample().import(&band.bytes, &self.other_nodata, cells),
        };
        imported.map_err(|index| {
            let (row, column) = (rows.start + index / width, index % width);
            error::new(Limit, format_args!("cell [{row}, {column}] is too large to sum exactly"))
        })?;
        if self.nodata.is_some() {
            self.other_nodata.iter().for_each(|&marker| cells.mark_nodata(marker));
            // Without a marker, GDAL too reads a block that was never written as zeros.
            cells.make_holes(band.unwritten.iter().cloned().flatten());
        }
        if let Some(mask_band) = &self.mask {
            mask_band.read(self.mask_file.as_ref().unwrap_or(&self.file), rows, stored, mask)?;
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

/// The image to read and its band, both counted from 0. Several full images of one band and one size
/// are a stack, whose pages count as bands.
fn choose_band(
    images: &[Tags],
    settings: &Settings,
    notes: &mut Vec<String>,
) -> Result<(usize, usize)> {
    let is_full =
        |&page: &usize| page == 0 || images[page].kind() & (tags::MASK | tags::OVERVIEW) == 0;
    let pages: Vec<_> = (0..images.len()).filter(is_full).collect();
    let is_alike = |&page: &usize| {
        images[page].bands().ok() == Some(1) && images[page].size().ok() == images[0].size().ok()
    };
    let is_stack = pages.len() > 1 && pages.iter().all(is_alike);
    if pages.len() > 1 && !is_stack {
        notes.push(format!("read the first of the TIFF's {} images", pages.len()));
    }
    let bands = if is_stack { pages.len() } else { images[0].bands()? };
    let has = format!("the TIFF has {}", counted(bands, if is_stack { "page" } else { "band" }));
    match settings.band {
        None if bands == 1 => Ok((0, 0)),
        None => Err(error::with_remedy(Ambiguous, has, Remedy::Band { bands })),
        Some(band) if (1..=bands).contains(&band) => {
            Ok(if is_stack { (pages[band - 1], 0) } else { (0, band - 1) })
        }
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
