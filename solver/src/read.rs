//! Searches a reader's rows, as they stream past or once they are held, and makes a report.

mod excerpt;
mod overview;
mod report;
mod stream;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, MapUnit, Rect, into_inner, lock};
use polysum_read::{Covered, Reader, Settings, Summary};

use crate::engine::{Block, Contest, Engine, Goal, top};
use crate::ground::Circle;
use crate::placement::Placement;
use crate::shapes::Orientation;
use crate::target::Target;
pub use excerpt::Excerpt;
use excerpt::Surroundings;
use overview::Downsampler;
pub use overview::Overview;
pub use report::Report;

const HOLES_WERE_AVOIDED: &str = "holes were avoided, so no site covers one; \
    if the cells are counts, such as of people beside the sea, pass --holes zero";

/// The options of a search that matter only when it reads its grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReadOptions {
    pub settings: Settings,
    /// The placements to find. Both 0 and 1 stand for the best alone.
    pub keep: usize,
    /// The metres that several circles keep between them.
    pub circle_gap: f64,
    pub map_unit: Option<MapUnit>,
    /// Whether the caller has said what a hole means.
    pub holes_are_chosen: bool,
    pub margin: usize,
    pub overview: Option<usize>,
}

/// The best placements, a part of the grid that holds them all, and what else is known of the grid.
struct Found {
    placements: Vec<Placement>,
    surroundings: Surroundings,
    summary: Summary,
}

pub(crate) fn report<'r>(
    target: Target,
    goal: Goal,
    options: &ReadOptions,
    open: impl FnOnce(&Settings) -> Result<Reader<'r>>,
) -> Result<Report> {
    let orientations = match target {
        // Wrong options are refused before any input is awaited.
        Target::Shapes(shapes) => Engine::new(&shapes.set, goal).map(|_| &shapes.orientations[..])?,
        Target::Circle { .. } => &[],
    };
    let needs_width = orientations.iter().any(|shape| shape.height() > 1 && shape.width() > 1);
    let reader = open(&Settings { holes_are_zero: goal.zero, needs_width, ..options.settings })?;

    let downsampler =
        options.overview.map(|side| Mutex::new(Downsampler::new(side, reader.columns())));
    let warns_of_holes = !options.holes_are_chosen
        && reader.map().is_some()
        && orientations.iter().all(|it| it.polyomino().cells().len() > 8);
    let (has_holes, last_column) =
        (AtomicBool::new(false), usize::from(reader.has_provisional_column()));
    let visit = |block: &Block| {
        if let Some(downsampler) = &downsampler {
            lock(downsampler).add(block);
        }
        let data = Rect::new([0, 0], [block.height, block.width - last_column]);
        has_holes.fetch_or(warns_of_holes && block.has_holes(block.own.meet(data)), Relaxed);
    };
    let Found { placements, surroundings, summary } = match target {
        Target::Shapes(shapes) => {
            let engine = Engine::new(&shapes.set, goal)?;
            // Where holes are zero, a search has to know where the right edge is.
            if options.keep > 1 || (goal.zero && reader.has_provisional_column()) {
                let (grid, summary) = stream::hold(reader, goal.threads)?;
                best_of_grid(engine, orientations, options.keep, (grid, summary), &visit)?
            } else {
                best_of_stream(engine, orientations, options.margin, reader, &visit)?
            }
        }
        Target::Circle { metres } => {
            let circle = Circle::new(metres, options.circle_gap, reader.map(), options.map_unit)?;
            let (grid, summary) = stream::hold(reader, goal.threads)?;
            let set = circle.set(summary.size)?;
            best_of_grid(Engine::new(&set, goal)?, &[], options.keep, (grid, summary), &visit)?
        }
    };

    let Summary { size, mut notes, doubts, column_labels, map, .. } = summary;
    notes.extend(has_holes.into_inner().then(|| HOLES_WERE_AVOIDED.to_owned()));
    let spans = placements.iter().flat_map(Placement::runs);
    doubts.check(spans.flat_map(|span| Rect::of_span(span).cells()).filter_map(|cell| {
        let labels =
            [surroundings.row_label(cell[0]), column_labels.get(cell[1]).map(String::as_str)];
        Some(Covered { cell, value: surroundings.get(cell)?.to_f64(), labels })
    }))?;
    let (part, column_labels) = (Arc::new(surroundings), Arc::from(column_labels));
    let excerpts = placements.iter().map(|placement| Excerpt {
        extent: placement.bounds().grown(options.margin, size),
        part: Arc::clone(&part),
        column_labels: Arc::clone(&column_labels),
    });
    let overview = downsampler.map(|downsampler| into_inner(downsampler).finish(size));
    Ok(Report { excerpts: excerpts.collect(), placements, size, notes, overview, map })
}

fn best_of_grid(
    engine: Engine,
    orientations: &[Orientation],
    count: usize,
    (grid, summary): (polysum_grid::Grid, Summary),
    visit: &dyn Fn(&Block),
) -> Result<Found> {
    let block = Block::of_grid(&grid);
    visit(&block);
    let found = top(engine, &block, count.max(1))?.into_iter();
    let placements: Vec<_> =
        found.map(|it| Placement::new(engine, orientations, it, &block)).collect();
    let found =
        (!placements.is_empty()).then_some((placements, Surroundings { grid, origin: [0, 0] }));
    Found::settled(engine, found, summary)
}

/// Searches each block as it is read, and copies the leader's surroundings out of it.
fn best_of_stream(
    engine: Engine,
    orientations: &[Orientation],
    margin: usize,
    reader: Reader,
    visit: &(dyn Fn(&Block) + Sync),
) -> Result<Found> {
    // Sums of 10¹⁵ and more may differ as integers and yet tie as decimals, and text may turn out to
    // hold a decimal at its very end. So there is a contest for either outcome.
    let (as_integers, as_decimals) = (Contest::new(), Contest::new());
    let search = |block: &Block, labels: &[String]| {
        let enter = |contest: &Contest<_>, block: &Block| {
            contest.enter(engine, block, |found| {
                let placement = Placement::new(engine, orientations, found, block);
                let surroundings = Surroundings::copy(block, labels, placement.bounds(), margin);
                (vec![placement], surroundings)
            })
        };
        if block.cells.is_decimal() {
            enter(&as_decimals, block)?;
        } else if enter(&as_integers, block)?.is_some_and(|it| it.score.exceeds_printed_digits())
            && !reader.is_typed()
        {
            let mut copy = Cells::default();
            copy.extend(block.cells);
            copy.make_decimal();
            enter(&as_decimals, &Block { cells: copy.view(), ..*block })?;
        }
        visit(block);
        Ok(())
    };
    stream::for_each_block(&reader, engine.reach(), margin, engine.goal.threads, &search)?;

    let summary = reader.finish()?;
    let integer = as_integers
        .winner()
        .filter(|(it, _)| !(summary.decimal && it.score.exceeds_printed_digits()));
    let winners = integer.into_iter().chain(as_decimals.winner().filter(|_| summary.decimal));
    Found::settled(engine, winners.max_by_key(|(it, _)| *it).map(|(_, found)| found), summary)
}

impl Found {
    /// What was skipped may be why nothing fits, so an error gets the notes.
    fn settled(
        engine: Engine,
        found: Option<(Vec<Placement>, Surroundings)>,
        summary: Summary,
    ) -> Result<Self> {
        let with_notes = |error| error::after(error, &summary.notes);
        let (placements, surroundings) =
            found.ok_or_else(|| with_notes(engine.no_placement(summary.size)))?;
        let placements = placements.into_iter().map(|placement| placement.settled(summary.decimal));
        let placements = placements.collect::<Result<_>>().map_err(with_notes)?;
        Ok(Self { placements, surroundings, summary })
    }
}
