//! Searches a grid as it is read.

pub(crate) mod circle;
mod excerpt;
mod notes;
mod options;
mod overview;
mod report;
mod stream;

use std::fs::File;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, Grid, Rect, into_inner, lock};
use polysum_read::{Covered, Reader, Settings, Summary};

use crate::block::Block;
use crate::driver::Visit;
use crate::engine::Engine;
use crate::goal::Goal;
use crate::leader::Leader;
use crate::orientation::Orientation;
use crate::placement::Placement;
use crate::score::exceeds_printed_digits;
use crate::search::Search;
use crate::top::top;
use circle::Circle;
pub use excerpt::Excerpt;
pub(crate) use options::Options;
use overview::Downsampler;
pub use overview::Overview;
pub use report::Report;

/// The best placements, and what is needed to make a report of them.
#[derive(Default)]
struct Found {
    placements: Vec<Placement>,
    /// A part of the grid that holds them all, and the row and column at which it starts.
    surroundings: Option<(Grid, [usize; 2])>,
    /// Whether the grid has holes, if a note may depend on that.
    has_holes: bool,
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
        let is_straight = |shape: &Orientation| shape.height() == 1 || shape.width() == 1;
        let settings = Settings {
            nodata: self.nodata,
            holes_are_zero: self.goal.zero,
            needs_width: !self.set.orientations.iter().all(is_straight),
            ..self.reading.settings
        };
        search.report_on(search.engine()?, open(&settings)?)
    }

    fn report_on(&self, engine: Engine, reader: Reader) -> Result<Report> {
        let Options { keep, margin, overview, .. } = self.reading;
        let circle = Circle::new(self.reading.circle, reader.map())?;
        let downsampler = overview.map(|side| Mutex::new(Downsampler::new(side, reader.columns())));
        let downsample = |block: &Block| {
            if let Some(downsampler) = &downsampler {
                lock(downsampler).add(block);
            }
            Ok(())
        };
        // Where holes are zero, a search has to know where the right edge is.
        let is_held =
            keep > 1 || circle.is_some() || (self.goal.zero && reader.has_provisional_column());
        let (found, summary) = if is_held {
            let (grid, summary) = (stream::hold(&reader, self.threads)?, reader.finish()?);
            let grid = grid.cropped(summary.size)?;
            downsample(&Block::of_grid(&grid))?;
            (self.best_of_grid(engine, circle, grid, &summary)?, summary)
        } else {
            self.best_of_stream(engine, reader, &downsample)?
        };

        let Summary { size, mut notes, doubts, column_labels, map, .. } = summary;
        let Found { placements, surroundings, has_holes } = found;
        notes.extend(has_holes.then(|| notes::HOLES_WERE_AVOIDED.to_owned()));
        if let Some(map) = map.filter(|_| self.set.has_disc) {
            notes.extend(notes::not_round(map, circle::unit_of(self.reading.circle, map)?));
        }
        let (grid, origin) = surroundings.expect("a placement comes with its surroundings");
        let covered = placements
            .iter()
            .flat_map(Placement::runs)
            .flat_map(|(row, columns)| columns.map(move |column| [row, column]));
        doubts.check(covered.filter_map(|cell| {
            let [row, column] = [0, 1].map(|axis| cell[axis] - origin[axis]);
            let labels = [grid.row_labels.get(row), column_labels.get(cell[1])];
            let value = grid.get([row, column])?.to_f64();
            Some(Covered { cell, value, labels: labels.map(|label| label.map(String::as_str)) })
        }))?;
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

    fn best_of_grid(
        &self,
        engine: Engine,
        circle: Option<Circle>,
        grid: Grid,
        summary: &Summary,
    ) -> Result<Found> {
        let measured = circle.map(|circle| circle.set(summary.size)).transpose()?;
        let (set, gap) = measured.as_ref().map_or((self.set, self.gap), |circle| (circle, 0));
        let placements = top(Engine { set, ..engine }, &grid, self.reading.keep.max(1), gap)?;
        let placements = Search { set, ..self.clone() }.checked(placements, summary)?;
        let block = Block::of_grid(&grid);
        let has_holes = self.warns_of_holes() && block.has_holes(block.own);
        Ok(Found { placements, surroundings: Some((grid, [0, 0])), has_holes })
    }

    /// Searches each block as it is read, and copies the leader's surroundings out of it. Each
    /// block is then passed on to `visit`.
    fn best_of_stream(
        &self,
        engine: Engine,
        reader: Reader,
        visit: Visit,
    ) -> Result<(Found, Summary)> {
        // Sums of 10¹⁵ and more may differ as integers and yet tie as decimals, and text may turn out
        // to hold decimals at its very end. So there is a leader for either outcome.
        let [as_integers, as_decimals] = <[Mutex<(Leader, Found)>; 2]>::default();
        let compete = |best: &Mutex<(Leader, Found)>, block: &Block, labels: &[String]| {
            let so_far = lock(best).0;
            let Leader(Some(rival)) = engine.search(block, so_far)? else { return Ok(None) };
            let (leader, found) = &mut *lock(best);
            if leader.offer(rival) {
                let placement = engine.placement(rival, block);
                let margin = self.reading.margin;
                found.surroundings = Some(excerpt::copy(block, labels, placement.bounds(), margin));
                found.placements = vec![placement];
            }
            Ok::<_, polysum_grid::Error>(Some(rival.score))
        };
        let (provisional_columns, has_holes) =
            (usize::from(reader.has_provisional_column()), AtomicBool::new(false));
        let search = |block: &Block, labels: &[String]| {
            if block.cells.is_decimal() {
                compete(&as_decimals, block, labels)?;
            } else if compete(&as_integers, block, labels)?.is_some_and(exceeds_printed_digits)
                && !reader.is_typed()
            {
                let mut copy = Cells::default();
                copy.extend(block.cells);
                copy.make_decimal();
                compete(&as_decimals, &Block { cells: copy.view(), ..*block }, labels)?;
            }
            let data = Rect::new([0, 0], [block.height, block.width - provisional_columns]);
            if self.warns_of_holes() && block.has_holes(block.own.meet(data)) {
                has_holes.store(true, Relaxed);
            }
            visit(block)
        };
        stream::for_each_block(
            &reader,
            engine.reach(),
            self.reading.margin,
            self.threads,
            &search,
        )?;

        let (summary, [integers, decimals]) =
            (reader.finish()?, [as_integers, as_decimals].map(into_inner));
        let is_settled = !summary.decimal
            || integers.0.0.is_some_and(|it| {
                !exceeds_printed_digits(it.score) && decimals.0.would_lose_to(it)
            });
        let found = if is_settled { integers.1 } else { decimals.1 };
        let (placements, has_holes) =
            (self.checked(found.placements, &summary)?, has_holes.into_inner());
        Ok((Found { placements, has_holes, ..found }, summary))
    }

    fn checked(&self, placements: Vec<Placement>, summary: &Summary) -> Result<Vec<Placement>> {
        self.results(placements, summary.size, summary.decimal)
            .map_err(|error| error::after(error, &summary.notes))
    }

    /// Something round usually stands for an area around a site, whose holes may well count as 0.
    fn warns_of_holes(&self) -> bool {
        !self.holes_are_chosen && (self.set.has_disc || self.reading.circle.radius.is_some())
    }
}
