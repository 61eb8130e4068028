//! The bytes of the input: first a head to guess from, then chunks that decode by themselves.

mod utf16;

use std::io::{self, Cursor, Read};
use std::ops::Deref;

use crate::error::Result;
use crate::limits::{MAX_FIELD, MAX_LINE};
use crate::text::lines::{Line, Lines};
use utf16::Utf16;

/// The least that guesses are made from.
const LEAST_HEAD: usize = 64 << 10;

pub(crate) struct Input<'r> {
    reader: Box<dyn Read + Send + 'r>,
    ended: bool,
    head: Buffer,
    /// What followed the last cut.
    rest: Vec<u8>,
}

/// How a chunk ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cut {
    More,
    Last,
    /// There was no place to cut within the limit.
    Overlong,
}

impl<'r> Input<'r> {
    pub(crate) fn new(reader: impl Read + Send + 'r) -> Result<Self> {
        let (mut reader, mut head) = (Box::new(reader), Buffer::default());
        let ended = head.fill(&mut reader, LEAST_HEAD)?;
        Ok(Self { reader, ended, head, rest: Vec::new() })
    }

    /// The same text without a byte order mark, and in UTF-8 if it was in UTF-16.
    pub(crate) fn decoded(mut self) -> Result<Self> {
        let unit = match self.head() {
            [0xff, 0xfe, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] => u16::from_be_bytes,
            _ => {
                while self.head().starts_with("\u{feff}".as_bytes()) {
                    self.skip(3);
                }
                return Ok(self);
            }
        };
        let rest = self.reader.take(if self.ended { 0 } else { u64::MAX });
        Self::new(Utf16::new(Cursor::new(self.head[2..].to_vec()).chain(rest), unit))
    }

    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// The lines of the head that are not blank or comments, as far as they show what they are.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let is_plain = |line: &Line| line.ended || self.ended || line.text.len() > MAX_FIELD;
        Lines::new(self.head(), 0).take_while(is_plain).filter(|line| !line.is_skipped())
    }

    /// Whether the head runs to the end of the input.
    pub(crate) fn is_whole(&self) -> bool {
        self.ended
    }

    /// Whether the head is as long as it may be.
    pub(crate) fn is_full(&self) -> bool {
        self.head.len() >= MAX_LINE
    }

    /// Makes the head longer. Returns false if it cannot.
    pub(crate) fn grow(&mut self) -> Result<bool> {
        if self.ended || self.is_full() {
            return Ok(false);
        }
        let target = (2 * self.head.len()).clamp(LEAST_HEAD, MAX_LINE);
        self.ended = self.head.fill(&mut self.reader, target)?;
        Ok(true)
    }

    /// Drops the start of the head.
    pub(crate) fn skip(&mut self, bytes: usize) {
        self.head.bytes.copy_within(bytes..self.head.length, 0);
        self.head.length -= bytes;
    }

    /// Fills `buffer` with a chunk of about `target` bytes. Where it is cut depends on the bytes
    /// alone, and not on how the reader hands them out. `cut` finds the last place to cut.
    pub fn next_chunk(
        &mut self,
        buffer: &mut Buffer,
        mut target: usize,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Cut> {
        if self.head.is_empty() {
            buffer.length = 0;
            buffer.fill(&mut &self.rest[..], self.rest.len())?;
        } else {
            *buffer = std::mem::take(&mut self.head);
        }
        loop {
            if !self.ended {
                self.ended = buffer.fill(&mut self.reader, target)?;
            }
            let within = target.min(buffer.len());
            if self.ended && within == buffer.len() {
                return Ok(Cut::Last);
            }
            if let Some(cut) = cut(&buffer[..within]) {
                self.rest.clear();
                self.rest.extend_from_slice(&buffer[cut..]);
                buffer.length = cut;
                return Ok(Cut::More);
            }
            if within >= MAX_LINE {
                return Ok(Cut::Overlong);
            }
            target = (2 * within).min(MAX_LINE);
        }
    }
}

/// Bytes in memory that is zeroed once and used again.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    /// Reads until it holds `target` bytes, growing only as they arrive. Returns whether the reader
    /// ended first.
    fn fill(&mut self, reader: &mut dyn Read, target: usize) -> io::Result<bool> {
        while self.length < target {
            if self.length == self.bytes.len() {
                let grown = (2 * self.length).min(target).max(LEAST_HEAD);
                if self.length == 0 {
                    self.bytes = vec![0; grown];
                }
                self.bytes.resize(grown, 0);
            }
            let end = target.min(self.bytes.len());
            match reader.read(&mut self.bytes[self.length..end]) {
                Ok(0) => return Ok(true),
                Ok(read) => self.length += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}
