//! The builder that holds a search's options.

use std::fmt;
use std::fs::File;
use std::io::Read;

use fearless_simd::Level;
use polysum_read::error::{self, Result, counted};
use polysum_read::{Decimal, ErrorKind, Header, Reader, Settings, SheetRange, Slice, Summary};

use crate::block::Overlap;
use crate::cell::Cell;
use crate::collect::{Best, Holder, Shrinker, top};
use crate::driver::{Collector, drive};
use crate::engine::Engine;
use crate::goal::{Goal, Method};
use crate::number::Number;
use crate::placement::Placement;
use crate::report::Report;
use crate::set::Set;
use crate::source::{SliceSource, StreamSource};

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

    /// Keeps this many rows and columns on each side of the placement for [`Report::excerpt`].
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

    /// Makes [`Search::read`] also give a [`Report::overview`], of at most `side` pixels each way.
    pub fn overview(mut self, side: usize) -> Self {
        self.overview = Some(side.max(1));
        self
    }

    /// Searches `cells`, which holds the rows one after another, each `width` long. NaN is a hole.
    ///
    /// # Errors
    ///
    /// | [Kind](crate::Error::kind) | When |
    /// |---|---|
    /// | [`NoPlacement`](ErrorKind::NoPlacement) | No shape fits on the grid without covering a hole. |
    /// | [`Malformed`](ErrorKind::Malformed) | The cells do not divide into rows. |
    /// | [`Limit`](ErrorKind::Limit) | A float or the sum is infinite, or an integer is beyond ±2⁶²/k² for shapes of k cells. For large shapes that limit is ±2⁶³/k. |
    /// | [`Options`](ErrorKind::Options) | The method does not know these shapes. |
    pub fn best<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placement> {
        self.best_of_slice(T::erase(cells), width)
    }

    fn best_of_slice(&self, cells: Slice, width: usize) -> Result<Placement> {
        let engine = Engine::new(self.set, self.goal)?;
        let source = SliceSource::new(cells, width, self.reading.nodata, engine.overlap())?;
        let best = Best::new(&engine, None);
        drive(&source, self.threads, &[&best])?;
        let candidate = best.finish().0.ok_or_else(|| engine.no_placement(source.size))?;
        engine.placement(candidate, source.is_decimal())
    }

    /// Searches a grid that is given row by row. The cells are copied first.
    ///
    /// ```
    /// let cells = [9, 9, 1, 2, 9, 9, 3, 4];
    /// let right_half = cells.chunks(4).map(|row| &row[2..]);
    /// assert_eq!(polysum::TETROMINOES.search().best_of_rows(right_half)?.sum(), 10);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::best`]. Rows of unequal length are [`Malformed`](ErrorKind::Malformed).
    pub fn best_of_rows<T: Cell>(
        &self,
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Placement> {
        let (rows, mut cells, mut size) = (rows.into_iter(), Vec::new(), [0, 0]);
        let expected_rows = rows.size_hint().0;
        for row in rows {
            let (row, [index, width]) = (row.as_ref(), size);
            if index == 0 {
                // If the rows are not what they promise, growing as they come will do.
                _ = cells.try_reserve_exact(expected_rows.saturating_mul(row.len()));
            } else if row.len() != width {
                let why = format!(
                    "row {index} has {}, but row 0 has {width}",
                    counted(row.len(), "cell")
                );
                return Err(error::new(ErrorKind::Malformed, why));
            }
            cells.extend_from_slice(row);
            size = [index + 1, row.len()];
        }
        if cells.is_empty() {
            return Err(Engine::new(self.set, self.goal)?.no_placement(size));
        }
        self.best(&cells, size[1])
    }

    /// Finds the best placement and then, again and again, the best that keeps the
    /// [gap](Search::gap) to all before it. It stops at `count`, or when no more fit.
    ///
    /// It works on a copy of the cells.
    ///
    /// ```
    /// let cells = [5, 5, 5, 4, 4, 4, 1, 3, 3, 3];
    /// let sums = |gap| -> Result<Vec<f64>, polysum::Error> {
    ///     let found = polysum::TROMINOES.search().gap(gap).top(5, &cells, 10)?;
    ///     Ok(found.iter().map(|placement| placement.sum().into()).collect())
    /// };
    /// assert_eq!(sums(0)?, [15.0, 12.0, 9.0]);
    /// assert_eq!(sums(1)?, [15.0, 9.0]);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::best`]. If there is no memory for the copy, that is a
    /// [`Limit`](ErrorKind::Limit).
    pub fn top<T: Cell>(&self, count: usize, cells: &[T], width: usize) -> Result<Vec<Placement>> {
        self.top_of_slice(count, T::erase(cells), width)
    }

    fn top_of_slice(&self, count: usize, cells: Slice, width: usize) -> Result<Vec<Placement>> {
        let engine = Engine::new(self.set, self.goal)?;
        let source = SliceSource::new(cells, width, self.reading.nodata, Overlap::NONE)?.copying();
        let holder = Holder::default();
        drive(&source, self.threads, &[&holder])?;
        let found = top(&engine, &holder.finish(), count, self.gap)?;
        if found.is_empty() && count > 0 {
            return Err(engine.no_placement(source.size));
        }
        found.into_iter().map(|found| engine.placement(found, source.is_decimal())).collect()
    }

    /// Reads a grid and searches it as it arrives, in memory that follows its width.
    ///
    /// The format comes from the content: delimited text with or without a size line, a bracketed
    /// list, an ESRI ASCII raster, or `.npy`. The input needs no buffering.
    ///
    /// The crate's `gzip` feature adds gzip archives, and `geotiff` adds those and GeoTIFF. A GeoTIFF
    /// is held in memory, unless it is given to [`Search::read_file`].
    ///
    /// # Errors
    ///
    /// As for [`Search::best`], or if the input cannot be read, is malformed, or is ambiguous. The
    /// message then names the option that settles it, as the command line spells it.
    pub fn read(&self, mut input: impl Read + Send) -> Result<Report> {
        self.read_any(&mut input)
    }

    /// Does what [`Search::read`] does, from a file's current position, which it leaves anywhere.
    ///
    /// It is faster on a regular file, whose parts the threads read side by side. `on_read` is told
    /// the length of each read, so that it can show progress.
    ///
    /// ```no_run
    /// let file = std::fs::File::open("heights.csv")?;
    /// let report = polysum::TETROMINOES.search().threads(0).read_file(&file, |_| ())?;
    /// println!("{}", report.placement().sum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::read`].
    pub fn read_file(&self, file: &File, on_read: impl Fn(usize) + Sync) -> Result<Report> {
        let engine = Engine::new(self.set, self.goal)?;
        self.report(engine, Reader::open_file(file, &self.reading, &on_read)?)
    }

    fn read_any(&self, input: &mut (dyn Read + Send)) -> Result<Report> {
        // Refuse a wrong method before waiting for any input.
        let engine = Engine::new(self.set, self.goal)?;
        self.report(engine, Reader::open(input, &self.reading)?)
    }

    fn report(&self, mut engine: Engine, reader: Reader) -> Result<Report> {
        let transposed = reader.transposed();
        if transposed {
            engine.transpose();
        }
        let (best, holder) = (Best::new(&engine, Some(self.margin)), Holder::default());
        let (finder, overlap): (&dyn Collector, _) = match self.keep {
            ..=1 => (&best, engine.overlap().with_margin(self.margin)),
            _ => (&holder, Overlap::NONE),
        };
        let shrinker = self.overview.map(|side| Shrinker::new(side, reader.width()));
        let mut collectors = vec![finder];
        collectors.extend(shrinker.iter().map(|shrinker| shrinker as &dyn Collector));
        drive(&StreamSource::new(&reader, overlap), self.threads, &collectors)?;

        let Summary { size, decimal, notes, column_labels, map } = reader.finish()?;
        let found: Vec<_> = if self.keep <= 1 {
            let (candidate, excerpt) = best.finish();
            candidate.zip(excerpt).into_iter().collect()
        } else {
            let grid = holder.finish();
            let found = top(&engine, &grid, self.keep, self.gap)?.into_iter();
            found.map(|found| (found, grid.excerpt(&engine.extent(found), self.margin))).collect()
        };
        if found.is_empty() {
            return Err(error::after(engine.no_placement(size), &notes));
        }
        let (mut placements, mut excerpts) = (Vec::new(), Vec::new());
        for (candidate, excerpt) in found {
            placements
                .push(engine.placement(candidate, decimal).map_err(|e| error::after(e, &notes))?);
            excerpts.push(excerpt.finish(size, &column_labels));
        }
        let overview = shrinker.map(|shrinker| shrinker.finish(size, transposed));
        Ok(Report { placements, size, notes, excerpts, overview, map })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("goal", &self.goal).field("reading", &self.reading))
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
