//! Cuts a block's anchors into tiles, and gives each its first bound: no placement of k cells beats
//! k times the best cell within reach.

use std::cmp::Ordering;

use polysum_grid::Rect;
use polysum_grid::error::Result;

use crate::engine::score::{CellRange, Score};

use super::group::Small;
use super::window::TILE_COLUMNS;
use crate::engine::block::{Block, Point};
use crate::engine::scan::Scan;
use crate::engine::survey::TileRow;

const TILE_ROWS: usize = 16;
/// The most tiles that are surveyed together.
const SIDE_BY_SIDE: usize = 16;

pub(super) struct Tile {
    pub anchors: Rect,
    /// It takes in every cell within reach.
    pub range: CellRange,
    /// No placement that is anchored here scores more.
    pub bound: Score,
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
            tiles.push(Tile { anchors, range, bound: range.bound(group.size), first });
        })?;
    }
    Ok(())
}

/// The rows and columns of a tile. A board that is a little too tall for one is quicker in one than
/// in two.
pub(super) fn tile_size(block: &Block) -> [usize; 2] {
    [if block.own.size()[0] < 2 * TILE_ROWS { 2 * TILE_ROWS } else { TILE_ROWS }, TILE_COLUMNS]
}
