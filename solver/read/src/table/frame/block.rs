//! Finds the block of numbers in a sheet, among titles and columns of text.

use std::ops::Range;

use super::Frame;
use crate::question::series;
use crate::table::sheet::{Content, Sheet};

/// The run of records that has the most cells. A line of text ends a run, and numeric names beside an
/// empty corner start one, unless they are repeated from a page above.
pub(super) fn largest_block(sheet: &Sheet, start: usize) -> Range<usize> {
    let records = &sheet.records;
    let starts_block = |&index: &usize| {
        let Some(record) = records.get(index) else { return true };
        let is_repeated =
            || records[start..index].iter().any(|above| record.fields().repeats(above.fields()));
        let is_labelled = records.get(index + 1).is_some_and(|next| next.texts(..1) > 0);
        ((!record.is_row() && record.texts(1..) > 0) || (is_labelled && record.is_axis()))
            && !is_repeated()
    };
    let ends = (start + 1..=records.len()).filter(starts_block);
    let blocks: Vec<_> =
        ends.scan(start, |from, end| Some(std::mem::replace(from, end)..end)).collect();
    let cells =
        |block: &Range<usize>| records[block.clone()].iter().map(|it| it.cells(..)).sum::<usize>();
    blocks.into_iter().rev().max_by_key(cells).unwrap_or(start..start)
}

impl Frame<'_> {
    /// Keeps the run of columns that has the most cells, between columns that are mostly text.
    pub(super) fn drop_text_columns(&mut self) {
        let (width, body): (_, Vec<_>) = (self.typical.count, self.body().collect());
        let count =
            |column, content| body.iter().filter(|row| row.content(column) == content).count();
        let mut is_text: Vec<_> =
            (0..width).map(|it| count(it, Content::Text) > count(it, Content::Number)).collect();
        // Years or ages may end in `Mean` or `85+`.
        let has_word = body.iter().skip(1).any(|row| row.content(0) == Content::Text);
        is_text[0] |= has_word && self.column(0).len() > 2 && series::is_ordered(&self.column(0));
        is_text[0] = self.sheet.settings.index.unwrap_or(is_text[0]) && width > 1;

        let (mut best, mut start) = ((0, 0..width), 0);
        for end in (0..=width).filter(|&column| is_text.get(column).is_none_or(|&it| it)) {
            let cells =
                (start..end).map(|it| count(it, Content::Number) + count(it, Content::Hole)).sum();
            if cells > best.0 {
                best = (cells, start..end);
            }
            start = end + 1;
        }
        self.columns = best.1;
        if self.sheet.settings.index == Some(false) {
            self.columns.start = 0;
        }
    }

    /// Takes back the lines right above the first full row that are rows after all, such as `a,1,,`
    /// at the top of a triangle.
    pub(super) fn take_sparse_rows(&mut self) {
        let records = &self.sheet.records;
        let is_sparse = |above: usize| {
            let (record, below) = (&records[above], &records[above + 1]);
            let is_adjacent = record.number() + 1 == below.number();
            record.count == self.typical.count
                && !(record.is_rule() && record.line.text.contains(&b':'))
                && record.texts(self.columns.clone()) == 0
                && (self.columns.start == 0
                    || (is_adjacent && record.texts(..) * below.texts(..) > 0))
        };
        let top = (self.start..self.rows.start).rev().take_while(|&above| is_sparse(above)).last();
        // Lines without a cell are rows of holes only right below one row of names.
        let is_name = |above: usize| records[above].could_name(self.typical);
        let names =
            (self.start..top.unwrap_or(0)).rev().take_while(|&above| is_name(above)).count();
        let has_cells = |&row: &usize| names == 1 || records[row].cells(..) > 0;
        let top = top.and_then(|top| (top..self.rows.start).find(has_cells));
        self.rows.start = top.unwrap_or(self.rows.start);
    }
}
