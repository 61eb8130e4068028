//! The keys in which a GeoTIFF describes its coordinate system.

use super::tags::{self, Tags};

const RASTER_TYPE: u64 = 1025;

/// Something that the file defines by itself. The EPSG codes lie below this.
pub(super) const USER_DEFINED: u64 = 32767;

pub(super) struct Keys<'a> {
    image: &'a Tags,
    /// Whether the keys follow GeoTIFF 1.1 or later.
    pub is_revised: bool,
    /// An entry is a key, the tag that holds its values or 0, their count, and their index or the value.
    entries: Vec<[u64; 4]>,
}

impl<'a> Keys<'a> {
    pub fn of(image: &'a Tags) -> Self {
        let directory = image.integers(tags::GEO_KEYS).unwrap_or_default();
        let (&[_, _, revision, count], entries) =
            directory.as_chunks::<4>().0.split_first().unwrap_or((&[0; 4], &[]));
        let entries = entries.iter().take(count as usize).copied().collect();
        Self { image, is_revised: revision > 0, entries }
    }

    /// Whether the map counts from the first cell's centre instead of its corner: `PixelIsPoint`.
    pub fn counts_from_centre(&self) -> bool {
        self.number(RASTER_TYPE) == Some(2)
    }

    /// The text of all keys, each of which ends with `|`.
    pub fn citations(&self) -> String {
        self.image.text(tags::GEO_TEXT).unwrap_or_default()
    }

    /// The text of one key, up to its first `|`.
    pub fn citation(&self, key: u64) -> Option<String> {
        let &[.., index] = self.entries.iter().find(|entry| entry[..2] == [key, 34737])?;
        Some(self.citations().get(index as usize..)?.split('|').next()?.into())
    }

    pub fn has(&self, key: u64) -> bool {
        self.entries.iter().any(|entry| entry[0] == key)
    }

    /// The key's value, if that is an EPSG code.
    pub fn code(&self, key: u64) -> Option<u64> {
        self.number(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    pub fn number(&self, key: u64) -> Option<u64> {
        self.entries.iter().find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    }

    pub fn decimal(&self, key: u64) -> Option<f64> {
        self.decimals(key).first().copied()
    }

    /// The values of a key that lie in the tag `GeoDoubleParams`.
    pub fn decimals(&self, key: u64) -> Vec<f64> {
        let entry = self.entries.iter().find(|entry| entry[..2] == [key, 34736]);
        let all = self.image.decimals(tags::GEO_DECIMALS).into_iter();
        entry
            .map(|&[.., count, index]| all.skip(index as usize).take(count as usize).collect())
            .unwrap_or_default()
    }
}
