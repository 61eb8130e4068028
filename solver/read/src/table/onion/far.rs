//! Finds the outer lines whose numbers lie far beyond the rest.

use super::{Onion, SIDES, Side};
use crate::question::markers::Convention;
use crate::question::series::{Span, numbers};
use crate::table::sample::Axis;

/// The numbers that a far line needs, and the same if it has a name.
const LEAST_NUMBERS: usize = 4;
const LEAST_NAMED_NUMBERS: usize = 3;
/// A total of more cells than this, of both signs, is sometimes near zero. So most of its numbers will do.
const MANY_CELLS: usize = 500;

impl Onion<'_> {
    /// How many lines on each side lie far beyond the rest. Far lines would hide one another, so the
    /// rest starts as the middle of the table, and takes in each line that is not far from it.
    pub(super) fn far_depths(&self) -> [usize; 4] {
        let mut depths = SIDES.map(|side| {
            (self.kept(side.axis).len() / 3).max(usize::from(side.is_first)).min(self.room(side))
        });
        while depths != [0; 4] {
            let (mut rest, before) = (self.clone(), depths);
            SIDES.into_iter().zip(depths).for_each(|(side, depth)| rest.cut(side, depth));
            let span = self.sample.plain_span(&rest.kept);
            for (side, depth) in SIDES.into_iter().zip(&mut depths) {
                let is_far = |&depth: &usize| rest.is_far(side, self.position(side, depth), span);
                *depth = (0..*depth).take_while(is_far).count();
            }
            if depths == before {
                // A small pit in the middle does not make all that surrounds it far.
                let is_most = |axis| 2 * rest.kept(axis).len() >= self.kept(axis).len();
                return if is_most(Axis::Rows) && is_most(Axis::Columns) { depths } else { [0; 4] };
            }
        }
        depths
    }

    /// Whether a line outside the kept cells lies far beyond their `span`.
    fn is_far(&self, Side { axis, .. }: Side, position: usize, span: Span) -> bool {
        let is_named = !self.sample.names[axis as usize].is_empty();
        let all = numbers(Onion::new(self.sample, self.clues).line(axis, position));
        let is_long = all.len() >= if is_named { LEAST_NAMED_NUMBERS } else { LEAST_NUMBERS };
        let mut beside = numbers(self.line(axis, position));
        beside.retain(|&it| !(span.is_far_from(it) && Convention::Table.marker(it).is_some()));
        let far = beside.iter().filter(|&&number| span.is_far_from(number)).count();
        let mut rest = self.kept(axis).flat_map(|position| numbers(self.line(axis, position)));
        let is_most = span.low < 0.0 && 2 * far > beside.len() && rest.nth(MANY_CELLS).is_some();
        is_long && far > 0 && span.scale() > 0.0 && (far == beside.len() || is_most)
    }
}
