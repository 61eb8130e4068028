//! A sample of a table of any size: the numbers where its first and last rows meet its first and last
//! columns. A doubt only ever leads to a question, so it needs no more.

use polysum_grid::{Cells, Stored, with_cells};

use crate::decoder::Rows;

/// How many of the first rows and columns are kept, and how many of the last.
const FIRST: usize = 240;
const LAST: usize = 16;

#[derive(Default)]
pub(super) struct Corners {
    /// In the order of the table. Rows of nothing but holes are left out.
    pub rows: Vec<KeptRow>,
}

pub(super) struct KeptRow {
    /// Its row in the grid, counted from 0.
    pub index: usize,
    /// Its line in the text, counted from 1.
    pub line: usize,
    pub label: Option<String>,
    cells: Cells,
}

impl Corners {
    /// Takes the first `count` of some rows, which follow so many rows and lines.
    pub fn add(&mut self, rows: &Rows, count: usize, width: usize, [above, lines]: [usize; 2]) {
        let cells = |row: usize| rows.cells.view().slice(row * width..(row + 1) * width);
        let has_number = |&row: &usize| (0..width).any(|it| cells(row).get(it, true).is_some());
        let mut found = (0..count).filter(has_number);
        let mut kept: Vec<_> = found.by_ref().take(FIRST.saturating_sub(self.rows.len())).collect();
        kept.extend(found.rev().take(LAST));
        kept.sort_unstable();
        self.rows.extend(kept.into_iter().map(|row| {
            let mut kept = Cells::default();
            for part in kept_columns(width) {
                kept.extend(cells(row).slice(part));
            }
            let (index, line) = (above + row, lines + rows.sources.lines[row]);
            KeptRow { index, line, label: rows.labels.get(row).cloned(), cells: kept }
        }));
        if self.rows.len() > FIRST + LAST {
            self.rows.drain(FIRST..self.rows.len() - LAST);
        }
    }
}

impl KeptRow {
    /// The cells in the [`kept_columns`], with NaN for a hole.
    pub fn values(&self) -> Vec<f64> {
        with_cells!(self.cells.view(), cells => {
            cells.iter().map(|it| if it.is_hole() { f64::NAN } else { it.value().to_f64() }).collect()
        })
    }
}

/// The first and the last columns of a table of this width.
pub(super) fn kept_columns(width: usize) -> [std::ops::Range<usize>; 2] {
    let first = FIRST.min(width);
    [0..first, width.saturating_sub(LAST).max(first)..width]
}
