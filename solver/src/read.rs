//! Searches a reader's rows, as they stream past or once they are held, and makes a report.

mod excerpt;
mod overview;
mod questions;
mod report;
mod stream;

use std::sync::{Arc, Mutex};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, Grid, MapUnit, into_inner, lock};
use polysum_read::{Covered, Reader, Settings, Summary};

use crate::engine::{Block, Candidate, Contest, Engine, Goal, top};
use crate::ground::Circle;
use crate::placement::Placement;
use crate::shapes::{Contents, Orientation};
use crate::target::Target;
pub use excerpt::Excerpt;
use excerpt::Surroundings;
use overview::Downsampler;
pub use overview::Overview;
use questions::{Open, Rivals};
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
struct Job<'a> {
    engine: Engine<'a>,
    /// A circle has none.
    orientations: &'a [Orientation],
    options: &'a ReadOptions,
    open: Open,
    downsampler: Option<Mutex<Downsampler>>,
}

/// The best placements, a part of the grid that holds them all, and what else is known of the grid.
struct Found {
    placements: Vec<Placement>,
    surroundings: Surroundings,
    summary: Summary,
    open: Open,
    rivals: Rivals,
}

pub(crate) fn report<'r>(
    target: Target,
    goal: Goal,
    options: &ReadOptions,
    open: impl FnOnce(&Settings) -> Result<Reader<'r>>,
) -> Result<Report> {
    let holes_are_open = !(options.holes_are_chosen || goal.mean || goal.minimum);
    let settings =
        Settings { holes_are_zero: goal.zero, holes_are_open, ..options.settings.clone() };
    match target {
        Target::Shapes(shapes) => of_shapes(shapes, goal, options, settings, open),
        Target::Circle { metres } => of_circle(metres, goal, options, &settings, open),
    }
}

fn of_shapes<'r>(
    Contents { orientations, set }: &Contents,
    goal: Goal,
    options: &ReadOptions,
    mut settings: Settings,
    open: impl FnOnce(&Settings) -> Result<Reader<'r>>,
) -> Result<Report> {
    // Wrong options are refused before any input is awaited.
    let engine = Engine::new(set, goal)?;
    settings.holes_are_open &=
        orientations.iter().any(|it| it.polyomino().cells().len() > MOST_PUZZLE_CELLS);
    settings.needs_width = orientations.iter().any(|shape| shape.height() > 1 && shape.width() > 1);
    let reader = open(&settings)?;
    let holes = settings.holes_are_open && reader.map().is_some();
    let open = Open { holes, rank: false, is_circle: false };
    let job =
        Job { engine, orientations, options, open, downsampler: options.downsampler(&reader) };
    // Where holes are zero, a search has to know where the right edge is.
    let found = if options.keep > 1 || (goal.zero && reader.has_provisional_column()) {
        let (grid, summary) = stream::hold(reader, goal.threads)?;
        let chosen = top(engine, &Block::of_grid(&grid), options.keep.max(1))?;
        job.on_grid(grid, summary, chosen)?
    } else {
        job.on_stream(reader)?
    };
    job.report(found)
}

fn of_circle<'r>(
    metres: f64,
    goal: Goal,
    options: &ReadOptions,
    settings: &Settings,
    open: impl FnOnce(&Settings) -> Result<Reader<'r>>,
) -> Result<Report> {
    let reader = open(settings)?;
    let circle = Circle::new(metres, options.circle_gap, reader.map(), options.map_unit)?;
    let downsampler = options.downsampler(&reader);
    let (grid, summary) = stream::hold(reader, goal.threads)?;
    let grid = grid.cropped(circle.size_without_repeats(summary.size))?;
    let (set, chosen) = circle.search(&Block::of_grid(&grid), goal, options.keep.max(1))?;
    let rank = !(options.rank_is_chosen || goal.zero);
    let open = Open { holes: settings.holes_are_open, rank, is_circle: true };
    let engine = Engine::new(&set, goal)?;
    let job = Job { engine, orientations: &[], options, open, downsampler };
    let found = job.on_grid(grid, summary, chosen)?;
    job.report(found)
}

impl ReadOptions {
    fn downsampler(&self, reader: &Reader) -> Option<Mutex<Downsampler>> {
        self.overview.map(|side| Mutex::new(Downsampler::new(side, reader.columns())))
    }
}

impl Job<'_> {
    /// Settles what was `chosen` on a grid that is held.
    fn on_grid(&self, grid: Grid, summary: Summary, chosen: Vec<Candidate>) -> Result<Found> {
        let (Self { engine, orientations, .. }, block) = (self, Block::of_grid(&grid));
        self.downsample(&block);
        let open = self.open.given(chosen.first().map(|best| best.score));
        let rivals = open.rivals(*engine, &block, &chosen)?;
        let placements: Vec<_> = chosen
            .into_iter()
            .map(|it| Placement::new(*engine, orientations, it, &block))
            .collect();
        let found =
            (!placements.is_empty()).then_some((placements, Surroundings { grid, origin: [0, 0] }));
        self.settled(found, summary, open, rivals)
    }

    /// Searches each block as it is read, and copies the leader's surroundings out of it.
    fn on_stream(&self, reader: Reader) -> Result<Found> {
        let Self { engine, orientations, options, open, .. } = *self;
        let (with_zeros, best_with_zeros) = (open.with_holes_as_zero(engine), Mutex::new(None));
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
                if let Some(with_zeros) = with_zeros.filter(|_| best.is_ok()) {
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
        let reach = with_zeros.unwrap_or(engine).reach();
        stream::for_each_block(&reader, reach, options.margin, engine.goal.threads, &search)?;

        let summary = reader.finish()?;
        let integer = as_integers
            .winner()
            .filter(|(it, _)| !(summary.decimal && it.score.exceeds_printed_digits()));
        let winners = integer.into_iter().chain(as_decimals.winner().filter(|_| summary.decimal));
        let (best, found) = winners.max_by_key(|(it, _)| *it).unzip();
        let best = best.map(|best| best.score);
        let open = open.given(best);
        let with_holes_as_zero = open.holes && into_inner(best_with_zeros) > best;
        self.settled(found, summary, open, Rivals { with_holes_as_zero, by_mean: false })
    }

    fn downsample(&self, block: &Block) {
        if let Some(downsampler) = &self.downsampler {
            lock(downsampler).add(block);
        }
    }

    /// What was skipped may be why nothing fits, so an error gets the notes.
    fn settled(
        &self,
        found: Option<(Vec<Placement>, Surroundings)>,
        summary: Summary,
        open: Open,
        rivals: Rivals,
    ) -> Result<Found> {
        let with_notes = |error| error::after(error, &summary.notes);
        let (placements, surroundings) =
            found.ok_or_else(|| with_notes(self.engine.no_placement(summary.size)))?;
        let placements = placements.into_iter().map(|placement| placement.settled(summary.decimal));
        let placements = placements.collect::<Result<_>>().map_err(with_notes)?;
        Ok(Found { placements, surroundings, summary, open, rivals })
    }

    /// Asks first about the cells themselves, and then about the choices that are open.
    fn report(self, found: Found) -> Result<Report> {
        let Found { placements, surroundings, summary, open, rivals } = found;
        let Summary { size, notes, doubts, column_labels, map, .. } = summary;
        let spans = placements.iter().flat_map(Placement::runs);
        doubts.check(spans.map(|(row, columns)| Covered {
            start: [row, columns.start],
            cells: surroundings.span(row, columns),
            row_label: surroundings.row_label(row),
            column_labels: &column_labels,
        }))?;
        if open.holes {
            // An untagged sea keeps a site from the coast as holes do.
            doubts.check_anywhere()?;
        }
        open.ask(rivals)?;
        let (part, column_labels) = (Arc::new(surroundings), Arc::from(column_labels));
        let excerpts = placements.iter().map(|placement| Excerpt {
            extent: placement.bounds().grown(self.options.margin, size).meet(part.extent()),
            part: Arc::clone(&part),
            column_labels: Arc::clone(&column_labels),
        });
        let overview = self.downsampler.map(|it| into_inner(it).finish(size));
        Ok(Report { excerpts: excerpts.collect(), placements, size, notes, overview, map })
    }
}
