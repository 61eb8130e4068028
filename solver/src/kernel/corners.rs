//! The kernel for a large shape, whose cost follows its outline and not its area.
//!
//! In a table of running totals, each entry is the sum of all lanes above it and to its left. The
//! sum under any shape is then the entries at the corners of its outline, some added and some
//! subtracted. Lanes are integers, so nothing drifts, and the totals may even wrap.
//!
//! ```text
//! +           −
//!   #   #   #
//!     −       +
//!   #
//! −   +
//! ```
//!
//! If each entry is only the sum of the lanes above it, a shape needs two entries for each of its
//! columns instead. That is fewer for a disc, so each shape takes the cheaper kind of table.

use std::num::Wrapping;
use std::ops::{Add, Sub};

use fearless_simd::{Level, Simd, SimdBase, dispatch};
use polysum_grid::ErrorKind;
use polysum_grid::error::{self, Result};

use super::lane::Lane;

/// The vectors of anchors that are summed together, and so share the work of finding each corner.
const VECTORS: usize = 4;
/// Unused entries at the end of a table, since the last vectors may read past its last entry.
const SPARE: usize = VECTORS * 16;

/// The corners of an outline, as `[row, column]` from the top left of its box.
#[derive(Clone)]
pub(crate) struct Corners {
    /// One that is added, and one that is subtracted. There are as many of each.
    pairs: Vec<[[usize; 2]; 2]>,
    /// Whether the totals run across as well as down.
    across: bool,
}

impl Corners {
    pub fn of(cells: &[[usize; 2]], [height, width]: [usize; 2]) -> Self {
        let stride = width + 1;
        // Each cell adds and subtracts entries at its own corners, and those inside the shape cancel.
        let cancel = |across: bool, corners: &[(usize, i8)]| {
            let mut signs = vec![0; (height + 1) * stride];
            for [row, column] in cells {
                for (offset, sign) in corners {
                    signs[row * stride + column + offset] += sign;
                }
            }
            let with_sign = |sign: i8| {
                signs.iter().enumerate().flat_map(move |(index, &own)| {
                    std::iter::repeat_n(
                        [index / stride, index % stride],
                        (own * sign).max(0) as usize,
                    )
                })
            };
            Self { pairs: with_sign(1).zip(with_sign(-1)).map(Into::into).collect(), across }
        };
        let down = cancel(false, &[(1, -1), (stride + 1, 1)]);
        let both = cancel(true, &[(0, 1), (1, -1), (stride, -1), (stride + 1, 1)]);
        if down.pairs.len() <= both.pairs.len() { down } else { both }
    }

    /// The sum under the shape at one anchor.
    pub fn sum<L: Copy + Default>(&self, totals: &Totals<L>, [top, left]: [usize; 2]) -> L
    where
        Wrapping<L>: Add<Output = Wrapping<L>> + Sub<Output = Wrapping<L>>,
    {
        let at = |[row, column]: [usize; 2]| {
            Wrapping(totals.entries[(top + row) * totals.stride + left + column])
        };
        let add = |sum, &[added, subtracted]: &[[usize; 2]; 2]| sum + at(added) - at(subtracted);
        self.pairs.iter().fold(Wrapping(L::default()), add).0
    }

    /// Replaces `sums` with the sum at each anchor, row by row, and returns the largest.
    pub fn sweep<L: Lane>(
        &self,
        level: Level,
        totals: &Totals<L>,
        [rows, columns]: [usize; 2],
        sums: &mut Vec<L>,
    ) -> Result<L> {
        let offset = |[row, column]: [usize; 2]| row * totals.stride + column;
        let offsets: Vec<_> = self.pairs.iter().map(|pair| pair.map(offset)).collect();
        resize(sums, rows * columns)?;
        dispatch!(level, simd => {
            // Going down before going right keeps the entries that a run needs in the cache.
            for left in (0..columns).step_by(run_length::<L, _>(simd)) {
                for (top, sums) in sums.chunks_exact_mut(columns).enumerate() {
                    run(simd, &offsets, &totals.entries[offset([top, left])..], &mut sums[left..]);
                }
            }
            Ok(sums.iter().fold(L::MIN, |best, &sum| best.max(sum)))
        })
    }
}

#[inline(always)]
fn run_length<L: Lane, S: Simd>(_: S) -> usize {
    VECTORS * L::Vector::<S>::LEN
}

/// Writes the sums of one run of anchors, as far as there is room.
#[inline(always)]
fn run<L: Lane, S: Simd>(simd: S, offsets: &[[usize; 2]], entries: &[L], sums: &mut [L]) {
    let (width, length) = (L::Vector::<S>::LEN, run_length::<L, S>(simd));
    let mut vectors = [L::Vector::splat(simd, L::default()); VECTORS];
    for &[added, subtracted] in offsets {
        let (added, subtracted) =
            (&entries[added..added + length], &entries[subtracted..subtracted + length]);
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector += L::Vector::from_slice(simd, &added[index * width..][..width])
                - L::Vector::from_slice(simd, &subtracted[index * width..][..width]);
        }
    }
    for (sums, vector) in sums.chunks_mut(width).zip(vectors) {
        if sums.len() == width {
            vector.store_slice(sums);
        } else {
            sums.copy_from_slice(&vector.as_slice()[..sums.len()]);
        }
    }
}

/// A table of running totals, whose first row and column are zero.
#[derive(Default)]
pub(crate) struct Totals<L> {
    entries: Vec<L>,
    stride: usize,
}

impl<L: Copy + Default> Totals<L>
where
    Wrapping<L>: Add<Output = Wrapping<L>>,
{
    /// Totals the lanes that `write` puts into the rows of a slice with the given stride.
    pub fn fill(
        &mut self,
        Corners { across, .. }: &Corners,
        [rows, columns]: [usize; 2],
        write: impl FnOnce(&mut [L], usize),
    ) -> Result<()> {
        // An odd number of cache lines keeps the rows from evicting each other.
        let stride = ((columns + 1).div_ceil(16) | 1) * 16;
        self.stride = stride;
        resize(&mut self.entries, (rows + 1) * stride + SPARE)?;
        write(&mut self.entries[stride + 1..], stride);
        self.entries[..stride].fill(L::default());
        for row in 1..=rows {
            let (above, own) = self.entries[(row - 1) * stride..].split_at_mut(stride);
            own[0] = L::default();
            let entries = own[..=columns].iter_mut().zip(&*above);
            if *across {
                let mut along = Wrapping(L::default());
                for (entry, &above) in entries {
                    along = along + Wrapping(*entry);
                    *entry = (along + Wrapping(above)).0;
                }
            } else {
                entries.for_each(|(entry, &above)| *entry = (Wrapping(*entry) + Wrapping(above)).0);
            }
        }
        Ok(())
    }
}

/// Tables for the largest shapes take tens of megabytes, so running out must be an error.
pub(crate) fn resize<T: Clone + Default>(table: &mut Vec<T>, length: usize) -> Result<()> {
    if table.try_reserve_exact(length.saturating_sub(table.len())).is_err() {
        let why = "there is not enough memory for a shape this large; fewer threads need less";
        return Err(error::new(ErrorKind::Limit, why));
    }
    table.resize(length, T::default());
    Ok(())
}
