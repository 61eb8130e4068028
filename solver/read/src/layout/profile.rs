//! What kinds of field one line holds.

use std::ops::{Range, RangeBounds};

use polysum_grid::error::{counted, quoted};

use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::Line;
use crate::text::spelling::{is_failed_number, is_hole, is_number, unit_of_dressed_number};

/// How many fields of a line have their kind looked at, not counting empty ones.
const SAMPLE_FIELDS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Empty,
    /// A word for a hole, such as `NA`.
    Hole,
    /// A number, or what a program wrote when it failed to write one.
    Number,
    Text,
}

pub(super) struct Profile<'a> {
    pub line: Line<'a>,
    separator: Separator,
    settings: &'a Settings,
    /// The number of fields.
    pub count: usize,
    /// The number of fields, not counting empty ones at the end.
    pub filled: usize,
    /// The column of each field in the sample, and whether it is text.
    sample: Vec<(usize, bool)>,
}

impl<'a> Profile<'a> {
    pub fn new(line: Line<'a>, separator: Separator, settings: &'a Settings) -> Self {
        let [count, filled] = Fields::new(&line.text, separator).lengths();
        let profile = Self { line, separator, settings, count, filled, sample: Vec::new() };
        let fields = profile.fields().enumerate().filter(|(_, field)| !field.text.is_empty());
        let sample = fields.map(|(column, field)| (column, profile.kind(field) == Kind::Text));
        Self { sample: sample.take(SAMPLE_FIELDS).collect(), ..profile }
    }

    pub fn kind(&self, field: Field) -> Kind {
        match field.text {
            [] => Kind::Empty,
            _ if is_number(field, self.separator) => Kind::Number,
            _ if self.settings.hole_text.is_some_and(|text| text.matches(field)) => Kind::Hole,
            text if is_hole(text) => Kind::Hole,
            text if is_failed_number(text) => Kind::Number,
            _ => Kind::Text,
        }
    }

    pub fn number(&self) -> usize {
        self.line.number
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields::new(&self.line.text, self.separator)
    }

    /// The line for a message, without the separators that pad it.
    pub fn shown(&self) -> String {
        let text = &self.line.text;
        let end = text.iter().rposition(|&byte| byte != self.separator as u8 && byte != b' ');
        quoted(text[..end.map_or(0, |end| end + 1)].trim_ascii())
    }

    /// Counts the numbers and words for holes in some columns.
    pub fn cells(&self, columns: impl RangeBounds<usize>) -> usize {
        self.sample.iter().filter(|(column, is_text)| !is_text && columns.contains(column)).count()
    }

    pub fn texts(&self, columns: impl RangeBounds<usize>) -> usize {
        self.sample.iter().filter(|(column, is_text)| *is_text && columns.contains(column)).count()
    }

    /// Counts the texts such as `$5` and `-` in some columns.
    pub fn dressed_numbers(&self, columns: Range<usize>) -> usize {
        let fields = self.fields().take(columns.end).skip(columns.start).take(SAMPLE_FIELDS);
        let texts = fields.filter(|&field| self.kind(field) == Kind::Text);
        texts.filter_map(unit_of_dressed_number).filter(String::is_empty).count()
    }

    pub fn starts_empty(&self) -> bool {
        self.cells(..1) + self.texts(..1) == 0
    }

    /// Whether it is like `Station,12,,`, a title that a spreadsheet has padded with empty cells.
    pub fn is_padded_title(&self) -> bool {
        self.filled <= 2 && self.count > 3
    }

    pub fn is_indented(&self) -> bool {
        self.line.text.starts_with(b" ")
    }

    pub fn is_all_numbers(&self) -> bool {
        self.filled > 0 && self.texts(..) == 0
    }

    /// Whether the line is mostly numbers, not counting a label in front.
    pub fn is_numeric(&self) -> bool {
        self.cells(..) > self.texts(1..)
    }

    /// Whether it is mostly numbers, not counting labels at either end. Between spaces only one
    /// label is allowed for, since `Rain in May 2020` is a title.
    pub fn is_row(&self) -> bool {
        let mut cells =
            self.sample.iter().filter(|(_, is_text)| !is_text).map(|&(column, _)| column);
        let inner = cells.next().map(|first| first..cells.next_back().unwrap_or(first));
        self.is_numeric()
            || (self.separator != Separator::Spaces
                && inner.is_some_and(|inner| self.cells(..) > self.texts(inner)))
    }

    /// Whether its last field looks like a number and nothing else.
    pub fn ends_in_bare_number(&self) -> bool {
        let last =
            self.line.text.trim_ascii_end().rsplit(|&byte| byte == self.separator as u8).next();
        self.filled == self.count
            && last.is_some_and(|last| is_number(Field::bare(last.trim_ascii()), self.separator))
    }

    /// Whether it has a field for each column, with or without a corner, and fills most of them.
    pub fn could_label(&self, typical: &Self) -> bool {
        (typical.filled.saturating_sub(1)..=typical.count + 1).contains(&self.count)
            && self.filled <= typical.count
            && self.sample.len() >= self.filled.max(typical.filled).div_ceil(2).min(SAMPLE_FIELDS)
            && (self.filled > 1 || typical.count <= 1)
            // MATLAB shows a matrix below `A =`.
            && !self.line.text.trim_ascii_end().ends_with(b" =")
    }
}

/// The first of the rows of numbers that have the commonest length.
pub(super) fn typical_row<'p, 'a>(lines: &'p [Profile<'a>]) -> Option<&'p Profile<'a>> {
    let rows = lines.iter().filter(|line| line.is_row());
    let alike = |row: &Profile| rows.clone().filter(|other| other.count == row.count).count();
    rows.clone().rev().max_by_key(|row| (alike(row), row.is_all_numbers(), row.is_numeric()))
}

pub(super) fn note_titles<'a>(
    titles: impl Iterator<Item = &'a Profile<'a>>,
    notes: &mut Vec<String>,
) {
    let (texts, empty): (Vec<_>, Vec<_>) = titles.partition(|line| line.filled > 0);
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
