//! A sum or a cell: an exact integer or an `f64`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use polysum_grid::error::{self, Result, quoted};
use polysum_grid::{Error, ErrorKind, Value};

/// An exact integer from a grid of integers, or an `f64` from a grid with decimals.
///
/// A sum of decimals is their exact sum, rounded once. It compares exactly with plain numbers, and
/// prints a decimal with at most 15 significant digits.
///
/// ```
/// let integer = polysum::TROMINOES.best(&[1, 2, 3], 3)?.sum();
/// assert!(integer == 6 && integer < 6.5);
/// assert_eq!(i64::try_from(integer)?, 6);
///
/// let decimal = polysum::TROMINOES.best(&[0.1, 0.1, 0.1], 3)?.sum();
/// assert_eq!(decimal.to_string(), "0.3");
/// assert_eq!(f64::from(decimal), 0.1 + 0.1 + 0.1);
/// assert_eq!(decimal.as_i64(), None);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number {
    // Unlike a `Value`, these two stay in registers in a caller's loop.
    is_decimal: bool,
    bits: u64,
}

impl Number {
    #[inline]
    pub(crate) fn new(value: Value) -> Self {
        match value {
            Value::Integer(integer) => Self { is_decimal: false, bits: integer as u64 },
            Value::Decimal(decimal) => Self { is_decimal: true, bits: decimal.to_bits() },
        }
    }

    #[inline]
    pub(crate) fn value(self) -> Value {
        if self.is_decimal {
            Value::Decimal(f64::from_bits(self.bits))
        } else {
            Value::Integer(self.bits as i64)
        }
    }

    /// The integer, unless the number is a decimal.
    #[must_use]
    pub fn as_i64(self) -> Option<i64> {
        match self.value() {
            Value::Integer(integer) => Some(integer),
            Value::Decimal(_) => None,
        }
    }

    /// The same as [`Ord::cmp`], under the name that `f64` has for it.
    #[must_use]
    #[inline]
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}

/// Orders two numbers by their exact values. A sum is never NaN; any other NaN is ordered as by
/// [`f64::total_cmp`], and equals itself. Unlike there, −0 equals 0.
///
/// ```
/// use polysum::Number;
///
/// let numbers = [Number::from(2), Number::from(2.5), Number::from(-7)];
/// assert_eq!(numbers.into_iter().max().unwrap(), 2.5);
/// ```
impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if !(self.is_decimal | other.is_decimal) {
            return self.bits.cast_signed().cmp(&other.bits.cast_signed());
        }
        let (left, right) = (self.value(), other.value());
        left.partial_cmp(&right).unwrap_or_else(|| left.to_f64().total_cmp(&right.to_f64()))
    }
}

impl Eq for Number {}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! compare_with {
    ($($plain:ty),* => $compare:expr) => {$(
        impl PartialOrd<$plain> for Number {
            fn partial_cmp(&self, other: &$plain) -> Option<Ordering> {
                $compare(self.value(), (*other).into())
            }
        }
        impl PartialEq<$plain> for Number {
            fn eq(&self, other: &$plain) -> bool {
                self.partial_cmp(other) == Some(Ordering::Equal)
            }
        }
    )*};
}
compare_with!(i8, i16, i32, i64, i128, u8, u16, u32, u64 => Value::compare);
compare_with!(f32, f64 => |value: Value, other| value.partial_cmp(&Value::Decimal(other)));

macro_rules! convert_from {
    ($($plain:ty),* => $kind:ident) => {$(
        impl From<$plain> for Number {
            fn from(plain: $plain) -> Self {
                Self::new(Value::$kind(plain.into()))
            }
        }
    )*};
}
convert_from!(i8, i16, i32, i64, u8, u16, u32 => Integer);
convert_from!(f32, f64 => Decimal);

/// Rounds an integer beyond `i64::MAX` to the nearest `f64`.
impl From<u64> for Number {
    fn from(plain: u64) -> Self {
        i64::try_from(plain).map_or(Self::from(plain as f64), Self::from)
    }
}

impl From<usize> for Number {
    fn from(plain: usize) -> Self {
        Self::from(plain as u64)
    }
}

impl From<isize> for Number {
    fn from(plain: isize) -> Self {
        Self::from(plain as i64)
    }
}

/// Rounds an integer beyond 2⁵³ to the nearest `f64`.
impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.value().to_f64()
    }
}

/// Fails unless the number is exactly an `i64`.
impl TryFrom<Number> for i64 {
    type Error = Error;

    fn try_from(number: Number) -> Result<Self> {
        let nearest = number.as_i64().unwrap_or(f64::from(number) as i64);
        if number == nearest {
            Ok(nearest)
        } else {
            Err(error::new(ErrorKind::Malformed, format_args!("{number} is not an i64")))
        }
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self::new).map_err(|_| {
            error::new(ErrorKind::Malformed, format_args!("{} is not a number", quoted(text)))
        })
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = match self.value() {
            Value::Integer(integer) => {
                let Some(places @ 1..) = f.precision() else { return integer.fmt(f) };
                let digits = format!("{}.{}", integer.unsigned_abs(), "0".repeat(places));
                return f.pad_integral(integer >= 0, "", &digits);
            }
            Value::Decimal(decimal) if f.precision().is_some() => return decimal.fmt(f),
            // Adding zero turns -0 into 0.
            Value::Decimal(decimal) => decimal + 0.0,
        };
        let rounded = format!("{decimal:.14e}");
        match rounded.split_once('e') {
            Some((digits, power)) if !matches!(power.parse(), Ok(-5..15_i32)) => {
                let digits = digits.trim_end_matches('0').trim_end_matches('.');
                let magnitude = format!("{}e{power}", digits.trim_start_matches('-'));
                f.pad_integral(decimal > 0.0, "", &magnitude)
            }
            _ => rounded.parse().unwrap_or(decimal).fmt(f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Value::Integer(integer) => fmt::Debug::fmt(&integer, f),
            Value::Decimal(decimal) => fmt::Debug::fmt(&decimal, f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_print_with_at_most_fifteen_digits() {
        let printed = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (3562.0, "3562"),
            (2.0 / 3.0, "0.666666666666667"),
            (0.00001, "0.00001"),
            (-0.000_001_5, "-1.5e-6"),
            (999_999_999_999_999.0, "999999999999999"),
            (1e15, "1e15"),
            (f64::MAX, "1.79769313486232e308"),
        ];
        for (decimal, text) in printed {
            assert_eq!(Number::from(decimal).to_string(), text);
        }
        assert_eq!(format!("{:.2} {:>6}", Number::from(0.5), Number::from(1e20)), "0.50   1e20");
        assert_eq!(format!("{:.0} {:07.2}", Number::from(3), Number::from(-3)), "3 -003.00");
    }

    #[test]
    fn integers_and_decimals_compare_without_rounding() {
        let (odd, rounded) = (Number::from((1_i64 << 53) + 1), Number::from(2_f64.powi(53)));
        assert_eq!(odd.partial_cmp(&rounded), Some(Ordering::Greater));
        assert_eq!(rounded.partial_cmp(&odd), Some(Ordering::Less));
        assert_eq!(rounded, 1_u64 << 53);
        assert!(Number::from(-1) < u64::MAX);
    }

    #[test]
    fn the_order_is_total() {
        let ascending: [&[Number]; 6] = [
            &[(-f64::NAN).into()],
            &[f64::NEG_INFINITY.into()],
            &[(-0.0).into(), 0.into(), 0.0.into()],
            &[i64::MAX.into()],
            &[2_f64.powi(63).into()],
            &[f64::NAN.into()],
        ];
        let ranked = || {
            (0..).zip(ascending).flat_map(|(rank, equal)| equal.iter().map(move |it| (rank, it)))
        };
        for ((a_rank, a), (b_rank, b)) in ranked().flat_map(|a| ranked().map(move |b| (a, b))) {
            assert_eq!((a.cmp(b), a == b), (a_rank.cmp(&b_rank), a_rank == b_rank), "{a:?} {b:?}");
        }
    }

    #[test]
    fn only_exact_integers_convert_to_i64() {
        assert_eq!(i64::try_from(Number::from(-3.0)).unwrap(), -3);
        for decimal in [0.5, 2_f64.powi(63), f64::NAN] {
            assert!(i64::try_from(Number::from(decimal)).is_err());
        }
    }
}
