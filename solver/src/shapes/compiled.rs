//! Builds [`Shapes`] from what the macro emits, on first use.

use std::ops::Add;
use std::sync::{Arc, LazyLock};

use polysum_plan::{MAX_CELLS, Offset, Sum};

use super::{Origin, Shapes};
use crate::kernel::unrolled::{PlainSums, Sweeps, Unrolled, plain_sums};
use crate::orientation::Orientation;
use crate::set::{Set, Small};

/// The generated code for one size of shape.
pub struct Part(Vec<(&'static str, Vec<Offset>)>, Sweeps, PlainSums);

/// The generated code for a whole set.
pub struct Linked(pub(super) Arc<Set>);

/// A static set, which `build` makes when it is first used.
pub const fn compiled(build: fn() -> Linked) -> Shapes {
    Shapes(Origin::Static(LazyLock::new(build)))
}

/// Joins the sizes of a set.
pub fn link(parts: impl IntoIterator<Item = Part>) -> Linked {
    let (mut orientations, mut groups) = (Vec::new(), Vec::new());
    for Part(named, sweeps, plain) in parts {
        let mut sums = Vec::new();
        for (shape, cells) in named {
            orientations.push(Orientation::new(shape, &cells));
            sums.push(Sum { orientation: orientations.len() - 1, cells });
        }
        groups.push(Small::compiled(sums, sweeps, plain));
    }
    Linked(Arc::new(Set::new(orientations, groups, Vec::new())))
}

/// Compiles `K` for every instruction set.
#[must_use]
pub fn unroll<K: Unrolled>() -> Part {
    let sums = K::sums(Trace::of).into_iter();
    let sums = sums.map(|(shape, Trace { cells, count })| (shape, cells[..count].to_vec()));
    Part(sums.collect(), Sweeps::of::<K>(), plain_sums::<K>)
}

/// Records the cells that a plain sum adds, so that the generated sums need no table beside them.
#[derive(Clone, Copy)]
struct Trace {
    cells: [Offset; MAX_CELLS],
    count: usize,
}

impl Trace {
    #[inline(never)]
    fn of(row: i8, column: i8) -> Self {
        Self { cells: [[row, column]; MAX_CELLS], count: 1 }
    }
}

impl Add for Trace {
    type Output = Self;

    #[inline(never)]
    fn add(mut self, other: Self) -> Self {
        self.cells[self.count..][..other.count].copy_from_slice(&other.cells[..other.count]);
        self.count += other.count;
        self
    }
}
