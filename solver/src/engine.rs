//! Finds the best placement in one block, while summing as few placements as it can.
//!
//! The block's anchors are cut into tiles. Each tile gets a bound, which no placement in it beats,
//! and only the tiles whose bound could beat the leader go on to a kernel. Kernels see rounded
//! cells, so they only nominate placements. The exact sum in [`Scan::decide`] settles the matter.

mod classic;
mod in_place;
mod large;
mod nominate;
mod scale;
mod scan;
mod small;
mod stage;
mod survey;
mod tile;

use std::cell::RefCell;

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Value};

use crate::block::Block;
use crate::goal::{Goal, Method};
use crate::leader::Leader;
use crate::score::compare;
use crate::set::{Group, Set};
use scan::Scan;
use stage::Stage;
use tile::Tile;

/// The most tiles for which a thread keeps memory between searches.
const MOST_KEPT_TILES: usize = 1024;

/// What to search for. [`Engine::new`] has checked that the method knows the set.
#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub set: &'a Set,
    pub goal: Goal,
}

type Buffers = (Vec<Tile>, Stage<i16>);

thread_local! {
    /// Kept between searches, so that a search of a small board allocates nothing.
    static BUFFERS: RefCell<Buffers> = const { RefCell::new((Vec::new(), Stage::EMPTY)) };
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn new(set: &'a Set, goal: Goal) -> Result<Self> {
        if goal.method != Method::Unrolled && !set.is_tetrominoes() {
            let cure =
                if goal.names_flags { "leave out --method" } else { "use the default method" };
            let why = format!("the window and dfs methods know only the free tetrominoes; {cure}");
            return Err(error::new(ErrorKind::Options, why));
        }
        Ok(Self { set, goal })
    }

    /// The block's worst and best cell, as scores, or `None` if it holds nothing but holes.
    pub fn range(self, block: &Block) -> Result<Option<[Value; 2]>> {
        Scan { set: self.set, goal: self.goal, block, leader: Leader::default() }.survey_block()
    }

    /// A score that no placement in the block beats, or `None` if it holds nothing but holes.
    pub fn bound(self, block: &Block) -> Result<Option<Value>> {
        let Some([_, best]) = self.range(block)? else { return Ok(None) };
        let bounds = self.set.groups.iter().map(|group| tile::sum_of_copies(group.size(), best));
        Ok(bounds.max_by(|a, b| compare(*a, *b)))
    }

    /// The better of `leader` and the best placement that is anchored in the block's own cells.
    pub fn search(self, block: &Block, leader: Leader) -> Result<Leader> {
        let mut scan = Scan { set: self.set, goal: self.goal, block, leader };
        if self.goal.method != Method::Unrolled {
            classic::search(&mut scan)?;
            return Ok(scan.leader);
        }
        let kept = BUFFERS.try_with(|buffers| search_groups(&mut scan, &mut buffers.borrow_mut()));
        // A thread that is ending has already dropped its buffers.
        kept.unwrap_or_else(|_| search_groups(&mut scan, &mut Buffers::default()))?;
        Ok(scan.leader)
    }
}

fn search_groups(scan: &mut Scan, (tiles, stage): &mut Buffers) -> Result<()> {
    let mut tables = None;
    for group in &scan.set.groups {
        if !in_place::bound_tiles(scan, group, stage, tiles) {
            tile::bound_by_cells(scan, group, tiles)?;
        }
        best_first(scan, tiles, |scan, tile| match group {
            Group::Small(group) => {
                small::search(scan, group, tile, stage);
                Ok(())
            }
            Group::Large(group) => large::search(scan, group, tile, tables.get_or_insert_default()),
        })?;
    }
    tiles.clear();
    tiles.shrink_to(MOST_KEPT_TILES);
    Ok(())
}

/// Searches the tiles that could beat the leader, starting with the one whose bound is best.
fn best_first(
    scan: &mut Scan,
    tiles: &mut Vec<Tile>,
    mut search: impl FnMut(&mut Scan, &Tile) -> Result<()>,
) -> Result<()> {
    /// Taking more tiles than this out of order would cost more in cache misses than it saves.
    const MOST_SORTED: usize = 64;
    let could_lead = |scan: &Scan, tile: &Tile| scan.leader.could_lose_to(tile.bound, tile.first);
    let best = (0..tiles.len()).min_by(|&a, &b| tiles[a].order(&tiles[b]));
    if let Some(best) = best.filter(|&best| could_lead(scan, &tiles[best])) {
        search(scan, &tiles.remove(best))?;
    }
    tiles.retain(|tile| could_lead(scan, tile));
    if tiles.len() <= MOST_SORTED {
        tiles.sort_unstable_by(Tile::order);
    }
    for tile in tiles {
        if could_lead(scan, tile) {
            search(scan, tile)?;
        }
    }
    Ok(())
}
