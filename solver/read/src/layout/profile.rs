//! What kinds of field one line holds.

use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::{Line, starts_with_error_value};
use crate::text::spelling::{is_cell, is_dressed_number, natural};

/// How many fields of a line have their kind looked at, not counting empty ones.
const SAMPLE_FIELDS: usize = 64;

pub(super) struct Profile<'a> {
    pub line: Line<'a>,
    separator: Separator,
    /// The number of fields.
    pub count: usize,
    /// The same without the empty ones at the end.
    pub filled: usize,
    pub first: Kind,
    /// How many of the other fields are cells, and how many are text.
    pub later_cells: usize,
    pub later_texts: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Empty,
    /// A number, a word for a hole, or a spreadsheet's error value where a number should be.
    Cell,
    Text,
}

impl Kind {
    pub fn of(field: Field, separator: Separator) -> Self {
        match field.text {
            [] => Self::Empty,
            text if is_cell(field, separator) || starts_with_error_value(text) => Self::Cell,
            _ => Self::Text,
        }
    }
}

impl<'a> Profile<'a> {
    pub fn new(line: Line<'a>, separator: Separator) -> Self {
        let mut fields = Fields::new(&line.text, separator);
        let [count, filled] = fields.clone().lengths();
        let first = fields.next().map_or(Kind::Empty, |field| Kind::of(field, separator));
        let kinds = fields.map(|field| Kind::of(field, separator));
        let (mut later_cells, mut later_texts) = (0, 0);
        for kind in kinds.filter(|&kind| kind != Kind::Empty).take(SAMPLE_FIELDS) {
            later_cells += usize::from(kind == Kind::Cell);
            later_texts += usize::from(kind == Kind::Text);
        }
        Self { line, separator, count, filled, first, later_cells, later_texts }
    }

    pub fn number(&self) -> usize {
        self.line.number
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields::new(&self.line.text, self.separator)
    }

    /// The line without the separators that pad it.
    pub fn trimmed(&self) -> &[u8] {
        let text = &self.line.text;
        let end = text.iter().rposition(|&byte| byte != self.separator as u8 && byte != b' ');
        text[..end.map_or(0, |end| end + 1)].trim_ascii()
    }

    pub fn starts_with_text(&self) -> bool {
        self.first == Kind::Text
    }

    pub fn cells(&self) -> usize {
        self.later_cells + usize::from(self.first == Kind::Cell)
    }

    pub fn texts(&self) -> usize {
        self.later_texts + usize::from(self.starts_with_text())
    }

    /// How many of its texts are such as `$5`, with or without its first field.
    pub fn dressed_numbers(&self, after_label: bool) -> usize {
        let fields = self.fields().skip(after_label.into()).take(SAMPLE_FIELDS);
        let texts = fields.filter(|&field| Kind::of(field, self.separator) == Kind::Text);
        texts.filter(|&text| is_dressed_number(text)).count()
    }

    pub fn is_indented(&self) -> bool {
        self.line.text.starts_with(b" ")
    }

    /// Whether it fills at least half of so many fields, as far as the sample shows.
    pub fn fills_half_of(&self, fields: usize) -> bool {
        self.cells() + self.texts() >= fields.div_ceil(2).min(SAMPLE_FIELDS)
    }

    /// Whether it is mostly numbers, a label in front aside.
    pub fn is_numeric(&self) -> bool {
        self.cells() > self.later_texts || (self.filled > 0 && self.texts() == 0)
    }

    pub fn is_all_numbers(&self) -> bool {
        self.filled > 0 && self.texts() == 0
    }

    /// The one or two positive integers that are all it holds, whatever separates them.
    pub fn naturals(&self) -> Option<Vec<usize>> {
        let words = self
            .fields()
            .take(self.filled)
            .flat_map(|field| Fields::new(field.text, Separator::Spaces));
        let naturals: Vec<_> = words
            .take(3)
            .map(|word| natural(word).filter(|&value| value > 0))
            .collect::<Option<_>>()?;
        (self.first != Kind::Empty && (1..=2).contains(&naturals.len()) && self.filled <= 2)
            .then_some(naturals)
    }
}

/// The first of the rows of numbers that have the commonest length.
pub(super) fn typical_row<'p, 'a>(lines: &'p [Profile<'a>]) -> Option<&'p Profile<'a>> {
    let rows = lines.iter().filter(|line| line.is_numeric());
    let alike = |row: &Profile| rows.clone().filter(|other| other.count == row.count).count();
    rows.clone().rev().max_by_key(|row| (alike(row), row.texts() == 0))
}
