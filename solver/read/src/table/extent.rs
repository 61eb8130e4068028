//! Where a table's rows lie among the lines of its text, and the range that holds a part of them.

use std::collections::BTreeSet;
use std::ops::Range;

use polysum_grid::Rect;

use super::layout::Layout;
use crate::range::{Address, SheetRange};

#[derive(Default)]
pub(super) struct Extent {
    /// The rows so far, without the empty ones at the end.
    pub rows: usize,
    /// The line of the first row.
    pub top: Option<usize>,
    /// Where rows of numbers were dropped, such as totals.
    pub totals: Gaps,
    /// Whether the text goes on below the last row, with a footer or with a mistake.
    pub has_text_below: bool,
}

/// A part of the grid, and the lines of its first and its last row.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part {
    pub cells: Rect,
    pub lines: [usize; 2],
}

impl Extent {
    /// The range that holds a part of a grid of this width, unless totals were dropped from amid it.
    /// It may take in those that are `unproved`, each of which is given by the rows above it.
    pub fn range(
        &self,
        layout: &Layout,
        width: usize,
        part: Part,
        unproved: &BTreeSet<usize>,
    ) -> Option<SheetRange> {
        let Part { cells, lines: [top, bottom] } = part;
        let [left, right] = [cells.start[1], cells.end[1] - 1].map(|it| layout.field_of(it));
        let has_more_below = self.has_text_below || self.totals.places.last() == Some(&self.rows);
        let bottom = (has_more_below || cells.end[0] < self.rows).then_some(bottom);
        let is_rightmost = cells.end[1] == width && layout.ends_in_cells();
        let unproved =
            unproved.iter().filter(|&&it| cells.start[0] < it && it < cells.end[0]).count();
        let is_whole =
            self.totals.amid(cells.rows()) <= unproved && right - left + 1 == cells.size()[1];
        let right = (bottom.is_some() || !is_rightmost).then_some(right);
        is_whole.then_some(SheetRange { first: Address { line: top, column: left }, right, bottom })
    }
}

/// The places between rows where lines of one kind were skipped.
#[derive(Default)]
pub(super) struct Gaps {
    count: usize,
    /// The number of rows above each of the first few, and above the last.
    places: Vec<usize>,
}

impl Gaps {
    pub fn add(&mut self, rows_above: usize) {
        if self.places.last() != Some(&rows_above) {
            self.count += 1;
            self.places.truncate(32);
            self.places.push(rows_above);
        }
    }

    /// How many of them lie between two of these rows, at most.
    pub fn amid(&self, rows: Range<usize>) -> usize {
        self.count - self.places.iter().filter(|&&it| it <= rows.start || it >= rows.end).count()
    }
}
