//! Tells a first row of numbers that labels the columns from one of data.

use super::first_column::FirstColumn;
use super::head::Head;
use super::profile::{Kind, Profile};
use super::sequence::Sequence;
use crate::error::ErrorKind::Ambiguous;
use crate::error::{self, Result};
use crate::settings::Header;
use crate::text::fields::{Field, Separator};

/// The first line that is mostly numbers, among its neighbours.
pub(super) struct FirstRow<'p, 'a> {
    pub row: &'p Profile<'a>,
    /// The text that seems to label the columns already.
    pub above: Option<&'p Profile<'a>>,
    pub next: &'p Profile<'a>,
    pub typical: &'p Profile<'a>,
    /// The first column, from the typical row on.
    pub column: &'p FirstColumn,
}

impl FirstRow<'_, '_> {
    /// Whether it holds labels, given whether the rows start with text and whether there is a size.
    pub fn is_labels(&self, head: &Head, text_column: bool, sized: bool) -> Result<bool> {
        let Self { row, above, next, typical, column } = *self;
        let names = row.fields().take(row.filled).skip(usize::from(row.first != Kind::Cell));
        let is_lone_zero = row.count == 2 && row.trimmed() == [head.separator as u8, b'0'];
        let sequence =
            if is_lone_zero { Some(Sequence::LONE_ZERO) } else { Sequence::of(names.clone()) };
        let years = sequence.filter(|sequence| sequence.is_years());
        let from_zero = sequence.filter(|sequence| sequence.counts_from(0));
        let has_corner = row.first == Kind::Empty;
        // Below an empty corner the rows have labels, so one without may be a second row of labels.
        let is_second_level = has_corner
            && next.first != Kind::Empty
            && above.is_some_and(|above| above.first == Kind::Empty);

        match head.settings.header {
            Some(Header::Labels) => {
                let is_title = |above: &Profile| above.filled <= 2 && above.filled < above.count;
                return Ok(above.is_none_or(is_title) || years.is_some() || is_second_level);
            }
            Some(Header::None) => return Ok(false),
            _ => {}
        }
        let is_marked = match above {
            None => has_corner && (text_column || sequence.is_some_and(Sequence::counts_up)),
            Some(_) => has_corner && years.is_some_and(Sequence::counts_up),
        };
        let has_total = above.is_none() && names.skip(1).any(Field::is_total);
        let as_pandas_prints = from_zero.is_some()
            && row.count + 1 == typical.count
            && ((row.is_indented() && head.separator == Separator::Spaces)
                || column.counts_from(0));
        if is_marked || has_total || (as_pandas_prints && !sized) {
            return Ok(true);
        }

        let counting = match head.separator {
            Separator::Spaces => years.filter(|_| row.starts_with_text()),
            _ => years.or(from_zero.filter(|_| above.is_none())),
        };
        let doubt = (counting.map(|sequence| sequence.to_string()))
            .or_else(|| is_second_level.then(|| "has no label of its own".to_owned()));
        doubt.filter(|_| !sized).map_or(Ok(false), |doubt| {
            let flags = "--header labels or --header none";
            let message = format!("the first row {doubt}, so it may be labels; pass {flags}");
            Err(error::at(Ambiguous, row.number(), message))
        })
    }
}
