//! Finds the best placement on a held grid, then the best that keeps clear of it, and so on.
//!
//! The grid is cut into areas that overlap, so that each placement lies wholly in one. They wait in
//! a queue, at first under a bound and later under their best placement. Taking cells away makes no
//! area better, so the one at the front is searched again only if its placement is no longer clear.

mod taken;

use std::collections::BinaryHeap;

use polysum_grid::error::Result;
use polysum_grid::{Cells, Grid, Rect};

use crate::block::Block;
use crate::engine::Engine;
use crate::leader::{Candidate, Leader};
use taken::Taken;

/// The queue is ordered by the first field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Area {
    /// The best placement that its last search found. Before the first search, this holds a bound
    /// on the score and the area's corner, so that no placement in the area beats it.
    best: Candidate,
    is_unsearched: bool,
    corner: [usize; 2],
}

/// Up to `count` placements, any two of which are more than `gap` rows or columns apart.
pub(crate) fn top(engine: Engine, grid: &Grid, count: usize, gap: usize) -> Result<Vec<Candidate>> {
    let (orientations, grid_block) = (&engine.set.orientations, Block::of_grid(grid));
    let spans = orientations.iter().map(|o| [o.height(), o.width()]);
    let span = spans.fold([1, 1], |span, own| [0, 1].map(|axis| span[axis].max(own[axis])));
    // A small area is quick to search again, but most of it should lie outside the overlap.
    let step = span.map(|span| (4 * span).clamp(64, 1024));
    let area_size = [0, 1].map(|axis| step[axis] + span[axis] - 1);
    let cells_of = |corner| Rect::new(corner, area_size).grown(0, grid.size());

    let (mut queue, mut copy) = (BinaryHeap::new(), Cells::default());
    for Rect { start: corner, .. } in grid_block.own.split(step) {
        grid_block.copy_to(cells_of(corner), &mut copy);
        let block = Block::new(copy.view(), cells_of(corner).size(), corner);
        if let Some(score) = engine.bound(&block)? {
            let best = Candidate { score, first: corner, rank: 0, orientation: 0 };
            queue.push(Area { best, is_unsearched: true, corner });
        }
    }

    let (mut taken, mut chosen) = (Taken::new(grid.size())?, Vec::new());
    while chosen.len() < count
        && let Some(area) = queue.pop()
    {
        let covered = || orientations[area.best.orientation].placed(area.best.first);
        if area.is_unsearched || covered().any(|cell| taken.contains(cell)) {
            let cells = cells_of(area.corner);
            grid_block.copy_to(cells, &mut copy);
            copy.make_holes(taken.within(cells));
            let block = Block::new(copy.view(), cells.size(), area.corner);
            if let Leader(Some(best)) = engine.search(&block, Leader::default())? {
                queue.push(Area { best, is_unsearched: false, ..area });
            }
            continue;
        }
        for run in covered().collect::<Vec<_>>().chunk_by(|a, b| [a[0], a[1] + 1] == *b) {
            taken.insert(Rect::new(run[0], [1, run.len()]).grown(gap, grid.size()));
        }
        chosen.push(area.best);
        queue.push(area);
    }
    Ok(chosen)
}
