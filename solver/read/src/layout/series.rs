//! The patterns that numbers have when they label rows or columns.

use std::fmt;

use polysum_grid::Value;

use crate::settings::Decimal;
use crate::text::fields::{Field, Separator};
use crate::text::plain::plain_field;
use crate::text::spelling::{Parsed, YEARS, natural, parse};

/// The fields of one row or column, without totals.
pub(super) struct Series<'a> {
    pub fields: Vec<Field<'a>>,
    /// Their values, or none unless all are numbers.
    pub values: Vec<f64>,
}

impl<'a> Series<'a> {
    pub fn new(fields: impl Iterator<Item = Field<'a>>, separator: Separator) -> Self {
        let fields: Vec<_> = fields.filter(|field| !field.is_total()).collect();
        let values = [Decimal::Point, Decimal::Comma].into_iter().find_map(|mark| {
            let value = |&field: &Field| {
                plain_field(field.text, None)
                    .map(Value::to_f64)
                    .or_else(|| parse(field, separator, mark).map(Parsed::to_f64))
            };
            fields.iter().map(value).collect()
        });
        Self { fields, values: values.unwrap_or_default() }
    }

    fn steps(&self) -> impl Iterator<Item = f64> {
        self.values.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// The first value and the step, if two or more plain integers go by exactly even steps.
    pub fn count(&self) -> Option<(usize, i64)> {
        let step = self.steps().next()? as i64;
        let is_count = self.steps().all(|other| other as i64 == step) && self.is_natural();
        is_count.then_some((self.values[0] as usize, step))
    }

    pub fn is_natural(&self) -> bool {
        self.fields.iter().all(|&field| natural(field).is_some())
    }

    /// Whether the fields are numbers or dates, as in `48.1, -3` or `2020-01, 2020-02`.
    pub fn is_numbers_or_dates(&self) -> bool {
        let starts_with_year = |field: &Field| {
            field.text.get(..4).is_some_and(|year| year.iter().all(u8::is_ascii_digit))
        };
        !self.values.is_empty()
            || (self.fields.len() > 1 && self.fields.iter().all(starts_with_year))
    }

    /// Whether the values are like `2019, 2020`, or three or more years in steps of 1, 2, 5 or 10.
    pub fn counts_years(&self) -> bool {
        let is_regular =
            |step: i64| step == 1 || (self.values.len() > 2 && [1, 2, 5, 10].contains(&step.abs()));
        self.count().is_some_and(|(_, step)| is_year(self.values[0]) && is_regular(step))
    }

    /// Whether five years follow one another somewhere, in either direction.
    pub fn has_five_years_in_a_row(&self) -> bool {
        let steps: Vec<_> = self.steps().map(|step| step as i64).collect();
        self.holds_years() && steps.windows(4).any(|run| run == [1; 4] || run == [-1; 4])
    }

    /// Whether the values are years in any order, as in `1931, 1932, 1931`.
    pub fn holds_years(&self) -> bool {
        self.values.len() > 1 && self.values.iter().all(|&value| is_year(value))
    }

    /// Whether three or more values go in even steps but for rounding, as in `0.33, 0.67, 1`.
    pub fn is_evenly_spaced(&self) -> bool {
        let [first, _, .., last] = self.values[..] else { return false };
        let step = (last - first) / (self.values.len() - 1) as f64;
        // This cheap test rejects most series before their digits are counted.
        if (first + step - self.values[1]).abs() >= step.abs() {
            return false;
        }
        // The longest values show where the writer rounded. An `f32` has about seven digits.
        let precision = |(field, value): (&Field, &f64)| {
            let mantissa = field.text.iter().take_while(|byte| !byte.is_ascii_alphabetic());
            let digits =
                mantissa.filter(|byte| byte.is_ascii_digit()).skip_while(|&&digit| digit == b'0');
            (digits.take(7).count() as i32, value.abs().to_bits())
        };
        let precisions = self.fields.iter().zip(&self.values).map(precision);
        let (digits, size) = precisions.max().unwrap_or_default();
        let scientific = format!("{:e}", f64::from_bits(size));
        let power = scientific.split_once('e').and_then(|(_, power)| power.parse().ok());
        let last_place = 10_f64.powi(power.unwrap_or(0) + 1 - digits);
        // Between a few coarse values, rounding could explain any steps.
        let is_fine = step.abs() >= 10.0 * last_place
            || (self.values.len() > 5 && step.abs() > 2.0 * last_place);
        let error = if is_fine { 0.99 * last_place } else { 1e-6 * step.abs() };
        let fits =
            |(index, value): (usize, &f64)| (first + step * index as f64 - value).abs() < error;
        self.values.iter().enumerate().all(fits)
    }

    /// Whether the values only rise or only fall, as in `48.1, 48.4, 49`.
    pub fn is_in_order(&self) -> bool {
        self.values.len() > 1
            && (self.steps().all(|step| step > 0.0) || self.steps().all(|step| step < 0.0))
    }

    /// Whether fields repeat side by side, as an outer level of labels does: `A, A, B, B`.
    pub fn repeats(&self) -> bool {
        self.fields.windows(2).any(|pair| pair[0].text == pair[1].text || pair[1].text.is_empty())
    }

    /// Whether the series cycles, as an inner level of labels does: `10, 25, 10, 25`.
    pub fn cycles(&self) -> bool {
        let gap = self.fields.iter().skip(1).position(|field| field.text == self.fields[0].text);
        let (values, period) = (&self.values, gap.map_or(0, |gap| gap + 1));
        period > 1 && 2 * period <= values.len() && values.starts_with(&values[period..])
    }
}

fn is_year(value: f64) -> bool {
    YEARS.contains(&value) && value.fract() == 0.0
}

/// The first few values.
impl fmt::Display for Series<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields.iter().take(3).try_for_each(|field| write!(f, "{:.12}, ", field.label()))?;
        f.write_str("…")
    }
}
