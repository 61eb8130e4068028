//! The kernel for a large shape, whose cost follows its outline and not its area.
//!
//! In a table of running totals along each row, the sum under a run of cells is one entry less
//! another. Lanes are integers, so nothing drifts, and the totals may even wrap.
//!
//! ```text
//! runs       − # # # +        corners    +       −
//!          − # # # # # +                   # # #
//!            − # # # +                   − # # # +
//! ```
//!
//! If the totals also run down the columns, a rectangle takes four entries whatever its height: the
//! run at its bottom, and the run above its top with the ends exchanged.

use fearless_simd::{Level, Simd, SimdBase, dispatch};
use polysum_grid::ErrorKind;
use polysum_grid::error::{self, Result};

use super::run::Run;
use crate::engine::lanes::Lane;

/// The anchors that are summed side by side, and so share the work of finding each run.
pub(crate) const STRIP: usize = 64;

/// A table of running totals. Each entry is the sum of the lanes to its left.
#[derive(Default)]
pub(crate) struct Totals<L> {
    entries: Vec<L>,
    stride: usize,
}

impl<L: Lane> Totals<L> {
    /// Totals the lanes that `write` puts into the rows of a slice with the given stride. It may
    /// write up to [`STRIP`] lanes past the end of each row.
    pub fn fill(
        &mut self,
        level: Level,
        [rows, columns]: [usize; 2],
        also_down: bool,
        write: impl FnOnce(&mut [L], usize),
    ) -> Result<()> {
        // An odd number of cache lines keeps the rows from evicting each other.
        self.stride = ((columns + 1).div_ceil(16) | 1) * 16;
        resize(&mut self.entries, rows * self.stride + STRIP)?;
        write(&mut self.entries[1..], self.stride);
        let mut above: Option<&[L]> = None;
        dispatch!(level, simd => for row in self.entries.chunks_exact_mut(self.stride).take(rows) {
            row[0] = L::default();
            L::accumulate(simd, row);
            if let Some(above) = above.filter(|_| also_down) {
                row.iter_mut().zip(above).for_each(|(entry, &above)| *entry = entry.plus(above));
            }
            above = Some(row);
        });
        Ok(())
    }

    /// Adds the lanes under `runs` to the sums of a strip of anchors, the first of which is at this
    /// row and column of the table.
    #[inline(always)]
    pub fn add(&self, [row, column]: [isize; 2], runs: &[Run], sums: &mut [L; STRIP]) {
        let (mut totals, entries, stride) = (*sums, &self.entries[..], self.stride as isize);
        let (anchor, last) =
            (row * stride + column, entries.len().checked_sub(STRIP).expect("a row holds a strip"));
        for run in runs {
            let line = anchor + run.row as isize * stride;
            let [start, end] = [run.start, run.end].map(|right| (line + right as isize) as usize);
            assert!(start <= last && end <= last);
            let (start, end) = (&entries[start..start + STRIP], &entries[end..end + STRIP]);
            for index in 0..STRIP {
                totals[index] = totals[index].plus(end[index]).minus(start[index]);
            }
        }
        *sums = totals;
    }
}

impl Totals<i16> {
    /// Keeps only 16 high bits of each entry of a table, so that twice as many fit a vector. The
    /// sum under a run is then in units of 2¹⁵ lanes, and too low by less than one of those.
    #[inline(always)]
    pub fn round_from(&mut self, exact: &Totals<i32>) {
        self.stride = exact.stride;
        self.entries.resize(exact.entries.len(), 0);
        for (entry, exact) in self.entries.iter_mut().zip(&exact.entries) {
            *entry = (exact >> 15) as i16;
        }
    }

    /// Does what [`Totals::add`] does. The compiler would keep these sums in memory, so the vectors
    /// are spelled out.
    #[inline(always)]
    pub fn add_rounded<S: Simd>(
        &self,
        simd: S,
        [row, column]: [isize; 2],
        runs: &[Run],
        sums: &mut [i16; STRIP],
    ) {
        let (width, stride) = (S::i16s::LEN, self.stride as isize);
        for (part, sums) in (0..).step_by(2 * width).zip(sums.chunks_exact_mut(2 * width)) {
            let (first, second) = sums.split_at_mut(width);
            let mut totals = [S::i16s::from_slice(simd, first), S::i16s::from_slice(simd, second)];
            for run in runs {
                let line = (row + run.row as isize) * stride + column + part;
                let start = &self.entries[(line + run.start as isize) as usize..][..2 * width];
                let end = &self.entries[(line + run.end as isize) as usize..][..2 * width];
                for (half, total) in totals.iter_mut().enumerate() {
                    *total += S::i16s::from_slice(simd, &end[half * width..][..width])
                        - S::i16s::from_slice(simd, &start[half * width..][..width]);
                }
            }
            totals[0].store_slice(first);
            totals[1].store_slice(second);
        }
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
