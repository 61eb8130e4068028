//! A connected group of cells, and the ways to move and grow it.

use std::collections::BTreeSet;
use std::fmt;

/// Cells joined edge to edge, moved to row 0 and column 0 and kept in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyomino {
    cells: Vec<[i8; 2]>,
}

impl Polyomino {
    /// Normalises cells that the caller knows to be connected.
    pub(crate) fn new(mut cells: Vec<[i8; 2]>) -> Self {
        for axis in 0..2 {
            let least = cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
            for cell in &mut cells {
                cell[axis] -= least;
            }
        }
        cells.sort_unstable();
        Self { cells }
    }

    /// The cells as `[row, column]`.
    #[must_use]
    pub fn cells(&self) -> &[[i8; 2]] {
        &self.cells
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        Self::new(self.cells.iter().map(|&[row, column]| [column, -row]).collect())
    }

    /// The mirror image, left to right.
    pub(crate) fn mirrored(&self) -> Self {
        Self::new(self.cells.iter().map(|&[row, column]| [row, -column]).collect())
    }

    /// Every orientation of every polyomino of `size` cells, grown one cell at a time.
    pub(crate) fn all(size: usize) -> BTreeSet<Self> {
        let seed = BTreeSet::from([Self::new(vec![[0, 0]])]);
        (1..size).fold(seed, |smaller, _| smaller.iter().flat_map(Self::grown).collect())
    }

    fn grown(&self) -> impl Iterator<Item = Self> {
        let around = self.cells.iter().copied().flat_map(neighbours);
        around
            .filter(|cell| !self.cells.contains(cell))
            .map(|cell| Self::new([&self.cells[..], &[cell]].concat()))
    }
}

/// Draws the polyomino in `#` and `.`, with no line end after the last row.
impl fmt::Display for Polyomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = |axis: usize| self.cells.iter().map(|cell| cell[axis]).max().unwrap_or(0);
        let mark = |cell| if self.cells.contains(&cell) { '#' } else { '.' };
        let rows: Vec<String> = (0..=last(0))
            .map(|row| (0..=last(1)).map(|column| mark([row, column])).collect())
            .collect();
        f.write_str(&rows.join("\n"))
    }
}

pub(crate) fn neighbours([row, column]: [i8; 2]) -> [[i8; 2]; 4] {
    [[row - 1, column], [row, column - 1], [row, column + 1], [row + 1, column]]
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
}
