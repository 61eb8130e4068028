//! One number: an exact integer or an `f64`.

use std::cmp::Ordering;
use std::num::ParseFloatError;
use std::str::FromStr;

/// A cell or a sum. Integers and decimals compare exactly with one another.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// An exact integer.
    Integer(i64),
    /// Any other number.
    Decimal(f64),
}

impl Value {
    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Decimal(decimal) => decimal,
        }
    }

    /// Compares with an integer of any type, without rounding either side.
    #[inline]
    pub fn compare(self, other: i128) -> Option<Ordering> {
        match self {
            Self::Integer(integer) => Some(i128::from(integer).cmp(&other)),
            Self::Decimal(decimal) => {
                Some(decimal.partial_cmp(&(other as f64))?.then((decimal as i128).cmp(&other)))
            }
        }
    }
}

/// Reads an integer if the text is one that fits, and else a decimal.
impl FromStr for Value {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<Self, ParseFloatError> {
        text.parse().map(Self::Integer).or_else(|_| text.parse().map(Self::Decimal))
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self, *other) {
            (Self::Decimal(left), Self::Decimal(right)) => left.partial_cmp(&right),
            (left, Self::Integer(right)) => left.compare(right.into()),
            (Self::Integer(left), right) => right.compare(left.into()).map(Ordering::reverse),
        }
    }
}
