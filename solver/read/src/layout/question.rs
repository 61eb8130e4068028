//! Turns the doubts about a table into one question, with a range for each way to read it.

use std::ops::Range;

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Error, Result};

use super::frame::Frame;
use super::walk::{self, Doubt};
use crate::input::Input;
use crate::range::{Address, SheetRange};
use crate::text::fields::{Fields, Separator};
use crate::text::lines::{Lines, complete_lines};
use crate::text::spelling::is_number;

/// The most doubts that a question names. Its range covers them all.
const MAX_NAMED: usize = 4;

pub(super) struct Question {
    line: usize,
    evidence: String,
    options: Vec<&'static str>,
    likely: DataPosition,
    /// Another reading, and what it takes for data.
    other: Option<(DataPosition, String)>,
    separator: Separator,
    /// The fields in a row.
    count: usize,
    /// The columns between the labels.
    span: Range<usize>,
}

/// The first line and the columns of the data, under one interpretation of the file.
struct DataPosition {
    line: usize,
    /// These are `None` if a column of totals stands amid the data.
    columns: Option<Range<usize>>,
}

/// The lines that hold the rows of the likelier reading.
#[derive(Clone, Copy)]
struct Extent {
    first: usize,
    last: usize,
    /// Whether totals or text follow them.
    is_followed: bool,
}

impl DataPosition {
    fn of(frame: &Frame) -> Self {
        let (span, totals) = (frame.span(), frame.totals());
        let mut data = span.clone().filter(|column| !totals.contains_key(&(column - span.start)));
        let columns = data.next().map(|first| first..data.next_back().unwrap_or(first) + 1);
        let columns = columns.filter(|columns| columns.len() + totals.len() == span.len());
        Self { line: frame.first_row().number(), columns }
    }
}

impl Question {
    pub fn new(frame: &Frame, doubts: &[Doubt]) -> Result<Self> {
        let (sheet, doubts) = (frame.sheet, &doubts[..doubts.len().min(MAX_NAMED)]);
        let places: Vec<_> = doubts.iter().map(|doubt| doubt.place.clone()).collect();
        // The other reading trusts as much as it can without having text among its cells.
        let mut other = None;
        for trusted in [&places[..]].into_iter().chain(places.chunks(1).rev()) {
            let (reading, _) = walk::inwards(sheet, trusted)?;
            if reading.is_all_cells()
                && !reading.span().is_empty()
                && (reading.top, reading.margins) != (frame.top, frame.margins)
            {
                let verb = if trusted.len() > 1 { "are" } else { "is" };
                let subject = if places.len() == 1 { "it".into() } else { trusted.join(" and ") };
                other = Some((DataPosition::of(&reading), format!("{subject} {verb} data")));
                break;
            }
        }
        let evidence: Vec<_> =
            doubts.iter().map(|doubt| format!("{} {}", doubt.place, doubt.evidence)).collect();
        let subject = if doubts.len() > 1 { "they" } else { "it" };
        Ok(Self {
            line: doubts.iter().map(|doubt| doubt.line).min().unwrap_or(1),
            evidence: format!("{}, so {subject} may be labels", evidence.join(", and ")),
            options: doubts.iter().filter_map(|doubt| doubt.options).collect(),
            likely: DataPosition::of(frame),
            other,
            separator: sheet.head.separator,
            count: sheet.typical.count,
            span: frame.span(),
        })
    }

    /// The error that asks it. A range has to leave out the totals at the bottom, so this may read
    /// the input to its end.
    pub fn ask(self, input: &mut Input) -> Error {
        let extent = match self.extent(input) {
            Ok(extent) => extent,
            Err(error) => return error,
        };
        let range = |reading: &DataPosition| {
            let (columns, extent) = (reading.columns.clone()?, extent?);
            // Totals right below the labels lie amid the data of a reading that starts higher.
            let line = if extent.first == self.likely.line {
                reading.line
            } else {
                Some(extent.first).filter(|_| reading.line == self.likely.line)?
            };
            let last = Address { line: extent.last, column: columns.end - 1 };
            let last = (extent.is_followed || columns.end < self.count).then_some(last);
            Some(SheetRange { first: Address { line, column: columns.start }, last })
        };
        let options = self.options.join(", and ");
        let other = self.other.as_ref().and_then(|(reading, data)| {
            Some(format!(", or --range {} if {data}", range(reading)?))
        });
        let way_out = match range(&self.likely) {
            Some(range) if options.is_empty() => {
                format!("pass --range {range} if so{}", other.unwrap_or_default())
            }
            Some(range) => {
                format!("pass --range {range} if so{} (or {options})", other.unwrap_or_default())
            }
            None if options.is_empty() => {
                "remove the totals from amid the data, so that --range can say where it is".into()
            }
            None => format!("pass {options}"),
        };
        error::at(Ambiguous, self.line, format_args!("{}; {way_out}", self.evidence))
    }

    /// Finds the rows, unless a row of totals stands amid them.
    fn extent(&self, input: &mut Input) -> Result<Option<Extent>> {
        let (mut first, mut last, mut is_followed, mut has_total) = (None, 0, false, false);
        if self.likely.columns == Some(0..self.count) {
            return Ok(Some(Extent { first: self.likely.line, last, is_followed }));
        }
        let mut passed = self.likely.line - 1;
        input.skip_lines(passed)?;
        loop {
            let end = if input.is_complete() {
                input.head().len()
            } else {
                complete_lines(input.head()).unwrap_or(0)
            };
            let mut lines = Lines::new(&input.head()[..end], passed);
            for line in &mut lines {
                let fields = Fields::new(&line.text, self.separator);
                let [count, filled] = fields.clone().lengths();
                let columns = if self.span.end < self.count { self.count } else { self.span.start };
                let mut labels = fields.clone().take(columns).enumerate();
                let mut cells = fields.take(self.span.end).skip(self.span.start);
                if filled == 0 || (line.is_skipped() && count != self.count) {
                    continue;
                }
                if labels.any(|(column, label)| label.is_total() && !self.span.contains(&column)) {
                    (is_followed, has_total) = (first.is_some(), first.is_some());
                } else if cells.any(|cell| is_number(cell, self.separator))
                    || (count == self.count && !has_total)
                {
                    if has_total {
                        return Ok(None);
                    }
                    (first, last, is_followed) = (first.or(Some(line.number)), line.number, false);
                } else {
                    is_followed = true;
                }
            }
            passed = lines.passed;
            input.skip(end);
            if !input.grow()? {
                return Ok(first.map(|first| Extent { first, last, is_followed }));
            }
        }
    }
}
