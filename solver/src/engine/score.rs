//! Scores, their order, and the exact sum of decimals.

use std::cmp::Ordering;
use std::fmt;

use polysum_grid::error::{self, Remedy};
use polysum_grid::{Error, ErrorKind, Value};

/// Two decimals whose relative difference is greater than this never print the same.
pub(crate) const TIE_WIDTH: f64 = 2e-14;
/// Every `f64` is a multiple of two to this power.
pub(crate) const LEAST_EXPONENT: i32 = -1074;

/// A sum, negated in a search for the minimum, so that more is always better. A bound is a score too.
///
/// Two decimal scores are equal if they print the same, at 15 significant digits. So 0.1 + 0.2 ties
/// with 0.3, as a reader of the output expects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score(pub(super) Value);

impl Score {
    #[inline]
    pub fn of(sum: Value, minimum: bool) -> Self {
        Self(negated_if(minimum, sum))
    }

    #[inline]
    pub fn sum(self, minimum: bool) -> Value {
        negated_if(minimum, self.0)
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0.to_f64()
    }

    /// The lower of two bounds, down to the last bit.
    #[inline]
    pub(super) fn tighter(self, other: Self) -> Self {
        if other.0 < self.0 { other } else { self }
    }

    /// Whether it has more than 15 digits. Two such integers may differ, and yet tie as decimals.
    #[cfg(feature = "read")]
    pub fn exceeds_printed_digits(self) -> bool {
        self.to_f64().abs() >= 1e15
    }
}

impl Ord for Score {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (Value::Integer(left), Value::Integer(right)) => left.cmp(&right),
            (left, right) => {
                let (a, b) = (left.to_f64(), right.to_f64());
                if (a - b).abs() > TIE_WIDTH * a.abs() {
                    a.total_cmp(&b)
                } else {
                    compare_as_printed(left, right)
                }
            }
        }
    }
}

impl PartialOrd for Score {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Score {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Score {}

/// The worst and the best of some cells, negated like scores. Unlike scores, cells compare exactly.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub worst: Value,
    pub best: Value,
}

impl CellRange {
    /// The score of `size` copies of the best cell, rounded as any sum is. No `size` cells beat it.
    #[inline]
    pub(super) fn bound(self, size: usize) -> Score {
        Score(match self.best {
            Value::Integer(integer) => Value::Integer(size as i64 * integer),
            Value::Decimal(decimal) => Value::Decimal(size as f64 * decimal + 0.0),
        })
    }

    /// The range of two groups of cells, of which either may be all holes.
    #[inline]
    pub(super) fn union(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        let Some((a, b)) = one.zip(other) else { return one.or(other) };
        let worst = if b.worst < a.worst { b.worst } else { a.worst };
        Some(Self { worst, best: if b.best > a.best { b.best } else { a.best } })
    }

    /// The largest magnitude of a cell.
    pub fn magnitude(self) -> f64 {
        self.best.to_f64().max(-self.worst.to_f64())
    }
}

/// The error for a sum of decimals that is too large.
pub(crate) fn overflow(what: fmt::Arguments) -> Error {
    let why = format_args!("{what} an f64, so scale the grid down");
    error::with_remedy(ErrorKind::Limit, why, Remedy::Nodata("VALUE".into()))
}

fn compare_as_printed(left: Value, right: Value) -> Ordering {
    let printed = |score| match score {
        Value::Decimal(decimal) if decimal.is_finite() => {
            let rounded: f64 = format!("{decimal:.14e}").parse().unwrap_or(decimal);
            Value::Decimal(rounded.clamp(f64::MIN, f64::MAX))
        }
        exact => exact,
    };
    match (left, right) {
        (Value::Decimal(a), Value::Decimal(b)) if a.total_cmp(&b).is_eq() => Ordering::Equal,
        _ => printed(left).partial_cmp(&printed(right)).expect("a score is never NaN"),
    }
}

#[inline]
pub(super) fn negated_if(minimum: bool, value: Value) -> Value {
    match value {
        _ if !minimum => value,
        Value::Integer(integer) => Value::Integer(-integer),
        Value::Decimal(decimal) => Value::Decimal(0.0 - decimal),
    }
}

/// The exact sum of finite numbers, rounded once, whatever their order and sizes.
pub(crate) fn exact_sum(terms: impl Iterator<Item = f64>) -> f64 {
    // The sum is one long integer, in units of the smallest f64. Its digits have 32 bits, and room
    // above those to put off carrying until the end.
    let mut digits = [0_i64; 70];
    let mut add = |mantissa: i64, place: i32| {
        let (sign, bits) = (mantissa.signum(), u128::from(mantissa.unsigned_abs()) << (place % 32));
        for (index, digit) in digits[place as usize / 32..][..3].iter_mut().enumerate() {
            *digit += sign * i64::from((bits >> (32 * index)) as u32);
        }
    };
    // Most terms are within 2¹⁸ times the first. Those are added in a register, which is quicker.
    let (near, lowest) = terms.fold((0_i128, None), |(near, lowest), term| {
        let (mantissa, exponent) = split(term);
        let place = exponent - LEAST_EXPONENT;
        let lowest = lowest.or((mantissa != 0).then_some((place - 18).max(0)));
        match place - lowest.unwrap_or(0) {
            shift if mantissa == 0 || (0..=36).contains(&shift) => {
                (near + (i128::from(mantissa) << (shift & 63)), lowest)
            }
            _ => {
                add(mantissa, place);
                (near, lowest)
            }
        }
    });
    for shift in [0, 43, 86] {
        let part = (near.unsigned_abs() >> shift) as i64 & ((1 << 43) - 1);
        add(near.signum() as i64 * part, lowest.unwrap_or(0) + shift);
    }
    let is_negative = digits.iter().fold(0, |carry, digit| (carry + digit) >> 32) < 0;
    let (sign, mut carry) = (if is_negative { -1 } else { 1 }, 0);
    for digit in &mut digits {
        carry += sign * *digit;
        (*digit, carry) = (carry & 0xffff_ffff, carry >> 32);
    }
    // The three leading digits hold more bits than an f64. Setting their last bit if any lower digit
    // is not zero makes the conversion round as the exact sum would.
    let lowest = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0).saturating_sub(2);
    let leading = digits[lowest..][..3].iter().rfold(0, |bits, &digit| bits << 32 | digit as u128);
    let has_more = digits[..lowest].iter().any(|&digit| digit != 0);
    let unit = power_of_two(32 * lowest as i32 + LEAST_EXPONENT);
    sign as f64 * (leading | u128::from(has_more)) as f64 * unit
}

/// The same for rows of `f32`s, several times as fast. It leaves out NaN.
pub(super) fn exact_sum_of_singles<'a>(rows: impl Iterator<Item = &'a [f32]>) -> f64 {
    // An `f64` holds the exact sum of 2²¹ singles whose exponents differ by less than 8. NaN gets the
    // last bin, and eight sets of bins keep the additions from waiting for one another.
    const MOST: usize = 1 << 20;
    let (mut bins, mut count, mut sums) = ([[0.0; 8]; 33], 0, Vec::new());
    for cells in rows.flat_map(|row| row.chunks(MOST)) {
        let mut add = |cells: &[f32]| {
            for (set, &cell) in cells.iter().enumerate() {
                bins[((cell.to_bits() >> 23 & 0xff) as usize + 1) / 8][set] += f64::from(cell);
            }
        };
        let (groups, rest) = cells.as_chunks::<8>();
        for group in groups {
            add(group);
        }
        add(rest);
        count += cells.len();
        if count >= MOST {
            sums.extend_from_slice(bins[..32].as_flattened());
            (bins, count) = ([[0.0; 8]; 33], 0);
        }
    }
    exact_sum(sums.iter().chain(bins[..32].as_flattened()).copied().filter(|&sum| sum != 0.0))
}

/// Returns `(mantissa, exponent)` such that a finite `decimal` is `mantissa * 2^exponent`.
#[inline]
pub(crate) fn split(decimal: f64) -> (i64, i32) {
    let bits = decimal.to_bits() as i64;
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as i32, bits & ((1 << 52) - 1));
    let mantissa = fraction | i64::from(exponent > 0) << 52;
    (if bits < 0 { -mantissa } else { mantissa }, (exponent - 1).max(0) + LEAST_EXPONENT)
}

/// Two to the power of an exponent from [`LEAST_EXPONENT`] to 1023.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(match exponent {
        ..-1022 => 1 << (exponent - LEAST_EXPONENT),
        _ => ((exponent + 1023) as u64) << 52,
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::oracle::config;

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn a_sum_is_that_of_integers_rounded_once(
            terms in vec((-1_i64 << 53..1 << 53, 0..60), 0..20),
            unit in prop_oneof![Just(-1074), -1074..900],
        ) {
            let mantissa = terms.iter().map(|&(digits, shift)| i128::from(digits) << shift);
            let scaled = |mantissa: i128| mantissa as f64 * power_of_two(unit);
            let sum = exact_sum(mantissa.clone().map(scaled));
            prop_assert_eq!(sum.to_bits(), scaled(mantissa.sum()).to_bits());
        }
    }

    #[test]
    fn singles_have_the_same_sum() {
        for (count, exponents) in [(50_u32, 0..255), (50, 0..3), (3 << 20, 119..128)] {
            let exponent = |seed: u32| exponents.start + seed % (exponents.end - exponents.start);
            let seeds = (0..count).map(|index| index.wrapping_mul(0x9e37_79b9));
            let cells: Vec<_> = seeds
                .map(|seed| f32::from_bits(seed & !(0xff << 23) | exponent(seed) << 23))
                .collect();
            let found = exact_sum_of_singles([&cells[..], &[f32::NAN]].into_iter());
            assert_eq!(found.to_bits(), exact_sum(cells.into_iter().map(f64::from)).to_bits());
        }
    }

    #[test]
    fn nothing_is_lost_beside_huge_terms() {
        let sum = |terms: &[f64]| Value::Decimal(exact_sum(terms.iter().copied()));
        assert_eq!(sum(&[f64::MAX, f64::MAX, 5e-324, f64::MIN, f64::MIN]), Value::Decimal(5e-324));
        assert_eq!(sum(&[f64::MIN, f64::MIN]), Value::Decimal(f64::NEG_INFINITY));
        // Half way between two decimals, the smallest term decides.
        let half = f64::EPSILON / 2.0;
        assert_eq!(sum(&[1.0, half]), Value::Decimal(1.0));
        assert_eq!(sum(&[1.0, half, 1e-300]), Value::Decimal(1.0 + f64::EPSILON));
    }

    #[test]
    fn decimals_tie_if_they_print_the_same() {
        let compare = |left, right| Score(left).cmp(&Score(right));
        let order = |left, right| compare(Value::Decimal(left), Value::Decimal(right));
        assert_eq!(order(0.1 + 0.2, 0.3), Ordering::Equal);
        assert_eq!(order(0.0, -0.0), Ordering::Equal);
        assert_eq!(order(1.000_000_000_000_004, 1.000_000_000_000_006), Ordering::Less);
        assert_eq!(order(f64::INFINITY, f64::MAX), Ordering::Greater);
        assert_eq!(compare(Value::Integer(3), Value::Decimal(3.0_f64.next_up())), Ordering::Equal);
        assert_eq!(compare(Value::Integer(1 << 60), Value::Integer((1 << 60) + 1)), Ordering::Less);
    }
}
