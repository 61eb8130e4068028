//! Finds the largest rectangle of numbers in lines of text, and what it leaves out.

use std::ops::{Range, RangeInclusive};

use polysum_grid::{Cells, Value};

use super::Offer;
use crate::doubts::{Survey, edge_names};
use crate::limits::MAX_WIDTH;
use crate::range::Area;
use crate::text::fields::{Field, Fields};
use crate::text::hole_text::HoleText;
use crate::text::lines::Line;
use crate::text::numbers::Numbers;
use crate::text::spelling::{YEARS, any_value, is_hole};

/// Takes lines one by one, and keeps the largest rectangle of cells that they have held.
#[derive(Clone)]
pub(crate) struct Finder {
    numbers: Numbers,
    /// The first line and the columns in which to look.
    top: usize,
    span: Range<usize>,
    /// Whether to leave out the edges that are years, or lie far beyond the rest.
    trims: bool,
    mark: Option<HoleText>,
    /// These start with the first of `span`.
    columns: Vec<Column>,
    /// The largest rectangle so far, and its cells.
    best: Option<(Area, usize)>,
    /// The first and the last line that have a number, and how many the last has.
    rows: Option<([usize; 2], usize)>,
    last_line: usize,
    /// The most fields on a line that has a number.
    widest: usize,
    /// Whether a line without numbers follows the last row.
    is_paused: bool,
    /// The rows of totals below the first row, and whether a full row follows one.
    totals: usize,
    is_split: bool,
}

#[derive(Clone, Copy, Default)]
struct Column {
    /// The rows since the last field that was no cell, and the line of the first of them.
    height: usize,
    top: usize,
    has_number: bool,
    is_total: bool,
}

impl Finder {
    pub fn new(numbers: Numbers, top: usize, span: Range<usize>) -> Self {
        Self {
            numbers,
            top,
            span: span.start..span.end.min(MAX_WIDTH),
            trims: true,
            mark: None,
            columns: Vec::new(),
            best: None,
            rows: None,
            last_line: 0,
            widest: 0,
            is_paused: false,
            totals: 0,
            is_split: false,
        }
    }

    /// Keeps every edge, for a reading in which the caller has said that they are data.
    pub fn untrimmed(self) -> Self {
        Self { trims: false, ..self }
    }

    fn value(&self, field: Field) -> Option<f64> {
        let value = any_value(field, self.numbers.separator)?;
        (value.is_finite() && !self.numbers.is_nodata(Value::Decimal(value))).then_some(value)
    }

    fn is_hole(&self, field: Field) -> bool {
        let is_nodata = |value| self.numbers.is_nodata(Value::Decimal(value));
        is_hole(field.text)
            || self.numbers.hole_text.or(self.mark).is_some_and(|mark| mark.matches(field))
            || any_value(field, self.numbers.separator).is_some_and(is_nodata)
    }

    pub(super) fn add(&mut self, line: &Line) {
        let all = Fields::new(&line.text, self.numbers.separator);
        let fields: Vec<_> = all.clone().take(self.span.end).skip(self.span.start).collect();
        let are_numbers: Vec<_> = fields.iter().map(|&field| self.value(field).is_some()).collect();
        let (count, numbers) = (all.clone().count(), are_numbers.iter().filter(|&&it| it).count());
        if line.is_skipped() && !(line.is_comment() && numbers > 0 && count >= self.widest.max(2)) {
            self.is_paused |= !line.is_comment();
            return;
        }
        self.columns.resize(self.columns.len().max(fields.len()), Column::default());
        if line.number < self.top || (numbers == 0 && self.rows.is_none()) {
            // A lone `Total` starts a row, but among other labels it heads a column.
            for (column, field) in self.columns.iter_mut().zip(&fields) {
                column.is_total |= field.is_total() && count > 2;
            }
            return;
        }
        self.last_line = line.number;
        if self.numbers.hole_text.or(self.mark).is_none() && numbers > 0 && count >= self.widest {
            self.mark = self.mark_among(&fields, &are_numbers);
        }
        let is_total = all.clone().any(Field::is_total);
        // Below a gap, a line such as `Temperature,25,,,` is a remark.
        let before = self.rows.map_or(0, |(_, numbers)| numbers);
        let is_remark = self.is_paused && numbers == 1 && before > 3;
        let is_cell = |column: usize| {
            !(is_total || is_remark || self.columns[column].is_total)
                && fields.get(column).is_some_and(|&it| are_numbers[column] || self.is_hole(it))
        };
        let are_cells: Vec<_> = (0..self.columns.len()).map(is_cell).collect();
        if self
            .columns
            .iter()
            .zip(&are_cells)
            .any(|(column, &is_cell)| column.height > 0 && !is_cell)
        {
            self.measure();
        }
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.top = if column.height == 0 { line.number } else { column.top };
            column.height = if are_cells[index] { column.height + numbers.min(1) } else { 0 };
            column.has_number |= are_cells[index] && are_numbers[index];
        }
        self.is_paused = numbers == 0 || is_remark;
        if is_total {
            self.totals += usize::from(self.rows.is_some());
        } else if !self.is_paused {
            self.is_split |= self.totals > 0 && numbers >= before;
            self.widest = self.widest.max(count);
            let first = self.rows.map_or(line.number, |([first, _], _)| first);
            self.rows = Some(([first, line.number], numbers));
        }
    }

    /// The text in a full row that stands for a hole: a symbol, or a letter or two among numbers.
    fn mark_among(&self, fields: &[Field], are_numbers: &[bool]) -> Option<HoleText> {
        let is_mostly_numbers = 2 * are_numbers.iter().filter(|&&it| it).count() >= fields.len();
        // Unless the labels are known, what stands before the first number may be one.
        let first = are_numbers.iter().position(|&it| it).filter(|_| self.span.start == 0);
        let mut fields = fields.iter().zip(&self.columns).skip(first.unwrap_or(0));
        fields.find_map(|(&field, column)| {
            let mark = HoleText::of(field).filter(|_| !self.is_hole(field))?;
            let is_letter = field.text.len() < 3 && (column.has_number || self.span.start > 0);
            let is_among_numbers = is_mostly_numbers || column.has_number;
            (is_among_numbers && (mark.is_symbol() || is_letter)).then_some(mark)
        })
    }

    /// Finds the largest rectangle that ends on the last row, with a stack of rising heights.
    fn measure(&mut self) {
        let Some(([_, bottom], _)) = self.rows else { return };
        let mut rising = Vec::<(usize, Column)>::new();
        for (end, &next) in self.columns.iter().chain([&Column::default()]).enumerate() {
            let mut start = end;
            while let Some((left, lowest)) = rising.pop_if(|(_, it)| it.height >= next.height) {
                let cells = lowest.height * (end - left);
                if cells > self.best.map_or(0, |(_, most)| most) {
                    let (lines, columns) = ([lowest.top, bottom], [left, end - 1]);
                    self.best = Some((Area { lines, columns, is_last: [false; 2] }, cells));
                }
                start = left;
            }
            rising.push((start, next));
        }
    }

    /// Makes the offer. Its edges are judged by the lines that were `seen`.
    pub(super) fn finish<'a>(mut self, seen: impl Iterator<Item = Line<'a>>) -> Option<Offer> {
        self.measure();
        let ((Area { lines, columns: [left, right], .. }, _), (rows, _)) = (self.best?, self.rows?);
        let mut filled = (left..=right).filter(|&column| self.columns[column].has_number);
        let left = filled.next()?;
        let columns = [left, filled.next_back().unwrap_or(left)].map(|it| it + self.span.start);
        let is_last = [lines[1] == self.last_line, columns[1] + 1 == self.widest];
        let area = Area { lines, columns, is_last };

        let mut omitted = Vec::new();
        if rows[0] < lines[0] {
            omitted.push(format!("the numbers above line {}", lines[0]));
        }
        if rows[1] > lines[1] {
            omitted.push(format!("the numbers below line {}", lines[1]));
        }
        let is_beside = |&(index, column): &(usize, &Column)| {
            column.has_number && !(left..=right).contains(&index)
        };
        let beside = self.columns.iter().enumerate().find(is_beside);
        omitted.extend(beside.map(|_| "the numbers beside it".to_owned()));
        let edges = if self.trims { self.doubtful_edges(area, seen) } else { [None; 4] };
        if edges != [None; 4] {
            omitted.push(format!("{} as unlike the rest", edge_names(edges, Some(area))));
        }
        let is_amid = |parts: &[Column]| parts.iter().any(|column| column.has_number);
        let parts = self.columns.split(|column| column.is_total).filter(|parts| is_amid(parts));
        let is_split = self.is_split || parts.count() > 1;
        Some(Offer { area: area.without(edges), mark: self.mark, omitted, is_split })
    }

    fn doubtful_edges<'a>(
        &self,
        area: Area,
        seen: impl Iterator<Item = Line<'a>>,
    ) -> [Option<usize>; 4] {
        let width = area.columns[1] + 1 - area.columns[0];
        let (mut survey, mut cells, mut last) = (Survey::new(width, width), Cells::default(), 0);
        let (lines, mut firsts) = (RangeInclusive::new(area.lines[0], area.lines[1]), Vec::new());
        for line in seen.filter(|line| lines.contains(&line.number) && !line.is_skipped()) {
            let mut fields = Fields::new(&line.text, self.numbers.separator).skip(area.columns[0]);
            let row: Vec<_> = (0..width).map(|_| self.value(fields.next()?)).collect();
            cells.clear();
            for cell in &row {
                cells.push(cell.map(Value::Decimal));
            }
            survey.add(cells.view());
            firsts.push(row[0].unwrap_or(0.0));
            last = line.number;
        }
        let mut edges = survey.finish(width).edges;
        edges[1].take_if(|_| last != area.lines[1]);
        let counts_years = firsts.len() > 2
            && YEARS.contains(&firsts[0])
            && firsts.windows(2).all(|pair| ((pair[1] - pair[0]).abs() - 1.0).abs() < 1e-9);
        if counts_years && self.span.start == 0 && width > 1 + usize::from(edges[3].is_some()) {
            edges[2] = Some(0);
        }
        edges
    }
}
