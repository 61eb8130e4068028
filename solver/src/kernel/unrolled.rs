//! Runs the macro's straight-line code over a window.

use std::marker::PhantomData;
use std::ops::Add;

use fearless_simd::{Level, Simd, SimdBase, dispatch};
use polysum_plan::{MAX_SPAN, Offset, Reach};

use super::lane::Lane;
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

/// All that generated code asks of a vector, so that one expansion serves every type.
pub trait Lanes: Copy + Add<Output = Self> {
    /// The larger value in each lane.
    #[must_use]
    fn max(self, other: Self) -> Self;
}

/// If `LEAST`, its order is reversed, so that the same code finds the smallest sum.
#[derive(Clone, Copy)]
struct Vector<S, V, const LEAST: bool>(V, PhantomData<S>);

impl<S: Simd, V: SimdBase<S>, const LEAST: bool> Add for Vector<S, V, LEAST> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, PhantomData)
    }
}

impl<S: Simd, V: SimdBase<S>, const LEAST: bool> Lanes for Vector<S, V, LEAST> {
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(if LEAST { self.0.min(other.0) } else { self.0.max(other.0) }, PhantomData)
    }
}

pub(crate) type Sweep<L> = fn(Level, &Window<L>, &mut [L]) -> L;
/// Returns the best sum, and the least and greatest lane on an anchor. The window may have any
/// stride. Nothing is written, so the only wait is for the grid itself.
pub(crate) type InPlace = fn(Level, &Window<i16>) -> (i16, [i16; 2]);

/// One kernel, in each form that is compiled.
#[derive(Clone)]
pub(crate) struct Sweeps {
    narrow: Sweep<i16>,
    wide: Sweep<i64>,
    /// For the largest sum, and for the smallest.
    pub in_place: [InPlace; 2],
}

impl Sweeps {
    pub fn of<K: Unrolled>() -> Self {
        fn staged<K: Unrolled, L: Lane>(level: Level, window: &Window<L>, sums: &mut [L]) -> L {
            dispatch!(level, simd => sweep::<K, L, _, false, false>(simd, window, sums).0)
        }
        fn in_place<K: Unrolled, const LEAST: bool>(
            level: Level,
            window: &Window<i16>,
        ) -> (i16, [i16; 2]) {
            dispatch!(level, simd => sweep::<K, _, _, true, LEAST>(simd, window, &mut []))
        }
        Self {
            narrow: staged::<K, _>,
            wide: staged::<K, _>,
            in_place: [in_place::<K, false>, in_place::<K, true>],
        }
    }
}

impl AsRef<Sweep<i16>> for Sweeps {
    fn as_ref(&self) -> &Sweep<i16> {
        &self.narrow
    }
}

impl AsRef<Sweep<i64>> for Sweeps {
    fn as_ref(&self) -> &Sweep<i64> {
        &self.wide
    }
}

/// Each row of a step copies the whole plan, so large plans and wide lanes take one row at a time
/// to keep builds quick.
const fn rows_per_step<K: Unrolled, L: Lane>() -> usize {
    if K::OPERATIONS <= 100 && size_of::<L>() == 2 { STEP_ROWS } else { 1 }
}

#[inline(always)]
fn sweep<K: Unrolled, L: Lane, S: Simd, const IN_PLACE: bool, const LEAST: bool>(
    simd: S,
    window: &Window<L>,
    sums: &mut [L],
) -> (L, [L; 2]) {
    let (reach, width) = (K::REACH, L::Vector::<S>::LEN);
    let step_rows = const { rows_per_step::<K, L>() };
    let columns = window.columns.next_multiple_of(width);
    let stride = if IN_PLACE { window.stride } else { STRIDE };
    let span = reach.left + columns + reach.right;
    let lanes = &window.lanes[window.origin - reach.up * stride - reach.left..];
    let (lowest, highest) = (L::Vector::splat(simd, L::MIN), L::Vector::splat(simd, L::MAX));
    let mut step = Step::<K, L, S, IN_PLACE, LEAST> {
        simd,
        rows: [&[]; 2 * MAX_SPAN + STEP_ROWS],
        best: Vector(if LEAST { highest } else { lowest }, PhantomData),
        range: [highest, lowest],
        kernel: PhantomData,
    };
    for top in (0..window.rows).step_by(step_rows) {
        // Slices of one length let the compiler check all of a step's loads with one comparison.
        for row in 0..reach.up + step_rows + reach.down {
            step.rows[row] = &lanes[(top + row) * stride..][..span];
        }
        let length = (step_rows - 1) * TILE_COLUMNS + columns;
        let sums = if IN_PLACE { &mut [] } else { &mut sums[top * TILE_COLUMNS..][..length] };
        let mut column = 0;
        while column < columns {
            step.row(0, column, sums);
            if const { rows_per_step::<K, L>() == STEP_ROWS } {
                step.row(1, column, sums);
                step.row(2, column, sums);
                step.row(3, column, sums);
            }
            column += width;
        }
    }
    let best = if LEAST { step.best.0.reduce_min() } else { step.best.0.reduce_max() };
    (best, [step.range[0].reduce_min(), step.range[1].reduce_max()])
}

/// The rows that one step reads, and what the steps have found so far.
struct Step<'a, K, L: Lane, S: Simd, const IN_PLACE: bool, const LEAST: bool> {
    simd: S,
    rows: [&'a [L]; 2 * MAX_SPAN + STEP_ROWS],
    best: Vector<S, L::Vector<S>, LEAST>,
    range: [L::Vector<S>; 2],
    kernel: PhantomData<K>,
}

impl<K: Unrolled, L: Lane, S: Simd, const IN_PLACE: bool, const LEAST: bool>
    Step<'_, K, L, S, IN_PLACE, LEAST>
{
    /// Searches one vector of anchors.
    #[inline(always)]
    fn row(&mut self, row: usize, column: usize, sums: &mut [L]) {
        let best = K::search(
            #[inline(always)]
            |down, right| Vector(self.load([row, column], [down, right]), PhantomData),
        );
        self.best = self.best.max(best);
        if IN_PLACE {
            // Checking here, and not in a pass of its own, overlaps the wait for memory with sums.
            let anchors = self.load([row, column], [0, 0]);
            self.range = [self.range[0].min(anchors), self.range[1].max(anchors)];
        } else {
            best.0.store_slice(&mut sums[row * TILE_COLUMNS + column..][..L::Vector::<S>::LEN]);
        }
    }

    #[inline(always)]
    fn load(&self, [row, column]: [usize; 2], [down, right]: Offset) -> L::Vector<S> {
        let (reach, width) = (K::REACH, L::Vector::<S>::LEN);
        let lanes = self.rows[(row + reach.up).wrapping_add_signed(down.into())];
        let reached = &lanes[column..][..reach.left + width + reach.right];
        let start = reach.left.wrapping_add_signed(right.into());
        L::Vector::from_slice(self.simd, &reached[start..start + width])
    }
}
