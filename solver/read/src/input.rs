//! The bytes of the input: first a head to guess from, then pieces for the threads to share.

mod buffer;
mod file;
#[cfg(feature = "gzip")]
mod gzip;
#[cfg(feature = "geotiff")]
mod random_access;

use std::io::{Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use polysum_grid::error::Result;

use crate::limits::{MAX_FIELD, MAX_LINE};
use crate::text::lines::{Line, Lines, line_ends};
pub(crate) use buffer::Buffer;
pub(crate) use file::Place;
#[cfg(feature = "geotiff")]
pub(crate) use random_access::RandomAccess;

/// The fewest bytes that are read before the format and layout are guessed.
const LEAST_HEAD: usize = 64 << 10;

pub(crate) struct Input<'r> {
    reader: Box<dyn Read + Send + 'r>,
    /// Where the bytes start, if they are those of a file.
    start: Option<Place<'r>>,
    /// The bytes that have been read or handed out.
    position: u64,
    ended: bool,
    head: Buffer,
}

/// A part of the input that one thread has taken.
pub(crate) enum Piece<'r> {
    /// The bytes are already in the thread's buffer.
    Read { is_last: bool },
    /// So many bytes of a file, which the thread can read while others take their pieces.
    Unread(Place<'r>, usize),
}

impl<'r> Input<'r> {
    pub(crate) fn new(reader: impl Read + Send + 'r) -> Result<Self> {
        let (mut reader, mut head) = (Box::new(reader), Buffer::default());
        head.prepare(0, LEAST_HEAD, 0);
        let ended = head.fill(&mut reader, LEAST_HEAD)?;
        Ok(Self { reader, start: None, position: head.len() as u64, ended, head })
    }

    pub(crate) fn of_file(start: Place<'r>) -> Result<Self> {
        Ok(Self { start: Some(start), ..Self::new(start)? })
    }

    /// The content, if the input is a gzip archive, and otherwise the input itself.
    #[cfg(feature = "gzip")]
    pub(crate) fn unpacked(self) -> Result<Self> {
        if !self.head.starts_with(gzip::MAGIC) {
            return Ok(self);
        }
        Self::new(gzip::Gzip::new(self.into_reader()))
    }

    /// The same text without a byte order mark, and in UTF-8 if it was in UTF-16.
    pub(crate) fn decoded(mut self) -> Result<Self> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = self.head() {
            self = Self::new(DecodeReaderBytes::new(self.into_reader()))?;
        }
        while self.head().starts_with("\u{feff}".as_bytes()) {
            self.skip(3);
        }
        Ok(self)
    }

    /// Returns a reader of all the bytes that have not been skipped.
    fn into_reader(self) -> impl Read + Send + 'r {
        // Reading a terminal again after its end would wait for a second Ctrl-D.
        let rest = self.reader.take(if self.ended { 0 } else { u64::MAX });
        Cursor::new(self.head.to_vec()).chain(rest)
    }

    /// The bytes in all, if the input is a file that can be read out of order.
    pub(crate) fn length(&self) -> Option<u64> {
        self.start?.remaining()
    }

    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// The lines of the head that are not blank or comments, without a short unfinished one at its
    /// end.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let is_plain = |line: &Line| line.ended || self.ended || line.text.len() > MAX_FIELD;
        Lines::new(self.head(), 0).take_while(is_plain).filter(|line| !line.is_skipped())
    }

    /// Whether the head runs to the end of the input.
    pub(crate) fn is_complete(&self) -> bool {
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
        let before = self.head.len();
        self.ended = self.head.fill(&mut self.reader, (2 * before).clamp(LEAST_HEAD, MAX_LINE))?;
        self.position += (self.head.len() - before) as u64;
        Ok(true)
    }

    /// Drops so many lines, or all that there are, whatever they hold.
    pub(crate) fn skip_lines(&mut self, mut count: usize) -> Result<()> {
        while count > 0 {
            // A CR at the very end may be half of a CRLF.
            let waits = !self.ended && self.head.ends_with(b"\r");
            let sure = self.head.len() - usize::from(waits);
            let ends = line_ends(self.head()).take_while(|&end| end < sure).take(count);
            let (found, length) = ends.fold((0, 0), |(found, _), end| (found + 1, end + 1));
            count -= found;
            self.skip(if count == 0 { length } else { sure });
            if !self.grow()? {
                break;
            }
        }
        Ok(())
    }

    /// Drops the start of the head.
    pub(crate) fn skip(&mut self, bytes: usize) {
        self.head.skip(bytes);
    }

    /// Takes up to `length` bytes for `buffer`, and leaves `room` in front of them. Where a piece
    /// ends does not depend on how the reader hands out the bytes.
    pub(crate) fn take(
        &mut self,
        buffer: &mut Buffer,
        room: usize,
        length: usize,
    ) -> Result<Piece<'r>> {
        if self.head.len() > room + length {
            buffer.prepare(room, length, 0);
            buffer.fill(&mut self.head(), length)?;
            self.head.skip(length);
            return Ok(Piece::Read { is_last: false });
        }
        if self.ended || !self.head.is_empty() {
            *buffer = std::mem::take(&mut self.head);
            return Ok(Piece::Read { is_last: self.ended });
        }
        buffer.prepare(room, length, self.position);
        let place = self.start.and_then(|start| start.after(self.position));
        self.position += length as u64;
        if let Some(place) = place {
            return Ok(Piece::Unread(place, length));
        }
        self.ended = buffer.fill(&mut self.reader, length)?;
        Ok(Piece::Read { is_last: self.ended })
    }
}

impl Piece<'_> {
    /// Completes the buffer for which it was taken. Returns whether the input ends there.
    pub fn read(self, buffer: &mut Buffer) -> Result<bool> {
        match self {
            Self::Read { is_last } => Ok(is_last),
            Self::Unread(mut place, length) => Ok(buffer.fill(&mut place, length)?),
        }
    }
}
