//! Finds what the failing runs have in common: an edge, a corner, or the proportions of the grid.

use std::collections::BTreeSet;

use super::finding::{EITHER_STYLE, Finding, finding, named};
use super::runs::Runs;
use super::traits::{BOTTOM, LEFT, RIGHT, TALL, TOP, Traits, WIDE, proportions};
use crate::cases::Style;
use crate::trial::Outcome;

/// Places with all of these traits, from the narrowest.
const PLACES: [(Traits, &str); 8] = [
    (TOP | LEFT, "in the top left corner"),
    (TOP | RIGHT, "in the top right corner"),
    (BOTTOM | LEFT, "in the bottom left corner"),
    (BOTTOM | RIGHT, "in the bottom right corner"),
    (TOP, "at the top edge (the first row)"),
    (BOTTOM, "at the bottom edge (the last row)"),
    (LEFT, "at the left edge (the first column)"),
    (RIGHT, "at the right edge (the last column)"),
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
const GRIDS: [(Traits, &str); 3] = [
    (WIDE, "on wide grids (more columns than rows)"),
    (TALL, "on tall grids (more rows than columns)"),
    (WIDE | TALL, "on wide and tall grids, never on square ones"),
];
const SWAPPED: &str = "Check that rows and columns are not mixed up.";
const BORDER: &str = "Check the bounds of its loops and its tests for the border.";
/// Fewer failures than this could share an edge, or the proportions of their grids, by chance.
const MIN_ALIKE: usize = 5;

/// Where orientations are lost that are found elsewhere.
pub fn of_losses(runs: &Runs, missed: &BTreeSet<usize>) -> Option<Finding> {
    let orientations = &runs
        .orientations(|run| (run.style, run.outcome) == (Style::Bold, Outcome::TooSmall))
        - missed;
    let [lost, found] = [Outcome::TooSmall, Outcome::Right].map(|outcome| {
        let alike = runs.planted().filter(|run| (run.style, run.outcome) == (Style::Bold, outcome));
        let affected = alike.filter(|run| orientations.contains(&run.orientation));
        affected.map(|run| run.place).collect::<Vec<_>>()
    });
    lost.first()?;

    let (tried, named) = (lost.len() + found.len(), named(runs.problem, &orientations));
    let (words, advice) = match (narrowest(&lost, &found), grids(&lost, &found)) {
        (Some((place, 0)), _) => (format!("only {place}"), BORDER),
        (_, Some(grids)) => (format!("only {grids}"), SWAPPED),
        (Some((place, finds)), None) => {
            let (losses, tried) = (lost.len(), lost.len() + finds);
            (format!("only {place}, in {losses} of the {tried} places tried there"), BORDER)
        }
        (None, None) => (format!("in {} of the {tried} places tried", lost.len()), EITHER_STYLE),
    };
    Some(finding(format!("It loses {named} {words}."), advice))
}

/// On which grids the program crashes, if they are alike.
pub fn of_crashes(runs: &Runs) -> Option<Finding> {
    let [crashed, others] = [true, false].map(|crashed| {
        let alike = runs.all().filter(|(_, trial)| (trial.outcome == Outcome::Crashed) == crashed);
        alike.map(|(case, _)| proportions(case.size)).collect::<Vec<_>>()
    });
    Some(finding(format!("It crashes only {}.", grids(&crashed, &others)?), SWAPPED))
}

/// Of the places that hold every loss, the one with the fewest finds, and how many those are.
fn narrowest(lost: &[Traits], found: &[Traits]) -> Option<(&'static str, usize)> {
    let with_all = PLACES.map(|(kind, words)| (kind, kind.count_ones(), words));
    let with_any = EDGES.map(|(kind, words)| (kind, 1, words));
    let places = with_all.into_iter().chain(with_any).filter_map(|(kind, needed, words)| {
        let count =
            |runs: &[Traits]| runs.iter().filter(|&r| (r & kind).count_ones() >= needed).count();
        let (finds, elsewhere) = (count(found), found.len() - count(found));
        let is_telling =
            if finds == 0 { elsewhere > 0 } else { lost.len().min(elsewhere) >= MIN_ALIKE };
        (count(lost) == lost.len() && is_telling).then_some((words, finds))
    });
    places.min_by_key(|&(_, finds)| finds)
}

/// The first kind of grid that holds every failure and leaves out some passes. So that it is no
/// accident, a quarter of its runs must fail.
fn grids(failed: &[Traits], passed: &[Traits]) -> Option<&'static str> {
    let fits = |any: Traits| {
        let within = passed.iter().filter(|&traits| traits & any != 0).count();
        failed.iter().all(|traits| traits & any != 0)
            && failed.len().min(passed.len() - within) >= MIN_ALIKE
            && within <= 3 * failed.len()
    };
    GRIDS.iter().find(|&&(any, _)| fits(any)).map(|&(_, words)| words)
}
