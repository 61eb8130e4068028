//! What a table remembers from one chunk to the next.

/// What the lines so far have shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableTally {
    /// The line of the last row that was not empty.
    pub last_row: Option<usize>,
    /// The fewest fields in such a row, and the last line that had so few.
    pub shortest: Option<(usize, usize)>,
    /// The most fields in such a row.
    pub longest: usize,
    /// The empty rows at the very end, which are data only if more follows.
    pub empty_rows: usize,
    blank_lines: usize,
    /// How many of the blank lines are at the very end.
    last_blank_lines: usize,
    /// Rows of totals dropped.
    pub totals: usize,
    /// How many of those are at the very end.
    pub last_totals: usize,
    /// Whether a row had a cell after what looked like a final separator.
    pub last_column_used: bool,
    /// Whether a row did without that separator.
    pub last_column_missing: bool,
}

impl TableTally {
    /// Counts a row that is not empty.
    pub fn add_row(&mut self, line: usize, fields: usize) {
        (self.last_row, self.longest) = (Some(line), self.longest.max(fields));
        if self.shortest.is_none_or(|(fewest, _)| fields <= fewest) {
            self.shortest = Some((fields, line));
        }
        (self.empty_rows, self.last_blank_lines, self.last_totals) = (0, 0, 0);
    }

    pub fn add_blank_lines(&mut self, count: usize) {
        self.blank_lines += count;
        self.last_blank_lines += count;
    }

    /// The blank lines that have data below them.
    pub fn inner_blank_lines(&self) -> usize {
        self.blank_lines - self.last_blank_lines
    }

    /// Joins two tallies, as [`Tally::followed_by`](super::Tally::followed_by) does. `next` has
    /// counted its lines as if the first `lines` were not there.
    pub fn followed_by(self, next: Self, lines: usize) -> Option<Self> {
        let at_end = |own, next_ones| next_ones + if next.last_row.is_some() { 0 } else { own };
        let shortest = next.shortest.map(|(fields, line)| (fields, lines + line));
        let sum = Self {
            last_row: next.last_row.map(|line| lines + line).or(self.last_row),
            shortest: shortest.into_iter().chain(self.shortest).min_by_key(|&(fields, _)| fields),
            longest: self.longest.max(next.longest),
            last_totals: at_end(self.last_totals, next.last_totals),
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
