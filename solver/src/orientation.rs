//! One way for a shape to lie.

use std::fmt;
use std::sync::Arc;

/// A shape after rotation or reflection. It prints as a drawing.
///
/// ```
/// let last = polysum::TROMINOES.orientations().last().unwrap();
/// assert_eq!(last.shape(), "L");
/// assert_eq!(last.cells(), [[0, 0], [1, 0], [1, 1]]);
/// assert_eq!((last.height(), last.width()), (2, 2));
/// assert_eq!(last.to_string(), "#.\n##");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub(crate) shape: Arc<str>,
    cells: Vec<[usize; 2]>,
    size: [usize; 2],
}

impl Orientation {
    /// Takes cells in any order, anywhere.
    pub(crate) fn new(shape: &str, cells: &[[impl Copy + Into<i16>; 2]]) -> Self {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis].into());
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| (along(axis).max().unwrap_or(0) - least[axis]) as usize + 1);
        let moved = cells.iter().map(|cell| [0, 1].map(|i| (cell[i].into() - least[i]) as usize));
        let mut cells: Vec<_> = moved.collect();
        cells.sort_unstable();
        Self { shape: shape.into(), cells, size }
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        &self.shape
    }

    /// The cells as `[row, column]`, moved to row 0 and column 0, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        &self.cells
    }

    /// The number of rows that it spans.
    #[must_use]
    pub fn height(&self) -> usize {
        self.size[0]
    }

    /// The number of columns that it spans.
    #[must_use]
    pub fn width(&self) -> usize {
        self.size[1]
    }

    /// Its cells when the first of them lies on `first`.
    pub(crate) fn placed(&self, first: [usize; 2]) -> impl Iterator<Item = [usize; 2]> + Clone {
        let [top, left] = [first[0], first[1] - self.cells[0][1]];
        self.cells.iter().map(move |[row, column]| [top + row, left + column])
    }
}

/// Draws it in `#` and `.`, with no line end after the last row.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![".".repeat(self.width()); self.height()];
        for &[row, column] in &self.cells {
            rows[row].replace_range(column..=column, "#");
        }
        f.write_str(&rows.join("\n"))
    }
}
