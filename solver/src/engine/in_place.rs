//! Bounds tiles of small integers with the kernel itself, which reads them where they lie.
//!
//! On noise every tile has a large cell, so a survey would rule out nothing, and staging would cost
//! nearly as much as the sums. Here the kernel also sums shapes that wrap from the end of one row
//! to the start of the next. That can only raise a tile's largest sum, so it is still a bound.

use polysum_read::{Value, View};

use super::patch::Patch;
use super::scan::Scan;
use super::small::Stage;
use super::tile::{SIDE_BY_SIDE, Tile, layout};
use crate::kernel::{Lane, PADDING, STEP_ROWS, STRIDE, Window};
use crate::set::{Group, Small};

/// In a block of fewer cells, the best tile is most of the work, and it has to be staged anyway.
const LEAST_CELLS: usize = 8192;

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
    let applies = cells.len() >= LEAST_CELLS && !scan.goal.minimum && small.guide.is_none();
    let Some(sweep) = small.kernel.in_place().filter(|_| applies) else { return false };

    // The kernel reports the range of the anchors. The rows beyond them are few.
    let beyond = [&cells[..block.own.start * block.width], &cells[block.own.end * block.width..]];
    let mut range = [i16::MAX, i16::MIN];
    for cells in beyond {
        range = cells.iter().fold(range, |[low, high], &cell| [low.min(cell), high.max(cell)]);
    }
    let size = small.size as i16;
    let (mut best, mut hopeless) = (i16::MIN, 0);
    tiles.clear();
    let (anchors, tile_size) = layout(block, group);
    // Wide rows come from memory, which is quickest if only a few are read at a time.
    let rows_at_once = if block.width > 4 * tile_size[1] { STEP_ROWS } else { tile_size[0] };
    for band in anchors.cut([tile_size[0], SIDE_BY_SIDE * tile_size[1]]) {
        // For each tile, its largest sum and its largest anchor.
        let mut largest = [[i16::MIN; 2]; SIDE_BY_SIDE];
        for rows in band.cut([rows_at_once, block.width]) {
            for (part, largest) in rows.cut(tile_size).zip(&mut largest) {
                let (sum, [low, high]) =
                    sweep(scan.goal.level, &window(cells, block.width, small, part, stage));
                *largest = [largest[0].max(sum), largest[1].max(high)];
                range = [range[0].min(low), range[1].max(high)];
            }
        }
        // Sums may have overflowed. A hole is the lowest integer, so it ends up here too.
        if range[0] <= i16::MIN / size || range[1] > i16::MAX / size {
            return false;
        }
        for (anchors, [sum, high]) in band.cut(tile_size).zip(largest) {
            let first = block.frame.locate(anchors.grown(small.reach, block).start);
            let [bound, by_cells] = [sum, size * high].map(|score| Value::Integer(score.into()));
            best = best.max(sum);
            hopeless +=
                usize::from(size * high <= best || !scan.leader.could_lose_to(by_cells, first));
            tiles.push(Tile { anchors, range: [bound; 2], bound, first });
        }
        if hopeless > 4 + tiles.len() / 2 {
            return false;
        }
    }
    // Only now is the range known of all the cells that a tile reaches.
    for tile in tiles {
        tile.range = range.map(|cell| Value::Integer(cell.into()));
    }
    true
}

/// The cells themselves, or a copy with zeros around it where the kernel would read past an end.
fn window<'a>(
    cells: &'a [i16],
    width: usize,
    Small { reach, .. }: &Small,
    anchors: Patch,
    stage: &'a mut Stage<i16>,
) -> Window<'a, i16> {
    let [rows, columns] = anchors.size();
    let rows = rows.next_multiple_of(STEP_ROWS);
    let origin = anchors.start[0] * width + anchors.start[1];
    let (before, span) = (
        reach.up * width + reach.left,
        reach.left + columns.next_multiple_of(i16::WIDEST) + reach.right,
    );
    let height = reach.up + rows + reach.down;
    if origin >= before && origin - before + (height - 1) * width + span <= cells.len() {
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
