//! Words the questions about a grid, and decides whether a result calls for one.

pub(crate) mod markers;
pub(crate) mod names;
pub(crate) mod series;

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Error, Result, quoted};
use polysum_grid::{Rect, View};

use crate::range::SheetRange;
use markers::Markers;
use names::Naming;

/// The most lines that a question names. Its range leaves out all of them.
const MOST_NAMED: usize = 4;

/// The cells of a grid that may not be data.
#[derive(Debug, Default, PartialEq)]
pub struct Doubts {
    pub(crate) question: Question,
    /// The cells in no doubtful line, if there are such lines.
    pub(crate) kept: Option<Rect>,
    /// What is ordinary, if a marker would be a question.
    pub(crate) markers: Option<Markers>,
    /// How the rows and the columns are named, unless the caller has said what is data.
    pub(crate) namings: [Option<Naming>; 2],
    /// The rows and the columns amid the data that are the sum of some others.
    pub(crate) subtotals: Vec<Rect>,
}

/// Consecutive cells of a row, under a result.
pub struct Covered<'a> {
    /// The row and column of the first.
    pub start: [usize; 2],
    /// Their numbers.
    pub cells: View<'a>,
    /// The label of their row.
    pub row_label: Option<&'a str>,
    /// The labels of all the grid's columns, if it has any.
    pub column_labels: &'a [String],
}

/// The lines that may not be data, and the two ways to read the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Question {
    pub suspects: Vec<Suspect>,
    /// The range without them. Totals or suspects amid the data leave no range.
    pub without: Option<SheetRange>,
    /// The range of all that was read.
    pub whole: Option<SheetRange>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suspect {
    /// Such as `row 1 is the sum of the others`.
    pub evidence: String,
    pub line: Option<usize>,
    /// The options that settle it without a range, if there are any.
    pub options: Option<&'static str>,
}

pub(crate) const HEADER: &str = "--header labels or --header none";
pub(crate) const INDEX: &str = "--index yes or --index no";

impl Doubts {
    /// Checks the cells under a result. If nothing is in doubt, they are not looked at.
    ///
    /// # Errors
    ///
    /// A question, if one of them may not be data.
    pub fn check<'a>(&self, covered: impl Iterator<Item = Covered<'a>>) -> Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        let mut markers = self.markers.clone();
        let mut labels = [const { std::collections::BTreeSet::new() }; 2];
        for Covered { start: [row, left], cells, row_label, column_labels } in covered {
            let span = Rect::new([row, left], [1, cells.len()]);
            let has_subtotal = self.subtotals.iter().any(|line| !line.meet(span).is_empty());
            if has_subtotal || self.kept.is_some_and(|kept| kept.meet(span) != span) {
                return Err(self.question.ask());
            }
            if let Some(markers) = &mut markers {
                markers.add_all(cells);
            }
            labels[0].extend(row_label);
            labels[1].extend(column_labels.iter().take(span.end[1]).skip(left).map(String::as_str));
        }
        for ((noun, labels), naming) in ["row", "column"].iter().zip(labels).zip(self.namings) {
            if let Some((label, oddity)) =
                labels.into_iter().find_map(|it| Some((it, naming?.oddity(it)?)))
            {
                let evidence = format!("the {noun} {} {oddity}", quoted(label));
                let suspects = vec![Suspect { evidence, line: None, options: None }];
                return Err(Question { suspects, without: None, ..self.question }.ask());
            }
        }
        markers.as_ref().map_or(Ok(()), Markers::check)
    }
}

impl Question {
    pub fn ask(&self) -> Error {
        let mut evidence: Vec<_> = self.suspects.iter().map(|it| it.evidence.as_str()).collect();
        if evidence.len() > MOST_NAMED {
            evidence.splice(MOST_NAMED.., ["further lines are like these"]);
        }
        let (subject, object) = if evidence.len() > 1 { ("they", "them") } else { ("it", "it") };
        let options: Option<Vec<_>> = self.suspects.iter().map(|suspect| suspect.options).collect();
        let options = options.map(|mut options| {
            options.dedup();
            options.join(", and ")
        });
        let whole = self.whole.filter(|_| self.whole != self.without);
        let whole = whole.map(|range| format!("--range {range} to sum every cell"));
        let way_out = match (self.without, options) {
            (Some(range), options) => {
                let others =
                    [whole.map(|it| format!(", or {it}")), options.map(|it| format!(" (or {it})"))];
                format!(
                    "pass --range {range} to leave {object} out{}",
                    others.map(Option::unwrap_or_default).concat()
                )
            }
            (None, Some(options)) => format!("pass {options}"),
            (None, None) => {
                let whole = whole.map(|it| format!(", or pass {it}")).unwrap_or_default();
                format!(
                    "no range leaves out lines amid the data, so remove those from the file{whole}"
                )
            }
        };
        let message =
            format!("{}, so {subject} may not be data; {way_out}", evidence.join(", and "));
        match self.suspects.iter().filter_map(|suspect| suspect.line).min() {
            Some(line) => error::at(Ambiguous, line, message),
            None => error::new(Ambiguous, message),
        }
    }
}
