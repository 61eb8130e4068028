//! Parses the directories of a TIFF or BigTIFF. Each directory lists the tags of one image.

use polysum_grid::error::Result;

use super::{cut_off, damaged};
use crate::input::{Buffer, RandomAccess};

const MAX_DIRECTORIES: usize = 10_000;
const MAX_ENTRIES: u64 = 4096;
/// The most bytes that the values of all tags may take together.
const MAX_VALUE_BYTES: u64 = 256 << 20;

/// The entries of one image.
pub(super) type Directory = Vec<Entry>;

/// The values of one tag, as they are stored.
pub(super) struct Entry {
    pub tag: u16,
    field_type: u16,
    big_endian: bool,
    bytes: Vec<u8>,
}

pub(super) struct Parser<'a> {
    file: &'a RandomAccess<'a>,
    /// Whether a tag's values are worth reading. The others may be anything, and lie anywhere.
    is_used: fn(u16) -> bool,
    pub big_endian: bool,
    /// The bytes in a position or a count of values: 4, or 8 in a BigTIFF.
    word: u64,
    /// How many more bytes of values may be read.
    budget: u64,
    /// How many directories and entries have been read.
    directories: usize,
    entries: u64,
}

impl<'a> Parser<'a> {
    pub fn new(file: &'a RandomAccess<'a>, is_used: fn(u16) -> bool) -> Result<Self> {
        // Tags may share their bytes, so without a budget a small file could fill the memory.
        let budget = file.len().saturating_mul(2).min(MAX_VALUE_BYTES);
        let mut parser =
            Self { file, is_used, big_endian: false, word: 4, budget, directories: 0, entries: 0 };
        parser.big_endian = parser.bytes(0, 2)? == b"MM";
        if parser.integer(2, 2)? == 43 {
            parser.word = 8;
            if [parser.integer(4, 2)?, parser.integer(6, 2)?] != [8, 0] {
                return Err(damaged("its BigTIFF header is not valid"));
            }
        }
        Ok(parser)
    }

    /// Reads the chain of directories that the header points to.
    pub fn chain(&mut self) -> Result<Vec<Directory>> {
        let (mut directories, mut position) = (Vec::new(), self.integer(self.word, self.word)?);
        while position != 0 {
            let (directory, next) = self.directory(position)?;
            directories.push(directory);
            position = next;
        }
        Ok(directories)
    }

    /// Reads the directory at `position`. Also returns the position of the next one, or 0.
    pub fn directory(&mut self, position: u64) -> Result<(Directory, u64)> {
        let (word, big_endian) = (self.word as usize, self.big_endian);
        let (count_bytes, entry_bytes) = if word == 4 { (2, 12) } else { (8, 20) };
        let count = self.integer(position, count_bytes)?;
        if count > MAX_ENTRIES {
            return Err(damaged(format_args!("an image has {count} tags")));
        }
        let table = self.bytes(position + count_bytes, count * entry_bytes + self.word)?;
        (self.directories, self.entries) = (self.directories + 1, self.entries + count);
        if self.directories > MAX_DIRECTORIES {
            return Err(damaged(format_args!("its images loop, or are over {MAX_DIRECTORIES}")));
        }
        // An entry takes at least 12 bytes of the file. Without this check, a loop in a file of a
        // few kilobytes would collect millions of entries.
        if self.entries * 12 > self.file.len() {
            return Err(damaged("its images loop or overlap"));
        }
        let (entries, next) = table.split_at(table.len() - word);
        let mut directory = Directory::new();
        for entry in entries.chunks_exact(entry_bytes as usize) {
            let [tag, field_type] = [0, 2].map(|at| unsigned(&entry[at..][..2], big_endian) as u16);
            if !(self.is_used)(tag) {
                continue;
            }
            let (count, value) = entry[4..].split_at(word);
            let length = unsigned(count, big_endian).saturating_mul(value_bytes(field_type) as u64);
            // An entry holds its values if they fit in a word, and otherwise their position.
            let bytes = if length <= self.word {
                value[..length as usize].to_vec()
            } else {
                let too_long = || damaged(format_args!("its tag {tag} is too long"));
                self.budget = self.budget.checked_sub(length).ok_or_else(too_long)?;
                self.bytes(unsigned(value, big_endian), length)?
            };
            directory.push(Entry { tag, field_type, big_endian, bytes });
        }
        Ok((directory, unsigned(next, big_endian)))
    }

    fn integer(&self, position: u64, length: u64) -> Result<u64> {
        Ok(unsigned(&self.bytes(position, length)?, self.big_endian))
    }

    fn bytes(&self, position: u64, length: u64) -> Result<Vec<u8>> {
        let mut buffer = Buffer::default();
        Ok(self.file.get(position, length as usize, &mut buffer)?.ok_or_else(cut_off)?.to_vec())
    }
}

// The field types that are decoded, by their names in the standard.
const BYTE: u16 = 1;
const ASCII: u16 = 2;
const SHORT: u16 = 3;
const LONG: u16 = 4;
const RATIONAL: u16 = 5;
const UNDEFINED: u16 = 7;
const SRATIONAL: u16 = 10;
const FLOAT: u16 = 11;
const DOUBLE: u16 = 12;
const IFD: u16 = 13;
const LONG8: u16 = 16;
const IFD8: u16 = 18;

/// The bytes in one value of a field type. The types 8, 9 and 17 are signed integers.
fn value_bytes(field_type: u16) -> usize {
    match field_type {
        SHORT | 8 => 2,
        LONG | FLOAT | IFD | 9 => 4,
        RATIONAL | SRATIONAL | DOUBLE | LONG8 | IFD8 | 17 => 8,
        _ => 1,
    }
}

impl Entry {
    /// The values, if they are unsigned integers.
    pub fn integers(&self) -> Option<Vec<u64>> {
        matches!(self.field_type, BYTE | SHORT | LONG | IFD | LONG8 | IFD8)
            .then(|| self.values().map(|value| unsigned(value, self.big_endian)).collect())
    }

    /// The values, if they are floats, fractions or unsigned integers.
    pub fn decimals(&self) -> Option<Vec<f64>> {
        let bits = |bytes: &[u8]| unsigned(bytes, self.big_endian);
        let signed = |bytes: &[u8]| f64::from(bits(bytes) as i32);
        let decimal = |value: &[u8]| match self.field_type {
            FLOAT => Some(f32::from_bits(bits(value) as u32).into()),
            DOUBLE => Some(f64::from_bits(bits(value))),
            RATIONAL => Some(bits(&value[..4]) as f64 / bits(&value[4..]) as f64),
            SRATIONAL => Some(signed(&value[..4]) / signed(&value[4..])),
            BYTE | SHORT | LONG | LONG8 => Some(bits(value) as f64),
            _ => None,
        };
        self.values().map(decimal).collect()
    }

    /// The text before the first NUL, if the values are characters or bytes.
    pub fn text(&self) -> Option<String> {
        let text = self.bytes.split(|&byte| byte == 0).next()?;
        matches!(self.field_type, BYTE | ASCII | UNDEFINED)
            .then(|| String::from_utf8_lossy(text).into_owned())
    }

    fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(value_bytes(self.field_type))
    }
}

/// Reads an integer of up to eight bytes.
fn unsigned(bytes: &[u8], big_endian: bool) -> u64 {
    let append = |integer: u64, &byte: &u8| integer << 8 | u64::from(byte);
    if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
}
