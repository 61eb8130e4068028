//! The SIMD parser for numbers of up to 15 characters after the sign, such as `-1234.56`.
//!
//! A first pass turns each byte of a slice of text into a code, and notes where the fields end. A
//! second gives each field a 64-bit lane, loads the codes before its end, and does the same
//! arithmetic in all lanes. No branch depends on a number's length, sign or decimal mark.

use fearless_simd::prelude::*;
use polysum_grid::Value;

use crate::text::fields::Separator;

/// The bytes of text in a batch.
const BYTES: usize = 1024;
/// The fields that are converted together, one for each bit of a mask.
pub(super) const GROUP: usize = 64;
/// The bytes in the widest vector.
const WIDEST: usize = 64;
/// The most bytes before a field's end that are looked at.
const BEHIND: usize = 16;

// A digit's code is its value. These flags make up the other codes.
/// The decimal mark.
const MARK: u8 = 0x10;
/// A number that reaches back to this byte is negative.
const MINUS: u8 = 0x20;
/// A number that reaches back to this byte fills its field.
const START: u8 = 0x40;
/// Neither a digit nor the mark, so no number reaches past it.
const STOP: u8 = 0x80;

/// The fields of a slice of text.
pub(super) struct Batch {
    separator: Separator,
    mark: u8,
    /// Whether a number has needed more than eight bytes, so that others probably will.
    has_long: bool,
    text: [u8; BEHIND + BYTES],
    codes: [u8; BEHIND + BYTES],
    /// Where each field ends. What follows the last is stale.
    ends: [u16; BYTES + GROUP],
}

/// The numbers in a group of fields.
pub(super) struct Group {
    /// A hole is NaN.
    pub values: [f64; GROUP],
    /// A bit for each field that has a decimal mark.
    pub decimals: u64,
    /// A bit for each field that is not such a number, and has no value yet.
    pub others: u64,
}

impl Default for Group {
    fn default() -> Self {
        Self { values: [0.0; GROUP], decimals: 0, others: 0 }
    }
}

impl Group {
    /// The cell in one place, or `None` for a hole.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<Value> {
        match self.values[place] {
            value if value.is_nan() => None,
            value if self.decimals >> place & 1 == 1 => Some(Value::Decimal(value)),
            value => Some(Value::Integer(value as i64)),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, cell: Option<Value>) {
        let is_decimal = matches!(cell, Some(Value::Decimal(_)));
        self.values[place] = cell.map_or(f64::NAN, Value::to_f64);
        self.decimals = self.decimals & !(1 << place) | u64::from(is_decimal) << place;
        self.others &= !(1 << place);
    }
}

impl Batch {
    pub fn new(separator: Separator, mark: Option<u8>) -> Self {
        Self {
            separator,
            // A digit never counts as the mark.
            mark: mark.unwrap_or(b'0'),
            has_long: false,
            text: [separator as u8; BEHIND + BYTES],
            codes: [STOP | START; BEHIND + BYTES],
            ends: [0; BYTES + GROUP],
        }
    }

    /// Takes in the start of `text`, and counts the fields there that a separator ends.
    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, simd: S, text: &[u8]) -> usize {
        let length = text.len().min(BYTES);
        self.text[BEHIND..][..length].copy_from_slice(&text[..length]);
        self.text[BEHIND + length..BEHIND + length.next_multiple_of(WIDEST)].fill(0);
        let (separator, mark) = (self.separator, self.mark);
        let mut count = 0;
        for block in 0..length.div_ceil(WIDEST) {
            let (mut ends, mut strays) = (0_u64, 0_u64);
            for offset in (0..WIDEST).step_by(S::u8s::LEN) {
                let place = BEHIND + block * WIDEST + offset;
                let (codes, is_end, is_stray) =
                    encode(simd, &self.text[place - 1..], separator, mark);
                codes.store_slice(&mut self.codes[place..][..S::u8s::LEN]);
                ends |= is_end.to_bitmask() << offset;
                strays |= is_stray.to_bitmask() << offset;
            }
            // `1 250` must not pass for a padded 250, so the batch ends before such a field.
            ends &= strays.wrapping_sub(1) & !strays;
            let slots = self.ends[count..][..WIDEST].as_chunks_mut::<4>().0;
            count += ends.count_ones() as usize;
            // Four at a time, the number of rounds seldom changes, so the processor predicts it.
            for slots in slots {
                for slot in slots {
                    *slot = (block * WIDEST) as u16 + ends.trailing_zeros() as u16;
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            if strays != 0 {
                break;
            }
        }
        count
    }

    /// Where a field starts, which is after the separator of the one before.
    pub fn start(&self, field: usize) -> usize {
        field.checked_sub(1).map_or(0, |before| usize::from(self.ends[before]) + 1)
    }

    /// The text of a field, without its padding.
    pub fn field(&self, field: usize) -> &[u8] {
        let mut text = &self.text[BEHIND..][self.start(field)..usize::from(self.ends[field])];
        while let [b' ' | b'\t', rest @ ..] | [rest @ .., b' ' | b'\t'] = text {
            text = rest;
        }
        text
    }

    /// Converts `length` fields from `first` on, which must be between one and a full group.
    #[inline(always)]
    pub fn convert<S: Simd>(&mut self, simd: S, first: usize, length: usize, group: &mut Group) {
        self.has_long = self.has_long || !self.convert_words::<S, 1>(simd, first, length, group);
        if self.has_long {
            self.convert_words::<S, 2>(simd, first, length, group);
        }
        group.others &= u64::MAX >> (GROUP - length);
    }

    /// Looks at `WORDS` times eight bytes of each field. Returns whether that was enough.
    #[inline(always)]
    fn convert_words<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        first: usize,
        length: usize,
        group: &mut Group,
    ) -> bool {
        let lanes = S::u64s::LEN;
        let (mut decimals, mut others, mut too_long) = (0, 0, 0_u64);
        // Loading, arithmetic and division have a loop each. In one loop they would make a chain so
        // long that the processor could not overlap it with the next.
        let (mut codes, mut scales) = ([[0; GROUP]; WORDS], [1.0; GROUP]);
        for (word, codes) in codes.iter_mut().enumerate() {
            for (codes, &end) in codes.iter_mut().zip(&self.ends[first..][..length]) {
                let end = BEHIND + usize::from(end) % BYTES - 8 * word;
                *codes =
                    u64::from_le_bytes(self.codes[end - 8..end].try_into().unwrap_or_default());
            }
        }
        for place in (0..length.min(GROUP)).step_by(lanes) {
            let mut words = [S::u64s::splat(simd, 0); WORDS];
            for (word, codes) in words.iter_mut().zip(&codes) {
                *word = S::u64s::from_slice(simd, &codes[place..][..lanes]).swap_bytes();
            }
            let numbers = Converted::new(simd, words);
            numbers.digits.store_slice(&mut group.values[place..][..lanes]);
            numbers.scale.store_slice(&mut scales[place..][..lanes]);
            decimals |= numbers.is_decimal.to_bitmask() << place;
            others |= numbers.is_other.to_bitmask() << place;
            too_long |= numbers.is_too_long.to_bitmask() << place;
        }
        // Both sides of the division are exact, so it rounds correctly.
        group.values.iter_mut().zip(scales).for_each(|(value, scale)| *value /= scale);
        (group.decimals, group.others) = (decimals, others);
        too_long << (GROUP - length) == 0
    }
}

/// The codes of the vector that starts one byte into `text`, the bytes that end a field, and the
/// spaces that follow something else within a field.
#[inline(always)]
fn encode<S: Simd>(
    simd: S,
    text: &[u8],
    separator: Separator,
    mark: u8,
) -> (S::u8s, S::mask8s, S::mask8s) {
    let byte = S::u8s::from_slice(simd, &text[1..][..S::u8s::LEN]);
    let before = S::u8s::from_slice(simd, &text[..S::u8s::LEN]);
    let other = if separator == Separator::Spaces { b'\t' } else { separator as u8 };
    let is_start = byte.simd_eq(b' ') | byte.simd_eq(other);
    let follows_start = before.simd_eq(b' ') | before.simd_eq(other);
    let (is_end, is_stray) = match separator {
        Separator::Spaces => (is_start & !follows_start, S::mask8s::splat(simd, false)),
        _ => (byte.simd_eq(other), byte.simd_eq(b' ') & !follows_start),
    };
    let none = S::u8s::splat(simd, 0);
    let is_minus = byte.simd_eq(b'-') & follows_start;
    let flags =
        is_minus.select(none | START | MINUS, none) | is_start.select(none | START, none) | STOP;
    let digit = byte - b'0';
    (
        digit.simd_le(9).select(digit, byte.simd_eq(mark).select(none | MARK, flags)),
        is_end,
        is_stray,
    )
}

/// One field in each lane.
struct Converted<S: Simd> {
    /// A number is its digits, with its sign, over a power of ten.
    digits: S::f64s,
    scale: S::f64s,
    is_decimal: S::mask64s,
    is_other: S::mask64s,
    is_too_long: S::mask64s,
}

impl<S: Simd> Converted<S> {
    /// Reads codes that run backwards from each field's end, which is the lowest byte of `words[0]`.
    #[inline(always)]
    fn new<const WORDS: usize>(simd: S, mut words: [S::u64s; WORDS]) -> Self {
        let zero = S::u64s::splat(simd, 0);
        // Clear all that lies before the number but its stop, which counts as a leading zero.
        let (mut is_open, mut flags) = (S::mask64s::splat(simd, true), zero);
        for word in &mut words {
            let stops = *word & each_byte(STOP);
            *word = is_open.select(*word & (stops ^ (stops - 1)), zero);
            is_open &= stops.simd_eq(0);
            flags |= *word;
        }
        // The last character must be a digit.
        let mut faults = words[0] & 0xf0;

        let (mut digits, mut scale) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 0.0));
        let (mut unmarked, mut unit) = (!zero, 1.0);
        for index in 0..WORDS {
            let word = words[index];
            let mark = (word & each_byte(MARK)) >> 4;
            let decimals = (mark - 1) & unmarked;
            faults |= mark & (decimals | !unmarked);
            unmarked &= mark.simd_eq(0).select(!zero, zero);
            // The digits before the mark move up to close its gap.
            let moved =
                if index + 1 < WORDS { word >> 8 | words[index + 1] << 56 } else { word >> 8 };
            let closed = ((word & decimals) | (moved & !decimals)) & each_byte(0x0f);
            let (part, power) = (eight_digits(simd, closed), eight_digits(simd, mark));
            // Read as digits, a 1 in the mark's place is the power of ten to divide by.
            (digits, scale) = if index == 0 {
                (part, power)
            } else {
                (digits + part * unit, scale + power * unit)
            };
            unit *= 1e8;
        }
        let is_positive = (flags & each_byte(MINUS)).simd_eq(0);
        Self {
            digits: is_positive.select(digits, S::f64s::splat(simd, 0.0) - digits),
            scale: scale.max(1.0),
            is_decimal: unmarked.simd_eq(0),
            is_other: (flags & each_byte(START)).simd_eq(0) | !faults.simd_eq(0),
            is_too_long: is_open,
        }
    }
}

/// The number in each lane whose bytes are digits, with the units lowest.
#[inline(always)]
fn eight_digits<S: Simd>(simd: S, digits: S::u64s) -> S::f64s {
    /// From here up, an `f64` counts in ones, so its low bits are an integer.
    const ONES: f64 = (1_u64 << 52) as f64;
    let pairs: S::i16s = ((digits.bitcast::<S::u16s>() * 0x010a) >> 8).bitcast();
    let fours: S::u64s = pairs
        .pairwise_dot_product(S::u32s::splat(simd, 100 << 16 | 1).bitcast::<S::i16s>())
        .bitcast();
    let eights = (fours | fours >> 16)
        .bitcast::<S::i16s>()
        .pairwise_dot_product(S::u64s::splat(simd, 10_000 << 16 | 1).bitcast::<S::i16s>());
    (eights.bitcast::<S::u64s>() | ONES.to_bits()).bitcast::<S::f64s>() - ONES
}

const fn each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}
