//! A connected group of cells, and the ways to move and grow it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::{fmt, iter};

use crate::stencil::{Stencil, neighbours};
use crate::{MAX_CELLS, MAX_SPAN};

/// Cells joined edge to edge, moved to row 0 and column 0 and kept in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyomino {
    /// Shared, since a set keeps each orientation both in a list and in an index.
    cells: Arc<Vec<[i16; 2]>>,
    span: [usize; 2],
}

impl Polyomino {
    /// Normalises cells that the caller knows to be connected.
    pub fn new(cells: impl Iterator<Item = [i16; 2]> + Clone) -> Self {
        let mut sorted = Vec::with_capacity(cells.size_hint().0);
        let stencil = Stencil::of(cells);
        stencil.cells().for_each(|cell| sorted.push(cell));
        Self { cells: Arc::new(sorted), span: stencil.span() }
    }

    /// The cells as `[row, column]`.
    pub fn cells(&self) -> &[[i16; 2]] {
        &self.cells
    }

    /// The number of rows and of columns that it spans.
    pub fn span(&self) -> [usize; 2] {
        self.span
    }

    /// Whether it keeps within [`MAX_CELLS`] and [`MAX_SPAN`], and so can be planned.
    pub fn is_small(&self) -> bool {
        self.cells.len() <= MAX_CELLS && self.span.iter().all(|&span| span <= MAX_SPAN)
    }

    /// Whether some rotation or reflection makes it `other`.
    pub fn is_congruent_to(&self, other: &Self) -> bool {
        let turns = |shape| iter::successors(Some(shape), |it: &Self| Some(it.turned())).take(4);
        self.cells.len() == other.cells.len()
            && turns(self.clone()).chain(turns(self.mirrored())).any(|it| it == *other)
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        Self::new(self.cells.iter().map(|&[row, column]| [column, -row]))
    }

    /// The mirror image, left to right.
    pub(crate) fn mirrored(&self) -> Self {
        Self::new(self.cells.iter().map(|&[row, column]| [row, -column]))
    }

    /// Every orientation of every polyomino of `size` cells, grown one cell at a time.
    pub(crate) fn all(size: usize) -> BTreeSet<Self> {
        let seed = BTreeSet::from([Self::new([[0, 0]].into_iter())]);
        (1..size).fold(seed, |smaller, _| smaller.iter().flat_map(Self::grown).collect())
    }

    fn grown(&self) -> impl Iterator<Item = Self> {
        let around = self.cells.iter().copied().flat_map(neighbours);
        around
            .filter(|cell| !self.cells.contains(cell))
            .map(|cell| Self::new(self.cells.iter().copied().chain([cell])))
    }
}

/// Draws it in `#` and `.`, with no line end after the last row.
impl fmt::Display for Polyomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stencil = Stencil::of(self.cells.iter().copied());
        let draw =
            |marks: &[bool]| marks.iter().map(|&mark| if mark { '#' } else { '.' }).collect();
        let rows: Vec<String> = stencil.rows().map(draw).collect();
        f.write_str(&rows.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_clockwise_and_a_mirror_swaps_left_and_right() {
        let hook = Polyomino::draw(&["###", "#.."]).unwrap();
        assert_eq!(hook.turned().to_string(), "##\n.#\n.#");
        assert_eq!(hook.mirrored().to_string(), "###\n..#");
    }

    #[test]
    fn a_small_shape_has_up_to_64_cells_in_a_box_of_16() {
        let is_small = |text| Polyomino::parse(text).unwrap().is_small();
        assert_eq!(["rect:4x16", "rect:16x4"].map(is_small), [true; 2]);
        assert_eq!(["rect:5x13", "rect:1x17", "rect:17x1"].map(is_small), [false; 3]);
    }
}
