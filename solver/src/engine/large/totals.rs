//! The kernel for a large shape: a band of running totals, and the sum of some
//! [terms](super::term) in it. Lanes are integers, so nothing drifts, and the totals may even wrap.

use std::cell::Cell;

use fearless_simd::{Level, dispatch};
use polysum_grid::ErrorKind;
use polysum_grid::error::{self, Result};

use super::term::{Table, Term};
use crate::engine::lanes::Lane;

/// The anchors that are summed side by side, and so share the work of finding each term.
pub(crate) const STRIP: usize = 64;

/// Where a term's two entries lie, for an anchor in the band's first row and column.
pub(super) type Offsets = [isize; 2];

/// A band of rows of each [`Table`] that is needed, one table after another.
#[derive(Default)]
pub(crate) struct Totals<L> {
    entries: Vec<L>,
    /// The first table starts here, at the start of a cache line.
    start: usize,
    /// The entries from one row to the next, and from one table to the next.
    stride: usize,
    pitch: usize,
    tables: usize,
    /// The row of each table that was filled last. Totals that run down go on from there.
    latest: usize,
}

impl<L: Lane> Totals<L> {
    /// Makes room for bands of up to this size, in the tables up to the `last`.
    pub fn prepare(&mut self, [rows, columns]: [usize; 2], last: Table) -> Result<()> {
        // An odd number of cache lines keeps the rows from evicting each other.
        self.stride = (columns.div_ceil(16) | 1) * 16;
        self.tables = 1 + if last < Table::Columns { last } else { Table::NegatedColumns } as usize;
        (self.pitch, self.latest) = (rows * self.stride + STRIP, 0);
        grow(&mut self.entries, STRIP + self.tables * self.pitch)?;
        self.start = self.entries.as_ptr().align_offset(64).min(STRIP);
        for table in self.entries[self.start..].chunks_mut(self.pitch).take(self.tables) {
            table[..self.stride].fill(L::default());
        }
        Ok(())
    }

    pub fn offsets(&self, term: &Term) -> Offsets {
        // The total to the left of a column has replaced the last lane that it includes.
        let line = self.start as isize + term.row as isize * self.stride as isize - 1;
        [0, 1].map(|it| {
            line + term.columns[it] as isize + term.tables[it] as isize * self.pitch as isize
        })
    }

    /// Totals the next band. `write` puts its lanes into the rows of a slice with the given stride,
    /// and may write up to [`STRIP`] lanes past the end of each. With more than one table, every band
    /// has to have the same columns.
    pub fn fill(
        &mut self,
        level: Level,
        [rows, columns]: [usize; 2],
        write: impl FnOnce(&mut [L], usize),
    ) {
        let (stride, length) = (self.stride, columns.next_multiple_of(16));
        let mut tables = self.entries[self.start..].chunks_mut(self.pitch).take(self.tables);
        let [lanes, areas, columns, negated] =
            std::array::from_fn(|_| tables.next().unwrap_or_default());
        write(lanes, stride);
        dispatch!(level, simd => for start in (0..rows * stride).step_by(stride) {
            let (row, above) = (&mut lanes[start..start + length], std::mem::replace(&mut self.latest, start));
            if !columns.is_empty() {
                run_down(row, columns, [above, start]);
                for (negated, &total) in negated[start..start + length].iter_mut().zip(&columns[start..]) {
                    *negated = L::default().minus(total);
                }
            }
            L::accumulate(simd, row);
            if !areas.is_empty() {
                run_down(row, areas, [above, start]);
            }
        });
    }

    /// Adds terms to the sums of a strip of anchors, the first of which is at this row and column of
    /// the band.
    #[inline(always)]
    pub fn add(&self, [row, column]: [isize; 2], terms: &[Offsets], sums: &mut [L; STRIP]) {
        let anchor = row * self.stride as isize + column;
        // More sums than this would not fit the registers.
        if size_of::<L>() <= 4 {
            self.add_part::<STRIP>(anchor, terms, sums);
        } else {
            for (anchor, sums) in (anchor..).step_by(STRIP / 2).zip(sums.as_chunks_mut().0) {
                self.add_part::<{ STRIP / 2 }>(anchor, terms, sums);
            }
        }
    }

    #[inline(always)]
    fn add_part<const N: usize>(&self, anchor: isize, terms: &[Offsets], sums: &mut [L; N]) {
        let (mut totals, entries) = (*sums, &self.entries[..]);
        let last = entries.len().checked_sub(N).expect("a table holds a strip");
        for term in terms {
            let [less, more] = term.map(|offset| (anchor + offset) as usize);
            assert!(less <= last && more <= last);
            let (less, more) = (&entries[less..less + N], &entries[more..more + N]);
            for index in 0..N {
                totals[index] = totals[index].plus(more[index]).minus(less[index]);
            }
        }
        *sums = totals;
    }
}

/// Sets a table's row at `start` to `row` plus the totals `above` it, which may be in the same place.
#[inline(always)]
fn run_down<L: Lane>(row: &[L], table: &mut [L], [above, start]: [usize; 2]) {
    let table = Cell::from_mut(table).as_slice_of_cells();
    for ((entry, above), &own) in table[start..].iter().zip(&table[above..]).zip(row) {
        entry.set(above.get().plus(own));
    }
}

/// Does what [`resize`] does, but never shortens. What the table holds is of no interest.
pub(crate) fn grow<T: Clone + Default>(table: &mut Vec<T>, length: usize) -> Result<()> {
    resize(table, length.max(table.len()))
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
