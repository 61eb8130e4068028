//! Unpacks a gzip archive as it is read.

use std::io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use polysum_grid::error::{self, ErrorKind};

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

/// The decoder of the archive's current member, or `None` after the last.
pub(super) struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    pub fn new(packed: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, packed))))
    }

    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_next = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_next).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// Skips the zeros that pad an archive to a whole block, and returns whether anything follows.
fn skip_zeros(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = packed.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_members(buffer).map_err(|cause| {
            let message = match cause.kind() {
                _ if cause.raw_os_error().is_some() => return cause,
                UnexpectedEof => "the gzip archive is cut off".into(),
                InvalidData | InvalidInput => format!("the gzip archive is damaged: {cause}"),
                _ => return cause,
            };
            io::Error::other(error::new(ErrorKind::Malformed, message))
        })
    }
}
