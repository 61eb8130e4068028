//! What every decoder counts, from one chunk to the next.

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
}

/// What is known of a run of chunks, and can be worked out for each chunk by itself.
pub(crate) trait Join: Copy + Default + Send {
    /// Adds what was learnt from the next chunk alone, unless that contradicts what came before.
    fn followed_by(self, next: Self) -> Option<Self>;
}

impl Join for Tally {
    fn followed_by(self, next: Self) -> Option<Self> {
        let sum = Self {
            lines: self.lines + next.lines,
            cells: self.cells + next.cells,
            decimal: self.decimal || next.decimal,
            beyond_f64: self.beyond_f64 || next.beyond_f64,
            marks: [0, 1].map(|mark| self.marks[mark] || next.marks[mark]),
        };
        (!(sum.decimal && sum.beyond_f64) && sum.marks != [true; 2]).then_some(sum)
    }
}

/// Whether the grid has closed, so that what follows is no longer read as cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Closed(pub bool);

impl Join for Closed {
    fn followed_by(self, next: Self) -> Option<Self> {
        (!self.0).then_some(next)
    }
}

impl Join for () {
    fn followed_by(self, (): Self) -> Option<Self> {
        Some(())
    }
}
