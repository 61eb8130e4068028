//! Finds the rows above the data that name its columns.

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Flag, Result, quoted};

use super::Frame;
use crate::question::series::{self, numbers};
use crate::question::{FirstLine, Place, Suspect};
use crate::settings::Header;
use crate::table::sheet::{Content, Record};
use crate::text::fields::{Field, Separator};

/// More rows of text than this, as wide as the data, are data that is not numbers.
const MAX_NAME_ROWS: usize = 3;

impl<'s> Frame<'s> {
    /// Finds the rows of text above the data that name its columns.
    pub(super) fn find_names(&mut self) -> Result<()> {
        let (records, typical) = (&self.sheet.records, self.typical);
        for index in (self.start..self.rows.start).filter(|&it| records[it].could_name(typical)) {
            // A line of another length, or one that stands apart, was a title after all.
            let record = &records[index];
            let is_level =
                |&above: &usize| records[above].count == record.count && above + 1 == index;
            if !self.name_rows.last().is_some_and(is_level) {
                self.name_rows.clear();
            }
            self.name_rows.push(index);
        }
        let lacks_corner = self.names().is_some_and(|names| self.lacks_corner(names));
        let is_title = |names: &Record| match self.columns.start {
            1.. if names.is_axis() => false,
            // Any other short line of numbers is names only if it is set off, and in order.
            _ if self.looks_like_row(names) => !(lacks_corner && self.is_set_off(names)),
            0 => names.count < typical.filled && (!lacks_corner || self.is_prose(names)),
            _ => false,
        };
        if self.names().is_some_and(is_title) {
            self.name_rows.clear();
        }
        match self.names() {
            Some(last) if self.name_rows.len() > MAX_NAME_ROWS && last.count == typical.count => {
                let message =
                    format!("{} is not a row of numbers, nor are those above it", last.shown());
                Err(error::at(Malformed, last.number(), message))
            }
            _ => Ok(()),
        }
    }

    /// Whether numeric names without a corner are quoted, or indented and in order, as R and pandas
    /// write them.
    fn is_set_off(&self, names: &Record) -> bool {
        let indent =
            |record: &Record| record.line.text.len() - record.line.text.trim_ascii_start().len();
        let is_indented = indent(names) > indent(self.first_row())
            || (self.columns.start > 0 && names.texts(..) == 0);
        is_needlessly_quoted(names.fields())
            || (is_indented && series::is_ordered(&numbers(names.values())))
    }

    /// Whether a line is words such as `Heights in metres`, which only happen to be one too few for
    /// the columns. `x` and `V1` are names, and so is anything above a first column that is in order.
    fn is_prose(&self, line: &Record) -> bool {
        let is_name = |name: Field| name.quoted || matches!(name.text, [_] | [.., b'0'..=b'9']);
        let has_index = self.column(0).len() > 2 && series::is_ordered(&self.column(0));
        let is_indented = line.line.text.starts_with(b" ");
        line.cells(..) > 0
            || (self.sheet.separator == Separator::Spaces
                && !is_indented
                && !has_index
                && !line.fields().all(is_name))
    }

    /// Takes the first row for names, though it has numbers, if the text or the caller says so.
    pub(super) fn take_numeric_names(&mut self) -> Result<bool> {
        let (row, header, is_first) =
            (self.first_row(), self.sheet.settings.header, self.name_rows.is_empty());
        let Some(next) = self.body().find(|next| next.number() > row.number()) else {
            if header == Some(Header::Labels) && is_first {
                let message = format!(
                    "no cells follow this line, which {} takes for labels",
                    Flag::HeaderLabels
                );
                return Err(error::at(Malformed, row.number(), message));
            }
            return Ok(false);
        };
        let values =
            |row: &Record| numbers(row.values().take(self.columns.end).skip(self.columns.start));
        let (own, lacks_label) = (values(row), row.content(0) == Content::Empty);
        let words: Vec<_> =
            self.columns.clone().filter(|&it| row.content(it) == Content::Text).collect();
        // A word amid the numbers, or the same word twice, more likely marks a missing cell.
        let is_name = |&column: &usize| {
            let is_repeated =
                words.len() > 1 && row.field(words[0]).text == row.field(words[1]).text;
            row.field(column)
                .label()
                .trim_start_matches(['%', ' '])
                .starts_with(char::is_alphabetic)
                && !row.extent().contains(&column)
                && !is_repeated
        };
        let has_words = !words.is_empty() && words.iter().all(is_name);
        let is_numeric = |&above: &usize| self.sheet.records[above].cells(..) > 0;
        let is_told = header == Some(Header::Labels)
            && (is_first
                || ((lacks_label || series::counts_years(&own))
                    && !self.name_rows.iter().any(is_numeric)));
        // Beside an empty corner, chance may put a few numbers in order, or a smooth surface many.
        let ordered_below =
            if series::is_ordered(&self.column(0)) { self.column(0).len() } else { 0 };
        let is_axis = series::counts_from(0, &own)
            || own == [0.0]
            || (series::is_ordered(&own)
                && own.len() + ordered_below > 5
                && !series::is_ordered(&values(next)[1.min(values(next).len())..]));
        let is_plain = is_told
            || words.iter().any(|&it| row.field(it).is_total())
            || (has_words && own.len() > 2 && series::is_ordered(&own))
            || (lacks_label && words.is_empty() && (is_axis || (is_first && next.texts(..1) > 0)))
            || (is_needlessly_quoted(row.fields())
                && !next.fields().skip(1).any(|field| field.quoted));
        // Below other names, a word is a second level of them only in the corner, or if it repeats one.
        let is_level = |names: &Record| {
            words[0] == 0 || names.field(words[0]).text == row.field(words[0]).text
        };
        if header == Some(Header::None)
            || !(is_plain || (has_words && self.names().is_none_or(is_level)))
        {
            return Ok(false);
        } else if !is_plain {
            let word = quoted(row.field(words[0]).text);
            let suspect =
                Suspect::at(Place::Row(row.number()), &format!("has {word} beside its numbers"));
            self.suspects.push(Suspect { option: Some(FirstLine::Row), ..suspect });
        }
        self.name_rows.push(self.rows.start);
        self.rows.start =
            self.sheet.records.partition_point(|record| record.number() < next.number());
        self.take_sparse_rows_below_names();
        Ok(true)
    }

    /// Rows of holes and totals between the names and the next full row belong to the table.
    fn take_sparse_rows_below_names(&mut self) {
        let below = self.name_rows.last().map_or(self.start, |names| names + 1);
        let fits = |record: &Record| {
            record.count == self.typical.count && record.texts(self.columns.clone()) == 0
        };
        if self.name_rows.len() == 1 && self.sheet.records[below..self.rows.start].iter().all(fits)
        {
            self.rows.start = below;
        }
    }

    /// The rows of names, which a report may repeat on each page. A few digits are left out, since a
    /// row of data may be the same by chance.
    pub fn repeatable_names(&self) -> impl Iterator<Item = &'s Record<'s>> {
        const FEW_DIGITS: usize = 5;
        let is_few_digits = |names: &Record| {
            names.count <= FEW_DIGITS && names.fields().all(|it| matches!(it.text, [b'0'..=b'9']))
        };
        self.name_rows
            .iter()
            .map(|&row| &self.sheet.records[row])
            .filter(move |it| !is_few_digits(it))
    }

    /// The last row of names.
    pub(super) fn names(&self) -> Option<&'s Record<'s>> {
        self.name_rows.last().map(|&row| &self.sheet.records[row])
    }

    /// Whether a row of names leaves out its corner, as `a b` does above `north 4 9`. If text stands on
    /// the right, it may be short at that end instead, unless an indent or a quote starts it.
    pub(super) fn lacks_corner(&self, names: &Record) -> bool {
        let (count, filled) = (self.typical.count, self.typical.filled);
        let is_marked = matches!(names.line.text.first(), Some(b' ' | b'"'));
        names.count + 1 == count
            && names.content(0) != Content::Empty
            && if self.columns.end < count { is_marked } else { filled == count }
    }

    /// The fields of a row of names, with an empty one for a corner that it leaves out.
    pub(super) fn aligned(&self, names: &'s Record) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.lacks_corner(names).then(Field::default).into_iter().chain(names.fields())
    }

    pub(super) fn names_of(&self, names: &'s Record) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.aligned(names).take(self.columns.end).skip(self.columns.start)
    }
}

/// Whether there are fields, and all are in quotes that they do not need. R writes names so.
pub(super) fn is_needlessly_quoted<'a>(fields: impl Iterator<Item = Field<'a>>) -> bool {
    let is_needless =
        |field: Field| field.quoted && !field.text.iter().any(|byte| b", ".contains(byte));
    fields.map(is_needless).reduce(|all, one| all && one).unwrap_or(false)
}
