//! The `%` or currency sign of a table: which it is, and whether all the cells of the data have it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Result};

use super::layout::{Bounds, Layout};
use super::onion::DEEPEST;
use super::sample::Axis;
use super::sheet::{Content, Record};
use crate::range::letters;
use crate::settings::Settings;

/// The commonest sign, if more numbers have one than not. A column of shares beside counts gives none.
pub(super) fn usual(records: &[Record], settings: &Settings) -> Option<char> {
    let (left, right) = settings.range.map_or((0, None), |it| (it.first.column, it.right));
    let (columns, mut counts) = (left..=right.unwrap_or(usize::MAX), BTreeMap::new());
    for (_, sign) in records.iter().flat_map(|it| &it.signs).filter(|it| columns.contains(&it.0)) {
        *counts.entry(*sign).or_insert(0) += 1;
    }
    let (&commonest, _) = counts.iter().max_by_key(|(_, count)| **count)?;
    // A first row without a sign may be years, or other labels.
    let rows = records.iter().filter(|it| it.is_row()).enumerate();
    let rows = rows.filter(|(index, row)| *index > 0 || !row.signs.is_empty());
    let numbers: usize = rows.map(|(_, row)| row.count_in(&columns, Content::Number)).sum();
    (2 * counts.values().sum::<usize>() > numbers).then_some(commonest)
}

/// The rectangle around the cells that have the sign.
#[derive(Clone)]
pub(super) struct Signed {
    pub sign: char,
    /// Its lines of the text, and its columns of the grid.
    extent: [RangeInclusive<usize>; 2],
}

impl Signed {
    /// Whether it takes in a line of the text, or a column of the grid.
    pub fn reaches(&self, axis: Axis, place: usize) -> bool {
        self.extent[axis as usize].contains(&place)
    }
}

/// Follows which cells have the sign.
#[derive(Default)]
pub(super) struct Signs {
    pub signed: Option<Signed>,
    /// The line and the column of the first number without it.
    first_bare: Option<[usize; 2]>,
    /// The first such line in each column, from the first row with a sign on.
    bare: BTreeMap<usize, usize>,
    /// The rows without a sign above the first row with one, and below the last.
    bare_rows: [usize; 2],
}

impl Signs {
    /// Takes a row, as the columns of its numbers and whether each has the sign.
    pub fn add(&mut self, sign: char, line: usize, numbers: &[(usize, bool)]) {
        self.bare_rows[usize::from(self.signed.is_some())] += 1;
        for &(column, _) in numbers.iter().filter(|it| it.1) {
            let first = Signed { sign, extent: [line..=line, column..=column] };
            let [lines, columns] = &mut self.signed.get_or_insert(first).extent;
            *lines = *lines.start()..=line;
            *columns = column.min(*columns.start())..=column.max(*columns.end());
            self.bare_rows[1] = 0;
        }
        for &(column, _) in numbers.iter().filter(|it| !it.1) {
            self.first_bare.get_or_insert([line, column]);
            if self.signed.is_some() {
                self.bare.entry(column).or_insert(line);
            }
        }
    }

    /// Refuses a number without the sign, unless it is in an outer line that may be left out.
    pub fn check(&self, layout: &Layout, width: usize) -> Result<()> {
        let Some(Signed { sign, extent: [lines, columns] }) = &self.signed else { return Ok(()) };
        let inner = self.bare.range(columns.clone()).filter(|(_, line)| lines.contains(line));
        let [above, below] = [self.bare_rows[0] - 1, self.bare_rows[1]];
        let depth =
            above.max(below).max(*columns.start()).max(width.saturating_sub(columns.end() + 1));
        let outer = self.first_bare.filter(|_| match layout.bounds {
            Bounds::Size(_) => true,
            Bounds::Open => depth > DEEPEST,
            Bounds::Range { .. } => false,
        });
        let Some([line, column]) = inner.map(|(&column, &line)| [line, column]).min().or(outer)
        else {
            return Ok(());
        };
        let column = letters(layout.field_of(column));
        let message =
            format!("the number in column {column} lacks the `{sign}` of the other cells");
        Err(error::at(Malformed, line, message))
    }
}
