//! One way for a shape to lie.

use std::fmt;
use std::sync::Arc;

use crate::block::Point;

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
pub struct Orientation(Arc<Drawing>);

/// The data of an orientation. It is shared, so that each placement can keep its orientation
/// without copying the cells.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Drawing {
    shape: Box<str>,
    cells: Vec<[usize; 2]>,
    size: [usize; 2],
}

impl Orientation {
    /// Takes cells in any order and at any offset, and moves them to row 0 and column 0.
    pub(crate) fn new(shape: &str, cells: &[[impl Copy + Into<i16>; 2]]) -> Self {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis].into());
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| (along(axis).max().unwrap_or(0) - least[axis]) as usize + 1);
        let moved = cells.iter().map(|cell| [0, 1].map(|i| (cell[i].into() - least[i]) as usize));
        let mut cells: Vec<_> = moved.collect();
        cells.sort_unstable();
        Self(Arc::new(Drawing { shape: shape.into(), cells, size }))
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        &self.0.shape
    }

    /// The cells as `[row, column]`, moved to row 0 and column 0, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        &self.0.cells
    }

    /// The number of rows that it spans.
    #[must_use]
    pub fn height(&self) -> usize {
        self.0.size[0]
    }

    /// The number of columns that it spans.
    #[must_use]
    pub fn width(&self) -> usize {
        self.0.size[1]
    }

    /// The middle of its box. Of two middle rows or columns it takes the first.
    pub(crate) fn middle(&self) -> [usize; 2] {
        self.0.size.map(|span| (span - 1) / 2)
    }

    /// The top left of its box when its first cell in reading order lies on `first`.
    #[inline]
    pub(crate) fn corner_from(&self, [row, column]: Point) -> Point {
        [row, column - self.0.cells[0][1] as isize]
    }

    /// Its middle when its first cell lies on `first`.
    pub(crate) fn middle_from(&self, first: Point) -> Point {
        [0, 1].map(|axis| self.corner_from(first)[axis] + self.middle()[axis] as isize)
    }

    /// Its cells when the first of them lies on `first`.
    pub(crate) fn placed(&self, first: Point) -> impl Iterator<Item = Point> + Clone {
        let [top, left] = self.corner_from(first);
        self.0.cells.iter().map(move |&[row, column]| [top + row as isize, left + column as isize])
    }
}

/// Draws it in `#` and `.`, with no line end after the last row.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![".".repeat(self.width()); self.height()];
        for &[row, column] in &self.0.cells {
            rows[row].replace_range(column..=column, "#");
        }
        f.write_str(&rows.join("\n"))
    }
}
