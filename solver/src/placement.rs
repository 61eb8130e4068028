//! The result of a search.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use polysum_grid::{Rect, Value};

use crate::block::{Block, Point};
use crate::number::Number;
use crate::orientation::Orientation;

/// A row, and consecutive columns of it.
type Run = (usize, Range<usize>);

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
    pub(crate) sum: Number,
    orientation: Orientation,
    /// The orientation's index in its set.
    index: usize,
    /// The orientation's first cell in reading order. A circle's orientation is its centre alone.
    pub(crate) first: Point,
    count: usize,
    /// What it covers, if that is not simply its orientation.
    runs: Option<Arc<Vec<Run>>>,
    /// A large shape has up to a million cells, so they are listed only when they are asked for.
    cells: OnceLock<Vec<[usize; 2]>>,
}

impl Placement {
    /// A placement that lies inside the grid, and covers no hole.
    #[inline]
    pub(crate) fn new(sum: Value, set: &[Orientation], index: usize, first: Point) -> Self {
        let (orientation, count) = (set[index].clone(), set[index].cells().len());
        Self {
            sum: Number(sum),
            orientation,
            index,
            first,
            count,
            runs: None,
            cells: OnceLock::new(),
        }
    }

    /// Makes it cover these runs of a block instead.
    pub(crate) fn on(self, block: &Block, mut runs: Vec<Run>) -> Self {
        let (count, [top, left]) =
            (block.count(runs.iter().cloned()), block.origin.map(isize::cast_unsigned));
        for (row, columns) in &mut runs {
            (*row, *columns) = (top + *row, left + columns.start..left + columns.end);
        }
        Self { count, runs: Some(runs.into()), ..self }
    }

    /// Leaves out the cells beyond a block, and counts only those that are no hole.
    pub(crate) fn clipped(self, block: &Block) -> Self {
        let (orientation, first) = (self.orientation.clone(), self.first);
        let cells = orientation.placed(first).filter_map(|cell| block.find(cell));
        if cells.clone().count() == self.count {
            return Self { count: block.count(runs_of(cells)), ..self };
        }
        self.on(block, runs_of(cells).collect())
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

    /// The covered cells as `[row, column]`, in row-major order. Places beyond the grid's edge are
    /// left out. For a large circle, [`Placement::runs`] takes far less memory.
    #[must_use]
    pub fn cells(&self) -> &[[usize; 2]] {
        self.cells.get_or_init(|| match &self.runs {
            Some(runs) => runs
                .iter()
                .flat_map(|(row, columns)| columns.clone().map(|column| [*row, column]))
                .collect(),
            None => self.inside().collect(),
        })
    }

    /// The same cells as runs, each of which is a row and consecutive columns of it.
    ///
    /// ```
    /// let best = polysum::TETROMINOES.best(&[1, 9, 1, 9, 9, 9], 3)?;
    /// assert!(best.runs().eq([(0, 1..2), (1, 0..3)]));
    /// assert_eq!((best.count(), best.mean(), best.centre()), (4, Some(9.0), [0.5, 1.0]));
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let own = self.runs.is_none().then(|| runs_of(self.inside()));
        self.runs.iter().flat_map(|runs| runs.iter().cloned()).chain(own.into_iter().flatten())
    }

    /// How many of the covered cells hold a number.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The mean of those numbers, if there are any.
    #[must_use]
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| f64::from(self.sum) / self.count as f64)
    }

    /// The row and column of the middle of the shape's whole box, which may end in .5. For a circle
    /// it is the centre.
    #[must_use]
    pub fn centre(&self) -> [f64; 2] {
        let (corner, size) = (
            self.orientation.corner_from(self.first),
            [self.orientation.height(), self.orientation.width()],
        );
        [0, 1].map(|axis| corner[axis] as f64 + (size[axis] - 1) as f64 / 2.0)
    }

    /// The rows and columns that its cells span.
    pub(crate) fn bounds(&self) -> Rect {
        let runs = self.runs.iter().flat_map(|runs| runs.iter());
        let runs = runs.map(|(row, columns)| Rect::new([*row, columns.start], [1, columns.len()]));
        runs.reduce(Rect::join).unwrap_or_else(|| {
            let corner = self.orientation.corner_from(self.first).map(isize::cast_unsigned);
            Rect::new(corner, [self.orientation.height(), self.orientation.width()])
        })
    }

    /// The orientation's cells, if they all lie inside the grid.
    fn inside(&self) -> impl Iterator<Item = [usize; 2]> {
        self.orientation.placed(self.first).map(|cell| cell.map(isize::cast_unsigned))
    }
}

/// Joins cells in reading order into runs.
fn runs_of(cells: impl Iterator<Item = [usize; 2]>) -> impl Iterator<Item = Run> {
    let mut cells = cells.peekable();
    std::iter::from_fn(move || {
        let [row, start] = cells.next()?;
        let mut end = start + 1;
        while cells.next_if_eq(&[row, end]).is_some() {
            end += 1;
        }
        Some((row, start..end))
    })
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (self.sum, self.index, self.first) == (other.sum, other.index, other.first)
            && (&self.orientation, &self.runs) == (&other.orientation, &other.runs)
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Placement");
        fields
            .field("sum", &self.sum)
            .field("shape", &self.shape())
            .field("orientation", &self.index);
        match &self.runs {
            Some(runs) => fields.field("runs", runs),
            None => fields.field("cells", &self.cells()),
        }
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
