//! Where the rows of a table stood in its text.

use std::mem::take;

/// Where the rows of a chunk stood in the text, and what stood between them.
#[derive(Default)]
pub(crate) struct RowSources {
    /// The line of each row, counted from 1 at the start of the chunk.
    pub lines: Vec<usize>,
    /// The other lines, each with the number of the chunk's rows above it.
    pub skipped: Vec<(usize, Skipped)>,
    /// The rows of empty cells above the first row, which are only counted.
    pub empty_above: usize,
    /// The same below the last row. They belong to the grid only if data follows.
    pub empty_below: usize,
    /// Whether decoding failed at a line that may well lie below the table.
    pub ends_in_misfit: bool,
}

#[derive(PartialEq)]
pub(crate) enum Skipped {
    Blank,
    Total,
    /// A line of words, which is a footer unless data follows.
    Words {
        line: usize,
        shown: String,
    },
}

impl RowSources {
    pub fn clear(&mut self) {
        self.lines.clear();
        *self = Self { lines: take(&mut self.lines), ..Self::default() };
    }

    /// Notes a line that is not a row. Of blank lines or lines of words in a row, the first will do.
    pub fn skip(&mut self, line: Skipped) {
        let (row, kind) = (self.lines.len(), std::mem::discriminant(&line));
        let mut latest = self.skipped.iter().rev().take(3).filter(|(above, _)| *above == row);
        if line == Skipped::Total || !latest.any(|(_, it)| std::mem::discriminant(it) == kind) {
            self.skipped.push((row, line));
        }
    }
}
