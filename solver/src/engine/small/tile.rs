//! Cuts a block's anchors into tiles, and gives each its first bound: no placement of k cells beats
//! k times the best cell within reach.

use std::cmp::Ordering;

use polysum_grid::Rect;
use polysum_grid::error::Result;

use crate::engine::score::{CellRange, Score};

use super::group::Small;
use super::window::TILE_COLUMNS;
use crate::engine::block::Point;
use crate::engine::scan::Scan;
use crate::engine::survey::TileRow;

/// The rows between two tiles are surveyed and staged twice, so tall tiles pay.
const TILE_ROWS: usize = 32;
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
    for anchors in scan.block.own.split([TILE_ROWS, SIDE_BY_SIDE * TILE_COLUMNS]) {
        let reach = group.reach;
        scan.survey(TileRow { anchors, step: TILE_COLUMNS, reach }, &mut |anchors, range| {
            let first = scan.block.locate(scan.block.reached(anchors, reach).start);
            tiles.push(Tile { anchors, range, bound: range.bound(group.size), first });
        })?;
    }
    Ok(())
}
