//! Turns a solution into a command, by compiling it if need be.

mod java;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, path};

use tempfile::TempDir;

use crate::error::{Context, Error, Result};
use crate::process::{End, Process};

const COMPILE_LIMIT: Duration = Duration::from_secs(120);
/// The first errors are the ones that matter.
const COMPILER_LINES: usize = 30;
const DEFAULT_SECONDS: u64 = 2;

/// Checks the syntax, and names the real interpreter: a version manager's shim slows every run.
const PYTHON_CHECK: &str = "import os, sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
    sys.stdout.buffer.write(os.fsencode(sys.executable))";

/// What to judge.
#[derive(Clone, Debug)]
pub enum Solution {
    /// A source file in Python, C++, C, Java, JavaScript or Rust.
    Source(PathBuf),
    /// A program and its arguments.
    Command(OsString, Vec<OsString>),
}

/// A solution that is ready to run.
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    /// What its language is allowed.
    pub time_limit: Duration,
    /// Holds what was compiled.
    _folder: Option<TempDir>,
}

impl Program {
    pub fn prepare(solution: &Solution) -> Result<Self> {
        match solution {
            Solution::Command(executable, arguments) => {
                Ok(Self::new(executable, arguments.clone(), DEFAULT_SECONDS))
            }
            Solution::Source(source) => {
                let folder = (tempfile::Builder::new().prefix("polysum-").tempdir())
                    .context("cannot create a temporary folder")?;
                let program = Self::build(source, folder.path()).context(source.display())?;
                Ok(Self { _folder: Some(folder), ..program })
            }
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        command
    }

    fn new(executable: impl Into<OsString>, arguments: Vec<OsString>, seconds: u64) -> Self {
        let time_limit = Duration::from_secs(seconds);
        Self { executable: executable.into(), arguments, time_limit, _folder: None }
    }

    fn build(source: &Path, folder: &Path) -> Result<Self> {
        if !fs::metadata(source).context("cannot open it")?.is_file() {
            return Err(Error::new("this is not a file"));
        }
        // No tool takes this for an option.
        let source = &if source.to_string_lossy().starts_with('-') {
            path::absolute(source).context("cannot open it")?
        } else {
            source.to_owned()
        };
        let binary = folder.join("solution").with_extension(env::consts::EXE_EXTENSION);
        let native = |tool: &str, options: &str| {
            let mut command = Command::new(tool);
            command.arg(source).arg("-o").arg(&binary).args(options.split(' '));
            compile(&mut command, folder).map(|_| Self::new(&binary, vec![], DEFAULT_SECONDS))
        };
        let cpp = |year| native("g++", &format!("-O2 -w -DONLINE_JUDGE -std=gnu++{year}"));
        match source.extension().and_then(OsStr::to_str).unwrap_or_default() {
            // The newer headers take twice as long.
            "cpp" | "cc" | "cxx" => cpp(17).or_else(|_| cpp(20)),
            "c" => native("gcc", "-O2 -w -DONLINE_JUDGE -std=gnu11 -lm"),
            "rs" => native("rustc", "-O -Awarnings --edition=2021 --crate-name=solution"),
            "java" => Ok(Self::new("java", java::build(source, folder)?, 5)),
            "js" => {
                compile(Command::new("node").arg("--check").arg(source), folder)?;
                Ok(Self::new("node", vec![source.into()], 8))
            }
            "py" => {
                let mut check = Command::new(if cfg!(windows) { "python" } else { "python3" });
                let python = compile(check.args(["-c", PYTHON_CHECK]).arg(source), folder)?;
                Ok(Self::new(python, vec!["-B".into(), source.into()], 8))
            }
            _ => Err(Error::new(
                "the judge knows .py, .cpp, .c, .java, .js and .rs; give a command after --",
            )),
        }
    }
}

/// Runs a compiler, and returns its standard output.
fn compile(command: &mut Command, folder: &Path) -> Result<String> {
    let tool = command.get_program().display().to_string();
    // A compiler that is killed then leaves no files elsewhere.
    let run = match Process::start(command.stdin(Stdio::null()).env("TMPDIR", folder)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let advice = "which is not on the PATH; install it, or give a command after --";
            return Err(Error::new(format!("it needs {tool}, {advice}")));
        }
        process => process.context(format!("cannot start {tool}"))?.finish(COMPILE_LIMIT)?,
    };
    match run.end {
        End::Exited(status) if status.success() => Ok(String::from_utf8_lossy(&run.stdout).into()),
        End::TimedOut => Err(Error::new(format!("{tool} took more than {COMPILE_LIMIT:?}"))),
        _ => {
            let errors = String::from_utf8_lossy(&run.stderr);
            let errors: Vec<_> = errors.lines().take(COMPILER_LINES).collect();
            Err(Error::new(format!("{tool} cannot compile it:\n{}", errors.join("\n"))))
        }
    }
}
