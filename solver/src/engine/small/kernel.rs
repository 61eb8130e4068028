//! A kernel takes lanes, and gives each anchor the largest sum of any orientation around it, on the
//! widest vectors that the processor has. It does not know what the lanes stand for.

use fearless_simd::Level;

use super::interpreter;
use super::lane::VectorLane;
use super::program::Program;
use super::window::Window;
#[cfg(doc)]
use super::window::{STRIDE, TILE_COLUMNS};

/// The kernel for small shapes of one size, in lanes of type `L`.
#[derive(Clone, Copy)]
pub(crate) enum Kernel<'a, L> {
    Unrolled(fn(Level, &Window<L>, &mut [L]) -> L),
    Interpreted(&'a Program),
}

impl<L: VectorLane> Kernel<'_, L> {
    /// Whether a sum that is too low for the lanes stops at their minimum instead of wrapping.
    pub fn saturates(self) -> bool {
        L::SATURATES && matches!(self, Self::Interpreted(_))
    }

    /// The columns that it takes at once. It may read on to the next multiple of them.
    pub fn step_columns(self) -> usize {
        match self {
            Self::Unrolled(_) => L::WIDEST,
            Self::Interpreted(_) => 2 * L::WIDEST,
        }
    }

    /// How many lanes of scratch space [`Kernel::sweep`] needs.
    pub fn scratch(self) -> usize {
        match self {
            Self::Unrolled(_) => 0,
            Self::Interpreted(program) => program.scratch(),
        }
    }

    /// Writes each anchor's largest sum to `sums`, in rows of [`TILE_COLUMNS`], and returns the
    /// largest of all. The window's stride is [`STRIDE`].
    pub fn sweep(self, level: Level, window: &Window<L>, sums: &mut [L], scratch: &mut [L]) -> L {
        match self {
            Self::Unrolled(sweep) => sweep(level, window, sums),
            Self::Interpreted(program) => interpreter::sweep(level, program, window, sums, scratch),
        }
    }
}
