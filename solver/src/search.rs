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
use crate::goal::{Goal, Method};
use crate::leader::Candidate;
use crate::number::Number;
use crate::placement::Placement;
use crate::score::negated_if;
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
                method: Method::default(),
                level: Level::new(),
                names_flags: false,
            },
            nodata: None,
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
        Engine::new(self.set, self.goal)
    }

    /// Turns a candidate into a placement. If any cell of the grid is a decimal, so is the sum.
    #[inline]
    pub(crate) fn placement(&self, candidate: Candidate, is_decimal: bool) -> Result<Placement> {
        let Candidate { score, first, orientation, .. } = candidate;
        let sum = match negated_if(self.goal.minimum, score) {
            sum if !is_decimal => sum,
            sum if sum.to_f64().is_finite() => Value::Decimal(sum.to_f64()),
            _ => return Err(self.overflow(format_args!("the sum at cell {first:?} overflows"))),
        };
        Ok(Placement::new(Number(sum), &self.set.orientations, orientation, first))
    }

    /// Makes a placement of each candidate. If there is none, the error names the grid's `size`.
    pub(crate) fn results(
        &self,
        found: impl IntoIterator<Item = Candidate>,
        size: [usize; 2],
        is_decimal: bool,
    ) -> Result<Vec<Placement>> {
        let placements = found.into_iter().map(|found| self.placement(found, is_decimal));
        let placements = placements.collect::<Result<Vec<_>>>()?;
        if placements.is_empty() { Err(self.no_placement(size)) } else { Ok(placements) }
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
        let fits = self.set.orientations.iter().any(|o| o.height() <= rows && o.width() <= columns);
        let holes = if fits { " without covering a hole" } else { "" };
        let why = format_args!("no shape fits on this {rows}×{columns} grid{holes}");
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
