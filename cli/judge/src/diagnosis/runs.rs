//! The trials so far, and the cases that a diagnosis still needs.

use std::collections::BTreeSet;

use super::traits::{self, Traits};
use crate::Problem;
use crate::cases::{Case, Stage, Style};
use crate::problem::Placement;
use crate::trial::{Outcome, Trial};

/// How many failures without a planted placement are followed up.
const MAX_LEADS: usize = 3;

/// The cases, in the order in which they run, with a trial for each that has run.
pub struct Runs<'a> {
    pub problem: &'a Problem,
    cases: Vec<Case>,
    trials: Vec<Option<Trial>>,
}

/// A run on a grid whose only best placement is known.
#[derive(Clone, Copy)]
pub struct Planted {
    pub orientation: usize,
    pub style: Style,
    pub place: Traits,
    pub outcome: Outcome,
}

impl<'a> Runs<'a> {
    pub fn new(problem: &'a Problem, cases: Vec<Case>) -> Self {
        Self { problem, trials: vec![None; cases.len()], cases }
    }

    pub fn case(&self, index: usize) -> &Case {
        &self.cases[index]
    }

    pub fn record(&mut self, index: usize, trial: Trial) {
        self.trials[index] = Some(trial);
    }

    /// Whether the only case is one that the user gave.
    pub fn is_given(&self) -> bool {
        self.cases[0].name == Case::GIVEN
    }

    pub fn all(&self) -> impl Iterator<Item = (&Case, &Trial)> {
        self.cases
            .iter()
            .zip(&self.trials)
            .filter_map(|(case, trial)| Some((case, trial.as_ref()?)))
    }

    pub fn small(&self) -> impl Iterator<Item = (&Case, &Trial)> {
        self.all().filter(|(case, _)| self.problem.is_small(case.size))
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.all().filter(|(_, trial)| trial.outcome == outcome).count()
    }

    pub fn planted(&self) -> impl Iterator<Item = Planted> {
        self.all().filter_map(|(case, &Trial { outcome, .. })| {
            let (placement @ Placement { orientation, .. }, style) = case.proven(self.problem)?;
            let place = traits::of_placement(self.problem, placement, case.size);
            Some(Planted { orientation, style, place, outcome })
        })
    }

    /// The orientations of the planted runs that are `wanted`.
    pub fn orientations(&self, wanted: impl Fn(&Planted) -> bool) -> BTreeSet<usize> {
        self.planted().filter(wanted).map(|planted| planted.orientation).collect()
    }

    /// The answer, if it is always the same though the right one is not.
    pub fn same_answer(&self) -> Option<i128> {
        let (_, first) = self.all().next()?;
        let is_varied = self.all().any(|(_, trial)| trial.expected != first.expected);
        first
            .got()
            .filter(|&got| is_varied && self.all().all(|(_, trial)| trial.got() == Some(got)))
    }

    /// The indices of the cases to run next, after a wrong answer or a crash.
    pub fn wanted(&self) -> Vec<usize> {
        let opening = self.pending(|case| case.stage == Stage::Opening);
        let has_no_answer =
            |(_, trial): (_, &Trial)| matches!(trial.outcome, Outcome::Crashed | Outcome::Garbled);
        if !opening.is_empty() || self.all().all(has_no_answer) || self.same_answer().is_some() {
            return opening;
        }
        let screen = self.pending(|case| case.stage == Stage::Screen);
        if screen.is_empty() { self.around_the_losses() } else { screen }
    }

    /// The planted cases that tell an orientation that is never found from one that is lost in some
    /// places, and that show which places those are.
    fn around_the_losses(&self) -> Vec<usize> {
        let mut lost = self.orientations(|planted| planted.outcome == Outcome::TooSmall);
        let leads = (self.small())
            .filter(|(case, trial)| case.planted.is_none() && trial.outcome == Outcome::TooSmall)
            .take(MAX_LEADS)
            .filter_map(|(case, _)| self.problem.best_placement(&case.grid(self.problem)));
        lost.extend(leads.map(|placement| placement.orientation));
        let found = self.orientations(|planted| {
            planted.style == Style::Bold && planted.outcome == Outcome::Right
        });
        let bad_place = self.planted().find(|planted| {
            (planted.style, planted.outcome) == (Style::Bold, Outcome::TooSmall)
                && found.contains(&planted.orientation)
        });
        // Among equal cells, a program that adds up the wrong ones can be right by luck.
        let may_be_lucky = self.small().any(|(_, trial)| trial.outcome == Outcome::TooLarge);

        // The grids of any one orientation show whether crashes depend on the proportions.
        let has_crashed = self.count(Outcome::Crashed) > 0;

        self.pending(|case| {
            let Some((placement, style)) = case.planted else { return false };
            let place = traits::of_placement(self.problem, placement, case.size);
            if has_crashed && placement.orientation == 0 {
                true
            } else if lost.contains(&placement.orientation) {
                found.contains(&placement.orientation) || traits::is_on_the_diagonal(place)
            } else if style == Style::Bold {
                bad_place.is_some_and(|bad| place & bad.place == bad.place)
            } else {
                style == Style::Uneven && may_be_lucky
            }
        })
    }

    fn pending(&self, wanted: impl Fn(&Case) -> bool) -> Vec<usize> {
        let is_wanted = |&index: &usize| self.trials[index].is_none() && wanted(&self.cases[index]);
        (0..self.cases.len()).filter(is_wanted).collect()
    }
}
