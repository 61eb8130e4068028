//! Decodes delimited text in which each line is a row, or each line is one cell.

use polysum_grid::error::ErrorKind::{Malformed, Options, Unsupported};
use polysum_grid::error::{self, Error, Result, counted};

use super::lookalike::{SECOND_VARIABLE, starts_variable};
use crate::decoder::{Decoder, Rows};
use crate::doubts::{Doubts, Survey};
use crate::limits::MAX_FIELD;
use crate::offer::Sample;
use crate::range::{Area, SheetRange};
use crate::tally::{TableTally, Tally};
use crate::text::fields::{Field, Fields, Separator};
use crate::text::hole_text::HoleText;
use crate::text::integers;
use crate::text::lines::{Line, Lines, complete_lines, count_line_ends, is_fence};
use crate::text::numbers::{Fault, NOT_A_NUMBER, Numbers, check_length, nodata_hint, refuse};
use crate::text::spelling::{is_cell, is_number, natural};

pub(crate) struct Table {
    pub numbers: Numbers,
    /// The cells on each line.
    pub per_line: usize,
    /// How many fields stand before the cells, and how many after. They are labels, unless there is
    /// a range.
    pub margins: [usize; 2],
    /// The fields between the margins that hold totals, in ascending order.
    pub total_columns: Vec<usize>,
    /// Whether the last column may be no more than a separator at the end of each line.
    pub last_column_doubtful: bool,
    /// Whether a line of column labels stands above.
    pub has_header: bool,
    /// Whether a comment may start another variable.
    pub is_octave: bool,
    /// The rows and columns that a size line gives.
    pub size: Option<[usize; 2]>,
    /// Where the caller says that the data is.
    pub range: Option<SheetRange>,
    /// The line of the first row.
    pub top: usize,
    /// The start of the text, from which a refusal works out a range to offer.
    pub sample: Option<Sample>,
}

pub(crate) const NOT_A_SIZE: &str = "if that line is data, pass --header none";
pub(crate) const DECIMAL_COMMAS: &str = "; if the commas mark decimals, pass --decimal comma";
const ONE_COLUMN: &str = "the grid is 1 column wide; if each digit is a cell, put spaces between \
                          them, and if each line is a record, pivot the table first";

impl Decoder for Table {
    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        if (self.margins == [0; 2] && self.range.is_none()) || memchr::memchr(b'"', bytes).is_none()
        {
            return complete_lines(bytes);
        }
        // A quoted label may hold a line end, and its closing quote may be in the next piece.
        let sure = bytes.len().saturating_sub(MAX_FIELD + 2);
        Lines::new(bytes, 0)
            .skip(1)
            .map(|line| line.start)
            .take_while(|&start| start <= sure)
            .last()
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        if self.decode_integers(bytes, tally, rows) {
            return Ok(());
        }
        let last_line = self.bottom().unwrap_or(usize::MAX);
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
        self.bottom().is_none_or(|bottom| tally.lines + 1 < bottom)
    }

    fn survey(&self) -> Option<Survey> {
        let columns = self.per_line - usize::from(self.last_column_doubtful);
        self.size.is_none().then(|| Survey::new(self.per_line, columns))
    }

    fn doubts(&self, found: Doubts, tally: &Tally) -> Doubts {
        // A range says that its edges are data.
        let edges = if self.range.is_some() { [None; 4] } else { found.edges };
        Doubts { edges, area: self.area(&tally.table), ..found }
    }

    fn provisional(&self, tally: &Tally) -> [usize; 2] {
        if self.size.is_some() || self.bottom().is_some() {
            return [0, 0];
        }
        [tally.table.empty_rows, self.per_line - self.columns(&tally.table)]
    }

    fn finish(&self, tally: &Tally, notes: &mut Vec<String>) -> Result<[usize; 2]> {
        if tally.table.totals > 0 {
            notes.push(format!("dropped {} of totals", counted(tally.table.totals, "row")));
        }
        // With as many blank lines below every row, the file is just double-spaced.
        let (height, blanks) = (tally.cells / self.per_line, tally.table.inner_blank_lines());
        if self.size.is_none() && !blanks.is_multiple_of(height.saturating_sub(1).max(1)) {
            notes.push("joined the rows on either side of blank lines into one grid".to_owned());
        }
        if let Some((fields, line)) = tally.table.shortest.filter(|it| it.0 < tally.table.longest) {
            notes.push(format!(
                "line {line} has {} and another has {}; between spaces, a blank cell shifts those \
                 after it to the left",
                counted(fields, "field"),
                tally.table.longest
            ));
        }
        if self.size.is_none() && self.columns(&tally.table) == 1 && !self.has_right() {
            notes.push(ONE_COLUMN.to_owned());
        }
        if let Some(range @ SheetRange { bottom: Some(_), .. }) = self.range {
            let message =
                format!("the range {range} reaches past the last line that holds anything");
            return if tally.closed {
                Ok([height, self.per_line])
            } else {
                Err(error::new(Options, message))
            };
        }
        match self.size {
            Some([rows, columns]) if tally.cells < rows * columns => {
                let (found, said) = match self.per_line {
                    1 => (counted(tally.cells, "cell"), format!("{rows}×{columns}")),
                    _ => (counted(tally.cells / columns, "row"), rows.to_string()),
                };
                let message = format!(
                    "the grid ends after {found}, but the size line says {said}; {NOT_A_SIZE}"
                );
                Err(error::at(Malformed, tally.lines.max(1), message))
            }
            Some(size) => Ok(size),
            None => Ok([height - tally.table.empty_rows, self.columns(&tally.table)]),
        }
    }
}

impl Table {
    /// A table with nothing but cells on its lines.
    pub fn plain(numbers: Numbers, per_line: usize) -> Self {
        Self {
            numbers,
            per_line,
            margins: [0; 2],
            total_columns: Vec::new(),
            last_column_doubtful: false,
            has_header: false,
            is_octave: false,
            size: None,
            range: None,
            top: 1,
            sample: None,
        }
    }

    fn most_cells(&self) -> usize {
        self.size.map_or(usize::MAX, |[rows, columns]| rows * columns)
    }

    /// The last line of the range, if it has one.
    fn bottom(&self) -> Option<usize> {
        self.range?.bottom
    }

    /// Whether a range gives the last column, so that anything may follow it.
    fn has_right(&self) -> bool {
        self.range.is_some_and(|range| range.right.is_some())
    }

    /// The columns of the grid, without one that was only a separator at the end of each line.
    fn columns(&self, table: &TableTally) -> usize {
        self.per_line - usize::from(self.last_column_doubtful && !table.last_column_used)
    }

    /// Where the rows so far lie, unless totals were dropped from above or amid them.
    fn area(&self, table: &TableTally) -> Option<Area> {
        let (left, width) = (self.margins[0], self.columns(table));
        let first = (0..self.span()).find(|column| !self.total_columns.contains(column))?;
        let is_split = table.totals > table.last_totals
            || self.total_columns.iter().any(|column| (first..first + width).contains(column));
        (!is_split).then_some(Area {
            lines: [self.top, table.last_row?],
            columns: [left + first, left + first + width - 1],
            is_last: [table.totals == 0, self.margins[1] == 0 && first + width == self.span()],
        })
    }

    /// Adds a range that can be read to the refusal of a line.
    fn with_offer(&self, error: Error, line: &Line, tally: &Tally) -> Error {
        let above = self.area(&tally.table);
        if let Some(offer) = self.sample.as_ref().and_then(|it| it.offer(line.number, above)) {
            let is_said = offer.only_adds_mark() && error.to_string().contains("--nodata");
            return if is_said { error } else { offer.add_to(error) };
        }
        let Some(above) = above.filter(|_| self.range.is_some()) else { return error };
        let range = Area { is_last: [false; 2], ..above }.range();
        error::after(error, &[format!("if the data ends above this line, pass --range {range}")])
    }

    /// The fields between the margins.
    fn span(&self) -> usize {
        self.per_line + self.total_columns.len()
    }

    /// Takes a chunk of nothing but small integers by the fast path. Returns false for any other.
    fn decode_integers(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> bool {
        if self.margins != [0; 2]
            || !self.total_columns.is_empty()
            || self.last_column_doubtful
            || tally.closed
        {
            return false;
        }
        let (per_line, mut after) = (Some(self.per_line), *tally);
        let cells = &mut rows.cells;
        if !integers::decode(bytes, &self.numbers, per_line, self.most_cells(), &mut after, cells)
            || !self.ignores_lines(&after)
        {
            cells.clear();
            return false;
        }
        let (lines, height) = (after.lines - tally.lines, cells.len() / self.per_line);
        *tally = after;
        if height == 0 {
            tally.table.add_blank_lines(lines);
        } else {
            let line_ends = count_line_ends(&bytes[bytes.trim_ascii_end().len()..]);
            tally.table.add_blank_lines(lines + 1 - line_ends - height);
            tally.table.add_row(tally.lines + 1 - line_ends, self.per_line);
            tally.table.add_blank_lines(line_ends.saturating_sub(1));
        }
        true
    }

    /// Whether a line that looks blank or like a comment is a row. Tabs alone can be a row of
    /// holes, and a `#` can be a label or a typo, unless only words follow it.
    fn is_row(&self, line: &Line, fields: Fields) -> bool {
        let ([left, right], found) = (self.margins, fields.clone().count());
        let all = left + self.span() + right;
        let fits = found == all
            || (self.last_column_doubtful && found + 1 == all)
            || (self.has_right() && found > all && (left > 0 || !line.is_comment()));
        let mut cells = fields.take(left + self.span()).skip(left.max(1));
        let has_cells = cells.any(|field| is_cell(field, self.numbers.separator));
        fits && !is_fence(line.text.trim_ascii()) && (has_cells || line.is_numbered())
    }

    fn decode_line(&self, line: &Line, tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let mut fields = Fields::new(&line.text, self.numbers.separator);
        if self.is_octave && starts_variable(&line.text) {
            return Err(error::at(Unsupported, line.number, SECOND_VARIABLE));
        }
        if line.is_skipped() && !self.is_row(line, fields.clone()) {
            tally.table.add_blank_lines(line.text.trim_ascii().is_empty().into());
            return Ok(());
        }
        let is_empty = fields.clone().all(|field| field.text.is_empty());
        let [left, right] = if self.range.is_some() { [0; 2] } else { self.margins };
        let labels = (1..).zip(fields.clone()).take(if right > 0 { usize::MAX } else { left });
        let labels = labels.filter(|&(column, _)| column <= left || column > left + self.span());
        let mut label = String::new();
        for (column, field) in labels {
            if field.is_total() {
                tally.table.totals += 1;
                tally.table.last_totals += 1;
                return Ok(());
            }
            check_length(field)
                .map_err(|fault| refuse(line.number, Some(column), field.text, fault))?;
            // Beside labels on the left, the text on the right is only remarks.
            if label.is_empty() && (column <= left || left == 0) {
                label = field.label();
            } else if column <= left && !field.text.is_empty() && label.len() < MAX_FIELD {
                label = format!("{label} {}", field.label());
            }
        }
        if let Some([rows, columns]) = self.size.filter(|_| tally.cells == self.most_cells()) {
            let message = format!(
                "the {rows}×{columns} grid of the size line has already ended; {NOT_A_SIZE}"
            );
            let is_skipped = is_empty || line.is_comment();
            return if is_skipped {
                Ok(())
            } else {
                Err(self.with_offer(error::at(Malformed, line.number, message), line, tally))
            };
        }
        rows.labels.extend((left + right > 0).then_some(label));
        // Only between spaces, and inside a range, can a short line pass for a whole row.
        let may_shift = self.has_right() && self.numbers.separator == Separator::Spaces;
        let length = if may_shift { fields.clone().lengths()[0] } else { self.per_line };
        fields.by_ref().take(self.margins[0]).for_each(drop);
        self.decode_cells(line, fields, tally, rows)?;
        tally.cells += self.per_line;
        if is_empty {
            tally.table.empty_rows += 1;
        } else {
            tally.table.add_row(line.number, length);
        }
        Ok(())
    }

    fn decode_cells(
        &self,
        line: &Line,
        mut fields: Fields,
        tally: &mut Tally,
        rows: &mut Rows,
    ) -> Result<()> {
        let expected = self.span();
        let (mut found, mut ends_empty) = (0, false);
        for &stop in self.total_columns.iter().chain([&expected]) {
            while found < stop {
                let plain =
                    self.numbers.push_plain(&mut fields, stop - found, tally, &mut rows.cells);
                found += plain;
                ends_empty &= plain == 0;
                let Some(field) = (found < stop).then(|| fields.next()).flatten() else { break };
                found += 1;
                ends_empty = field.text.is_empty();
                let column = found + self.margins[0];
                let pushed = self.numbers.push(field, tally, &mut rows.cells);
                pushed.map_err(|fault| self.refuse_cell(line, column, field, fault, tally))?;
            }
            found += usize::from(stop < expected && fields.next().is_some());
        }

        found += fields.by_ref().take(self.margins[1]).count();
        let beyond = (1..).zip(fields.take(if self.has_right() { 0 } else { usize::MAX }));
        let surplus = beyond.filter(|(_, field)| !field.text.is_empty()).last();
        let mut is_complete = found == expected + self.margins[1] && surplus.is_none();
        if self.last_column_doubtful && !ends_empty {
            tally.table.last_column_used |= found == expected;
            if found + 1 == expected {
                tally.table.last_column_missing = true;
                rows.cells.push(None);
                is_complete = true;
            }
            is_complete &= !(tally.table.last_column_used && tally.table.last_column_missing);
        }
        if is_complete {
            return Ok(());
        }
        let error = self.ragged(line, found + surplus.map_or(0, |(count, _)| count), &tally.table);
        Err(self.with_offer(error, line, tally))
    }

    /// Adds the flag that would make sense of text where a cell should be.
    fn refuse_cell(
        &self,
        line: &Line,
        column: usize,
        field: Field,
        fault: Fault,
        tally: &Tally,
    ) -> Error {
        if fault != NOT_A_NUMBER {
            return refuse(line.number, Some(column), field.text, fault);
        }
        let separator = self.numbers.separator;
        let words = Fields::new(field.text, Separator::Spaces);
        let is_word = field.label().chars().all(|mark| mark.is_alphabetic() || mark == ' ');
        let hint = if separator == Separator::Spaces {
            ""
        } else if separator == Separator::Comma && words.filter_map(natural).count() == 2 {
            DECIMAL_COMMAS
        } else if self.size.is_some() || self.range.is_some() || !is_word {
            ""
        } else if column == 1 {
            "; if the first column is labels, pass --index yes"
        } else if tally.cells == 0 && !self.has_header {
            "; if this line is labels, pass --header labels"
        } else {
            ""
        };
        // A word that starts a line is a label, and one on a line without numbers is prose.
        let has_numbers = Fields::new(&line.text, separator).any(|it| is_number(it, separator));
        let is_amid = has_numbers && (column > 1 || field.text.len() < 3);
        let is_mark = HoleText::of(field).is_some_and(|text| text.is_symbol() || is_amid);
        let nodata = if is_mark { nodata_hint(field) } else { String::new() };
        let why = format!("{}{hint}{nodata}", fault.1);
        let error = refuse(line.number, Some(column), field.text, Fault(fault.0, &why));
        self.with_offer(error, line, tally)
    }

    fn ragged(&self, line: &Line, found: usize, table: &TableTally) -> Error {
        let mut expected = self.span() + self.margins[1];
        if self.last_column_doubtful && (!table.last_column_used || found == expected) {
            expected -= 1;
        }
        let rule = match self.size {
            Some([_, columns]) if columns == self.per_line => {
                format!("the size line says {columns}; {NOT_A_SIZE}")
            }
            _ if self.has_right() => format!("the range is {expected} wide"),
            _ => format!("other rows have {expected}"),
        };
        let separated = match self.numbers.separator {
            Separator::Tab if found == 1 => " between tabs",
            Separator::Semicolon if found == 1 => " between semicolons",
            Separator::Comma if found == 1 => " between commas",
            _ => "",
        };
        error::at(
            Malformed,
            line.number,
            format_args!("this row has {}{separated}, but {rule}", counted(found, "cell")),
        )
    }
}
