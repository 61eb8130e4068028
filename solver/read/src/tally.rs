//! What the decoders carry from one chunk to the next.

mod table;

pub(crate) use table::TableTally;

/// What a run of chunks has shown. It can be worked out for each chunk by itself, and then joined.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// Line ends passed.
    pub lines: usize,
    /// Cells decoded, holes included.
    pub cells: usize,
    /// Whether a cell was a decimal.
    pub decimal: bool,
    /// Whether a cell was an integer that an `f64` would round.
    pub beyond_f64: bool,
    /// Whether a cell was read with a decimal point, and whether one was with a decimal comma.
    pub marks: [bool; 2],
    /// Whether the list, raster or range has ended, so that what follows is not read as cells.
    pub closed: bool,
    pub table: TableTally,
}

impl Tally {
    /// Adds the tally of the next chunk alone. Returns `None` if the two contradict each other.
    pub fn followed_by(self, next: Self) -> Option<Self> {
        let sum = Self {
            lines: self.lines + next.lines,
            cells: self.cells + next.cells,
            decimal: self.decimal || next.decimal,
            beyond_f64: self.beyond_f64 || next.beyond_f64,
            marks: [0, 1].map(|mark| self.marks[mark] || next.marks[mark]),
            closed: next.closed,
            table: self.table.followed_by(next.table, self.lines)?,
        };
        let is_inexact = sum.decimal && sum.beyond_f64;
        (!self.closed && !is_inexact && sum.marks != [true; 2]).then_some(sum)
    }
}
