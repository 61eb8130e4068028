//! Reads the header of an ESRI ASCII raster.

use std::path::Path;

use polysum_grid::error::ErrorKind::{Limit, Malformed};
use polysum_grid::error::{self, Result, quoted};
use polysum_grid::{Map, Nodata, System, Value};

use crate::decoder::{Decoder, Outline};
use crate::formats::flow::Flow;
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::question::markers::{Band, Convention};
use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::tidy;
use crate::text::spelling::{is_cell, is_hole, shown_mark};

const KEYS: [&str; 11] = [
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
    "byteorder",
];

/// Whether a line starts a raster's header. `dx 4 9 5` is a row with a label, and `ncols nrows` a
/// row of labels.
pub(crate) fn starts(line: &[u8]) -> bool {
    let is_size = |word| key(word).is_some_and(|key| ["ncols", "nrows"].contains(&KEYS[key]));
    let is_number = |word| is_cell(word, Separator::Spaces);
    match Fields::new(line, Separator::Spaces).take(3).collect::<Vec<_>>()[..] {
        [word] => is_size(word),
        [word, value] if is_size(word) => key(value).is_none(),
        [word, value] => key(word).is_some() && is_number(value),
        [word, value, next] => key(word).and(key(next)).is_some() && is_number(value),
        _ => false,
    }
}

fn key(word: Field) -> Option<usize> {
    KEYS.iter().position(|key| word.text.eq_ignore_ascii_case(key.as_bytes()))
}

pub(crate) fn open(
    input: &mut Input,
    path: Option<&Path>,
    settings: &Settings,
) -> Result<(Outline, Box<dyn Decoder>)> {
    let (header, start, line) = loop {
        let (header, body, line) = Keys::read(input)?;
        match body {
            Some(start) => break (header, start, line),
            None if input.is_complete() => break (header, input.head().len(), line),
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

    let mut outline = Outline {
        promised: Some(promised),
        map: header.map(size[0]),
        ..Outline::new(width, 6 * width, line - 1)
    };
    let beside = read_side_files(path, &mut outline)?;
    let declared = header.get("nodata_value").or(beside);
    // GDAL reads its integers as 32 bits.
    let band = Band::new([i32::MIN.into(), i32::MAX.into()], outline.scaling, declared.is_some());
    outline.markers = Some(Convention::Raster(band));
    let nodata = declared.unwrap_or(Value::Integer(-9999));
    let mut numbers = settings.numbers(Separator::Spaces);
    numbers.nodata = settings.nodata.iter().copied().chain([nodata]).map(Nodata::single).collect();
    let head = tidy(input.head());
    let words = head.split(u8::is_ascii_whitespace).map(Field::bare);
    numbers.decimal = settings.decimal.or_else(|| shown_mark(words, Separator::Spaces));
    Ok((outline, Box::new(Flow { numbers, size })))
}

/// Completes the outline, in which what the header says comes first. Returns their nodata value.
#[cfg(feature = "geotiff")]
fn read_side_files(path: Option<&Path>, outline: &mut Outline) -> Result<Option<Value>> {
    let side_files = crate::side_files::SideFiles(path);
    if side_files.mask().is_some() {
        let message = "the `.msk` beside an ESRI ASCII raster is not read; convert them with \
                       `gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`";
        return Err(error::new(polysum_grid::ErrorKind::Unsupported, message));
    }
    let auxiliary = side_files.auxiliary(0)?;
    let system = side_files.projection()?.or(auxiliary.system).unwrap_or_default();
    outline.map = outline.map.take().or(auxiliary.map).map(|map| Map { system, ..map });
    outline.scaling = auxiliary.scaling.filter(crate::scaling::Scaling::changes_cells);
    Ok(auxiliary.nodata.and_then(|text| text.parse().ok()))
}

#[cfg(not(feature = "geotiff"))]
#[expect(clippy::unnecessary_wraps, reason = "it stands in for one that can fail")]
fn read_side_files(_: Option<&Path>, _: &mut Outline) -> Result<Option<Value>> {
    Ok(None)
}

#[derive(Default)]
struct Keys {
    /// The value and line for each of [`KEYS`].
    values: [Option<(Value, usize)>; KEYS.len()],
}

impl Keys {
    /// Returns the header, the offset of the first cell if the head reaches it, and the number of
    /// the last line that was looked at.
    fn read(input: &Input) -> Result<(Self, Option<usize>, usize)> {
        let (mut header, mut last, mut open_key) = (Self::default(), 1, None);
        for line in input.lines() {
            last = line.number;
            let mut words = Fields::new(&line.text, Separator::Spaces);
            for count in 0.. {
                let rest = words.rest().map_or(0, <[u8]>::len);
                let Some(word) = words.next() else { break };
                if let Some(key) = open_key.take() {
                    header.set(key, word, last)?;
                } else if let Some(key) = key(word) {
                    open_key = Some(key);
                } else if is_cell(word, Separator::Spaces) && (count == 0 || line.is_verbatim()) {
                    return Ok((header, Some(line.start + line.text.len() - rest), last));
                } else {
                    let message =
                        format!("{} is neither a raster's key nor a number", quoted(word.text));
                    return Err(error::at(Malformed, last, message));
                }
            }
        }
        Ok((header, None, last))
    }

    fn set(&mut self, key: usize, word: Field, line: usize) -> Result<()> {
        let (name, text) = (KEYS[key], word.label().replace(',', "."));
        let refuse = |why: &str| error::at(Malformed, line, format_args!("`{name}` {why}"));
        let value = if name == "byteorder" || (name == "nodata_value" && is_hole(word.text)) {
            Value::Decimal(f64::NAN)
        } else {
            text.parse()
                .map_err(|_| refuse(&format!("needs a number, not {}", quoted(word.text))))?
        };
        match self.values[key].replace((value, line)) {
            Some(_) => Err(refuse("is given twice in the header")),
            None => Ok(()),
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
            Some((count, _)) if count.to_f64() >= 1.0 && count.to_f64().fract() == 0.0 => {
                Ok(count.to_f64() as usize)
            }
            Some((_, line)) => Err(error::at(
                Malformed,
                line,
                format_args!("`{name}` needs a whole number above 0"),
            )),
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
        Some(Map { anchor, origin, steps, system: System::default() })
    }
}
