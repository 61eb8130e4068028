//! The result of a search.

use std::fmt;
use std::sync::OnceLock;

use polysum_grid::Rect;

use crate::number::Number;
use crate::orientation::Orientation;

/// Where a shape lies, and the sum of the cells under it.
///
/// ```
/// let best = polysum::TETROMINOES.best(&[1, 9, 1, 9, 9, 9], 3)?;
/// assert_eq!(best.sum(), 36);
/// assert_eq!(best.shape(), "T");
/// assert_eq!(best.cells(), [[0, 1], [1, 0], [1, 1], [1, 2]]);
/// assert_eq!(best.to_string(), "36 under T in rows 0-1, columns 0-2");
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone)]
pub struct Placement {
    sum: Number,
    orientation: Orientation,
    /// The orientation's index in its set.
    index: usize,
    /// The first cell in reading order.
    first: [usize; 2],
    /// A large shape has up to a million cells, so they are listed only when they are asked for.
    cells: OnceLock<Vec<[usize; 2]>>,
}

impl Placement {
    #[inline]
    pub(crate) fn new(sum: Number, set: &[Orientation], index: usize, first: [usize; 2]) -> Self {
        Self { sum, orientation: set[index].clone(), index, first, cells: OnceLock::new() }
    }

    /// The sum of the covered cells.
    #[must_use]
    pub fn sum(&self) -> Number {
        self.sum
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        self.orientation.shape()
    }

    /// How the shape lies, as an index into [`Shapes::orientations`](crate::Shapes::orientations).
    ///
    /// ```
    /// use polysum::TETROMINOES;
    ///
    /// let best = TETROMINOES.best(&[1, 9, 1, 9, 9, 9], 3)?;
    /// assert_eq!(TETROMINOES.orientations()[best.orientation()].to_string(), ".#.\n###");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    #[must_use]
    pub fn orientation(&self) -> usize {
        self.index
    }

    /// The covered cells as `[row, column]`, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        self.cells.get_or_init(|| self.orientation.placed(self.first).collect())
    }

    /// The rows and columns that it spans.
    pub(crate) fn bounds(&self) -> Rect {
        self.orientation.bounds(self.first)
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (self.sum, self.index, self.first) == (other.sum, other.index, other.first)
            && self.orientation == other.orientation
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Placement").field("sum", &self.sum).field("shape", &self.shape()))
            .field("orientation", &self.index)
            .field("cells", &self.cells())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rect { start, end } = self.bounds();
        let [rows, columns] =
            [("row", 0), ("column", 1)].map(|(noun, axis)| match (start[axis], end[axis] - 1) {
                (first, last) if first == last => format!("{noun} {first}"),
                (first, last) => format!("{noun}s {first}-{last}"),
            });
        write!(f, "{} under {} in {rows}, {columns}", self.sum, self.shape())
    }
}
