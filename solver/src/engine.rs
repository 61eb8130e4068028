//! Finds the best placement in one block, while summing as few placements as it can.
//!
//! The block's anchors are cut into tiles. Each tile gets a bound, which no placement in it beats,
//! and only the tiles whose bound could beat the leader go on to a kernel. Kernels see rounded
//! cells, so they only nominate placements. The exact sum in [`Scan::offer`] decides among those.

mod classic;
mod in_place;
mod large;
mod nominate;
mod patch;
mod scale;
mod scan;
mod small;
mod stage;
mod survey;
mod tile;

use std::cell::RefCell;

use polysum_grid::error::{self, Result};
use polysum_grid::{Error, ErrorKind, Value};

use crate::block::{Block, Extent, Overlap};
use crate::goal::{Goal, Method};
use crate::leader::{Candidate, Leader};
use crate::number::Number;
use crate::orientation::Orientation;
use crate::placement::Placement;
use crate::score::{compare, negated_if};
use crate::set::{Group, Set};
use patch::Patch;
use scan::Scan;
use stage::Stage;
use tile::Tile;

/// Sorting more tiles than this would cost more in cache misses than it saves.
const MOST_SORTED: usize = 64;
/// The most tiles for which a thread keeps memory between searches.
const MOST_KEPT: usize = 1024;

pub(crate) struct Engine<'a> {
    set: &'a Set,
    /// Stands in for the set's own groups on a grid that is stored column by column.
    transposed_groups: Option<Vec<Group>>,
    goal: Goal,
}

type Buffers = (Vec<Tile>, Stage<i16>);

thread_local! {
    /// Kept between searches, so that one on a small board allocates only its result.
    static BUFFERS: RefCell<Buffers> = const { RefCell::new((Vec::new(), Stage::EMPTY)) };
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn new(set: &'a Set, goal: Goal) -> Result<Self> {
        if goal.method != Method::Unrolled && !set.is_tetrominoes() {
            let why =
                "the window and dfs methods know only the free tetrominoes; leave out --method";
            return Err(error::new(ErrorKind::Options, why));
        }
        Ok(Self { set, transposed_groups: None, goal })
    }

    /// Prepares for a grid that is stored column by column.
    pub fn transpose(&mut self) {
        self.transposed_groups = Some(self.set.transposed_groups());
    }

    fn groups(&self) -> &[Group] {
        self.transposed_groups.as_deref().unwrap_or(&self.set.groups)
    }

    /// The rows that a block needs to hold every placement that is anchored in its own.
    #[inline]
    pub fn overlap(&self) -> Overlap {
        let reaches = self.groups().iter().map(Group::reach);
        reaches.fold(Overlap::NONE, |overlap, reach| Overlap {
            above: overlap.above.max(reach.up),
            below: overlap.below.max(reach.down),
        })
    }

    pub fn orientations(&self) -> &[Orientation] {
        &self.set.orientations
    }

    /// A score that no placement in the block beats, unless it holds nothing but holes.
    pub fn bound(&self, block: &Block) -> Result<Option<Value>> {
        let scan = Scan { set: self.set, goal: self.goal, block, leader: Leader::default() };
        let Some([_, top]) = scan.survey_rows(Patch::whole(block))? else { return Ok(None) };
        let bounds = self.groups().iter().map(|group| tile::times(group.size(), top));
        Ok(bounds.max_by(|a, b| compare(*a, *b)))
    }

    /// The better of `leader` and the best placement that is anchored in the block's own rows.
    pub fn search(&self, block: &Block, leader: Leader) -> Result<Leader> {
        let mut scan = Scan { set: self.set, goal: self.goal, block, leader };
        if self.goal.method != Method::Unrolled {
            classic::search(&mut scan, self.groups()[0].reach())?;
            return Ok(scan.leader);
        }
        let kept =
            BUFFERS.try_with(|buffers| self.search_with(&mut scan, &mut buffers.borrow_mut()));
        // A thread that is ending has already dropped its buffers.
        kept.unwrap_or_else(|_| self.search_with(&mut scan, &mut Buffers::default()))?;
        Ok(scan.leader)
    }

    fn search_with(&self, scan: &mut Scan, (tiles, stage): &mut Buffers) -> Result<()> {
        let mut tables = None;
        for group in self.groups() {
            if !in_place::bound_tiles(scan, group, stage, tiles) {
                tile::bound_by_cells(scan, group, tiles)?;
            }
            best_first(scan, tiles, |scan, tile| match group {
                Group::Small(group) => {
                    small::search(scan, group, tile, stage);
                    Ok(())
                }
                Group::Large(group) => {
                    large::search(scan, group, tile, tables.get_or_insert_default())
                }
            })?;
        }
        tiles.clear();
        tiles.shrink_to(MOST_KEPT);
        Ok(())
    }

    /// The rows and columns that a candidate spans.
    pub fn extent(&self, Candidate { first: [top, column], orientation, .. }: Candidate) -> Extent {
        let orientation = &self.set.orientations[orientation];
        let left = column - orientation.cells()[0][1];
        [top..top + orientation.height(), left..left + orientation.width()]
    }

    /// What the caller gets for a candidate. If the grid has a `decimal`, so does the sum.
    #[inline]
    pub fn placement(&self, candidate: Candidate, decimal: bool) -> Result<Placement> {
        let Candidate { score, first, orientation, .. } = candidate;
        let sum = match negated_if(self.goal.minimum, score) {
            sum if !decimal => sum,
            sum if sum.to_f64().is_finite() => Value::Decimal(sum.to_f64()),
            _ => {
                let why = format!(
                    "the sum at cell {first:?} overflows an f64; \
                     scale the grid down, or pass --nodata if such cells are missing"
                );
                return Err(error::new(ErrorKind::Limit, why));
            }
        };
        let own = &self.set.orientations[orientation];
        let (shape, cells) = (own.shape.clone(), own.placed(first).collect());
        Ok(Placement { sum: Number(sum), shape, orientation, cells })
    }

    /// The error for a grid in which no placement was found.
    pub fn no_placement(&self, [rows, columns]: [usize; 2]) -> Error {
        let fits = self.orientations().iter().any(|o| o.height() <= rows && o.width() <= columns);
        let holes = if fits { " without covering a hole" } else { "" };
        let why = format_args!("no shape fits on this {rows}×{columns} grid{holes}");
        error::new(ErrorKind::NoPlacement, why)
    }
}

/// Searches the tiles that could beat the leader, starting with the one whose bound is best.
fn best_first(
    scan: &mut Scan,
    tiles: &mut Vec<Tile>,
    mut search: impl FnMut(&mut Scan, &Tile) -> Result<()>,
) -> Result<()> {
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
