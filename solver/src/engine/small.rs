//! Places shapes of up to 64 cells, such as a tetromino.
//!
//! Every orientation of one size is hung on the same cell, its *anchor*, so that one kernel can give
//! an anchor the largest sum of all of them. The anchors are cut into tiles of up to 32×256:
//!
//! 1. A [`tile`] gets a bound from its best cell, or from a kernel that reads it [`in_place`].
//! 2. The most promising tile goes first, and any other only if its bound could beat the leader.
//! 3. [`search_tile`] writes its lanes to a [`stage`], and runs the [`kernel`]. That is the macro's
//!    [`unrolled`] code, or for shapes that were not compiled, a [`program`] in an [`interpreter`].
//! 4. [`nominate`] finds the placements behind the best sums, and has them summed exactly.

mod group;
mod in_place;
mod interpreter;
mod kernel;
mod lane;
mod nominate;
mod program;
mod search_tile;
mod stage;
mod tile;
pub(crate) mod unrolled;
mod window;

use std::cell::RefCell;

use polysum_grid::error::Result;

use super::scan::Scan;
pub(crate) use group::Small;
use nominate::Recent;
use stage::Stage;
use tile::Tile;
#[cfg(feature = "read")]
pub(crate) use window::STEP_ROWS;

/// The most tiles for which a thread keeps memory between searches.
const MOST_KEPT_TILES: usize = 1024;

type Buffers = (Vec<Tile>, Stage<i16>);

thread_local! {
    /// Kept between searches, so that a search of a small board allocates nothing.
    static BUFFERS: RefCell<Buffers> = const { RefCell::new((Vec::new(), Stage::EMPTY)) };
}

/// Offers the leader the best placement of any group.
#[inline]
pub(super) fn search(scan: &mut Scan, groups: &[Small]) -> Result<()> {
    let kept = BUFFERS.try_with(|buffers| search_groups(scan, groups, &mut buffers.borrow_mut()));
    // A thread that is ending has already dropped its buffers.
    kept.unwrap_or_else(|_| search_groups(scan, groups, &mut Buffers::default()))
}

fn search_groups(scan: &mut Scan, groups: &[Small], (tiles, stage): &mut Buffers) -> Result<()> {
    for group in groups {
        if !in_place::bound_tiles(scan, group, stage, tiles) {
            tile::bound_by_cells(scan, group, tiles)?;
        }
        let mut searched = Recent::default();
        best_first(scan, tiles, |scan, tile| {
            if searched.is_new(tile.bound, tile.anchors, scan.block, group.reach) {
                search_tile::search(scan, group, tile, stage);
            }
        });
    }
    tiles.clear();
    tiles.shrink_to(MOST_KEPT_TILES);
    Ok(())
}

/// Searches the tiles that could beat the leader, starting with the one whose bound is best.
fn best_first(scan: &mut Scan, tiles: &mut Vec<Tile>, mut search: impl FnMut(&mut Scan, &Tile)) {
    /// Taking more tiles than this out of order would cost more in cache misses than it saves.
    const MOST_SORTED: usize = 64;
    let could_lead = |scan: &Scan, tile: &Tile| scan.leader.could_lose_to(tile.bound, tile.first);
    let best = (0..tiles.len()).min_by(|&a, &b| tiles[a].order(&tiles[b]));
    if let Some(best) = best.filter(|&best| could_lead(scan, &tiles[best])) {
        search(scan, &tiles.remove(best));
    }
    tiles.retain(|tile| could_lead(scan, tile));
    if tiles.len() <= MOST_SORTED {
        tiles.sort_unstable_by(Tile::order);
    }
    for tile in tiles {
        if could_lead(scan, tile) {
            search(scan, tile);
        }
    }
}
