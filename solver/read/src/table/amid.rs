//! Finds the totals and subtotals that stand amid the data under ordinary names.

use polysum_grid::{Cells, Value};

use super::ledger::MOST_PARTS;
use super::sample::Axis;
use crate::decoder::Rows;
use crate::question::series::{self, numbers};

/// The most cells of a table that is held whole. In a larger one, only a sample is looked at.
const MOST_HELD: usize = 1 << 20;
/// The different numbers that a total needs.
const LEAST_NUMBERS: usize = 3;

/// A labelled table's rows, but for those of nothing but holes.
#[derive(Default)]
pub(super) struct Held {
    cells: Cells,
    /// The row of the grid and the line of the text for each, counted from the row before.
    steps: Vec<[u32; 2]>,
    last: [usize; 2],
    width: usize,
}

impl Held {
    /// Takes the first `count` of some rows, which follow so many rows and lines. Returns `None` once
    /// the table is too large.
    pub fn with(
        mut self,
        rows: &Rows,
        count: usize,
        width: usize,
        [above, lines]: [usize; 2],
    ) -> Option<Self> {
        self.width = Some(width).filter(|&width| width >= LEAST_NUMBERS)?;
        for row in (0..count).filter(|&row| rows.has_number(row, width)) {
            (self.cells.len() + width <= MOST_HELD).then_some(())?;
            self.cells.try_extend(rows.row(row, width), MOST_HELD).ok()?;
            let place = [above + row, lines + rows.sources.lines[row]];
            let [down, on] = [0, 1].map(|it| u32::try_from(place[it] - self.last[it]).ok());
            self.steps.push([down?, on?]);
            self.last = place;
        }
        Some(self)
    }

    /// The row of the grid, and the line of the text, for each row.
    pub fn places(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.steps.iter().scan([0, 0], |place, step| {
            *place = [0, 1].map(|it| place[it] + step[it] as usize);
            Some(*place)
        })
    }

    pub fn cell(&self, row: usize, column: usize) -> f64 {
        self.cells.view().get(row * self.width + column, true).map_or(f64::NAN, Value::to_f64)
    }
}

/// Finds the rows or columns that are the sum of some others, in a table of this size. `cell` gives
/// NaN for a hole.
pub(super) fn totals(
    axis: Axis,
    size: [usize; 2],
    cell: impl Fn(usize, usize) -> f64,
) -> Vec<usize> {
    let cell = |line, place| if axis == Axis::Rows { cell(line, place) } else { cell(place, line) };
    let lines = Lines { count: size[axis as usize], length: size[axis.other() as usize], cell };
    let grand_total = lines.grand_total();
    let is_total = |&line: &usize| Some(line) == grand_total || lines.is_subtotal(line);
    let mut found: Vec<_> = (0..lines.count).filter(is_total).collect();
    // The total of a table with subtotals is the sum of those, and half the sum of all the others.
    if found.len() > 1 {
        let of_subtotals = (0..lines.count).find(|&line| {
            found.binary_search(&line).is_err()
                && lines.is_sum_of_first(line, &found.iter().copied())
        });
        found.extend(of_subtotals);
        found.sort_unstable();
    }
    found
}

struct Lines<F> {
    count: usize,
    length: usize,
    cell: F,
}

impl<F: Fn(usize, usize) -> f64> Lines<F> {
    /// The line that is the sum of all the others, but for rounding.
    fn grand_total(&self) -> Option<usize> {
        // Such a line is half of the sum of all, in one of the first places at least.
        let mut candidates =
            (0..self.length.min(series::spare(self.length) + 1)).filter_map(|place| {
                let half = (0..self.count).map(|line| self.part(line, place)).sum::<f64>() / 2.0;
                let distance = |line: &usize| (self.part(*line, place) - half).abs();
                (0..self.count).min_by(|a, b| distance(a).total_cmp(&distance(b)))
            });
        candidates.find(|&line| {
            let others = |place| {
                (0..self.count).filter(|&it| it != line).map(|it| (self.cell)(it, place)).collect()
            };
            // Many parts of both signs are large beside their sum, so only the total sets the scale.
            series::follows_from(&self.line(line), &others, |total, parts| {
                series::is_near_sum(total, parts.iter().sum(), total.abs())
            })
        })
    }

    /// Whether a line is the exact sum of those right before or after it, or of the first few.
    fn is_subtotal(&self, line: usize) -> bool {
        (self.is_sum_of_first(line, &(0..line).rev())
            || self.is_sum_of_first(line, &(0..line))
            || self.is_sum_of_first(line, &(line + 1..self.count)))
            && series::distinct(&numbers(self.line(line))) >= LEAST_NUMBERS
    }

    /// Whether a line is the exact sum of the first two or more `parts`.
    fn is_sum_of_first(&self, line: usize, parts: &(impl Iterator<Item = usize> + Clone)) -> bool {
        let is_met =
            |total: f64, sum: f64| total.is_nan() || (total - sum).abs() <= 1e-9 * sum.abs();
        let adds_up = |count| {
            let sum = |place| parts.clone().take(count).map(|part| self.part(part, place)).sum();
            let has_number =
                |&part: &usize| (0..self.length).any(|it| !(self.cell)(part, it).is_nan());
            (0..self.length).all(|place| is_met((self.cell)(line, place), sum(place)))
                && parts.clone().take(count).filter(has_number).count() > 1
        };
        // One place rules out nearly every count.
        let Some(place) = (0..self.length).find(|&it| self.part(line, it) != 0.0) else {
            return false;
        };
        let (total, mut sum) = ((self.cell)(line, place), 0.0);
        (1..=MOST_PARTS).zip(parts.clone()).any(|(count, part)| {
            sum += self.part(part, place);
            is_met(total, sum) && adds_up(count)
        })
    }

    fn line(&self, line: usize) -> Vec<f64> {
        (0..self.length).map(|place| (self.cell)(line, place)).collect()
    }

    /// A cell as it counts in a sum.
    fn part(&self, line: usize, place: usize) -> f64 {
        Some((self.cell)(line, place)).filter(|cell| !cell.is_nan()).unwrap_or(0.0)
    }
}
