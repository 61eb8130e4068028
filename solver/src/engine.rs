//! Finds the best placement in one block, while summing as few placements as it can.
//!
//! The block's anchors are cut into tiles. Each tile gets a bound, which no placement in it beats,
//! and only the tiles whose bound could beat the leader go on to a kernel. Kernels see rounded
//! cells, so they only nominate placements. The exact sum in [`Scan::decide`] settles the matter.
//! That is the way for small shapes. [`large`] does the same with other bounds and another kernel.

mod classic;
mod in_place;
pub(crate) mod large;
mod nominate;
mod scale;
mod scan;
mod small;
mod stage;
mod survey;
mod tile;

use std::cell::{Cell, RefCell};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, ErrorKind, Rect, Value};
use polysum_plan::Reach;

use crate::block::{Block, Padding};
use crate::goal::{Goal, Method};
use crate::leader::{Candidate, Leader};
use crate::placement::Placement;
use crate::score::{compare, negated_if};
use crate::set::Set;
use crate::taken::Taken;
use large::{Coarse, Squares, Tables};
use scan::Scan;
use stage::Stage;
use tile::Tile;

/// How many earlier tiles, or anchors, a later one is compared with to see if it repeats one.
const REMEMBERED: usize = 4;
/// The most tiles for which a thread keeps memory between searches.
const MOST_KEPT_TILES: usize = 1024;
/// A thread keeps the tables of large shapes up to this reach, which take a few megabytes.
const MOST_KEPT_REACH: usize = 64;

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
    /// Kept too, since touching fresh memory for each block takes a tenth of the time.
    static TABLES: Cell<Tables> = Cell::default();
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

    #[inline]
    pub fn scan(self, block: &'a Block, leader: Leader) -> Scan<'a> {
        Scan { set: self.set, goal: self.goal, block, leader }
    }

    /// The rows and columns that a block needs around its own.
    #[inline]
    pub fn reach(self) -> Reach {
        if self.goal.zero { self.set.reach.union(self.small_reach()) } else { self.set.reach }
    }

    /// How far small shapes reach from the cells that a block owns: from an anchor, or from the
    /// middle of a box if holes are zero.
    fn small_reach(self) -> Reach {
        let reach =
            self.set.small.iter().fold(Reach::default(), |reach, group| reach.union(group.reach));
        let (up, left) =
            ((reach.up + reach.down).div_ceil(2), (reach.left + reach.right).div_ceil(2));
        if self.goal.zero { Reach { up, down: up, left, right: left } } else { reach }
    }

    /// The better of `leader` and the best placement that is anchored in the block's own cells.
    pub fn search(self, block: &Block, mut leader: Leader) -> Result<Leader> {
        if !self.goal.zero {
            leader = self.search_small(block, leader)?;
        } else if !self.set.small.is_empty() {
            // Copying a part at a time keeps the copy in the cache.
            let mut copy = Cells::default();
            for own in block.own.split([128, 2048]) {
                leader = self.search_small(
                    &self.copy_for_small(&Block { own, ..*block }, None, &mut copy),
                    leader,
                )?;
            }
        }
        let mut scan = self.scan(block, leader);
        if !self.set.large.is_empty() {
            let (coarse, mut tables) =
                (Coarse::new(&scan)?, TABLES.try_with(Cell::take).unwrap_or_default());
            for group in &self.set.large {
                Squares::new(&scan, group, &coarse)?.search(&mut scan, &mut tables)?;
            }
            if self.set.reach.down.max(self.set.reach.right) <= MOST_KEPT_REACH {
                _ = TABLES.try_with(|kept| kept.set(tables));
            }
        }
        Ok(scan.leader)
    }

    /// Copies what small shapes reach from the block's own cells. On the copy they only have to avoid
    /// holes: what counts as zero is a 0 there, and what is `taken` is a hole.
    pub fn copy_for_small<'c>(
        self,
        block: &Block,
        taken: Option<&Taken>,
        copy: &'c mut Cells,
    ) -> Block<'c> {
        let reach = self.small_reach();
        let (corner, size) = if self.goal.zero {
            let ([top, left], [rows, columns]) =
                (block.own.start.map(usize::cast_signed), block.own.size());
            (
                [top - reach.up as isize, left - reach.left as isize],
                [rows + 2 * reach.up, columns + 2 * reach.left],
            )
        } else {
            let reached = block.reached(block.own, reach);
            (reached.start.map(usize::cast_signed), reached.size())
        };
        let Block { holes, origin, own: all, .. } =
            block.copy_padded(corner, size, self.goal.zero, copy);
        let (part, [down, right]) = block.clip(corner, size);
        if let Some(taken) = taken {
            for (line, row) in (down..).zip(part.rows()) {
                copy.make_holes(
                    taken
                        .within(row, part.columns())
                        .map(|column| line * size[1] + right + column - part.start[1]),
                );
            }
        }
        let own = Rect::new(
            [0, 1].map(|axis| (block.own.start[axis] as isize - corner[axis]) as usize),
            block.own.size(),
        );
        let padding = self
            .goal
            .zero
            .then(|| Padding { middles: own, grid: Rect::new([down, right], part.size()) });
        let own = if self.goal.zero { all } else { own };
        Block {
            holes: holes || taken.is_some(),
            origin,
            own,
            padding,
            ..Block::new(copy.view(), size, [0, 0])
        }
    }

    /// A score that no small shape beats in the block, or `None` if it holds nothing but holes.
    pub fn small_bound(self, block: &Block) -> Result<Option<Value>> {
        let Some([_, best]) = self.scan(block, Leader::default()).survey_block()? else {
            return Ok(None);
        };
        let bounds = self.set.small.iter().map(|group| tile::sum_of_copies(group.size, best));
        Ok(bounds.max_by(|a, b| compare(*a, *b)))
    }

    /// Does what [`Engine::search`] does for the small shapes, which avoid the block's holes.
    #[inline]
    pub fn search_small(self, block: &Block, leader: Leader) -> Result<Leader> {
        let mut scan = self.scan(block, leader);
        if self.goal.method != Method::Unrolled {
            classic::search(&mut scan)?;
            return Ok(scan.leader);
        }
        let kept = BUFFERS.try_with(|buffers| search_groups(&mut scan, &mut buffers.borrow_mut()));
        // A thread that is ending has already dropped its buffers.
        kept.unwrap_or_else(|_| search_groups(&mut scan, &mut Buffers::default()))?;
        Ok(scan.leader)
    }

    /// What the caller gets for a candidate that was found in this block.
    #[inline]
    pub fn placement(
        self,
        Candidate { score, first, orientation, .. }: Candidate,
        block: &Block,
    ) -> Placement {
        let placement = Placement::new(
            negated_if(self.goal.minimum, score),
            &self.set.orientations,
            orientation,
            first,
        );
        match self.set.circle() {
            Some(circle) => placement
                .on(block, circle.footprint.placed(first.map(isize::cast_unsigned), block.size())),
            None if self.goal.zero => placement.clipped(block),
            None => placement,
        }
    }
}

fn search_groups(scan: &mut Scan, (tiles, stage): &mut Buffers) -> Result<()> {
    for group in &scan.set.small {
        if !in_place::bound_tiles(scan, group, stage, tiles) {
            tile::bound_by_cells(scan, group, tiles)?;
        }
        let (mut searched, mut count) = ([None::<(Value, Rect)>; REMEMBERED], 0);
        best_first(scan, tiles, |scan, tile| {
            let is_twin = |(bound, anchors)| {
                bound == tile.bound && scan.block.repeats([anchors, tile.anchors], group.reach)
            };
            if !searched.iter().flatten().copied().any(is_twin) {
                small::search(scan, group, tile, stage);
                (searched[count % REMEMBERED], count) =
                    (Some((tile.bound, tile.anchors)), count + 1);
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
