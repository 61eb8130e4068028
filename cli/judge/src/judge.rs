//! The course of a judgement: run cases until one fails, gather evidence, shrink, and diagnose.

use std::time::{Duration, Instant};

use polysum::Orientation;

use crate::cases::{self, Case};
use crate::diagnosis::Evidence;
use crate::error::Result;
use crate::grid::Grid;
use crate::program::Program;
use crate::runner::Runner;
use crate::trial::{Outcome, Trial};
use crate::{Problem, Solution, Verdict, probe, process, shrink};

// Only a slow program meets these limits in time, so that others get repeatable results.
const SURVEY_TIME: Duration = Duration::from_secs(60);
const SHRINK_TIME: Duration = Duration::from_secs(30);
const PROBE_TIME: Duration = Duration::from_secs(15);
const SHRINK_RUNS: usize = 600;
/// Each of these takes the whole time limit.
const SHRINK_TIMEOUTS: usize = 3;

/// How to judge.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The same seed gives the same cases.
    pub seed: u64,
    /// The time for each case, in place of the language's own.
    pub time_limit: Option<Duration>,
    /// Hears of each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What the judge is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// It is getting the program ready.
    Compiling,
    /// It has run a case.
    Running {
        /// The case's number, from 1.
        case: usize,
        /// How many cases it means to run.
        total: usize,
    },
    /// It is shrinking and probing an input that failed.
    Shrinking,
}

/// What the judge found.
#[derive(Debug)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// How many cases ran, without the runs that shrink and probe.
    pub cases: usize,
    /// The longest time that a case took.
    pub slowest: Duration,
    /// The time that a case was allowed.
    pub time_limit: Duration,
    /// What went wrong, unless the program is accepted.
    pub failure: Option<Failure>,
}

/// An input on which a program fails. Its output is as it came, control characters and all.
#[derive(Debug)]
pub struct Failure {
    /// The shrunk input.
    pub input: String,
    /// The right answer to it.
    pub expected: i64,
    /// The program's standard output, without its middle if it is long.
    pub stdout: String,
    /// The same for its standard error.
    pub stderr: String,
    /// What the runs show, one finding each.
    pub diagnosis: Vec<String>,
    /// The orientations that the program found nowhere.
    pub missed: Vec<Orientation>,
    /// The cells that add up to an answer that is too large, each as often as it counts.
    pub counted: Vec<[usize; 2]>,
}

/// Judges a solution.
///
/// This takes over the process's handling of Ctrl-C, and on Linux its orphaned descendants. Call
/// [`obey_signal`](crate::obey_signal) afterwards.
///
/// # Errors
///
/// If the solution cannot be compiled or started, or if a signal interrupts the work.
pub fn judge(problem: &Problem, solution: &Solution, options: Options) -> Result<Judgement> {
    let Options { seed, time_limit, progress } = options;
    let cases = cases::all(problem, seed);
    process::supervise()?;
    progress(Progress::Compiling);
    let program = Program::prepare(solution)?;
    let limit = time_limit.unwrap_or(program.time_limit);
    let runner = Runner { problem, program, limit };
    let mut inquiry = Inquiry { runner, cases, trials: Vec::new(), progress };

    let verdict = inquiry.run_until_a_failure()?;
    if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        inquiry.survey()?;
    }
    Ok(Judgement {
        verdict,
        cases: inquiry.trials.len(),
        slowest: inquiry.trials.iter().map(|trial| trial.time).max().unwrap_or_default(),
        time_limit: limit,
        failure: inquiry.failure(verdict)?,
    })
}

struct Inquiry<'a> {
    runner: Runner<'a>,
    cases: Vec<Case>,
    /// One for each of the first cases.
    trials: Vec<Trial>,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Inquiry<'_> {
    fn run_until_a_failure(&mut self) -> Result<Verdict> {
        while self.trials.len() < self.cases.len() {
            self.advance(self.cases.len(), |trial| trial.outcome != Outcome::Right)?;
            let last = self.trials.len() - 1;
            // The other cases may have slowed it down.
            if self.trials[last].outcome.verdict() == Verdict::TimeLimit {
                self.trials[last] = self.runner.run_patiently(&self.cases[last].grid())?;
            }
            if self.trials[last].outcome != Outcome::Right {
                return Ok(self.trials[last].outcome.verdict());
            }
        }
        Ok(Verdict::Accepted)
    }

    /// Runs the rest of the small cases, since the diagnosis lies in which of them fail.
    fn survey(&mut self) -> Result<()> {
        let small = self.cases.iter().take_while(|case| case.is_small(self.runner.problem)).count();
        let started = Instant::now();
        self.advance(small.max(self.trials.len()), |trial| {
            trial.outcome == Outcome::TimedOut || started.elapsed() > SURVEY_TIME
        })
    }

    /// Runs further cases before number `total`.
    fn advance(&mut self, total: usize, is_last: impl Fn(&Trial) -> bool + Sync) -> Result<()> {
        let done = self.trials.len();
        let trials = self.runner.run_until(&self.cases[done..total], |index, trial| {
            (self.progress)(Progress::Running { case: done + index + 1, total });
            is_last(trial)
        })?;
        self.trials.extend(trials);
        Ok(())
    }

    fn failure(&self, verdict: Verdict) -> Result<Option<Failure>> {
        let runs: Vec<_> = self.cases.iter().zip(&self.trials).collect();
        let Some(&(case, trial)) = (runs.iter())
            .filter(|(_, trial)| verdict != Verdict::Accepted && trial.outcome.verdict() == verdict)
            .min_by_key(|(case, _)| (case.area(), case.planted.is_none()))
        else {
            return Ok(None);
        };
        (self.progress)(Progress::Shrinking);
        let (grid, trial) = self.shrink(case, trial.clone())?;
        let erratic =
            verdict != Verdict::TimeLimit && self.runner.run(&grid)?.outcome == Outcome::Right;
        let counted = self.probe(&grid, &trial)?;

        let Runner { problem, limit, .. } = self.runner;
        let evidence = Evidence {
            problem,
            limit,
            runs,
            grid: &grid,
            trial: &trial,
            counted: &counted,
            erratic,
        };
        let (diagnosis, missed) = (evidence.diagnosis(), evidence.missed());
        Ok(Some(Failure {
            input: grid.to_string(),
            expected: trial.expected,
            stdout: trial.stdout,
            stderr: trial.stderr,
            diagnosis,
            missed: missed.iter().map(|&index| problem.orientations()[index].clone()).collect(),
            counted,
        }))
    }

    fn shrink(&self, case: &Case, mut failed: Trial) -> Result<(Grid, Trial)> {
        // A slow case would shrink to one that is barely slow, and that passes the next time.
        let large = !case.is_small(self.runner.problem);
        if failed.outcome == Outcome::Late || failed.outcome == Outcome::TimedOut && large {
            return Ok((case.grid(), failed));
        }
        let (started, mut runs, mut timeouts) = (Instant::now(), 0, 0);
        let grid = shrink::shrink(self.runner.problem, case.grid(), |grid| {
            if runs == SHRINK_RUNS || timeouts == SHRINK_TIMEOUTS || started.elapsed() > SHRINK_TIME
            {
                return Ok(None);
            }
            let trial = self.runner.run(grid)?;
            runs += 1;
            timeouts += usize::from(trial.outcome == Outcome::TimedOut);
            let fails = trial.outcome == failed.outcome;
            if fails {
                failed = trial;
            }
            Ok(Some(fails))
        })?;
        Ok((grid, failed))
    }

    fn probe(&self, grid: &Grid, trial: &Trial) -> Result<Vec<[usize; 2]>> {
        let (Outcome::TooLarge, Some(got)) = (trial.outcome, trial.got()) else {
            return Ok(Vec::new());
        };
        let started = Instant::now();
        probe::counted_cells(grid, got, self.runner.problem.high, |grid| {
            Ok(if started.elapsed() < PROBE_TIME { self.runner.run(grid)?.got() } else { None })
        })
    }
}
