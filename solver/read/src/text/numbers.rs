//! Turns fields into cells, and refuses those that are mistakes or contradict the others.

use fearless_simd::Level;
use polysum_grid::error::ErrorKind::{Ambiguous, Limit, Malformed};
use polysum_grid::error::{self, Error, ErrorKind, Remedy, Result, quoted};
use polysum_grid::{Cells, Nodata, Value};

use super::fields::{Field, Separator};
use super::hole_text::HoleText;
use super::plain::plain_field;
use super::spelling::{Parsed, is_hole, is_number, parse, split_sign};
use crate::limits::MAX_FIELD;
use crate::tally::Tally;
use crate::text::spelling::Decimal;

/// The rules for the cells of one input.
#[derive(Clone)]
pub(crate) struct Numbers {
    pub separator: Separator,
    /// The decimal mark, if it is known. Otherwise a cell whose mark is ambiguous is refused.
    pub decimal: Option<Decimal>,
    /// Whether the caller has chosen that mark.
    pub decimal_is_given: bool,
    /// The `%` or currency sign that cells may have.
    pub sign: Option<char>,
    /// Whether a comma in a cell is no evidence of the decimal mark.
    pub comma_is_doubtful: bool,
    /// The values of `--nodata` and of a raster's header.
    pub nodata: Vec<Nodata>,
    /// The texts of `--nodata`.
    pub hole_texts: Vec<HoleText>,
    /// The SIMD instructions to use. With `None`, the general parser takes every chunk.
    pub simd: Option<Level>,
}

/// Why a field is not a cell. In a message, the reason follows the field's text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fault(pub ErrorKind, pub &'static str, pub Option<&'static Remedy>);

pub(crate) const NOT_A_NUMBER: Fault = Fault(Malformed, "is not a number", None);
const TOO_LONG: Fault = Fault(Limit, "is longer than 4096 bytes, the limit", None);
const INFINITE: Fault = Fault(Malformed, "is infinite", Some(&Remedy::NodataForInfinity));
const TOO_LARGE: Fault = Fault(Limit, "is too large to sum exactly", None);
const AMBIGUOUS: Fault = Fault(
    Ambiguous,
    "may have decimals or thousands",
    Some(&Remedy::Decimal { is_comma_likelier: false }),
);
/// Semicolons usually go with decimal commas, so that is offered first.
const LIKELY_COMMA: Fault =
    Fault(Ambiguous, AMBIGUOUS.1, Some(&Remedy::Decimal { is_comma_likelier: true }));
const STRAY_COMMA: Fault = Fault(Ambiguous, "may be two cells", Some(&Remedy::DecimalIfOneCell));
const OTHER_MARK: Fault = Fault(
    Malformed,
    "does not fit the decimal mark of the other cells",
    Some(&Remedy::DecimalOrCheck),
);
const NOT_THE_GIVEN_MARK: Fault =
    Fault(Malformed, "is no number with the decimal mark that was given", None);
pub(crate) const OTHER_SIGN: Fault =
    Fault(Malformed, "has another sign than the other cells", None);
const INEXACT: Fault = Fault(
    Limit,
    "makes this a grid with both decimals and an integer beyond 2^53, \
     which cannot be summed exactly",
    None,
);

pub(crate) fn refuse(line: usize, column: Option<usize>, text: &[u8], fault: Fault) -> Error {
    let Fault(kind, why, remedy) = fault;
    let column = column.map(|column| format!(" in column {column}")).unwrap_or_default();
    error::cured_by(
        error::at(kind, line, format_args!("{}{column} {why}", quoted(text))),
        remedy.cloned(),
    )
}

/// The same outside a table, where text that is no number may well mark a hole.
pub(crate) fn refuse_with_hint(line: usize, field: Field, fault: Fault) -> Error {
    let error = refuse(line, None, field.text, fault);
    if fault == NOT_A_NUMBER { error::cured_by(error, nodata_hint(field)) } else { error }
}

/// The way out for a field that is no number, if it could be the mark of a hole.
pub(crate) fn nodata_hint(field: Field) -> Option<Remedy> {
    HoleText::of(field).map(|text| Remedy::NodataForText(text.to_string()))
}

pub(crate) fn check_length(field: Field) -> Result<(), Fault> {
    if field.text.len() > MAX_FIELD { Err(TOO_LONG) } else { Ok(()) }
}

impl Numbers {
    /// Adds the cell that `field` holds.
    pub fn push(&self, field: Field, tally: &mut Tally, cells: &mut Cells) -> Result<(), Fault> {
        check_length(field)?;
        if let Some(value) = plain_field(field.text, self.decimal.map(Decimal::mark)) {
            return self.push_value(value, tally, cells);
        }
        if self.is_hole(field) {
            cells.push(None);
            return Ok(());
        }
        let (parsed, mark) = self.read(field)?;
        if let Some(mark) = mark {
            tally.marks[mark as usize] = true;
        }
        match parsed {
            _ if tally.marks == [true; 2] => Err(OTHER_MARK),
            Parsed::Value(value) => self.push_value(value, tally, cells),
            Parsed::Huge(rounded) if self.is_nodata(Value::Decimal(rounded)) => {
                cells.push(None);
                Ok(())
            }
            Parsed::Huge(_) => Err(TOO_LARGE),
        }
    }

    fn push_value(&self, value: Value, tally: &mut Tally, cells: &mut Cells) -> Result<(), Fault> {
        match value {
            _ if self.is_nodata(value) => {
                cells.push(None);
                return Ok(());
            }
            Value::Integer(integer) => tally.beyond_f64 |= integer.unsigned_abs() > 1 << 53,
            Value::Decimal(decimal) if decimal.is_infinite() => return Err(INFINITE),
            Value::Decimal(_) => tally.decimal = true,
        }
        cells.push(Some(value));
        if tally.decimal && tally.beyond_f64 { Err(INEXACT) } else { Ok(()) }
    }

    /// The number in a field that is not to become a cell, or else NaN.
    pub fn value(&self, field: Field) -> f64 {
        self.read(field).map_or(f64::NAN, |(parsed, _)| parsed.to_f64())
    }

    /// Whether a field is empty, or text that stands for a hole.
    pub fn is_hole(&self, field: Field) -> bool {
        is_hole(field.text) || self.hole_texts.iter().any(|text| text.matches(field))
    }

    #[inline(always)]
    pub fn is_nodata(&self, value: Value) -> bool {
        self.nodata.iter().any(|nodata| nodata.matches(value))
    }

    /// Reads any form of number. Also returns the decimal mark, if it was inferred from this field.
    fn read(&self, field: Field) -> Result<(Parsed, Option<Decimal>), Fault> {
        let with = |decimal| parse(field, self.separator, decimal);
        let or_no_number =
            |fault| if is_number(field, self.separator) { fault } else { NOT_A_NUMBER };
        if split_sign(field.text).is_some_and(|(sign, _)| Some(sign) != self.sign) {
            return Err(self.sign.map_or(NOT_A_NUMBER, |_| or_no_number(OTHER_SIGN)));
        } else if let Some(decimal) = self.decimal {
            let fault = if self.decimal_is_given { NOT_THE_GIVEN_MARK } else { OTHER_MARK };
            return with(decimal).map(|parsed| (parsed, None)).ok_or_else(|| or_no_number(fault));
        }
        let has = |mark| field.text.contains(&mark);
        match (with(Decimal::Point), with(Decimal::Comma)) {
            (None, None) => Err(NOT_A_NUMBER),
            (Some(parsed), Some(_)) if !has(b'.') && !has(b',') => Ok((parsed, None)),
            _ if self.comma_is_doubtful && has(b',') => Err(STRAY_COMMA),
            (Some(_), Some(_)) if self.separator == Separator::Semicolon => Err(LIKELY_COMMA),
            (Some(_), Some(_)) if has(b',') => Err(AMBIGUOUS),
            (Some(parsed), _) => Ok((parsed, Some(Decimal::Point))),
            (None, Some(parsed)) => Ok((parsed, Some(Decimal::Comma))),
        }
    }
}
