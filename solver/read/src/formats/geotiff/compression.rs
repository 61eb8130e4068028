//! Decompresses one strip or tile.

use std::io::{self, Cursor, Write};

use flate2::{Decompress, FlushDecompress, Status};
use polysum_grid::error::Result;
use weezl::{BitOrder, LzwStatus};

use super::tags::{self, Tags};
use super::unsupported;

#[derive(Clone, Copy, PartialEq)]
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

    /// Decompresses a block into `buffer`. Returns `None` if it is damaged, or holds more than
    /// `limit` bytes.
    pub fn unpack<'b>(
        self,
        packed: &[u8],
        limit: usize,
        buffer: &'b mut Vec<u8>,
    ) -> Option<&'b [u8]> {
        // With a byte to spare, a decoder goes on to its end code instead of stopping when full.
        if buffer.len() <= limit {
            *buffer = vec![0; limit + 1];
        }
        let output = &mut buffer[..=limit];
        let length = match self {
            Self::Deflate => deflate(packed, output),
            Self::Lzw => lzw(packed, output),
            Self::PackBits => pack_bits(packed, output),
            Self::Zstandard => zstandard(packed, output),
        }?;
        output[..limit].get(..length)
    }
}

fn deflate(packed: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut decoder = Decompress::new(true);
    let status = decoder.decompress(packed, output, FlushDecompress::Finish).ok()?;
    (status == Status::StreamEnd).then(|| decoder.total_out() as usize)
}

fn lzw(mut packed: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8);
    let mut length = 0;
    loop {
        let step = decoder.decode_bytes(packed, &mut output[length..]);
        (packed, length) = (&packed[step.consumed_in..], length + step.consumed_out);
        match step.status.ok()? {
            LzwStatus::Done => return Some(length),
            LzwStatus::Ok if step.consumed_in + step.consumed_out > 0 => {}
            _ => return None,
        }
    }
}

/// Each run starts with a signed byte `n`. Then come `n + 1` bytes to copy, or if `n` is negative,
/// one byte to repeat `1 - n` times. An `n` of −128 is padding.
fn pack_bits(mut packed: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut output = Cursor::new(output);
    while let Some(&header) = packed.split_off_first() {
        let count = usize::from((header as i8).unsigned_abs()) + 1;
        match header {
            ..128 => output.write_all(packed.split_off(..count)?).ok()?,
            128 => {}
            _ => output.write_all(&[*packed.split_off_first()?; 128][..count]).ok()?,
        }
    }
    Some(output.position() as usize)
}

fn zstandard(packed: &[u8], mut output: &mut [u8]) -> Option<usize> {
    let mut decoder = ruzstd::decoding::StreamingDecoder::new(packed).ok()?;
    io::copy(&mut decoder, &mut output).ok().map(|length| length as usize)
}
