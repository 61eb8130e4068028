//! The SIMD parser, for chunks that hold nothing but integers of up to four digits.
//!
//! It reports no errors. At anything else it gives up, and the general reader takes the chunk.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x8, i16x32, mask8x64, mask16x32, u8x16, u8x64, u16x32};

use super::fields::Separator;
use super::numbers::Numbers;
use super::{Rows, Tally};
use crate::kernel::Lane;
use crate::number::Number;

const BLOCK: usize = 64;
/// A number is noticed at the byte after it, and its digits are among the four before that.
const BEHIND: usize = 4;
/// The cells gathered on the stack before they move to the heap, which then needs no zeroing.
const BATCH: usize = 2048;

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
    if level.is_fallback() || text.ends_with(b"\r") {
        return false;
    }
    let cells = rows.cells.reset();
    let lines = dispatch!(level, simd => match numbers.separator {
        // A copy that knows its separator has fewer checks to make, and runs a tenth faster.
        Separator::Spaces => parse(simd, text, Separator::Spaces, per_line, cells),
        separator => parse(simd, text, separator, per_line, cells),
    });
    let Some(lines) = lines.filter(|_| tally.cells + cells.len() <= most) else {
        cells.clear();
        return false;
    };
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

/// Returns the number of line ends.
#[inline(always)]
fn parse<S: Simd>(
    simd: S,
    text: &[u8],
    separator: Separator,
    per_line: Option<usize>,
    cells: &mut Vec<i16>,
) -> Option<usize> {
    // The text in three parts, each after the bytes behind it. Line ends pad the first and the
    // last, which has at least one byte more than the text, at which to notice the last number.
    let last = text.len() / BLOCK * BLOCK;
    let (first_part, last_part) = (pad(text, 0), pad(text, last));
    let parts = match last {
        0 => [&[][..], &[], &last_part],
        _ => [&first_part, &text[BLOCK - BEHIND..last], &last_part],
    };

    let mut syntax = Syntax::default();
    let (mut lines, mut line_start) = (0, 0);
    let mut batch = [0; BATCH + BLOCK / 2];
    let (mut moved, mut count) = (0, 0);
    cells.reserve(text.len() / 2 + 1);
    for mut part in parts {
        while let Some(bytes) = part.first_chunk() {
            let Marks { ends, negative_ends, mut line_ends } =
                syntax.check(simd, bytes, separator)?;
            while line_ends != 0 {
                let through_end = line_ends ^ (line_ends - 1);
                let so_far = moved + count + (ends & through_end).count_ones() as usize;
                if so_far != line_start
                    && per_line.is_some_and(|width| so_far != line_start + width)
                {
                    return None;
                }
                line_start = so_far;
                lines += 1;
                line_ends &= line_ends - 1;
            }
            if count > BATCH {
                cells.extend_from_slice(&batch[..count]);
                (moved, count) = (cells.len(), 0);
            }
            convert(simd, bytes, ends, negative_ends, batch[count..].first_chunk_mut()?);
            count += ends.count_ones() as usize;
            part = &part[BLOCK..];
        }
    }
    cells.extend_from_slice(&batch[..count]);
    Some(lines - (last + BLOCK - text.len()))
}

/// The block at `start` and the bytes behind it, with line ends beyond the text.
fn pad(text: &[u8], start: usize) -> [u8; BEHIND + BLOCK] {
    let (from, to) = (start.saturating_sub(BEHIND), text.len().min(start + BLOCK));
    let mut padded = [b'\n'; BEHIND + BLOCK];
    padded[from + BEHIND - start..][..to - from].copy_from_slice(&text[from..to]);
    padded
}

/// One bit for each byte of a block.
struct Marks {
    /// The bytes that follow a number.
    ends: u64,
    negative_ends: u64,
    line_ends: u64,
}

/// The kinds of byte in the block before, one bit each.
#[derive(Default)]
struct Syntax {
    digits: u64,
    /// The digits that follow a digit.
    second_digits: u64,
    separators: u64,
    minuses: u64,
    returns: u64,
    /// Whether it ended among the digits of a negative number.
    in_negative: bool,
    /// Not zero if it ended in that way, in a minus or in a CR.
    unfinished: u64,
}

impl Syntax {
    #[inline(always)]
    fn check<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8; BEHIND + BLOCK],
        separator: Separator,
    ) -> Option<Marks> {
        let block = u8x64::from_slice(simd, &bytes[BEHIND..]);
        let after =
            |now: u64, before: u64, distance: u32| now << distance | before >> (64 - distance);
        let digits = (block - b'0').simd_lt(10).to_bitmask();
        let separators = block.simd_eq(separator as u8).to_bitmask();
        let after_digit = after(digits, self.digits, 1);
        let second_digits = digits & after_digit;
        // A fifth digit in a row.
        let mut wrong = second_digits
            & after(second_digits, self.second_digits, 2)
            & after(digits, self.digits, 4);

        let (mut minuses, mut negative_ends, mut line_ends) = (0, 0, 0);
        let others = !(digits | separators);
        if others | self.unfinished != 0 {
            line_ends = block.simd_eq(b'\n').to_bitmask();
            minuses = block.simd_eq(b'-').to_bitmask();
            let returns = block.simd_eq(b'\r').to_bitmask();
            let after_minus = after(minuses, self.minuses, 1);
            wrong |= others & !(minuses | returns | line_ends);
            wrong |= (after_minus & !digits) | (minuses & after_digit);
            wrong |= after(returns, self.returns, 1) & !line_ends;
            // A bit added at a number's first digit carries through its digits to the byte after.
            let carried;
            (carried, self.in_negative) =
                digits.overflowing_add(after_minus | u64::from(self.in_negative));
            negative_ends = carried & !digits;
            (self.minuses, self.returns) = (minuses, returns);
            self.unfinished = (minuses | returns) >> 63 | u64::from(self.in_negative);
        }
        if separator != Separator::Spaces {
            // Anywhere but between two numbers, a separator means an empty cell.
            wrong |= separators & !after_digit;
            wrong |= after(separators, self.separators, 1) & !(digits | minuses);
        }
        (self.digits, self.second_digits, self.separators) = (digits, second_digits, separators);
        (wrong == 0).then_some(Marks { ends: after_digit & !digits, negative_ends, line_ends })
    }
}

/// Writes the numbers that end in a block to the start of `cells`.
#[inline(always)]
fn convert<S: Simd>(
    simd: S,
    bytes: &[u8; BEHIND + BLOCK],
    ends: u64,
    negative_ends: u64,
    cells: &mut [i16; BLOCK / 2],
) {
    // At each byte, the four digits before it, with zero for those that are not of its number.
    let mut digits = [u16x32::splat(simd, 0); BEHIND];
    let mut within = mask8x64::from_bitmask(simd, ends);
    let ending = any_in_pair(within);
    for (place, digit) in digits.iter_mut().enumerate() {
        let byte = u8x64::from_slice(simd, &bytes[BEHIND - 1 - place..][..BLOCK]) - b'0';
        if place > 0 {
            within &= byte.simd_lt(10);
        }
        *digit = within.select(byte, u8x64::splat(simd, 0)).bitcast();
    }
    // Two numbers never end side by side, so a pair of bytes has room for the value of its one.
    let [low, high] = [digits[0] + digits[1] * 10, digits[2] + digits[3] * 10];
    let [low, high] =
        [low.to_bytes().pairwise_widening_add(), high.to_bytes().pairwise_widening_add()];
    let mut values: i16x32<S> = (low + high * 100).bitcast();
    if negative_ends != 0 {
        values = any_in_pair(mask8x64::from_bitmask(simd, negative_ends)).select(-values, values);
    }

    if S::u8s::LEN == BLOCK {
        return values.compress(ending).store_array(cells);
    }
    // Narrower vectors have no such instruction, and a table of shuffles beats its emulation.
    let (mut ending, mut count) = (ending.to_bitmask(), 0);
    for eight in values.as_array().as_chunks::<8>().0 {
        let shuffle = u8x16::load_array(simd, COMPRESS[usize::from(ending as u8)]);
        i16x8::load_array(simd, *eight).swizzle_dyn(shuffle).store_slice(&mut cells[count..][..8]);
        count += (ending as u8).count_ones() as usize;
        ending >>= 8;
    }
}

#[inline(always)]
fn any_in_pair<S: Simd>(bytes: mask8x64<S>) -> mask16x32<S> {
    bytes.to_vector().bitcast::<i16x32<S>>().simd_ne(0)
}

/// For each choice among eight 16-bit lanes, the bytes that move the chosen ones to the front.
static COMPRESS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut lanes, mut byte) = (choice as u8, 0);
        while lanes != 0 {
            table[choice][byte] = 2 * lanes.trailing_zeros() as u8;
            table[choice][byte + 1] = table[choice][byte] + 1;
            lanes &= lanes - 1;
            byte += 2;
        }
        choice += 1;
    }
    table
};
