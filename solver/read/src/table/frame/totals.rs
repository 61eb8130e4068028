//! Finds the columns that hold totals, and the names by which rows of totals are known.

use std::collections::BTreeMap;
use std::mem::take;

use polysum_grid::error::Result;

use super::Frame;
use crate::question::series::{self, numbers};
use crate::sources::Total;
use crate::table::layout::TotalNames;
use crate::table::ledger::{Ledger, PLACES};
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
        let (doubtful, totals) = (self.named_as_totals(), self.totals());
        // One that does not add up is labelled with that name, by which it will be doubted.
        let names = self.names_of(last).enumerate().filter(|(it, _)| !totals.contains_key(it));
        let labels = names.map(|(column, name)| doubtful.get(&column).unwrap_or(&name).label());
        Ok((labels.collect(), totals.keys().copied().collect()))
    }

    /// The columns that are named as totals, and either add up or have no data beyond them.
    pub(super) fn totals(&self) -> BTreeMap<usize, Field<'s>> {
        let mut totals = self.named_as_totals();
        if totals.is_empty() {
            return totals;
        }
        let rows =
            self.body().take(PLACES).map(|row| row.values().skip(self.columns.start).collect());
        let (rows, mut ledger): (Vec<Vec<f64>>, _) = (rows.collect(), Ledger::default());
        let cells = |column: usize| rows.iter().map(move |row| row[column]);
        let mut next = 0;
        for &place in totals.keys() {
            ledger.add_lines(next..place, cells);
            let cells = cells(place).collect();
            ledger
                .add_total(Total { place, name: String::new(), is_own_label: true, cells }, place);
            next = place + 1;
        }
        ledger.add_lines(next..self.columns.len(), cells);
        ledger.unproved().for_each(|claim| _ = totals.remove(&claim.total.place));
        totals
    }

    fn named_as_totals(&self) -> BTreeMap<usize, Field<'s>> {
        let names = self
            .name_rows
            .iter()
            .flat_map(|&row| self.names_of(&self.sheet.records[row]).enumerate());
        names
            .filter(|(_, name)| TotalNames { subtotals: false, ..self.total_names }.include(*name))
            .collect()
    }

    /// Whether rows such as `East Total` sum up their groups, and every row is in a group. Otherwise
    /// there may be rows such as `Profit` between them, which would pass for data once they are gone.
    pub(super) fn subtotals_add_up(&self) -> bool {
        let rows = self.sheet.records[self.rows.clone()].iter().filter(|row| row.is_row());
        let (mut group, mut groups) = (Vec::<Vec<f64>>::new(), 0);
        for row in rows.filter(|_| self.columns.start > 0 && self.sheet.has_all_lines) {
            let cells: Vec<_> =
                row.values().take(self.columns.end).skip(self.columns.start).collect();
            let is_named = row.fields().take(self.columns.start).any(Field::is_subtotal);
            let misses = cells.iter().enumerate().filter(|&(place, &total)| {
                let parts = numbers(group.iter().filter_map(|row| row.get(place).copied()));
                !total.is_nan() && !series::adds_up_to(total, &parts)
            });
            if !is_named {
                group.push(cells);
            } else if group.is_empty() || misses.count() <= series::spare(cells.len()) {
                groups += usize::from(!take(&mut group).is_empty());
            } else {
                return false;
            }
        }
        groups > 1 && group.is_empty()
    }

    /// Whether a line named `ALL` is the sum of the others.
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
