//! The course of a judgement: run cases until one fails, run those that the diagnosis needs, and
//! shrink and probe the smallest failure. It starts no process itself.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::cases::{Case, Stage};
use crate::diagnosis::{Example, Runs};
use crate::error::Result;
use crate::grid::{Cell, Grid};
use crate::runner::Allowance;
use crate::trial::{Outcome, Trial};
use crate::{Problem, Progress, Verdict, probe, shrink};

// Only a slow program meets these limits in time, so that others get repeatable results.
const SURVEY_TIME: Duration = Duration::from_secs(60);
const SHRINK_TIME: Duration = Duration::from_secs(30);
const PROBE_TIME: Duration = Duration::from_secs(15);
const SHRINK_RUNS: usize = 600;
/// The cells of all the grids that shrinking may try, in grids of the size that it starts from.
const SHRINK_WORK: usize = 60;
/// Up to this many cells, a grid costs no more than starting the program.
const FREE_CELLS: usize = 5000;
/// How many runs shrinking may lose to a limit.
const SHRINK_COSTLY_RUNS: usize = 3;
/// How often a small input that failed runs again, to see whether the program is erratic.
const REPEATS: usize = 4;

pub struct Inquiry<'a> {
    pub problem: &'a Problem,
    /// Runs the program.
    pub run: &'a (dyn Fn(&Grid, Allowance) -> Result<Trial> + Sync),
    pub workers: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Inquiry<'a> {
    /// Returns the trials of the cases that ran, and an example if the program failed.
    pub fn conduct(&self, mut cases: Vec<Case>) -> Result<(Runs<'a>, Option<Example>)> {
        cases.sort_by_key(|case| case.stage);
        let order: Vec<_> =
            (0..cases.partition_point(|case| case.stage < Stage::Evidence)).collect();
        let screened = cases.partition_point(|case| case.stage <= Stage::Screen).max(1);
        let (screen, harder) = order.split_at(screened);
        let mut runs = Runs::new(self.problem, cases);
        let failed = |trial: &Trial| trial.outcome != Outcome::Right;
        // A program that hangs or grows on any input then does so only once.
        let mut last = self.run_alone(&mut runs, 0)?;
        if last == Outcome::Late {
            // A first start can be slow, as when a virus scanner looks at a new program.
            last = self.run_alone(&mut runs, 0)?;
        }
        if last == Outcome::Right {
            last = self.run_until(&mut runs, &screen[1..], harder.len(), failed)?;
        }
        if last == Outcome::Right {
            let orientations = runs.orientations(|_| true).len();
            if orientations == self.problem.orientations().len() {
                let samples = runs.case(0).name == Case::SAMPLE;
                (self.progress)(Progress::Screened { samples, orientations });
            }
            last = self.run_until(&mut runs, harder, 0, failed)?;
        }
        if matches!(last.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError) {
            self.survey(&mut runs)?;
        }
        let smallest = (runs.all())
            .filter(|(_, trial)| failed(trial) && trial.outcome.verdict() == last.verdict())
            .min_by_key(|(case, _)| (case.area(), case.planted.is_none()))
            .map(|(case, trial)| Example::new(case.grid(self.problem), trial.clone()));
        // A slow input would shrink to one that is barely slow, and that passes the next time.
        let example = match smallest {
            Some(example) if !last.is_costly() && !runs.is_given() => Some(self.study(example)?),
            smallest => smallest,
        };
        Ok((runs, example))
    }

    /// Runs further cases for as long as the diagnosis asks for any.
    fn survey(&self, runs: &mut Runs) -> Result<()> {
        let started = Instant::now();
        let is_over = || started.elapsed() > SURVEY_TIME;
        while let wanted @ [_, ..] = &runs.wanted()[..] {
            if self.run_until(runs, wanted, 0, |_| is_over())?.is_costly() || is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Runs the cases with these indices up to the first that `is_last`, or that takes too much
    /// time or memory even alone. Returns the outcome of the last one. The progress counts
    /// `later` cases as still to come.
    fn run_until(
        &self,
        runs: &mut Runs,
        mut queue: &[usize],
        later: usize,
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::Right;
        while !queue.is_empty() {
            let done = runs.all().count();
            let trials = in_parallel(self.workers, queue.len(), |position| {
                let grid = runs.case(queue[position]).grid(self.problem);
                let trial = (self.run)(&grid, Allowance::Shared)?;
                let (case, total) = (done + position + 1, done + queue.len() + later);
                (self.progress)(Progress::Running { case, total });
                Ok((trial.outcome.is_costly() || is_last(&trial), trial))
            })?;
            let (ran, rest) = queue.split_at(trials.len());
            let mut is_over = false;
            for (&index, mut trial) in ran.iter().zip(trials) {
                // The other runs may have slowed it down, and it had only a share of the memory.
                if trial.outcome.is_costly() {
                    trial = (self.run)(&runs.case(index).grid(self.problem), Allowance::Alone)?;
                }
                (outcome, is_over) = (trial.outcome, trial.outcome.is_costly() || is_last(&trial));
                runs.record(index, trial);
            }
            queue = if is_over { &[] } else { rest };
        }
        Ok(outcome)
    }

    fn run_alone(&self, runs: &mut Runs, index: usize) -> Result<Outcome> {
        let trial = (self.run)(&runs.case(index).grid(self.problem), Allowance::Alone)?;
        let outcome = trial.outcome;
        runs.record(index, trial);
        Ok(outcome)
    }

    fn study(&self, mut example: Example) -> Result<Example> {
        (self.progress)(Progress::Shrinking);
        example.other_trial = self.other_trial(&example)?;
        if example.other_trial.is_none() {
            self.shrink(&mut example)?;
            example.other_trial = self.other_trial(&example)?;
        }
        if example.other_trial.is_none() {
            example.counted = self.probe(&example)?;
            example.is_found_alone = self.is_found_alone(&example)?;
        }
        Ok(example)
    }

    /// A run on the same input that ends in another way.
    fn other_trial(&self, Example { grid, trial, .. }: &Example) -> Result<Option<Trial>> {
        for _ in 0..if grid.values.len() <= FREE_CELLS { REPEATS } else { 1 } {
            let again = (self.run)(grid, Allowance::Shared)?;
            if again.outcome.is_costly() {
                break;
            } else if (again.outcome, again.got()) != (trial.outcome, trial.got()) {
                return Ok(Some(again));
            }
        }
        Ok(None)
    }

    fn shrink(&self, example: &mut Example) -> Result<()> {
        let (started, mut runs, mut costly) = (Instant::now(), 0, 0);
        let mut work = SHRINK_WORK * example.grid.values.len();
        example.grid = shrink::shrink(self.problem, example.grid.clone(), |grid| {
            let is_spent = runs == SHRINK_RUNS || work == 0 || costly == SHRINK_COSTLY_RUNS;
            if is_spent || started.elapsed() > SHRINK_TIME {
                return Ok(None);
            }
            let trial = (self.run)(grid, Allowance::Shared)?;
            runs += 1;
            work = work.saturating_sub(grid.values.len().saturating_sub(FREE_CELLS));
            costly += usize::from(trial.outcome.is_costly());
            let fails = trial.outcome == example.trial.outcome;
            if fails {
                example.trial = trial;
            }
            Ok(Some(fails))
        })?;
        Ok(())
    }

    fn probe(&self, Example { grid, trial, .. }: &Example) -> Result<Vec<Cell>> {
        let (Outcome::TooLarge, Some(got)) = (trial.outcome, trial.got()) else {
            return Ok(Vec::new());
        };
        let started = Instant::now();
        probe::counted_cells(self.problem, grid, got, |grid| {
            let is_in_time = started.elapsed() < PROBE_TIME;
            Ok(if is_in_time { (self.run)(grid, Allowance::Shared)?.got() } else { None })
        })
    }

    /// Whether the program finds the placement that it lost, once only that has high cells.
    fn is_found_alone(&self, Example { grid, trial, .. }: &Example) -> Result<bool> {
        let problem = self.problem;
        let is_lost = trial.outcome == Outcome::TooSmall && problem.is_small(grid.size);
        let Some(best) = is_lost.then(|| problem.best_placement(grid)).flatten() else {
            return Ok(false);
        };
        let cells = problem.cells_of(best);
        let alone = Grid::from_fn(grid.size, |_| problem.low).with(&cells, problem.high);
        Ok((self.run)(&alone, Allowance::Shared)?.outcome == Outcome::Right)
    }
}

/// Does jobs `0..count` on several threads, and returns their results up to the first that says
/// that it is the last.
///
/// Jobs start in order and always finish, so the result does not depend on the threads.
fn in_parallel<T: Send>(
    workers: usize,
    count: usize,
    job: impl Fn(usize) -> Result<(bool, T)> + Sync,
) -> Result<Vec<T>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let work = || {
        let mut results = Vec::new();
        while let index = next.fetch_add(1, Relaxed)
            && index < end.load(Relaxed)
        {
            let result = job(index);
            if !matches!(result, Ok((false, _))) {
                end.fetch_min(index + 1, Relaxed);
            }
            results.push((index, result));
        }
        results
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        (workers.into_iter())
            .flat_map(|worker| worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().take(end.into_inner()).map(|(_, result)| Ok(result?.1)).collect()
}
