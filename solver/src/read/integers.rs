//! The SIMD parser, for chunks that hold nothing but integers of up to four digits.
//!
//! It reports no errors. At anything else it gives up, and the general reader takes the chunk.

mod block;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x8, u8x16};

use super::fields::Separator;
use super::numbers::Numbers;
use super::{Rows, Tally};
use crate::kernel::Lane;
use crate::number::Number;
use block::{BEHIND, Block, in_pairs};

/// The bytes in the widest vector.
const WIDEST: usize = 64;
/// The cells that storage grows by. Growing touches memory, so it keeps close to what is needed.
const GROWTH: usize = 1024;

/// Decodes a chunk whose lines are blank or hold `per_line` cells, if that is given. Returns false,
/// having changed nothing, if the chunk is unusual or would take the tally past `most` cells.
pub(super) fn decode(
    text: &[u8],
    numbers: &Numbers,
    per_line: Option<usize>,
    most: usize,
    tally: &mut Tally,
    rows: &mut Rows,
) -> bool {
    let Some(level) = numbers.simd else { return false };
    // Without a byte shuffle, the general reader is faster.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if level.as_sse4_2().is_none() {
        return false;
    }
    // The padding after a final CR would make it a CRLF.
    if level.is_fallback() || cfg!(target_endian = "big") || text.ends_with(b"\r") {
        return false;
    }
    let (storage, start) = rows.cells.reuse();
    let lines = dispatch!(level, simd => match numbers.separator {
        // A copy that knows its separator has fewer checks to make, and runs a tenth faster.
        Separator::Spaces => parse(simd, text, Separator::Spaces, per_line, storage, start),
        separator => parse(simd, text, separator, per_line, storage, start),
    });
    let Some(lines) = lines.filter(|_| tally.cells + storage.len() - start <= most) else {
        rows.cells.clear();
        return false;
    };
    let cells = &mut storage[start..];
    for &nodata in numbers.nodata.iter().flatten() {
        if let Ok(nodata @ -9999..=9999) = i64::try_from(Number(nodata)) {
            for cell in &mut *cells {
                *cell = if *cell == nodata as i16 { i16::HOLE } else { *cell };
            }
        }
    }
    tally.lines += lines;
    tally.cells += cells.len();
    if !cells.is_empty() {
        tally.empty_cells = 0;
    }
    true
}

/// Overwrites `cells` from `start` on, and returns the number of line ends.
#[inline(always)]
fn parse<S: Simd>(
    simd: S,
    text: &[u8],
    separator: Separator,
    per_line: Option<usize>,
    cells: &mut Vec<i16>,
    start: usize,
) -> Option<usize> {
    // The text in three parts, each after the bytes behind it. Line ends pad the first and the
    // last, which has at least one byte more than the text, at which to notice the last number.
    let last = text.len() / WIDEST * WIDEST;
    let (first_part, last_part) = (pad(text, 0), pad(text, last));
    let parts = match last {
        0 => [&[][..], &[], &last_part],
        _ => [&first_part, &text[WIDEST - BEHIND..last], &last_part],
    };

    let mut lines = Lines { per_line, count: 0, start };
    let (mut count, mut unfinished) = (start, false);
    let most = start + text.len() / 2 + GROWTH;
    if cells.capacity() < most {
        // Growing would copy the old values, and the next chunk may be a little longer.
        *cells = Vec::with_capacity(most + most / 4);
    }
    for mut part in parts {
        while part.len() > BEHIND {
            cells.resize(cells.len().max(count + GROWTH), 0);
            let cells = &mut cells[..];
            while let Some(bytes) = part.get(..BEHIND + S::u8s::LEN)
                && let Some(place) = cells.get_mut(count..count + S::i16s::LEN)
            {
                let block = Block::new(simd, bytes, separator);
                let (ends, mut values) = (block.ends(), block.values());
                if unfinished || !block.is_plain() {
                    rarely();
                    if !block.is_sound() || !lines.pass(block.line_ends(), ends.to_bitmask(), count)
                    {
                        return None;
                    }
                    values = block.negatives().select(-values, values);
                    unfinished = block.concerns_the_next();
                }
                count += compress(simd, values, ends, place);
                part = &part[S::u8s::LEN..];
            }
        }
    }
    cells.truncate(count);
    Some(lines.count - (last + WIDEST - text.len()))
}

/// Tells the compiler to keep its registers for the other branch.
#[cold]
fn rarely() {}

/// The block at `start` and the bytes behind it, with line ends beyond the text.
fn pad(text: &[u8], start: usize) -> [u8; BEHIND + WIDEST] {
    let (from, to) = (start.saturating_sub(BEHIND), text.len().min(start + WIDEST));
    let mut padded = [b'\n'; BEHIND + WIDEST];
    padded[from + BEHIND - start..][..to - from].copy_from_slice(&text[from..to]);
    padded
}

/// Counts lines, and checks their lengths.
struct Lines {
    per_line: Option<usize>,
    count: usize,
    /// The number of cells before the current line.
    start: usize,
}

impl Lines {
    /// Takes in a block that follows so many `cells`. Returns false at a line of the wrong length.
    #[inline(always)]
    fn pass(&mut self, mut line_ends: u64, number_ends: u64, cells: usize) -> bool {
        while line_ends != 0 {
            let through_end = line_ends ^ (line_ends - 1);
            let end = cells + (number_ends & through_end).count_ones() as usize;
            if end != self.start && self.per_line.is_some_and(|width| end != self.start + width) {
                return false;
            }
            (self.start, self.count) = (end, self.count + 1);
            line_ends &= line_ends - 1;
        }
        true
    }
}

/// Writes the values of the pairs in which a number `ends` to the start of `cells`, and counts them.
#[inline(always)]
fn compress<S: Simd>(simd: S, values: S::i16s, ends: S::mask8s, cells: &mut [i16]) -> usize {
    let bits = ends.to_bitmask();
    if S::u8s::LEN == WIDEST {
        values.compress(in_pairs::<S>(ends)).store_slice(cells);
        return bits.count_ones() as usize;
    }
    // Narrower vectors have no such instruction, and a table of shuffles beats its emulation.
    let pairs = (bits | bits >> 1) as u32 & 0x5555_5555;
    let (mut choices, mut count) = (pairs | pairs >> 7, 0);
    for eight in values.as_slice().as_chunks::<8>().0 {
        let shuffle = u8x16::load_array(simd, SHUFFLES[usize::from(choices as u8)]);
        i16x8::load_array(simd, *eight).swizzle_dyn(shuffle).store_slice(&mut cells[count..][..8]);
        count += (choices as u8).count_ones() as usize;
        choices >>= 16;
    }
    count
}

/// For each choice among eight 16-bit lanes, the bytes that move the chosen ones to the front. The
/// even bits of a choice stand for the first four lanes, and the odd bits for the others.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut lane, mut byte) = (0, 0);
        while lane < 8 {
            if choice >> (lane % 4 * 2 + lane / 4) & 1 == 1 {
                (table[choice][byte], table[choice][byte + 1]) = (2 * lane, 2 * lane + 1);
                byte += 2;
            }
            lane += 1;
        }
        choice += 1;
    }
    table
};
