//! The builder that holds a search's options, and turns what the engine finds into results.
//!
//! The calls that run a search are in `slice` and `read`. Each takes one of two ways:
//!
//! ```text
//! streamed:  slice or reader → blocks → engine → the best placement
//! held:      slice or reader → Grid → `top`
//! ```

use std::fmt;

use fearless_simd::Level;
use polysum_grid::error::{self, Result};
use polysum_grid::{Error, ErrorKind, Value};

use crate::engine::Engine;
use crate::goal::{Goal, Holes, Method};
use crate::number::Number;
use crate::placement::Placement;
use crate::set::Set;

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
    pub(crate) set: &'a Set,
    pub(crate) goal: Goal,
    pub(crate) nodata: Option<Value>,
    /// If they are not, a report may say what the default has done.
    pub(crate) holes_are_chosen: bool,
    pub(crate) threads: usize,
    pub(crate) gap: usize,
    #[cfg(feature = "read")]
    pub(crate) reading: crate::read::Options,
}

impl<'a> Search<'a> {
    pub(crate) fn new(set: &'a Set) -> Self {
        Self {
            set,
            goal: Goal {
                minimum: false,
                zero: false,
                method: Method::default(),
                level: Level::new(),
                names_flags: false,
            },
            nodata: None,
            holes_are_chosen: false,
            threads: 1,
            gap: 0,
            #[cfg(feature = "read")]
            reading: crate::read::Options::default(),
        }
    }

    /// Looks for the smallest sum instead of the largest.
    pub fn minimum(mut self, minimum: bool) -> Self {
        self.goal.minimum = minimum;
        self
    }

    /// Says whether holes and the grid's edges are avoided, which is the default, or count as 0.
    pub fn holes(mut self, holes: Holes) -> Self {
        (self.goal.zero, self.holes_are_chosen) = (holes == Holes::Zero, true);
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
        self.threads = threads;
        self
    }

    /// Makes a hole of every cell with this value, which may be of any [`Cell`](crate::Cell) type.
    ///
    /// ```
    /// let search = polysum::TROMINOES.search().minimum(true).nodata(-9999);
    /// assert_eq!(search.best(&[-9999, 1, 2, 3, 4], 5)?.sum(), 6);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn nodata(mut self, value: impl Into<Number>) -> Self {
        self.nodata = Some(value.into().0);
        self
    }

    /// Keeps several placements apart: any two of their cells then differ by more than this in row
    /// or in column. The default, 0, only keeps them from sharing a cell.
    pub fn gap(mut self, cells: usize) -> Self {
        self.gap = cells;
        self
    }

    #[inline]
    pub(crate) fn engine(&self) -> Result<Engine<'a>> {
        #[cfg(feature = "read")]
        if self.reading.circle.radius.is_some() && !self.goal.names_flags {
            let why = "a circle needs a raster's map, which a slice lacks; use the shape `disc:R`";
            return Err(error::new(ErrorKind::Options, why));
        }
        Engine::new(self.set, self.goal)
    }

    /// Settles a placement's sum: if any cell of the grid is a decimal, so is the sum.
    #[inline]
    pub(crate) fn result(&self, mut placement: Placement, is_decimal: bool) -> Result<Placement> {
        if is_decimal {
            let sum = f64::from(placement.sum);
            if !sum.is_finite() {
                return Err(
                    self.overflow(format_args!("the sum at cell {:?} overflows", placement.first))
                );
            }
            placement.sum = sum.into();
        }
        Ok(placement)
    }

    /// The same for each placement. If there is none, the error names the grid's `size`.
    pub(crate) fn results(
        &self,
        found: Vec<Placement>,
        size: [usize; 2],
        is_decimal: bool,
    ) -> Result<Vec<Placement>> {
        if found.is_empty() {
            return Err(self.no_placement(size));
        }
        found.into_iter().map(|found| self.result(found, is_decimal)).collect()
    }

    /// The error for a sum of decimals that is too large.
    pub(crate) fn overflow(&self, what: fmt::Arguments) -> Error {
        let mark = self.goal.advice("nodata", "VALUE");
        let why =
            format_args!("{what} an f64; scale the grid down, or {mark} if such cells are missing");
        error::new(ErrorKind::Limit, why)
    }

    /// The error for a grid of this size in which no placement was found.
    pub(crate) fn no_placement(&self, [rows, columns]: [usize; 2]) -> Error {
        let what = match self.set.circle() {
            Some(circle) => ("circle", !circle.footprint.inside([rows, columns]).is_empty()),
            None => (
                "shape",
                self.set.orientations.iter().any(|o| o.height() <= rows && o.width() <= columns),
            ),
        };
        let holes = match what {
            ("circle", true) => " without covering a hole or crossing its edge",
            (_, true) => " without covering a hole",
            (_, false) => "",
        };
        let could_help = self.goal.names_flags && !self.goal.zero && rows * columns > 0;
        let cure = if could_help {
            "; --holes zero counts holes, and what lies beyond the edge, as 0"
        } else {
            ""
        };
        let why = format_args!("no {} fits on this {rows}×{columns} grid{holes}{cure}", what.0);
        error::new(ErrorKind::NoPlacement, why)
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("goal", &self.goal).field("nodata", &self.nodata))
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
