//! The builder that holds a search's options.

mod read;
mod slice;

use std::fmt;

use fearless_simd::Level;
use polysum_read::{Decimal, Header, Settings, SheetRange};

use crate::goal::{Goal, Method};
use crate::number::Number;
use crate::set::Set;

/// A search with options, started by [`Shapes::search`](crate::Shapes::search).
///
/// ```
/// let csv = "a,b,c\n4,1,9\n2,,3\n1,1,8\n";
/// let report = polysum::TROMINOES.search().minimum(true).read(csv.as_bytes())?;
/// assert_eq!(report.placement().sum(), 4);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    set: &'a Set,
    pub(crate) goal: Goal,
    reading: Settings,
    threads: usize,
    gap: usize,
    keep: usize,
    margin: usize,
    overview: Option<usize>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(set: &'a Set) -> Self {
        let goal = Goal { minimum: false, method: Method::default(), level: Level::new() };
        let reading = Settings::default();
        Self { set, goal, reading, threads: 1, gap: 0, keep: 1, margin: 0, overview: None }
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

    /// Says where the data is in delimited text. Nothing is then taken for a title, a size, a label
    /// or a total, whatever lies outside is ignored, and results count from the range's first cell.
    ///
    /// ```
    /// let csv = "Rainfall\ngauge,1,2,3,year\nnorth,4,9,5,18\nmean,4,9,5,18\n";
    /// let report = polysum::TROMINOES.search().range("B3:D3".parse()?).read(csv.as_bytes())?;
    /// assert_eq!((report.placement().sum(), report.rows()), (18.into(), 1));
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn range(mut self, range: SheetRange) -> Self {
        self.reading.range = Some(range);
        self
    }

    /// Says what the first line of delimited text is, where the text cannot tell.
    pub fn header(mut self, header: Header) -> Self {
        self.reading.header = Some(header);
        self
    }

    /// Says whether the first column of delimited text holds labels, where the text cannot tell.
    pub fn index(mut self, labels: bool) -> Self {
        self.reading.index = Some(labels);
        self
    }

    /// Says which mark starts the decimals, where the text cannot tell.
    pub fn decimal(mut self, decimal: Decimal) -> Self {
        self.reading.decimal = Some(decimal);
        self
    }

    /// Makes a hole of every cell with this value.
    ///
    /// ```
    /// let search = polysum::TROMINOES.search().minimum(true).nodata(-9999);
    /// assert_eq!(search.best(&[-9999, 1, 2, 3, 4], 5)?.sum(), 6);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn nodata(mut self, value: impl Into<Number>) -> Self {
        self.reading.nodata = Some(value.into().0);
        self
    }

    /// Chooses the band of a GeoTIFF, counted from 1. A file with several bands needs it.
    pub fn band(mut self, band: usize) -> Self {
        self.reading.band = Some(band);
        self
    }

    /// Keeps this many rows and columns on each side of the placement for [`Report::excerpt`](crate::Report::excerpt).
    pub fn margin(mut self, cells: u8) -> Self {
        self.margin = cells.into();
        self
    }

    /// Keeps several placements apart: any two of their cells then differ by more than this in row
    /// or in column. The default, 0, only keeps them from sharing a cell.
    pub fn gap(mut self, cells: usize) -> Self {
        self.gap = cells;
        self
    }

    /// Makes [`Search::read`] find up to `count` placements, as [`Search::top`] does, and at least
    /// one. For more than one it holds the grid in memory.
    pub fn keep(mut self, count: usize) -> Self {
        self.keep = count;
        self
    }

    /// Makes [`Search::read`] also give a [`Report::overview`](crate::Report::overview), of at most `side` pixels each way.
    pub fn overview(mut self, side: usize) -> Self {
        self.overview = Some(side.max(1));
        self
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("goal", &self.goal).field("reading", &self.reading))
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
