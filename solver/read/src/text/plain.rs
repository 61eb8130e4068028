//! Parses the commonest forms of number.

use polysum_grid::Value;

/// An integer of more digits than this might not be exact among decimals, so it needs a closer look.
const MAX_DIGITS: usize = 15;

/// The number at the start of `text` and its length, if it has a plain form: `-12`, `12.5` with
/// `mark` for the point, or `1.25e+01`.
#[inline(always)]
pub(crate) fn plain(text: &[u8], mark: Option<u8>) -> Option<(Value, usize)> {
    let start = usize::from(*text.first()? == b'-');
    let (mut integer, mut end) = (0_i64, start);
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        (integer, end) = (integer.wrapping_mul(10).wrapping_add((digit - b'0').into()), end + 1);
    }
    match text.get(end).filter(|&&next| Some(next) == mark) {
        None => (1..=MAX_DIGITS)
            .contains(&(end - start))
            .then(|| (Value::Integer(if start > 0 { -integer } else { integer }), end)),
        Some(b'.') => decimal(text),
        Some(_) => {
            // The parser knows only points. A number that the copy cuts off is left to the caller.
            let mut copy = [0; 32];
            copy.iter_mut().zip(text).for_each(|(place, &byte)| *place = byte);
            *copy.get_mut(end)? = b'.';
            decimal(&copy)
        }
    }
}

#[inline]
fn decimal(text: &[u8]) -> Option<(Value, usize)> {
    let (decimal, length): (f64, _) = fast_float2::parse_partial(text).ok()?;
    // Adding 0 turns −0 into 0.
    decimal.is_finite().then_some((Value::Decimal(decimal + 0.0), length))
}

/// A [`plain`] number that is all of `text`.
pub(crate) fn plain_field(text: &[u8], mark: Option<u8>) -> Option<Value> {
    plain(text, mark).and_then(|(value, length)| (length == text.len()).then_some(value))
}
