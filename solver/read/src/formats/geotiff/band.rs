//! Finds the blocks that hold some rows of a band, and puts them side by side.

use std::ops::Range;

use polysum_grid::error::Result;

use super::compression::Compression;
use super::pixels::Pixels;
use super::tags::{self, Tags, invalid};
use super::{cut_off, damaged};
use crate::formats::sample::Sample;
use crate::input::{Buffer, RandomAccess};

pub(super) struct Band {
    /// The rows and columns.
    pub size: [usize; 2],
    /// The rows and columns of each block. Blocks at the edges may reach past the band's end.
    block_size: [usize; 2],
    is_tiled: bool,
    /// The position and length of each block, row by row. One that was never written has length 0.
    blocks: Vec<(u64, u64)>,
    compression: Option<Compression>,
    pixels: Pixels,
}

/// Complete rows of a band.
#[derive(Default)]
pub(super) struct Samples {
    /// The samples, row by row, in the type that [`Band::sample`] gives.
    pub bytes: Vec<u8>,
    /// The runs of samples whose blocks were never written. They are zeros.
    pub unwritten: Vec<Range<usize>>,
    /// Room for one decompressed block.
    unpacked: Vec<u8>,
    /// Room for undoing the predictor.
    spare: Vec<u8>,
}

impl Band {
    /// The band with an `index` from 0, in a file of `file_length` bytes.
    pub fn new(image: &Tags, index: usize, file_length: u64) -> Result<Self> {
        let (size, compression) = (image.size()?, Compression::of(image)?);
        let is_tiled = image.integer(tags::TILE_WIDTH)?.is_some();
        let block_size = if is_tiled {
            [image.count(tags::TILE_HEIGHT, None)?, image.count(tags::TILE_WIDTH, None)?]
        } else {
            [image.count(tags::STRIP_HEIGHT, Some(size[0]))?.min(size[0]), size[1]]
        };
        // Each block holds either all bands, pixel by pixel, or only one.
        let (bands_before, place, bands) = match image.integer(tags::PLANES)? {
            _ if index >= image.bands()? => return Err(damaged("its mask lacks a band")),
            None | Some(1) => (0, index, image.bands()?),
            Some(2) => (index, 0, 1),
            Some(_) => return Err(invalid(tags::PLANES)),
        };
        // The predictor tag applies only to Deflate, LZW and Zstandard.
        let may_predict = !matches!(compression, None | Some(Compression::PackBits));
        let pixels = Pixels::new(image, block_size[1], [place, bands], may_predict)?;

        let count = size[0].div_ceil(block_size[0]).saturating_mul(size[1].div_ceil(block_size[1]));
        let list = |for_tiles, for_strips| {
            // Some writers list tiles under the tags for strips.
            let tag = if image.integers(for_tiles)?.is_empty() { for_strips } else { for_tiles };
            let list = image.integers(tag)?.into_iter().skip(bands_before.saturating_mul(count));
            if list.len() < count { Err(invalid(tag)) } else { Ok(list.take(count)) }
        };
        let positions = list(tags::TILE_OFFSETS, tags::STRIP_OFFSETS)?;
        let blocks = positions.zip(list(tags::TILE_LENGTHS, tags::STRIP_LENGTHS)?).collect();
        let band = Self { size, block_size, is_tiled, blocks, compression, pixels };
        band.check_blocks(file_length)?;
        Ok(band)
    }

    /// Finds a file that is cut off, or promises more than it holds, before any work is done.
    fn check_blocks(&self, file_length: u64) -> Result<()> {
        for (index, &(position, length)) in self.blocks.iter().enumerate() {
            let needed = if self.compression.is_some() { length } else { self.bytes(index) as u64 };
            let fault = match (position, length) {
                (0, 0) => continue,
                (0, _) => "lies in the header",
                (_, 0) => "has an offset but no length",
                _ if length < needed => "is too short for its cells",
                _ if position.saturating_add(needed) > file_length => return Err(cut_off()),
                _ => continue,
            };
            return Err(self.damaged_block(index, fault));
        }
        Ok(())
    }

    /// Whether some block was never written.
    pub fn is_sparse(&self) -> bool {
        self.blocks.iter().any(|&(_, length)| length == 0)
    }

    /// The type of the samples that [`Band::read`] gives.
    pub fn sample(&self) -> Sample {
        self.pixels.sample
    }

    /// The fewest rows that are worth reading at a time.
    pub fn row_step(&self) -> usize {
        let is_plain = self.compression.is_none() && !self.is_tiled && !self.is_sparse();
        if is_plain { 1 } else { self.block_size[0].min(self.size[0]) }
    }

    /// The most memory that reading so many rows, and making cells of them, may ask for.
    pub fn memory(&self, rows: usize) -> usize {
        let block = if self.compression.is_none() {
            rows.min(self.block_size[0]).saturating_mul(self.pixels.row_bytes)
        } else {
            let packed = self.blocks.iter().map(|&(_, length)| length).max().unwrap_or(0);
            self.bytes(0).max(usize::try_from(packed).unwrap_or(usize::MAX))
        };
        let samples = rows.saturating_mul(self.size[1]).saturating_mul(self.sample().bytes);
        // A cell may be twice as wide as its sample, and a vector that grows asks for twice its length.
        samples.saturating_mul(5).saturating_add(block.saturating_mul(3))
    }

    pub fn read(
        &self,
        file: &RandomAccess,
        rows: Range<usize>,
        stored: &mut Buffer,
        samples: &mut Samples,
    ) -> Result<()> {
        let ([height, width], [_, band_width]) = (self.block_size, self.size);
        let (across, bytes) = (band_width.div_ceil(width), self.sample().bytes);
        samples.unwritten.clear();
        for index in rows.start / height * across..rows.end.div_ceil(height) * across {
            let (top, left) = (index / across * height, index % across * width);
            let wanted = rows.start.max(top) - top..(rows.end - top).min(height);
            let block = self.block(file, index, wanted.clone(), stored, &mut samples.unpacked)?;
            // Allocate after a block decodes, so that a corrupt header cannot force an allocation.
            samples.bytes.resize(rows.len() * band_width * bytes, 0);
            for (count, row) in wanted.enumerate() {
                let start = (top + row - rows.start) * band_width + left;
                let run = start..start + width.min(band_width - left);
                let place = &mut samples.bytes[run.start * bytes..run.end * bytes];
                if let Some(block) = block {
                    let row = &block[count * self.pixels.row_bytes..][..self.pixels.row_bytes];
                    self.pixels.extract(row, place, &mut samples.spare);
                } else {
                    place.fill(0);
                    samples.unwritten.push(run);
                }
            }
        }
        Ok(())
    }

    /// Returns the uncompressed bytes of some rows of a block, or `None` if it was never written.
    fn block<'a>(
        &self,
        file: &'a RandomAccess,
        index: usize,
        rows: Range<usize>,
        stored: &'a mut Buffer,
        unpacked: &'a mut Vec<u8>,
    ) -> Result<Option<&'a [u8]>> {
        let (position, length) = self.blocks[index];
        if length == 0 {
            return Ok(None);
        }
        let row_bytes = self.pixels.row_bytes;
        let Some(compression) = self.compression else {
            let start = position + rows.start as u64 * row_bytes as u64;
            return file.get(start, rows.len() * row_bytes, stored)?.ok_or_else(cut_off).map(Some);
        };
        let packed = file.get(position, length as usize, stored)?.ok_or_else(cut_off)?;
        let bytes = self.bytes(index);
        if unpacked.len() < bytes {
            // Unlike `resize`, this touches no memory until the block gives bytes to put there.
            *unpacked = vec![0; bytes];
        }
        (compression.unpack(packed, &mut unpacked[..bytes]))
            .ok_or_else(|| self.damaged_block(index, "cannot be unpacked"))?;
        Ok(Some(&unpacked[rows.start * row_bytes..rows.end * row_bytes]))
    }

    /// The uncompressed bytes of a block, without the rows that lie past the band's end.
    fn bytes(&self, index: usize) -> usize {
        let [height, width] = self.block_size;
        let top = index / self.size[1].div_ceil(width) * height;
        height.min(self.size[0] - top).saturating_mul(self.pixels.row_bytes)
    }

    fn damaged_block(&self, index: usize, how: &str) -> polysum_grid::Error {
        let ([height, width], kind) =
            (self.block_size, if self.is_tiled { "tile" } else { "strip" });
        let across = self.size[1].div_ceil(width);
        let (row, column) = (index / across * height, index % across * width);
        damaged(format_args!("the {kind} at cell [{row}, {column}] {how}"))
    }
}
