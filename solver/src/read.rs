//! Searches a reader's rows, as they stream past or once they are held, and makes a report.

mod excerpt;
mod open_choices;
mod overview;
mod report;
mod stream;

use std::sync::{Arc, Mutex};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, Error, Grid, MapUnit, into_inner, lock};
use polysum_read::{Covered, Reader, Settings, Summary};

use crate::engine::{Block, Contest, Engine, Goal, is_beaten, top};
use crate::ground::Circle;
use crate::placement::Placement;
use crate::shapes::Orientation;
use crate::target::Target;
pub use excerpt::Excerpt;
use excerpt::Surroundings;
use overview::Downsampler;
pub use overview::Overview;
pub use report::Report;

/// A shape with more cells usually stands for an area around a site, whose holes may well count as 0.
const MOST_PUZZLE_CELLS: usize = 8;

/// The options of a search that matter only when it reads its grid.
#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    pub settings: Settings,
    /// The placements to find. Both 0 and 1 stand for the best alone.
    pub keep: usize,
    /// The metres that several circles keep between them.
    pub circle_gap: f64,
    pub map_unit: Option<MapUnit>,
    /// Whether the caller has said what a hole means.
    pub holes_are_chosen: bool,
    /// Whether the caller has chosen between sums and means.
    pub rank_is_chosen: bool,
    pub margin: usize,
    pub overview: Option<usize>,
}

/// One search of one input.
#[derive(Clone, Copy)]
struct Job<'a> {
    engine: Engine<'a>,
    /// A circle has none.
    orientations: &'a [Orientation],
    options: &'a ReadOptions,
    /// Whether to ask if holes as zero would give a larger sum.
    holes_are_open: bool,
    downsampler: &'a Option<Mutex<Downsampler>>,
}

/// The best placements, a part of the grid that holds them all, and what else is known of the grid.
struct Found {
    placements: Vec<Placement>,
    surroundings: Surroundings,
    summary: Summary,
    /// What to ask instead, unless there is an earlier question about the cells themselves.
    question: Option<Error>,
}

pub(crate) fn report<'r>(
    target: Target,
    goal: Goal,
    options: &ReadOptions,
    open: impl FnOnce(&Settings) -> Result<Reader<'r>>,
) -> Result<Report> {
    let orientations = match target {
        // Wrong options are refused before any input is awaited.
        Target::Shapes(shapes) => {
            Engine::new(&shapes.set, goal).map(|_| &shapes.orientations[..])?
        }
        Target::Circle { .. } => &[],
    };
    let is_site = orientations.is_empty()
        || orientations.iter().any(|it| it.polyomino().cells().len() > MOST_PUZZLE_CELLS);
    let holes_are_open = is_site && !(options.holes_are_chosen || goal.mean || goal.minimum);
    let needs_width = orientations.iter().any(|shape| shape.height() > 1 && shape.width() > 1);
    let reader = open(&Settings {
        holes_are_zero: goal.zero,
        holes_are_open,
        needs_width,
        ..options.settings.clone()
    })?;

    let holes_are_open = holes_are_open && reader.map().is_some();
    let downsampler =
        options.overview.map(|side| Mutex::new(Downsampler::new(side, reader.columns())));
    let found = match target {
        Target::Shapes(shapes) => {
            let engine = Engine::new(&shapes.set, goal)?;
            let job =
                Job { engine, orientations, options, holes_are_open, downsampler: &downsampler };
            // Where holes are zero, a search has to know where the right edge is.
            if options.keep > 1 || (goal.zero && reader.has_provisional_column()) {
                let (grid, summary) = stream::hold(reader, goal.threads)?;
                job.on_grid(grid, summary)?
            } else {
                job.on_stream(reader)?
            }
        }
        Target::Circle { metres } => {
            let circle = Circle::new(metres, options.circle_gap, reader.map(), options.map_unit)?;
            let (grid, summary) = stream::hold(reader, goal.threads)?;
            let grid = grid.cropped(circle.size_without_repeats(summary.size))?;
            let measured = circle.measure(&Block::of_grid(&grid), goal, options.keep.max(1))?;
            let engine = Engine::new(&measured.set, goal)?;
            let job =
                Job { engine, orientations, options, holes_are_open, downsampler: &downsampler };
            let found = job.on_grid(grid, summary)?;
            measured.check(
                &found.placements[found.placements.len() - 1],
                found.placements.len() < options.keep,
            )?;
            found
        }
    };
    found.report(options.margin, downsampler.map(into_inner))
}

impl Job<'_> {
    fn on_grid(&self, grid: Grid, summary: Summary) -> Result<Found> {
        let (Self { engine, orientations, options, .. }, block) = (*self, Block::of_grid(&grid));
        self.downsample(&block);
        let chosen = top(engine, &block, options.keep.max(1))?;
        let mut question = None;
        if summary.may_be_counts
            && is_beaten(open_choices::with_holes_as_zero(engine), &block, &chosen)?
        {
            question = Some(open_choices::about_holes(engine));
        } else if orientations.is_empty() && !(options.rank_is_chosen || engine.goal.zero) {
            question = open_choices::check_means(engine, &block, &chosen).err();
        }
        let placements: Vec<_> =
            chosen.into_iter().map(|it| Placement::new(engine, orientations, it, &block)).collect();
        let found =
            (!placements.is_empty()).then_some((placements, Surroundings { grid, origin: [0, 0] }));
        self.settled(found, summary, question)
    }

    /// Searches each block as it is read, and copies the leader's surroundings out of it.
    fn on_stream(&self, reader: Reader) -> Result<Found> {
        let Self { engine, orientations, options, holes_are_open, .. } = *self;
        let (with_zeros, best_with_zeros) =
            (open_choices::with_holes_as_zero(engine), Mutex::new(None));
        // Sums of 10¹⁵ and more may differ as integers and yet tie as decimals, and text may turn out
        // to hold a decimal at its very end. So there is a contest for either outcome.
        let (as_integers, as_decimals) = (Contest::new(), Contest::new());
        let search = |block: &Block, labels: &[String]| {
            let enter = |contest: &Contest<_>, block: &Block| {
                let best = contest.enter(engine, block, |found| {
                    let placement = Placement::new(engine, orientations, found, block);
                    let surroundings =
                        Surroundings::copy(block, labels, placement.bounds(), options.margin);
                    (vec![placement], surroundings)
                });
                if holes_are_open && best.is_ok() {
                    let score = contest.challenger(with_zeros, block)?.map(|it| it.score);
                    let so_far = &mut *lock(&best_with_zeros);
                    *so_far = score.max(*so_far);
                }
                best
            };
            if block.cells.is_decimal() {
                enter(&as_decimals, block)?;
            } else if enter(&as_integers, block)?
                .is_some_and(|it| it.score.exceeds_printed_digits())
                && !reader.is_typed()
            {
                let mut copy = Cells::default();
                copy.extend(block.cells);
                copy.make_decimal();
                enter(&as_decimals, &Block { cells: copy.view(), ..*block })?;
            }
            self.downsample(block);
            Ok(())
        };
        let reach = if holes_are_open { with_zeros.reach() } else { engine.reach() };
        stream::for_each_block(&reader, reach, options.margin, engine.goal.threads, &search)?;

        let summary = reader.finish()?;
        let integer = as_integers
            .winner()
            .filter(|(it, _)| !(summary.decimal && it.score.exceeds_printed_digits()));
        let winners = integer.into_iter().chain(as_decimals.winner().filter(|_| summary.decimal));
        let (best, found) = winners.max_by_key(|(it, _)| *it).unzip();
        let is_beaten =
            summary.may_be_counts && into_inner(best_with_zeros) > best.map(|it| it.score);
        self.settled(found, summary, is_beaten.then(|| open_choices::about_holes(engine)))
    }

    fn downsample(&self, block: &Block) {
        if let Some(downsampler) = self.downsampler {
            lock(downsampler).add(block);
        }
    }

    /// What was skipped may be why nothing fits, so an error gets the notes.
    fn settled(
        &self,
        found: Option<(Vec<Placement>, Surroundings)>,
        summary: Summary,
        question: Option<Error>,
    ) -> Result<Found> {
        let with_notes = |error| error::after(error, &summary.notes);
        let (placements, surroundings) =
            found.ok_or_else(|| with_notes(self.engine.no_placement(summary.size)))?;
        let placements = placements.into_iter().map(|placement| placement.settled(summary.decimal));
        let placements = placements.collect::<Result<_>>().map_err(with_notes)?;
        Ok(Found { placements, surroundings, summary, question })
    }
}

impl Found {
    fn report(self, margin: usize, downsampler: Option<Downsampler>) -> Result<Report> {
        let Self { placements, surroundings, summary, question } = self;
        let Summary { size, notes, doubts, column_labels, map, .. } = summary;
        let spans = placements.iter().flat_map(Placement::runs);
        doubts.check(spans.map(|(row, columns)| Covered {
            start: [row, columns.start],
            cells: surroundings.span(row, columns),
            row_label: surroundings.row_label(row),
            column_labels: &column_labels,
        }))?;
        question.map_or(Ok(()), Err)?;
        let (part, column_labels) = (Arc::new(surroundings), Arc::from(column_labels));
        let excerpts = placements.iter().map(|placement| Excerpt {
            extent: placement.bounds().grown(margin, size).meet(part.extent()),
            part: Arc::clone(&part),
            column_labels: Arc::clone(&column_labels),
        });
        let overview = downsampler.map(|downsampler| downsampler.finish(size));
        Ok(Report { excerpts: excerpts.collect(), placements, size, notes, overview, map })
    }
}
