//! Searches a grid as it is read, and the options that matter only then.

use std::fs::File;
use std::io::Read;

use polysum_grid::MapUnit;
use polysum_grid::error::Result;
use polysum_read::{Decimal, Header, HoleText, Reader, Settings, SheetRange};

use super::Search;
use crate::number::Number;
use crate::read::{self, Report};
use crate::target::Target;

impl Search<'_> {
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
        self.report(|settings| Reader::open(&mut input, settings))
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
        self.report(|settings| Reader::open_file(file, None, settings, &on_read))
    }

    /// Does what [`Search::read_file`] does, and also reads the files beside a raster as GDAL does:
    /// `.aux.xml`, `.msk`, `.prj` and world files. They may hold its holes, its scale and its map.
    ///
    /// # Errors
    ///
    /// As for [`Search::read`], or if a side file is damaged.
    #[cfg(feature = "geotiff")]
    pub fn read_path(
        &self,
        path: impl AsRef<std::path::Path>,
        on_read: impl Fn(usize) + Sync,
    ) -> Result<Report> {
        let (path, file) = (path.as_ref(), File::open(&path)?);
        self.report(|settings| Reader::open_file(&file, Some(path), settings, &on_read))
    }

    fn report<'r>(&self, open: impl FnOnce(&Settings) -> Result<Reader<'r>>) -> Result<Report> {
        let settings = Settings { nodata: self.nodata.clone(), ..self.reading.settings.clone() };
        let options = read::ReadOptions { settings, ..self.reading };
        read::report(self.target, self.goal, &options, open)
    }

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
    /// It replaces any text that was given before. For text that is a number, it does what
    /// [`Search::nodata`] does. `none` says that no other number marks a hole, however much it looks
    /// like one.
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
            Err(_) => self.reading.settings.hole_texts = vec![HoleText::new(text)],
        }
        self
    }

    /// Does what [`Search::nodata_text`] does for each of several numbers and texts, and keeps them
    /// all. They replace any that were given before.
    ///
    /// ```
    /// let search = polysum::TROMINOES.search().nodata_texts(["-", "***", "99", "-1"]);
    /// assert_eq!(search.read(&b"4,-,9,99\n***,2,3,-1\n"[..])?.placement().sum(), 14);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn nodata_texts(mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (mut numbers, mut hole_texts) = (Vec::new(), Vec::new());
        (self.nodata, self.reading.settings.hole_texts) = Default::default();
        self.reading.settings.nodata_is_none = false;
        for text in texts {
            self = self.nodata_text(text.as_ref());
            numbers.append(&mut self.nodata);
            hole_texts.append(&mut self.reading.settings.hole_texts);
        }
        numbers.sort_by(|a, b| b.to_f64().abs().total_cmp(&a.to_f64().abs()));
        (self.nodata, self.reading.settings.hole_texts) = (numbers, hole_texts);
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

impl Search<'static> {
    /// Starts a search for a circle on the ground: the cells of a raster whose centres lie within
    /// `metres` of the centre of one cell. Only [`Search::read`] and [`Search::read_file`] run it,
    /// and they hold the grid in memory.
    ///
    /// In degrees that is the great-circle distance on a sphere of 6,371,008.8 m, and on a projected
    /// map it is right to 1%. A tie goes to the first centre in reading order. The
    /// placement's shape is named `circle`.
    ///
    /// ```
    /// use polysum::{Holes, MapUnit, Search};
    ///
    /// let raster = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n1 5 1\n0 2 4\n";
    /// let search = Search::circle(100.0).map_unit(MapUnit::Metres(1.0)).holes(Holes::Zero);
    /// let report = search.read(raster.as_bytes())?;
    /// assert_eq!((report.placement().sum(), report.placement().centre()), (11.into(), [1.0, 1.0]));
    /// assert_eq!(report.centre_coordinates(report.placement()), Some([150.0, 50.0]));
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub fn circle(metres: f64) -> Self {
        Self::new(Target::Circle { metres })
    }
}

impl Search<'_> {
    /// Keeps several [circles](Search::circle) apart: their centres then lie more than twice the
    /// radius plus `metres` from each other. It takes the place of [`Search::gap`].
    pub fn circle_gap(mut self, metres: f64) -> Self {
        self.reading.circle_gap = metres;
        self
    }

    /// Gives the unit of a raster's map, where the file does not. It is never guessed. A map whose
    /// system is unknown is then taken at its word.
    pub fn map_unit(mut self, unit: MapUnit) -> Self {
        self.reading.map_unit = Some(unit);
        self
    }
}
