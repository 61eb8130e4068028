//! The best placement so far, and the rule for ties.
//!
//! Of two placements with equal scores, the one whose list of cells comes first wins. That is decided
//! in [`Candidate::cmp`], so the result depends neither on the engine nor on the order of the search.

use std::cmp::Ordering;

use super::block::Point;
use super::score::Score;

/// A placement whose exact score is known. The better one is the greater.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub score: Score,
    /// Its first cell in row-major order, or a circle's centre. Among equal scores, the earlier one wins.
    pub first: Point,
    /// Its orientation's [rank](super::pieces::Pieces::ranks), which settles the remaining ties.
    pub rank: usize,
    pub orientation: usize,
}

impl Candidate {
    /// The same score in a place before any other, so that only a better score beats it.
    #[cfg(feature = "read")]
    pub fn winning_ties(self) -> Self {
        Self { first: [isize::MIN; 2], ..self }
    }
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score
            .cmp(&other.score)
            .then_with(|| (other.first, other.rank).cmp(&(self.first, self.rank)))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

/// Keeps the best candidate that it is offered, whatever their order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leader(pub Option<Candidate>);

impl Leader {
    pub fn score(&self) -> Option<Score> {
        self.0.map(|own| own.score)
    }

    /// Whether a placement could lead if its score is at most `bound`, and its first cell no earlier
    /// than `first`.
    #[inline]
    pub fn could_lose_to(&self, bound: Score, first: Point) -> bool {
        self.0.is_none_or(|own| bound.cmp(&own.score).then(own.first.cmp(&first)).is_ge())
    }

    /// The last cell on which a placement could start and still lead, if its score is at most
    /// `bound`. A placement that can only tie has to start no later than the leader.
    #[inline]
    pub fn latest_start(&self, bound: Score) -> Point {
        let unbeaten = self.0.filter(|own| bound <= own.score);
        unbeaten.map_or([isize::MAX; 2], |own| own.first)
    }

    #[inline]
    pub fn would_lose_to(&self, candidate: Candidate) -> bool {
        self.0.is_none_or(|own| candidate > own)
    }

    /// Returns whether the candidate took the lead.
    pub fn offer(&mut self, candidate: Candidate) -> bool {
        let leads = self.would_lose_to(candidate);
        if leads {
            self.0 = Some(candidate);
        }
        leads
    }
}

#[cfg(test)]
mod tests {
    use polysum_grid::Value;

    use super::*;

    #[test]
    fn only_a_better_score_or_an_earlier_tie_can_lead() {
        let own =
            Candidate { score: Score(Value::Integer(5)), first: [2, 2], rank: 1, orientation: 0 };
        let mut leader = Leader::default();
        assert!(leader.offer(own));
        assert!(!leader.offer(own));
        assert!(leader.offer(Candidate { rank: 0, ..own }));
        let rivals = [(6, [9, 9]), (5, [2, 2]), (5, [2, 3]), (4, [0, 0])];
        let could =
            rivals.map(|(score, first)| leader.could_lose_to(Score(Value::Integer(score)), first));
        assert_eq!(could, [true, true, false, false]);
    }
}
