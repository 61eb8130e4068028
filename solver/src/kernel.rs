//! The hot loop: the best sum in a window of cells, on the widest vectors that the processor has.
//!
//! A kernel is unrolled by the macro or interpreted from a plan. It knows nothing of borders, holes
//! or ties; the engine prepares its windows and makes sense of its results.

mod interpreter;
mod lane;
mod program;
pub(crate) mod unrolled;

use fearless_simd::Level;
use polysum_plan::Plan;

pub(crate) use lane::{Lane, MARGIN};
use program::Program;
use unrolled::{Sweeps, Unrolled};

/// A window's rows are a multiple of this.
pub(crate) const STEP_ROWS: usize = 4;

pub(crate) enum Kernel {
    Unrolled(Sweeps),
    Interpreted(Program),
}

impl Kernel {
    pub fn unrolled<K: Unrolled>() -> Self {
        Self::Unrolled(Sweeps::of::<K>())
    }

    pub fn interpreted(plan: &Plan) -> Self {
        Self::Interpreted(Program::new(plan))
    }

    /// Whether it takes windows with a fence. The others need a stride of [`Lane::STRIDE`].
    pub fn reads_in_place(&self) -> bool {
        matches!(self, Self::Unrolled(_))
    }

    /// How many lanes of scratch space [`Kernel::sweep`] needs.
    pub fn scratch<L: Lane>(&self) -> usize {
        match self {
            Self::Unrolled(_) => 0,
            Self::Interpreted(program) => program.scratch::<L>(),
        }
    }

    pub fn sweep<L: Lane>(&self, level: Level, window: &Window<L>, scratch: &mut [L]) -> Swept<L> {
        match self {
            Self::Unrolled(sweeps) => L::sweep(sweeps)(level, window),
            Self::Interpreted(program) => Swept {
                best: interpreter::sweep(level, program, window, scratch),
                range: [L::HIGHEST, L::LOWEST],
            },
        }
    }
}

/// A rectangle of anchors, with the cells that the kernel reaches around it.
pub(crate) struct Window<'a, L> {
    /// Starts at the top left of the first anchor's reach.
    pub cells: &'a [L],
    pub stride: usize,
    pub rows: usize,
    /// At least [`Lane::PIECE`], and a multiple of it unless there is a fence.
    pub columns: usize,
    /// For rows read in place, where a cell beyond the edge belongs to the next or previous row: a
    /// ceiling for each column of `cells`, which is the sentinel beyond the edges.
    pub fence: Option<&'a [L]>,
}

pub(crate) struct Swept<L> {
    pub best: L,
    /// The least and greatest cell at the bottom of any anchor's reach, if the kernel takes a fence.
    pub range: [L; 2],
}

/// The instruction sets that this processor has.
#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}
