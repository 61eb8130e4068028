//! Cuts a block's anchors into tiles, and gives each its first bound: no placement of k cells beats
//! k times the best cell within reach.

use std::cmp::Ordering;

use polysum_grid::error::Result;
use polysum_grid::{Rect, Value};

use super::scan::Scan;
use super::survey::TileRow;
use crate::block::Block;
use crate::kernel::TILE_COLUMNS;
use crate::set::Group;

const TILE_ROWS: usize = 16;
/// The most tiles that are surveyed together.
const SIDE_BY_SIDE: usize = 16;

pub(super) struct Tile {
    pub anchors: Rect,
    /// As scores, no cell within reach is worse than the first or better than the second.
    pub range: [Value; 2],
    /// No placement that is anchored here scores more.
    pub bound: Value,
    /// No placement that is anchored here starts before this cell of the grid.
    pub first: [usize; 2],
}

impl Tile {
    /// Puts the more promising tile first.
    pub fn order(&self, other: &Self) -> Ordering {
        let by_bound = other.bound.to_f64().total_cmp(&self.bound.to_f64());
        by_bound.then(self.first.cmp(&other.first))
    }
}

/// Replaces `tiles` with those of the block, leaving out any that reach nothing but holes.
pub(super) fn bound_by_cells(scan: &Scan, group: &Group, tiles: &mut Vec<Tile>) -> Result<()> {
    tiles.clear();
    let (anchors, mut size) = layout(scan.block, group);
    if scan.block.width > 4 * TILE_COLUMNS {
        // The rows between two tiles are read twice. On a wide grid they have left the L1 cache by
        // then, so taller tiles pay.
        size[0] = size[0].max(2 * TILE_ROWS);
    }
    for anchors in anchors.split([size[0], SIDE_BY_SIDE * size[1]]) {
        let reach = group.reach();
        scan.survey(TileRow { anchors, step: size[1], reach }, &mut |anchors, range| {
            let first = scan.block.locate(scan.block.reached(anchors, reach).start);
            tiles.push(Tile {
                anchors,
                range,
                bound: sum_of_copies(group.size(), range[1]),
                first,
            });
        })?;
    }
    Ok(())
}

/// The anchors to search, and the rows and columns of a tile.
pub(super) fn layout(block: &Block, group: &Group) -> (Rect, [usize; 2]) {
    let mut anchors = block.own;
    let size = match group {
        // A board that is a little too tall for one tile is quicker in one than in two.
        Group::Small(_) if block.own.size()[0] < 2 * TILE_ROWS => [2 * TILE_ROWS, TILE_COLUMNS],
        Group::Small(_) => [TILE_ROWS, TILE_COLUMNS],
        Group::Large(large) => {
            let (down, right) = (large.reach.down, large.reach.right);
            anchors.end[0] = anchors.end[0].min(block.height.saturating_sub(down));
            anchors.end[1] = anchors.end[1].min(block.width.saturating_sub(right));
            // A tile is larger than the shape, so that it shares few cells with its neighbours.
            [(2 * down).clamp(128, 1024), (2 * right).clamp(256, 1024).next_multiple_of(64)]
        }
    };
    (anchors, size)
}

/// The exact sum of `size` equal cells, rounded as any sum is.
pub(super) fn sum_of_copies(size: usize, cell: Value) -> Value {
    match cell {
        Value::Integer(integer) => Value::Integer(size as i64 * integer),
        Value::Decimal(decimal) => Value::Decimal(size as f64 * decimal),
    }
}
