//! Cuts a block's anchors into tiles, and gives each its first bound: no placement of k cells beats
//! k times the best cell within reach.

use std::cmp::Ordering;

use polysum_grid::error::Result;
use polysum_grid::{Rect, Value};

use super::scan::Scan;
use super::survey::TileRow;
use crate::block::{Block, Point};
use crate::kernel::TILE_COLUMNS;
use crate::set::Small;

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
    pub first: Point,
}

impl Tile {
    /// Puts the more promising tile first.
    pub fn order(&self, other: &Self) -> Ordering {
        let by_bound = other.bound.to_f64().total_cmp(&self.bound.to_f64());
        by_bound.then(self.first.cmp(&other.first))
    }
}

/// Replaces `tiles` with those of the block, leaving out any that reach nothing but holes.
pub(super) fn bound_by_cells(scan: &Scan, group: &Small, tiles: &mut Vec<Tile>) -> Result<()> {
    tiles.clear();
    let (anchors, mut size) = (scan.block.own, tile_size(scan.block));
    if scan.block.width > 4 * TILE_COLUMNS {
        // The rows between two tiles are read twice. On a wide grid they have left the L1 cache by
        // then, so taller tiles pay.
        size[0] = size[0].max(2 * TILE_ROWS);
    }
    for anchors in anchors.split([size[0], SIDE_BY_SIDE * size[1]]) {
        let reach = group.reach;
        scan.survey(TileRow { anchors, step: size[1], reach }, &mut |anchors, range| {
            let first = scan.block.locate(scan.block.reached(anchors, reach).start);
            tiles.push(Tile { anchors, range, bound: sum_of_copies(group.size, range[1]), first });
        })?;
    }
    Ok(())
}

/// The rows and columns of a tile. A board that is a little too tall for one is quicker in one than
/// in two.
pub(super) fn tile_size(block: &Block) -> [usize; 2] {
    [if block.own.size()[0] < 2 * TILE_ROWS { 2 * TILE_ROWS } else { TILE_ROWS }, TILE_COLUMNS]
}

/// The exact sum of `size` equal cells, rounded as any sum is.
pub(super) fn sum_of_copies(size: usize, cell: Value) -> Value {
    match cell {
        Value::Integer(integer) => Value::Integer(size as i64 * integer),
        Value::Decimal(decimal) => Value::Decimal(size as f64 * decimal + 0.0),
    }
}
