//! Runs the macro's straight-line code over a window.

use std::marker::PhantomData;
use std::ops::Add;

use fearless_simd::{Level, Simd, SimdBase, dispatch};
use polysum_plan::{MAX_SPAN, Offset, Reach};
use prefetch_index::prefetch_index;

use super::window::{STEP_ROWS, STRIDE, TILE_COLUMNS, Window};

/// What the macro implements for each size of shape in a set.
pub trait Unrolled {
    /// How far from the anchor the sums read.
    const REACH: Reach;
    /// The operations in [`Unrolled::search`].
    const OPERATIONS: usize;

    /// Each orientation's name and plain sum.
    fn sums<V: Add<Output = V>>(
        at: impl Fn(i8, i8) -> V,
    ) -> impl IntoIterator<Item = (&'static str, V)>;

    /// The largest of the sums.
    fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V;
}

/// All that generated code asks of a vector, so that it serves every instruction set.
pub trait Lanes: Copy + Add<Output = Self> {
    /// The larger value in each lane.
    #[must_use]
    fn max(self, other: Self) -> Self;
}

/// With `LEAST`, the smaller value counts as the larger.
#[derive(Clone, Copy)]
struct Vector<S: Simd, const LEAST: bool>(S::i16s);

impl<S: Simd, const LEAST: bool> Add for Vector<S, LEAST> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<S: Simd, const LEAST: bool> Lanes for Vector<S, LEAST> {
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(if LEAST { self.0.min(other.0) } else { self.0.max(other.0) })
    }
}

/// [`Unrolled::search`] in the loops that call it, each compiled for every instruction set.
#[derive(Clone, Copy)]
pub(crate) struct Sweeps {
    /// Does what [`Kernel::sweep`](super::kernel::Kernel::sweep) says.
    pub staged: fn(Level, &Window<i16>, &mut [i16]) -> i16,
    /// Takes a window of any stride, and writes nothing. The second finds the least sum.
    pub in_place: [fn(Level, &Window<i16>) -> Seen; 2],
}

/// What a sweep has found.
pub(crate) struct Seen {
    pub best_sum: i16,
    /// The least and the greatest lane on an anchor. Only a sweep in place looks for them.
    pub range: [i16; 2],
}

impl Sweeps {
    pub fn of<K: Unrolled>() -> Self {
        Self {
            staged: |level, window, sums| dispatch!(level, simd => sweep::<K, _, false, false>(simd, window, sums).best_sum),
            in_place: [
                |level, window| dispatch!(level, simd => sweep::<K, _, true, false>(simd, window, &mut [])),
                |level, window| dispatch!(level, simd => sweep::<K, _, true, true>(simd, window, &mut [])),
            ],
        }
    }
}

/// The code for each row of a step is a copy of the whole plan. So a large plan takes one row at a
/// time, which keeps builds quick.
const fn rows_per_step<K: Unrolled>() -> usize {
    if K::OPERATIONS <= 100 { STEP_ROWS } else { 1 }
}

#[inline(always)]
fn sweep<K: Unrolled, S: Simd, const IN_PLACE: bool, const LEAST: bool>(
    simd: S,
    window: &Window<i16>,
    sums: &mut [i16],
) -> Seen {
    let (reach, width, step_rows) = (K::REACH, S::i16s::LEN, const { rows_per_step::<K>() });
    let columns = window.columns.next_multiple_of(width);
    let stride = if IN_PLACE { window.stride } else { STRIDE };
    let span = reach.left + columns + reach.right;
    let lanes = &window.lanes[window.origin - reach.up * stride - reach.left..];
    let (lowest, highest) = (S::i16s::splat(simd, i16::MIN), S::i16s::splat(simd, i16::MAX));
    let mut step = Step::<K, S, IN_PLACE, LEAST> {
        simd,
        rows: [&[]; 2 * MAX_SPAN + STEP_ROWS],
        best: if LEAST { highest } else { lowest },
        range: [highest, lowest],
        kernel: PhantomData,
    };
    for top in (0..window.rows).step_by(step_rows) {
        // The rows have one length, so that the compiler checks all loads with one comparison.
        for row in 0..reach.up + step_rows + reach.down {
            step.rows[row] = &lanes[(top + row) * stride..][..span];
        }
        let length = (step_rows - 1) * TILE_COLUMNS + columns;
        let sums = if IN_PLACE { &mut [] } else { &mut sums[top * TILE_COLUMNS..][..length] };
        let mut column = 0;
        while column < columns {
            // Asking for the tile below now lets memory deliver it while these sums are added.
            for row in (0..step_rows).filter(|_| IN_PLACE) {
                prefetch_index(
                    lanes,
                    (top + window.rows + reach.up + reach.down + row) * stride + column,
                );
            }
            step.search(0, column, sums);
            if const { rows_per_step::<K>() == STEP_ROWS } {
                step.search(1, column, sums);
                step.search(2, column, sums);
                step.search(3, column, sums);
            }
            column += width;
        }
    }
    let range = [step.range[0].reduce_min(), step.range[1].reduce_max()];
    Seen { best_sum: if LEAST { step.best.reduce_min() } else { step.best.reduce_max() }, range }
}

/// The rows that one step reads, and what the steps have found so far.
struct Step<'a, K, S: Simd, const IN_PLACE: bool, const LEAST: bool> {
    simd: S,
    rows: [&'a [i16]; 2 * MAX_SPAN + STEP_ROWS],
    best: S::i16s,
    range: [S::i16s; 2],
    kernel: PhantomData<K>,
}

impl<K: Unrolled, S: Simd, const IN_PLACE: bool, const LEAST: bool>
    Step<'_, K, S, IN_PLACE, LEAST>
{
    /// Searches one vector of anchors.
    #[inline(always)]
    fn search(&mut self, row: usize, column: usize, sums: &mut [i16]) {
        let Vector::<S, LEAST>(best) = K::search(
            #[inline(always)]
            |down, right| Vector(self.load([row, column], [down, right])),
        );
        self.best = Vector::<S, LEAST>(self.best).max(Vector(best)).0;
        if IN_PLACE {
            // A separate pass for the range would wait for memory with no sums to do meanwhile.
            let anchors = self.load([row, column], [0, 0]);
            self.range = [self.range[0].min(anchors), self.range[1].max(anchors)];
        } else {
            best.store_slice(&mut sums[row * TILE_COLUMNS + column..][..S::i16s::LEN]);
        }
    }

    #[inline(always)]
    fn load(&self, [row, column]: [usize; 2], [down, right]: Offset) -> S::i16s {
        let (reach, width) = (K::REACH, S::i16s::LEN);
        let lanes = self.rows[(row + reach.up).wrapping_add_signed(down.into())];
        let reached = &lanes[column..][..reach.left + width + reach.right];
        let start = reach.left.wrapping_add_signed(right.into());
        S::i16s::from_slice(self.simd, &reached[start..start + width])
    }
}
