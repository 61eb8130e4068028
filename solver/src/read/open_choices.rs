//! A raster holds counts, such as of people, or levels, such as heights, and no file says which. So a
//! default stands only where the other choice would give the same answer. Otherwise there is a question.

use polysum_grid::error::{self, Result};
use polysum_grid::{Error, ErrorKind};

use crate::engine::score::Score;
use crate::engine::{Block, Candidate, Engine, Goal, is_beaten};

/// The engine that looks for a larger sum with holes as zero.
pub(super) fn with_holes_as_zero(engine: Engine) -> Engine {
    Engine { goal: Goal { zero: true, only_at_holes: true, ..engine.goal }, ..engine }
}

pub(super) fn about_holes(engine: Engine) -> Error {
    let for_levels =
        if engine.set.pieces.shapes.is_empty() { "--by mean" } else { "--holes avoid" };
    let message = format!(
        "a site that touches a hole or the edge has a larger sum than one that avoids them; pass \
         --holes zero if the cells are counts, such as of people, or {for_levels} if they are levels, \
         such as heights"
    );
    error::new(ErrorKind::Ambiguous, message)
}

/// Asks if another circle has a better mean than one that was `chosen` by its sum.
pub(super) fn check_means(engine: Engine, grid: &Block, chosen: &[Candidate]) -> Result<()> {
    let engine = Engine::new(engine.set, Goal { mean: true, ..engine.goal })?;
    let by_mean = |&circle: &Candidate| {
        let count = grid.count(engine.covered(circle, grid).into_iter());
        Candidate { score: Score::mean(circle.score, count), ..circle }
    };
    if !(engine.goal.mean
        && is_beaten(engine, grid, &chosen.iter().map(by_mean).collect::<Vec<_>>())?)
    {
        return Ok(());
    }
    let message = "circles cover more cells in some parts of this map, so the best sum is not the best \
                   mean; pass --holes zero if the cells are counts, such as of people, or --by mean if \
                   they are levels, such as temperatures";
    Err(error::new(ErrorKind::Ambiguous, message))
}
