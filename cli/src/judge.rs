//! `polysum judge` and `polysum cases`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use polysum_grid::error::counted;
use polysum_grid::lock;
use polysum_judge::{Input, Judgement, Options, Problem, Progress, Solution};

use crate::args::{Judge, Suite};
use crate::progress::StatusLine;
use crate::{Result, escaped, json, tell, verdict};

pub fn run(args: &Judge) -> Result<(String, ExitCode)> {
    let problem = &problem(&args.suite)?;
    let case = args.case.as_ref().map(|path| Input::read(problem, path));
    let case = case.transpose().map_err(printable)?;
    let judge =
        |solution: Solution, label: &str| watch(args, problem, &solution, case.as_ref(), label);
    if args.files.len() > 1 {
        return several(args, judge);
    }
    if let Some(path) = &args.save {
        // Refuse before the wait, not after it.
        save(path, "")?;
        fs::remove_file(path)?;
    }
    let solution = match (args.files.first(), args.command.split_first()) {
        (Some(file), _) => Solution::Source(file.clone()),
        (_, Some((program, arguments))) => Solution::Command(program.clone(), arguments.into()),
        _ => return Err("give a source file, or a command after --".into()),
    };
    let judgement = judge(solution, "")?;

    if let (Some(path), Some(failure)) = (&args.save, &judgement.failure) {
        save(path, &failure.input)?;
        tell("note", &format!("saved the input as {}", escaped(&path.to_string_lossy())));
    }
    let text = if args.json {
        let file = args.files.first().map(|file| file.to_string_lossy());
        json::judgement(file.as_deref(), &judgement)?
    } else {
        verdict::of_judgement(&judgement, problem.shapes())?
    };
    Ok((text, ExitCode::from(status(&judgement))))
}

/// Judges each file in turn, so that they do not slow each other down.
fn several(
    args: &Judge,
    judge: impl Fn(Solution, &str) -> Result<Judgement>,
) -> Result<(String, ExitCode)> {
    if args.save.is_some() {
        return Err("--save keeps one input, so give it one file to judge".into());
    }
    let (mut lines, mut rows, mut highest) = (String::new(), Vec::new(), 0);
    for (number, file) in (1..).zip(&args.files) {
        let name = file.to_string_lossy();
        let label = format!(" (file {number} of {})", args.files.len());
        let judged = judge(Solution::Source(file.clone()), &label);
        highest = highest.max(judged.as_ref().map_or(2, status));
        match &judged {
            Ok(judgement) if args.json => lines += &json::judgement(Some(&name), judgement)?,
            Err(error) if args.json => lines += &json::unjudged(&name, &error.to_string())?,
            Err(error) => tell("error", error),
            Ok(_) => {}
        }
        rows.push((name, judged.ok()));
    }
    let text = if args.json { lines } else { verdict::table(&rows) };
    Ok((text, ExitCode::from(highest)))
}

fn status(judgement: &Judgement) -> u8 {
    judgement.failure.is_some().into()
}

pub fn export(suite: &Suite, folder: &Path) -> Result<String> {
    let mut line = StatusLine::after(Duration::from_secs(1));
    let show = move |done, total| line.show(done as u64, Some(total as u64), "cases");
    let count = polysum_judge::export(&problem(suite)?, suite.seed, folder, show);
    polysum_judge::obey_signal();
    let folder = escaped(&folder.to_string_lossy());
    Ok(format!("Wrote {} to {folder}\n", counted(count.map_err(printable)?, "case")))
}

fn problem(suite: &Suite) -> Result<Problem> {
    Ok(Problem::new(suite.set.load()?, suite.size.clone(), suite.values.clone())?)
}

/// Judges under a progress bar, whose words end with `label`.
fn watch(
    args: &Judge,
    problem: &Problem,
    solution: &Solution,
    case: Option<&Input>,
    label: &str,
) -> Result<Judgement> {
    let line = Mutex::new(StatusLine::after(Duration::ZERO));
    let progress = &|progress| {
        let mut line = lock(&line);
        match progress {
            Progress::Compiling => line.say(&format!("compiling{label}")),
            Progress::Running { case, total } => {
                line.show(case as u64, Some(total as u64), &format!("cases{label}"));
            }
            Progress::Screened { samples, orientations } => {
                let samples = if samples { "the samples and " } else { "" };
                let all = if orientations > 1 { "all " } else { "" };
                let passed = format!("{samples}{all}{}", counted(orientations, "orientation"));
                line.keep(&format!("{passed} passed; harder cases follow{label}"));
            }
            Progress::Shrinking => line.say(&format!("shrinking{label}")),
            Progress::Inspecting => line.say(&format!("inspecting the source{label}")),
        }
    };
    let Judge { time_limit, memory_limit, .. } = *args;
    let options = Options { seed: args.suite.seed, time_limit, memory_limit, case, progress };
    let judgement = polysum_judge::judge(problem, solution, options);
    drop(line);
    polysum_judge::obey_signal();
    Ok(judgement.map_err(printable)?)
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
