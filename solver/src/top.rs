//! Finds the best placement on a held grid, then the best that keeps clear of it, and so on.
//!
//! Taking cells away makes no placement better, so what one round has learnt stays true as a bound.
//! For large shapes, [`Squares`] keep those bounds. For small ones, the grid is cut into [`Areas`].

use std::collections::BinaryHeap;

use polysum_grid::error::Result;
use polysum_grid::{Cells, Grid, Rect};

use crate::block::Block;
use crate::engine::Engine;
use crate::engine::large::{Coarse, Squares, Tables};
use crate::leader::{Candidate, Leader};
use crate::placement::Placement;
use crate::taken::Taken;

/// The rows and columns of anchors in an area. A small one is quick to search again.
const AREA: [usize; 2] = [64, 64];

/// Up to `count` placements, any two of which are more than `gap` rows or columns apart.
pub(crate) fn top(engine: Engine, grid: &Grid, count: usize, gap: usize) -> Result<Vec<Placement>> {
    let block = Block::of_grid(grid);
    let (mut scan, mut squares) = (engine.scan(&block, Leader::default()), Vec::new());
    if !engine.set.large.is_empty() {
        let coarse = Coarse::new(&scan)?;
        let groups = engine.set.large.iter().map(|group| Squares::new(&scan, group, &coarse));
        squares = groups.collect::<Result<_>>()?;
    }
    let (mut areas, mut tables) = (Areas::new(engine, block)?, Tables::default());
    let mut chosen = Vec::new();
    while chosen.len() < count {
        scan.leader = areas.best()?;
        for squares in &mut squares {
            squares.search(&mut scan, &mut tables)?;
        }
        let Leader(Some(best)) = scan.leader else { break };
        let placement = engine.placement(best, &block);
        if chosen.len() + 1 < count {
            areas.take(&placement, gap)?;
            for squares in &mut squares {
                squares.strike(&placement, gap, grid.size())?;
            }
        }
        chosen.push(placement);
    }
    Ok(chosen)
}

/// The parts of a grid, in a queue: at first under a bound, and later under their best placement.
/// The one at the front is searched again only if its placement is no longer clear.
struct Areas<'a> {
    engine: Engine<'a>,
    grid: Block<'a>,
    /// Each area's candidate, whether that is only a bound, and its first anchor.
    queue: BinaryHeap<(Candidate, bool, [usize; 2])>,
    taken: Option<Taken>,
    copy: Cells,
}

impl<'a> Areas<'a> {
    fn new(engine: Engine<'a>, grid: Block<'a>) -> Result<Self> {
        let (mut queue, mut copy) = (BinaryHeap::new(), Cells::default());
        for own in grid.own.split(AREA).take_while(|_| !engine.set.small.is_empty()) {
            let area = engine.copy_for_small(&Block { own, ..grid }, None, &mut copy);
            let bound = engine.small_bound(&area)?;
            queue.extend(bound.map(|score| {
                (Candidate { score, first: area.origin, rank: 0, orientation: 0 }, true, own.start)
            }));
        }
        Ok(Self { engine, grid, queue, taken: None, copy })
    }

    fn take(&mut self, chosen: &Placement, gap: usize) -> Result<()> {
        let taken = match &mut self.taken {
            _ if self.queue.is_empty() => return Ok(()),
            Some(taken) => taken,
            none => none.insert(Taken::new(self.grid.size())?),
        };
        for (row, columns) in chosen.runs() {
            taken.insert(
                Rect::new([row, columns.start], [1, columns.len()]).grown(gap, self.grid.size()),
            );
        }
        Ok(())
    }

    fn best(&mut self) -> Result<Leader> {
        let taken = self.taken.as_ref();
        while let Some(&(best, is_bound, corner)) = self.queue.peek() {
            let collides = |taken: &Taken| {
                let cells = self.engine.set.orientations[best.orientation].placed(best.first);
                cells.filter_map(|cell| self.grid.find(cell)).any(|cell| taken.contains(cell))
            };
            if !is_bound && !taken.is_some_and(collides) {
                return Ok(Leader(Some(best)));
            }
            self.queue.pop();
            let own = Rect::new(corner, AREA).meet(self.grid.own);
            let area =
                self.engine.copy_for_small(&Block { own, ..self.grid }, taken, &mut self.copy);
            let Leader(best) = self.engine.search_small(&area, Leader::default())?;
            self.queue.extend(best.map(|best| (best, false, corner)));
        }
        Ok(Leader::default())
    }
}
