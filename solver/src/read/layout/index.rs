//! Tells a first column of labels from one of data.

use super::head::Head;
use super::profile::{Kind, Profile};
use crate::error::{Error, Result, quoted};
use crate::read::fields::{Field, Fields, Separator};
use crate::read::spelling::{is_dressed_number, natural};

/// The first field of each row in the head.
pub(super) struct FirstColumn {
    pub is_text: bool,
    pub counts_from: Option<usize>,
    /// Its first text, if all of its texts are numbers with a sign such as `$` or `%`.
    dressed_number: Option<String>,
    separator: Separator,
    line: usize,
}

impl FirstColumn {
    pub fn of(head: &Head, from: &Profile) -> Self {
        let separator = head.separator;
        let lines: Vec<_> = head.rows_from(from).collect();
        let firsts = lines.iter().filter_map(|line| Fields::new(&line.text, separator).next());
        let of_kind = |kind| firsts.clone().filter(move |&text| Kind::of(text, separator) == kind);
        let texts: Vec<_> = of_kind(Kind::Text).collect();
        let is_dressed = texts.iter().all(|&text| is_dressed_number(text));
        Self {
            is_text: from.count > 1 && texts.len() > of_kind(Kind::Cell).count(),
            counts_from: counts_from(firsts.clone().filter(|field| !field.text.is_empty())),
            dressed_number: texts.first().filter(|_| is_dressed).map(|text| quoted(text.text)),
            separator,
            line: from.number(),
        }
    }

    /// Whether it labels the rows, given the column labels `above` it and whether there is a size.
    pub fn is_labels(
        &self,
        typical: &Profile,
        above: Option<&Profile>,
        sized: bool,
    ) -> Result<bool> {
        if above.is_some_and(|row| row.first == Kind::Empty && row.count >= typical.count) {
            return Ok(true);
        }
        // R's header has no corner, and neither has a table as pandas prints it.
        let cornerless =
            above.filter(|row| row.count + 1 == typical.count && typical.filled == typical.count);
        let is_index = cornerless.is_some_and(|row| {
            row.fields().all(|field| field.quoted)
                || (row.texts() == 0 && self.counts_from.is_some())
        });
        match self.doubt(above.is_some(), cornerless) {
            Some(doubt) if !(sized || is_index) => Err(Error::at(
                self.line,
                format_args!(
                    "the first column {doubt}, so it may be labels; pass --index yes or --index no"
                ),
            )),
            _ => Ok(self.is_text || is_index),
        }
    }

    /// What makes it look like both labels and data.
    fn doubt(&self, below_labels: bool, cornerless: Option<&Profile>) -> Option<String> {
        if self.is_text {
            return self.dressed_number.as_ref().map(|text| format!("holds such text as {text}"));
        }
        let is_delimited = self.separator != Separator::Spaces;
        let counting = self.counts_from.filter(|&start| {
            (is_delimited || cornerless.is_some())
                && (is_start(start) || (start == 1 && below_labels))
        });
        if let Some(start) = counting {
            return Some(format!("counts {start}, {}, …", start + 1));
        }
        // Between spaces, a line that is one word short is just a title, unless it is indented.
        cornerless
            .filter(|row| row.cells() == 0 && (is_delimited || row.line.text.starts_with(b" ")))
            .map(|_| "has no label above it".to_owned())
    }
}

/// The first of two or more numbers that count up by one, totals aside.
pub(super) fn counts_from<'a>(fields: impl Iterator<Item = Field<'a>>) -> Option<usize> {
    let mut values = fields.filter(|field| !field.is_total()).map(natural);
    let start = values.next()??;
    let mut last = start;
    for value in values {
        last = value.filter(|&value| value.checked_sub(1) == Some(last))?;
    }
    (last > start).then_some(start)
}

/// Whether labels start from this number: 0, or a year.
pub(super) fn is_start(number: usize) -> bool {
    number == 0 || (1800..=2200).contains(&number)
}
