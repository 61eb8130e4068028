//! Tells a first column of labels from one of data.

use super::head::Head;
use super::profile::{Kind, Profile};
use super::sequence::Sequence;
use crate::error::ErrorKind::Ambiguous;
use crate::error::{self, Result, quoted};
use crate::text::fields::{Fields, Separator};
use crate::text::spelling::is_dressed_number;

/// The first field of each row in the head.
pub(super) struct FirstColumn {
    pub is_text: bool,
    sequence: Option<Sequence>,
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
            sequence: Sequence::of(firsts.clone().filter(|field| !field.text.is_empty())),
            dressed_number: texts.first().filter(|_| is_dressed).map(|text| quoted(text.text)),
            separator,
            line: from.number(),
        }
    }

    pub fn counts_from(&self, start: usize) -> bool {
        self.sequence.is_some_and(|sequence| sequence.counts_from(start))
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
        let is_index = cornerless
            .is_some_and(|row| row.texts() == 0 || row.fields().all(|field| field.quoted));
        match self.doubt(above.is_some(), cornerless) {
            Some(doubt) if !(sized || is_index) => Err(error::at(
                Ambiguous,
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
        let counting = self.sequence.filter(|sequence| {
            let is_count = sequence.counts_from(0) || (sequence.counts_from(1) && below_labels);
            (is_count && (is_delimited || cornerless.is_some()))
                || (sequence.is_years() && (is_delimited || below_labels))
        });
        if let Some(sequence) = counting {
            return Some(sequence.to_string());
        }
        // Between spaces, a line that is one word short is just a title, unless it is indented.
        cornerless
            .filter(|row| row.cells() == 0 && (is_delimited || row.is_indented()))
            .map(|_| "has no label above it".to_owned())
    }
}
