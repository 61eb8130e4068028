//! The options of a search that matter only when it reads its grid.

use polysum_read::{Decimal, Header, HoleText, Settings, SheetRange};

use crate::number::Number;
use crate::search::Search;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub settings: Settings,
    /// The placements to find. Both 0 and 1 stand for the best alone.
    pub keep: usize,
    pub circle: super::circle::Options,
    pub margin: usize,
    pub overview: Option<usize>,
}

impl Search<'_> {
    /// Says where the data is in delimited text. Nothing is then taken for a title, a size, a label
    /// or a total, whatever lies outside is ignored, and results count from the range's first cell.
    /// It has no effect on a slice.
    ///
    /// ```
    /// let csv = "Rainfall\ngauge,1,2,3,year\nnorth,4,9,5,18\nmean,4,9,5,18\n";
    /// let report = polysum::TROMINOES.search().range("B3:D3".parse()?).read(csv.as_bytes())?;
    /// assert_eq!((report.placement().sum(), report.rows()), (18.into(), 1));
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn range(mut self, range: SheetRange) -> Self {
        self.reading.settings.range = Some(range);
        self
    }

    /// Says what the first line of delimited text is, where the text cannot tell.
    pub fn header(mut self, header: Header) -> Self {
        self.reading.settings.header = Some(header);
        self
    }

    /// Says whether the first column of delimited text holds labels, where the text cannot tell.
    pub fn index(mut self, labels: bool) -> Self {
        self.reading.settings.index = Some(labels);
        self
    }

    /// Says which mark starts the decimals, where the text cannot tell.
    pub fn decimal(mut self, decimal: Decimal) -> Self {
        self.reading.settings.decimal = Some(decimal);
        self
    }

    /// Makes a hole of every cell of a text file that reads exactly like this, such as `-` or `***`.
    /// For text that is a number, it does what [`Search::nodata`] does. One of each may be given.
    /// `none` says that no number marks a hole, however much it looks like one.
    ///
    /// ```
    /// let report = polysum::TROMINOES.search().nodata_text("-").read(&b"4,-,9\n1,2,3\n"[..])?;
    /// assert_eq!(report.placement().sum(), 14);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn nodata_text(mut self, text: &str) -> Self {
        match text.parse::<Number>() {
            Ok(number) => return self.nodata(number),
            Err(_) if text.trim().eq_ignore_ascii_case("none") => {
                self.reading.settings.nodata_is_none = true;
            }
            Err(_) => self.reading.settings.hole_text = Some(HoleText::new(text)),
        }
        self
    }

    /// Chooses the band of a GeoTIFF, counted from 1. A file with several bands needs it.
    pub fn band(mut self, band: usize) -> Self {
        self.reading.settings.band = Some(band);
        self
    }

    /// Keeps this many rows and columns on each side of the placement for
    /// [`Report::excerpt`](crate::Report::excerpt).
    pub fn margin(mut self, cells: u8) -> Self {
        self.reading.margin = cells.into();
        self
    }

    /// Makes [`Search::read`] find up to `count` placements, as [`Search::top`] does, and at least
    /// one. For more than one it holds the grid in memory.
    pub fn keep(mut self, count: usize) -> Self {
        self.reading.keep = count;
        self
    }

    /// Makes [`Search::read`] also give a [`Report::overview`](crate::Report::overview), of
    /// at most `side` pixels each way.
    pub fn overview(mut self, side: usize) -> Self {
        self.reading.overview = Some(side.max(1));
        self
    }
}
