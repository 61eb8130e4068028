//! Searches each block as it comes, and keeps the best placement.

use std::sync::Mutex;

use polysum_grid::error::Result;

use crate::block::Block;
use crate::driver::Collector;
use crate::engine::Engine;
use crate::excerpt::Excerpt;
use crate::leader::{Candidate, Leader};
use polysum_grid::{into_inner, lock};

pub(crate) struct Best<'a> {
    engine: &'a Engine<'a>,
    /// The margin of the excerpt, if one is wanted.
    margin: Option<usize>,
    found: Mutex<(Leader, Option<Excerpt>)>,
}

impl<'a> Best<'a> {
    pub fn new(engine: &'a Engine, margin: Option<usize>) -> Self {
        Self { engine, margin, found: Mutex::default() }
    }

    #[inline]
    pub fn finish(self) -> (Option<Candidate>, Option<Excerpt>) {
        let (leader, excerpt) = into_inner(self.found);
        (leader.0, excerpt)
    }
}

impl Collector for Best<'_> {
    #[inline]
    fn collect(&self, block: &Block) -> Result<()> {
        let so_far = lock(&self.found).0;
        let Leader(Some(candidate)) = self.engine.search(block, so_far)? else { return Ok(()) };
        let (leader, excerpt) = &mut *lock(&self.found);
        if leader.offer(candidate) {
            *excerpt = self
                .margin
                .map(|margin| Excerpt::cut(block, &self.engine.extent(candidate), margin));
        }
        Ok(())
    }
}
