//! The least and the greatest of some numbers, and what lies far beyond them.

use polysum_grid::Stored;

/// A number is far from others if the gap is more than this share of their largest magnitude. So a
/// total of 1.8 times the largest cell is far.
const FAR: f64 = 0.75;

/// What some cells hold.
#[derive(Clone)]
pub(super) struct Spread {
    /// The least and the greatest number, not counting `nines`.
    low: f64,
    high: f64,
    /// The numbers that are all nines, and were not near the others when they came.
    pub nines: Vec<f64>,
    /// How many numbers were added.
    pub count: usize,
}

impl Default for Spread {
    fn default() -> Self {
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY, nines: Vec::new(), count: 0 }
    }
}

impl Spread {
    pub fn add<L: Stored>(&mut self, cells: &[L]) {
        for cell in cells.iter().filter(|cell| !cell.is_hole()) {
            let value = cell.value().to_f64();
            self.count += 1;
            if value < self.low || value > self.high {
                self.widen(value);
            }
        }
    }

    pub fn join(&mut self, other: &Self) {
        (self.low, self.high) = (self.low.min(other.low), self.high.max(other.high));
        self.count += other.count;
        other.nines.iter().for_each(|&value| self.widen(value));
    }

    fn widen(&mut self, value: f64) {
        let is_apart = || self.is_empty() || self.is_marker(value);
        if !(count_nines(value) > 0 && is_apart()) {
            (self.low, self.high) = (self.low.min(value), self.high.max(value));
        } else if !self.nines.contains(&value) {
            self.nines.push(value);
        }
    }

    /// Whether it has no numbers but for `nines`.
    fn is_empty(&self) -> bool {
        self.low > self.high
    }

    /// The largest magnitude.
    pub fn scale(&self) -> f64 {
        if self.is_empty() { 0.0 } else { self.low.abs().max(self.high.abs()) }
    }

    /// Whether adding these cells would change nothing but the count. This loop is vectorised.
    pub fn holds<L: Stored + PartialOrd>(&self, cells: &[L]) -> bool {
        let Some(&first) = cells.iter().find(|cell| !cell.is_hole()) else { return true };
        let widen = |[low, high]: [L; 2], cell: L| {
            let is_lower = (cell < low) & !cell.is_hole();
            [if is_lower { cell } else { low }, if cell > high { cell } else { high }]
        };
        let (groups, rest) = cells.as_chunks::<16>();
        let (mut lows, mut highs) = ([first; 16], [first; 16]);
        for group in groups {
            for lane in 0..16 {
                [lows[lane], highs[lane]] = widen([lows[lane], highs[lane]], group[lane]);
            }
        }
        let ends = lows.iter().chain(&highs).chain(rest).copied().fold([first; 2], widen);
        ends.iter().all(|end| (self.low..=self.high).contains(&end.value().to_f64()))
    }

    /// Whether all of the numbers from `low` to `high` lie far beyond these.
    fn is_far(&self, low: f64, high: f64) -> bool {
        let gap = FAR * self.scale();
        !self.is_empty() && (low > self.high + gap || high < self.low - gap)
    }

    /// Whether a number that is all nines stands out. Among rainfalls, −99.9 does so by its sign.
    pub fn is_marker(&self, value: f64) -> bool {
        let is_only_negative = value < 0.0 && self.low >= 0.0 && !self.is_empty();
        self.is_far(value, value) || (is_only_negative && count_nines(value) > 1)
    }

    /// Whether all that `edge` holds lies far beyond these numbers.
    pub fn is_far_from(&self, edge: &Self) -> bool {
        (edge.is_empty() || self.is_far(edge.low, edge.high))
            && edge.nines.iter().all(|&value| self.is_marker(value))
    }

    /// Whether `edge` comes so near these numbers that no further cells can make it far.
    pub fn meets(&self, edge: &Self) -> bool {
        !edge.is_empty() && edge.low <= self.high && edge.high >= self.low
    }
}

/// The digits of a number such as −9999 or 99.9, and 0 for any other. A plain 9 is too common.
fn count_nines(value: f64) -> usize {
    let (magnitude, mut power) = (value.abs(), 10.0);
    while power <= magnitude && power < 1e15 {
        power *= 10.0;
    }
    // This cheap test spares nearly all numbers the printing.
    if !(0.9 * power..power).contains(&magnitude) || (value > 0.0 && value < 9.5) {
        return 0;
    }
    let is_near = |places| (power - 0.1_f64.powi(places) - magnitude).abs() < 1e-9;
    let digits = if (0..7).any(is_near) { magnitude.to_string() } else { String::new() };
    let digits = digits.replace('.', "");
    if digits.bytes().all(|digit| digit == b'9') { digits.len() } else { 0 }
}
