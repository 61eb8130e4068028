//! Says what the runs show. Each finding is a pure function of the evidence: it states what was
//! seen, and then, as advice, where such a fault usually lies.

mod place;
mod surplus;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

use crate::Problem;
use crate::cases::{Case, Planted, Style};
use crate::grid::{Cell, Grid};
use crate::process::{End, MAX_OUTPUT_BYTES};
use crate::trial::{Outcome, Trial};

/// More shapes than this are not listed by name.
const MAX_NAMES: usize = 8;

/// All that is known of a program that failed.
pub struct Evidence<'a> {
    pub problem: &'a Problem,
    pub limit: Duration,
    pub runs: Vec<(&'a Case, &'a Trial)>,
    /// The shrunk input.
    pub grid: &'a Grid,
    /// The failure on `grid`.
    pub trial: &'a Trial,
    /// The cells of `grid` that add up to the program's answer, if they are known.
    pub counted: &'a [Cell],
    /// Whether the program passed when it ran on `grid` again.
    pub erratic: bool,
}

impl Evidence<'_> {
    /// One finding or more.
    pub fn diagnosis(&self) -> Vec<String> {
        let mut findings = match self.trial.outcome {
            Outcome::Right => Vec::new(),
            Outcome::TooSmall | Outcome::TooLarge => self.wrong_number(),
            Outcome::Garbled => vec![self.garbled().into()],
            Outcome::Crashed => vec![self.crash()],
            Outcome::Late | Outcome::TimedOut => vec![self.slowness()],
            Outcome::Flooded => vec![format!(
                "It printed more than {} MiB and was stopped. Look for a print inside a loop.",
                MAX_OUTPUT_BYTES >> 20
            )],
        };
        if self.erratic {
            let advice = "Look for memory that is never set, or an index out of bounds.";
            findings.push(format!("It passed when it ran on this input again. {advice}"));
        } else if !matches!(self.trial.outcome, Outcome::Late | Outcome::TimedOut) {
            findings.extend(self.past_some_size());
        }
        findings
    }

    /// The orientations that were lost somewhere and found nowhere.
    pub fn missed(&self) -> BTreeSet<usize> {
        // Where cells are equal, a program that adds up the wrong ones can be right by luck.
        let lucky = self.count(|_, trial| trial.outcome == Outcome::TooLarge) > 0;
        let mut missed: BTreeSet<_> = (self.planted())
            .filter(|(.., outcome)| *outcome == Outcome::TooSmall)
            .map(|(planted, ..)| planted.orientation)
            .collect();
        let uneven: BTreeSet<_> = (self.planted())
            .filter(|(planted, ..)| planted.style == Style::Uneven)
            .map(|(planted, ..)| planted.orientation)
            .collect();
        for (Planted { orientation, style, .. }, _, outcome) in self.planted() {
            let doubted = lucky && style != Style::Uneven && uneven.contains(&orientation);
            if outcome == Outcome::Right && !doubted {
                missed.remove(&orientation);
            }
        }
        missed
    }

    fn wrong_number(&self) -> Vec<String> {
        if let Some(finding) = self.same_answer().or_else(|| self.overflow()) {
            return vec![finding];
        }
        let missed = self.missed();
        let mut findings: Vec<_> =
            self.never_found(&missed).into_iter().chain(place::of_losses(self, &missed)).collect();
        let too_large = self.count(|_, trial| trial.outcome == Outcome::TooLarge);
        if self.trial.outcome == Outcome::TooLarge {
            findings.push(surplus::explain(self));
        } else if too_large > 0 {
            findings.push(format!(
                "On {too_large} of the {} cases its answer is larger than any shape allows.",
                self.runs.len()
            ));
        }
        if findings.is_empty() {
            findings.push(self.depends_on_values());
        }
        findings
    }

    fn same_answer(&self) -> Option<String> {
        let got = self.trial.got()?;
        let varied = self.count(|_, trial| trial.expected != self.trial.expected) > 0;
        (varied && self.count(|_, trial| trial.got() != Some(got)) == 0).then(|| {
            format!(
                "It printed {got} for all {} cases. Check that it reads standard input.",
                self.runs.len()
            )
        })
    }

    fn overflow(&self) -> Option<String> {
        let Problem { low, high, .. } = *self.problem;
        (self.always(Style::Faint, true) && self.always(Style::Bold, false)).then(|| {
            format!(
                "It finds every shape that is planted with cells of {}, and none with cells of \
                 {high}. Look for a number type that is too narrow, or for how it reads numbers.",
                low + 1
            )
        })
    }

    fn never_found(&self, missed: &BTreeSet<usize>) -> Option<String> {
        let all = self.problem.orientations().len();
        let advice = match missed.len() {
            0 => return None,
            count if count == all => {
                let advice = "Check how it reads the grid, and how many cells it adds up.";
                return Some(format!("It finds no planted placement at all. {advice}"));
            }
            _ if self.are_branched(missed) => {
                "No path runs through such a shape, so a search along paths needs a case for it."
            }
            _ if self.are_mirror_images(missed) => "It lacks the mirror images of these shapes.",
            _ => "Check its list of shapes.",
        };
        Some(format!("It never finds {}. {advice}", self.named(missed)))
    }

    /// Whether each has three or more ends.
    fn are_branched(&self, orientations: &BTreeSet<usize>) -> bool {
        orientations.iter().all(|&index| {
            let cells = self.problem.orientations()[index].cells();
            let neighbours = |&a| cells.iter().filter(|&&b| surplus::touch(a, b)).count();
            cells.iter().filter(|cell| neighbours(cell) == 1).count() > 2
        }) && self.are_whole_shapes(orientations)
    }

    fn are_whole_shapes(&self, orientations: &BTreeSet<usize>) -> bool {
        let all = self.problem.orientations();
        let names: BTreeSet<_> = orientations.iter().map(|&index| all[index].shape()).collect();
        all.iter().filter(|o| names.contains(o.shape())).count() == orientations.len()
    }

    /// Whether they hold each other's rotations, and none of each other's reflections.
    fn are_mirror_images(&self, orientations: &BTreeSet<usize>) -> bool {
        let all = self.problem.orientations();
        let image = |index: usize, turn: bool| {
            let bottom = all[index].height() - 1;
            let moved = |&[row, column]: &Cell| {
                if turn { [column, bottom - row] } else { [bottom - row, column] }
            };
            let mut cells: Vec<_> = all[index].cells().iter().map(moved).collect();
            cells.sort_unstable();
            all.iter().position(|o| o.cells() == cells).map(|other| orientations.contains(&other))
        };
        (orientations.iter())
            .all(|&o| image(o, true) == Some(true) && image(o, false) == Some(false))
    }

    fn depends_on_values(&self) -> String {
        let small = self
            .count(|case, trial| case.is_small(self.problem) && trial.outcome == Outcome::TooSmall);
        if small > 0 && self.always(Style::Bold, true) {
            "It finds each shape that stands alone with equal cells, but loses the best one among \
             other values. Look for a greedy choice, or for pruning that cuts off too much."
        } else {
            "Its answer is too small."
        }
        .into()
    }

    fn garbled(&self) -> &'static str {
        let (output, expected) = (self.trial.stdout.trim(), self.trial.expected);
        let mut numbers = output.split(|mark: char| !mark.is_ascii_digit() && mark != '-');
        if output.is_empty() {
            "It printed nothing. The answer goes to standard output."
        } else if output.parse() == Ok(expected as f64) && output == self.trial.stdout.trim_ascii()
        {
            "The value is right, but it must be written as a plain integer."
        } else if numbers.any(|number| number == expected.to_string()) {
            "The output holds more than the number. Print only the answer, and send prompts and \
             debugging to standard error."
        } else {
            "The output is not one integer, and the right answer is not in it."
        }
    }

    fn crash(&self) -> String {
        let mut finding = match self.trial.end {
            End::Exited(status) => format!("It ended with {status}.").replace(':', ""),
            _ => String::new(),
        };
        if self.trial.got() == Some(self.trial.expected.into()) {
            finding += " Its answer is right, but it must exit with status 0.";
        }
        let deep = ["RecursionError", "StackOverflowError", "call stack size", "stack overflow"];
        if deep.iter().any(|words| self.trial.stderr.contains(words)) {
            finding += " Its recursion went too deep.";
        }
        format!("{finding} {}", place::of_crashes(self))
    }

    fn slowness(&self) -> String {
        let (time, limit) = (self.trial.time.as_secs_f64(), self.limit.as_secs_f64());
        let [rows, columns] = self.grid.size;
        let passed = self.count(|_, trial| trial.outcome == Outcome::Right);
        let seen = if self.trial.outcome == Outcome::Late {
            format!("It is right but slow: run alone, it took {time:.2} s")
        } else {
            format!("Run alone, it was still going after {time} s")
        };
        let before = match passed {
            0 if self.trial.outcome == Outcome::Late => String::new(),
            0 => " It finished no case. Look for an endless loop.".into(),
            1 => " It passed the case before that.".into(),
            _ => format!(" It passed the {passed} cases before that."),
        };
        format!("{seen} on this {rows}×{columns} grid, and the limit is {limit} s.{before}")
    }

    fn past_some_size(&self) -> Option<String> {
        let small = || self.runs.iter().filter(|(case, _)| case.is_small(self.problem));
        let longest = small().flat_map(|(case, _)| case.size).max()?;
        let size = match self.grid.size.map(|length| (length > longest).then_some(length)) {
            [None, None] => return None,
            [Some(rows), None] => format!("{rows} rows"),
            [None, Some(columns)] => format!("{columns} columns"),
            [Some(rows), Some(columns)] => format!("{rows} rows and {columns} columns"),
        };
        small().all(|(_, trial)| trial.outcome == Outcome::Right).then(|| {
            format!(
                "It passed all the small cases and fails past some size: the smallest failing \
                 input found has {size}. Look for an array, a buffer or a limit that is too small."
            )
        })
    }

    /// As in "4 of the 19 orientations (T)".
    fn named(&self, orientations: &BTreeSet<usize>) -> String {
        let all = self.problem.orientations();
        let mut names: Vec<_> = orientations.iter().map(|&index| all[index].shape()).collect();
        names.dedup();
        let count = format!("{} of the {} orientations", orientations.len(), all.len());
        match names.len() {
            _ if orientations.len() == all.len() => "placements of every orientation".into(),
            ..=MAX_NAMES => format!("{count} ({})", names.join(", ")),
            _ => count,
        }
    }

    /// The runs on a planted placement, each with the size of its grid.
    fn planted(&self) -> impl Iterator<Item = (Planted, [usize; 2], Outcome)> {
        self.runs.iter().filter_map(|(case, trial)| Some((case.planted?, case.size, trial.outcome)))
    }

    /// Whether there are runs in this style, and all are right, or all are not.
    fn always(&self, style: Style, right: bool) -> bool {
        let mut runs = self.planted().filter(|(planted, ..)| planted.style == style).peekable();
        runs.peek().is_some() && runs.all(|(.., outcome)| (outcome == Outcome::Right) == right)
    }

    fn count(&self, wanted: impl Fn(&Case, &Trial) -> bool) -> usize {
        self.runs.iter().filter(|(case, trial)| wanted(case, trial)).count()
    }
}
