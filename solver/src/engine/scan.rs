//! One search of one block: what every step of either engine needs, and the leader that it improves.

use polysum_grid::{Rect, Value, View};

use super::block::{Block, Padding, Point};
use super::goal::Goal;
use super::leader::{Candidate, Leader};
use super::pieces::Pieces;
use super::score::{Score, exact_sum};

pub(crate) struct Scan<'a> {
    pub pieces: &'a Pieces,
    pub goal: Goal,
    pub block: &'a Block<'a>,
    pub leader: Leader,
}

impl Scan<'_> {
    #[inline]
    pub fn candidate(&self, orientation: usize, first: Point, score: Score) -> Candidate {
        Candidate { score, first, rank: self.pieces.ranks[orientation], orientation }
    }

    /// Makes a nominee: a candidate whose score is only a `bound`. Returns `None` if even that
    /// score would not lead, or if the placement does not count.
    #[inline]
    pub fn nominee(&self, orientation: usize, first: Point, bound: Score) -> Option<Candidate> {
        let nominee = self.candidate(orientation, first, bound);
        (self.leader.would_lose_to(nominee) && self.allows(orientation, first)).then_some(nominee)
    }

    /// Whether a placement counts. On a padded copy, some lie too far beyond the grid's edge.
    #[inline]
    fn allows(&self, orientation: usize, first: Point) -> bool {
        self.block.padding.is_none_or(|Padding { middles, grid }| {
            let is_in =
                |part: Rect, cell| self.block.find(cell).is_some_and(|it| part.contains(it));
            let placed = self.pieces.placed(orientation, first);
            is_in(middles, placed.middle()) && placed.cells().any(|cell| is_in(grid, cell))
        })
    }

    /// Sums a nominee exactly, and offers it to the leader. The nominee must cover no hole.
    pub fn decide(&mut self, nominee: Candidate) {
        let cells = self.pieces.placed(nominee.orientation, nominee.first).cells();
        let places = cells.map(|cell| self.block.index(cell));
        let sum = match self.block.cells {
            View::I16(cells) => Value::Integer(places.map(|place| i64::from(cells[place])).sum()),
            View::I32(cells) => Value::Integer(places.map(|place| i64::from(cells[place])).sum()),
            View::I64(cells) => Value::Integer(places.map(|place| cells[place]).sum()),
            View::F32(cells) => Value::Decimal(exact_sum(places.map(|place| cells[place].into()))),
            View::F64(cells) => Value::Decimal(exact_sum(places.map(|place| cells[place]))),
        };
        self.leader.offer(Candidate { score: Score::of(sum, self.goal.minimum), ..nominee });
    }
}
