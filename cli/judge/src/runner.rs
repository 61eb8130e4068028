//! Runs one program on one grid.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use crate::Problem;
use crate::error::{Context, Result};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::process::Process;
use crate::program::Program;
use crate::trial::Trial;

/// The least time past the limit in which a slow program can show that it is right.
const OVERTIME: Duration = Duration::from_secs(5);
/// What the runs that go on at once may hold together, so that a program that allocates without
/// end does not do so on every core.
const SHARED_MEGABYTES: u64 = 2048;
const MAX_WORKERS: usize = 8;

/// How many runs go on at once.
pub fn workers() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS)
}

/// How much a run is allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    /// The time limit, and a share of the memory. To pass either proves nothing yet.
    Shared,
    /// All the memory, and time past the limit. Nothing else runs meanwhile.
    Alone,
}

pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    pub limits: Limits,
    /// [`workers`]
    pub workers: usize,
}

impl Runner<'_> {
    pub fn run(&self, grid: &Grid, allowance: Allowance) -> Result<Trial> {
        let Limits { time, megabytes } = self.limits;
        let share = megabytes.min(SHARED_MEGABYTES / self.workers as u64);
        let longest = self.limits.longest_wait().max(time + OVERTIME);
        let limits = match allowance {
            Allowance::Shared => Limits { time, megabytes: share },
            Allowance::Alone => Limits { time: longest, megabytes },
        };
        self.run_command(self.program.command(), grid, limits, None)
    }

    /// Runs the program or another build of it. A source file runs in a new folder, which is empty
    /// unless `file` names a copy of the input to put there.
    pub fn run_command(
        &self,
        mut command: Command,
        grid: &Grid,
        limits: Limits,
        file: Option<&Path>,
    ) -> Result<Trial> {
        const UNWRITTEN: &str = "cannot write a temporary file";
        let (text, source) = (grid.to_string(), self.program.source.as_ref());
        let folder = source.map(|source| tempfile::tempdir_in(source.folder.path())).transpose();
        let folder = folder.context("cannot create a temporary folder")?;
        if let Some(folder) = &folder {
            command.current_dir(folder);
            if let Some(path) = file.map(|file| folder.path().join(file)) {
                let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
                parent.and_then(|()| fs::write(&path, &text)).context(UNWRITTEN)?;
            }
        }
        let process = Process::start(command.stdin(nameless_file(&text).context(UNWRITTEN)?))
            .context(format_args!("cannot start {}", command.get_program().display()))?;
        let run = process.finish(limits)?;

        let mut trial = Trial::new(run, self.problem.answer(grid)?, self.limits);
        trial.written = folder.and_then(|folder| first_file(folder.path()));
        if let Some(source) = source {
            trial.stderr = source.with_own_name(&trial.stderr);
        }
        Ok(trial)
    }
}

/// Unlike a pipe, a file does not care whether the program reads it.
fn nameless_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// The name of the first file in a folder that is not empty.
fn first_file(folder: &Path) -> Option<String> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let files = entries.filter(|entry| entry.metadata().is_ok_and(|m| m.is_file() && m.len() > 0));
    files.map(|file| file.file_name().to_string_lossy().into_owned()).min()
}
