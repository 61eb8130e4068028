//! The hot loops, on the widest vectors that the processor has.
//!
//! A kernel takes whole numbers in its *lanes*, and gives each anchor the largest sum of any
//! orientation around it. For small shapes it is unrolled by the macro or interpreted from a plan;
//! large ones use [`corners`]. The engine says what the lanes stand for.

pub(crate) mod corners;
mod interpreter;
mod lane;
mod program;
pub(crate) mod unrolled;
mod window;

use fearless_simd::Level;
use polysum_plan::Plan;

pub(crate) use lane::Lane;
use program::Program;
use unrolled::{InPlace, Sweep, Sweeps, Unrolled};
pub(crate) use window::{PADDING, STEP_ROWS, STRIDE, TILE_COLUMNS, Window};

/// The kernel for small shapes of one size.
#[derive(Clone)]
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

    /// The form that reads a grid where it lies, if it has one.
    pub fn in_place(&self, minimum: bool) -> Option<InPlace> {
        match self {
            Self::Unrolled(sweeps) => Some(sweeps.in_place[usize::from(minimum)]),
            Self::Interpreted(_) => None,
        }
    }

    /// Whether sums that are too low for the lanes stop at their minimum instead of wrapping.
    pub fn saturates<L: Lane>(&self) -> bool {
        L::SATURATES && matches!(self, Self::Interpreted(_))
    }

    /// The columns that it takes at once. It may read on to the next multiple of them.
    pub fn step_columns<L: Lane>(&self) -> usize {
        match self {
            Self::Unrolled(_) => L::WIDEST,
            Self::Interpreted(_) => 2 * L::WIDEST,
        }
    }

    /// How many lanes of scratch space [`Kernel::sweep`] needs.
    pub fn scratch(&self) -> usize {
        match self {
            Self::Unrolled(_) => 0,
            Self::Interpreted(program) => program.scratch(),
        }
    }

    /// Writes each anchor's largest sum to `sums`, in rows of [`TILE_COLUMNS`], and returns the
    /// largest of all. The window's stride is [`STRIDE`].
    pub fn sweep<L: Lane>(
        &self,
        level: Level,
        window: &Window<L>,
        sums: &mut [L],
        scratch: &mut [L],
    ) -> L
    where
        Sweeps: AsRef<Sweep<L>>,
    {
        match self {
            Self::Unrolled(sweeps) => sweeps.as_ref()(level, window, sums),
            Self::Interpreted(program) => interpreter::sweep(level, program, window, sums, scratch),
        }
    }
}
