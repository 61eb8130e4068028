//! Bounds tiles of small integers with the kernel itself, which reads them where they lie.
//!
//! On noise every tile has a large cell, so a survey would rule out nothing, and staging would cost
//! nearly as much as the sums. Here the kernel also sums shapes that wrap from the end of one row
//! to the start of the next. That can only improve a tile's best sum, so it is still a bound.

use std::hint::black_box;

use polysum_grid::{Value, View};
use polysum_plan::Reach;

use super::patch::Patch;
use super::scan::Scan;
use super::stage::Stage;
use super::tile::{Tile, layout, times};
use crate::kernel::{Lane, PADDING, STEP_ROWS, STRIDE, TILE_COLUMNS, Window};
use crate::score::{compare, negated_if};
use crate::set::{Group, Small};

/// In a block of fewer cells, the best tile is most of the work, and it has to be staged anyway.
const LEAST_CELLS: usize = 8192;
/// The first tiles of a block, which show whether it is noise.
const TRIAL_TILES: usize = 8;
/// The most columns that share a bound.
const MOST_COLUMNS: usize = 32 * TILE_COLUMNS;

/// Replaces `tiles`. Returns false if this way does not apply, or if a survey looks quicker.
#[inline]
pub(super) fn bound_tiles(
    scan: &Scan,
    group: &Group,
    stage: &mut Stage<i16>,
    tiles: &mut Vec<Tile>,
) -> bool {
    let block = scan.block;
    let (View::I16(cells), Group::Small(small)) = (block.cells, group) else { return false };
    let applies = cells.len() >= LEAST_CELLS && small.guide.is_none();
    let Some(sweep) = small.kernel.in_place(scan.goal.minimum).filter(|_| applies) else {
        return false;
    };

    let mut range = [i16::MAX, i16::MIN];
    let size = small.size as i16;
    // A hole is the lowest integer, so it counts as too large too.
    let may_overflow = |[low, high]: [i16; 2]| low <= i16::MIN / size || high > i16::MAX / size;
    let score = |sum: i16| negated_if(scan.goal.minimum, Value::Integer(sum.into()));
    let as_scores = |[low, high]: [i16; 2]| {
        if scan.goal.minimum { [high, low] } else { [low, high] }.map(score)
    };
    let (anchors, tile_size) = layout(block, group);
    tiles.clear();
    for tile_row in anchors.cut([tile_size[0], MOST_COLUMNS]) {
        // Long rows come from memory faster, so tiles side by side share one bound where they can.
        let is_trial = tiles.len() < TRIAL_TILES;
        let is_whole = !is_trial && lies_inside(cells, block.width, small.reach, tile_row);
        for part in tile_row.cut(if is_whole { tile_row.size() } else { tile_size }) {
            if is_whole && part.size()[1] == block.width {
                touch_pages(&cells[part.start[0] * block.width..part.end[0] * block.width]);
            }
            let window = window(cells, block.width, small.reach, part, stage);
            let (sum, [low, high]) = sweep(scan.goal.level, &window);
            range = [range[0].min(low), range[1].max(high)];
            let (bound, own) = (score(sum), as_scores([low, high]));
            let first =
                |anchors: Patch| block.frame.locate(anchors.grown(small.reach, block).start);
            if is_trial || scan.leader.could_lose_to(bound, first(part)) {
                let tile = |anchors| Tile { anchors, range: own, bound, first: first(anchors) };
                tiles.extend(part.cut(tile_size).map(tile));
            }
        }
        if may_overflow(range)
            || (is_trial && tiles.len() >= TRIAL_TILES && survey_would_pay(scan, small, tiles))
        {
            return false;
        }
    }
    // The kernel has seen only the anchors, but the sums also took in the rows above and below.
    for cells in [&cells[..block.own.start * block.width], &cells[block.own.end * block.width..]] {
        range = [
            cells.iter().copied().fold(range[0], i16::min),
            cells.iter().copied().fold(range[1], i16::max),
        ];
    }
    for tile in tiles {
        tile.range = as_scores(range);
    }
    !may_overflow(range)
}

/// Reads a cell in each page of memory. The processor looks all of them up at once, where the kernel
/// would wait for one after another.
fn touch_pages(cells: &[i16]) {
    const PAGE_CELLS: usize = 4096 / size_of::<i16>();
    let first = cells.as_ptr().align_offset(4096).min(cells.len());
    black_box(cells[first..].iter().step_by(PAGE_CELLS).fold(0, |all, cell| all | cell));
}

/// Whether their best cells alone would rule out half of these tiles.
fn survey_would_pay(scan: &Scan, group: &Small, tiles: &[Tile]) -> bool {
    let best = tiles
        .iter()
        .map(|tile| tile.bound)
        .chain(scan.leader.score())
        .max_by(|a, b| compare(*a, *b));
    let ruled_out = tiles.iter().filter(|tile| Some(times(group.size, tile.range[1])) <= best);
    2 * ruled_out.count() >= tiles.len()
}

/// The rows and columns of cells that the kernel reads for some anchors.
fn read_size(reach: Reach, anchors: Patch) -> [usize; 2] {
    let [rows, columns] = anchors.size();
    [
        reach.up + rows.next_multiple_of(STEP_ROWS) + reach.down,
        reach.left + columns.next_multiple_of(i16::WIDEST) + reach.right,
    ]
}

/// Whether the kernel reads nothing before the first cell or after the last.
fn lies_inside(cells: &[i16], width: usize, reach: Reach, anchors: Patch) -> bool {
    let ([top, left], [height, span]) = (anchors.start, read_size(reach, anchors));
    let first = (top * width + left).checked_sub(reach.up * width + reach.left);
    first.is_some_and(|first| first + (height - 1) * width + span <= cells.len())
}

/// The cells themselves, or else a copy of one tile's with zeros around them.
fn window<'a>(
    cells: &'a [i16],
    width: usize,
    reach: Reach,
    anchors: Patch,
    stage: &'a mut Stage<i16>,
) -> Window<'a, i16> {
    let (rows, columns) = (anchors.size()[0].next_multiple_of(STEP_ROWS), anchors.size()[1]);
    let origin = anchors.start[0] * width + anchors.start[1];
    if lies_inside(cells, width, reach, anchors) {
        return Window { lanes: cells, origin, stride: width, rows, columns };
    }
    let (before, [height, span]) = (reach.up * width + reach.left, read_size(reach, anchors));
    let [lanes, ..] = stage.split([height * STRIDE, 0, 0]);
    for (row, lanes) in lanes.chunks_exact_mut(STRIDE).enumerate() {
        // Positions count from `before` cells ahead of the first, so that none is negative.
        let (start, lanes) = (origin + row * width, &mut lanes[PADDING - reach.left..][..span]);
        let [from, to] = [before, before + cells.len()].map(|end| end.clamp(start, start + span));
        if to - from < span {
            lanes.fill(0);
        }
        if from < to {
            lanes[from - start..to - start].copy_from_slice(&cells[from - before..to - before]);
        }
    }
    Window { lanes, origin: reach.up * STRIDE + PADDING, stride: STRIDE, rows, columns }
}
