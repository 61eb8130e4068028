//! One statement of a diagnosis, and the words that several kinds of finding share.

use std::collections::BTreeSet;

use crate::Problem;

/// The likely causes of a lost placement.
pub const EITHER_STYLE: &str = "Check the bounds of its loops, also where it reads the grid. If it \
    has a table of shapes, check the entries. If it searches, check its moves, its visited marks \
    and its pruning.";
/// More shapes than this are not listed by name.
const MAX_NAMES: usize = 8;

pub struct Finding {
    pub fact: String,
    /// Where such a fault lies. It may be empty.
    pub advice: &'static str,
}

pub fn finding(fact: impl Into<String>, advice: &'static str) -> Finding {
    Finding { fact: fact.into(), advice }
}

/// As in "4 of the 19 orientations (T)".
pub fn named(problem: &Problem, orientations: &BTreeSet<usize>) -> String {
    let all = problem.orientations();
    let mut names: Vec<_> = orientations.iter().map(|&index| all[index].shape()).collect();
    names.dedup();
    let count = format!("{} of the {} orientations", orientations.len(), all.len());
    match names.len() {
        _ if orientations.len() == all.len() => "placements of every orientation".into(),
        ..=MAX_NAMES => format!("{count} ({})", names.join(", ")),
        _ => count,
    }
}
