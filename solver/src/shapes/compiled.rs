//! Builds [`Shapes`] from what the macro emits, on first use.

use std::ops::Add;
use std::sync::{Arc, LazyLock};

use polysum_plan::{MAX_CELLS, Offset};

use super::{Group, Orientation, Set, Shapes, Source};
use crate::kernel::Kernel;
use crate::kernel::unrolled::Unrolled;

/// The generated code for one size of shape.
pub struct Part(Vec<Orientation>, Group);

/// The generated code for a whole set.
pub struct Linked(pub(super) Arc<Set>);

/// A static set, which `build` makes when it is first used.
pub const fn compiled(build: fn() -> Linked) -> Shapes {
    Shapes(Source::Static(LazyLock::new(build)))
}

/// Joins the sizes of a set.
pub fn link(parts: impl IntoIterator<Item = Part>) -> Linked {
    let mut set = Set { orientations: Vec::new(), groups: Vec::new() };
    for Part(orientations, group) in parts {
        set.orientations.extend(orientations);
        set.groups.push(group);
    }
    Linked(Arc::new(set))
}

/// Compiles `K` for every lane type and instruction set.
#[must_use]
pub fn unroll<K: Unrolled>() -> Part {
    let (mut orientations, mut sums) = (Vec::new(), Vec::new());
    for (shape, Trace { cells, count }) in K::sums(Trace::of) {
        orientations.push(Orientation::new(shape, &cells[..count]));
        sums.push(cells[..count].to_vec());
    }
    Part(orientations, Group { sums, reach: K::REACH, kernel: Kernel::unrolled::<K>() })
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
