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
    let (mut taken, mut chosen) = (None::<Taken>, Vec::<Placement>::new());
    while chosen.len() < count {
        scan.leader = areas.best(taken.as_ref())?;
        for squares in &mut squares {
            squares.search(&mut scan, taken.as_ref(), &mut tables)?;
        }
        let Leader(Some(best)) = scan.leader else { break };
        let placement = engine.placement(best, &block);
        if chosen.len() + 1 < count {
            let taken = match &mut taken {
                Some(taken) => taken,
                none => none.insert(Taken::new(grid.size())?),
            };
            let mut take = |(row, columns): (usize, std::ops::Range<usize>)| {
                taken.insert(
                    Rect::new([row, columns.start], [1, columns.len()]).grown(gap, grid.size()),
                );
            };
            match engine.set.circle().and_then(|circle| circle.spacing.as_ref()) {
                Some(spacing) => spacing
                    .placed(best.first.map(isize::cast_unsigned), grid.size())
                    .into_iter()
                    .for_each(take),
                None => placement.runs().for_each(&mut take),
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
        Ok(Self { engine, grid, queue, copy })
    }

    fn best(&mut self, taken: Option<&Taken>) -> Result<Leader> {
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
