//! Leaves a [`Suspect`], which becomes a question, wherever numbers are dropped without proof.

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Result, counted, quoted};

use super::names::is_needlessly_quoted;
use super::{Frame, MAX_ALIKE};
use crate::question::{FirstLine, Place, Suspect};
use crate::table::sheet::{Content, Record};
use crate::table::size;
use crate::text::fields::{Field, Separator};
use crate::text::numbers::{Fault, refuse};
use crate::text::spelling::unit_of_dressed_number;

impl Frame<'_> {
    /// Drops the columns on the left that have no name, or are quoted unlike the data. Then suspects
    /// any dropped column that may be data.
    pub(super) fn judge_columns(&mut self) -> Result<()> {
        let (index, line) = (self.sheet.settings.index, self.first_row().number());
        let is_unnamed = |name: Field| name.text.is_empty() || name.text.starts_with(b"Unnamed: ");
        let unnamed_in = |row: &usize| {
            self.aligned(&self.sheet.records[*row]).take_while(|&it| is_unnamed(it)).count()
        };
        // `a b` above `7 4 9` may just be too few names, unless R or pandas has marked them.
        let is_sure = |names: &Record| {
            !self.lacks_corner(names) || names.texts(..) == 0 || names.fields().all(|it| it.quoted)
        };
        let unnamed =
            self.name_rows.iter().map(unnamed_in).max().unwrap_or(0).min(self.columns.end - 1);
        let surely_unnamed = self
            .name_rows
            .iter()
            .map(unnamed_in)
            .min()
            .filter(|_| self.names().is_some_and(is_sure));
        let quoted_in = |column| self.body().map(move |row| row.field(column));
        let is_quoted = is_needlessly_quoted(quoted_in(0))
            && self.columns.end > 1
            && !quoted_in(1).any(|it| it.quoted);
        if index != Some(false) {
            self.columns.start = self.columns.start.max(unnamed).max(is_quoted.into());
        }
        let settled = surely_unnamed.unwrap_or(0).max((index == Some(true)).into());
        let dropped = (settled..self.columns.start).chain(self.columns.end..self.typical.count);
        let suspects = dropped.filter_map(|column| {
            let holding = |content| self.body().filter(move |row| row.content(column) == content);
            let texts: Vec<_> =
                holding(Content::Text).take(MAX_ALIKE).map(|row| row.field(column)).collect();
            let has_numbers = holding(Content::Number).next().is_some();
            // On the left, `1A` and `1B` are names rather than numbers with two units.
            let has_unit = |text: &Field| {
                unit_of_dressed_number(*text).is_some_and(|unit| {
                    column >= self.columns.end || Some(unit) == unit_of_dressed_number(texts[0])
                })
            };
            let evidence = match texts.first() {
                Some(text)
                    if (has_numbers
                        && holding(Content::Number).count()
                            >= holding(Content::Text).count() / 4)
                        || texts.iter().all(has_unit) =>
                {
                    format!("holds such text as {}", quoted(text.text))
                }
                None if has_numbers && column < unnamed => "has no name".to_owned(),
                None if has_numbers && column == 0 && is_quoted => {
                    "is in quotes, unlike the data".to_owned()
                }
                None if has_numbers => "is parted from the other numbers by text".to_owned(),
                _ => return None,
            };
            let option = (column == 0).then_some(FirstLine::Column);
            Some(Suspect {
                line: Some(line),
                option,
                ..Suspect::at(Place::Column(column), &evidence)
            })
        });
        let suspects: Vec<_> = suspects.take(MAX_ALIKE).collect();
        // A table of percentages with a column of counts is not a table of counts.
        let row = self.first_row();
        let mut dressed = (1..).zip(row.fields()).filter(|&(column, field)| {
            row.content(column - 1) == Content::Text && unit_of_dressed_number(field).is_some()
        });
        if let Some((column, field)) = dressed.nth(self.columns.len() + 1) {
            let fault =
                Fault(Malformed, "is not a number; save the cells without their units", None);
            return Err(refuse(line, Some(column), field.text, fault));
        }
        self.suspects.extend(suspects);
        Ok(())
    }

    /// Suspects the last line above the data that has too many numbers for a title.
    pub(super) fn suspect_stray_numbers(&mut self) -> Result<()> {
        let Some(stray) = self.titles().filter(|record| self.looks_like_row(record)).last() else {
            return Ok(());
        };
        let (line, width) = (stray.number(), self.typical.count);
        let is_below_names = self.names().is_some_and(|names| names.number() < line);
        if is_below_names && self.has_long_label(stray) {
            let message = format!(
                "this row has {} fields, but other rows have {width}; put a label that has a space in \
                 it in quotes, or save the table as CSV",
                stray.count
            );
            return Err(error::at(Malformed, line, message));
        }
        let evidence = match stray.count {
            count if count == width => "stands apart from the table below it".into(),
            count if count == 1 || size::is_two_years(stray) => {
                format!("is neither a row of {width} cells nor a size `N M` that fits them")
            }
            count => format!("has {} where those below have {width}", counted(count, "cell")),
        };
        self.suspects.insert(0, Suspect::at(Place::Row(line), &evidence));
        Ok(())
    }

    /// Suspects the lines above a table of `$5` and the like that hold `5%`, `€5` or `($5)`.
    pub(super) fn suspect_other_signs(&mut self) {
        let above = &self.sheet.records[self.start..self.rows.start];
        for record in above.iter().filter(|_| self.sheet.sign.is_some()) {
            let mut dressed = record.fields().enumerate().filter(|&(column, field)| {
                record.content(column) == Content::Text
                    && unit_of_dressed_number(field).is_some_and(|unit| unit.is_empty())
            });
            if let Some((_, field)) = dressed.nth(1).filter(|_| self.suspects.len() < MAX_ALIKE) {
                let evidence = format!("holds such text as {}", quoted(field.text));
                self.suspects.push(Suspect::at(Place::Row(record.number()), &evidence));
            }
        }
    }

    /// Whether a line has too many numbers to be dropped without a question.
    pub(super) fn looks_like_row(&self, record: &Record) -> bool {
        let is_labelled_alike = (1..=self.columns.start).contains(&record.texts(..));
        let has_text_amid = record.count == self.typical.count && record.texts(record.extent()) > 0;
        record.is_surely_row()
            || has_text_amid
            || (is_labelled_alike && record.cells(..) > 1)
            || self.has_long_label(record)
    }

    /// Whether a line between spaces would be a row, if its label were one word.
    fn has_long_label(&self, record: &Record) -> bool {
        let (extra, width) = (record.count.saturating_sub(self.typical.count), self.columns.len());
        self.sheet.separator == Separator::Spaces
            && extra > 0
            && record.texts(..1) > 0
            && width > 1
            && record.cells(self.columns.start + extra..) == width
    }
}
