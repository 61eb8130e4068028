//! The SIMD parser, for chunks that hold nothing but integers of up to four digits.
//!
//! It reports no errors. At anything else it gives up, and the general reader takes the chunk.

mod compress;
mod vector;

use fearless_simd::prelude::*;
use polysum_grid::{Cells, Nodata, Stored};

use super::fields::Separator;
use super::numbers::Numbers;
use super::simd::dispatch_with_shuffle;
use crate::tally::Tally;
use compress::compress;
use vector::{BEHIND, TextVector};

/// The bytes in the widest vector.
const WIDEST: usize = 64;
/// The cells that storage grows by. Growing touches memory, so it keeps close to what is needed.
const GROWTH: usize = 1024;

/// Decodes a chunk whose lines are blank or hold `per_line` cells, if that is given. Returns false,
/// having changed nothing, if the chunk is unusual or would take the tally past `most` cells.
pub(crate) fn decode(
    text: &[u8],
    numbers: &Numbers,
    per_line: Option<usize>,
    most: usize,
    tally: &mut Tally,
    cells: &mut Cells,
) -> bool {
    // The padding after a final CR would make it a CRLF.
    let level = numbers.simd.filter(|_| !text.ends_with(b"\r"));
    let (storage, start) = cells.reuse();
    let lines = dispatch_with_shuffle!(level, simd => parse(simd, text, numbers.separator, per_line, storage, start));
    let Some(lines) = lines.flatten().filter(|_| tally.cells + storage.len() - start <= most)
    else {
        cells.clear();
        return false;
    };
    let cells = &mut storage[start..];
    for marker in numbers.nodata.iter().filter_map(Nodata::integer::<i16>) {
        for cell in &mut *cells {
            *cell = if *cell == marker { i16::HOLE } else { *cell };
        }
    }
    tally.lines += lines;
    tally.cells += cells.len();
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

    let mut lines = LineLengths { per_line, count: 0, start };
    let (mut count, mut after_plain) = (start, false);
    let most = start + text.len() / 2 + GROWTH;
    if cells.capacity() < most {
        // Growing would copy the old values, and the next chunk may be a little longer.
        *cells = Vec::with_capacity(most + most / 4);
    }
    let width = S::u8s::LEN;
    for mut part in parts {
        while part.len() > BEHIND {
            cells.resize(cells.len().max(count + GROWTH), 0);
            if after_plain {
                let written;
                (part, written) = plain_run(simd, part, separator, &mut cells[count..]);
                count += written;
            }
            while let Some(bytes) = part.get(..BEHIND + width)
                && let Some(place) = cells.get_mut(count..count + width / 2)
            {
                let vector = TextVector::new(simd, bytes, separator);
                let (ends, values) = (vector.ends(), vector.values());
                if !vector.is_sound() || !lines.pass(vector.line_ends(), ends.to_bitmask(), count) {
                    return None;
                }
                count += compress(simd, vector.negatives().select(-values, values), ends, place);
                part = &part[width..];
                after_plain = vector.plain_ends().is_some();
                if after_plain {
                    break;
                }
            }
        }
    }
    cells.truncate(count);
    Some(lines.count - (last + WIDEST - text.len()))
}

/// Converts vectors for as long as they are plain and there is room. Returns the rest of the text,
/// and the number of cells. In a function of its own, it has the registers for all its constants.
#[inline(never)]
fn plain_run<'t, S: Simd>(
    simd: S,
    text: &'t [u8],
    separator: Separator,
    cells: &mut [i16],
) -> (&'t [u8], usize) {
    simd.vectorize(
        #[inline(always)]
        || match separator {
            // A copy that knows its separator has fewer checks to make.
            Separator::Spaces => plain_run_on(simd, text, Separator::Spaces, cells),
            separator => plain_run_on(simd, text, separator, cells),
        },
    )
}

#[inline(always)]
fn plain_run_on<'t, S: Simd>(
    simd: S,
    mut text: &'t [u8],
    separator: Separator,
    cells: &mut [i16],
) -> (&'t [u8], usize) {
    let (width, mut count) = (S::u8s::LEN, 0);
    let Some(last) = cells.len().checked_sub(width / 2) else { return (text, 0) };
    while let Some(bytes) = text.get(..BEHIND + width)
        && count <= last
        && let vector = TextVector::new(simd, bytes, separator)
        && let Some(ends) = vector.plain_ends()
    {
        count += compress(simd, vector.values(), ends, &mut cells[count..][..width / 2]);
        text = &text[width..];
    }
    (text, count)
}

/// The vector at `start` and the bytes behind it, with line ends beyond the text.
fn pad(text: &[u8], start: usize) -> [u8; BEHIND + WIDEST] {
    let (from, to) = (start.saturating_sub(BEHIND), text.len().min(start + WIDEST));
    let mut padded = [b'\n'; BEHIND + WIDEST];
    padded[from + BEHIND - start..][..to - from].copy_from_slice(&text[from..to]);
    padded
}

/// Counts lines, and checks their lengths.
struct LineLengths {
    per_line: Option<usize>,
    count: usize,
    /// The number of cells before the current line.
    start: usize,
}

impl LineLengths {
    /// Takes in a vector that follows so many `cells`. Returns false at a line of the wrong length.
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
