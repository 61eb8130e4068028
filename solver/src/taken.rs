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
        let (mut words, length) = (Vec::new(), (size[0] * size[1]).div_ceil(64));
        words.try_reserve_exact(length).map_err(|_| {
            error::new(ErrorKind::Limit, "there is not enough memory to find several placements")
        })?;
        words.resize(length, 0);
        Ok(Self { words, size })
    }

    pub fn insert(&mut self, cells: Rect) {
        for (word, mask) in masks(cells, self.size) {
            self.words[word] |= mask;
        }
    }

    pub fn contains(&self, [row, column]: [usize; 2]) -> bool {
        let bit = row * self.size[1] + column;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Whether all of these cells are taken.
    pub fn covers(&self, cells: Rect) -> bool {
        masks(cells, self.size).all(|(word, mask)| self.words[word] & mask == mask)
    }

    /// The taken ones among some columns of a row, in runs of up to 64.
    pub fn runs(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let cells = Rect::new([row, columns.start], [1, columns.len()]);
        masks(cells, self.size).flat_map(move |(word, mask)| {
            let mut bits = self.words[word] & mask;
            std::iter::from_fn(move || {
                let skipped = (bits != 0).then(|| bits.trailing_zeros())?;
                let length = (bits >> skipped).trailing_ones();
                bits &= u64::MAX.unbounded_shl(skipped + length);
                let start = 64 * word + skipped as usize - row * self.size[1];
                Some(start..start + length as usize)
            })
        })
    }
}

/// The words that hold the bits of some cells, each with a mask of its share of them. Cells beyond a
/// grid of this size are left out.
fn masks(cells: Rect, size: [usize; 2]) -> impl Iterator<Item = (usize, u64)> {
    let cells = cells.grown(0, size);
    cells.rows().flat_map(move |row| {
        let [start, end] = [cells.start[1], cells.end[1]].map(|column| row * size[1] + column);
        (start / 64..end.div_ceil(64)).map(move |word| {
            let from =
                |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * word).min(64) as u32);
            (word, from(start) & !from(end))
        })
    })
}
