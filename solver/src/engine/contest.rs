//! Finds the best placement of a grid whose blocks arrive in any order, on any number of threads.

use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_grid::{into_inner, lock};

use super::block::Block;
use super::leader::{Candidate, Leader};
use super::searcher::Engine;

/// The best placement so far, and what the caller has kept of it while its block was at hand.
pub(crate) struct Contest<T>(Mutex<Option<(Candidate, T)>>);

impl<T> Contest<T> {
    pub fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Searches a block for something better than the leader, and calls `keep` if it finds that.
    /// Returns the better of the two.
    #[inline]
    pub fn enter(
        &self,
        engine: Engine,
        block: &Block,
        keep: impl FnOnce(Candidate) -> T,
    ) -> Result<Option<Candidate>> {
        let so_far = lock(&self.0).as_ref().map(|(leader, _)| *leader);
        let Leader(best) = engine.search(block, Leader(so_far))?;
        // Another thread may have taken the lead meanwhile.
        let leader = &mut *lock(&self.0);
        if let Some(best) = best.filter(|best| leader.as_ref().is_none_or(|(own, _)| best > own)) {
            *leader = Some((best, keep(best)));
        }
        Ok(best)
    }

    /// The better of the leader and the best placement in a block by other rules. It changes nothing.
    #[cfg(feature = "read")]
    pub fn challenger(&self, engine: Engine, block: &Block) -> Result<Option<Candidate>> {
        let so_far = lock(&self.0).as_ref().map(|(leader, _)| leader.winning_ties());
        Ok(engine.search(block, Leader(so_far))?.0)
    }

    pub fn winner(self) -> Option<(Candidate, T)> {
        into_inner(self.0)
    }
}
