//! Hands a block to the engine that suits each group of a set.

use polysum_grid::error::{self, Flag, Remedy, Result};
use polysum_grid::{Cells, Error, ErrorKind};
use polysum_plan::Reach;

use super::block::{Block, RowSpan, spans_of};
use super::goal::{Goal, Method};
use super::leader::{Candidate, Leader};
use super::scan::Scan;
use super::score::{CellRange, Score};
use super::set::Set;
use super::{classic, large, small};

/// What to search for. [`Engine::new`] has checked that the method knows the set.
#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub set: &'a Set,
    pub goal: Goal,
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn new(set: &'a Set, goal: Goal) -> Result<Self> {
        if goal.method != Method::Unrolled && !set.pieces.are_tetrominoes() {
            let why = "the window and dfs methods know only the free tetrominoes";
            return Err(error::with_remedy(
                ErrorKind::Options,
                why,
                Remedy::LeaveOut(Flag::Method),
            ));
        }
        let sizes = || set.pieces.shapes.iter().map(|shape| shape.cells().len());
        if goal.mean && goal.zero {
            return Err(error::new(
                ErrorKind::Options,
                "a mean avoids holes, so they cannot count as zero",
            ));
        } else if goal.mean && sizes().min() != sizes().max() {
            return Err(error::new(
                ErrorKind::Options,
                "a mean needs shapes of one size, or the smallest would win",
            ));
        }
        Ok(Self { set, goal: Goal { mean: goal.mean && set.has_circles_of_many_sizes(), ..goal } })
    }

    /// The better of `leader` and the best placement that is anchored in the block's own cells.
    pub(super) fn search(self, block: &Block, mut leader: Leader) -> Result<Leader> {
        if !self.goal.zero {
            leader = self.search_small(block, leader)?;
        } else if !self.set.small.is_empty() {
            // Copying a part at a time keeps the copy in the cache.
            let mut copy = Cells::default();
            for own in block.own.split([128, 2048]) {
                let part =
                    Block { own, ..*block }.surroundings(self.small_reach(), true, None, &mut copy);
                leader = self.search_small(&part, leader)?;
            }
        }
        let mut scan = self.scan(block, leader);
        large::search(&mut scan, &self.set.large)?;
        Ok(scan.leader)
    }

    /// Does the same for the small shapes alone, which avoid the block's holes.
    #[inline]
    pub(super) fn search_small(self, block: &Block, leader: Leader) -> Result<Leader> {
        let mut scan = self.scan(block, leader);
        match self.goal.method {
            Method::Unrolled => small::search(&mut scan, &self.set.small)?,
            Method::Window | Method::Dfs => classic::search(&mut scan, self.set.reach)?,
        }
        Ok(scan.leader)
    }

    #[inline]
    pub(super) fn scan(self, block: &'a Block, leader: Leader) -> Scan<'a> {
        Scan { pieces: &self.set.pieces, goal: self.goal, block, leader }
    }

    /// The rows and columns that a block needs around its own.
    #[inline]
    pub fn reach(self) -> Reach {
        if self.goal.zero { self.set.reach.union(self.small_reach()) } else { self.set.reach }
    }

    /// How far small shapes reach from the cells that a block owns: from an anchor, or from the
    /// middle of a box if holes are zero.
    pub(super) fn small_reach(self) -> Reach {
        let reach =
            self.set.small.iter().fold(Reach::default(), |reach, group| reach.union(group.reach));
        let (up, left) =
            ((reach.up + reach.down).div_ceil(2), (reach.left + reach.right).div_ceil(2));
        if self.goal.zero { Reach { up, down: up, left, right: left } } else { reach }
    }

    /// The worst and the best cell of a block, unless all are holes. It refuses what a search refuses.
    pub fn survey(self, block: &Block) -> Result<Option<CellRange>> {
        self.scan(block, Leader::default()).survey_block()
    }

    /// A score that no small shape beats in the block, or `None` if it holds nothing but holes.
    pub(super) fn small_bound(self, block: &Block) -> Result<Option<Score>> {
        let bound =
            |range: CellRange| self.set.small.iter().map(|group| range.bound(group.size)).max();
        Ok(self.survey(block)?.and_then(bound))
    }

    /// The cells of a block that a placement covers, in the block's rows and columns.
    pub fn covered(
        self,
        Candidate { first, orientation, .. }: Candidate,
        block: &Block,
    ) -> Vec<RowSpan> {
        let Ok(group) = self.set.large.binary_search_by_key(&orientation, |it| it.orientation)
        else {
            let cells = self.set.pieces.placed(orientation, first).cells();
            return spans_of(cells.filter_map(|cell| block.find(cell))).collect();
        };
        let group = &self.set.large[group];
        let anchor =
            [0, 1].map(|axis| (first[axis] - group.to_first[axis] - block.origin[axis]) as usize);
        group.footprint.placed(anchor, block.size())
    }

    /// The error for a grid of this size in which no placement was found.
    pub fn no_placement(self, size @ [rows, columns]: [usize; 2]) -> Error {
        let mut spans = self.set.pieces.shapes.iter().map(polysum_plan::Polyomino::span);
        let (what, fits, obstacle) = if spans.len() > 0 {
            ("shape", spans.any(|span| span[0] <= rows && span[1] <= columns), "a hole")
        } else {
            let fits =
                self.set.large.iter().any(|circle| !circle.footprint.inside(size).is_empty());
            ("circle", fits, "a hole or crossing its edge")
        };
        let holes = if fits { format!(" without covering {obstacle}") } else { String::new() };
        let why = format!("no {what} fits on this {rows}×{columns} grid{holes}");
        if self.goal.zero || rows * columns == 0 {
            return error::new(ErrorKind::NoPlacement, why);
        }
        error::with_remedy(ErrorKind::NoPlacement, why, Remedy::HolesAsZero)
    }
}
