//! A raster holds counts, such as of people, or levels, such as heights, and no file says which. So a
//! default stands only where the other choice would give the same answer. Otherwise there is a question.

use polysum_grid::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Remedy, Result};

use crate::engine::score::Score;
use crate::engine::{Block, Candidate, Engine, Goal, is_beaten};

/// The choices that the caller has left open, and that could change the result.
#[derive(Clone, Copy)]
pub(super) struct Open {
    /// Whether holes count as 0.
    pub holes: bool,
    /// Whether sums or means are ranked.
    pub rank: bool,
    pub is_circle: bool,
}

/// Whether the other answer to each open choice would find a better placement.
#[derive(Clone, Copy, Default)]
pub(super) struct Rivals {
    pub with_holes_as_zero: bool,
    pub by_mean: bool,
}

impl Open {
    /// The engine that looks for a larger sum with holes as zero, if that choice is open.
    pub fn with_holes_as_zero(self, engine: Engine) -> Option<Engine> {
        let goal = Goal { zero: true, only_at_holes: true, ..engine.goal };
        self.holes.then_some(Engine { goal, ..engine })
    }

    /// The same choices, given the `best` score with holes avoided. If that is 0 or less, as on depths,
    /// any hole would "win" as a zero, so the cells are no counts.
    pub fn given(self, best: Option<Score>) -> Self {
        Self { holes: self.holes && best.is_some_and(|best| best.to_f64() > 0.0), ..self }
    }

    /// Tries the other answers on a held grid, against the placements that were `chosen`.
    pub fn rivals(self, engine: Engine, grid: &Block, chosen: &[Candidate]) -> Result<Rivals> {
        if let Some(with_zeros) = self.with_holes_as_zero(engine)
            && is_beaten(with_zeros, grid, chosen)?
        {
            return Ok(Rivals { with_holes_as_zero: true, by_mean: false });
        }
        let by_mean = self.rank && has_better_mean(engine, grid, chosen)?;
        Ok(Rivals { with_holes_as_zero: false, by_mean })
    }

    /// Asks about the first choice that matters.
    pub fn ask(self, rivals: Rivals) -> Result<()> {
        let (why, remedy) = if rivals.with_holes_as_zero {
            let why =
                "a site that touches a hole or the edge has a larger sum than one that avoids them";
            (why, Remedy::CountsOrLevels { is_circle: self.is_circle })
        } else if rivals.by_mean {
            let why = "circles cover more cells in some parts of this map, so the best sum is not the best mean";
            (why, Remedy::CountsOrMeans)
        } else {
            return Ok(());
        };
        Err(error::with_remedy(Ambiguous, why, remedy))
    }
}

/// Whether another circle has a better mean than one that was `chosen` by its sum.
fn has_better_mean(engine: Engine, grid: &Block, chosen: &[Candidate]) -> Result<bool> {
    let engine = Engine::new(engine.set, Goal { mean: true, ..engine.goal })?;
    let by_mean = |&circle: &Candidate| {
        let centre = circle.first.map(isize::cast_unsigned);
        let score = engine.set.large[circle.orientation].score(grid, engine.goal, centre)?;
        Some(Candidate { score, ..circle })
    };
    Ok(engine.goal.mean
        && is_beaten(engine, grid, &chosen.iter().filter_map(by_mean).collect::<Vec<_>>())?)
}
