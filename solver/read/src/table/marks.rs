//! Settles the decimal mark of a table from its first rows.

use std::ops::Range;

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Remedy, Result, quoted};

use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::Line;
use crate::text::numbers::Numbers;
use crate::text::spelling::{natural, shown_mark, split_sign};

/// The rules for the cells that stand in `columns` of `rows`.
pub(super) fn numbers<'a>(
    separator: Separator,
    settings: &Settings,
    rows: impl Iterator<Item = Line<'a>> + Clone,
    columns: Range<usize>,
) -> Result<Numbers> {
    let mut numbers = settings.numbers(separator);
    if numbers.decimal.is_some() {
        return Ok(numbers);
    }
    refuse_quoted_rows(rows.clone(), separator)?;
    // Between commas, a comma can be a mark only inside quotes.
    let comma = if separator == Separator::Comma { b'"' } else { b',' };
    let mut marked =
        rows.clone().filter(|row| memchr::memchr2(b'.', comma, &row.text).is_some()).peekable();
    if marked.peek().is_none() {
        return Ok(numbers);
    }
    numbers.decimal = marked.find_map(|row| {
        shown_mark(
            Fields::new(&row.text, separator).take(columns.end).skip(columns.start),
            separator,
        )
    });
    if numbers.decimal.is_none() && separator == Separator::Tab {
        refuse_thousands(rows, &columns)?;
    }
    Ok(numbers)
}

/// Asks about a lone column of cells such as `"112,107,133"`, which a spreadsheet writes after it
/// has failed to split its input.
fn refuse_quoted_rows<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    separator: Separator,
) -> Result<()> {
    let mut first = None;
    for row in rows {
        let mut fields = Fields::new(&row.text, separator);
        let Some(only) = fields.next().filter(|field| field.quoted && fields.next().is_none())
        else {
            return Ok(());
        };
        let commas = memchr::memchr_iter(b',', only.text).count();
        if commas == 0
            || commas != first.get_or_insert_with(|| (commas, row.number, quoted(only.text))).0
        {
            return Ok(());
        }
    }
    first.map_or(Ok(()), |(_, line, text)| {
        let why = format!("{text} may be a whole row in quotes");
        Err(error::at_with_remedy(Ambiguous, line, why, Remedy::DecimalOrUnquote))
    })
}

/// Asks about `1.500` beside `875`, since a writer that keeps those zeros would have written
/// `875.000`. No cell has shown the mark, so every point has three digits after it.
fn refuse_thousands<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    columns: &Range<usize>,
) -> Result<()> {
    let (mut padded, mut integer) = (None, None);
    for row in rows {
        for field in Fields::new(&row.text, Separator::Tab).take(columns.end).skip(columns.start) {
            let text = split_sign(field.text).map_or_else(|| field.text.to_vec(), |it| it.1);
            let digits = Field::bare(text.strip_prefix(b"-").unwrap_or(&text));
            if text.contains(&b'.') && text.ends_with(b"0") {
                padded.get_or_insert_with(|| (row.number, quoted(field.text)));
            } else if natural(digits).is_some_and(|number| number > 0) {
                integer.get_or_insert_with(|| quoted(field.text));
            }
        }
    }
    padded.zip(integer).map_or(Ok(()), |((line, padded), integer)| {
        let why =
            format!("the point in {padded} may group thousands, since {integer} has no decimals");
        Err(error::at_with_remedy(Ambiguous, line, why, Remedy::DecimalIfThousands))
    })
}
