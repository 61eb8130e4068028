//! Reads NumPy's `.npy` format, versions 1 to 3.

use polysum_grid::Value;
use polysum_grid::error::ErrorKind::{Limit, Malformed, Unsupported};
use polysum_grid::error::{self, Result, counted, quoted};

use super::sample::{Class, Sample};
use crate::decoder::{Decoder, Outline, Rows, Summary};
use crate::input::Input;
use crate::limits::MAX_WIDTH;
use crate::question::markers::{Band, Convention};
use crate::settings::Settings;
use crate::tally::Tally;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
/// The most bytes in a header, which keeps it within the 64 KiB that are read first.
const MAX_HEADER: usize = 60_000;

pub(crate) fn open(input: &mut Input, settings: &Settings) -> Result<(Outline, Box<dyn Decoder>)> {
    let cut_off = || error::new(Malformed, "the .npy file is cut off in its header");
    let (start, length) = match input.head()[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0]) as usize),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        [version @ (0 | 4..), ..] => {
            return Err(error::new(
                Unsupported,
                format_args!("this is .npy version {version}, but only 1 to 3 are known"),
            ));
        }
        _ => return Err(cut_off()),
    };
    if length > MAX_HEADER {
        return Err(error::new(
            Limit,
            format_args!("the .npy header has {length} bytes, but the limit is {MAX_HEADER}"),
        ));
    }
    let header =
        String::from_utf8_lossy(input.head().get(start..start + length).ok_or_else(cut_off)?);
    let array = Array::parse(&header, &settings.nodata)?;
    input.skip(start + length);

    let (transposed, promised) = (array.fortran, Some(array.size[0] * array.size[1]));
    let width = array.size[usize::from(!transposed)];
    if width > MAX_WIDTH {
        let line = if transposed { "column" } else { "row" };
        return Err(error::new(
            Limit,
            format_args!("a stored {line} of {width} cells is past the limit of {MAX_WIDTH}"),
        ));
    }
    let row_bytes = width * array.sample.bytes;
    Ok((
        Outline {
            transposed,
            is_typed: true,
            markers: Some(Convention::Raster(Band::new(array.sample.limits(), None, false))),
            promised,
            ..Outline::new(width, row_bytes, 0)
        },
        Box::new(array),
    ))
}

struct Array {
    sample: Sample,
    fortran: bool,
    size: [usize; 2],
    nodata: Vec<Value>,
}

impl Array {
    /// Reads a header such as `{'descr': '<i2', 'fortran_order': False, 'shape': (5, 6), }`.
    fn parse(header: &str, nodata: &[Value]) -> Result<Self> {
        let header = header.replace('"', "'").replace(char::is_whitespace, "");
        // Python 2 wrote some strings as `u'…'`.
        let header = header.replace(":u'", ":'");
        let malformed =
            |key| error::new(Malformed, format_args!("the .npy header has no valid `{key}`"));
        let between = |key, open: &str, close: &[char]| {
            let (_, value) =
                header.split_once(&format!("'{key}':{open}")).ok_or_else(|| malformed(key))?;
            value.split_once(close).map(|(value, _)| value).ok_or_else(|| malformed(key))
        };
        if header.contains("'descr':[") {
            return Err(error::new(Unsupported, "the array holds records; save one numeric field"));
        }
        let descr = between("descr", "'", &['\''])?;
        let sample = sample(descr)?;
        let fortran = match between("fortran_order", "", &[',', '}'])? {
            "True" => true,
            "False" => false,
            _ => return Err(malformed("fortran_order")),
        };
        let shape = between("shape", "(", &[')'])?;
        let lengths =
            shape.split_terminator(',').map(|length| length.trim_end_matches('L').parse());
        let mut lengths: Vec<usize> =
            lengths.collect::<Result<_, _>>().map_err(|_| malformed("shape"))?;
        // A single band of a raster has the shape (1, rows, columns).
        while lengths.len() > 2
            && let Some(axis) = lengths.iter().position(|&length| length == 1)
        {
            lengths.remove(axis);
        }
        let size = match lengths[..] {
            [0, _] | [_, 0] => return Err(error::new(Malformed, "the array has no cells")),
            [rows, columns] if rows.checked_mul(columns).is_some() => [rows, columns],
            [_, _] => return Err(malformed("shape")),
            ref other => {
                let shape = quoted(format!("({})", shape.replace(',', ", ").trim_end()));
                let dimensions = counted(other.len(), "dimension");
                let cure = if other.len() > 2 { "save one layer of it" } else { "reshape it" };
                let message = format!(
                    "the array of shape {shape} has {dimensions}, but a grid has 2; {cure}"
                );
                return Err(error::new(Unsupported, message));
            }
        };
        Ok(Self {
            sample,
            fortran,
            size,
            nodata: nodata.iter().map(|&it| sample.rounded(it)).collect(),
        })
    }
}

/// Reads a type in any of NumPy's spellings, such as `<f8`, `<d` or `float64`.
fn sample(descr: &str) -> Result<Sample> {
    let refuse = |why: &str| Err(error::new(Unsupported, why));
    let (class, bytes) = match descr.trim_start_matches(['<', '>', '|', '=']) {
        "b1" | "?" | "bool" | "bool_" => (Class::Bool, 1),
        "i1" | "b" | "int8" | "byte" => (Class::Signed, 1),
        "i2" | "h" | "int16" | "short" => (Class::Signed, 2),
        "i4" | "i" | "int32" | "intc" => (Class::Signed, 4),
        "i8" | "q" | "l" | "int64" | "int" | "long" | "longlong" => (Class::Signed, 8),
        "u1" | "B" | "uint8" | "ubyte" => (Class::Unsigned, 1),
        "u2" | "H" | "uint16" | "ushort" => (Class::Unsigned, 2),
        "u4" | "I" | "uint32" | "uintc" => (Class::Unsigned, 4),
        "u8" | "Q" | "L" | "uint64" | "uint" | "ulong" | "ulonglong" => (Class::Unsigned, 8),
        "f2" | "e" | "float16" | "half" => (Class::Float, 2),
        "f4" | "f" | "float32" | "single" => (Class::Float, 4),
        "f8" | "d" | "float64" | "double" | "float" => (Class::Float, 8),
        name if name.starts_with(['c', 'F', 'D']) => {
            return refuse("the array holds complex numbers; save their real part or size");
        }
        name if name.starts_with(['O', 'o']) => {
            return refuse("the array holds Python objects; save it as a numeric type");
        }
        _ => {
            let name = quoted(descr);
            return refuse(&format!("the array's type {name} is not a number of up to 64 bits"));
        }
    };
    Ok(Sample { class, bytes, big_endian: descr.starts_with('>') })
}

impl Decoder for Array {
    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        Some(bytes.len() - bytes.len() % self.sample.bytes).filter(|&length| length > 0)
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let [height, width] = self.size;
        if tally.cells + bytes.len().div_ceil(self.sample.bytes) > height * width {
            return Err(error::new(
                Malformed,
                format_args!("more bytes follow the {height}×{width} array of the .npy header"),
            ));
        }
        let decoded = self.sample.import(bytes, &self.nodata, &mut rows.cells);
        if let Err(index) = decoded.map_err(|index| tally.cells + index) {
            let [row, column] = if self.fortran {
                [index % height, index / height]
            } else {
                [index / width, index % width]
            };
            return Err(error::new(
                Limit,
                format_args!("cell [{row}, {column}] is too large to sum exactly"),
            ));
        }
        tally.cells += bytes.len() / self.sample.bytes;
        tally.decimal |= self.sample.class == Class::Float;
        Ok(())
    }

    fn finish(&self, tally: &Tally, summary: &mut Summary) -> Result<()> {
        let [height, width] = self.size;
        if tally.cells < height * width {
            let found = counted(tally.cells, "cell");
            return Err(error::new(
                Malformed,
                format_args!("the .npy file is cut off after {found} of its {height}×{width}"),
            ));
        }
        summary.size = self.size;
        Ok(())
    }
}
