//! The cells, or the anchors, that chosen placements have taken, as one bit for each.

use std::ops::Range;

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Rect};

pub(crate) struct Taken {
    words: Vec<u64>,
    size: [usize; 2],
}

impl Taken {
    /// No cell is taken at first.
    pub fn new(size: [usize; 2]) -> Result<Self> {
        let (mut words, length) = (Vec::new(), (size[0] * size[1]).div_ceil(64) + 1);
        words.try_reserve_exact(length).map_err(|_| {
            error::new(ErrorKind::Limit, "there is not enough memory to find several placements")
        })?;
        words.resize(length, 0);
        Ok(Self { words, size })
    }

    pub fn insert(&mut self, cells: Rect) {
        for row in cells.rows() {
            let [start, end] =
                [cells.start[1], cells.end[1]].map(|column| row * self.size[1] + column);
            for word in start / 64..end.div_ceil(64) {
                let from = |bit: usize| {
                    u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32)
                };
                self.words[word] |= from(start) & !from(end);
            }
        }
    }

    pub fn contains(&self, [row, column]: [usize; 2]) -> bool {
        let bit = row * self.size[1] + column;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// A bit for each of up to 63 columns of a row, set if that cell is taken.
    #[inline]
    pub fn bits(&self, row: usize, columns: Range<usize>) -> u64 {
        let first = row * self.size[1] + columns.start;
        let [low, high] = [0, 1].map(|next| u128::from(self.words[first / 64 + next]));
        ((high << 64 | low) >> (first % 64)) as u64 & ((1 << columns.len()) - 1)
    }

    /// Whether all cells of a rectangle of up to 63 columns are taken.
    pub fn covers(&self, cells: Rect) -> bool {
        cells
            .rows()
            .all(|row| self.bits(row, cells.columns()).count_ones() as usize == cells.size()[1])
    }

    /// The taken ones among some columns of a row.
    pub fn within(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = usize> {
        columns.clone().step_by(32).flat_map(move |start| {
            let mut bits = self.bits(row, start..columns.end.min(start + 32));
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(start + lowest as usize)
            })
        })
    }
}
