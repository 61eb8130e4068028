//! Takes one band's samples out of a stored row, and undoes the predictor.

use polysum_grid::error::ErrorKind::Unsupported;
use polysum_grid::error::{self, Result};

use super::tags::{self, Tags, invalid};
use super::{REWRITE, unsupported};
use crate::formats::sample::{Class, Sample};

/// How the rows of a block are stored.
pub(super) struct Pixels {
    /// What [`Pixels::extract`] gives, which is always little-endian and byte-aligned.
    pub sample: Sample,
    pub row_bytes: usize,
    bits: usize,
    big_endian: bool,
    predictor: Predictor,
    /// The band's place among the samples of a pixel, and how many there are.
    place: usize,
    bands: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Predictor {
    None,
    /// Each sample is stored less the one to its left.
    Samples,
    /// A row holds the highest byte of every sample, then the next byte of every sample, and so on.
    /// Each byte is stored less the one before it.
    Bytes,
}

impl Pixels {
    pub fn new(
        image: &Tags,
        width: usize,
        [place, bands]: [usize; 2],
        may_predict: bool,
    ) -> Result<Self> {
        refuse_other_encodings(image)?;
        let bits = image.count(tags::BITS, Some(1))?;
        let class = match (image.integer(tags::SAMPLE_FORMAT)?, bits) {
            (None | Some(1 | 4), 1..=16 | 32 | 64) => Class::Unsigned,
            (Some(2), 8 | 16 | 32 | 64) => Class::Signed,
            (Some(3), 16 | 32 | 64) => Class::Float,
            (None | Some(1..=4), _) => return Err(wrong_width(bits)),
            (Some(5 | 6), _) => {
                let message = "the TIFF holds complex numbers; keep their real part with \
                               `gdal_translate -ot Float64 FILE new.tif`";
                return Err(error::new(Unsupported, message));
            }
            (Some(_), _) => return Err(invalid(tags::SAMPLE_FORMAT)),
        };
        let predictor = match image.integer(tags::PREDICTOR)? {
            None | Some(1) => Predictor::None,
            Some(_) if !may_predict => return Err(stray_predictor()),
            Some(2) if bits.is_multiple_of(8) => Predictor::Samples,
            Some(3) if class == Class::Float => Predictor::Bytes,
            Some(_) => return Err(invalid(tags::PREDICTOR)),
        };
        let row_bits = width.checked_mul(bands * bits).ok_or_else(|| invalid(tags::BITS))?;
        Ok(Self {
            sample: Sample { class, bytes: bits.div_ceil(8), big_endian: false },
            row_bytes: row_bits.div_ceil(8),
            bits,
            big_endian: image.big_endian,
            predictor,
            place,
            bands,
        })
    }

    /// Fills `samples` from the start of a stored row.
    pub fn extract(&self, row: &[u8], samples: &mut [u8], spare: &mut Vec<u8>) {
        match self.bits {
            8 => self.extract_aligned::<1>(row, samples, spare),
            16 => self.extract_aligned::<2>(row, samples, spare),
            32 => self.extract_aligned::<4>(row, samples, spare),
            64 => self.extract_aligned::<8>(row, samples, spare),
            _ => self.extract_packed(row, samples),
        }
    }

    /// Extracts samples that take exactly `N` bytes each.
    fn extract_aligned<const N: usize>(&self, row: &[u8], samples: &mut [u8], spare: &mut Vec<u8>) {
        if self.predictor == Predictor::Bytes {
            add_up_bytes(&row[self.place..], self.bands, spare);
            return join_bytes::<N>(spare, samples.as_chunks_mut().0);
        }
        if self.predictor == Predictor::None && self.bands == 1 && !self.big_endian {
            return samples.copy_from_slice(&row[..samples.len()]);
        }
        let stored = row.as_chunks::<N>().0[self.place..].iter().step_by(self.bands);
        let mut left = 0_u64;
        for (sample, &(mut stored)) in samples.as_chunks_mut::<N>().0.iter_mut().zip(stored) {
            if self.big_endian {
                stored.reverse();
            }
            let mut wide = [0; 8];
            wide[..N].copy_from_slice(&stored);
            let base = if self.predictor == Predictor::Samples { left } else { 0 };
            left = base.wrapping_add(u64::from_le_bytes(wide));
            sample.copy_from_slice(&left.to_le_bytes()[..N]);
        }
    }

    /// Extracts samples of fewer than 16 bits, which are packed from each byte's highest bit.
    fn extract_packed(&self, row: &[u8], samples: &mut [u8]) {
        for (column, sample) in samples.chunks_exact_mut(self.sample.bytes).enumerate() {
            let bit = (column * self.bands + self.place) * self.bits;
            let window = std::array::from_fn(|byte| row.get(bit / 8 + byte).copied().unwrap_or(0));
            let value = u32::from_be_bytes(window) << (bit % 8) >> (32 - self.bits);
            sample[0] = value as u8;
            if let [_, high] = sample {
                *high = (value >> 8) as u8;
            }
        }
    }
}

/// The running sums of every `step`th byte.
fn add_up_bytes(differences: &[u8], step: usize, sums: &mut Vec<u8>) {
    sums.resize(differences.len().div_ceil(step), 0);
    let mut total = 0_u8;
    let add = |(sum, difference): (&mut u8, &u8)| {
        total = total.wrapping_add(*difference);
        *sum = total;
    };
    if step == 1 {
        sums.iter_mut().zip(differences).for_each(add);
    } else {
        sums.iter_mut().zip(differences.iter().step_by(step)).for_each(add);
    }
}

/// Gathers each sample from the `N` equal parts of `bytes`, of which the first is the highest.
fn join_bytes<const N: usize>(bytes: &[u8], samples: &mut [[u8; N]]) {
    let (width, length) = (bytes.len() / N, samples.len());
    let parts: [_; N] = std::array::from_fn(|byte| &bytes[(N - 1 - byte) * width..][..length]);
    for column in 0..length {
        samples[column] = std::array::from_fn(|byte| parts[byte][column]);
    }
}

/// Refuses an image whose stored values would give a sum, but not of what it shows.
fn refuse_other_encodings(image: &Tags) -> Result<()> {
    let what = match image.integer(tags::COLOURS)? {
        Some(5) => "CMYK colours",
        Some(6) => "YCbCr colours",
        Some(8..=10) => "Lab colours",
        Some(32844 | 32845) => "LogLuv colours",
        _ if image.count(tags::DEPTH, Some(1))? > 1 => "the layers of a volume",
        _ if image.integer(tags::FILL_ORDER)? == Some(2) => "its bits in reverse order",
        _ if image.integer(tags::DATA_TYPE)?.is_some()
            && image.integer(tags::SAMPLE_FORMAT)?.is_none() =>
        {
            "its number type in the obsolete DataType tag"
        }
        _ => return Ok(()),
    };
    Err(unsupported(what))
}

/// Some writers apply such a predictor and others only name it, and the file does not say which.
fn stray_predictor() -> polysum_grid::Error {
    let message = format!(
        "the TIFF names a predictor that its compression does not take, so its cells may be \
         differences; write it again without one, or if GDAL shows the right values, convert it \
         with {REWRITE}"
    );
    error::new(Unsupported, message)
}

/// Refuses a sample width. The advice names a type, since `gdal_translate` would keep the width.
fn wrong_width(bits: usize) -> polysum_grid::Error {
    let message = format!(
        "the TIFF has numbers of {bits} bits, which cannot be read; widen them with \
         `gdal_translate -ot Float64 FILE new.tif`"
    );
    error::new(Unsupported, message)
}
