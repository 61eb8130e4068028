//! Runs a [`Program`] over a window. Each instruction works on eight vectors at once, two across
//! and four down, so that decoding it is a small part of its cost.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::lane::VectorLane;
use super::program::{Instruction, Operation, Program};
use super::window::{STEP_ROWS, STRIDE, TILE_COLUMNS, Window};

const ACROSS: usize = 2;
const VECTORS: usize = ACROSS * STEP_ROWS;

type Accumulator<L, S> = [<L as VectorLane>::Vector<S>; VECTORS];

pub(super) fn sweep<L: VectorLane>(
    level: Level,
    program: &Program,
    window: &Window<L>,
    sums: &mut [L],
    slots: &mut [L],
) -> L {
    dispatch!(level, simd => sweep_on(simd, program, window, sums, slots))
}

#[inline(always)]
fn sweep_on<L: VectorLane, S: Simd>(
    simd: S,
    program: &Program,
    window: &Window<L>,
    sums: &mut [L],
    slots: &mut [L],
) -> L {
    let (mut best, width) = (L::Vector::splat(simd, L::MIN), L::Vector::<S>::LEN);
    let lanes = &window.lanes[window.origin - program.reach.up * STRIDE - program.reach.left..];
    for top in (0..window.rows).step_by(STEP_ROWS) {
        for left in (0..window.columns).step_by(ACROSS * width) {
            let vectors = run(simd, program, &lanes[top * STRIDE + left..], slots);
            for (index, vector) in vectors.into_iter().enumerate() {
                let start = (top + index / ACROSS) * TILE_COLUMNS + left + index % ACROSS * width;
                vector.store_slice(&mut sums[start..][..width]);
                best = best.max(vector);
            }
        }
    }
    best.reduce_max()
}

#[inline(always)]
fn run<L: VectorLane, S: Simd>(
    simd: S,
    program: &Program,
    cells: &[L],
    slots: &mut [L],
) -> Accumulator<L, S> {
    let lanes = L::Vector::<S>::LEN;
    let mut vectors = [L::Vector::splat(simd, L::MIN); VECTORS];
    // A macro, because a closure would not be compiled for the dispatched instruction set.
    macro_rules! update {
        ($own:pat, $($other:ident),+ => $result:expr) => {{
            $(let $other = gather::<L, S>(simd, $other);)+
            for index in 0..VECTORS {
                let ($own, $($other),+) = (vectors[index], $($other[index]),+);
                vectors[index] = $result;
            }
        }};
    }
    let span = place::<L, S>(VECTORS - 1) + lanes;
    for &Instruction { operation, operand } in &program.instructions {
        let (among, start) = operand.locate(cells, slots);
        let a = &among[start..start + span];
        match operation {
            Operation::Load => update!(_, a => a),
            Operation::Add => update!(own, a => L::add_vectors::<S>(own, a)),
            Operation::Max => update!(own, a => own.max(a)),
            Operation::MaxSum(cell) => {
                let (among, start) = cell.locate(cells, cells);
                let b = &among[start..start + span];
                update!(own, a, b => own.max(L::add_vectors::<S>(a, b)));
            }
            Operation::Store => {
                let slot = &mut slots[start..start + span];
                for (index, vector) in vectors.iter().enumerate() {
                    vector.store_slice(&mut slot[place::<L, S>(index)..][..lanes]);
                }
            }
        }
    }
    vectors
}

#[inline(always)]
fn gather<L: VectorLane, S: Simd>(simd: S, from: &[L]) -> Accumulator<L, S> {
    let mut vectors = [L::Vector::splat(simd, L::MIN); VECTORS];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = L::Vector::from_slice(simd, &from[place::<L, S>(index)..][..L::Vector::<S>::LEN]);
    }
    vectors
}

/// Where one of an accumulator's vectors lies, counted from the first.
#[inline(always)]
fn place<L: VectorLane, S: Simd>(index: usize) -> usize {
    index / ACROSS * STRIDE + index % ACROSS * L::Vector::<S>::LEN
}
