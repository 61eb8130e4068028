//! Converts a block's cells to a kernel's lanes, and keeps track of how large they are.

use fearless_simd::{Level, dispatch};

use crate::kernel::Lane;
use crate::number::Value;

/// The cells converted together, which the compiler turns into whole vectors.
const RUN: usize = 32;

/// Hides the type of the cells, so that the rest of the search is compiled once for each lane type.
pub(super) trait Convert<L: Lane> {
    /// Fills `lanes` from the cells at `start`.
    fn convert(&mut self, start: usize, lanes: &mut [L]);

    /// The least and greatest value converted so far, had they not been narrowed. Holes aside, there
    /// may have been none, and then the first is the greater.
    fn range(&self) -> [L::Wide; 2];

    /// The score that a sum of converted cells stands for.
    fn score(&self, sum: L) -> Value;
}

pub(super) struct Converter<'a, T, L> {
    level: Level,
    cells: &'a [T],
    rule: Rule<T, L>,
    /// The least and greatest cell at each place of a run.
    seen: [[T; RUN]; 2],
}

#[derive(Clone, Copy)]
struct Rule<T, L> {
    factor: L,
    /// What [`Lane::HOLE`] becomes, and what it counts as in the least cell.
    hole: (L, T),
}

impl<'a, T: Lane, L: Lane<Wide = T::Wide>> Converter<'a, T, L> {
    /// Multiplies each cell by `factor`. Without a `sentinel`, a hole is a cell like any other.
    pub fn new(level: Level, cells: &'a [T], factor: L, sentinel: Option<L>) -> Self {
        let as_cell = (L::narrow(T::HOLE.widen()).times(factor), T::HOLE);
        let rule =
            Rule { factor, hole: sentinel.map_or(as_cell, |sentinel| (sentinel, T::HIGHEST)) };
        Self { level, cells, rule, seen: [[T::HIGHEST; RUN], [T::LOWEST; RUN]] }
    }
}

impl<T: Lane, L: Lane<Wide = T::Wide>> Convert<L> for Converter<'_, T, L> {
    fn convert(&mut self, start: usize, lanes: &mut [L]) {
        let cells = &self.cells[start..][..lanes.len()];
        let Some(last_run) = cells.last_chunk() else {
            for (place, (lane, &cell)) in lanes.iter_mut().zip(cells).enumerate() {
                *lane = self.rule.apply(cell, place, &mut self.seen);
            }
            return;
        };
        dispatch!(self.level, _ => {
            let (rule, mut seen) = (self.rule, self.seen);
            for (lanes, cells) in lanes.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
                *lanes = rule.apply_to_run(cells, &mut seen);
            }
            // The last run overlaps the one before it.
            lanes[cells.len() - RUN..].copy_from_slice(&rule.apply_to_run(last_run, &mut seen));
            self.seen = seen;
        });
    }

    fn range(&self) -> [L::Wide; 2] {
        let lowest = self.seen[0].into_iter().fold(T::HIGHEST, least);
        let highest = self.seen[1].into_iter().fold(T::LOWEST, greatest);
        // The lowest i64 has no negation. It keeps its sign, and so fails every test of size.
        let [a, b] = [lowest, highest].map(|cell| cell.widen().times(self.rule.factor.widen()));
        if lowest <= highest {
            [least(a, b), greatest(a, b)]
        } else {
            [Lane::HIGHEST, Lane::LOWEST]
        }
    }

    fn score(&self, sum: L) -> Value {
        match (sum.value(), self.rule.factor.value()) {
            (Value::Decimal(sum), Value::Decimal(factor)) => Value::Decimal(sum / factor.abs()),
            (sum, _) => sum,
        }
    }
}

impl<T: Lane, L: Lane<Wide = T::Wide>> Rule<T, L> {
    #[inline(always)]
    fn apply_to_run(self, cells: &[T; RUN], seen: &mut [[T; RUN]; 2]) -> [L; RUN] {
        let mut run = [self.factor; RUN];
        for place in 0..RUN {
            run[place] = self.apply(cells[place], place, seen);
        }
        run
    }

    #[inline(always)]
    fn apply(self, cell: T, place: usize, seen: &mut [[T; RUN]; 2]) -> L {
        let converted = L::narrow(cell.widen()).times(self.factor);
        let (lane, low) = if cell.is_hole() { self.hole } else { (converted, cell) };
        seen[0][place] = least(seen[0][place], low);
        seen[1][place] = greatest(seen[1][place], cell);
        lane
    }
}

/// Passes over a NaN in `new`, as does [`greatest`].
#[inline(always)]
pub(super) fn least<T: Lane>(old: T, new: T) -> T {
    if new < old { new } else { old }
}

#[inline(always)]
pub(super) fn greatest<T: Lane>(old: T, new: T) -> T {
    if new > old { new } else { old }
}
