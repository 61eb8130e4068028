//! The tags that describe each image in a TIFF.

use polysum_grid::error::{Error, Result};

use super::damaged;
use super::directory::{Directory, Entry, Parser};
use crate::input::RandomAccess;

/// A tag's number, and its name in the TIFF and GeoTIFF standards.
#[derive(Clone, Copy)]
pub(super) struct Tag(u16, &'static str);

macro_rules! tags {
    ($($(#[$doc:meta])* $constant:ident = ($code:literal, $name:literal);)*) => {
        $($(#[$doc])* pub(super) const $constant: Tag = Tag($code, $name);)*

        fn is_used(code: u16) -> bool {
            [$($code),*].contains(&code)
        }
    };
}

tags! {
    KIND = (254, "NewSubfileType");
    WIDTH = (256, "ImageWidth");
    HEIGHT = (257, "ImageLength");
    BITS = (258, "BitsPerSample");
    COMPRESSION = (259, "Compression");
    COLOURS = (262, "PhotometricInterpretation");
    FILL_ORDER = (266, "FillOrder");
    STRIP_OFFSETS = (273, "StripOffsets");
    BANDS = (277, "SamplesPerPixel");
    STRIP_HEIGHT = (278, "RowsPerStrip");
    STRIP_LENGTHS = (279, "StripByteCounts");
    PLANES = (284, "PlanarConfiguration");
    PREDICTOR = (317, "Predictor");
    TILE_WIDTH = (322, "TileWidth");
    TILE_HEIGHT = (323, "TileLength");
    TILE_OFFSETS = (324, "TileOffsets");
    TILE_LENGTHS = (325, "TileByteCounts");
    SUB_IMAGES = (330, "SubIFDs");
    EXTRA_SAMPLES = (338, "ExtraSamples");
    SAMPLE_FORMAT = (339, "SampleFormat");
    /// What Silicon Graphics used before there was a `SampleFormat`.
    DATA_TYPE = (32996, "DataType");
    DEPTH = (32997, "ImageDepth");
    PIXEL_SCALE = (33550, "ModelPixelScale");
    TIEPOINTS = (33922, "ModelTiepoint");
    TRANSFORMATION = (34264, "ModelTransformation");
    GEO_KEYS = (34735, "GeoKeyDirectory");
    GEO_DECIMALS = (34736, "GeoDoubleParams");
    GEO_TEXT = (34737, "GeoAsciiParams");
    METADATA = (42112, "GDAL_METADATA");
    NODATA = (42113, "GDAL_NODATA");
}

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
    /// The file's images, and those that the first of them lists as its `SubIFDs`.
    pub fn of_images(file: &RandomAccess) -> Result<[Vec<Self>; 2]> {
        let mut parser = Parser::new(file, is_used)?;
        let big_endian = parser.big_endian;
        let tags = |directory| Self { directory, big_endian };
        let images: Vec<_> = parser.chain()?.into_iter().map(tags).collect();
        let positions = images.first().map_or(Ok(Vec::new()), |it| it.integers(SUB_IMAGES))?;
        let children = (positions.into_iter().filter(|&position| position != 0))
            .map(|position| Ok(tags(parser.directory(position)?.0)));
        Ok([images, children.collect::<Result<_>>()?])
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

    /// The text of the last item in GDAL's metadata that has these attributes and no `domain`, all in
    /// lower case. An item looks like
    /// `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
    pub fn metadata(&self, wanted: &[(&str, &str)]) -> Result<Option<String>> {
        let xml = self.text(METADATA).unwrap_or_default().to_lowercase();
        // GDAL accepts much that is not XML, such as a bare `&`. That matters only if the item may
        // be there.
        if !wanted.iter().all(|&(name, value)| xml.contains(name) && xml.contains(value)) {
            return Ok(None);
        }
        let document = roxmltree::Document::parse(&xml).map_err(|_| invalid(METADATA))?;
        let item = document.descendants().rfind(|item| {
            item.has_tag_name("item")
                && item.attribute("domain").is_none_or(str::is_empty)
                && wanted.iter().all(|&(name, value)| item.attribute(name) == Some(value))
        });
        Ok(item.and_then(|item| item.text()).map(|text| text.trim().into()))
    }

    fn entry(&self, Tag(code, _): Tag) -> Option<&Entry> {
        self.directory.iter().find(|entry| entry.tag == code)
    }
}

pub(super) fn invalid(Tag(_, name): Tag) -> Error {
    damaged(format_args!("it has no valid {name}"))
}
