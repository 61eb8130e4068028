//! The result of a search.

use std::fmt;
use std::sync::Arc;

use crate::number::Number;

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
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub(crate) sum: Number,
    pub(crate) shape: Arc<str>,
    pub(crate) orientation: usize,
    pub(crate) cells: Vec<[usize; 2]>,
}

impl Placement {
    /// The sum of the covered cells.
    #[must_use]
    pub fn sum(&self) -> Number {
        self.sum
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        &self.shape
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
        self.orientation
    }

    /// The covered cells as `[row, column]`, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        &self.cells
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, columns] = [("row", 0), ("column", 1)].map(|(noun, axis)| {
            let along = self.cells.iter().map(|cell| cell[axis]);
            match (along.clone().min().unwrap_or(0), along.max().unwrap_or(0)) {
                (first, last) if first == last => format!("{noun} {first}"),
                (first, last) => format!("{noun}s {first}-{last}"),
            }
        });
        write!(f, "{} under {} in {rows}, {columns}", self.sum, self.shape)
    }
}
