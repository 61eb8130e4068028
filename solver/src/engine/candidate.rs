//! The best placement so far, and the rule for ties.

use crate::error::{self, Error, ErrorKind};
use crate::number::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    /// The sum, negated in a search for the minimum, so that more is always better.
    pub score: Value,
    /// In row-major order.
    pub cells: Vec<[usize; 2]>,
}

/// Keeps the best candidate that it is offered, whatever their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leader(Option<Candidate>);

impl Leader {
    /// Whether a placement with this score, and a first cell no earlier than this, could lead.
    pub fn could_lose_to(&self, score: Value, first: [usize; 2]) -> bool {
        self.0
            .as_ref()
            .is_none_or(|own| score > own.score || (score == own.score && first <= own.cells[0]))
    }

    /// Returns whether the candidate took the lead.
    pub fn offer(&mut self, candidate: Candidate) -> bool {
        let leads = (self.0.as_ref())
            .is_none_or(|own| (candidate.score, &own.cells) > (own.score, &candidate.cells));
        if leads {
            self.0 = Some(candidate);
        }
        leads
    }

    /// Returns whether the other's candidate took the lead.
    pub fn merge(&mut self, other: Self) -> bool {
        other.0.is_some_and(|candidate| self.offer(candidate))
    }

    pub fn cells(&self) -> &[[usize; 2]] {
        self.0.as_ref().map_or(&[], |own| &own.cells)
    }

    pub fn into_candidate(self) -> Option<Candidate> {
        self.0
    }
}

/// Where a block lies in the grid.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub top: usize,
    /// Whether the block's rows are the grid's columns.
    pub transposed: bool,
}

impl Frame {
    /// The grid's `[row, column]` for a cell of the block.
    pub fn locate(self, [row, column]: [usize; 2]) -> [usize; 2] {
        if self.transposed { [column, self.top + row] } else { [self.top + row, column] }
    }

    pub fn candidate(self, score: Value, mut cells: Vec<[usize; 2]>) -> Candidate {
        for cell in &mut cells {
            *cell = self.locate(*cell);
        }
        cells.sort_unstable();
        Candidate { score, cells }
    }

    /// An error about the cell at `index` of the block.
    pub fn refuse(self, index: usize, width: usize, why: &str) -> Error {
        let [row, column] = self.locate([index / width, index % width]);
        error::new(ErrorKind::Limit, format_args!("cell [{row}, {column}] {why}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_better_score_or_an_earlier_tie_can_lead() {
        let own = Candidate { score: Value::Integer(5), cells: vec![[2, 2]] };
        let mut leader = Leader::default();
        assert!(leader.offer(own.clone()));
        assert!(!leader.offer(own));
        let rivals = [(6, [9, 9]), (5, [2, 2]), (5, [2, 3]), (4, [0, 0])];
        let could = rivals.map(|(score, first)| leader.could_lose_to(Value::Integer(score), first));
        assert_eq!(could, [true, true, false, false]);
    }
}
