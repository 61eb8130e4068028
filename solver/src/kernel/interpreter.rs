//! Runs a [`Program`] over a window. Each instruction works on eight vectors at once, two across
//! and four down, which pays for decoding it.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::program::{Instruction, Operand, Program};
use super::{Lane, STEP_ROWS, Window};

const ACROSS: usize = 2;
const VECTORS: usize = ACROSS * STEP_ROWS;

type Block<L, S> = [<L as Lane>::Vector<S>; VECTORS];

/// The lanes that one slot takes on the widest vectors.
pub(super) const fn slot_lanes<L: Lane>() -> usize {
    L::PIECE * STEP_ROWS
}

pub(super) fn sweep<L: Lane>(
    level: Level,
    program: &Program,
    window: &Window<L>,
    slots: &mut [L],
) -> L {
    dispatch!(level, simd => sweep_on(simd, program, window, slots))
}

#[inline(always)]
fn sweep_on<L: Lane, S: Simd>(
    simd: S,
    program: &Program,
    window: &Window<L>,
    slots: &mut [L],
) -> L {
    let mut best = L::Vector::splat(simd, L::LOWEST);
    for top in (0..window.rows).step_by(STEP_ROWS) {
        for left in (0..window.columns).step_by(ACROSS * L::Vector::<S>::LEN) {
            for vector in run(simd, program, &window.cells[top * L::STRIDE + left..], slots) {
                best = best.max(vector);
            }
        }
    }
    best.reduce_max()
}

#[inline(always)]
fn run<L: Lane, S: Simd>(simd: S, program: &Program, cells: &[L], slots: &mut [L]) -> Block<L, S> {
    let lanes = L::Vector::<S>::LEN;
    let mut block = [L::Vector::splat(simd, L::LOWEST); VECTORS];
    // A macro, because a closure would not be compiled for the dispatched instruction set.
    macro_rules! update {
        ($own:pat, $($other:ident),+ => $result:expr) => {{
            $(let $other = fetch(simd, $other, cells, slots);)+
            for index in 0..VECTORS {
                let ($own, $($other),+) = (block[index], $($other[index]),+);
                block[index] = $result;
            }
        }};
    }
    for &instruction in &program.instructions {
        match instruction {
            Instruction::Load(a) => update!(_, a => a),
            Instruction::Add(a) => update!(own, a => own + a),
            Instruction::Max(a) => update!(own, a => own.max(a)),
            Instruction::MaxSum(a, b) => update!(own, a, b => own.max(a + b)),
            Instruction::Store(slot) => {
                let slot = &mut slots[slot as usize * VECTORS * lanes..][..VECTORS * lanes];
                for (vector, place) in block.iter().zip(slot.chunks_exact_mut(lanes)) {
                    vector.store_slice(place);
                }
            }
        }
    }
    block
}

#[inline(always)]
fn fetch<L: Lane, S: Simd>(simd: S, operand: Operand, cells: &[L], slots: &[L]) -> Block<L, S> {
    let lanes = L::Vector::<S>::LEN;
    match operand {
        Operand::Cell([row, column]) => {
            gather(simd, &cells[usize::from(row) * L::STRIDE + usize::from(column)..], L::STRIDE)
        }
        Operand::Slot(slot) => {
            gather(simd, &slots[slot as usize * VECTORS * lanes..], ACROSS * lanes)
        }
    }
}

#[inline(always)]
fn gather<L: Lane, S: Simd>(simd: S, from: &[L], stride: usize) -> Block<L, S> {
    let lanes = L::Vector::<S>::LEN;
    let from = &from[..(STEP_ROWS - 1) * stride + ACROSS * lanes];
    let mut block = [L::Vector::splat(simd, L::LOWEST); VECTORS];
    for (index, vector) in block.iter_mut().enumerate() {
        let start = index / ACROSS * stride + index % ACROSS * lanes;
        *vector = L::Vector::from_slice(simd, &from[start..][..lanes]);
    }
    block
}
