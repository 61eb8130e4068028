//! Finds the best placement, then the best that keeps clear of it, and so on.
//!
//! The grid is cut into areas that overlap, so that each placement lies wholly in one. They wait in
//! a queue, at first under a bound and later under their best placement. Taking cells away makes no
//! area better, so the one at the front is searched again only if its placement is no longer clear.

use std::collections::BinaryHeap;

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, ErrorKind};

use super::held::Held;
use super::taken::Taken;
use crate::block::Frame;
use crate::engine::Engine;
use crate::leader::{Candidate, Leader};

/// The order of the fields is that of the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Area {
    /// Its best placement when it was last searched, or else something that none in it beats.
    best: Candidate,
    is_unsearched: bool,
    corner: [usize; 2],
}

/// Up to `count` placements, any two of which are more than `gap` rows or columns apart.
pub(crate) fn top(
    engine: &Engine,
    grid: &Held,
    count: usize,
    gap: usize,
) -> Result<Vec<Candidate>> {
    let frame = Frame { transposed: grid.transposed, ..Frame::default() };
    let spans = engine.orientations().iter().map(|o| frame.turned([o.height(), o.width()]));
    let span = spans.fold([1, 1], |span, own| [0, 1].map(|axis| span[axis].max(own[axis])));
    // Small areas are quick to search again, but should dwarf their overlap.
    let step = span.map(|span| (4 * span).clamp(64, 1024));
    let extent = |corner: [usize; 2]| {
        [0, 1].map(|axis| {
            corner[axis]..grid.size[axis].min(corner[axis] + step[axis] + span[axis] - 1)
        })
    };

    let (mut queue, mut copy) = (BinaryHeap::new(), Cells::default());
    for top in (0..grid.size[0]).step_by(step[0]) {
        for corner in (0..grid.size[1]).step_by(step[1]).map(|left| [top, left]) {
            if let Some(score) = engine.bound(&grid.block(extent(corner), &mut copy, |_| []))? {
                let best =
                    Candidate { score, first: frame.turned(corner), rank: 0, orientation: 0 };
                queue.push(Area { best, is_unsearched: true, corner });
            }
        }
    }

    let no_memory =
        || error::new(ErrorKind::Limit, "there is not enough memory to find several placements");
    let (mut taken, mut chosen) = (Taken::new(grid.size).ok_or_else(no_memory)?, Vec::new());
    while chosen.len() < count
        && let Some(area) = queue.pop()
    {
        let cells = || engine.orientations()[area.best.orientation].placed(area.best.first);
        if area.is_unsearched || cells().any(|cell| taken.contains(frame.turned(cell))) {
            let [_, columns] = extent(area.corner);
            let block =
                grid.block(extent(area.corner), &mut copy, |row| taken.among(row, columns.clone()));
            if let Leader(Some(best)) = engine.search(&block, Leader::default())? {
                queue.push(Area { best, is_unsearched: false, ..area });
            }
            continue;
        }
        for run in cells().collect::<Vec<_>>().chunk_by(|a, b| [a[0], a[1] + 1] == *b) {
            let [row, column] = run[0];
            taken.insert(&frame.turned([row..row + 1, column..column + run.len()]), gap);
        }
        chosen.push(area.best);
        queue.push(area);
    }
    Ok(chosen)
}
