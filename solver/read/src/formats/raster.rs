//! Reads the header of an ESRI ASCII raster.

use crate::decoder::Outline;
use crate::error::ErrorKind::{Limit, Malformed};
use crate::error::{self, Result, quoted};
use crate::formats::flow::Flow;
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::map::Map;
use crate::nodata::Nodata;
use crate::settings::{Decimal, Settings};
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::{Line, tidy};
use crate::text::numbers::Numbers;
use crate::text::spelling::{is_cell, natural, shown_mark};
use crate::value::Value;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// Whether a line is a key and its value.
pub(crate) fn starts(line: &[u8]) -> bool {
    match Fields::new(line, Separator::Spaces).take(3).collect::<Vec<_>>()[..] {
        [word, value] => key(word).is_some() && is_cell(value, Separator::Spaces),
        _ => false,
    }
}

fn key(word: Field) -> Option<usize> {
    KEYS.iter().position(|key| word.text.eq_ignore_ascii_case(key.as_bytes()))
}

pub(crate) fn open(input: &mut Input, settings: &Settings) -> Result<(Outline, Flow)> {
    let (header, start, line) = loop {
        let (header, body, line) = Header::read(input)?;
        match body {
            Some(start) => break (header, start, line),
            None if input.is_whole() => break (header, input.head().len(), line),
            None if input.grow()? => {}
            None => return Err(overlong(1)),
        }
    };
    let size = [header.count("nrows", line)?, header.count("ncols", line)?];
    let width = check_width(size[1], line)?;
    let promised = size[0]
        .checked_mul(width)
        .ok_or_else(|| error::at(Limit, line, "the header's size is too large"))?;
    input.skip(start);

    let nodata = header.get("nodata_value").unwrap_or(Value::Integer(-9999));
    let mut numbers = Numbers::new(Separator::Spaces, settings);
    numbers.nodata = [settings.nodata, Some(nodata)].map(|marker| marker.map(Nodata::single));
    let head = tidy(input.head());
    let words = head.split(u8::is_ascii_whitespace).map(Field::bare);
    numbers.decimal =
        settings.decimal.or_else(|| shown_mark(words, Separator::Spaces)).or(header.decimal);
    let outline = Outline::new(width, 6 * width, line - 1);
    Ok((
        Outline { promised: Some(promised), map: header.map(size[0]), ..outline },
        Flow { numbers, size },
    ))
}

#[derive(Default)]
struct Header {
    /// The value and line for each of [`KEYS`].
    values: [Option<(Value, usize)>; KEYS.len()],
    /// The decimal comma, if a value has one.
    decimal: Option<Decimal>,
}

impl Header {
    /// The header, where the cells start if they do within the head, and the last line looked at.
    fn read(input: &Input) -> Result<(Self, Option<usize>, usize)> {
        let (mut header, mut last) = (Self::default(), 1);
        for line in input.lines() {
            last = line.number;
            if !header.take(&line)? {
                return Ok((header, Some(line.start), last));
            }
        }
        Ok((header, None, last))
    }

    /// Takes in one line. Returns false if it starts with a cell.
    fn take(&mut self, line: &Line) -> Result<bool> {
        let mut words = Fields::new(&line.text, Separator::Spaces);
        let word = words.next().unwrap_or_default();
        let refuse = |why: &str| {
            error::at(Malformed, line.number, format_args!("{} {why}", quoted(word.text)))
        };
        let Some(key) = key(word) else {
            return if is_cell(word, Separator::Spaces) {
                Ok(false)
            } else {
                Err(refuse("is neither a raster's key nor a number"))
            };
        };
        let value = words.next().filter(|_| words.next().is_none()).unwrap_or_default();
        if value.text.contains(&b',') {
            self.decimal = Some(Decimal::Comma);
        }
        if ["ncols", "nrows"].contains(&KEYS[key]) && natural(value).is_none() {
            return Err(refuse("needs one whole number"));
        }
        let text = value.label().replace(',', ".");
        let number = text
            .parse()
            .map(Value::Integer)
            .or_else(|_| text.parse().map(Value::Decimal))
            .map_err(|_| refuse("needs one number"))?;
        match self.values[key].replace((number, line.number)) {
            Some(_) => Err(refuse("is given twice in the header")),
            None => Ok(true),
        }
    }

    fn entry(&self, name: &str) -> Option<(Value, usize)> {
        self.values[KEYS.iter().position(|key| *key == name)?]
    }

    fn get(&self, name: &str) -> Option<Value> {
        self.entry(name).map(|(value, _)| value)
    }

    fn count(&self, name: &str, end: usize) -> Result<usize> {
        match self.entry(name) {
            Some((Value::Integer(count @ 1..), _)) => {
                Ok(usize::try_from(count).unwrap_or(usize::MAX))
            }
            Some((_, line)) => {
                Err(error::at(Malformed, line, format_args!("`{name}` is zero or too large")))
            }
            None => {
                Err(error::at(Malformed, end, format_args!("the raster's header has no `{name}`")))
            }
        }
    }

    fn map(&self, rows: usize) -> Option<Map> {
        let number = |name| self.get(name).map(Value::to_f64).filter(|number| number.is_finite());
        let [dx, dy] = ["dx", "dy"].map(|name| number(name).or(number("cellsize")));
        let centre = |centre, corner, size: f64| {
            number(centre).or(number(corner).map(|edge| edge + size / 2.0))
        };
        let origin =
            [centre("xllcenter", "xllcorner", dx?)?, centre("yllcenter", "yllcorner", dy?)?];
        let (anchor, steps) = ([rows as f64 - 0.5, 0.5], [[0.0, -dy?], [dx?, 0.0]]);
        Some(Map { anchor, origin, steps, epsg: None })
    }
}
