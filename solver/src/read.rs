//! Searches a grid as it is read.

mod excerpt;
mod options;
mod overview;
mod report;
mod stream;

use std::fs::File;
use std::io::Read;
use std::sync::{Arc, Mutex};

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Grid, into_inner, lock};
use polysum_read::{Reader, Settings, Summary};

use crate::block::Block;
use crate::driver::Visit;
use crate::engine::Engine;
use crate::goal::Goal;
use crate::leader::{Candidate, Leader};
use crate::score::exceeds_printed_digits;
use crate::search::Search;
use crate::top::top;
pub use excerpt::Excerpt;
pub(crate) use options::Options;
use overview::Downsampler;
pub use overview::Overview;
pub use report::Report;

/// The best placements, and what is needed to make results of them.
#[derive(Default)]
struct Found {
    candidates: Vec<Candidate>,
    /// A part of the grid that holds every candidate, and the row and column at which it starts.
    surroundings: Option<(Grid, [usize; 2])>,
    /// The best placement in the blocks that came before the first decimal.
    integer_leader: Leader,
}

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
        self.report(|settings| Reader::open_file(file, settings, &on_read))
    }

    fn report<'r>(&self, open: impl FnOnce(&Settings) -> Result<Reader<'r>>) -> Result<Report> {
        let search = Self { goal: Goal { names_flags: true, ..self.goal }, ..self.clone() };
        let settings = Settings { nodata: self.nodata, ..self.reading.settings };
        search.report_on(search.engine()?, open(&settings)?)
    }

    fn report_on(&self, engine: Engine, reader: Reader) -> Result<Report> {
        let Options { keep, margin, overview, .. } = self.reading;
        let downsampler = overview.map(|side| Mutex::new(Downsampler::new(side, reader.columns())));
        let downsample = |block: &Block| {
            if let Some(downsampler) = &downsampler {
                lock(downsampler).add(block);
            }
            Ok(())
        };
        let found = if keep <= 1 {
            self.best_of_stream(engine, &reader, &downsample)?
        } else {
            let grid = stream::hold(&reader, self.threads)?;
            downsample(&Block::of_grid(&grid))?;
            let candidates = top(engine, &grid, keep, self.gap)?;
            Found { candidates, surroundings: Some((grid, [0, 0])), ..Found::default() }
        };

        let Summary { size, decimal, mut notes, doubts, column_labels, map } = reader.finish()?;
        let Found { candidates, surroundings, integer_leader } = found;
        let has_huge_integer = integer_leader.score().is_some_and(exceeds_printed_digits);
        if decimal && has_huge_integer && exceeds_printed_digits(candidates[0].score) {
            let why = "sums of 10¹⁵ and more tie differently among decimals, and the first decimal \
                       comes too late to tell; write the first cell as a decimal, such as 7.0";
            return Err(error::new(ErrorKind::Limit, why));
        }
        let placements = self
            .results(candidates.clone(), size, decimal)
            .map_err(|error| error::after(error, &notes))?;
        let (grid, origin) = surroundings.expect("a candidate comes with its surroundings");
        let covered =
            candidates.iter().flat_map(|it| self.set.orientations[it.orientation].placed(it.first));
        let value = |[row, column]: [usize; 2]| grid.get([row - origin[0], column - origin[1]]);
        notes.extend(doubts.notes(covered.map(|cell| (cell, value(cell)))));
        let (grid, column_labels) = (Arc::new(grid), Arc::from(column_labels));
        let excerpts = placements.iter().map(|placement| Excerpt {
            extent: placement.bounds().grown(margin, size),
            part: Arc::clone(&grid),
            origin,
            column_labels: Arc::clone(&column_labels),
        });
        let overview = downsampler.map(|downsampler| into_inner(downsampler).finish(size));
        Ok(Report { excerpts: excerpts.collect(), placements, size, notes, overview, map })
    }

    /// Searches each block as it is read, and copies the leader's surroundings out of it. Each
    /// block is then passed on to `visit`.
    fn best_of_stream(&self, engine: Engine, reader: &Reader, visit: Visit) -> Result<Found> {
        let (margin, shared) = (self.reading.margin, Mutex::<(Leader, Found)>::default());
        let search = |block: &Block, labels: &[String]| {
            // A block of integers is measured only against others of its kind. If a later block of
            // decimals could rule it out, `integer_leader` would depend on which thread is quicker.
            let is_decimal = block.cells.is_decimal();
            let so_far = if is_decimal { lock(&shared).0 } else { lock(&shared).1.integer_leader };
            if let Leader(Some(best)) = engine.search(block, so_far)? {
                let (leader, found) = &mut *lock(&shared);
                if !is_decimal {
                    found.integer_leader.offer(best);
                }
                if leader.offer(best) {
                    let bounds = engine.set.orientations[best.orientation].bounds(best.first);
                    found.surroundings = Some(excerpt::copy(block, labels, bounds, margin));
                    found.candidates = vec![best];
                }
            }
            visit(block)
        };
        stream::for_each_block(reader, engine.set.reach, margin, self.threads, &search)?;
        Ok(into_inner(shared).1)
    }
}
