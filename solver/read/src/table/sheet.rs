//! The first lines of delimited text, with the kind of each field.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::{Range, RangeBounds};

use polysum_grid::error::ErrorKind::{Limit, Malformed};
use polysum_grid::error::{self, Error, Remedy, Result, counted, quoted};

use super::{marks, separator, signs};
use crate::input::Input;
use crate::limits::MAX_WIDTH;
use crate::question::series::{self, numbers};
use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::{Line, Lines, line_ends};
use crate::text::numbers::Numbers;
use crate::text::spelling::{
    any_value, is_failed_number, is_hole, is_number, is_symbol, split_sign,
};

/// A sheet needs this many rows of numbers, however long they are.
const LEAST_ROWS: usize = 5;
/// It takes further rows until it has this many fields, if the input's head has them.
const WANTED_FIELDS: usize = 4096;
/// The most lines above the data, not counting blank lines and comments.
const MAX_TITLES: usize = 1000;

pub(super) struct Sheet<'a> {
    pub bytes: &'a [u8],
    pub settings: &'a Settings,
    pub separator: Separator,
    /// The `%` or currency sign that most of the numbers have.
    pub sign: Option<char>,
    /// Complete lines, without blank lines and comments.
    pub records: Vec<Record<'a>>,
    /// The line numbers of the comments that have as many fields as a row.
    pub row_like_comments: Vec<usize>,
    /// The line that the head cuts off, if `records` reach that far. It has no kinds.
    pub unfinished: Option<Record<'a>>,
    /// Whether the head holds all of the input, or all of the range.
    pub is_complete: bool,
    /// Whether `records` reach the end of it too.
    pub has_all_lines: bool,
    /// Whether there are enough lines to find the data.
    pub is_enough: bool,
}

/// One line, split into fields.
pub(super) struct Record<'a> {
    pub line: Line<'a>,
    separator: Separator,
    /// The number of fields.
    pub count: usize,
    /// The number of fields, not counting empty ones at the end.
    pub filled: usize,
    contents: Vec<Content>,
    is_row: OnceCell<bool>,
    /// The columns of the numbers that have a `%` or a currency sign, and that sign.
    pub signs: Vec<(usize, char)>,
}

/// What a field holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Empty,
    /// A word for a hole, such as `NA`.
    Hole,
    /// A sign such as `-` or `***`, which is neither a cell nor a name.
    Symbol,
    /// A number, or what a program wrote when it failed to write one.
    Number,
    Text,
}

impl<'a> Sheet<'a> {
    pub fn new(input: &'a Input, settings: &'a Settings) -> Self {
        let above = settings.range.map_or(0, |range| range.first.line - 1);
        let bottom = settings.range.and_then(|range| range.bottom);
        let end = bottom.and_then(|bottom| line_ends(input.head()).nth(bottom - above - 1));
        let bytes = end.map_or(input.head(), |end| &input.head()[..=end]);
        let is_complete = input.is_complete() || end.is_some();
        let separator = separator::guess(bytes, settings);
        let (mut records, mut unfinished, mut rows, mut fields) = (Vec::new(), None, 0, 0);
        for line in Lines::new(bytes, above).filter(|line| !line.is_skipped() || line.is_comment())
        {
            let is_comment = line.is_comment();
            if !(line.ended || is_complete) {
                unfinished = (!is_comment).then(|| Record::counted(line, separator));
                break;
            }
            let record = Record::new(line, separator, settings);
            // A comment that is mostly numbers may be a row, which `remove_comments` decides.
            if is_comment
                && (record.cells(1..) <= record.texts(1..) || records.len() > MAX_TITLES / 2)
            {
                continue;
            }
            if record.is_row() && (!is_comment || record.line.is_numbered()) {
                (rows, fields) = (rows + 1, fields + record.count);
            }
            records.push(record);
            if (rows >= LEAST_ROWS && fields >= WANTED_FIELDS) || records.len() - rows > MAX_TITLES
            {
                break;
            }
        }
        let is_enough = is_complete
            || rows >= LEAST_ROWS
            || records.len() > MAX_TITLES
            || (input.is_full() && fields > 2);
        let row_like_comments = remove_comments(&mut records, settings);
        let sign = signs::usual(&records, settings);
        for record in &mut records {
            record.keep_sign(sign);
        }
        Self {
            bytes,
            settings,
            separator,
            sign,
            records,
            row_like_comments,
            unfinished,
            is_complete,
            has_all_lines: is_complete && fields < WANTED_FIELDS,
            is_enough,
        }
    }

    pub fn is_empty_below(&self, index: usize) -> bool {
        self.records[index + 1..].iter().all(|record| record.filled == 0)
    }

    /// The rules for the cells that stand in `columns`, from `records[top]` on.
    pub fn numbers(&self, top: usize, typical: &Record, columns: Range<usize>) -> Result<Numbers> {
        // In a lone column, `90,50` may as well be a row of two cells.
        let comma_is_doubtful = typical.count == 1 && self.separator == Separator::Spaces;
        if comma_is_doubtful || memchr::memchr2(b'.', b',', self.bytes).is_none() {
            return Ok(Numbers {
                comma_is_doubtful,
                sign: self.sign,
                ..self.settings.numbers(self.separator)
            });
        }
        // The whole head is searched for the decimal mark, beyond the last record too.
        let last = &self.records[self.records.len() - 1].line;
        let rest = Lines::new(&self.bytes[last.start..], last.number - 1).skip(1);
        let rest = rest.filter(|line| !line.is_skipped() && (line.ended || self.is_complete));
        let lines = self.records[top..].iter().map(|record| record.line.clone()).chain(rest);
        Ok(Numbers {
            sign: self.sign,
            ..marks::numbers(self.separator, self.settings, lines, columns)?
        })
    }

    pub fn no_numbers(&self) -> Error {
        match self.records.iter().rfind(|record| record.filled > 0) {
            _ if self.records.len() > MAX_TITLES => error::new(
                Limit,
                format_args!("there is no row of numbers in the first {MAX_TITLES} lines"),
            ),
            None if Lines::new(self.bytes, 0).any(|line| line.is_comment()) => {
                error::new(Malformed, "the input is empty but for comments, which start with `#`")
            }
            None => error::new(Malformed, "the input is empty; expected a grid of numbers"),
            Some(last) => {
                let spaced = Record::new(last.line.clone(), Separator::Spaces, self.settings);
                let has_decimal_commas = spaced.is_all_cells() && !last.line.text.contains(&b'"');
                let why = format!("there is no row of numbers; the last line is {}", last.shown());
                let remedy = has_decimal_commas.then_some(Remedy::DecimalComma);
                error::cured_by(error::at(Malformed, last.number(), why), remedy)
            }
        }
    }
}

impl<'a> Record<'a> {
    fn counted(line: Line<'a>, separator: Separator) -> Self {
        let [count, filled] = Fields::new(&line.text, separator).lengths();
        Self {
            line,
            separator,
            count,
            filled,
            contents: Vec::new(),
            is_row: OnceCell::new(),
            signs: Vec::new(),
        }
    }

    pub fn new(line: Line<'a>, separator: Separator, settings: &Settings) -> Self {
        let mut signs = Vec::new();
        let content = |(column, field): (usize, Field)| match field.text {
            [] => Content::Empty,
            text if text.iter().all(u8::is_ascii_digit) => Content::Number,
            _ if settings.is_hole_text(field) => Content::Hole,
            text if is_number(field, separator) => {
                signs.extend(split_sign(text).map(|(sign, _)| (column, sign)));
                Content::Number
            }
            text if is_hole(text) => Content::Hole,
            text if is_failed_number(text) => Content::Number,
            text if is_symbol(text) => Content::Symbol,
            _ => Content::Text,
        };
        let record = Self::counted(line, separator);
        let contents = record.fields().take(MAX_WIDTH).enumerate().map(content).collect();
        Self { contents, signs, ..record }
    }

    /// Makes text of the numbers that have any other sign.
    fn keep_sign(&mut self, kept: Option<char>) {
        for &(column, _) in self.signs.iter().filter(|it| Some(it.1) != kept) {
            self.contents[column] = Content::Text;
            self.is_row.take();
        }
    }

    /// The number of its line.
    pub fn number(&self) -> usize {
        self.line.number
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields::new(&self.line.text, self.separator)
    }

    pub fn field(&self, column: usize) -> Field<'_> {
        self.fields().nth(column).unwrap_or_default()
    }

    pub fn content(&self, column: usize) -> Content {
        self.contents.get(column).copied().unwrap_or(Content::Empty)
    }

    /// The value of each field, which is NaN if it is not a number.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let value = |(column, field)| {
            any_value(field, self.separator).filter(|_| self.content(column) == Content::Number)
        };
        self.fields().enumerate().map(move |field| value(field).unwrap_or(f64::NAN))
    }

    /// The line for a message, without the separators that pad it.
    pub fn shown(&self) -> String {
        let text = &self.line.text;
        let end = text.iter().rposition(|&byte| byte != self.separator as u8 && byte != b' ');
        quoted(text[..end.map_or(0, |end| end + 1)].trim_ascii())
    }

    /// Counts the numbers and the words for holes in some columns.
    pub fn cells(&self, columns: impl RangeBounds<usize>) -> usize {
        self.count_in(&columns, Content::Number) + self.count_in(&columns, Content::Hole)
    }

    pub fn texts(&self, columns: impl RangeBounds<usize>) -> usize {
        self.count_in(&columns, Content::Text)
    }

    pub fn count_in(&self, columns: &impl RangeBounds<usize>, wanted: Content) -> usize {
        let contents = self.contents.iter().enumerate();
        contents
            .filter(|&(column, &content)| content == wanted && columns.contains(&column))
            .count()
    }

    pub fn is_mostly_text(&self, columns: Range<usize>) -> bool {
        self.texts(columns.clone()) > self.cells(columns)
    }

    pub fn is_all_cells(&self) -> bool {
        self.cells(..) > 0 && self.texts(..) == 0
    }

    /// The columns from its first cell to its last.
    pub fn extent(&self) -> Range<usize> {
        let is_cell = |content: &Content| matches!(content, Content::Number | Content::Hole);
        let end = self.contents.iter().rposition(is_cell).map_or(0, |last| last + 1);
        self.contents.iter().position(is_cell).unwrap_or(0)..end
    }

    /// Whether it is mostly cells, not counting labels at either end. Between spaces only one label
    /// is allowed for, since `Rain in May 2020` is a title.
    pub fn is_row(&self) -> bool {
        *self.is_row.get_or_init(|| {
            let inner =
                if self.separator == Separator::Spaces { 1..self.count } else { self.extent() };
            self.cells(..) > self.texts(inner)
        })
    }

    /// Whether it has too many numbers to be a title, such as `Test 1 of 3` or `Station,12`.
    pub fn is_surely_row(&self) -> bool {
        self.is_all_cells() || self.cells(..) > self.texts(..) + 1
    }

    /// Whether it has a field for each column, with or without a corner, and fills most of them.
    pub fn could_name(&self, typical: &Self) -> bool {
        let names = self.cells(..) + self.texts(..);
        (typical.filled.saturating_sub(1)..=typical.count + 1).contains(&self.count)
            && self.filled <= typical.count
            && 2 * names >= self.filled.max(typical.filled)
            && (self.cells(..) == 0 || self.filled + 1 >= typical.filled)
            && self.filled >= typical.filled.min(2 + usize::from(typical.filled > 3))
            // MATLAB shows a matrix below `A =`.
            && !self.line.text.trim_ascii_end().ends_with(b" =")
            && !self.is_rule()
    }

    /// Whether it only rules off the names, as `|---|--:|` does.
    pub fn is_rule(&self) -> bool {
        self.line.text.iter().all(|byte| b"-=+:| \t".contains(byte))
    }

    /// Whether it is numbers in even steps beside an empty corner, as the names of columns may be.
    pub fn is_axis(&self) -> bool {
        self.content(0) == Content::Empty
            && self.texts(..) == 0
            && series::is_even(&numbers(self.values()))
    }
}

/// The first of the rows that have the commonest length.
pub(super) fn typical<'r, 'a>(records: &'r [Record<'a>]) -> Option<&'r Record<'a>> {
    let (rows, mut lengths) = (records.iter().filter(|record| record.is_row()), BTreeMap::new());
    for row in rows.clone() {
        *lengths.entry(row.count).or_insert(0) += 1;
    }
    rows.rev().max_by_key(|row| (lengths[&row.count], row.is_surely_row()))
}

/// Removes the comments, but for rows such as `#1,108,63` where rows have labels. Returns the
/// numbers of the removed lines that are as long as a row.
fn remove_comments(records: &mut Vec<Record>, settings: &Settings) -> Vec<usize> {
    let plain = records.iter().rfind(|record| record.is_row() && !record.line.is_comment());
    let numbered = || records.iter().rfind(|it| it.line.is_numbered() || settings.range.is_some());
    let row = plain.or_else(numbered);
    let count = row.map_or(0, |row| row.count);
    let has_labels = settings.index.unwrap_or(row.is_some_and(|row| row.texts(..1) > 0));
    let is_comment = |it: &mut Record| it.line.is_comment() && !(has_labels && it.count == count);
    let comments = records.extract_if(.., is_comment);
    comments.filter(|comment| comment.count == count).map(|comment| comment.number()).collect()
}

/// Says that some lines above the data were skipped.
pub(super) fn note_titles<'a>(
    titles: impl Iterator<Item = &'a Record<'a>>,
    notes: &mut Vec<String>,
) {
    let (texts, empty): (Vec<_>, Vec<_>) = titles.partition(|record| record.filled > 0);
    match texts[..] {
        [] => {}
        [only] => {
            notes.push(format!("skipped line {} as a title: {}", only.number(), only.shown()));
        }
        [first, .., last] => {
            let (from, to, top, bottom) =
                (first.number(), last.number(), first.shown(), last.shown());
            notes.push(format!("skipped lines {from} to {to} as titles, from {top} to {bottom}"));
        }
    }
    if let Some(first) = empty.first() {
        let rows = counted(empty.len(), "empty row");
        notes.push(format!("skipped {rows} above the data, from line {}", first.number()));
    }
}
