//! Finds the columns that are named as totals, and gives the labels of the others.

use polysum_grid::error::Result;

use super::Frame;
use crate::question::series;
use crate::text::fields::Field;
use crate::text::numbers::{check_length, refuse};

impl<'s> Frame<'s> {
    /// The labels of the columns of data, and the positions among `columns` of those that hold totals.
    pub fn names_and_totals(&self) -> Result<(Vec<String>, Vec<usize>)> {
        let Some(last) = self.names() else { return Ok(Default::default()) };
        for (column, name) in (1..).zip(last.fields()) {
            check_length(name)
                .map_err(|fault| refuse(last.number(), Some(column), name.text, fault))?;
        }
        let mut totals: Vec<_> = self.totals().map(|(column, _)| column).collect();
        totals.sort_unstable();
        totals.dedup();
        let names =
            self.names_of(last).enumerate().filter(|(it, _)| totals.binary_search(it).is_err());
        Ok((names.map(|(_, name)| name.label()).collect(), totals))
    }

    pub(super) fn totals(&self) -> impl Iterator<Item = (usize, Field<'s>)> {
        let names = self
            .name_rows
            .iter()
            .flat_map(|&row| self.names_of(&self.sheet.records[row]).enumerate());
        names.filter(|(_, name)| name.is_total() || (self.drops_all && name.is_all()))
    }

    pub(super) fn all_adds_up(&self) -> bool {
        let is_all = |field: Field| field.is_all() && !field.is_total();
        let row = self.body().position(|row| is_all(row.field(0)));
        let column = self.names().and_then(|names| self.aligned(names).position(is_all));
        let rows = || self.body().map(|row| row.values().collect::<Vec<_>>());
        let adds_up = |mut lines: Vec<Vec<f64>>, total: usize| {
            series::is_sum(&lines.remove(total), &|place| {
                lines.iter().map(|line| line[place]).collect()
            })
        };
        let columns =
            || self.columns.clone().map(|column| rows().map(|row| row[column]).collect()).collect();
        row.is_some_and(|row| adds_up(rows().collect(), row))
            || column.is_some_and(|it| {
                self.columns.contains(&it) && adds_up(columns(), it - self.columns.start)
            })
    }
}
