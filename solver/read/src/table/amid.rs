//! Finds the subtotals that stand amid the data under ordinary names.

use super::onion::Onion;
use super::sample::Axis;
use crate::question::series;

/// The most lines that a subtotal is looked for over.
const MOST_PARTS: usize = 32;

/// The kept lines that are the sum of those right before or after them, or of the first few.
pub(super) fn subtotals(onion: &Onion) -> Vec<(Axis, usize)> {
    let mut found = Vec::new();
    for axis in [Axis::Rows, Axis::Columns] {
        let kept = onion.kept[axis as usize].clone();
        let lines: Vec<_> = kept.clone().map(|position| onion.line(axis, position)).collect();
        for (place, position) in kept.enumerate() {
            let (before, after) = (lines[..place].iter(), lines[place + 1..].iter());
            let parts: [Vec<_>; 3] = [
                before.clone().rev().take(MOST_PARTS).collect(),
                before.take(MOST_PARTS).collect(),
                after.take(MOST_PARTS).collect(),
            ];
            if parts.iter().any(|parts| series::is_subtotal(&lines[place], parts)) {
                found.push((axis, position));
            }
        }
    }
    found
}
