//! One way for a shape to lie.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use polysum_plan::Polyomino;

/// A shape after rotation or reflection. It prints as a drawing.
///
/// ```
/// let last = polysum::TROMINOES.orientations().last().unwrap();
/// assert_eq!(last.shape(), "L");
/// assert_eq!(last.cells(), [[0, 0], [1, 0], [1, 1]]);
/// assert_eq!((last.height(), last.width()), (2, 2));
/// assert_eq!(last.to_string(), "#.\n##");
/// ```
#[derive(Clone)]
pub struct Orientation(Handle);

/// Counting references would take most of the time to list placements, and a static set needs none.
#[derive(Clone)]
enum Handle {
    Static(&'static Parts),
    Shared(Arc<Parts>),
}

/// It is shared, so that each placement can keep its orientation without copying the cells.
struct Parts {
    shape: Box<str>,
    polyomino: Polyomino,
    /// The polyomino's cells in the type that callers get, once one has asked for them.
    cells: OnceLock<Vec<[usize; 2]>>,
}

impl Orientation {
    pub(super) fn new(shape: &str, polyomino: Polyomino, is_static: bool) -> Self {
        let parts = Parts { shape: shape.into(), polyomino, cells: OnceLock::new() };
        Self(if is_static {
            Handle::Static(Box::leak(parts.into()))
        } else {
            Handle::Shared(parts.into())
        })
    }

    #[inline]
    fn parts(&self) -> &Parts {
        match &self.0 {
            Handle::Static(parts) => parts,
            Handle::Shared(parts) => parts,
        }
    }

    #[inline]
    pub(crate) fn polyomino(&self) -> &Polyomino {
        &self.parts().polyomino
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        &self.parts().shape
    }

    /// Whether both have one name, and one is a rotation or reflection of the other. The name alone
    /// does not tell in a [union](crate::Shapes::union), which may hold an L of each size.
    ///
    /// ```
    /// let pieces = polysum::TROMINOES.union(&polysum::TETROMINOES)?;
    /// let played = &pieces.orientations()[0];
    /// let hand = pieces.filter(|orientation| !orientation.is_same_shape(played))?;
    /// assert_eq!(played.to_string(), "###");
    /// assert_eq!(hand.best(&[1; 4], 4)?.shape(), played.shape());
    /// # Ok::<(), polysum::Error>(())
    /// ```
    #[must_use]
    pub fn is_same_shape(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.polyomino().is_congruent_to(other.polyomino())
    }

    /// The cells as `[row, column]`, moved to row 0 and column 0, in row-major order.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        let cells = self.polyomino().cells().iter();
        self.parts()
            .cells
            .get_or_init(|| cells.map(|cell| cell.map(|place| place as usize)).collect())
    }

    /// The number of rows that it spans.
    #[must_use]
    pub fn height(&self) -> usize {
        self.polyomino().span()[0]
    }

    /// The number of columns that it spans.
    #[must_use]
    pub fn width(&self) -> usize {
        self.polyomino().span()[1]
    }
}

impl PartialEq for Orientation {
    fn eq(&self, other: &Self) -> bool {
        (self.shape(), self.polyomino()) == (other.shape(), other.polyomino())
    }
}

impl Eq for Orientation {}

impl Hash for Orientation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape(), self.polyomino()).hash(state);
    }
}

impl fmt::Debug for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Orientation").field(&self.shape()).field(&self.polyomino().cells()).finish()
    }
}

/// Draws it in `#` and `.`, with no line end after the last row.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.polyomino().fmt(f)
    }
}
