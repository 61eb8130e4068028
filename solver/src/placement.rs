//! The result of a search.

use crate::Number;

/// Where a shape lies, and the sum of the cells under it.
///
/// ```
/// let best = polysum::TETROMINOES.best(&[1, 9, 1, 9, 9, 9], 3)?;
/// assert_eq!(best.sum(), 36);
/// assert_eq!(best.shape(), "T");
/// assert_eq!(best.cells(), [[0, 1], [1, 0], [1, 1], [1, 2]]);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub(crate) sum: Number,
    pub(crate) shape: String,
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

    /// The covered cells as `[row, column]`, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        &self.cells
    }
}
