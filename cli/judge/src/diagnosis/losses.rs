//! Explains answers that are too small, by the placements that were lost.

use std::collections::BTreeSet;

use super::example::Example;
use super::finding::{EITHER_STYLE, Finding, finding, named};
use super::runs::{Planted, Runs};
use super::{place, surplus};
use crate::Problem;
use crate::cases::Style;
use crate::grid::Cell;
use crate::trial::Outcome;

/// Fewer wrong answers than this could all sort after the right ones by chance.
const MIN_TEXT_ORDERED: usize = 4;
/// How many runs are held against a guess at what the program does. Each tries every placement.
const MAX_COMPARED: usize = 64;

/// A fault that explains every wrong number.
pub fn sole_cause(runs: &Runs) -> Option<Finding> {
    same_answer(runs).or_else(|| text_order(runs)).or_else(|| narrow_type(runs))
}

/// Which orientations are never found, and where others are lost.
pub fn explain(runs: &Runs) -> Vec<Finding> {
    let missed = missed(runs);
    never_found(runs, &missed).into_iter().chain(place::of_losses(runs, &missed)).collect()
}

/// For an answer that is too small though no planted placement with equal cells is lost.
pub fn among_other_values(example: &Example) -> Finding {
    if !example.is_found_alone {
        return finding("It loses the best placement of this input.", EITHER_STYLE);
    }
    finding(
        "It loses the best placement of this input, but finds it once its cells are the highest \
         and all others the lowest. So the fault depends on the values.",
        "Look for pruning or a greedy choice that skips too much, for visited marks that are left \
         set, and at how it reads, adds and compares numbers, equal ones too.",
    )
}

/// The orientations that were lost somewhere and found nowhere.
pub fn missed(runs: &Runs) -> BTreeSet<usize> {
    // Among equal cells, a program that adds up the wrong ones can be right by luck.
    let may_be_lucky = runs.count(Outcome::TooLarge) > 0;
    let doubted = runs.orientations(|planted| may_be_lucky && planted.style == Style::Uneven);
    let found = runs.orientations(|&Planted { orientation, style, outcome, .. }| {
        outcome == Outcome::Right && (style == Style::Uneven || !doubted.contains(&orientation))
    });
    &runs.orientations(|planted| planted.outcome == Outcome::TooSmall) - &found
}

fn same_answer(runs: &Runs) -> Option<Finding> {
    Some(finding(
        format!(
            "It printed {} for all {} cases that ran.",
            runs.same_answer()?,
            runs.all().count()
        ),
        "Check that it reads the size and the grid from standard input and not from a file, and \
         that its loops or its search get as far as storing a best sum.",
    ))
}

/// Every wrong answer is the sum of a placement, and comes after the right one in a dictionary.
fn text_order(runs: &Runs) -> Option<Finding> {
    let mut pairs = BTreeSet::new();
    for (case, trial) in runs.small().filter(|(_, trial)| trial.outcome != Outcome::Right) {
        let (got, expected) = (trial.got()?, i128::from(trial.expected));
        let is_a_sum =
            || runs.problem.placements(&case.grid(runs.problem)).any(|(_, sum)| got == sum.into());
        if got.to_string() < expected.to_string() || pairs.len() < MAX_COMPARED && !is_a_sum() {
            return None;
        }
        pairs.insert((expected, got));
    }
    let (expected, got) = pairs.last().filter(|_| pairs.len() >= MIN_TEXT_ORDERED)?;
    Some(finding(
        format!(
            "Every wrong answer is a sum that comes after the right one as text, as \"{got}\" \
             comes after \"{expected}\"."
        ),
        "It seems to compare or sort sums as strings, as a bare sort() does in JavaScript.",
    ))
}

fn narrow_type(runs: &Runs) -> Option<Finding> {
    let always = |style: Style, right: bool| {
        let mut styled = runs.planted().filter(|planted| planted.style == style).peekable();
        styled.peek().is_some() && styled.all(|run| (run.outcome == Outcome::Right) == right)
    };
    let Problem { low, high, .. } = *runs.problem;
    (always(Style::Faint, true) && always(Style::Bold, false)).then(|| {
        finding(
            format!(
                "Among cells of {low}, it finds every shape of {}s that was tried, and no shape of \
                 {high}s.",
                low + 1
            ),
            "Look for a number type or a constant that is too small, and at how it reads numbers.",
        )
    })
}

fn never_found(runs: &Runs, missed: &BTreeSet<usize>) -> Option<Finding> {
    let problem = runs.problem;
    let named = named(problem, missed);
    let fact = format!("It never finds {named}.");
    let all = problem.orientations();
    let mut lines = (0..all.len()).filter(|&index| is_a_line(all[index].cells())).peekable();
    let misses_every_line = lines.peek().is_some() && lines.all(|index| missed.contains(&index));
    Some(match missed.len() {
        0 => return None,
        count if count == all.len() => finding(
            "It finds no shape at all, even where one alone has high cells.",
            "Check how it reads the grid, how many cells it adds up, and how it keeps the best \
             sum. If it searches, check its visited marks and its pruning too.",
        ),
        _ if missed.iter().all(|&index| is_branched(all[index].cells())) => finding(
            fact,
            "No path runs through such a shape, so a search along paths needs separate code \
                 for it. Check that code, or the entries in its table of shapes.",
        ),
        _ if are_mirror_images(problem, missed) && is_all_that_is_wrong(runs, missed) => finding(
            format!(
                "It never finds {named}. They are the mirror images of orientations that it finds."
            ),
            "If it turns its shapes, it must also flip them. If it has a table, add these. If it \
             searches, check its moves and its visited marks.",
        ),
        _ if misses_every_line => finding(
            fact + " That includes every shape that is one line of cells, straight or bent.",
            "If it searches along paths, that search adds nothing there: its depth is short, its \
             sum is not stored, or its pruning or its visited marks stop it. If it has a table of \
             shapes, check the loop over it.",
        ),
        _ => finding(fact, EITHER_STYLE),
    })
}

/// Whether the answers are those of a right program that lacks these orientations.
fn is_all_that_is_wrong(runs: &Runs, missed: &BTreeSet<usize>) -> bool {
    let unplanted = runs.small().filter(|(case, _)| case.planted.is_none());
    unplanted.take(MAX_COMPARED).all(|(case, trial)| {
        let grid = case.grid(runs.problem);
        let kept = runs.problem.placements(&grid).filter(|(p, _)| !missed.contains(&p.orientation));
        kept.map(|(_, sum)| sum).max().is_none_or(|best| trial.got() == Some(best.into()))
    })
}

/// Whether a shape has three or more ends.
fn is_branched(cells: &[Cell]) -> bool {
    neighbours(cells).filter(|&count| count == 1).count() > 2
}

/// Whether a shape has an end and no fork.
fn is_a_line(cells: &[Cell]) -> bool {
    neighbours(cells).any(|count| count == 1) && neighbours(cells).all(|count| count <= 2)
}

/// How many of the others each cell touches.
fn neighbours(cells: &[Cell]) -> impl Iterator<Item = usize> {
    cells.iter().map(|&a| cells.iter().filter(|&&b| surplus::touch(a, b)).count())
}

/// Whether they hold each other's rotations, and none of each other's reflections.
fn are_mirror_images(problem: &Problem, orientations: &BTreeSet<usize>) -> bool {
    let all = problem.orientations();
    let image = |index: usize, turn: bool| {
        let bottom = all[index].height() - 1;
        let moved = |&[row, column]: &Cell| {
            if turn { [column, bottom - row] } else { [bottom - row, column] }
        };
        let mut cells: Vec<_> = all[index].cells().iter().map(moved).collect();
        cells.sort_unstable();
        all.iter().position(|o| o.cells() == cells).map(|other| orientations.contains(&other))
    };
    orientations.iter().all(|&o| image(o, true) == Some(true) && image(o, false) == Some(false))
}
