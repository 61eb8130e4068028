//! `polysum judge` and `polysum cases`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use polysum_judge::{Judgement, Options, Problem, Progress, Solution};

use crate::args::{Judge, Suite};
use crate::gallery::counted;
use crate::progress::StatusLine;
use crate::{Output, Result, escaped, json, tell, verdict};

pub fn run(args: &Judge) -> Result<Output> {
    let problem = problem(&args.suite)?;
    if let Some(path) = &args.save {
        // Refuse before the wait, not after it.
        save(path, "")?;
        fs::remove_file(path)?;
    }
    let judgement = watch(args, &problem);
    polysum_judge::obey_signal();
    let judgement = judgement?;

    if let (Some(path), Some(failure)) = (&args.save, &judgement.failure) {
        save(path, &failure.input)?;
        tell("note", &format!("saved the input as {}", escaped(&path.to_string_lossy())));
    }
    let text = if args.json {
        json::judgement(&judgement)?
    } else {
        verdict::of_judgement(&judgement, problem.shapes())?
    };
    Ok(Output { text, status: ExitCode::from(u8::from(judgement.failure.is_some())) })
}

pub fn export(suite: &Suite, folder: &Path) -> Result<String> {
    let count = polysum_judge::export(&problem(suite)?, suite.seed, folder).map_err(printable)?;
    let folder = escaped(&folder.to_string_lossy());
    Ok(format!("Wrote {} to {folder}\n", counted(count, "case")))
}

fn problem(suite: &Suite) -> Result<Problem> {
    Ok(Problem::new(suite.set.load()?, suite.size.clone(), suite.values.clone())?)
}

/// Judges under a progress bar.
fn watch(args: &Judge, problem: &Problem) -> Result<Judgement> {
    let solution = match (&args.file, args.command.split_first()) {
        (Some(file), _) => Solution::Source(file.clone()),
        (_, Some((program, arguments))) => Solution::Command(program.clone(), arguments.into()),
        _ => return Err("give a source file, or a command after --".into()),
    };
    let line = Mutex::new(StatusLine::after(Duration::ZERO));
    let show = |progress| {
        let mut line = line.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Compiling => line.say("compiling"),
            Progress::Running { case, total } => {
                line.show(case as u64, Some(total as u64), "cases");
            }
            Progress::Shrinking => line.say("shrinking"),
        }
    };
    let options = Options { seed: args.suite.seed, time_limit: args.time_limit, progress: &show };
    Ok(polysum_judge::judge(problem, &solution, options).map_err(printable)?)
}

fn save(path: &Path, input: &str) -> Result<()> {
    let name = escaped(&path.to_string_lossy());
    match File::create_new(path).and_then(|mut file| file.write_all(input.as_bytes())) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(format!("{name} exists, and --save overwrites nothing; choose another name").into())
        }
        Err(error) => Err(format!("{name}: cannot write it: {error}").into()),
    }
}

/// The judge's errors quote file names and compilers.
fn printable(error: impl std::error::Error) -> String {
    error.to_string().lines().map(verdict::escaped_line).collect::<Vec<_>>().join("\n")
}
