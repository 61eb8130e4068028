//! Decides whether a result calls for a question about the grid.

pub(crate) mod markers;
pub(crate) mod names;
pub(crate) mod series;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use polysum_grid::error::{Result, quoted};
use polysum_grid::{Rect, View};

use markers::Markers;
use names::Naming;
pub(crate) use wording::{FirstLine, Offer, Place, Question, Suspect};

/// The cells of a grid that may not be data.
#[derive(Debug, Default, PartialEq)]
pub struct Doubts {
    pub(crate) question: Question,
    /// The cells in no doubtful line, if there are such lines.
    pub(crate) kept: Option<Rect>,
    /// What is ordinary, and the markers that were seen anywhere, if a marker would be a question.
    pub(crate) markers: Option<Markers>,
    /// How the rows and the columns are named, unless the caller has said what is data.
    pub(crate) namings: [Option<Naming>; 2],
    /// The rows and the columns of the grid that are the sum of some others, amid the data.
    pub(crate) subtotals: [BTreeMap<usize, Place>; 2],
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

impl Doubts {
    /// Checks all of a raster's cells, for a result that depends on where the holes are.
    ///
    /// # Errors
    ///
    /// A question, if one of them may mark a hole.
    pub fn check_anywhere(&self) -> Result<()> {
        self.markers.as_ref().map_or(Ok(()), Markers::check)
    }

    /// Checks the cells under a result. If nothing is in doubt, they are not looked at.
    ///
    /// # Errors
    ///
    /// A question, if one of them may not be data.
    pub fn check<'a>(&self, covered: impl Iterator<Item = Covered<'a>>) -> Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        let mut markers = self.markers.as_ref().map(Markers::unsuspecting);
        let mut labels = [const { BTreeSet::new() }; 2];
        for Covered { start: [row, left], cells, row_label, column_labels } in covered {
            let span = Rect::new([row, left], [1, cells.len()]);
            let mut subtotals = self.subtotals[0]
                .range(span.rows())
                .chain(self.subtotals[1].range(left..span.end[1]));
            if let Some((_, &place)) = subtotals.next() {
                return Err(self.question.ask_about(Suspect::subtotal(place)));
            } else if self.kept.is_some_and(|kept| kept.meet(span) != span) {
                return Err(self.question.ask());
            }
            if let Some(markers) = &mut markers {
                markers.add_all(cells, cells.extremes());
            }
            labels[0].extend(row_label);
            labels[1].extend(column_labels.iter().take(span.end[1]).skip(left).map(String::as_str));
        }
        for ((noun, labels), naming) in ["row", "column"].iter().zip(labels).zip(self.namings) {
            if let Some((label, oddity)) =
                labels.into_iter().find_map(|it| Some((it, naming?.oddity(it)?)))
            {
                let evidence = format!("the {noun} {} {oddity}", quoted(label));
                return Err(self.question.ask_about(Suspect::named(evidence)));
            }
        }
        markers.as_ref().map_or(Ok(()), Markers::check)
    }
}
