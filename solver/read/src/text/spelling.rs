//! The ways in which people spell a number or a hole.

use super::fields::{Field, Separator};
use super::plain::wholly_plain;
use crate::limits::MAX_FIELD;
use crate::settings::Decimal;
use crate::value::Value;

pub(crate) enum Parsed {
    Value(Value),
    /// An integer that no lane holds, rounded.
    Huge(f64),
}

/// Reads a number with a sign, groups of thousands, decimals and an exponent, all optional.
pub(crate) fn parse(field: Field, separator: Separator, decimal: Decimal) -> Option<Parsed> {
    let text = str::from_utf8(field.text).ok().filter(|text| text.len() <= MAX_FIELD)?;
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if !text.bytes().any(|byte| [b',', other as u8, b' ', b'\''].contains(&byte)) {
        return parse_ungrouped(text);
    }
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let (whole, rest) =
        unsigned.split_at(unsigned.find([mark, 'e', 'E']).unwrap_or(unsigned.len()));
    let whole = match whole.chars().find(|digit| !digit.is_ascii_digit()) {
        None => whole.to_owned(),
        // Between commas, `5 250` is more likely the halves of two decimals.
        Some(' ') if separator == Separator::Comma && !field.quoted => return None,
        Some(grouping) if [other, ' ', '\''].contains(&grouping) => ungroup(whole, grouping)?,
        Some(_) => return None,
    };
    if rest.contains(other) {
        return None;
    }
    parse_ungrouped(&format!("{sign}{whole}{}", rest.replace(mark, ".")))
}

/// The digits of `1,234,567`, if `grouping` stands only between thousands.
fn ungroup(whole: &str, grouping: char) -> Option<String> {
    let (first, rest) = whole.split_once(grouping)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(grouping).all(|group| group.len() == 3);
    let digits = is_grouped.then(|| whole.replace(grouping, ""))?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}

fn parse_ungrouped(text: &str) -> Option<Parsed> {
    if !text.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit()) {
        let decimal = text.parse().ok().filter(|decimal: &f64| !decimal.is_nan())?;
        return Some(Parsed::Value(Value::Decimal(decimal)));
    }
    match text.parse() {
        Ok(integer) if integer > i64::MIN => Some(Parsed::Value(Value::Integer(integer))),
        _ => text.parse().ok().map(Parsed::Huge),
    }
}

/// Whether a field is a number with either decimal mark.
pub(crate) fn is_number(field: Field, separator: Separator) -> bool {
    wholly_plain(field.text, Some(b'.')).is_some()
        || [Decimal::Point, Decimal::Comma]
            .iter()
            .any(|&mark| parse(field, separator, mark).is_some())
}

/// Whether a field is a number or a hole.
pub(crate) fn is_cell(field: Field, separator: Separator) -> bool {
    is_number(field, separator) || is_hole(field.text)
}

/// Whether a field is a spreadsheet's way to show a number: `$5`, `5%`, `(5)`, `<5`, or a dash for zero.
pub(crate) fn is_dressed_number(field: Field) -> bool {
    let text = field.label();
    // U+0080 is the euro of Windows-1252.
    let bare = text.trim_matches(|sign| "$€\u{80}£¥₩₹%<>()-–— ".contains(sign));
    bare.is_empty() || is_number(Field::bare(bare.as_bytes()), Separator::Tab)
}

/// The decimal mark of the first field that can be read with only one of the two.
pub(crate) fn shown_mark<'a>(
    fields: impl Iterator<Item = Field<'a>>,
    separator: Separator,
) -> Option<Decimal> {
    let marked = |field: &Field| field.text.iter().any(|byte| b".,".contains(byte));
    fields.filter(marked).find_map(|field| {
        match [Decimal::Point, Decimal::Comma].map(|mark| parse(field, separator, mark).is_some()) {
            [true, false] => Some(Decimal::Point),
            [false, true] => Some(Decimal::Comma),
            _ => None,
        }
    })
}

pub(crate) fn is_hole(text: &[u8]) -> bool {
    const HOLES: [&str; 10] =
        ["", "nan", "-nan", "+nan", "na", "<na>", "n/a", "#n/a", "null", "none"];
    HOLES.iter().any(|hole| text.eq_ignore_ascii_case(hole.as_bytes()))
}

/// The value of a field of digits alone.
pub(crate) fn natural(field: Field) -> Option<usize> {
    let digits = str::from_utf8(field.text).ok().filter(|text| !text.is_empty())?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(usize::MAX))
}
