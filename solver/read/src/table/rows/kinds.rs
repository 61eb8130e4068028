//! Tells what a line below the top of a table is: a row, a row of totals or a remark.

use polysum_grid::error::Result;

use super::Table;
use crate::limits::MAX_FIELD;
use crate::sources::Total;
use crate::table::ledger::PLACES;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::hole_text::HoleText;
use crate::text::lines::{Line, is_fence};
use crate::text::numbers::{check_length, refuse};
use crate::text::spelling::{is_cell, is_number};

impl Table {
    /// Whether a line that looks blank or like a comment is a row. Tabs alone can be a row of
    /// holes, and a `#` can be a label or a typo, unless only words follow it.
    pub(super) fn is_row(&self, line: &Line, fields: Fields) -> bool {
        let (left, found) = (self.layout.left, fields.clone().count());
        let end = left + self.layout.span();
        let runs_on =
            self.layout.has_right_end() && found > end && (left > 0 || !line.is_comment());
        let mut cells = fields.take(end).skip(left.max(1));
        let has_cells = cells.any(|field| is_cell(field, self.numbers.separator));
        (self.layout.fits(found) || runs_on)
            && !is_fence(line.text.trim_ascii())
            && (has_cells || line.is_numbered())
    }

    /// Whether a line is a remark, such as `Source: the survey of 2020`, rather than a faulty row.
    pub(super) fn is_words(&self, line: &Line, label: &str, fields: Fields) -> bool {
        let mut cells =
            fields.clone().skip(self.layout.left).filter(|field| !field.text.is_empty());
        let first = cells.next();
        if first.is_some_and(|it| {
            it.text[0].is_ascii_digit()
                || self.numbers.is_hole(it)
                || is_number(it, self.numbers.separator)
        }) {
            return false;
        }
        let has_digit = |field: Field| field.text.iter().any(u8::is_ascii_digit);
        if !label.is_empty()
            && self.layout.fits(fields.clone().count())
            && self.cells_of(fields.clone()).any(has_digit)
        {
            return false;
        }
        let is_mark = |first: Field| {
            HoleText::of(first).is_some_and(|it| it.is_symbol())
                || cells.clone().any(|it| it.text == first.text)
        };
        let has_number = cells.clone().any(|field| is_number(field, self.numbers.separator));
        let words =
            line.text.split(|byte| b" \t,;|".contains(byte)).filter(|word| !word.is_empty());
        let (numbers, words): (Vec<_>, Vec<_>) =
            words.partition(|word| word.iter().any(u8::is_ascii_digit));
        // Between spaces, a sentence may happen to have as many words as a row has fields.
        let is_sentence =
            self.numbers.separator == Separator::Spaces && words.len() > 2 * numbers.len();
        let is_row = self.layout.fits(fields.count())
            && ((has_number && !is_sentence) || first.is_none_or(is_mark));
        !is_row && numbers.len() < words.len() && 2 * numbers.len() <= self.layout.per_line
    }

    /// The line as a total, if it is named as one. `place` is its number in its chunk.
    pub(super) fn total(&self, line: &Line, place: usize, fields: Fields) -> Option<Total> {
        let (layout, separator) = (&self.layout, self.numbers.separator);
        if layout.range().is_some() {
            return None;
        }
        let is_total = |field: &Field| layout.total_names.include(*field);
        // Labels that are numbers pass for cells, but the word for a total still stands among them.
        let mut labels = fields.clone().take(layout.left.max(1));
        let own = labels.find(|it| !it.text.first().is_none_or(u8::is_ascii_digit));
        let last_cell = match layout.right {
            0 => line.text.rsplit(|&byte| byte == separator as u8).next().map(Field::bare),
            _ => fields.clone().nth(layout.left + layout.span() - 1),
        };
        // Beside labels on the left, the text on the right is only remarks.
        let is_unlabelled = || fields.clone().take(layout.left).all(|it| it.text.is_empty());
        let on_the_right = || {
            let after_cells = fields.clone().skip(layout.left + layout.span());
            (layout.right > 0 && is_unlabelled()).then_some(after_cells)?.find(is_total)
        };
        let own = own.into_iter().chain(last_cell).find(is_total);
        let name = own.or_else(|| labels.find(is_total)).or_else(on_the_right)?;
        let cells = self.cells_of(fields).take(PLACES).map(|it| self.numbers.value(it)).collect();
        Some(Total { place, name: name.label(), is_own_label: own.is_some(), cells })
    }

    /// The label of a row: the text on its left, or else the first on its right.
    pub(super) fn label(&self, line: &Line, fields: Fields) -> Result<String> {
        let (layout, mut label) = (&self.layout, String::new());
        let cells = layout.left..layout.left + layout.span();
        if !layout.has_labels() {
            return Ok(label);
        }
        let labels =
            fields.enumerate().take(if layout.right > 0 { usize::MAX } else { layout.left });
        for (column, field) in labels.filter(|(column, _)| !cells.contains(column)) {
            check_length(field)
                .map_err(|fault| refuse(line.number, Some(column + 1), field.text, fault))?;
            if label.is_empty() && (column < layout.left || layout.left == 0) {
                label = field.label();
            } else if column < layout.left && !field.text.is_empty() && label.len() < MAX_FIELD {
                label = format!("{label} {}", field.label());
            }
        }
        Ok(label)
    }

    /// The fields of a line that are cells of the grid.
    pub(super) fn cells_of<'a>(&self, fields: Fields<'a>) -> impl Iterator<Item = Field<'a>> {
        let fields = fields.skip(self.layout.left).take(self.layout.span()).enumerate();
        fields.filter(|(it, _)| self.layout.total_columns.binary_search(it).is_err()).map(|it| it.1)
    }
}
