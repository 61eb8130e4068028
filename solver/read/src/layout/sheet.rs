//! The first rows of a table, as rows and columns of fields.

use std::ops::Range;

use polysum_grid::error::Result;

use super::head::Head;
use super::profile::{Profile, typical_row};
use super::series::Series;
use crate::text::fields::{Field, Fields};
use crate::text::lines::Line;

/// The most rows that the rules look at, and the most fields of each.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_FIELDS: usize = 64;

pub(super) struct Sheet<'s> {
    pub head: &'s Head<'s>,
    pub typical: &'s Profile<'s>,
    /// The position of the line below the size line, or 0 without one.
    pub start: usize,
    /// The head's lines, and more of those that follow them.
    pub rows: Vec<Line<'s>>,
    /// Where the rows end, above any footer.
    bottom: usize,
}

impl<'s> Sheet<'s> {
    pub fn new(head: &'s Head<'s>, start: usize) -> Result<Self> {
        let typical = typical_row(&head.lines[start..]).ok_or_else(|| head.no_numbers())?;
        // Below a size line, little is left to decide.
        let more = if start > 0 { 0 } else { SAMPLE_ROWS };
        let rows: Vec<_> = head.rows_from(0).take(head.lines.len() + more).collect();
        let fits = |row: &Line| {
            let [count, filled] = Fields::new(&row.text, head.separator).lengths();
            count >= typical.filled && filled <= typical.count
        };
        let bottom = rows.iter().rposition(fits).map_or(0, |last| last + 1);
        Ok(Self { head, typical, start, rows, bottom })
    }

    pub fn has_size(&self) -> bool {
        self.start > 0
    }

    fn fields(&self, row: usize) -> Fields<'_> {
        Fields::new(&self.rows[row].text, self.head.separator)
    }

    pub fn row(&self, row: usize, columns: Range<usize>) -> Series<'_> {
        Series::new(
            self.fields(row).take(columns.end).skip(columns.start).take(SAMPLE_FIELDS),
            self.head.separator,
        )
    }

    /// The fields of a column from the row `top` on, but for empty ones and rows of totals.
    pub fn column(&self, column: usize, top: usize) -> Series<'_> {
        let rows = (top..self.bottom).map(|row| self.fields(row));
        let rows = rows
            .filter(|fields| column == 0 || !fields.clone().next().is_some_and(Field::is_total));
        let fields = rows.filter_map(|mut fields| fields.nth(column));
        Series::new(fields.filter(|field| !field.text.is_empty()), self.head.separator)
    }

    /// The x and y of each row, if the last three columns were x, y and a value.
    pub fn coordinates(&self, top: usize) -> Option<Vec<[f64; 2]>> {
        let [x, y] = [3, 2].map(|back| self.column(self.typical.count - back, top).values);
        (x.len() == y.len()).then(|| x.into_iter().zip(y).map(<[f64; 2]>::from).collect())
    }
}
