//! Finds what the failing runs have in common: an edge, a corner, or the proportions of the grid.

use std::collections::BTreeSet;

use super::Evidence;
use crate::cases::{Case, Style};
use crate::trial::Outcome;

/// A set of the flags below.
type Traits = u8;

const TOP: Traits = 1;
const BOTTOM: Traits = 2;
const LEFT: Traits = 4;
const RIGHT: Traits = 8;
const INSIDE: Traits = 16;
const WIDE: Traits = 32;
const TALL: Traits = 64;
const SQUARE: Traits = 128;

/// Places with all of these traits, from the narrowest.
const PLACES: [(Traits, &str); 9] = [
    (TOP | LEFT, "in the top left corner"),
    (TOP | RIGHT, "in the top right corner"),
    (BOTTOM | LEFT, "in the bottom left corner"),
    (BOTTOM | RIGHT, "in the bottom right corner"),
    (TOP, "at the top edge (the first row)"),
    (BOTTOM, "at the bottom edge (the last row)"),
    (LEFT, "at the left edge (the first column)"),
    (RIGHT, "at the right edge (the last column)"),
    (INSIDE, "away from the edges"),
];
/// Places with any of these traits, from the narrowest.
const EDGES: [(Traits, &str); 7] = [
    (BOTTOM | RIGHT, "at the bottom and right edges"),
    (TOP | LEFT, "at the top and left edges"),
    (TOP | BOTTOM, "at the top and bottom edges"),
    (LEFT | RIGHT, "at the left and right edges"),
    (TOP | RIGHT, "at the top and right edges"),
    (BOTTOM | LEFT, "at the bottom and left edges"),
    (TOP | BOTTOM | LEFT | RIGHT, "at the edges"),
];
/// Grids with any of these traits, from the narrowest.
const GRIDS: [(Traits, &str); 4] = [
    (WIDE, "on wide grids (more columns than rows)"),
    (TALL, "on tall grids (more rows than columns)"),
    (SQUARE, "on square grids"),
    (WIDE | TALL, "on wide and tall grids, never on square ones"),
];
const SWAPPED: &str = "Check that rows and columns are not mixed up.";

/// Where orientations are lost that are found elsewhere.
pub fn of_losses(evidence: &Evidence, missed: &BTreeSet<usize>) -> Option<String> {
    let (mut lost, mut found, mut orientations) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (planted, size, outcome) in evidence.planted() {
        if planted.style != Style::Bold || missed.contains(&planted.orientation) {
            continue;
        }
        let orientation = &evidence.problem.orientations()[planted.orientation];
        let [top, left] = planted.corner;
        let edges = (TOP * u8::from(top == 0))
            | (BOTTOM * u8::from(top + orientation.height() == size[0]))
            | (LEFT * u8::from(left == 0))
            | (RIGHT * u8::from(left + orientation.width() == size[1]));
        let traits = proportions(size) | if edges == 0 { INSIDE } else { edges };
        if outcome == Outcome::TooSmall {
            lost.push(traits);
            orientations.insert(planted.orientation);
        } else if outcome == Outcome::Right {
            found.push((planted.orientation, traits));
        }
    }
    let shared = lost.iter().copied().reduce(|a, b| a & b)?;
    found.retain(|(orientation, _)| orientations.contains(orientation));
    let found: Vec<_> = found.into_iter().map(|(_, traits)| traits).collect();

    let place = (PLACES.iter())
        .find(|&&(all, _)| shared & all == all && found.iter().any(|traits| traits & all != all))
        .map(|&(_, words)| words);
    let grids = only(&GRIDS, &lost, &found);
    let bounds = "Check the bounds of its loops and its tests for the border.";
    let (words, advice) = match (place, grids) {
        (Some(place), Some(grids)) => (format!("only {place}, and only {grids}"), SWAPPED),
        (None, Some(grids)) => (format!("only {grids}"), SWAPPED),
        (place, None) => match place.or_else(|| only(&EDGES, &lost, &found)) {
            Some(place) => (format!("only {place}"), bounds),
            None => (
                format!("in {} of {} places", lost.len(), lost.len() + found.len()),
                "Look for state that is not reset, such as visited flags.",
            ),
        },
    };
    let subject = evidence.named(&orientations);
    Some(format!("It loses {subject} {words}. {advice}"))
}

/// On which grids the program crashes.
pub fn of_crashes(evidence: &Evidence) -> String {
    let grids = |crashed: bool| -> Vec<_> {
        (evidence.runs.iter())
            .filter(|(_, trial)| (trial.outcome == Outcome::Crashed) == crashed)
            .map(|(Case { size, .. }, _)| proportions(*size))
            .collect()
    };
    let (crashed, others) = (grids(true), grids(false));
    let count = format!("It crashed on {} of the {} cases", crashed.len(), evidence.runs.len());
    match only(&GRIDS, &crashed, &others) {
        Some(grids) => format!("{count}, and only {grids}. {SWAPPED}"),
        None => format!("{count}."),
    }
}

/// The first kind that holds every failure and leaves out some pass. So that it is no accident, a
/// quarter of its runs must fail.
fn only(
    kinds: &[(Traits, &'static str)],
    failed: &[Traits],
    passed: &[Traits],
) -> Option<&'static str> {
    let fits = |any: Traits| {
        let within = passed.iter().filter(|&traits| traits & any != 0).count();
        failed.iter().all(|traits| traits & any != 0)
            && within < passed.len()
            && within <= 3 * failed.len()
    };
    kinds.iter().find(|&&(any, _)| fits(any)).map(|&(_, words)| words)
}

fn proportions([rows, columns]: [usize; 2]) -> Traits {
    match rows.cmp(&columns) {
        std::cmp::Ordering::Less => WIDE,
        std::cmp::Ordering::Equal => SQUARE,
        std::cmp::Ordering::Greater => TALL,
    }
}
