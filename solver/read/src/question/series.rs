//! The patterns that the numbers of a row or column have when they are labels or totals.

use std::ops::RangeInclusive;

const YEARS: RangeInclusive<f64> = 1800.0..=2200.0;
/// Years in no order say when things happened, so they are not far in the future.
const PAST_YEARS: RangeInclusive<f64> = 1800.0..=2030.0;
/// How far a total may be from the sum of its parts, as a share of their magnitudes.
const ROUNDING: f64 = 0.002;

/// Gives the cells that some lines have in one place.
pub(crate) type Across<'a> = &'a dyn Fn(usize) -> Vec<f64>;

/// The numbers among some cells, of which the holes are NaN.
pub(crate) fn numbers(cells: impl IntoIterator<Item = f64>) -> Vec<f64> {
    cells.into_iter().filter(|cell| !cell.is_nan()).collect()
}

fn steps(numbers: &[f64]) -> impl Iterator<Item = f64> {
    numbers.windows(2).map(|pair| pair[1] - pair[0])
}

/// Whether two or more numbers only rise or only fall, as 48.1, 48.4 and 49 do.
pub(crate) fn is_ordered(numbers: &[f64]) -> bool {
    numbers.len() > 1 && (steps(numbers).all(|it| it > 0.0) || steps(numbers).all(|it| it < 0.0))
}

/// Whether three or more numbers go in even steps, but for rounding as in 0.33, 0.67, 1.
pub(crate) fn is_even(numbers: &[f64]) -> bool {
    let [first, _, .., last] = *numbers else { return false };
    let step = (last - first) / (numbers.len() - 1) as f64;
    let slack = if are_whole(numbers) { 0.01 } else { 0.04 };
    steps(numbers).all(|other| (other - step).abs() < slack * step.abs())
}

/// Whether three quarters of the steps are equal and not 0, as in days that run into the next month.
pub(crate) fn is_mostly_even(numbers: &[f64]) -> bool {
    // The step of most pairs is what is left if unequal ones cancel each other.
    let is_same = |one: f64, other: f64| (one - other).abs() < 1e-6 * one.abs();
    let (usual, _) = steps(numbers).fold((0.0, 0), |(usual, lead), step| match lead {
        0 => (step, 1),
        _ => (usual, if is_same(usual, step) { lead + 1 } else { lead - 1 }),
    });
    numbers.len() > 2
        && 4 * steps(numbers).filter(|&step| is_same(usual, step)).count()
            >= 3 * (numbers.len() - 1)
}

/// Whether two or more whole numbers go up by one.
pub(crate) fn counts_up(numbers: &[f64]) -> bool {
    numbers.len() > 1 && are_whole(numbers) && steps(numbers).all(|step| step as i64 == 1)
}

pub(crate) fn counts_from(first: i64, numbers: &[f64]) -> bool {
    counts_up(numbers) && numbers[0] as i64 == first
}

pub(crate) fn are_whole(numbers: &[f64]) -> bool {
    numbers.iter().copied().all(is_whole)
}

pub(crate) fn is_whole(number: f64) -> bool {
    // Without SSE4.1, `fract` is a call that would take most of the time to judge a table.
    (number as i64 as f64 - number).abs() == 0.0 || number.abs() > 1e18
}

pub(crate) fn are_years(numbers: &[f64]) -> bool {
    let years = if numbers.is_sorted() || is_ordered(numbers) { YEARS } else { PAST_YEARS };
    numbers.len() > 1 && are_whole(numbers) && numbers.iter().all(|number| years.contains(number))
}

/// Whether the numbers are like 2019, 2020, or are three or more years in steps of up to ten.
pub(crate) fn counts_years(numbers: &[f64]) -> bool {
    let is_regular = is_even(numbers) && steps(numbers).all(|step| step.abs() <= 10.0);
    are_years(numbers) && (counts_up(numbers) || is_regular)
}

/// Whether the numbers repeat, as an inner level of labels does: 10, 25, 10, 25.
pub(crate) fn cycles(numbers: &[f64]) -> bool {
    distinct(numbers) > 1
        && (2..=numbers.len() / 2).any(|period| numbers.starts_with(&numbers[period..]))
}

pub(crate) fn distinct(numbers: &[f64]) -> usize {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.dedup();
    sorted.len()
}

/// Whether `line` holds the sums of two or more `others`, place by place.
pub(crate) fn is_sum(line: &[f64], others: Across) -> bool {
    follows_from(line, others, adds_up_to)
}

pub(crate) fn adds_up_to(total: f64, parts: &[f64]) -> bool {
    is_near_sum(total, parts.iter().sum(), parts.iter().map(|it| it.abs()).sum())
}

/// Whether a total is the `sum` of parts whose magnitudes add up to `size`, but for rounding.
pub(crate) fn is_near_sum(total: f64, sum: f64, size: f64) -> bool {
    (total - sum).abs() <= ROUNDING * size
}

/// How many of a total's numbers need not fit, as where it crosses a column of years.
pub(crate) fn spare(numbers: usize) -> usize {
    (numbers / 5).min(16)
}

/// Whether `line` holds the means of two or more `others`, to a fiftieth of their spread.
pub(crate) fn is_mean(line: &[f64], others: Across) -> bool {
    follows_from(line, others, |found, parts| {
        let mean = parts.iter().sum::<f64>() / parts.len() as f64;
        (found - mean).abs() < Span::of(parts.iter().copied()).width() / 50.0
    })
}

/// Whether three different numbers of `line` fit the others in their places, and all but the [`spare`].
pub(crate) fn follows_from(line: &[f64], others: Across, fits: fn(f64, &[f64]) -> bool) -> bool {
    let mut spare = spare(numbers(line.iter().copied()).len());
    let mut fitting = Vec::new();
    for (place, &number) in line.iter().enumerate().filter(|(_, number)| !number.is_nan()) {
        if fits(number, &numbers(others(place))) {
            fitting.push(number);
        } else if spare == 0 {
            return false;
        } else {
            spare -= 1;
        }
    }
    distinct(&fitting) >= 3 && others(0).len() > 1
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY }
    }
}

impl Span {
    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, number: f64) -> Self {
        Self { low: self.low.min(number), high: self.high.max(number) }
    }

    pub fn contains(self, number: f64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    fn width(self) -> f64 {
        self.high - self.low
    }

    /// The largest magnitude, which is infinite if there are no numbers.
    pub fn scale(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Whether the gap to `number` is over three quarters of the largest magnitude. So a total of
    /// 1.8 times the largest cell is far.
    pub fn is_far_from(self, number: f64) -> bool {
        let gap = 0.75 * self.scale();
        number > self.high + gap || number < self.low - gap
    }
}
