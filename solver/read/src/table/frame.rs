//! Finds the rectangle of numbers in a sheet, by dropping what is plainly not data.
//!
//! | Module | Its job |
//! |---|---|
//! | `block` | Finds the block of numbers among titles and columns of text. |
//! | `names` | Finds the rows that name its columns. |
//! | `totals` | Finds the columns that are named as totals. |
//! | `suspects` | Raises a question where numbers were dropped without proof. |
//! | `notes` | Says what was dropped. |

mod block;
mod names;
mod notes;
mod suspects;
mod totals;

use std::ops::Range;

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Remedy, Result, quoted};

use super::layout::TotalNames;
use super::sheet::{Record, Sheet, typical};
use crate::formats::lookalike;
use crate::question::Suspect;
use crate::question::series::numbers;
use crate::range::letters;
use block::largest_block;

/// The most notes, or suspects, of one kind.
const MAX_ALIKE: usize = 10;

pub(super) struct Frame<'s> {
    pub sheet: &'s Sheet<'s>,
    /// A row of the usual length.
    pub typical: &'s Record<'s>,
    /// The first record that is not a size line or above one.
    start: usize,
    /// The records that hold the data, and the fields of each.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The records that name the columns.
    name_rows: Vec<usize>,
    pub total_names: TotalNames,
    pub suspects: Vec<Suspect>,
}

impl<'s> Frame<'s> {
    pub fn find(sheet: &'s Sheet<'s>, start: usize) -> Result<Self> {
        let mut frame = Self::around(sheet, start, largest_block(sheet, start))?;
        frame.drop_text_columns();
        frame.take_sparse_rows();
        frame.find_names()?;
        while frame.take_numeric_names()? {}
        frame.judge_columns()?;
        frame.suspect_stray_numbers()?;
        frame.suspect_other_signs();
        frame.total_names =
            TotalNames { all: frame.all_adds_up(), subtotals: frame.subtotals_add_up() };
        Ok(frame)
    }

    /// Below a size line nothing is in doubt. Labels are dropped only if that gives rows of `width`.
    pub fn below_size(sheet: &'s Sheet<'s>, start: usize, width: usize) -> Result<Self> {
        let mut frame = Self::around(sheet, start, start..sheet.records.len())?;
        if frame.typical.count > width {
            let labelled = Self::find(sheet, start)?;
            if labelled.columns.len() - labelled.names_and_totals()?.1.len() == width {
                return Ok(labelled);
            }
        }
        let is_row =
            |record: &Record| record.is_surely_row() || record.number() == frame.typical.number();
        frame.rows.start = start + sheet.records[start..].iter().position(is_row).unwrap_or(0);
        frame.find_names()?;
        Ok(frame)
    }

    /// The frame of all the fields in a block of records, from its first full row on.
    fn around(sheet: &'s Sheet<'s>, start: usize, block: Range<usize>) -> Result<Self> {
        let records = &sheet.records[block.clone()];
        let typical = typical(records).ok_or_else(|| sheet.no_numbers())?;
        let fits = |record: &Record| record.count == typical.count && record.is_row();
        // `Station,12,,` is a title that a spreadsheet has padded.
        let is_full =
            |record: &Record| fits(record) && (record.texts(..1) == 0 || record.cells(..) > 1);
        let top = records.iter().position(is_full).or(records.iter().position(fits)).unwrap_or(0);
        let (rows, columns) = (block.start + top..block.end, 0..typical.count);
        let (name_rows, total_names, suspects) = Default::default();
        Ok(Self { sheet, typical, start, rows, columns, name_rows, total_names, suspects })
    }

    pub fn first_row(&self) -> &'s Record<'s> {
        &self.sheet.records[self.rows.start]
    }

    /// The rows of the usual length, but for totals.
    fn body(&self) -> impl Iterator<Item = &'s Record<'s>> + Clone + use<'s> {
        let (rows, count) = (&self.sheet.records[self.rows.clone()], self.typical.count);
        rows.iter()
            .filter(move |row| row.count == count && row.is_row() && !row.field(0).is_total())
    }

    fn column(&self, column: usize) -> Vec<f64> {
        numbers(self.body().filter_map(|row| row.values().nth(column)))
    }

    fn titles(&self) -> impl Iterator<Item = &'s Record<'s>> {
        let titles = (self.start..self.rows.start).filter(|row| !self.name_rows.contains(row));
        titles.map(|row| &self.sheet.records[row])
    }

    /// Refuses rows such as `7944744347926531`, which as one number would be too large to sum. A size
    /// line may give their `width`.
    pub fn refuse_joined_digits(&self, width: Option<usize>) -> Result<()> {
        /// Numbers of so many digits are past the limit for some shapes, and then for all.
        const TOO_MANY: [usize; 2] = [16, 20];
        let row = self.typical.field(self.columns.start).text;
        let is_meant_wide =
            width.map_or(self.sheet.settings.needs_width, |width| width == row.len());
        let is_long = row.len() >= TOO_MANY[usize::from(!is_meant_wide)];
        if !(self.columns.len() == 1 && is_long && row.iter().all(u8::is_ascii_digit)) {
            return Ok(());
        }
        let message = format!(
            "the digits of {} seem to lack a separator; put spaces between them if each is a cell",
            quoted(row)
        );
        Err(error::at(Malformed, self.typical.number(), message))
    }

    /// Refuses a list of points: x, y and a value, with or without an index, or names such as `lon,lat`.
    pub fn refuse_points(&self) -> Result<()> {
        let (count, line) = (self.typical.count, self.first_row().number());
        if count == 3 || (count == 4 && self.columns.start > 0 && self.columns.end == 4) {
            let [x, y] = [3, 2].map(|back| self.column(count - back));
            let points =
                (x.len() == y.len()).then(|| x.into_iter().zip(y).map(Into::into).collect());
            lookalike::refuse_points(points, line)?;
        }
        let Some(names) = self.names() else { return Ok(()) };
        let offer =
            Remedy::RangeAsItIs(format!("{}{line}", letters(self.columns.start))).to_string();
        lookalike::refuse_coordinates(names.fields(), names.number())
            .map_err(|it| error::after(it, &[offer]))
    }
}
