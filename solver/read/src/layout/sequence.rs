//! Recognises the numbers that label rows and columns: a count, or years.

use std::fmt;
use std::ops::RangeInclusive;

use crate::text::fields::Field;
use crate::text::spelling::natural;

const YEARS: RangeInclusive<usize> = 1800..=2200;

/// Two or more whole numbers that are evenly spaced.
#[derive(Clone, Copy)]
pub(super) struct Sequence {
    first: usize,
    second: usize,
    length: usize,
}

impl Sequence {
    /// What pandas writes above a single column.
    pub const LONE_ZERO: Self = Self { first: 0, second: 1, length: 1 };

    /// Totals are left aside.
    pub fn of<'a>(fields: impl Iterator<Item = Field<'a>>) -> Option<Self> {
        let mut values = fields.filter(|field| !field.is_total()).map(natural);
        let (first, second) = (values.next()??, values.next()??);
        let (mut last, mut length) = (second, 2);
        for value in values {
            last = value.filter(|value| value.wrapping_sub(last) == second.wrapping_sub(first))?;
            length += 1;
        }
        Some(Self { first, second, length })
    }

    pub fn counts_up(self) -> bool {
        self.second.checked_sub(self.first) == Some(1)
    }

    pub fn counts_from(self, start: usize) -> bool {
        self.counts_up() && self.first == start
    }

    /// Two years have to follow one another. More may also fall, or go by 2, 5 or 10.
    pub fn is_years(self) -> bool {
        let is_regular =
            self.length > 2 && [1, 2, 5, 10].contains(&self.first.abs_diff(self.second));
        YEARS.contains(&self.first) && (self.counts_up() || is_regular)
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "counts {}, {}, …", self.first, self.second)
    }
}
