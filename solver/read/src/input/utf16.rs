//! Reads UTF-16 as UTF-8.

use std::io::{self, Cursor, Read};

const BATCH_BYTES: u64 = 16 << 10;

pub(crate) struct Utf16<R> {
    reader: R,
    unit: fn([u8; 2]) -> u16,
    /// Bytes that are not yet decoded.
    raw: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    pub fn new(reader: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { reader, unit, raw: Vec::new(), decoded: Cursor::default() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let read = self.reader.by_ref().take(BATCH_BYTES).read_to_end(&mut self.raw)?;
            let (pairs, odd) = self.raw.as_chunks();
            let mut units: Vec<u16> = pairs.iter().copied().map(self.unit).collect();
            if read as u64 == BATCH_BYTES {
                // The other half of a surrogate pair is in the next batch.
                units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
            } else if !odd.is_empty() {
                let cause = "the UTF-16 text is cut off in the middle of a character";
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            self.raw.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}
