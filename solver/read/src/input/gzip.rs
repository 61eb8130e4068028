//! Unpacks a gzip archive as it is read.

use std::io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;
use polysum_grid::error::{self, ErrorKind};

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

pub(super) struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Gzip<R> {
    pub fn new(packed: R) -> Self {
        Self(MultiGzDecoder::new(packed))
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|cause| {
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
