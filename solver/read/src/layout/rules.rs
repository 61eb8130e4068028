//! The rules that mark a row or column at the edge of the data as labels.
//!
//! [`row`] and [`column()`] try them in the order of the two tables in `docs/formats.md`. The first
//! that fits decides, and what none fits is data.

use polysum_grid::error::quoted;

use super::edge::{Corner, Edge};
use super::frame::Side;
use super::profile::{Kind, Profile};
use super::series::Series;
use crate::text::fields::Field;
use crate::text::spelling::unit_of_dressed_number;

pub(super) enum Mark {
    Labels,
    /// It may be labels or data. In a question, this evidence follows "row 1" or "column A".
    Doubt(String),
}

/// Judges the top row, which is numbers. Rows of text are passed before any rule is tried.
pub(super) fn row(edge: &Edge) -> Option<Mark> {
    if counts_up_beside_empty_corner(edge)
        || is_only_row_without_label(edge)
        || names_a_total(edge)
        || is_quoted(edge)
    {
        return Some(Mark::Labels);
    }
    counts_across(edge)
        .or_else(|| pattern(edge))
        .or_else(|| in_order(edge))
        .or_else(|| starts_unlike_the_data(edge))
}

/// Judges the outermost column on the left or on the right.
pub(super) fn column(edge: &Edge) -> Option<Mark> {
    text(edge)
        .or_else(|| without_name(edge))
        .or_else(|| doubt(is_quoted(edge), "is in quotes, unlike the data"))
        .or_else(|| counts_down(edge))
        .or_else(|| pattern(edge))
        .or_else(|| named_unlike_the_others(edge))
}

fn doubt(fits: bool, evidence: impl std::fmt::Display) -> Option<Mark> {
    fits.then(|| Mark::Doubt(evidence.to_string()))
}

/// Pandas writes `,0,1,2`, or between spaces an indented `0 1 2`. Below other labels, the row has to
/// count from 0 or by years.
fn counts_up_beside_empty_corner(edge: &Edge) -> bool {
    let (series, is_beside) = (&edge.series, edge.adjoins_corner());
    let from_zero = series.count() == Some((0, 1)) || (is_beside && series.values == [0.0]);
    let counts_up = is_beside && matches!(series.count(), Some((_, 1)));
    match edge.corner {
        Corner::Empty if edge.is_outermost() => counts_up || (from_zero && edge.columns.start > 0),
        Corner::Empty => (counts_up && series.counts_years()) || (from_zero && edge.has_index()),
        Corner::Missing if edge.frame.first_row().is_indented() => from_zero,
        Corner::Missing => from_zero && edge.below_corner().count() == Some((0, 1)),
        Corner::None | Corner::Text => false,
    }
}

/// An example is `,10,25` above `north,4,9`.
fn is_only_row_without_label(edge: &Edge) -> bool {
    let is_first_gap = edge.is_outermost() && edge.adjoins_corner();
    edge.has_index() && edge.has_blank_corner() && (is_first_gap || edge.corner == Corner::Missing)
}

/// An example is `plot,10,25,Total`.
fn names_a_total(edge: &Edge) -> bool {
    let (row, span) = (edge.frame.first_row(), edge.frame.span());
    // This vectorises, and spares a long row of numbers the splitting into fields.
    let has_letters = row.line.text.iter().fold(false, |any, c| any | c.is_ascii_alphabetic());
    let mut names = row.fields().take(span.end).skip(span.start.max(1));
    edge.is_outermost() && has_letters && names.any(Field::is_total)
}

/// R writes names as numbers in needless quotes, `"10","25"`, and data without them.
fn is_quoted(edge: &Edge) -> bool {
    let is_needless =
        |field: &Field| field.quoted && !field.text.iter().any(|byte| b", ".contains(byte));
    !edge.series.values.is_empty()
        && edge.series.fields.iter().all(is_needless)
        && edge.unlike_the_data(|series| series.fields.iter().any(|field| field.quoted))
}

/// A row that counts from 0 or by years may be labels. Between spaces, where contests have their
/// grids, only years after a word are in doubt.
fn counts_across(edge: &Edge) -> Option<Mark> {
    let (series, is_delimited) = (&edge.series, edge.is_delimited());
    let from_zero = series.count() == Some((0, 1)) && is_delimited && edge.is_outermost();
    let by_years = series.counts_years() && (is_delimited || edge.corner == Corner::Text);
    doubt(from_zero || by_years, format_args!("counts {series}"))
}

/// Even steps or years may be labels beside text or an empty corner, as in `day,1,2,3`. So may a
/// cycle inside another level of labels, as `10,25,10,25` is below `A,A,B,B`.
fn pattern(edge: &Edge) -> Option<Mark> {
    let (series, is_nested) = (&edge.series, edge.is_nested());
    let is_labelled = edge.corner != Corner::None || (is_nested && edge.side != Side::Top);
    if is_labelled && edge.unlike_the_data(Series::is_evenly_spaced) {
        Some(Mark::Doubt(format!("goes {series} in even steps")))
    } else if is_labelled && edge.unlike_the_data(Series::holds_years) {
        Some(Mark::Doubt(format!("holds only years ({series})")))
    } else {
        let cycles = is_nested && edge.unlike_the_data(Series::cycles);
        doubt(cycles, format_args!("goes {series} and starts again"))
    }
}

/// A first row may be longitudes if it is in order, as is the column below its empty corner. Two
/// columns of labels seldom go without a header, so beside them the row is enough.
fn in_order(edge: &Edge) -> Option<Mark> {
    let row = edge.is_outermost().then_some(&edge.series)?;
    if edge.frame.margins[0] > 1 && row.values.len() > 2 {
        let fits = edge.unlike_the_data(Series::is_in_order);
        return doubt(fits, format_args!("is in order ({row})"));
    }
    let column = edge.has_blank_corner().then(|| edge.below_corner())?;
    let fits = row.is_in_order()
        && (column.is_in_order() || column.cycles())
        && row.values.len() + column.values.len() > 4;
    doubt(fits, format_args!("is in order ({row}) as is the column below its empty corner"))
}

/// A row may be labels or a title if it starts with a gap, a word or a `#` where the rows below do
/// not, or if a line of names follows it.
fn starts_unlike_the_data(edge: &Edge) -> Option<Mark> {
    let (frame, row, above) = (edge.frame, edge.frame.first_row(), edge.frame.last_label_row());
    let corner = row.fields().nth(edge.columns.start.saturating_sub(1))?;
    match edge.corner {
        Corner::Empty if above.map_or(frame.margins != [0; 2], Profile::starts_empty) => {
            doubt(!edge.below_corner().fields.is_empty(), "has no label of its own")
        }
        Corner::Text if is_word_above_numbers(edge, corner) => {
            Some(Mark::Doubt(format!("has {} above numbers or dates", quoted(corner.text))))
        }
        _ if above.is_some() => {
            let fits = frame.holds_only_names(frame.top + 1) && edge.is_nested();
            doubt(fits, "stands between two lines of labels")
        }
        Corner::Text if row.filled == 2 && row.is_padded_title() => {
            Some(Mark::Doubt("has only one number, like a title".into()))
        }
        _ => doubt(row.line.is_comment() && !row.line.is_numbered(), "starts like a comment"),
    }
}

/// An example is `depth,10,25` above `7,4,9`. In a column that passes for data the word may be a
/// typo, so there the row has to be in order too.
fn is_word_above_numbers(edge: &Edge, corner: Field) -> bool {
    let is_in_margin = edge.columns.start == edge.frame.margins[0];
    corner.label().starts_with(char::is_alphabetic)
        && ((is_in_margin && !edge.series.values.is_empty()) || edge.series.is_in_order())
        && (edge.is_outermost() || edge.is_nested())
        && edge.below_corner().is_numbers_or_dates()
}

/// A column that is mostly text is labels. But `50%` and `$50` may be data, and so may numbers among
/// which a mark such as `?` stands for holes, unless a size line has counted the columns.
pub(super) fn text(edge: &Edge) -> Option<Mark> {
    let (frame, is_right) = (edge.frame, edge.side == Side::Right);
    let fields = edge.series.values.is_empty().then_some(&edge.series.fields)?;
    let of_kind = |kind| fields.iter().filter(move |&&field| frame.typical.kind(field) == kind);
    let texts: Vec<_> = of_kind(Kind::Text).copied().collect();
    let numbers = of_kind(Kind::Number).count();
    let first = *texts.first().filter(|_| texts.len() > numbers)?;
    // On the left, `1A` and `1B` are names rather than numbers with two units.
    let is_alike = |unit| is_right || Some(unit) == unit_of_dressed_number(first);
    let has_units = texts.iter().all(|&text| unit_of_dressed_number(text).is_some_and(is_alike));
    let has_marks = numbers > 0 && (is_right || texts.iter().all(|text| text.text == first.text));
    let may_be_data = (has_units || has_marks) && !frame.has_size();
    doubt(may_be_data, format_args!("holds such text as {}", quoted(first.text)))
        .or(Some(Mark::Labels))
}

/// A column without a name is an index, as under pandas's `,a,b` or R's `"a" "b"`. On the right, or
/// under names that may just be too few, it may be data.
fn without_name(edge: &Edge) -> Option<Mark> {
    let names = edge.frame.last_label_row()?;
    match edge.corner {
        Corner::None | Corner::Text => None,
        Corner::Empty if edge.side == Side::Left || is_quoted(edge) => Some(Mark::Labels),
        Corner::Missing if names.texts(..) == 0 || names.fields().all(|name| name.quoted) => {
            Some(Mark::Labels)
        }
        Corner::Empty | Corner::Missing => {
            let fits = !edge.series.fields.is_empty() && !may_be_title(edge, names);
            doubt(fits, "has no label above it")
        }
    }
}

/// Whether the line above a column without a name may be a title rather than too few names. That is
/// a short line with a number in it, or words between spaces unless the column looks like an index.
fn may_be_title(edge: &Edge, line: &Profile) -> bool {
    let is_short =
        line.count < edge.frame.typical.count || (edge.side == Side::Right && line.filled <= 2);
    // `x` and `V1` are names rather than words.
    let is_name =
        |name: Field| matches!(name.text, [b'a'..=b'z' | b'A'..=b'Z'] | [.., b'0'..=b'9']);
    let is_prose = !edge.is_delimited() && !line.is_indented() && !line.fields().all(is_name);
    let is_index = edge.series.values.len() > 2
        && edge.series.is_natural()
        && edge.unlike_the_data(Series::is_in_order);
    (is_short && line.cells(..) > 0) || (is_prose && !is_index)
}

/// A first column may be labels if it counts from 0, from 1 below a label, or by years. Between
/// spaces that takes column labels too, unless five years in a row set it apart from the data.
fn counts_down(edge: &Edge) -> Option<Mark> {
    let series = (edge.side == Side::Left && edge.is_outermost()).then_some(&edge.series)?;
    let is_below_labels = !edge.frame.label_rows.is_empty();
    let may_be_index = edge.is_delimited() || edge.corner == Corner::Missing;
    let counts = match series.count() {
        Some((0, 1)) => may_be_index,
        Some((1, 1)) => may_be_index && is_below_labels,
        _ => series.counts_years() && (edge.is_delimited() || is_below_labels),
    };
    let has_years = series.has_five_years_in_a_row() && edge.unlike_the_data(Series::holds_years);
    doubt(counts || has_years, format_args!("counts {series}"))
}

/// A column on the left may be labels if its name is the only word in `depth,10,25`, or stands on a
/// line of its own, where pandas writes the name of an index.
fn named_unlike_the_others(edge: &Edge) -> Option<Mark> {
    let (frame, names) = (edge.frame, edge.frame.last_label_row()?);
    let is_only_word =
        edge.corner == Corner::Text && names.cells(..) > 1 && names.texts(edge.columns.end..) == 0;
    let is_on_own_line = (!edge.is_delimited() || frame.label_rows.len() > 1)
        && edge.is_outermost()
        && frame.holds_only_names(frame.top - 1);
    let fits = edge.side == Side::Left && (is_only_word || is_on_own_line);
    doubt(fits, "is named unlike the other columns")
}
