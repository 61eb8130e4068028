//! Decodes delimited text in which each line is a row, or each line is one cell.

mod kinds;

use std::collections::HashSet;
use std::mem::take;
use std::sync::Mutex;

use memchr::memmem;
use polysum_grid::error::ErrorKind::{Ambiguous, Malformed, Options};
use polysum_grid::error::{self, Error, Remedy, Result, counted, quoted};
use polysum_grid::lock;

use super::layout::{Bounds, Layout};
use super::progress::Progress;
use crate::decoder::{Decoder, Rows, Summary};
use crate::formats::lookalike::{second_variable, starts_variable};
use crate::limits::MAX_FIELD;
use crate::sources::Skipped;
use crate::tally::Tally;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::hole_text::HoleText;
use crate::text::integers;
use crate::text::lines::{Line, Lines, complete_lines};
use crate::text::numbers::{Fault, NOT_A_NUMBER, Numbers, OTHER_SIGN, nodata_hint, refuse};
use crate::text::spelling::{is_number, natural, split_sign};

pub(super) struct Table {
    pub numbers: Numbers,
    pub layout: Layout,
    pub progress: Mutex<Progress>,
}

impl Decoder for Table {
    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        let has_text = self.layout.has_labels() || self.layout.range().is_some();
        if !has_text || memchr::memchr(b'"', bytes).is_none() {
            return complete_lines(bytes);
        }
        // A quoted label may hold a line end, and its closing quote may be in the next piece.
        let sure = bytes.len().saturating_sub(MAX_FIELD + 2);
        let starts = Lines::new(bytes, 0).skip(1).map(|line| line.start);
        starts.take_while(|&start| start <= sure).last()
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        if self.decode_integers(bytes, tally, rows) {
            return Ok(());
        }
        let last_line = self.layout.bottom().unwrap_or(usize::MAX);
        let mut lines = Lines::new(bytes, tally.lines);
        while !tally.closed
            && let Some(line) = lines.next()
        {
            if line.number <= last_line {
                self.decode_line(&line, tally, rows)?;
            }
            let ends_on = lines.passed + usize::from(!line.ended);
            tally.closed = ends_on >= last_line && !line.text.trim_ascii().is_empty();
        }
        tally.lines = lines.passed;
        Ok(())
    }

    fn ignores_lines(&self, tally: &Tally) -> bool {
        self.layout.bottom().is_none_or(|bottom| tally.lines + 1 < bottom)
    }

    fn follow(&self, rows: &mut Rows, before: &Tally, decoded: Result<()>) -> Result<()> {
        lock(&self.progress).add(&self.layout, rows, before.lines, decoded)
    }

    fn finish(&self, tally: &Tally, summary: &mut Summary) -> Result<()> {
        let Layout { per_line, has_provisional_column, .. } = self.layout;
        match self.layout.bounds {
            Bounds::Range { range, .. } if range.bottom.is_some() && !tally.closed => {
                let why = "reaches past the last line that holds anything";
                return Err(error::new(Options, format_args!("the range {range} {why}")));
            }
            Bounds::Size([rows, columns]) if tally.cells < rows * columns => {
                let (found, said) = match per_line {
                    1 => (counted(tally.cells, "cell"), format!("{rows}×{columns}")),
                    _ => (counted(tally.cells / columns, "row"), rows.to_string()),
                };
                let message = format!("the grid ends after {found}, but the size line says {said}");
                return Err(error::at_with_remedy(
                    Malformed,
                    tally.lines.max(1),
                    message,
                    Remedy::NoSizeLine,
                ));
            }
            Bounds::Size(size) => summary.size = size,
            Bounds::Open | Bounds::Range { .. } => {}
        }
        let columns = per_line - usize::from(has_provisional_column && !tally.last_column[0]);
        lock(&self.progress).finish(&self.layout, columns, summary)
    }
}

impl Table {
    /// Takes a chunk of nothing but small integers by the fast path. Returns false for any other.
    fn decode_integers(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> bool {
        let layout = &self.layout;
        let is_plain = layout.left + layout.right + layout.total_columns.len() == 0
            && !layout.has_provisional_column
            && self.numbers.sign.is_none()
            && !(layout.names.are_numbers
                && layout.names.lines.iter().any(|it| memmem::find(bytes, it).is_some()))
            && !matches!(layout.bounds, Bounds::Range { fields: Some(it), .. } if it != layout.per_line);
        let (per_line, most, mut after) = (Some(layout.per_line), layout.most_cells(), *tally);
        if !(is_plain
            && !tally.closed
            && integers::decode(bytes, &self.numbers, per_line, most, &mut after, &mut rows.cells)
            && self.ignores_lines(&after))
        {
            rows.cells.clear();
            return false;
        }
        let (height, sources) = (rows.cells.len() / layout.per_line, &mut rows.sources);
        match layout.bounds {
            Bounds::Size(_) => {}
            _ if after.lines - tally.lines == height && bytes.ends_with(b"\n") => {
                sources.lines.extend(1..=height);
            }
            _ => Lines::new(bytes, 0).for_each(|line| {
                if line.is_skipped() {
                    sources.skip(Skipped::Blank);
                } else {
                    sources.lines.push(line.number);
                }
            }),
        }
        *tally = after;
        true
    }

    /// Decodes one line of a chunk. `tally` has only the line ends before the chunk.
    fn decode_line(&self, line: &Line, tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let (layout, fields) = (&self.layout, Fields::new(&line.text, self.numbers.separator));
        let (own_number, sources) = (line.number - tally.lines, &mut rows.sources);
        if layout.is_octave && starts_variable(&line.text) {
            return Err(second_variable(line.number));
        } else if line.is_skipped() && !self.is_row(line, fields.clone()) {
            if line.text.trim_ascii().is_empty() {
                sources.skip(Skipped::Blank);
            }
            return Ok(());
        }
        let separator = self.numbers.separator;
        if layout
            .names
            .lines
            .iter()
            .any(|names| fields.clone().repeats(Fields::new(names, separator)))
        {
            sources.skip(Skipped::Names);
            return Ok(());
        } else if let Some(total) = self.total(line, own_number, fields.clone()) {
            sources.skip(Skipped::Total(total));
            return Ok(());
        }
        let label = self.label(line, fields.clone())?;
        let is_empty = fields.clone().all(|field| field.text.is_empty());
        match layout.bounds {
            Bounds::Size(_)
                if tally.cells == layout.most_cells() && (is_empty || line.is_comment()) =>
            {
                return Ok(());
            }
            Bounds::Size([height, width]) if tally.cells == layout.most_cells() => {
                let message =
                    format!("the {height}×{width} grid of the size line has already ended");
                return Err(error::at_with_remedy(
                    Malformed,
                    line.number,
                    message,
                    Remedy::NoSizeLine,
                ));
            }
            Bounds::Open | Bounds::Range { .. } if is_empty && layout.bottom().is_none() => {
                sources.empty_below += 1;
                return Ok(());
            }
            Bounds::Open if self.is_words(line, &label, fields.clone()) => {
                sources.skip(Skipped::Words {
                    line: own_number,
                    shown: quoted(line.text.trim_ascii()),
                });
                return Ok(());
            }
            Bounds::Range { fields: Some(usual), .. } if fields.clone().lengths()[0] != usual => {
                sources.ends_in_misfit = true;
                let message = format!(
                    "this line has {} where others have {usual}, and between spaces a blank cell \
                     shifts those after it; write NA in each blank cell, or save the table as CSV",
                    counted(fields.lengths()[0], "field")
                );
                return Err(error::at(Ambiguous, line.number, message));
            }
            _ => {}
        }
        self.add_empty_rows(own_number, rows);
        self.decode_cells(line, fields.clone(), tally, rows)?;
        if self.numbers.sign.is_some() {
            let first = rows.cells.len() - layout.per_line;
            let is_nonzero = |column| {
                rows.cells.view().get(first + column, true).is_some_and(|it| it.to_f64() != 0.0)
            };
            let numbers =
                self.cells_of(fields).enumerate().filter(|&(column, _)| is_nonzero(column));
            let signs =
                numbers.map(|(column, field)| (column, split_sign(field.text).is_some())).collect();
            rows.sources.signs.push((own_number, signs));
        }
        tally.cells += layout.per_line;
        rows.labels.extend(layout.has_labels().then_some(label));
        if layout.size().is_none() {
            rows.sources.lines.push(own_number);
        }
        Ok(())
    }

    /// Makes rows of holes of the empty lines that have been counted, now that a row follows them.
    fn add_empty_rows(&self, line: usize, Rows { cells, labels, sources }: &mut Rows) {
        if sources.lines.is_empty() {
            sources.empty_above += take(&mut sources.empty_below);
        }
        for _ in 0..take(&mut sources.empty_below) {
            (0..self.layout.per_line).for_each(|_| cells.push(None));
            labels.extend(self.layout.has_labels().then(String::new));
            sources.lines.push(line);
        }
    }

    fn decode_cells(
        &self,
        line: &Line,
        mut fields: Fields,
        tally: &mut Tally,
        rows: &mut Rows,
    ) -> Result<()> {
        let (layout, expected) = (&self.layout, self.layout.span());
        fields.by_ref().take(layout.left).for_each(drop);
        let (mut found, mut ends_empty) = (0, false);
        for &stop in layout.total_columns.iter().chain([&expected]) {
            while found < stop {
                let plain =
                    self.numbers.push_plain(&mut fields, stop - found, tally, &mut rows.cells);
                found += plain;
                ends_empty &= plain == 0;
                let Some(field) = (found < stop).then(|| fields.next()).flatten() else { break };
                found += 1;
                ends_empty = field.text.is_empty();
                if let Err(fault) = self.numbers.push(field, tally, &mut rows.cells) {
                    return Err(self.refuse_cell(line, found + layout.left, field, fault, rows));
                }
            }
            found += usize::from(stop < expected && fields.next().is_some());
        }

        found += fields.by_ref().take(layout.right).count();
        let beyond = (1..).zip(fields.take(if layout.has_right_end() { 0 } else { usize::MAX }));
        let surplus = beyond.filter(|(_, field)| !field.text.is_empty()).last();
        let mut is_complete = found == expected + layout.right && surplus.is_none();
        if layout.has_provisional_column && !ends_empty {
            tally.last_column[0] |= found == expected;
            if found + 1 == expected {
                (tally.last_column[1], is_complete) = (true, true);
                rows.cells.push(None);
            }
            is_complete &= tally.last_column != [true; 2];
        }
        if is_complete {
            return Ok(());
        }
        rows.sources.ends_in_misfit = true;
        Err(self.ragged(line, found + surplus.map_or(0, |(count, _)| count), tally))
    }

    /// Adds the option that would make sense of text where a cell should be.
    fn refuse_cell(
        &self,
        line: &Line,
        column: usize,
        field: Field,
        fault: Fault,
        rows: &mut Rows,
    ) -> Error {
        if fault != NOT_A_NUMBER {
            rows.sources.ends_in_misfit = fault == OTHER_SIGN && column == self.layout.left + 1;
            return refuse(line.number, Some(column), field.text, fault);
        }
        let separator = self.numbers.separator;
        let halves = Fields::new(field.text, Separator::Spaces).filter_map(natural).count();
        // A word that starts a line is a label, and a line with more different words than numbers is prose.
        let fields = Fields::new(&line.text, separator);
        let fits = self.layout.has_right_end() || self.layout.fits(fields.clone().count());
        let cells = self.cells_of(fields).filter(|&it| !self.numbers.is_hole(it));
        let (numbers, words): (Vec<_>, Vec<_>) = cells.partition(|&it| is_number(it, separator));
        let words: HashSet<_> = words.iter().map(|word| word.text).collect();
        let is_amid = fits && numbers.len() >= words.len() && (column > 1 || field.text.len() < 3);
        let hint = if separator == Separator::Comma && halves == 2 {
            Some(Remedy::DecimalComma)
        } else if HoleText::of(field).is_some_and(|text| text.is_symbol() || is_amid) {
            nodata_hint(field)
        } else {
            rows.sources.ends_in_misfit = !is_amid;
            None
        };
        error::cured_by(refuse(line.number, Some(column), field.text, fault), hint)
    }

    fn ragged(&self, line: &Line, found: usize, tally: &Tally) -> Error {
        let mut expected = self.layout.span() + self.layout.right;
        if self.layout.has_provisional_column && (!tally.last_column[0] || found == expected) {
            expected -= 1;
        }
        let sized = self.layout.size().map(|size| size[1]).filter(|&it| it == self.layout.per_line);
        let rule = match sized {
            Some(columns) => format!("the size line says {columns}"),
            _ if self.layout.has_right_end() => format!("the range is {expected} wide"),
            _ => format!("other rows have {expected}"),
        };
        let separated = match self.numbers.separator {
            Separator::Tab if found == 1 => " between tabs",
            Separator::Semicolon if found == 1 => " between semicolons",
            Separator::Comma if found == 1 => " between commas",
            _ => "",
        };
        let found = counted(found, "cell");
        let why = format!("this row has {found}{separated}, but {rule}");
        error::cured_by(error::at(Malformed, line.number, why), sized.map(|_| Remedy::NoSizeLine))
    }
}
