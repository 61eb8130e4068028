//! What a table remembers from one chunk to the next.

/// What the lines so far have shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableTally {
    /// Whether a row was not empty.
    filled_row: bool,
    /// The empty rows at the very end, which are data only if more follows.
    pub empty_rows: usize,
    blank_lines: usize,
    /// How many of the blank lines are at the very end.
    last_blank_lines: usize,
    /// Rows of totals dropped.
    pub totals: usize,
    /// Whether a row had a cell after what looked like a final separator.
    pub last_column_used: bool,
    /// Whether a row did without that separator.
    pub last_column_missing: bool,
}

impl TableTally {
    pub fn add_row(&mut self, is_empty: bool) {
        if is_empty {
            self.empty_rows += 1;
        } else {
            (self.filled_row, self.empty_rows, self.last_blank_lines) = (true, 0, 0);
        }
    }

    pub fn add_blank_lines(&mut self, count: usize) {
        self.blank_lines += count;
        self.last_blank_lines += count;
    }

    /// The blank lines that have data below them.
    pub fn inner_blank_lines(&self) -> usize {
        self.blank_lines - self.last_blank_lines
    }

    /// Joins two tallies, as [`Tally::followed_by`](super::Tally::followed_by) does.
    pub fn followed_by(self, next: Self) -> Option<Self> {
        let at_end = |own, next_ones| next_ones + if next.filled_row { 0 } else { own };
        let sum = Self {
            filled_row: self.filled_row || next.filled_row,
            empty_rows: at_end(self.empty_rows, next.empty_rows),
            blank_lines: self.blank_lines + next.blank_lines,
            last_blank_lines: at_end(self.last_blank_lines, next.last_blank_lines),
            totals: self.totals + next.totals,
            last_column_used: self.last_column_used || next.last_column_used,
            last_column_missing: self.last_column_missing || next.last_column_missing,
        };
        (!(sum.last_column_used && sum.last_column_missing)).then_some(sum)
    }
}
