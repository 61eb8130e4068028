//! Reads a file at given positions, which many threads can do at once.

use std::fs::File;
use std::io::{self, Read, Seek};

/// A shorter file is read in order, which costs no more. That also keeps out the pipes of Windows,
/// which pass for short files but ignore positions.
const LEAST_POSITIONED: u64 = 1 << 20;

/// A place in an open file, from which it can be read without moving any other.
#[derive(Clone, Copy)]
pub(crate) struct Place<'r> {
    file: &'r File,
    /// `None` for a pipe or the like, which has only the system's own position.
    position: Option<u64>,
    /// Is called with the length of each read, to report progress.
    on_read: &'r (dyn Fn(usize) + Sync),
}

impl<'r> Place<'r> {
    /// The file's current position.
    pub fn new(mut file: &'r File, on_read: &'r (dyn Fn(usize) + Sync)) -> Self {
        let is_large = file.metadata().is_ok_and(|it| it.is_file() && it.len() >= LEAST_POSITIONED);
        let is_positioned = is_large && cfg!(any(unix, windows));
        Self {
            file,
            position: is_positioned.then(|| file.stream_position().ok()).flatten(),
            on_read,
        }
    }

    /// The place so many bytes further on, if the file can be read out of order.
    pub fn after(self, bytes: u64) -> Option<Self> {
        Some(Self { position: Some(self.position?.checked_add(bytes)?), ..self })
    }

    /// The bytes from here to the end of a file that can be read out of order.
    pub fn remaining(self) -> Option<u64> {
        let position = self.position?;
        self.file.metadata().ok()?.len().checked_sub(position)
    }
}

impl Read for Place<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match self.position {
            #[cfg(unix)]
            Some(position) => std::os::unix::fs::FileExt::read_at(self.file, buffer, position),
            #[cfg(windows)]
            Some(position) => std::os::windows::fs::FileExt::seek_read(self.file, buffer, position),
            _ => self.file.read(buffer),
        }?;
        self.position = self.position.map(|position| position + read as u64);
        (self.on_read)(read);
        Ok(read)
    }
}
