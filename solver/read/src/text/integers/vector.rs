//! What one vector of integer text holds. Each rule looks at a byte and the few behind it, in every
//! lane at once.

use fearless_simd::prelude::*;

use crate::text::fields::Separator;

/// A number is noticed at the byte after it, which has four digits and a minus behind it at most.
pub(super) const BEHIND: usize = 5;

pub(super) struct TextVector<S: Simd> {
    simd: S,
    /// The bytes at each distance behind. Semicolons have become commas, so that every byte which
    /// belongs here is a digit or below the digits.
    behind: [S::i8s; BEHIND + 1],
    separator: Separator,
}

impl<S: Simd> TextVector<S> {
    #[inline(always)]
    pub fn new(simd: S, bytes: &[u8], mut separator: Separator) -> Self {
        let mut behind = [S::i8s::splat(simd, 0); BEHIND + 1];
        for (distance, vector) in behind.iter_mut().enumerate() {
            *vector =
                S::u8s::from_slice(simd, &bytes[BEHIND - distance..][..S::u8s::LEN]).bitcast();
        }
        if separator == Separator::Semicolon {
            // Swapping the two keeps a real comma from passing for a separator.
            let swap = S::i8s::splat(simd, (b';' ^ b',') as i8);
            for vector in &mut behind {
                let is_either = vector.simd_eq(b';' as i8) | vector.simd_eq(b',' as i8);
                *vector = is_either.select(*vector ^ swap, *vector);
            }
            separator = Separator::Comma;
        }
        Self { simd, behind, separator }
    }

    /// Returns [`TextVector::ends`] if the vector holds only short numbers and separators. If the
    /// previous vector did too, there is no need to look for minuses or line ends.
    #[inline(always)]
    pub fn plain_ends(&self) -> Option<S::mask8s> {
        let ends = self.is(0, self.separator as u8) & self.digit(1);
        self.is_digit_or_separator().all_true().then_some(ends)
    }

    /// Whether it holds only short numbers, and separators, minuses and line ends where they belong.
    #[inline(always)]
    pub fn is_sound(&self) -> bool {
        let (minus, line_feed) = (self.is(0, b'-'), self.is(0, b'\n'));
        let mut wrong = !(self.is_digit_or_separator() | minus | line_feed | self.is(0, b'\r'));
        wrong |= (minus & self.digit(1)) | (self.is(1, b'-') & !self.digit(0));
        wrong |= self.is(1, b'\r') & !line_feed;
        if self.separator != Separator::Spaces {
            wrong |= self.is(1, self.separator as u8) & !(self.digit(0) | minus);
        }
        wrong.all_false()
    }

    /// The bytes that follow a number.
    #[inline(always)]
    pub fn ends(&self) -> S::mask8s {
        self.digit(1) & !self.digit(0)
    }

    #[inline(always)]
    pub fn line_ends(&self) -> u64 {
        self.is(0, b'\n').to_bitmask()
    }

    /// For each pair of bytes, the digits' value of the number that one of them follows, if there
    /// is one. Two numbers never end side by side.
    #[inline(always)]
    pub fn values(&self) -> S::i16s {
        // The later byte of a pair is its upper half, so comparing the pair tests that byte.
        const BELOW_DIGITS: i16 = i16::from_le_bytes([0xff, b'/']);
        let ends_late = self.pairs(1).simd_gt(BELOW_DIGITS);
        let low = ends_late.select(self.pairs(1), self.pairs(2));
        let high = ends_late.select(self.pairs(3), self.pairs(4));
        let has_hundreds = (low << 8).min(high).simd_gt(BELOW_DIGITS);
        two_digits::<S>(low)
            + has_hundreds.select(two_digits::<S>(high) * 100, S::i16s::splat(self.simd, 0))
    }

    /// The pairs whose number has a minus.
    #[inline(always)]
    pub fn negatives(&self) -> S::mask16s {
        let mut signed = self.is(BEHIND, b'-');
        for distance in (2..BEHIND).rev() {
            signed = self.is(distance, b'-') | (self.digit(distance) & signed);
        }
        in_pairs::<S>(signed & self.ends())
    }

    /// Marks digits and separators, except a fifth digit in a row and the end of an empty cell.
    #[inline(always)]
    fn is_digit_or_separator(&self) -> S::mask8s {
        let [byte, a, b, c, d, _] = self.behind;
        // Ten more than a digit is above the digits, so one comparison finds a fifth as well.
        let is_above = byte.max(a.min(b).min(c.min(d)) + 10).simd_gt(b'9' as i8);
        let mut separator = self.is(0, self.separator as u8);
        if self.separator != Separator::Spaces {
            separator &= self.digit(1);
        }
        separator | (self.digit(0) & !is_above)
    }

    #[inline(always)]
    fn digit(&self, distance: usize) -> S::mask8s {
        self.behind[distance].simd_gt(b'/' as i8)
    }

    #[inline(always)]
    fn is(&self, distance: usize, byte: u8) -> S::mask8s {
        self.behind[distance].simd_eq(byte as i8)
    }

    #[inline(always)]
    fn pairs(&self, distance: usize) -> S::i16s {
        self.behind[distance].bitcast()
    }
}

/// The pairs in which either byte is chosen.
#[inline(always)]
pub(super) fn in_pairs<S: Simd>(bytes: S::mask8s) -> S::mask16s {
    bytes.to_vector().bitcast::<S::i16s>().simd_ne(0)
}

/// The value of each pair of bytes, with zero for a byte below the digits.
#[inline(always)]
fn two_digits<S: Simd>(pairs: S::i16s) -> S::i16s {
    let digits: S::u16s = pairs.to_bytes().saturating_sub(b'0').bitcast();
    // The product's upper byte is ten times the first digit plus the second.
    ((digits * 0x0a01) >> 8).bitcast()
}
