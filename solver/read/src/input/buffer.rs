//! Memory for bytes, which is zeroed once and used again.

use std::io::{self, Read};
use std::ops::Deref;

/// On some AMD processors, the system reads several times as slowly into an address that lies a few
/// bytes off the file's position within a cache line.
const CACHE_LINE: usize = 64;

/// Bytes that can grow at both ends.
#[derive(Default)]
pub(crate) struct Buffer {
    memory: Vec<u8>,
    start: usize,
    end: usize,
}

impl Buffer {
    /// Empties it, to read `length` bytes from `position` of the input with `room` in front of them.
    pub fn prepare(&mut self, room: usize, length: usize, position: u64) {
        if self.memory.len() < room + length + CACHE_LINE {
            self.memory = vec![0; room + length + CACHE_LINE];
        }
        let address = self.memory.as_ptr().addr() + room;
        self.start = room + (position as usize).wrapping_sub(address) % CACHE_LINE;
        self.end = self.start;
    }

    /// Reads until it holds `length` bytes. Returns whether the reader ended first.
    pub fn fill(&mut self, reader: &mut dyn Read, length: usize) -> io::Result<bool> {
        self.reserve(length);
        let end = self.start + length;
        while self.end < end {
            match reader.read(&mut self.memory[self.end..end]) {
                Ok(0) => return Ok(true),
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }

    /// Puts `front` before the first byte.
    pub fn prepend(&mut self, front: &[u8]) {
        let room = self.start.saturating_sub(front.len())..self.start;
        (self.start, self.end) = (room.start, self.end + front.len() - room.len());
        self.memory.splice(room, front.iter().copied());
    }

    /// Drops the first bytes.
    pub fn skip(&mut self, length: usize) {
        self.start += length;
    }

    pub fn truncate(&mut self, length: usize) {
        self.end = self.start + length;
    }

    /// Makes room for `length` bytes in all. The memory of skipped bytes is used before any more
    /// is asked for, so the buffer's size follows what it holds, not what has passed through it.
    fn reserve(&mut self, length: usize) {
        if self.memory.len() < self.start + length {
            let start = self.start % CACHE_LINE;
            self.memory.copy_within(self.start..self.end, start);
            (self.start, self.end) = (start, start + self.len());
            self.memory.resize(self.memory.len().max(start + length), 0);
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.memory[self.start..self.end]
    }
}

#[cfg(test)]
mod tests {
    use super::{Buffer, CACHE_LINE};

    #[test]
    fn skipped_bytes_give_their_memory_back() {
        let bytes: Vec<u8> = (0..=250).cycle().take(100_000).collect();
        let (mut buffer, mut reader, mut skipped) = (Buffer::default(), &bytes[..], 0);
        while !buffer.fill(&mut reader, 1000).unwrap() {
            assert_eq!(*buffer, bytes[skipped..][..1000]);
            assert!(buffer.memory.len() < 1000 + CACHE_LINE);
            buffer.skip(777);
            skipped += 777;
        }
        assert_eq!(*buffer, bytes[skipped..]);
    }
}
