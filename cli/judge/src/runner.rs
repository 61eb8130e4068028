//! Runs one program on grids, alone or on all cores.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{panic, thread};

use crate::Problem;
use crate::cases::Case;
use crate::error::{Context, Result};
use crate::grid::Grid;
use crate::process::Process;
use crate::program::Program;
use crate::trial::Trial;

/// The least time past the limit in which a slow program can show that it is right.
const OVERTIME: Duration = Duration::from_secs(5);

pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub program: Program,
    pub limit: Duration,
}

impl Runner<'_> {
    pub fn run(&self, grid: &Grid) -> Result<Trial> {
        self.run_for(grid, self.limit)
    }

    /// Lets the program go on past the limit.
    pub fn run_patiently(&self, grid: &Grid) -> Result<Trial> {
        self.run_for(grid, self.limit + OVERTIME.max(2 * self.limit))
    }

    /// Runs cases on all cores, and returns their trials up to the first that `is_last`.
    ///
    /// Cases start in order and always finish, so the result does not depend on the threads.
    pub fn run_until(
        &self,
        cases: &[Case],
        is_last: impl Fn(usize, &Trial) -> bool + Sync,
    ) -> Result<Vec<Trial>> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len()));
        let work = || {
            let mut trials = Vec::new();
            while let index = next.fetch_add(1, Relaxed)
                && index < end.load(Relaxed)
            {
                let trial = self.run(&cases[index].grid());
                if trial.as_ref().map_or(true, |trial| is_last(index, trial)) {
                    end.fetch_min(index + 1, Relaxed);
                }
                trials.push((index, trial));
            }
            trials
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let mut trials: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            (workers.into_iter())
                .flat_map(|worker| worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)))
                .collect()
        });
        trials.sort_by_key(|&(index, _)| index);
        trials.into_iter().take(end.into_inner()).map(|(_, trial)| trial).collect()
    }

    fn run_for(&self, grid: &Grid, patience: Duration) -> Result<Trial> {
        let mut command = self.program.command();
        command.stdin(input_file(grid).context("cannot write a temporary file")?);
        let process = Process::start(&mut command)
            .context(format_args!("cannot start {}", command.get_program().display()))?;
        Ok(Trial::new(process.finish(patience)?, self.problem.answer(grid)?, self.limit))
    }
}

/// A file without a name. Unlike a pipe, it does not care whether the program reads it.
fn input_file(grid: &Grid) -> io::Result<File> {
    let mut writer = BufWriter::new(tempfile::tempfile()?);
    write!(writer, "{grid}")?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}
