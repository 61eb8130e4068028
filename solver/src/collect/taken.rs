//! The cells that a further placement may not cover: one bit for each.

use std::num::NonZero;
use std::ops::Range;

use crate::block::{Extent, grown};

pub(super) struct Taken {
    words: Vec<u64>,
    size: [usize; 2],
}

impl Taken {
    /// Nothing is taken yet, unless there is no memory for the bits.
    pub fn new(size: [usize; 2]) -> Option<Self> {
        let (mut words, length) = (Vec::new(), (size[0] * size[1]).div_ceil(64));
        words.try_reserve_exact(length).ok()?;
        words.resize(length, 0);
        Some(Self { words, size })
    }

    pub fn contains(&self, [row, column]: [usize; 2]) -> bool {
        let bit = row * self.size[1] + column;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Takes a rectangle, and all that lies within `gap` rows and columns of it.
    pub fn insert(&mut self, extent: &Extent, gap: usize) {
        let [rows, columns] = grown(extent, gap, &self.size.map(|end| 0..end));
        for row in rows {
            for (word, bits) in self.masks(row, columns.clone()) {
                self.words[word] |= bits;
            }
        }
    }

    /// The positions among `columns` that are taken in a row.
    pub fn among(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = usize> {
        let first = row * self.size[1] + columns.start;
        self.masks(row, columns).flat_map(move |(word, mask)| {
            let mut bits = self.words[word] & mask;
            std::iter::from_fn(move || {
                let lowest = NonZero::new(bits)?.trailing_zeros() as usize;
                bits &= bits - 1;
                Some(64 * word + lowest - first)
            })
        })
    }

    /// The words that hold some columns of a row, and the bits of each.
    fn masks(
        &self,
        row: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (usize, u64)> + use<> {
        let [start, end] = [columns.start, columns.end].map(|column| row * self.size[1] + column);
        (start / 64..end.div_ceil(64)).map(move |word| {
            let from =
                |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32);
            (word, from(start) & !from(end))
        })
    }
}
