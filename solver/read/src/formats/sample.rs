//! Turns the numbers of a binary format into cells.

use polysum_grid::{Cells, Slice, Value};

/// The samples decoded at a time, which stay in the nearest cache until they are imported.
const RUN: usize = 2048;

/// How one number is stored.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub class: Class,
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    pub big_endian: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Sample {
    /// Appends the samples in `bytes`, with holes for the markers, which have been [`Sample::rounded`].
    /// Fails with the position of one that is too large.
    pub fn import(self, bytes: &[u8], nodata: &[Value], cells: &mut Cells) -> Result<(), usize> {
        self.each_run(bytes, &mut |run| cells.import(run, nodata.first().copied()))?;
        nodata.iter().skip(1).for_each(|&marker| cells.mark_nodata(marker));
        Ok(())
    }

    /// Like [`Sample::import`], with holes for the samples that `nodata` matches.
    #[cfg(feature = "geotiff")]
    pub fn import_matching(
        self,
        bytes: &[u8],
        nodata: polysum_grid::Nodata,
        cells: &mut Cells,
    ) -> Result<(), usize> {
        self.each_run(bytes, &mut |run| cells.import_matching(run, nodata))
    }

    fn each_run(
        self,
        bytes: &[u8],
        import: &mut dyn FnMut(Slice) -> Result<(), usize>,
    ) -> Result<(), usize> {
        macro_rules! import {
            ($slice:ident, $from_le:expr) => {
                self.decode(bytes, $from_le, |run| import(Slice::$slice(run)))
            };
        }
        match (self.class, self.bytes) {
            (Class::Bool, _) => import!(U8, |[byte]| u8::from(byte != 0)),
            (Class::Signed, 1) => import!(I8, i8::from_le_bytes),
            (Class::Signed, 2) => import!(I16, i16::from_le_bytes),
            (Class::Signed, 4) => import!(I32, i32::from_le_bytes),
            (Class::Signed, _) => import!(I64, i64::from_le_bytes),
            (Class::Unsigned, 1) => import!(U8, u8::from_le_bytes),
            (Class::Unsigned, 2) => import!(U16, u16::from_le_bytes),
            (Class::Unsigned, 4) => import!(U32, u32::from_le_bytes),
            (Class::Unsigned, _) => import!(U64, u64::from_le_bytes),
            (Class::Float, 2) => import!(F32, |bytes| half(u16::from_le_bytes(bytes)) as f32),
            (Class::Float, 4) => import!(F32, f32::from_le_bytes),
            (Class::Float, _) => import!(F64, f64::from_le_bytes),
        }
    }

    /// The least and the greatest sample, which may mark missing cells. Either is NaN if it is an
    /// ordinary number, as 0 and 255 are.
    pub fn limits(self) -> [f64; 2] {
        let half = 2_f64.powi(8 * self.bytes as i32 - 1);
        match (self.class, self.bytes) {
            (Class::Signed, 2..) => [-half, half - 1.0],
            (Class::Unsigned, 2..) => [f64::NAN, 2.0 * half - 1.0],
            (Class::Float, 2) => [-65504.0, 65504.0],
            // Those of the wider floats are beyond ±10³⁰, where any number is suspected.
            _ => [f64::NAN; 2],
        }
    }

    /// Rounds a nodata value to half precision if the samples have it, so that they can equal it.
    pub fn rounded(self, marker: Value) -> Value {
        match (self.class, self.bytes) {
            (Class::Float, 2) => Value::Decimal(nearest_half(marker.to_f64())),
            _ => marker,
        }
    }

    /// Decodes samples of `N` bytes, and hands them to `import` a run at a time.
    fn decode<const N: usize, T: Copy + Default>(
        self,
        bytes: &[u8],
        from_le: impl Fn([u8; N]) -> T,
        mut import: impl FnMut(&[T]) -> Result<(), usize>,
    ) -> Result<(), usize> {
        let mut run = [T::default(); RUN];
        for (count, samples) in bytes.as_chunks::<N>().0.chunks(RUN).enumerate() {
            let places = run.iter_mut().zip(samples);
            if self.big_endian {
                places.for_each(|(place, sample)| {
                    *place = from_le(std::array::from_fn(|byte| sample[N - 1 - byte]));
                });
            } else {
                places.for_each(|(place, sample)| *place = from_le(*sample));
            }
            import(&run[..samples.len()]).map_err(|index| count * RUN + index)?;
        }
        Ok(())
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

/// The half nearest to `value`, unless that is too large or too small for one.
fn nearest_half(value: f64) -> f64 {
    // A half has ten bits after its leading one, and none below 2⁻²⁴.
    let leading_one = f64::from_bits(value.to_bits() & f64::INFINITY.to_bits());
    let spacing = leading_one.max(1.0 / 16384.0) / 1024.0;
    let nearest = (value / spacing).round_ties_even() * spacing;
    if nearest != 0.0 && nearest.abs() <= 65504.0 { nearest } else { value }
}
