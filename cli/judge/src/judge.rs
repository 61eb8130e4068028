//! Judges one solution, from its source to the report.

use std::time::Duration;

use polysum::Orientation;

use crate::cases::{self, Case};
use crate::diagnosis::{Evidence, Example, Runs};
use crate::error::Result;
use crate::inquiry::Inquiry;
use crate::program::Program;
use crate::runner::{self, Runner};
use crate::trial::Outcome;
use crate::{Input, Limits, Problem, Solution, Verdict, inspect, process};

/// How to judge.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The same seed gives the same cases.
    pub seed: u64,
    /// The time for each case, in place of the language's own.
    pub time_limit: Option<Duration>,
    /// The megabytes for each case, in place of the language's own.
    pub memory_limit: Option<u64>,
    /// The only input to run, in place of the cases.
    pub case: Option<&'a Input>,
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
    /// The program has found every orientation once, and failed no case so far.
    Screened {
        /// Whether the problem has samples, which have then passed too.
        samples: bool,
        /// How many orientations there are.
        orientations: usize,
    },
    /// It is shrinking and probing an input that failed.
    Shrinking,
    /// It is looking for the cause in the source.
    Inspecting,
}

/// What the judge found.
#[derive(Debug)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// How many cases ran, without the runs that shrink and probe.
    pub cases: usize,
    /// How many of them failed.
    pub failed: usize,
    /// Whether each sample that ran passed.
    pub samples: Vec<bool>,
    /// The longest time that a case took.
    pub slowest: Duration,
    /// The most memory that a case took, where the system reports it.
    pub megabytes: Option<u64>,
    /// What a case was allowed.
    pub limits: Limits,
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
    /// What the runs show, in paragraphs. A line of the source may follow one after a line break.
    pub diagnosis: Vec<String>,
    /// The orientations that the program found nowhere.
    pub missed: Vec<Orientation>,
    /// The cells that add up to an answer that is too large, each as often as it counts.
    pub counted: Vec<[usize; 2]>,
}

/// Judges a solution.
///
/// This takes over the process's handling of Ctrl-C, its stack limit, and on Linux its orphaned
/// descendants. Call [`obey_signal`](crate::obey_signal) afterwards.
///
/// # Errors
///
/// If the solution cannot be compiled or started, or if a signal interrupts the work.
pub fn judge(problem: &Problem, solution: &Solution, options: Options) -> Result<Judgement> {
    let (usual, progress) = (solution.limits(), options.progress);
    let limits = Limits {
        time: options.time_limit.unwrap_or(usual.time),
        megabytes: options.memory_limit.unwrap_or(usual.megabytes),
    };
    process::supervise()?;
    process::allow_stack(limits.megabytes);
    progress(Progress::Compiling);
    let program = &Program::prepare(solution, limits)?;
    let cases = match options.case {
        Some(Input(grid)) => vec![Case::of(Case::GIVEN, grid)],
        None => cases::all(problem, options.seed),
    };

    let workers = runner::workers();
    let runner = Runner { problem, program, limits, workers };
    let run = &|grid: &_, allowance| runner.run(grid, allowance);
    let (runs, example) = Inquiry { problem, run, workers, progress }.conduct(cases)?;
    let verdict = example.as_ref().map_or(Verdict::Accepted, |e| e.trial.outcome.verdict());
    let failure = example.map(|example| {
        progress(Progress::Inspecting);
        failure(&runner, &runs, example)
    });

    let trials = || runs.all().map(|(_, trial)| trial);
    let samples = runs.all().filter(|(case, _)| case.name == Case::SAMPLE);
    Ok(Judgement {
        verdict,
        cases: trials().count(),
        failed: trials().count() - runs.count(Outcome::Right),
        samples: samples.map(|(_, trial)| trial.outcome == Outcome::Right).collect(),
        slowest: trials().map(|trial| trial.time).max().unwrap_or_default(),
        megabytes: trials().filter_map(|trial| trial.megabytes).max(),
        limits,
        failure: failure.transpose()?,
    })
}

fn failure(runner: &Runner, runs: &Runs, example: Example) -> Result<Failure> {
    let inspection = &inspect::inspect(runner, &example.grid, &example.trial)?;
    let (limits, is_cpython) = (runner.limits, runner.program.is_cpython());
    let evidence = Evidence { runs, limits, is_cpython, example: &example, inspection };
    let (diagnosis, missed) = (evidence.diagnosis(), evidence.missed());
    Ok(Failure {
        input: example.grid.to_string(),
        expected: example.trial.expected,
        stdout: example.trial.stdout,
        stderr: example.trial.stderr,
        diagnosis,
        missed: missed.iter().map(|&index| runs.problem.orientations()[index].clone()).collect(),
        counted: example.counted,
    })
}
