//! What the decoders carry from one chunk to the next.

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
    /// Whether a row had a cell in a provisional column, and whether one did without that column.
    pub last_column: [bool; 2],
    /// Whether the list, raster or range has ended, so that what follows is not read as cells.
    pub closed: bool,
}

impl Tally {
    /// Adds the tally of the next chunk alone. Returns `None` if the two contradict each other.
    pub fn followed_by(self, next: Self) -> Option<Self> {
        let either = |own: [bool; 2], next: [bool; 2]| [own[0] || next[0], own[1] || next[1]];
        let sum = Self {
            lines: self.lines + next.lines,
            cells: self.cells + next.cells,
            decimal: self.decimal || next.decimal,
            beyond_f64: self.beyond_f64 || next.beyond_f64,
            marks: either(self.marks, next.marks),
            last_column: either(self.last_column, next.last_column),
            closed: next.closed,
        };
        let clashes = [[sum.decimal, sum.beyond_f64], sum.marks, sum.last_column];
        (!self.closed && !clashes.contains(&[true; 2])).then_some(sum)
    }
}
