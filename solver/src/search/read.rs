//! Searches a grid as it is read.

use std::fs::File;
use std::io::Read;

use polysum_grid::error::{self, Result};
use polysum_read::{Reader, Summary};

use super::Search;
use crate::block::Overlap;
use crate::collect::{Best, Holder, Shrinker, top};
use crate::driver::{Collector, drive};
use crate::engine::Engine;
use crate::report::Report;
use crate::source::StreamSource;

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
