//! Parses the commonest form of number, eight digits at a time.

use polysum_grid::Value;

/// Up to this many digits, `digits / 10^places` has exact operands, so it rounds correctly.
const MAX_DIGITS: usize = 15;

const POWERS: [u64; MAX_DIGITS + 1] = {
    let mut powers = [1; MAX_DIGITS + 1];
    let mut exponent = 1;
    while exponent <= MAX_DIGITS {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The number at the start of `text` and its length, if it has a plain form: `-12`, `12.5` with
/// `mark` for the point, or `1.25e+01`.
#[inline(always)]
pub(crate) fn plain(text: &[u8], mark: Option<u8>) -> Option<(Value, usize)> {
    let start = usize::from(*text.first()? == b'-');
    let sign = 1 - 2 * start as i64;
    let (integer_part, length) = digits(&text[start..]);
    let end = start + length;
    if mark.is_none_or(|mark| text.get(end) != Some(&mark)) {
        return (1..=MAX_DIGITS)
            .contains(&length)
            .then_some((Value::Integer(sign * integer_part as i64), end));
    }
    let (fraction, places) = digits(&text[end + 1..]);
    let end = end + 1 + places;
    if length + places > MAX_DIGITS || matches!(text.get(end), Some(b'e' | b'E')) {
        return long_decimal(text, end);
    }
    (length + places > 0).then(|| {
        let scaled = sign * (integer_part * POWERS[places] + fraction) as i64;
        (Value::Decimal(scaled as f64 / POWERS[places] as i64 as f64), end)
    })
}

/// Reads a decimal with many digits or an exponent, which is known to reach at least to `end`.
#[inline(never)]
fn long_decimal(text: &[u8], mut end: usize) -> Option<(Value, usize)> {
    end += digits(&text[end..]).1;
    if let [b'e' | b'E', rest @ ..] = &text[end..] {
        end += 1 + usize::from(matches!(rest, [b'+' | b'-', ..]));
        end += eight_digits(&text[end..]).1;
    }
    Some((any_decimal(&text[..end])?, end))
}

/// The value of any finite decimal with a point, by the standard library's slower way.
#[inline(always)]
pub(crate) fn any_decimal(text: &[u8]) -> Option<Value> {
    let decimal: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    (decimal.is_finite() && text.contains(&b'.')).then_some(Value::Decimal(decimal))
}

/// A [`plain`] number that is all of `text`.
pub(crate) fn plain_field(text: &[u8], mark: Option<u8>) -> Option<Value> {
    plain(text, mark).and_then(|(value, length)| (length == text.len()).then_some(value))
}

/// The value and number of the digits at the start of `text`, up to sixteen.
#[inline(always)]
fn digits(text: &[u8]) -> (u64, usize) {
    let (high, count) = eight_digits(text);
    if count < 8 {
        return (high, count);
    }
    let (low, more) = eight_digits(&text[8..]);
    (high * POWERS[more] + low, 8 + more)
}

/// Parses up to eight digits without branching on their number, which is unpredictable.
#[inline(always)]
fn eight_digits(text: &[u8]) -> (u64, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let bytes = match text.first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => text.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
    };
    let values = bytes ^ (EACH_BYTE * 0x30);
    let above_nine = (values | values.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
    let count = above_nine.trailing_zeros() / 8;
    // With the digits at the top, join neighbours into pairs, fours and eights.
    let ones = values.unbounded_shl(64 - 8 * count);
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours * 10_000 + (fours >> 32)) & 0xffff_ffff, count as usize)
}
