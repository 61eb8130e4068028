//! Builds [`Shapes`] from what the macro emits, on first use.

use std::ops::Add;
use std::sync::{Arc, LazyLock};

use polysum_plan::{MAX_CELLS, Offset, Polyomino, Sum};

use super::{Contents, Orientation, Origin, Shapes};
use crate::engine::Set;
use crate::engine::small::Small;
use crate::engine::small::unrolled::{Sweeps, Unrolled};

/// The generated code for one size of shape.
pub struct Part(Vec<(&'static str, Vec<Offset>)>, Sweeps);

/// The generated code for a whole set.
pub struct Linked(pub(super) Arc<Contents>);

/// A static set, which `build` makes when it is first used.
pub const fn compiled(build: fn() -> Linked) -> Shapes {
    Shapes(Origin::Static(LazyLock::new(build)))
}

/// Joins the sizes of a set.
pub fn link(parts: impl IntoIterator<Item = Part>) -> Linked {
    let (mut orientations, mut groups) = (Vec::new(), Vec::new());
    for Part(named, sweeps) in parts {
        let mut sums = Vec::new();
        for (shape, cells) in named {
            orientations.push(Orientation::new(
                shape,
                Polyomino::new(cells.iter().map(|cell| cell.map(i16::from))),
                true,
            ));
            sums.push(Sum { orientation: orientations.len() - 1, cells });
        }
        groups.push(Small::compiled(sums, sweeps));
    }
    let shapes = orientations.iter().map(|it| it.polyomino().clone()).collect();
    Linked(Arc::new(Contents { orientations, set: Set::new(shapes, groups, Vec::new()) }))
}

/// The [union](Shapes::union) of the sets in a call's braces.
///
/// # Panics
///
/// If it is past the limits of a set.
#[must_use]
pub fn union(sets: &[&Shapes]) -> Linked {
    let union = sets[1..].iter().try_fold(sets[0].clone(), |union, set| union.union(set));
    Linked(Arc::clone(union.unwrap_or_else(|error| panic!("{error}")).contents()))
}

/// Reads a static set at compile time, which fails if that is the static being defined.
pub const fn cannot_build_on_itself(base: &Shapes) {
    _ = matches!(base.0, Origin::Static(_));
}

/// Compiles `K` for every instruction set.
#[must_use]
pub fn unroll<K: Unrolled>() -> Part {
    let sums = K::sums(Trace::of).into_iter();
    let sums = sums.map(|(shape, Trace { cells, count })| (shape, cells[..count].to_vec()));
    Part(sums.collect(), Sweeps::of::<K>())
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
