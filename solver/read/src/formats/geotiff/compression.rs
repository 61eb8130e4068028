//! Decompresses one strip or tile.

use std::io::Read;

use flate2::{Decompress, FlushDecompress, Status};
use polysum_grid::error::Result;
use weezl::decode::Configuration;
use weezl::{BitOrder, LzwStatus};

use super::tags::{self, Tags};
use super::unsupported;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Deflate,
    Lzw,
    PackBits,
    Zstandard,
}

impl Compression {
    /// Returns `None` for an uncompressed image, and refuses the other schemes by name.
    pub fn of(image: &Tags) -> Result<Option<Self>> {
        let name = match image.integer(tags::COMPRESSION)? {
            None | Some(1) => return Ok(None),
            Some(5) => return Ok(Some(Self::Lzw)),
            Some(8 | 32946) => return Ok(Some(Self::Deflate)),
            Some(32773) => return Ok(Some(Self::PackBits)),
            Some(50000) => return Ok(Some(Self::Zstandard)),
            Some(2..=4) => "CCITT",
            Some(6 | 7) => "JPEG",
            Some(33003 | 33005 | 34712) => "JPEG 2000",
            Some(34887) => "LERC",
            Some(34925) => "LZMA",
            Some(50001) => "WebP",
            Some(50002 | 52546) => "JPEG XL",
            Some(code) => return Err(unsupported(format_args!("compression number {code}"))),
        };
        Err(unsupported(format_args!("{name} compression")))
    }

    /// Fills `output` from the start of a block, or returns `None` if it cannot. What follows those
    /// bytes does not matter, because writers end their blocks in many ways.
    pub fn unpack(self, packed: &[u8], output: &mut [u8]) -> Option<()> {
        match self {
            Self::Deflate => deflate(packed, output),
            Self::Lzw => lzw(packed, output),
            Self::PackBits => pack_bits(packed, output),
            Self::Zstandard => zstandard(packed, output),
        }
    }
}

fn zstandard(packed: &[u8], output: &mut [u8]) -> Option<()> {
    let mut frame = ruzstd::decoding::StreamingDecoder::new(packed).ok()?;
    frame.read_exact(output).ok()?;
    // This bit of the frame's header promises a checksum at its end.
    if packed.get(4)? & 4 == 0 {
        return Some(());
    }
    std::io::copy(&mut frame, &mut std::io::sink()).ok()?;
    (frame.decoder.get_checksum_from_data()? == frame.decoder.get_calculated_checksum()?)
        .then_some(())
}

fn deflate(packed: &[u8], output: &mut [u8]) -> Option<()> {
    let mut decoder = Decompress::new(true);
    let mut status = decoder.decompress(packed, output, FlushDecompress::Finish).ok()?;
    // The checksum comes last, so whatever follows the cells is unpacked too, and dropped.
    while status != Status::StreamEnd {
        let (rest, before) = (&packed[decoder.total_in() as usize..], decoder.total_out());
        status = decoder.decompress(rest, &mut [0; 8192], FlushDecompress::None).ok()?;
        if status != Status::StreamEnd && decoder.total_out() == before {
            return None;
        }
    }
    (decoder.total_out() >= output.len() as u64).then_some(())
}

fn lzw(mut packed: &[u8], mut output: &mut [u8]) -> Option<()> {
    // A block starts with the clear code, 256. Before TIFF 6, a code's lowest bit came first.
    let configuration = match packed {
        [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
        _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let mut decoder = configuration.with_yield_on_full_buffer(true).build();
    loop {
        let step = decoder.decode_bytes(packed, output);
        (packed, output) = (&packed[step.consumed_in..], &mut output[step.consumed_out..]);
        // The decoder reads ahead, so a step over a clear code may take and give no bytes. Only
        // its status tells whether it is stuck.
        match step.status {
            _ if output.is_empty() => return Some(()),
            Ok(LzwStatus::Ok) => {}
            _ => return None,
        }
    }
}

/// Each run starts with a signed byte `n`. Then come `n + 1` bytes to copy, or if `n` is negative,
/// one byte to repeat `1 - n` times. An `n` of −128 is padding.
fn pack_bits(mut packed: &[u8], mut output: &mut [u8]) -> Option<()> {
    while !output.is_empty() {
        let header = *packed.split_off_first()? as i8;
        let count = output.len().min(usize::from(header.unsigned_abs()) + 1);
        match header {
            -128 => {}
            0.. => output.split_off_mut(..count)?.copy_from_slice(packed.split_off(..count)?),
            _ => output.split_off_mut(..count)?.fill(*packed.split_off_first()?),
        }
    }
    Some(())
}
