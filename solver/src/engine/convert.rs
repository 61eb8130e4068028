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
    rule: Rule<L>,
    /// The least and greatest cell at each place of a run.
    seen: [[T; RUN]; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Rule<L> {
    /// What each cell is multiplied by.
    pub factor: L,
    /// What a hole becomes, if there are any.
    pub hole: Option<L>,
}

impl<'a, T: Lane, L> Converter<'a, T, L> {
    pub fn new(level: Level, cells: &'a [T], rule: Rule<L>) -> Self {
        Self { level, cells, rule, seen: [[T::HIGHEST; RUN], [T::LOWEST; RUN]] }
    }
}

impl<T: Lane, L: Lane<Wide = T::Wide>> Convert<L> for Converter<'_, T, L> {
    fn convert(&mut self, start: usize, lanes: &mut [L]) {
        let (cells, rule) = (&self.cells[start..][..lanes.len()], self.rule);
        let Some(last) = cells.len().checked_sub(RUN) else {
            for (place, (lane, &cell)) in lanes.iter_mut().zip(cells).enumerate() {
                *lane = rule.apply(cell, place, &mut self.seen);
            }
            return;
        };
        dispatch!(self.level, _ => {
            let mut seen = self.seen;
            // The last run overlaps the one before it.
            for start in (0..last + RUN).step_by(RUN).map(|start| start.min(last)) {
                let (cells, mut run) = (&cells[start..][..RUN], [rule.factor; RUN]);
                for place in 0..RUN {
                    run[place] = rule.apply(cells[place], place, &mut seen);
                }
                lanes[start..][..RUN].copy_from_slice(&run);
            }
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

impl<L: Lane> Rule<L> {
    #[inline(always)]
    fn apply<T: Lane<Wide = L::Wide>>(self, cell: T, place: usize, seen: &mut [[T; RUN]; 2]) -> L {
        let is_hole = self.hole.is_some() & cell.is_hole();
        seen[0][place] = least(seen[0][place], if is_hole { T::HIGHEST } else { cell });
        seen[1][place] = greatest(seen[1][place], cell);
        let converted = L::narrow(cell.widen()).times(self.factor);
        if is_hole { self.hole.unwrap_or_default() } else { converted }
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
