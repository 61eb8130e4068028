//! Finds the best placement on a held grid, then the best that keeps clear of it, and so on.
//!
//! Taking cells away makes no placement better, so what one round has learnt stays true as a bound.
//! For large shapes, [`Squares`] keep those bounds. For small ones, the grid is cut into [`Areas`].

use std::collections::BinaryHeap;

use polysum_grid::error::Result;
use polysum_grid::{Cells, Rect};

use super::block::{Block, RowSpan};
use super::large::{Coarse, Squares, Tables};
use super::leader::{Candidate, Leader};
use super::searcher::Engine;
use super::taken::Taken;

/// The rows and columns of anchors in an area. A small one is quick to search again.
const AREA: [usize; 2] = [64, 64];

/// Up to `count` placements on a block that is a whole grid, which keep the goal's gap.
pub(crate) fn top(engine: Engine, grid: &Block, count: usize) -> Result<Vec<Candidate>> {
    let (mut scan, mut squares) = (engine.scan(grid, Leader::default()), Vec::new());
    if !engine.set.large.is_empty() {
        let coarse = Coarse::new(&scan, &engine.set.large)?;
        let groups = engine.set.large.iter().map(|group| Squares::new(&scan, group, &coarse));
        squares = groups.collect::<Result<_>>()?;
    }
    let (mut areas, mut tables) = (Areas::new(engine, *grid)?, Tables::default());
    let mut chosen = Vec::new();
    while chosen.len() < count {
        scan.leader = areas.best()?;
        for squares in &mut squares {
            squares.search(&mut scan, &mut tables)?;
        }
        let Leader(Some(best)) = scan.leader else { break };
        chosen.push(best);
        if chosen.len() < count {
            let covered = engine.covered(best, grid);
            areas.take(&covered)?;
            for squares in &mut squares {
                squares.strike(&scan, best.first, &covered)?;
            }
        }
    }
    Ok(chosen)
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
