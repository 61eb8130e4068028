//! All that a reader remembers from one chunk to the next.

#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the input")]
pub(crate) struct Tally {
    /// Line ends passed.
    pub lines: usize,
    /// Cells decoded, holes included.
    pub cells: usize,
    /// How many of those are in empty rows at the very end, which are data only if more follows.
    pub empty_cells: usize,
    /// Rows of totals dropped.
    pub totals: usize,
    /// Whether a cell was a decimal.
    pub decimal: bool,
    /// Whether a cell was an integer that an `f64` would round.
    pub beyond_f64: bool,
    /// Whether a cell was read with a decimal point, and whether one was with a decimal comma.
    pub marks: [bool; 2],
    /// Whether a row had a cell after what looked like a final separator.
    pub last_column_used: bool,
    /// Whether a row did without that separator.
    pub last_column_missing: bool,
    /// Whether the last bracket has closed.
    pub closed: bool,
}

impl Tally {
    /// The tally after a chunk that was decoded from an empty one, unless it has to be decoded
    /// again because of what came before.
    pub fn followed_by(&self, next: &Self, promised: Option<usize>) -> Option<Self> {
        let only_empty_rows = next.cells == next.empty_cells;
        let sum = Self {
            lines: self.lines + next.lines,
            cells: self.cells + next.cells,
            empty_cells: next.empty_cells + if only_empty_rows { self.empty_cells } else { 0 },
            totals: self.totals + next.totals,
            decimal: self.decimal || next.decimal,
            beyond_f64: self.beyond_f64 || next.beyond_f64,
            marks: [0, 1].map(|mark| self.marks[mark] || next.marks[mark]),
            last_column_used: self.last_column_used || next.last_column_used,
            last_column_missing: self.last_column_missing || next.last_column_missing,
            closed: next.closed,
        };
        let conflict = self.closed
            || promised.is_some_and(|promised| sum.cells > promised)
            || (sum.decimal && sum.beyond_f64)
            || sum.marks == [true; 2]
            || (sum.last_column_used && sum.last_column_missing);
        (!conflict).then_some(sum)
    }
}
