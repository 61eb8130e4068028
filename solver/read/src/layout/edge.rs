//! What the rules see of the outermost row or column of a frame.

use std::ops::Range;

use super::frame::{Frame, Side};
use super::profile::{Kind, Profile};
use super::series::Series;
use crate::text::fields::{Field, Separator};

/// How many rows or columns stand for the data, to compare an edge with.
const INNER: usize = 8;

/// What stands in the place of a row's label, or of a column's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Corner {
    /// A number, or for a column, no row of labels at all.
    None,
    Empty,
    /// The row of labels is one field short, or only an upper level of it is empty there.
    Missing,
    Text,
}

/// The outermost row or column that is not yet known to be labels.
pub(super) struct Edge<'e> {
    pub frame: &'e Frame<'e>,
    pub side: Side,
    pub series: Series<'e>,
    pub corner: Corner,
    /// The columns that it takes up, without a row's corner.
    pub columns: Range<usize>,
}

impl<'e> Edge<'e> {
    pub fn top(frame: &'e Frame<'e>) -> Self {
        let (corner, columns) = corner_beside(frame, frame.first_row());
        let series = frame.row(frame.top, columns.clone());
        Self { frame, side: Side::Top, series, corner, columns }
    }

    pub fn column(frame: &'e Frame<'e>, side: Side, column: usize) -> Self {
        let (series, corner) = (frame.column(column, frame.top), corner_above(frame, column));
        Self { frame, side, series, corner, columns: column..column + 1 }
    }

    /// Whether the separator is a tab, a semicolon or a comma, rather than spaces.
    pub fn is_delimited(&self) -> bool {
        self.frame.head.separator != Separator::Spaces
    }

    /// Whether a column of labels has been found on the left.
    pub fn has_index(&self) -> bool {
        self.frame.margins[0] > 0
    }

    /// Whether this is the outermost level, with no labels outside it.
    pub fn is_outermost(&self) -> bool {
        match self.side {
            Side::Top => self.frame.label_rows.is_empty(),
            side => self.frame.margins[side as usize] == 0,
        }
    }

    /// Whether the labels just outside it repeat, and so need another level to tell them apart.
    pub fn is_nested(&self) -> bool {
        let Self { frame, columns, .. } = self;
        let outer = || match self.side {
            Side::Top => frame.row(frame.label_rows[frame.label_rows.len() - 1], columns.clone()),
            Side::Left => frame.column(columns.start - 1, frame.top),
            Side::Right => frame.column(columns.end, frame.top),
        };
        !self.is_outermost() && outer().repeats()
    }

    /// Whether a row's corner is an empty cell, or the indent that stands for one between spaces.
    pub fn has_blank_corner(&self) -> bool {
        self.corner == Corner::Empty
            || (self.corner == Corner::Missing && self.frame.first_row().is_indented())
    }

    /// Whether a row's numbers start after one cell or the row labels. A wider gap may be holes.
    pub fn adjoins_corner(&self) -> bool {
        self.columns.start == self.frame.margins[0].max(1)
    }

    /// The column below a row's corner.
    pub fn below_corner(&self) -> Series<'e> {
        let is_left = self.columns.start > 0 || self.corner == Corner::Missing;
        let column = if is_left { self.columns.start.saturating_sub(1) } else { self.columns.end };
        self.frame.column(column, self.frame.top + 1)
    }

    /// Whether this edge passes a test that at least half of the next few rows or columns fail.
    pub fn unlike_the_data(&self, test: fn(&Series<'e>) -> bool) -> bool {
        let frame @ Frame { top, .. } = self.frame;
        let inner = (1..=INNER).map_while(|depth| match self.side {
            Side::Top => (top + depth < frame.rows.len())
                .then(|| frame.row(top + depth, self.columns.clone())),
            side => frame.inside(side, depth).map(|column| frame.column(column, *top)),
        });
        let inner = inner.filter(|series| series.fields.iter().any(|field| !field.text.is_empty()));
        let votes = inner.map(|series| if test(&series) { -1 } else { 1 });
        test(&self.series) && votes.reduce(|sum, vote| sum + vote).is_some_and(|sum| sum >= 0)
    }
}

/// A row's corner, which is at its start or else at its end, and the columns that this leaves.
fn corner_beside(frame: &Frame, row: &Profile) -> (Corner, Range<usize>) {
    let span = frame.span();
    let kinds = row.fields().take(span.end).map(|field| row.kind(field));
    let lead: Vec<_> = kinds.take_while(|kind| matches!(kind, Kind::Empty | Kind::Text)).collect();
    let end = span.end.min(row.filled);
    let ends_in_text = row.texts(end.saturating_sub(1)..end) > 0;
    let columns = |start: usize| start.max(span.start)..end - usize::from(ends_in_text);
    match lead.iter().rposition(|&kind| kind == Kind::Text) {
        _ if lead.is_empty() && frame.lacks_corner(row) => {
            (Corner::Missing, span.start.saturating_sub(1)..end)
        }
        Some(last) => (Corner::Text, columns(last + 1)),
        None if !lead.is_empty() => (Corner::Empty, columns(lead.len())),
        None if ends_in_text || row.texts(end..) > 0 => (Corner::Text, columns(0)),
        // Where every row ends in a separator, that is no corner.
        None if end == row.filled
            && end < row.count
            && !frame.column(end, frame.top + 1).fields.is_empty() =>
        {
            (Corner::Empty, columns(0))
        }
        None => (Corner::None, columns(0)),
    }
}

/// What the rows of labels hold above a column.
fn corner_above(frame: &Frame, column: usize) -> Corner {
    let Some(last) = frame.last_label_row() else { return Corner::None };
    let is_unnamed = |name: Field| name.text.is_empty() || name.text.starts_with(b"Unnamed: ");
    // An empty name means an index only in `,,a,b` or `a,b,`, and not in `a,,b`.
    let from = if column + 1 == last.count && column <= last.filled { column } else { 0 };
    let is_empty = |row| frame.aligned(row).take(column + 1).skip(from).all(is_unnamed);
    // A row of units may end in an empty cell, so on the right every level has to be empty.
    let is_index = if from == 0 { is_empty(last) } else { frame.label_rows().all(is_empty) };
    if is_index && !(column == 0 && frame.lacks_corner(last)) {
        Corner::Empty
    } else if column == 0 && frame.label_rows().any(is_empty) {
        Corner::Missing
    } else if last.cells(column..=column) > 0 {
        Corner::None
    } else {
        Corner::Text
    }
}
