//! Decodes delimited text in which each line is a row, or each line is one cell.

use crate::decoder::{Decoder, Rows};
use crate::error::ErrorKind::Malformed;
use crate::error::{self, Error, Result, counted};
use crate::limits::MAX_FIELD;
use crate::tally::Join;
use crate::tally::Tally;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::integers;
use crate::text::lines::{Line, Lines, is_fence, whole_lines};
use crate::text::numbers::{Fault, NOT_A_NUMBER, Numbers, check_length, refuse};
use crate::text::spelling::natural;

pub(crate) struct Table {
    pub numbers: Numbers,
    /// The cells on each line.
    pub per_line: usize,
    /// Whether each line starts with a label.
    pub labelled: bool,
    /// Whether a line of column labels stands above.
    pub has_header: bool,
    /// The fields after the label that hold totals, in ascending order.
    pub total_columns: Vec<usize>,
    /// Whether the last column may be no more than a separator at the end of each line.
    pub last_column_doubtful: bool,
    /// The rows and columns that a size line gives.
    pub size: Option<[usize; 2]>,
}

pub(crate) const NOT_A_SIZE: &str = "if that line is data, pass --header none";
pub(crate) const DECIMAL_COMMAS: &str = "; if the commas mark decimals, pass --decimal comma";

/// What the rows so far have shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen {
    /// Whether a row was not empty.
    filled_row: bool,
    /// The empty rows at the very end, which are data only if more follows.
    empty_rows: usize,
    /// Rows of totals dropped.
    totals: usize,
    /// Whether a row had a cell after what looked like a final separator.
    last_column_used: bool,
    /// Whether a row did without that separator.
    last_column_missing: bool,
}

impl Join for Seen {
    fn followed_by(self, next: Self) -> Option<Self> {
        let sum = Self {
            filled_row: self.filled_row || next.filled_row,
            empty_rows: next.empty_rows + if next.filled_row { 0 } else { self.empty_rows },
            totals: self.totals + next.totals,
            last_column_used: self.last_column_used || next.last_column_used,
            last_column_missing: self.last_column_missing || next.last_column_missing,
        };
        (!(sum.last_column_used && sum.last_column_missing)).then_some(sum)
    }
}

impl Decoder for Table {
    type State = Seen;

    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        if !self.labelled || memchr::memchr(b'"', bytes).is_none() {
            return whole_lines(bytes);
        }
        // A quoted label may hold a line end, and near the end its closing quote may be yet to come.
        let sure = bytes.len().saturating_sub(MAX_FIELD + 2);
        Lines::new(bytes, 0)
            .skip(1)
            .map(|line| line.start)
            .take_while(|&start| start <= sure)
            .last()
    }

    fn decode(
        &self,
        bytes: &[u8],
        tally: &mut Tally,
        seen: &mut Seen,
        rows: &mut Rows,
    ) -> Result<()> {
        let only_cells =
            !self.labelled && self.total_columns.is_empty() && !self.last_column_doubtful;
        let (per_line, most) = (Some(self.per_line), self.most_cells());
        if only_cells
            && integers::decode(bytes, &self.numbers, per_line, most, tally, &mut rows.cells)
        {
            if !rows.cells.is_empty() {
                (seen.filled_row, seen.empty_rows) = (true, 0);
            }
            return Ok(());
        }
        let mut lines = Lines::new(bytes, tally.lines);
        for line in &mut lines {
            self.decode_line(&line, tally, seen, rows)?;
        }
        tally.lines = lines.passed;
        Ok(())
    }

    fn finish(&self, tally: &Tally, seen: &Seen, notes: &mut Vec<String>) -> Result<[usize; 2]> {
        if seen.totals > 0 {
            notes.push(format!("dropped {} of totals", counted(seen.totals, "row")));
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
            None => {
                let unused = usize::from(self.last_column_doubtful && !seen.last_column_used);
                Ok([tally.cells / self.per_line - seen.empty_rows, self.per_line - unused])
            }
        }
    }
}

impl Table {
    fn most_cells(&self) -> usize {
        self.size.map_or(usize::MAX, |[rows, columns]| rows * columns)
    }

    fn decode_line(
        &self,
        line: &Line,
        tally: &mut Tally,
        seen: &mut Seen,
        rows: &mut Rows,
    ) -> Result<()> {
        let separator = self.numbers.separator;
        let mut fields = Fields::new(&line.text, separator);
        if line.is_skipped() {
            // Tabs alone can be a row of holes, and a `#` can be a label or a typo.
            let all = usize::from(self.labelled) + self.per_line + self.total_columns.len();
            let found = fields.clone().count();
            let is_row = found == all || (self.last_column_doubtful && found + 1 == all);
            if !is_row || line.text.is_empty() || is_fence(line.text.trim_ascii()) {
                return Ok(());
            }
        }
        let is_empty = fields.clone().all(|field| field.text.is_empty());
        let label = if self.labelled { fields.next() } else { None };
        if label.is_some_and(Field::is_total) {
            seen.totals += 1;
            return Ok(());
        }
        if let Some([rows, columns]) = self.size.filter(|_| tally.cells == self.most_cells()) {
            let message = format!(
                "the {rows}×{columns} grid of the size line has already ended; {NOT_A_SIZE}"
            );
            let is_skipped = is_empty || line.is_comment();
            return if is_skipped {
                Ok(())
            } else {
                Err(error::at(Malformed, line.number, message))
            };
        }
        if let Some(label) = label {
            check_length(label).map_err(|fault| refuse(line.number, Some(1), label.text, fault))?;
            rows.labels.push(label.label());
        }
        self.decode_cells(line, fields, tally, seen, rows)?;
        tally.cells += self.per_line;
        seen.filled_row |= !is_empty;
        seen.empty_rows = if is_empty { seen.empty_rows + 1 } else { 0 };
        Ok(())
    }

    fn decode_cells(
        &self,
        line: &Line,
        mut fields: Fields,
        tally: &mut Tally,
        seen: &mut Seen,
        rows: &mut Rows,
    ) -> Result<()> {
        let expected = self.per_line + self.total_columns.len();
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
                let column = found + usize::from(self.labelled);
                let pushed = self.numbers.push(field, tally, &mut rows.cells);
                pushed.map_err(|fault| self.refuse_cell(line, column, field, fault, tally))?;
            }
            found += usize::from(stop < expected && fields.next().is_some());
        }

        let surplus = (1..).zip(fields).filter(|(_, field)| !field.text.is_empty()).last();
        let mut whole = found == expected && surplus.is_none();
        if self.last_column_doubtful && !ends_empty {
            seen.last_column_used |= found == expected;
            if found + 1 == expected {
                seen.last_column_missing = true;
                rows.cells.push(None);
                whole = true;
            }
            whole &= !(seen.last_column_used && seen.last_column_missing);
        }
        if whole {
            return Ok(());
        }
        Err(self.ragged(line, found + surplus.map_or(0, |(count, _)| count), seen))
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
        let separator = self.numbers.separator;
        let words = Fields::new(field.text, Separator::Spaces);
        let is_word = field.label().chars().all(|mark| mark.is_alphabetic() || mark == ' ');
        let hint = if fault != NOT_A_NUMBER || separator == Separator::Spaces {
            ""
        } else if separator == Separator::Comma && words.filter_map(natural).count() == 2 {
            DECIMAL_COMMAS
        } else if self.size.is_some() || !is_word {
            ""
        } else if column == 1 {
            "; if the first column is labels, pass --index yes"
        } else if tally.cells == 0 && !self.has_header {
            "; if this line is labels, pass --header labels"
        } else {
            ""
        };
        refuse(line.number, Some(column), field.text, Fault(fault.0, &format!("{}{hint}", fault.1)))
    }

    fn ragged(&self, line: &Line, found: usize, seen: &Seen) -> Error {
        let mut expected = self.per_line + self.total_columns.len();
        if self.last_column_doubtful && (!seen.last_column_used || found == expected) {
            expected -= 1;
        }
        let rule = match self.size {
            Some([_, columns]) if columns == self.per_line => {
                format!("the size line says {columns}; {NOT_A_SIZE}")
            }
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
