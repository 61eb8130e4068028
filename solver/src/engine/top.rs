//! Finds the best placement on a held grid, then the best that keeps clear of it, and so on.
//!
//! Taking cells away makes no placement better, so what one round has learnt stays true as a bound.
//! For large shapes, [`Squares`] keep those bounds. For small ones, the grid is cut into [`Areas`].

use std::collections::BinaryHeap;

use polysum_grid::error::Result;
use polysum_grid::{Cells, Rect};

use super::block::{Block, RowSpan};
use super::large::{Squares, Tables};
use super::leader::{Candidate, Leader};
use super::searcher::Engine;
use super::taken::Taken;

/// The rows and columns of anchors in an area. A small one is quick to search again.
const AREA: [usize; 2] = [64, 64];

/// Up to `count` placements on a block that is a whole grid, which keep the goal's gap.
pub(crate) fn top(engine: Engine, grid: &Block, count: usize) -> Result<Vec<Candidate>> {
    top_above(engine, grid, count, None)
}

/// The same, up to the first whose score is not above `floor`.
pub(crate) fn top_above(
    engine: Engine,
    grid: &Block,
    count: usize,
    floor: Option<f64>,
) -> Result<Vec<Candidate>> {
    let (mut rounds, mut chosen) = (Rounds::new(engine, grid)?, Vec::new());
    while chosen.len() < count
        && let Some(best) = rounds.next(chosen.last().copied(), None)?
        && Some(best.score.to_f64()) > floor
    {
        chosen.push(best);
    }
    Ok(chosen)
}

/// Whether the engine finds a better score than one of `chosen` has, clear of those before it.
#[cfg(feature = "read")]
pub(crate) fn is_beaten(engine: Engine, grid: &Block, chosen: &[Candidate]) -> Result<bool> {
    let (mut rounds, mut last) = (Rounds::new(engine, grid)?, None);
    for &rival in chosen {
        let best = rounds.next(last.replace(rival), Some(rival.winning_ties()))?;
        if best.is_some_and(|best| best.score > rival.score) {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Rounds<'a> {
    engine: Engine<'a>,
    grid: &'a Block<'a>,
    areas: Areas<'a>,
    squares: Squares<'a>,
    tables: Tables,
}

impl<'a> Rounds<'a> {
    fn new(engine: Engine<'a>, grid: &'a Block<'a>) -> Result<Self> {
        let squares = Squares::new(&engine.scan(grid, Leader::default()), &engine.set.large)?;
        Ok(Self {
            engine,
            grid,
            areas: Areas::new(engine, *grid)?,
            squares,
            tables: Tables::default(),
        })
    }

    /// Takes away what was chosen `last`, and returns the better of `rival` and the best that is left.
    fn next(
        &mut self,
        last: Option<Candidate>,
        rival: Option<Candidate>,
    ) -> Result<Option<Candidate>> {
        let mut scan = self.engine.scan(self.grid, Leader::default());
        if let Some(last) = last {
            let covered = self.engine.covered(last, self.grid);
            self.areas.take(&covered)?;
            self.squares.strike(&scan, last.first, &covered)?;
        }
        scan.leader = Leader(self.areas.best()?.0.max(rival));
        self.squares.search(&mut scan, &mut self.tables)?;
        Ok(scan.leader.0)
    }
}

/// The parts of a grid, in a queue: at first under a bound, and later under their best placement.
/// The one at the front is searched again only if its placement is no longer clear.
struct Areas<'a> {
    engine: Engine<'a>,
    grid: Block<'a>,
    queue: BinaryHeap<Area>,
    taken: Option<Taken>,
    copy: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Area {
    best: Candidate,
    /// Whether `best` is no placement, but only a score that none here beats.
    is_bound: bool,
    /// Its first anchor.
    corner: [usize; 2],
}

impl<'a> Areas<'a> {
    fn new(engine: Engine<'a>, grid: Block<'a>) -> Result<Self> {
        let (queue, copy) = Default::default();
        let mut areas = Self { engine, grid, queue, taken: None, copy };
        for own in grid.own.split(AREA).take_while(|_| !engine.set.small.is_empty()) {
            let cells = areas.cells_around(own.start);
            let (bound, first) = (engine.small_bound(&cells)?, cells.origin);
            let best = bound.map(|score| Candidate { score, first, rank: 0, orientation: 0 });
            areas.queue.extend(best.map(|best| Area { best, is_bound: true, corner: own.start }));
        }
        Ok(areas)
    }

    fn cells_around(&mut self, corner: [usize; 2]) -> Block<'_> {
        let Self { engine, grid, taken, copy, .. } = self;
        let area = Block { own: Rect::new(corner, AREA).meet(grid.own), ..*grid };
        area.surroundings(engine.small_reach(), engine.goal.zero, taken.as_ref(), copy)
    }

    fn take(&mut self, covered: &[RowSpan]) -> Result<()> {
        let taken = match &mut self.taken {
            _ if self.queue.is_empty() => return Ok(()),
            Some(taken) => taken,
            none => none.insert(Taken::new(self.grid.size())?),
        };
        for span in covered {
            taken.insert(Rect::of_span(span.clone()).grown(self.engine.goal.gap, self.grid.size()));
        }
        Ok(())
    }

    fn best(&mut self) -> Result<Leader> {
        let engine = self.engine;
        while let Some(&Area { best, is_bound, corner }) = self.queue.peek() {
            let collides = |taken: &Taken| {
                let cells = engine.set.pieces.placed(best.orientation, best.first).cells();
                cells.filter_map(|cell| self.grid.find(cell)).any(|cell| taken.contains(cell))
            };
            if !is_bound && !self.taken.as_ref().is_some_and(collides) {
                return Ok(Leader(Some(best)));
            }
            self.queue.pop();
            let Leader(best) =
                engine.search_small(&self.cells_around(corner), Leader::default())?;
            self.queue.extend(best.map(|best| Area { best, is_bound: false, corner }));
        }
        Ok(Leader::default())
    }
}
