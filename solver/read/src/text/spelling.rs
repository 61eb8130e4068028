//! The ways in which people spell a number or a hole.

use polysum_grid::Value;

use super::fields::{Field, Separator};
use super::lines::starts_with_error_value;
use super::plain::plain_field;
use crate::limits::MAX_FIELD;

/// The mark that starts the decimals. The other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl Decimal {
    pub(crate) fn mark(self) -> u8 {
        if self == Self::Point { b'.' } else { b',' }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Parsed {
    Value(Value),
    /// An integer that no lane holds, rounded.
    Huge(f64),
}

impl Parsed {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Value(value) => value.to_f64(),
            Self::Huge(rounded) => rounded,
        }
    }
}

/// Takes a `%` or a currency sign off either end of a field, so that `-$5` gives `$` and `-5`.
pub(crate) fn split_sign(text: &[u8]) -> Option<(char, Vec<u8>)> {
    let (minus, rest) = text.split_at(usize::from(matches!(text, [b'+' | b'-', ..])));
    let may_be_sign = |byte: &u8| matches!(byte, b'%' | b'$' | 0x80..);
    rest.first().into_iter().chain(rest.last()).any(may_be_sign).then_some(())?;
    // U+0080 is the euro of Windows-1252, and U+20A0 starts Unicode's block of currency signs.
    let rest = Field::bare(rest).label().replace('\u{80}', "€");
    let is_sign =
        |&sign: &char| "%$¢£¥฿￥￦".contains(sign) || ('\u{20a0}'..='\u{20c0}').contains(&sign);
    let sign = rest.chars().take(1).chain(rest.chars().next_back()).find(is_sign)?;
    let digits = rest.strip_prefix(sign).or(rest.strip_suffix(sign))?;
    Some((sign, [minus, digits.trim().as_bytes()].concat()))
}

/// Reads a number with a minus, groups of thousands, decimals, an exponent, and a `%` or a currency
/// sign, all optional.
pub(crate) fn parse(field: Field, separator: Separator, decimal: Decimal) -> Option<Parsed> {
    let signed = split_sign(field.text);
    let text = signed.as_ref().map_or(field.text, |(_, digits)| digits);
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= MAX_FIELD)?;
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if !text.bytes().any(|byte| [b',', other as u8, b' ', b'\''].contains(&byte)) {
        return parse_ungrouped(text);
    }
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let (integer_part, rest) =
        unsigned.split_at(unsigned.find([mark, 'e', 'E']).unwrap_or(unsigned.len()));
    let integer_part = match integer_part.chars().find(|digit| !digit.is_ascii_digit()) {
        None => integer_part.to_owned(),
        // Between commas, `5 250` is more likely the halves of two decimals.
        Some(' ') if separator == Separator::Comma && !field.quoted => return None,
        Some(grouping) if [other, ' ', '\''].contains(&grouping) => {
            ungroup(integer_part, grouping)?
        }
        Some(_) => return None,
    };
    if rest.contains(other) {
        return None;
    }
    parse_ungrouped(&format!("{sign}{integer_part}{}", rest.replace(mark, ".")))
}

/// The digits of `1,234,567`, if `grouping` stands only between thousands.
fn ungroup(integer_part: &str, grouping: char) -> Option<String> {
    let (first, rest) = integer_part.split_once(grouping)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(grouping).all(|group| group.len() == 3);
    let digits = is_grouped.then(|| integer_part.replace(grouping, ""))?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}

fn parse_ungrouped(text: &str) -> Option<Parsed> {
    if !text.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit()) {
        // Fortran writes `1.5D+01`, but `1D6` is a name.
        let fortran = || {
            let (digits, power) = text.split_once(['D', 'd'])?;
            let is_number = digits.contains('.') || power.starts_with(['+', '-']);
            format!("{digits}e{power}").parse().ok().filter(|_| is_number)
        };
        let decimal =
            text.parse().ok().or_else(fortran).filter(|decimal: &f64| !decimal.is_nan())?;
        return Some(Parsed::Value(Value::Decimal(decimal)));
    }
    match text.parse() {
        Ok(integer) if integer > i64::MIN => Some(Parsed::Value(Value::Integer(integer))),
        _ => text.parse().ok().map(Parsed::Huge),
    }
}

/// The value of a field with a decimal point, or else with a decimal comma.
pub(crate) fn any_value(field: Field, separator: Separator) -> Option<f64> {
    let with = |mark| parse(field, separator, mark).map(Parsed::to_f64);
    let plain = plain_field(field.text, Some(b'.')).map(Value::to_f64);
    plain.or_else(|| with(Decimal::Point)).or_else(|| with(Decimal::Comma))
}

/// Whether a field is a number with either decimal mark.
pub(crate) fn is_number(field: Field, separator: Separator) -> bool {
    any_value(field, separator).is_some()
}

/// Whether a field is a number or a hole.
pub(crate) fn is_cell(field: Field, separator: Separator) -> bool {
    is_number(field, separator) || is_hole(field.text)
}

/// The unit, if a field is a number in some dress. That is `kg` for `5 kg`, and nothing for `$5`,
/// `5%`, `(5)`, `<5`, `5;` or a dash for zero.
pub(crate) fn unit_of_dressed_number(field: Field) -> Option<String> {
    let text = field.label();
    // U+0080 is the euro of Windows-1252.
    let is_sign = |sign| "$€\u{80}£¥₩₹%‰°<>≤≥~()-–—;,*' ".contains(sign);
    let text = text.trim_matches(is_sign);
    let number = text.trim_end_matches(|mark: char| mark.is_alphabetic() || "/²³".contains(mark));
    let bare = Field::bare(number.trim_matches(is_sign).as_bytes());
    (text.is_empty() || is_number(bare, Separator::Tab)).then(|| text[number.len()..].to_owned())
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
    const HOLES: [&str; 9] = ["", "na", "<na>", "n/a", "#n/a", "null", "none", "missing", "--"];
    // The C library gives NaN a sign, and on Windows a kind, or pads `1.#IND` with zeros.
    const NANS: [&str; 4] = ["nan", "nan(ind)", "nan(snan)", "nanq"];
    const PADDED_NANS: [&str; 3] = ["1.#ind", "1.#qnan", "1.#snan"];
    let is_among = |words: &[&str], text: &[u8]| {
        words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
    };
    let unsigned = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
    let padding = || unsigned.iter().rev().take_while(|byte| b"0+eE".contains(byte)).count();
    is_among(&HOLES, text)
        || is_among(&NANS, unsigned)
        || (unsigned.starts_with(b"1.#")
            && is_among(&PADDED_NANS, &unsigned[..unsigned.len() - padding()]))
}

/// Whether text stands where a program failed to write a number: a spreadsheet's `#DIV/0!` or
/// `Err:502`, the `1.#INF` of old Windows, or Fortran's `*****` and `3.0-120`, which has no room
/// for its E. A date or a range, such as `2020-01` or `10-20`, is none of these.
pub(crate) fn is_failed_number(text: &[u8]) -> bool {
    let are_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    match text.strip_prefix(b"-").unwrap_or(text) {
        [b'1', b'.', b'#', ..] => true,
        [b'E', b'r', b'r', b':', code @ ..] => are_digits(code),
        [b'0'..=b'9', b'.', fraction @ .., b'+' | b'-', b'1'..=b'3', b'0'..=b'9', b'0'..=b'9'] => {
            are_digits(fraction)
        }
        [b'*', b'*', b'*', b'*', rest @ ..] => rest.iter().all(|&byte| byte == b'*'),
        _ => starts_with_error_value(text),
    }
}

/// Whether text is a short sign, such as `-`, `..` or `***`, that may stand for a missing cell.
pub(crate) fn is_symbol(text: &[u8]) -> bool {
    text.len() <= 3
        && text != b"---"
        && !String::from_utf8_lossy(text).contains(char::is_alphanumeric)
}

/// The value of a field of digits alone.
pub(crate) fn natural(field: Field) -> Option<usize> {
    let digits = str::from_utf8(field.text).ok().filter(|text| !text.is_empty())?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(usize::MAX))
}
