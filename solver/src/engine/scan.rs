//! One search of one block, and the exact sum that decides it.

use polysum_grid::{Value, View};

use crate::block::{Block, Point};
use crate::goal::Goal;
use crate::leader::{Candidate, Leader};
use crate::score::{exact_sum, negated_if};
use crate::set::Set;

pub(crate) struct Scan<'a> {
    pub set: &'a Set,
    pub goal: Goal,
    pub block: &'a Block<'a>,
    pub leader: Leader,
}

impl Scan<'_> {
    #[inline]
    pub fn candidate(&self, orientation: usize, first: Point, score: Value) -> Candidate {
        Candidate { score, first, rank: self.set.ranks[orientation], orientation }
    }

    /// Makes a nominee: a candidate whose score is only a `bound`. Returns `None` if even that
    /// score would not lead, or if the placement does not count.
    #[inline]
    pub fn nominee(&self, orientation: usize, first: Point, bound: Value) -> Option<Candidate> {
        let nominee = self.candidate(orientation, first, bound);
        (self.leader.would_lose_to(nominee)
            && self.block.allows(&self.set.orientations[orientation], first))
        .then_some(nominee)
    }

    /// Sums a nominee exactly, and offers it to the leader. The nominee must cover no hole.
    pub fn decide(&mut self, nominee: Candidate) {
        let cells = self.set.orientations[nominee.orientation].placed(nominee.first);
        let places = cells.map(|cell| self.block.index(cell));
        let sum = match self.block.cells {
            View::I16(cells) => Value::Integer(places.map(|place| i64::from(cells[place])).sum()),
            View::I32(cells) => Value::Integer(places.map(|place| i64::from(cells[place])).sum()),
            View::I64(cells) => Value::Integer(places.map(|place| cells[place]).sum()),
            View::F32(cells) => Value::Decimal(exact_sum(places.map(|place| cells[place].into()))),
            View::F64(cells) => Value::Decimal(exact_sum(places.map(|place| cells[place]))),
        };
        self.leader.offer(Candidate { score: negated_if(self.goal.minimum, sum), ..nominee });
    }
}
