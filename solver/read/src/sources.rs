//! Where the rows of a table stood in its text.

use std::mem::take;

/// Where the rows of a chunk stood in the text, and what stood between them.
#[derive(Default)]
pub(crate) struct RowSources {
    /// The line of each row, counted from 1 at the start of the chunk.
    pub lines: Vec<usize>,
    /// The other lines, each with the number of the chunk's rows above it.
    pub skipped: Vec<(usize, Skipped)>,
    /// In a table with a `%` or a currency sign, the line of each row, the columns of its numbers but
    /// for 0, and whether each has the sign.
    pub signs: Vec<(usize, Vec<(usize, bool)>)>,
    /// The rows of empty cells above the first row, which are only counted.
    pub empty_above: usize,
    /// The same below the last row. They belong to the grid only if data follows.
    pub empty_below: usize,
    /// Whether decoding failed at a line that may well lie below the table.
    pub ends_in_misfit: bool,
}

pub(crate) enum Skipped {
    Blank,
    /// The column labels once more.
    Names,
    Total(Total),
    /// A line of words, which is a footer unless data follows.
    Words {
        line: usize,
        shown: String,
    },
}

/// A line that is named `Total` or the like.
pub(crate) struct Total {
    /// Its line of the text, or its column.
    pub place: usize,
    pub name: String,
    /// Whether the name is the line's own label, rather than a second one or a remark.
    pub is_own_label: bool,
    /// Its first few cells, with NaN for a hole.
    pub cells: Vec<f64>,
}

impl RowSources {
    pub fn clear(&mut self) {
        self.lines.clear();
        *self = Self { lines: take(&mut self.lines), ..Self::default() };
    }

    /// Notes a line that is not a row. Of a kind other than totals, the first in a row will do.
    pub fn skip(&mut self, line: Skipped) {
        let (row, kind) = (self.lines.len(), std::mem::discriminant(&line));
        let mut latest = self.skipped.iter().rev().take(3).filter(|(above, _)| *above == row);
        if matches!(line, Skipped::Total(_))
            || !latest.any(|(_, it)| std::mem::discriminant(it) == kind)
        {
            self.skipped.push((row, line));
        }
    }
}
