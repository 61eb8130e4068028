//! The builder that holds a search's options.

use std::fmt;
use std::io::Read;
use std::num::NonZero;

use fearless_simd::Level;

use crate::engine::{self, Engine};
use crate::error::Result;
use crate::shapes::Set;
use crate::{Cell, Decimal, Header, Number, Placement, Report, stream, strips};
use polysum_read::{Reader, Settings, Slice};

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
    pub(crate) engine: engine::Options,
    pub(crate) reading: Settings,
    pub(crate) streaming: stream::Options,
}

impl<'a> Search<'a> {
    pub(crate) fn new(set: &'a Set) -> Self {
        let level = Level::new();
        Self {
            set,
            engine: engine::Options { minimum: false, method: Method::default(), level },
            reading: Settings::default(),
            streaming: stream::Options { threads: 1, margin: 0 },
        }
    }

    /// Looks for the smallest sum instead of the largest.
    pub fn minimum(mut self, minimum: bool) -> Self {
        self.engine.minimum = minimum;
        self
    }

    /// Chooses how to search. Every method finds the same placement.
    pub fn method(mut self, method: Method) -> Self {
        self.engine.method = method;
        self
    }

    /// Uses up to this many threads on a large grid, or one for each core if it is 0.
    ///
    /// The default is 1. Neither the result nor the error depends on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.streaming.threads = threads;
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

    /// Keeps this many rows and columns on each side of the placement for [`Report::excerpt`].
    pub fn margin(mut self, cells: u8) -> Self {
        self.streaming.margin = cells.into();
        self
    }

    /// Searches `cells`, which holds the rows one after another, each `width` long. NaN is a hole.
    ///
    /// # Errors
    ///
    /// - The cells do not divide into rows, or no shape fits on them.
    /// - An integer is beyond ±2⁶²/k², for shapes of k cells, or a float or the sum is infinite.
    /// - The method does not know these shapes.
    pub fn best<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placement> {
        self.best_of_slice((T::erase(cells), cells.len()), width)
    }

    fn best_of_slice(&self, cells: (Slice, usize), width: usize) -> Result<Placement> {
        let engine = Engine::new(self.set, self.engine, false)?;
        strips::search(
            &engine,
            cells,
            width,
            available(self.streaming.threads),
            self.reading.nodata,
        )
    }

    /// Reads a grid and searches it as it arrives, in memory that follows its width.
    ///
    /// The format comes from the content: delimited text with or without a size line, a bracketed
    /// list, an ESRI ASCII raster, or `.npy`. The input needs no buffering.
    ///
    /// # Errors
    ///
    /// As for [`Search::best`], or if the input cannot be read, is malformed, or is ambiguous. The
    /// message then names the option that settles it, as the command line spells it.
    pub fn read(&self, mut input: impl Read + Send) -> Result<Report> {
        self.read_any(&mut input)
    }

    fn read_any(&self, input: &mut (dyn Read + Send)) -> Result<Report> {
        // Refuse a wrong method before waiting for any input.
        let mut engine = Engine::new(self.set, self.engine, false)?;
        let reader = Reader::open(input, &self.reading)?;
        if reader.transposed() {
            engine = Engine::new(self.set, self.engine, true)?;
        }
        stream::search(&engine, reader, self.streaming)
    }
}

/// Resolves a number of threads in which 0 means one for each core.
pub(crate) fn available(threads: usize) -> usize {
    NonZero::new(threads)
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, NonZero::get)
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search")
            .field(&self.engine)
            .field(&self.reading)
            .field(&self.streaming)
            .finish()
    }
}

/// A way to search.
///
/// ```
/// let search = polysum::TETROMINOES.search().method(polysum::Method::Dfs);
/// assert_eq!(search.best(&[1, 2, 3, 4, 5], 5)?.sum(), 14);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The factored plan on SIMD, for any shapes.
    #[default]
    Unrolled,
    /// Running sums over boxes, for the free tetrominoes.
    Window,
    /// Depth-first search along paths, for the free tetrominoes.
    Dfs,
}
