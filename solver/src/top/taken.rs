//! The cells that a further placement may not cover, as one bit for each cell of the grid.

use std::num::NonZero;
use std::ops::Range;

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Rect};

pub(super) struct Taken {
    words: Vec<u64>,
    width: usize,
}

impl Taken {
    /// No cell is taken at first.
    pub fn new([rows, width]: [usize; 2]) -> Result<Self> {
        let (mut words, length) = (Vec::new(), (rows * width).div_ceil(64));
        words.try_reserve_exact(length).map_err(|_| {
            error::new(ErrorKind::Limit, "there is not enough memory to find several placements")
        })?;
        words.resize(length, 0);
        Ok(Self { words, width })
    }

    pub fn contains(&self, [row, column]: [usize; 2]) -> bool {
        let bit = row * self.width + column;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn insert(&mut self, cells: Rect) {
        for start in cells.rows().map(|row| row * self.width) {
            for (word, mask) in masks(start + cells.start[1]..start + cells.end[1]) {
                self.words[word] |= mask;
            }
        }
    }

    /// The taken cells within a rectangle, as indices into its rows laid end to end.
    pub fn within(&self, cells: Rect) -> impl Iterator<Item = usize> {
        let columns = cells.size()[1];
        cells.rows().enumerate().flat_map(move |(index, row)| {
            let first = row * self.width + cells.start[1];
            masks(first..first + columns).flat_map(move |(word, mask)| {
                let mut bits = self.words[word] & mask;
                std::iter::from_fn(move || {
                    let lowest = NonZero::new(bits)?.trailing_zeros() as usize;
                    bits &= bits - 1;
                    Some(index * columns + 64 * word + lowest - first)
                })
            })
        })
    }
}

/// The words that hold a range of bits, each with a mask of its share of them.
fn masks(bits: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (bits.start / 64..bits.end.div_ceil(64)).map(move |word| {
        let from =
            |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32);
        (word, from(bits.start) & !from(bits.end))
    })
}
