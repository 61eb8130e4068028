//! Runs the macro's straight-line code over a window.

use std::marker::PhantomData;
use std::ops::Add;

use fearless_simd::{Level, Simd, SimdBase, dispatch};
use polysum_plan::{MAX_SPAN, Reach};

use super::{Lane, STEP_ROWS, Swept, Window};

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

/// All that generated code asks of a vector, so that one expansion serves every type.
pub trait Lanes: Copy + Add<Output = Self> {
    /// The larger value in each lane.
    #[must_use]
    fn max(self, other: Self) -> Self;
}

#[derive(Clone, Copy)]
struct Vector<S, V>(V, PhantomData<S>);

impl<S: Simd, V: SimdBase<S>> Add for Vector<S, V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, PhantomData)
    }
}

impl<S: Simd, V: SimdBase<S>> Lanes for Vector<S, V> {
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), PhantomData)
    }
}

pub(crate) type Sweep<L> = fn(Level, &Window<L>) -> Swept<L>;

/// One kernel, compiled for each lane type.
pub(crate) struct Sweeps {
    pub i16: Sweep<i16>,
    pub i32: Sweep<i32>,
    pub i64: Sweep<i64>,
    pub f64: Sweep<f64>,
}

impl Sweeps {
    pub fn of<K: Unrolled>() -> Self {
        fn any_level<K: Unrolled, L: Lane>(level: Level, window: &Window<L>) -> Swept<L> {
            dispatch!(level, simd => sweep::<K, L, _>(simd, window))
        }
        Self {
            i16: any_level::<K, _>,
            i32: any_level::<K, _>,
            i64: any_level::<K, _>,
            f64: any_level::<K, _>,
        }
    }
}

/// Neighbouring rows share loads and partial results, but each one copies the whole plan, so large
/// plans and slow lanes take fewer to keep builds quick.
const fn rows_per_step<K: Unrolled, L: Lane>() -> usize {
    match (K::OPERATIONS, L::FENCED) {
        (..=32, _) | (..=100, true) => STEP_ROWS,
        _ => 1,
    }
}

#[inline(always)]
fn sweep<K: Unrolled, L: Lane, S: Simd>(simd: S, window: &Window<L>) -> Swept<L> {
    let (reach, lanes, columns) = (K::REACH, L::Vector::<S>::LEN, window.columns);
    let step_rows = const { rows_per_step::<K, L>() };
    let span = reach.left + columns + reach.right;
    let inner = match window.fence {
        Some(_) => reach.left.next_multiple_of(lanes)..(columns - reach.right) / lanes * lanes,
        None => 0..columns,
    };
    let lowest = L::Vector::splat(simd, L::LOWEST);
    let mut step = Step::<K, L, S> {
        simd,
        rows: [&[]; 2 * MAX_SPAN + STEP_ROWS],
        best: lowest,
        range: [L::Vector::splat(simd, L::HIGHEST), lowest],
        kernel: PhantomData,
    };
    for top in (0..window.rows).step_by(step_rows) {
        // Slices of one length let the compiler check all of a step's loads with one comparison.
        for row in 0..reach.up + step_rows + reach.down {
            step.rows[row] = &window.cells[(top + row) * window.stride..][..span];
        }
        let mut column = inner.start;
        while column < inner.end {
            step.run::<false>(column, &[]);
            column += lanes;
        }
        if const { L::FENCED }
            && let Some(fence) = window.fence
        {
            let mut column = if inner.start == 0 { inner.end } else { 0 };
            while column < columns {
                step.run::<true>(column.min(columns - lanes), &fence[..span]);
                column += lanes;
                if column == inner.start {
                    column = inner.end;
                }
            }
        }
    }
    let range = [step.range[0].reduce_min(), step.range[1].reduce_max()];
    Swept { best: step.best.reduce_max(), range }
}

/// The rows that one step reads, and what the steps have found so far.
struct Step<'a, K, L: Lane, S: Simd> {
    simd: S,
    rows: [&'a [L]; 2 * MAX_SPAN + STEP_ROWS],
    best: L::Vector<S>,
    range: [L::Vector<S>; 2],
    kernel: PhantomData<K>,
}

impl<K: Unrolled, L: Lane, S: Simd> Step<'_, K, L, S> {
    /// Searches one vector of anchors in each row of the step.
    #[inline(always)]
    fn run<const EDGE: bool>(&mut self, column: usize, fence: &[L]) {
        self.row::<EDGE>(0, column, fence);
        if const { rows_per_step::<K, L>() == STEP_ROWS } {
            self.row::<EDGE>(1, column, fence);
            self.row::<EDGE>(2, column, fence);
            self.row::<EDGE>(3, column, fence);
        }
    }

    #[inline(always)]
    fn row<const EDGE: bool>(&mut self, row: usize, column: usize, fence: &[L]) {
        let best = K::search(
            #[inline(always)]
            |down, right| {
                let cells = self.rows[(row + K::REACH.up).wrapping_add_signed(down.into())];
                let mut cells = self.load(cells, column, right);
                if EDGE && right != 0 {
                    cells = cells.min(self.load(fence, column, right));
                }
                Vector(cells, PhantomData)
            },
        );
        self.best = self.best.max(best.0);
        if const { L::FENCED } {
            // Checking here, and not in a pass of its own, overlaps the wait for memory with sums.
            let newest = self.load(self.rows[K::REACH.up + row + K::REACH.down], column, 0);
            self.range = [self.range[0].min(newest), self.range[1].max(newest)];
        }
    }

    #[inline(always)]
    fn load(&self, row: &[L], column: usize, right: i8) -> L::Vector<S> {
        let (reach, lanes) = (K::REACH, L::Vector::<S>::LEN);
        let reached = &row[column..][..reach.left + lanes + reach.right];
        let start = reach.left.wrapping_add_signed(right.into());
        L::Vector::from_slice(self.simd, &reached[start..start + lanes])
    }
}
