//! Says what the runs show. Each finding is a pure function of the evidence. It states a fact, and
//! then names the cause if the evidence singles one out, or else the likely ones for both styles of
//! solution: a table of shapes, and a search.

mod ending;
mod example;
mod finding;
mod losses;
mod place;
mod runs;
mod surplus;
#[cfg(test)]
mod tests;
mod traits;

use std::collections::BTreeSet;

use crate::Verdict;
use crate::inspect::{Inspection, Remark};
use crate::limits::Limits;
use crate::trial::Outcome;
pub use example::Example;
use finding::{EITHER_STYLE, Finding, finding};
pub use runs::Runs;

/// How much of a line of the source is shown.
const MAX_CODE_CHARS: usize = 160;

/// All that is known of a program that failed.
pub struct Evidence<'a> {
    pub runs: &'a Runs<'a>,
    pub limits: Limits,
    /// Whether the program runs in the usual, slower interpreter of Python.
    pub is_cpython: bool,
    pub example: &'a Example,
    pub inspection: &'a Inspection,
}

impl Evidence<'_> {
    /// One paragraph or more. A line of the source follows its paragraph after a line break.
    pub fn diagnosis(&self) -> Vec<String> {
        let Inspection { stop, warnings, .. } = self.inspection;
        let stop = stop
            .iter()
            .map(|stop| quoting("Built again with sanitizers, it stops on this input at", stop));
        let mut paragraphs: Vec<_> = stop.collect();
        // A crash is explained by now. A wrong answer may have another cause besides.
        let is_explained =
            !paragraphs.is_empty() && self.example.trial.outcome.verdict() != Verdict::WrongAnswer;
        let findings = self.findings();
        for (index, Finding { fact, advice }) in findings.iter().enumerate() {
            let comes_again = findings[index + 1..].iter().any(|later| later.advice == *advice);
            let is_needless = is_explained || comes_again || advice.is_empty();
            paragraphs.push(if is_needless { fact.clone() } else { format!("{fact} {advice}") });
        }
        paragraphs.extend(warnings.iter().map(|warning| quoting("The compiler warns of", warning)));
        paragraphs
    }

    /// The orientations that were lost somewhere and found nowhere.
    pub fn missed(&self) -> BTreeSet<usize> {
        if self.sole_cause().is_some() { BTreeSet::new() } else { losses::missed(self.runs) }
    }

    fn findings(&self) -> Vec<Finding> {
        if let Some(cause) = self.sole_cause() {
            return vec![cause];
        }
        let Self { runs, limits, example, .. } = *self;
        let trial = &example.trial;
        let mut findings = match trial.outcome {
            Outcome::Right => Vec::new(),
            Outcome::TooSmall | Outcome::TooLarge => self.wrong_number(),
            Outcome::Garbled => vec![ending::garbled(trial)],
            Outcome::Crashed => ending::crash(runs, trial),
            Outcome::Late | Outcome::TimedOut => {
                vec![ending::slowness(runs.problem, limits, example, self.is_cpython)]
            }
            Outcome::OutOfMemory => vec![ending::memory(runs.problem, limits, example)],
            Outcome::Flooded => vec![ending::flood()],
        };
        let rests_on_places = matches!(trial.outcome, Outcome::TooSmall | Outcome::TooLarge);
        if rests_on_places && !runs.wanted().is_empty() {
            findings.push(finding(
                "The further cases were cut off, so this holds only for those that ran.",
                "",
            ));
        }
        findings.extend(self.past_some_size());
        findings.extend(self.other_failures());
        findings
    }

    /// A fault that explains all the failures, and leaves nothing to learn from where they lie.
    fn sole_cause(&self) -> Option<Finding> {
        let Example { trial, other_trial, .. } = self.example;
        if let Some(file) = &self.inspection.reads {
            Some(ending::reads_a_file(file))
        } else if let Some(other) = other_trial {
            Some(ending::erratic(trial, other))
        } else if let joined @ Some(_) = surplus::joined_as_text(self.runs.problem, self.example) {
            joined
        } else if matches!(trial.outcome, Outcome::TooSmall | Outcome::TooLarge) {
            losses::sole_cause(self.runs)
        } else {
            None
        }
    }

    fn wrong_number(&self) -> Vec<Finding> {
        let Self { runs, example, .. } = *self;
        let is_too_large = example.trial.outcome == Outcome::TooLarge;
        let way = format!("Its answer is too {}.", if is_too_large { "large" } else { "small" });
        if runs.is_given() {
            return vec![finding(way, "Judge it on all the cases to learn why.")];
        }
        let mut findings = losses::explain(runs);
        if self.past_some_size().is_some() && example.counted.is_empty() {
            findings.insert(0, finding(way, ""));
            return findings;
        }
        if is_too_large {
            // The wrong cells are the better lead, so the general advice would only repeat it.
            for general in findings.iter_mut().filter(|f| f.advice == EITHER_STYLE) {
                general.advice = "";
            }
            findings.insert(0, surplus::explain(runs.problem, example));
        } else if let count @ 1.. = runs.count(Outcome::TooLarge) {
            let fact = format!("Its answer is too large on {count} of the cases that ran.");
            findings
                .push(finding(fact, if findings.is_empty() { surplus::WRONG_CELLS } else { "" }));
        } else if findings.is_empty() {
            findings.push(losses::among_other_values(example));
        }
        findings
    }

    /// The cases that failed with another verdict than the example's.
    fn other_failures(&self) -> impl Iterator<Item = Finding> {
        let ways = [
            (Verdict::WrongAnswer, "gave a wrong answer"),
            (Verdict::RuntimeError, "crashed"),
            (Verdict::TimeLimit, "took too long"),
            (Verdict::MemoryLimit, "took too much memory"),
            (Verdict::OutputLimit, "printed too much"),
        ];
        ways.into_iter().filter_map(|(verdict, way)| {
            let count =
                self.runs.all().filter(|(_, trial)| trial.outcome.verdict() == verdict).count();
            (count > 0 && verdict != self.example.trial.outcome.verdict())
                .then(|| finding(format!("It also {way} on {count} of the cases that ran."), ""))
        })
    }

    fn past_some_size(&self) -> Option<Finding> {
        let Self { runs, example: Example { grid, trial, .. }, .. } = *self;
        let [rows, columns] = grid.size;
        let is_large =
            runs.small().all(|(case, _)| case.size[0].max(case.size[1]) < rows.max(columns));
        let passed = runs.small().count();
        let all_passed =
            passed > 0 && runs.small().all(|(_, trial)| trial.outcome == Outcome::Right);
        if !is_large || !all_passed || trial.outcome.is_costly() {
            return None;
        }
        let fact = format!(
            "It passed all {passed} small cases that ran. The smallest failing input that the \
             judge found has {rows} rows and {columns} columns"
        );
        // Shrinking leaves few cells raised, unless the fault needs more than the size.
        let raised = grid.values.iter().filter(|&&value| value > runs.problem.low).count();
        if raised <= runs.problem.fitting_side.pow(2) {
            let advice = "Look for an array, a number type or a bound that is too small, and for \
                an index outside the grid, which may do no harm until the grid fills its array.";
            return Some(finding(fact + ".", advice));
        }
        let text = grid.to_string();
        let longest = text.split_inclusive('\n').map(str::len).max().unwrap_or(0);
        Some(finding(
            format!("{fact}, in {} bytes with lines of up to {longest}.", text.len()),
            "Look for an input buffer or an array that is too small, for a sum of many cells that \
             overflows its number type, and for a shortcut that tries only some of the cells, such \
             as the largest.",
        ))
    }
}

fn quoting(lead: &str, Remark { line, code, message }: &Remark) -> String {
    let cut = if code.chars().count() > MAX_CODE_CHARS { "…" } else { "" };
    format!("{lead} line {line}: {message}.\n{line} | {code:.MAX_CODE_CHARS$}{cut}")
}
