//! The result of a search.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use polysum_grid::error::Result;
use polysum_grid::{Rect, Value, rows_and_columns};

use crate::engine::score::overflow;
use crate::engine::{Block, Candidate, Engine, Placed, Point, RowSpan, spans_of};
use crate::number::Number;
use crate::shapes::Orientation;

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
    /// A circle has none.
    orientation: Option<Orientation>,
    /// The orientation's index in its set.
    index: usize,
    /// A shape's first cell in reading order, or a circle's centre.
    first: Point,
    cover: Cover,
    /// A large shape has up to a million cells, so they are listed only when they are asked for.
    cells: OnceLock<Vec<[usize; 2]>>,
}

/// The cells under a placement.
#[derive(Clone)]
pub(crate) struct Cover {
    /// How many hold a number.
    count: usize,
    /// Which they are, unless they are simply its orientation.
    outline: Option<Arc<Outline>>,
}

#[derive(PartialEq)]
struct Outline {
    runs: Vec<RowSpan>,
    /// Their mean, if each counts by its area on a sphere.
    weighted_mean: Option<f64>,
}

impl Cover {
    #[inline]
    pub fn whole(count: usize) -> Self {
        Self { count, outline: None }
    }

    /// Just these cells of a block.
    pub fn cut(self, mut runs: Vec<RowSpan>, block: &Block, weighted_mean: Option<f64>) -> Self {
        let is_whole = runs.iter().map(|run| run.1.len()).sum::<usize>() == self.count;
        let ([top, left], count) =
            (block.origin.map(isize::cast_unsigned), block.count(runs.iter().cloned()));
        for (row, columns) in &mut runs {
            (*row, *columns) = (top + *row, left + columns.start..left + columns.end);
        }
        Self { count, outline: (!is_whole).then(|| Outline { runs, weighted_mean }.into()) }
    }
}

impl Placement {
    /// What the caller gets for a candidate that was found in `block`. For a circle, there are no
    /// `orientations`.
    #[inline]
    pub(crate) fn new(
        engine: Engine,
        orientations: &[Orientation],
        found: Candidate,
        block: &Block,
    ) -> Self {
        let (mut sum, orientation) =
            (found.score.sum(engine.goal.minimum), orientations.get(found.orientation));
        let mut cover = Cover::whole(orientation.map_or(0, |it| it.polyomino().cells().len()));
        if engine.goal.zero || orientation.is_none() {
            let covered = engine.covered(found, block);
            let weighted_mean =
                (engine.goal.mean && engine.set.is_on_sphere()).then(|| sum.to_f64());
            if engine.goal.mean {
                sum = block.sum(covered.iter().cloned());
            }
            cover = cover.cut(covered, block, weighted_mean);
        }
        Self::of(sum, orientation, orientation.map_or(0, |_| found.orientation), found.first, cover)
    }

    #[inline]
    pub(crate) fn of(
        sum: Value,
        orientation: Option<&Orientation>,
        index: usize,
        first: Point,
        cover: Cover,
    ) -> Self {
        Self {
            sum: Number::new(sum),
            orientation: orientation.cloned(),
            index,
            first,
            cover,
            cells: OnceLock::new(),
        }
    }

    /// Settles its sum: if any cell of the grid is a decimal, so is the sum.
    #[inline]
    pub(crate) fn settled(mut self, is_decimal: bool) -> Result<Self> {
        if is_decimal {
            self.sum = Number::new(Value::Decimal(self.sum.into()));
            if !f64::from(self.sum).is_finite() {
                return Err(overflow(format_args!("the sum at cell {:?} overflows", self.first)));
            }
        }
        Ok(self)
    }

    /// The sum of the covered cells.
    #[must_use]
    #[inline]
    pub fn sum(&self) -> Number {
        self.sum
    }

    /// The shape's name.
    #[must_use]
    pub fn shape(&self) -> &str {
        self.orientation.as_ref().map_or("circle", Orientation::shape)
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
        self.cells.get_or_init(|| match &self.cover.outline {
            Some(outline) => outline
                .runs
                .iter()
                .flat_map(|(row, columns)| columns.clone().map(|column| [*row, column]))
                .collect(),
            None => self.whole_cells().collect(),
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
        self.cover
            .outline
            .iter()
            .flat_map(|outline| outline.runs.iter().cloned())
            .chain(spans_of(self.whole_cells()))
    }

    /// How many of the covered cells hold a number.
    #[must_use]
    pub fn count(&self) -> usize {
        self.cover.count
    }

    /// The mean of those numbers, if there are any.
    ///
    /// Where circles are ranked by [`By::Mean`](crate::By::Mean) on a map in degrees, or on one such
    /// as Mercator's, each cell counts by its area. That mean has 12 significant digits.
    #[must_use]
    pub fn mean(&self) -> Option<f64> {
        let plain =
            || (self.cover.count > 0).then(|| f64::from(self.sum) / self.cover.count as f64);
        self.cover.outline.as_ref().and_then(|outline| outline.weighted_mean).or_else(plain)
    }

    /// The row and column of the middle of the shape's whole box, which may end in .5. For a circle
    /// it is the centre.
    #[must_use]
    pub fn centre(&self) -> [f64; 2] {
        let Some(orientation) = &self.orientation else { return self.first.map(|it| it as f64) };
        let (shape, corner) =
            (orientation.polyomino(), Placed::new(orientation.polyomino(), self.first).corner);
        [0, 1].map(|axis| corner[axis] as f64 + (shape.span()[axis] - 1) as f64 / 2.0)
    }

    /// The rows and columns that its cells span.
    #[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a report has surroundings"))]
    pub(crate) fn bounds(&self) -> Rect {
        let whole = self.whole().map(Placed::bounds);
        whole
            .or_else(|| self.runs().map(Rect::of_span).reduce(Rect::join))
            .expect("it covers a cell")
    }

    /// Its shape, if all of that lies inside the grid.
    fn whole(&self) -> Option<Placed<'_>> {
        let orientation = self.orientation.as_ref().filter(|_| self.cover.outline.is_none())?;
        Some(Placed::new(orientation.polyomino(), self.first))
    }

    fn whole_cells(&self) -> impl Iterator<Item = [usize; 2]> {
        self.whole().into_iter().flat_map(Placed::cells).map(|cell| cell.map(isize::cast_unsigned))
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (self.sum, self.index, self.first) == (other.sum, other.index, other.first)
            && (&self.orientation, &self.cover.outline)
                == (&other.orientation, &other.cover.outline)
    }
}

impl Eq for Placement {}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.index, self.first).hash(state);
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Placement");
        fields
            .field("sum", &self.sum)
            .field("shape", &self.shape())
            .field("orientation", &self.index);
        match &self.cover.outline {
            Some(outline) => fields.field("runs", &outline.runs),
            None => fields.field("cells", &self.cells()),
        }
        .finish_non_exhaustive()
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} under {} in {}", self.sum, self.shape(), rows_and_columns(self.runs()))
    }
}
