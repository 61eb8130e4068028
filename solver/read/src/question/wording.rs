//! Words a question about a table: the lines in doubt, why, and the ways to settle it.

use std::fmt;

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Error, Remedy, TableOptions};

use crate::range::{SheetRange, letters};

/// The most lines for which a question gives its evidence.
const MOST_EXPLAINED: usize = 4;

/// The lines that may not be data, and the ways to read the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Question {
    /// Those that a range can leave out.
    pub suspects: Vec<Suspect>,
    /// The first of those amid the data, which no range can.
    pub amid: Option<Suspect>,
    /// From the likeliest on.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suspect {
    /// Such as `row 1 is the sum of the others`.
    pub evidence: String,
    pub place: Option<Place>,
    /// The line at which the question points.
    pub line: Option<usize>,
    /// Which option settles it without a range, if one does.
    pub option: Option<FirstLine>,
}

/// A row or a column, as a spreadsheet shows the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// Counted from 1.
    Row(usize),
    /// Counted from 0.
    Column(usize),
}

/// The lines that have an option of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FirstLine {
    Row,
    Column,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub range: SheetRange,
    /// The lines with numbers that lie outside it, in order.
    pub left_out: Vec<Place>,
}

impl Suspect {
    /// `evidence` follows "row 1" or "column A".
    pub fn at(place: Place, evidence: &str) -> Self {
        let line = if let Place::Row(line) = place { Some(line) } else { None };
        Self { evidence: format!("{place} {evidence}"), place: Some(place), line, option: None }
    }

    pub fn subtotal(place: Place) -> Self {
        Self::at(place, "is the sum of some others")
    }

    /// A line that the evidence gives by its name.
    pub fn named(evidence: String) -> Self {
        Self { evidence, place: None, line: None, option: None }
    }
}

impl Question {
    /// Asks about another line amid the data than the first.
    pub fn ask_about(&self, amid: Suspect) -> Error {
        Self { amid: Some(amid), ..self.clone() }.ask()
    }

    pub fn ask(&self) -> Error {
        let suspects = || self.amid.iter().chain(&self.suspects);
        let mut evidence: Vec<_> = suspects().map(|it| it.evidence.as_str()).collect();
        if evidence.len() > MOST_EXPLAINED {
            evidence.splice(MOST_EXPLAINED.., ["further lines are like these"]);
        }
        let subject = if evidence.len() > 1 { "they" } else { "it" };
        let why = format!("{}, so {subject} may not be data", evidence.join(", and "));
        let error = match suspects().filter_map(|suspect| suspect.line).min() {
            Some(line) => error::at(Ambiguous, line, why),
            None => error::new(Ambiguous, why),
        };
        let options: Option<Vec<_>> = suspects().map(|suspect| suspect.option).collect();
        let options = TableOptions {
            ranges: self
                .offers
                .iter()
                .map(|it| (it.range.to_string(), listed(&it.left_out)))
                .collect(),
            first_lines: options
                .map(|all| [FirstLine::Row, FirstLine::Column].map(|it| all.contains(&it))),
            has_doubt_amid: self.amid.is_some(),
        };
        error::cured_by(error, Remedy::Table(options))
    }

    /// The likeliest range, unless it would take in a line that is in doubt amid the data.
    pub fn likeliest_range(&self) -> Option<SheetRange> {
        self.offers.first().filter(|_| self.amid.is_none()).map(|offer| offer.range)
    }
}

/// As in "row 1, column B and columns F-H".
fn listed(places: &[Place]) -> String {
    let runs = places.chunk_by(|one, next| match (*one, *next) {
        (Place::Row(one), Place::Row(next)) | (Place::Column(one), Place::Column(next)) => {
            one + 1 == next
        }
        _ => false,
    });
    let runs = runs.map(|run| match (run[0], run[run.len() - 1]) {
        (Place::Row(first), Place::Row(last)) if first < last => format!("rows {first}-{last}"),
        (Place::Column(first), Place::Column(last)) if first < last => {
            format!("columns {}-{}", letters(first), letters(last))
        }
        (only, _) => only.to_string(),
    });
    let mut runs: Vec<_> = runs.collect();
    let last = runs.split_off(runs.len().saturating_sub(2)).join(" and ");
    [runs, vec![last]].concat().join(", ")
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(line) => write!(f, "row {line}"),
            Self::Column(field) => write!(f, "column {}", letters(field)),
        }
    }
}
