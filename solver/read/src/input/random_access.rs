//! An input that can be read in any order: a file, or else all of a pipe, held in memory.

use std::io::{self, Read};

use polysum_grid::error::{self, ErrorKind, Result};

use super::{Buffer, Input, Place};

pub(crate) enum RandomAccess<'r> {
    /// Where the input starts, and its length.
    File(Place<'r>, u64),
    Held(Vec<u8>),
}

impl<'r> RandomAccess<'r> {
    /// Takes over an input from which no bytes have been skipped.
    pub fn new(input: Input<'r>) -> Result<Self> {
        if let Some((start, length)) = input.start.zip(input.length()) {
            return Ok(Self::File(start, length));
        }
        let mut held = Vec::new();
        input.into_reader().read_to_end(&mut held).map_err(|cause| match cause.kind() {
            io::ErrorKind::OutOfMemory => {
                let message = "a TIFF from a pipe or an archive is held in memory, and this one \
                               does not fit; save it as a plain file";
                error::new(ErrorKind::Limit, message)
            }
            _ => cause.into(),
        })?;
        Ok(Self::Held(held))
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::File(_, length) => *length,
            Self::Held(bytes) => bytes.len() as u64,
        }
    }

    /// The bytes at `position`, which are read into `buffer` if need be. `None` if the input ends
    /// before they do.
    pub fn get<'a>(
        &'a self,
        position: u64,
        length: usize,
        buffer: &'a mut Buffer,
    ) -> io::Result<Option<&'a [u8]>> {
        if position.saturating_add(length as u64) > self.len() {
            return Ok(None);
        }
        match self {
            Self::Held(bytes) => Ok(Some(&bytes[position as usize..][..length])),
            Self::File(start, _) => {
                let Some(mut place) = start.after(position) else { return Ok(None) };
                buffer.prepare(0, length, position);
                Ok((!buffer.fill(&mut place, length)?).then_some(buffer))
            }
        }
    }
}
