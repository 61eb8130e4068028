//! The rules that mark a row or column at the edge of the data as labels. The first that fits
//! decides, and what none fits is data.

use polysum_grid::error::quoted;

use super::edge::{Corner, Edge};
use super::frame::Side;
use super::profile::{Kind, Profile};
use super::series::Series;
use crate::text::fields::{Field, Separator};
use crate::text::spelling::unit_of_dressed_number;

pub(super) type Rule = fn(&Edge) -> Option<Mark>;

pub(super) const TEXT_RULE: &[Rule] = &[text];
pub(super) const ROW_RULES: &[Rule] = &[header, quoted_numbers, count, pattern, axes, stray_row];
pub(super) const COLUMN_RULES: &[Rule] =
    &[text, unnamed, quoted_numbers, count, years, pattern, stray_column];

pub(super) enum Mark {
    Labels,
    /// It may be labels or data. In a question, the evidence follows "row 1" or "column A".
    Doubt(String),
}

fn doubt(fits: bool, evidence: impl std::fmt::Display) -> Option<Mark> {
    fits.then(|| Mark::Doubt(evidence.to_string()))
}

/// A column of text is labels: `north`, `south`. But `50%` and `$50` may be data, and so may a
/// column in which one word stands among numbers, as `?` does for a missing cell.
pub(super) fn text(edge: &Edge) -> Option<Mark> {
    let fields = edge.series.fields.iter().skip(edge.series.values.len());
    let of_kind =
        |kind| fields.clone().filter(move |&&field| edge.frame.sheet.typical.kind(field) == kind);
    let (texts, numbers): (Vec<_>, _) =
        (of_kind(Kind::Text).copied().collect(), of_kind(Kind::Number).count());
    let first = *texts.first().filter(|_| texts.len() > numbers)?;
    // On the left, `1A` and `1B` are names rather than two units.
    let is_alike = |unit| edge.side == Side::Right || Some(unit) == unit_of_dressed_number(first);
    let is_dressed = texts.iter().all(|&text| unit_of_dressed_number(text).is_some_and(is_alike));
    let is_mixed = numbers > 0
        && (edge.side == Side::Right || texts.iter().all(|text| text.text == first.text));
    doubt(is_dressed || is_mixed, format_args!("holds such text as {}", quoted(first.text)))
        .or(Some(Mark::Labels))
}

/// A column without a name is an index, as under pandas's `,a,b` or R's `"a" "b"`. On the right, or
/// under names that may just be too few, it may be data.
fn unnamed(edge: &Edge) -> Option<Mark> {
    let (row, series) = (edge.row?, &edge.series);
    let is_proved = match edge.corner {
        Corner::Empty => edge.side == Side::Left || quoted_numbers(edge).is_some(),
        Corner::Missing => row.texts(..) == 0 || row.fields().all(|name| name.quoted),
        Corner::None | Corner::Text => return None,
    };
    // A line that is one field short may be a title, above all between spaces.
    let is_short =
        row.count < edge.frame.sheet.typical.count || (edge.side == Side::Right && row.filled <= 2);
    let is_title = is_short && row.cells(..) > 0;
    let is_name = |name: Field| {
        matches!(name.text, [letter] if letter.is_ascii_alphabetic())
            || name.text.last().is_some_and(u8::is_ascii_digit)
    };
    let is_index =
        series.values.len() > 2 && series.is_natural() && edge.alone(Series::only_rises_or_falls);
    let is_header = edge.separator() != Separator::Spaces
        || row.is_indented()
        || is_index
        || row.fields().all(is_name);
    is_proved.then_some(Mark::Labels).or_else(|| {
        doubt(is_header && !is_title && !series.fields.is_empty(), "has no label above it")
    })
}

/// A row of numbers is labels if it ends in `Total`, if it counts up beside an empty corner as
/// pandas's `,0,1,2` does, or if it is the first row and the only one without a label.
fn header(edge: &Edge) -> Option<Mark> {
    let (row, series, left) = (edge.row?, &edge.series, edge.frame.margins[0]);
    // Only a one-cell gap, or one above row labels, is a corner. Any other gap may be holes.
    let adjoins_corner = edge.columns.start == left.max(1);
    let from_zero = series.count() == Some((0, 1)) || (adjoins_corner && series.values == [0.0]);
    let counts_up = adjoins_corner && series.count().is_some_and(|(_, step)| step == 1);
    let is_header = match edge.corner {
        Corner::Empty if counts_up && series.counts_years() => true,
        Corner::Empty if edge.is_first() => {
            (from_zero && edge.columns.start > 0) || counts_up || (adjoins_corner && left > 0)
        }
        Corner::Empty => from_zero && left > 0,
        Corner::Missing if row.is_indented() => from_zero || left > 0,
        Corner::Missing => from_zero && edge.across().count() == Some((0, 1)),
        Corner::None | Corner::Text => false,
    };
    let mut names = row.fields().take(edge.frame.span().end).skip(left.max(1));
    let has_letters =
        row.line.text.iter().fold(false, |any, byte| any | byte.is_ascii_alphabetic());
    (is_header || (edge.is_first() && has_letters && names.any(Field::is_total)))
        .then_some(Mark::Labels)
}

/// Numbers in needless quotes above bare ones are names, as R writes them: `"100","200"`. Such a
/// column may also be data that was stored as text.
fn quoted_numbers(edge: &Edge) -> Option<Mark> {
    let is_needless =
        |field: &Field| field.quoted && !field.text.iter().any(|byte| b", ".contains(byte));
    let is_marked = !edge.series.values.is_empty()
        && edge.series.fields.iter().all(is_needless)
        && edge.alone(|series| series.fields.iter().any(|field| field.quoted));
    if edge.side == Side::Top {
        is_marked.then_some(Mark::Labels)
    } else {
        doubt(is_marked, "is in quotes, unlike the data")
    }
}

/// `0,1,2` and `2019,2020` may be labels with no other sign, and so may `1,2,3` down from a label.
/// Between spaces, where contests have their grids, it takes another sign.
fn count(edge: &Edge) -> Option<Mark> {
    let (series, is_delimited) = (&edge.series, edge.separator() != Separator::Spaces);
    let is_count = match (edge.side, series.count()?) {
        (Side::Top, (0, 1)) => edge.is_first() && is_delimited,
        (Side::Top, _) => series.counts_years() && (is_delimited || edge.corner == Corner::Text),
        (Side::Left, _) if !edge.is_first() => false,
        (Side::Left, (first @ (0 | 1), 1)) => {
            (is_delimited || edge.corner == Corner::Missing) && (first == 0 || edge.is_crossed())
        }
        (Side::Left, _) => series.counts_years() && (is_delimited || edge.is_crossed()),
        (Side::Right, _) => false,
    };
    doubt(is_count, format_args!("counts {series}"))
}

/// Five years in a row down the first column may be labels, if the other columns are not years.
fn years(edge: &Edge) -> Option<Mark> {
    let fits = edge.side == Side::Left && edge.is_first() && edge.series.has_run_of_years();
    doubt(fits && edge.alone(Series::holds_years), format_args!("counts {}", edge.series))
}

/// Even steps, years, or a cycle within another level of labels, where the data is not like that
/// and its corner is empty or text: `day,1,2,3` above `Mon,0.5,0.1,0.2`.
fn pattern(edge: &Edge) -> Option<Mark> {
    let (series, is_nested) = (&edge.series, edge.is_nested());
    let has_sign = edge.corner != Corner::None || (is_nested && edge.side != Side::Top);
    let is_marked = |test| has_sign && edge.alone(test);
    let cycles = is_nested && edge.alone(Series::cycles);
    doubt(is_marked(Series::is_evenly_spaced), format_args!("goes {series} in even steps"))
        .or(doubt(is_marked(Series::holds_years), format_args!("holds only years ({series})")))
        .or(doubt(cycles, format_args!("goes {series} and starts again")))
}

/// Beside an empty corner, the row and the column both only rise or only fall, as latitudes and
/// longitudes do. Beside two levels of labels, which seldom go without a header, the row is enough.
fn axes(edge: &Edge) -> Option<Mark> {
    if edge.is_first() && edge.frame.margins[0] > 1 && edge.series.values.len() > 2 {
        return doubt(
            edge.alone(Series::only_rises_or_falls),
            format_args!("is in order ({})", edge.series),
        );
    }
    let is_bare =
        edge.corner == Corner::Empty || (edge.corner == Corner::Missing && edge.row?.is_indented());
    let (row, column) = (&edge.series, (is_bare && edge.is_first()).then(|| edge.across())?);
    let are_axes = row.only_rises_or_falls()
        && (column.only_rises_or_falls() || column.cycles())
        && row.values.len() + column.values.len() > 4;
    doubt(are_axes, format_args!("is in order ({row}) as is the column below its empty corner"))
}

/// A row that starts unlike the rows below it, or holds too little to be one of them.
fn stray_row(edge: &Edge) -> Option<Mark> {
    let (frame, row) = (edge.frame, edge.row?);
    let outer = frame.label_rows().next_back();
    let corner = row.fields().nth(edge.columns.start.saturating_sub(1))?;
    // In a column that passes for data, a word may be a typo, unless the row is in order too.
    let is_beside_labels = edge.columns.start == frame.margins[0] && !edge.series.values.is_empty();
    let is_word = corner.label().starts_with(char::is_alphabetic)
        && (is_beside_labels || edge.series.only_rises_or_falls())
        && (edge.is_first() || edge.is_nested());
    let is_unlabelled = |row: &Profile| row.cells(..1) + row.texts(..1) == 0;
    match edge.corner {
        Corner::Empty if outer.map_or(edge.is_crossed(), is_unlabelled) => {
            let is_alone = edge.columns.start > 0 || frame.margins[0] == 0;
            doubt(is_alone && !edge.across().fields.is_empty(), "has no label of its own")
        }
        Corner::Text if is_word && edge.across().is_numbers_or_dates() => {
            doubt(true, format_args!("has {} above numbers or dates", quoted(corner.text)))
        }
        _ if outer.is_some() => doubt(
            frame.holds_only_names(frame.top + 1) && edge.is_nested(),
            "stands between two lines of labels",
        ),
        Corner::Text if row.filled == 2 && row.count > 3 => {
            doubt(true, "has only one number, like a title")
        }
        _ => doubt(row.line.is_comment() && !row.line.is_numbered(), "starts like a comment"),
    }
}

/// A first column whose name is unlike the other names: the word in `depth,10,25`, or one on a line
/// of its own, where pandas writes the name of an index.
fn stray_column(edge: &Edge) -> Option<Mark> {
    let (frame, row) = (edge.frame, edge.row.filter(|_| edge.side == Side::Left)?);
    let is_word_among_numbers =
        edge.corner == Corner::Text && row.cells(..) > 1 && row.texts(edge.columns.end..) == 0;
    let has_levels = edge.separator() == Separator::Spaces || frame.label_rows.len() > 1;
    let is_named_apart = has_levels && edge.is_first() && frame.holds_only_names(frame.top - 1);
    doubt(is_word_among_numbers || is_named_apart, "is named unlike the other columns")
}
