//! The tags that describe each image in a TIFF.

use polysum_grid::error::{Error, Result};

use super::damaged;
use super::directory::{self, Directory, Entry};
use crate::input::RandomAccess;

/// A tag's number, and its name in the TIFF and GeoTIFF standards.
#[derive(Clone, Copy)]
pub(super) struct Tag(u16, &'static str);

const KIND: Tag = Tag(254, "NewSubfileType");
const WIDTH: Tag = Tag(256, "ImageWidth");
const HEIGHT: Tag = Tag(257, "ImageLength");
pub(super) const BITS: Tag = Tag(258, "BitsPerSample");
pub(super) const COMPRESSION: Tag = Tag(259, "Compression");
pub(super) const COLOURS: Tag = Tag(262, "PhotometricInterpretation");
pub(super) const FILL_ORDER: Tag = Tag(266, "FillOrder");
pub(super) const STRIP_OFFSETS: Tag = Tag(273, "StripOffsets");
const BANDS: Tag = Tag(277, "SamplesPerPixel");
pub(super) const STRIP_HEIGHT: Tag = Tag(278, "RowsPerStrip");
pub(super) const STRIP_LENGTHS: Tag = Tag(279, "StripByteCounts");
pub(super) const PLANES: Tag = Tag(284, "PlanarConfiguration");
pub(super) const PREDICTOR: Tag = Tag(317, "Predictor");
pub(super) const TILE_WIDTH: Tag = Tag(322, "TileWidth");
pub(super) const TILE_HEIGHT: Tag = Tag(323, "TileLength");
pub(super) const TILE_OFFSETS: Tag = Tag(324, "TileOffsets");
pub(super) const TILE_LENGTHS: Tag = Tag(325, "TileByteCounts");
pub(super) const EXTRA_SAMPLES: Tag = Tag(338, "ExtraSamples");
pub(super) const SAMPLE_FORMAT: Tag = Tag(339, "SampleFormat");
/// What Silicon Graphics used before there was a `SampleFormat`.
pub(super) const DATA_TYPE: Tag = Tag(32996, "DataType");
pub(super) const DEPTH: Tag = Tag(32997, "ImageDepth");
pub(super) const PIXEL_SCALE: Tag = Tag(33550, "ModelPixelScale");
pub(super) const TIEPOINTS: Tag = Tag(33922, "ModelTiepoint");
pub(super) const TRANSFORMATION: Tag = Tag(34264, "ModelTransformation");
pub(super) const GEO_KEYS: Tag = Tag(34735, "GeoKeyDirectory");
pub(super) const METADATA: Tag = Tag(42112, "GDAL_METADATA");
pub(super) const NODATA: Tag = Tag(42113, "GDAL_NODATA");

/// The bit of [`Tags::kind`] for a smaller copy of another image.
pub(super) const OVERVIEW: usize = 1;
/// The bit for an image that tells where another has data.
pub(super) const MASK: usize = 4;

/// One image's directory. A tag of the wrong type is an error, where a default would misread it.
pub(super) struct Tags {
    directory: Directory,
    pub big_endian: bool,
}

impl Tags {
    pub fn of_images(file: &RandomAccess) -> Result<Vec<Self>> {
        let (directories, big_endian) = directory::read_all(file)?;
        Ok(directories.into_iter().map(|directory| Self { directory, big_endian }).collect())
    }

    pub fn kind(&self) -> usize {
        self.integer(KIND).ok().flatten().unwrap_or(0)
    }

    /// The rows and columns.
    pub fn size(&self) -> Result<[usize; 2]> {
        Ok([self.count(HEIGHT, None)?, self.count(WIDTH, None)?])
    }

    pub fn bands(&self) -> Result<usize> {
        Some(self.count(BANDS, Some(1))?)
            .filter(|&bands| bands <= 0xffff)
            .ok_or_else(|| invalid(BANDS))
    }

    /// A positive number of up to 32 bits.
    pub fn count(&self, tag: Tag, default: Option<usize>) -> Result<usize> {
        self.integer(tag)?.or(default).filter(|&count| count > 0).ok_or_else(|| invalid(tag))
    }

    /// A number of up to 32 bits, which may be repeated for each band.
    pub fn integer(&self, tag: Tag) -> Result<Option<usize>> {
        let integers = self.integers(tag)?;
        let Some(&first) = integers.first() else { return Ok(None) };
        let is_valid = u32::try_from(first).is_ok() && integers.iter().all(|&it| it == first);
        if is_valid { Ok(Some(first as usize)) } else { Err(invalid(tag)) }
    }

    /// Returns the tag's integers, or none if it is missing.
    pub fn integers(&self, tag: Tag) -> Result<Vec<u64>> {
        self.entry(tag).map_or(Some(Vec::new()), Entry::integers).ok_or_else(|| invalid(tag))
    }

    /// Returns the tag's decimals, or none if it is missing or has another type.
    pub fn decimals(&self, tag: Tag) -> Vec<f64> {
        self.entry(tag).and_then(Entry::decimals).unwrap_or_default()
    }

    /// The text up to its first NUL, unless that is empty.
    pub fn text(&self, tag: Tag) -> Option<String> {
        self.entry(tag)?.text().filter(|text| !text.trim().is_empty())
    }

    fn entry(&self, Tag(code, _): Tag) -> Option<&Entry> {
        self.directory.iter().find(|entry| entry.tag == code)
    }
}

pub(super) fn invalid(Tag(_, name): Tag) -> Error {
    damaged(format_args!("it has no valid {name}"))
}
