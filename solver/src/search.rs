//! A search: a target, a goal and options. Nothing below this module knows of it.
//!
//! The calls that run one are in [`slices`] and `reading`. Each takes one of two ways:
//!
//! ```text
//! streamed:  slice or reader → blocks → `Contest` → the best placement
//! held:      slice or reader → `Grid` → `top`     → the N best, or a circle
//!                              `Grid` → `Placements` → every placement
//! ```

mod cell;
#[cfg(feature = "read")]
mod reading;
mod slices;

use std::fmt;

use polysum_grid::Value;
use polysum_grid::error::Result;

use crate::engine::{By, Goal, Holes, Method};
use crate::number::Number;
use crate::placement::Placement;
use crate::shapes::Shapes;
use crate::target::Target;
pub use cell::Cell;

/// A search with options, started by [`Shapes::search`](crate::Shapes::search).
///
/// ```
/// let search = polysum::TROMINOES.search().minimum(true).nodata(0);
/// assert_eq!(search.best(&[4, 1, 9, 2, 0, 3], 3)?.sum(), 7);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    target: Target<'a>,
    pub(crate) goal: Goal,
    /// From the largest magnitude down.
    nodata: Vec<Value>,
    #[cfg(feature = "read")]
    reading: crate::read::ReadOptions,
}

impl Shapes {
    /// Finds the placement with the largest sum, on one thread.
    ///
    /// `cells` holds the rows one after another, each `width` long. NaN is a hole.
    ///
    /// # Errors
    ///
    /// As for [`Search::best`].
    pub fn best<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placement> {
        self.search().best(cells, width)
    }

    /// Finds the placement with the largest sum on a grid that is given row by row.
    ///
    /// ```
    /// use polysum::{ErrorKind, TETROMINOES};
    ///
    /// let board = vec![vec![1, 9, 1], vec![9, 9, 9]];
    /// assert_eq!(TETROMINOES.best_of_rows(&board)?.sum(), 36);
    ///
    /// let error = TETROMINOES.best_of_rows(&[[1, 2, 3]]).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::NoPlacement);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::best_of_rows`].
    pub fn best_of_rows<T: Cell>(
        &self,
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Placement> {
        self.search().best_of_rows(rows)
    }

    /// Starts a search with options, or one that reads its grid.
    pub fn search(&self) -> Search<'_> {
        Search::new(Target::Shapes(self.contents()))
    }
}

impl<'a> Search<'a> {
    fn new(target: Target<'a>) -> Self {
        Self {
            target,
            goal: Goal::default(),
            nodata: Vec::new(),
            #[cfg(feature = "read")]
            reading: crate::read::ReadOptions::default(),
        }
    }

    /// Looks for the smallest sum instead of the largest.
    pub fn minimum(mut self, minimum: bool) -> Self {
        self.goal.minimum = minimum;
        self
    }

    /// Says whether holes and the grid's edges are avoided, which is the default, or count as 0.
    ///
    /// On a raster, a search for a circle or a shape of over eight cells asks for this where the choice
    /// would change its result.
    pub fn holes(mut self, holes: Holes) -> Self {
        self.goal.zero = holes == Holes::Zero;
        #[cfg(feature = "read")]
        {
            self.reading.holes_are_chosen = true;
        }
        self
    }

    /// Says whether placements are ranked by their sum, which is the default, or by their mean.
    pub fn by(mut self, by: By) -> Self {
        self.goal.mean = by == By::Mean;
        #[cfg(feature = "read")]
        {
            self.reading.rank_is_chosen = true;
        }
        self
    }

    /// Chooses how to search. Every method finds the same placement.
    pub fn method(mut self, method: Method) -> Self {
        self.goal.method = method;
        self
    }

    /// Uses up to this many threads on a large grid, or one for each core if it is 0.
    ///
    /// The default is 1. Neither the result nor the error depends on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.goal.threads = threads;
        self
    }

    /// Makes a hole of every cell with this value, which may be of any [`Cell`](crate::Cell) type.
    /// It replaces any number that was given before.
    ///
    /// ```
    /// let search = polysum::TROMINOES.search().minimum(true).nodata(-9999);
    /// assert_eq!(search.best(&[-9999, 1, 2, 3, 4], 5)?.sum(), 6);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn nodata(mut self, value: impl Into<Number>) -> Self {
        self.nodata = vec![value.into().value()];
        self
    }

    /// Keeps several placements apart: any two of their cells then differ by more than this in row
    /// or in column. The default, 0, only keeps them from sharing a cell.
    pub fn gap(mut self, cells: usize) -> Self {
        self.goal.gap = cells;
        self
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("goal", &self.goal).field("nodata", &self.nodata))
            .finish_non_exhaustive()
    }
}
