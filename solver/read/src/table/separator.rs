//! Guesses what separates the cells of delimited text.

use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::{Line, Lines};
use crate::text::spelling::Decimal;
use crate::text::spelling::is_cell;

const SAMPLE_LINES: usize = 2000;
/// The numbers that are counted on each line, and the fields in which they are looked for.
const SAMPLE_NUMBERS: usize = 32;
const SAMPLE_FIELDS: usize = 1 << 14;
/// So many numbers between one separator outweigh any titles.
const ENOUGH: usize = 256;
/// A longer field is a line that has not been split, and slow to refuse as a number.
const LONGEST: usize = 400;

/// The first of tab, semicolon, bar and comma that the data uses, or else spaces.
///
/// Titles and labels use them too, so one counts only if it sets numbers apart at least half as
/// often as the best.
pub(super) fn guess(head: &[u8], settings: &Settings) -> Separator {
    let has = |byte| memchr::memchr(byte, head).is_some();
    let mut candidates =
        vec![Separator::Tab, Separator::Semicolon, Separator::Bar, Separator::Comma];
    candidates.retain(|&separator| has(separator as u8));
    if candidates.is_empty() {
        return Separator::Spaces;
    }
    candidates.push(Separator::Spaces);

    let mut scores = vec![0; candidates.len()];
    let mut uses = vec![false; candidates.len()];
    let may_be_row = |line: &Line| {
        !line.is_skipped() || line.is_numbered() || (settings.range.is_some() && line.is_comment())
    };
    for line in Lines::new(head, 0).filter(may_be_row).take(SAMPLE_LINES) {
        for (index, &separator) in candidates.iter().enumerate() {
            // In `100 200 300;` it is the spaces that set numbers apart.
            let text = line.text.trim_ascii();
            let fields =
                Fields::new(text.strip_suffix(&[separator as u8]).unwrap_or(text), separator);
            let is_cell = |&field: &Field| {
                (1..=LONGEST).contains(&field.text.len())
                    && (is_cell(field, separator) || settings.is_hole_text(field))
            };
            let cells =
                fields.clone().take(SAMPLE_FIELDS).filter(is_cell).take(SAMPLE_NUMBERS).count();
            scores[index] += if fields.take(2).count() > 1 { cells } else { 0 };
            uses[index] |= cells > 0 && line.text.contains(&(separator as u8));
        }
        if scores.iter().any(|&score| score >= ENOUGH) {
            break;
        }
    }
    let best = scores.iter().copied().max().unwrap_or(0);
    // With decimal commas, `1,5 2,5` is two cells, although it has numbers between its commas too.
    let spaces_do =
        settings.decimal == Some(Decimal::Comma) && scores.last() == Some(&best) && best > 0;
    let is_used = |&index: &usize| uses[index] && 2 * scores[index] >= best;
    let mut in_use = (0..candidates.len()).filter(is_used).map(|index| candidates[index]);
    in_use
        .find(|&separator| !(spaces_do && separator == Separator::Comma))
        .unwrap_or(Separator::Spaces)
}
