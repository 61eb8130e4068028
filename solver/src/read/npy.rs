//! Reads NumPy's `.npy` format, versions 1 to 3.

use super::{Format, Grid, Input, MAX_WIDTH, Options, Rows, Tally};
use crate::cells::{Cells, Stored};
use crate::error::{Error, Result, counted, quoted};
use crate::number::Value;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// The header must lie within the first head.
const MAX_HEADER: usize = 60_000;

pub(super) fn open(input: &mut Input, options: &Options) -> Result<Grid> {
    let cut_off = || Error::new("the .npy file is cut off in its header");
    let (start, length) = match input.head()[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0]) as usize),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        [version @ (0 | 4..), ..] => {
            return Err(Error::new(format_args!(
                "this is .npy version {version}, but only 1 to 3 are known"
            )));
        }
        _ => return Err(cut_off()),
    };
    if length > MAX_HEADER {
        return Err(Error::new(format_args!(
            "the .npy header has {length} bytes, but the limit is {MAX_HEADER}"
        )));
    }
    let header =
        String::from_utf8_lossy(input.head().get(start..start + length).ok_or_else(cut_off)?);
    let array = Array::parse(&header, options.nodata)?;
    input.skip(start + length);

    let (transposed, promised) = (array.fortran, Some(array.size[0] * array.size[1]));
    let width = array.size[usize::from(!transposed)];
    if width > MAX_WIDTH {
        let line = if transposed { "column" } else { "row" };
        return Err(Error::new(format_args!(
            "a stored {line} of {width} cells is past the limit of {MAX_WIDTH}"
        )));
    }
    let row_bytes = width * array.item_bytes;
    Ok(Grid { transposed, promised, ..Grid::new(array, width, row_bytes, 0) })
}

struct Array {
    /// NumPy's letter: `b`, `i`, `u` or `f`.
    kind: u8,
    item_bytes: usize,
    big_endian: bool,
    fortran: bool,
    size: [usize; 2],
    nodata: Option<Value>,
}

impl Array {
    /// Reads a header such as `{'descr': '<i2', 'fortran_order': False, 'shape': (5, 6), }`.
    fn parse(header: &str, nodata: Option<Value>) -> Result<Self> {
        let header = header.replace('"', "'").replace(char::is_whitespace, "");
        let malformed = |key| Error::new(format_args!("the .npy header has no valid `{key}`"));
        let between = |key, open: &str, close: &[char]| {
            let (_, value) =
                header.split_once(&format!("'{key}':{open}")).ok_or_else(|| malformed(key))?;
            value.split_once(close).map(|(value, _)| value).ok_or_else(|| malformed(key))
        };
        if header.contains("'descr':[") {
            return Err(Error::new("the array holds records; save one numeric field"));
        }
        let descr = between("descr", "'", &['\''])?;
        let (kind, item_bytes) = match *descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            [kind @ (b'b' | b'i' | b'u'), b'1'] => (kind, 1),
            [kind @ (b'i' | b'u' | b'f'), bytes @ (b'2' | b'4' | b'8')] => {
                (kind, usize::from(bytes - b'0'))
            }
            [b'c', ..] => {
                return Err(Error::new(
                    "the array holds complex numbers; save their real part or size",
                ));
            }
            [b'O', ..] => {
                return Err(Error::new(
                    "the array holds Python objects; save it as a numeric type",
                ));
            }
            _ => {
                return Err(Error::new(format_args!(
                    "the array's type {} is not a number of up to 64 bits",
                    quoted(descr)
                )));
            }
        };
        let fortran = match between("fortran_order", "", &[',', '}'])? {
            "True" => true,
            "False" => false,
            _ => return Err(malformed("fortran_order")),
        };
        let lengths = between("shape", "(", &[')'])?.split_terminator(',');
        let lengths: Result<Vec<usize>, _> =
            lengths.map(|length| length.trim_end_matches('L').parse()).collect();
        let size = match lengths.map_err(|_| malformed("shape"))?[..] {
            [0, _] | [_, 0] => return Err(Error::new("the array has no cells")),
            [rows, columns] if rows.checked_mul(columns).is_some() => [rows, columns],
            [_, _] => return Err(malformed("shape")),
            ref other => {
                let dimensions = counted(other.len(), "dimension");
                return Err(Error::new(format_args!(
                    "the array has {dimensions}, but a grid has 2"
                )));
            }
        };
        // The cells were rounded to the array's type, so the value that marks a hole must be too.
        let nodata = nodata.map(|nodata| match (kind, item_bytes) {
            (b'f', 4) => nodata.rounded_to_f32(),
            (b'f', 2) => Value::Decimal(nearest_half(nodata.to_f64())),
            _ => nodata,
        });
        Ok(Self { kind, item_bytes, big_endian: descr.starts_with('>'), fortran, size, nodata })
    }

    /// Decodes items of `N` bytes. Returns the position of one that no lane holds.
    fn items<const N: usize, L: Stored>(
        &self,
        bytes: &[u8],
        cells: &mut Cells,
        from_le: impl Fn([u8; N]) -> L,
    ) -> Option<usize> {
        let (items, lanes) = (bytes.as_chunks::<N>().0.iter(), cells.reset());
        if self.big_endian {
            lanes.extend(items.map(|item| from_le(std::array::from_fn(|byte| item[N - 1 - byte]))));
        } else {
            lanes.extend(items.copied().map(from_le));
        }
        // A type's lowest integer would be taken for a hole, so it needs wider lanes.
        let has_lowest =
            self.kind != b'f' && lanes.iter().fold(false, |any, lane| any | lane.is_hole());
        if has_lowest || self.nodata.is_some() {
            let values = std::mem::take(lanes);
            return cells.copy(L::view(&values), self.nodata).err();
        }
        None
    }
}

impl Format for Array {
    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        Some(bytes.len() - bytes.len() % self.item_bytes).filter(|&length| length > 0)
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let [height, width] = self.size;
        if tally.cells + bytes.len().div_ceil(self.item_bytes) > height * width {
            return Err(Error::new(format_args!(
                "more bytes follow the {height}×{width} array of the .npy header"
            )));
        }
        let cells = &mut rows.cells;
        let refused = match (self.kind, self.item_bytes) {
            (b'b', _) => self.items(bytes, cells, |[byte]| i16::from(byte != 0)),
            (b'i', 1) => self.items(bytes, cells, |item| i16::from(i8::from_le_bytes(item))),
            (b'i', 2) => self.items(bytes, cells, i16::from_le_bytes),
            (b'i', 4) => self.items(bytes, cells, i32::from_le_bytes),
            (b'i', _) => self.items(bytes, cells, i64::from_le_bytes),
            (b'u', 1) => self.items(bytes, cells, |[byte]| i16::from(byte)),
            (b'u', 2) => self.items(bytes, cells, |item| i32::from(u16::from_le_bytes(item))),
            (b'u', 4) => self.items(bytes, cells, |item| i64::from(u32::from_le_bytes(item))),
            (b'u', _) => self.items(bytes, cells, |item| {
                u64::from_le_bytes(item).try_into().unwrap_or(i64::MIN)
            }),
            (_, 2) => self.items(bytes, cells, |item| half(u16::from_le_bytes(item))),
            (_, 4) => self.items(bytes, cells, |item| f64::from(f32::from_le_bytes(item))),
            _ => self.items(bytes, cells, f64::from_le_bytes),
        };
        if let Some(index) = refused.map(|index| tally.cells + index) {
            let [row, column] = if self.fortran {
                [index % height, index / height]
            } else {
                [index / width, index % width]
            };
            return Err(Error::new(format_args!(
                "cell [{row}, {column}] is too large to sum exactly"
            )));
        }
        tally.cells += bytes.len() / self.item_bytes;
        tally.decimal |= self.kind == b'f';
        Ok(())
    }

    fn finish(&self, tally: &Tally, _: &mut Vec<String>) -> Result<[usize; 2]> {
        let [height, width] = self.size;
        if tally.cells < height * width {
            let found = counted(tally.cells, "cell");
            return Err(Error::new(format_args!(
                "the .npy file is cut off after {found} of its {height}×{width}"
            )));
        }
        Ok(self.size)
    }
}

/// The value of an IEEE half-precision float.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (u64::from(bits >> 10 & 0x1f), u64::from(bits & 0x3ff));
    let magnitude = match exponent {
        0 => fraction as f64 / f64::from(1 << 24),
        0x1f => f64::from_bits(0x7ff << 52 | fraction << 42),
        _ => f64::from_bits((exponent + 1023 - 15) << 52 | fraction << 42),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// The half nearest to `value`, unless that is beyond their range.
fn nearest_half(value: f64) -> f64 {
    let distance = |half: &f64| (half - value).abs();
    let halves = (0..=u16::MAX).map(half).filter(|half| !half.is_nan());
    let nearest = halves.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|_| value.abs() < 65520.0).unwrap_or(value)
}
