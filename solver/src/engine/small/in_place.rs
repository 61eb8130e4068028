//! Bounds tiles of small integers with the kernel itself, which reads them where they lie.
//!
//! On noise every tile has a large cell, so a survey would rule out nothing, and staging would cost
//! nearly as much as the sums. Here the kernel also sums shapes that wrap from the end of one row
//! to the start of the next. That can only improve a tile's best sum, so it is still a bound.

use polysum_grid::{Rect, Value, View};
use polysum_plan::Reach;

use super::group::Small;
use super::lane::VectorLane;
use super::stage::Stage;
use super::tile::Tile;
use super::unrolled::Seen;
use super::window::{PADDING, STEP_ROWS, STRIDE, TILE_COLUMNS, Window};
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score, negated_if};

/// A block with fewer cells has only a few tiles, and the best of them has to be staged anyway.
const LEAST_CELLS: usize = 8192;
/// The best tile is searched again, and a short one costs less.
const TILE_ROWS: usize = 16;
/// How many tiles are swept before deciding whether a survey would be quicker.
const TRIAL_TILES: usize = 8;

/// Replaces `tiles`. Returns false if this way does not apply, or if a survey looks quicker.
#[inline]
pub(super) fn bound_tiles(
    scan: &Scan,
    small: &Small,
    stage: &mut Stage<i16>,
    tiles: &mut Vec<Tile>,
) -> bool {
    let block = scan.block;
    let View::I16(cells) = block.cells else { return false };
    let (applies, minimum) = (cells.len() >= LEAST_CELLS, scan.goal.minimum);
    let Some(sweeps) = small.unrolled.filter(|_| applies && block.own.size()[1] == block.width)
    else {
        return false;
    };

    let mut range = [i16::MAX, i16::MIN];
    let size = small.size as i16;
    // A hole is the lowest integer, so a block with holes fails this test too.
    let may_overflow = |[low, high]: [i16; 2]| low <= i16::MIN / size || high > i16::MAX / size;
    let value = |lane: i16| negated_if(minimum, Value::Integer(lane.into()));
    let cell_range = |[low, high]: [i16; 2]| {
        let [worst, best] = if minimum { [high, low] } else { [low, high] }.map(value);
        CellRange { worst, best }
    };
    tiles.clear();
    for anchors in block.own.split([TILE_ROWS, TILE_COLUMNS]) {
        let window = window(cells, block.width, small.reach, anchors, stage);
        let Seen { best_sum, range: [low, high] } =
            sweeps.in_place[usize::from(minimum)](scan.goal.level, &window);
        range = [range[0].min(low), range[1].max(high)];
        let (bound, first) =
            (Score(value(best_sum)), block.locate(block.reached(anchors, small.reach).start));
        let is_trial = tiles.len() < TRIAL_TILES;
        if is_trial || scan.leader.could_lose_to(bound, first) {
            tiles.push(Tile { anchors, range: cell_range([low, high]), bound, first });
        }
        if may_overflow(range)
            || (is_trial && tiles.len() == TRIAL_TILES && survey_would_pay(scan, small, tiles))
        {
            return false;
        }
    }
    // `range` covers only the anchors so far, but the sums also read the rows above and below them.
    for cells in
        [&cells[..block.own.start[0] * block.width], &cells[block.own.end[0] * block.width..]]
    {
        range = [
            cells.iter().copied().fold(range[0], i16::min),
            cells.iter().copied().fold(range[1], i16::max),
        ];
    }
    for tile in tiles {
        tile.range = cell_range(range);
    }
    !may_overflow(range)
}

/// Whether a survey would have ruled out half of these tiles, by their best cells alone.
fn survey_would_pay(scan: &Scan, group: &Small, tiles: &[Tile]) -> bool {
    let best = tiles.iter().map(|tile| tile.bound).chain(scan.leader.score()).max();
    let ruled_out = tiles.iter().filter(|tile| Some(tile.range.bound(group.size)) <= best);
    2 * ruled_out.count() >= tiles.len()
}

/// A window on the block's cells. If the kernel would read past their start or end, it is a window
/// on a copy, with zeros there.
fn window<'a>(
    cells: &'a [i16],
    width: usize,
    reach: Reach,
    anchors: Rect,
    stage: &'a mut Stage<i16>,
) -> Window<'a, i16> {
    let (rows, columns) = (anchors.size()[0].next_multiple_of(STEP_ROWS), anchors.size()[1]);
    let origin = anchors.start[0] * width + anchors.start[1];
    let before = reach.up * width + reach.left;
    let height = reach.up + rows + reach.down;
    let span = reach.left + columns.next_multiple_of(i16::WIDEST) + reach.right;
    if before <= origin && origin - before + (height - 1) * width + span <= cells.len() {
        return Window { lanes: cells, origin, stride: width, rows, columns };
    }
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
