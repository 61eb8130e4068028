//! Turns a solution into a command, by compiling it if need be.

mod java;
mod language;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io, iter, path};

use tempfile::TempDir;

use crate::error::{Context, Error, Result};
use crate::limits::Limits;
use crate::process::{End, Execution, Process};
use language::{
    BASE_LIMITS, JVM, LANGUAGES, Language, NODE_STACK, PYTHON, PYTHON_BUILD, RUST_STACK, STACK,
};

const COMPILER_LIMITS: Limits = Limits::new(120, 4096);
/// The first errors are the ones that matter.
const COMPILER_LINES: usize = 30;
/// No solution is near this size.
const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// What to judge.
#[derive(Clone, Debug)]
pub enum Solution {
    /// A source file in Python, C++, C, Java, Kotlin, JavaScript, Go or Rust.
    Source(PathBuf),
    /// A program and its arguments.
    Command(OsString, Vec<OsString>),
}

impl Solution {
    /// Whether a file is named like a source file in one of the judge's languages.
    pub fn is_source(file: &Path) -> bool {
        Language::of(file).is_some()
    }

    /// What its language is allowed. A command has the language of the first file that it names.
    pub(crate) fn limits(&self) -> Limits {
        let language = match self {
            Self::Source(file) => Language::of(file),
            Self::Command(executable, arguments) => {
                iter::once(executable).chain(arguments).find_map(|word| Language::of(word.as_ref()))
            }
        };
        language.map_or(BASE_LIMITS, |language| language.limits)
    }
}

/// A solution that is ready to run.
pub struct Program {
    /// The executable and its arguments.
    words: Vec<OsString>,
    pub source: Option<Source>,
}

impl Program {
    pub fn prepare(solution: &Solution, limits: Limits) -> Result<Self> {
        match solution {
            Solution::Command(executable, arguments) => {
                let words = iter::once(executable).chain(arguments).cloned().collect();
                Ok(Self { words, source: None })
            }
            Solution::Source(path) => {
                Source::open(path).and_then(|source| source.build(limits)).context(path.display())
            }
        }
    }

    pub fn command(&self) -> Command {
        command(&self.words)
    }

    pub fn is_cpython(&self) -> bool {
        let executable = Path::new(&self.words[0]);
        let name = executable.file_stem().unwrap_or_default().to_string_lossy();
        // PyPy may be installed under the name `python`, in a folder of its own.
        (name == "py" || name.starts_with("python"))
            && !executable.to_string_lossy().contains("pypy")
    }
}

/// A source file, and the temporary folder that holds what is built from it.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The command that built it, if that takes GCC's options.
    pub gcc: Option<Vec<OsString>>,
    pub folder: TempDir,
    language: &'static Language,
    copy: PathBuf,
}

impl Source {
    fn open(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).context("cannot open it")?;
        if !metadata.is_file() {
            return Err(Error::new("this is not a file"));
        }
        let language = Language::of(path).ok_or_else(|| {
            let known = LANGUAGES.map(|language| language.extensions[0]).join(", .");
            Error::new(format!("the judge knows .{known}; give a command after --"))
        })?;
        if metadata.len() > MAX_SOURCE_BYTES {
            return Err(Error::new("this is too large for a source file"));
        }
        // No tool takes this for an option.
        let path = if path.to_string_lossy().starts_with('-') {
            path::absolute(path).context("cannot open it")?
        } else {
            path.to_owned()
        };
        // Comments in another encoding, or a byte order mark, would stop some compilers.
        let bytes = fs::read(&path).context("cannot read it")?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();

        let folder = temporary_folder().context("cannot create a temporary folder")?;
        let class = language.run.contains("{class}").then(|| java::public_class(&text)).flatten();
        let name = format!("{}.{}", class.as_deref().unwrap_or("Main"), language.extensions[0]);
        let copy = folder.path().join(name);
        fs::write(&copy, &text).context("cannot copy it")?;
        Ok(Self { path, text, gcc: None, folder, language, copy })
    }

    fn build(mut self, limits: Limits) -> Result<Program> {
        let language = self.language;
        let output = self.folder.path().join("solution").with_extension(language.output);
        let mut values = vec![
            ("{source}", self.path.clone().into()),
            ("{copy}", self.copy.clone().into()),
            ("{output}", output.clone().into()),
            ("{folder}", self.folder.path().into()),
            ("{megabytes}", limits.megabytes.to_string().into()),
            ("{node-stack}", NODE_STACK.into()),
            ("{python}", PYTHON.into()),
            ("{python-build}", PYTHON_BUILD.into()),
        ];
        if let Some((name, text)) = language.support {
            let path = self.folder.path().join(name);
            let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
            parent
                .and_then(|()| fs::write(&path, text))
                .context("cannot write a temporary file")?;
        }
        let is_java = language.run.contains("{class}");
        if is_java {
            fs::create_dir(&output).context("cannot create a temporary folder")?;
        }
        let (words, printed) = self.first_build(&values)?;
        self.gcc = language.is_gcc.then_some(words);

        values.push(("{printed}", printed.into()));
        if is_java {
            let preferred = self.copy.file_stem().unwrap_or_default().to_string_lossy();
            values.push(("{class}", java::main_class(&output, &preferred)?.into()));
        }
        let words = filled(&language.run.replace("{jvm}", JVM), &values);
        Ok(Program { words, source: Some(self) })
    }

    /// The words of the first build that succeeds, and what it printed.
    fn first_build(&self, values: &[(&str, OsString)]) -> Result<(Vec<OsString>, String)> {
        let attempt = |build: &str| {
            let build = build.replace("{stack}", STACK).replace("{rust-stack}", RUST_STACK);
            let words = filled(&build, values);
            self.printed_by(&words).map(|printed| (words, printed))
        };
        // An old compiler may refuse a later build's options, which says nothing of the code.
        let place = format!("{}:", self.path.display());
        let more_telling = |earlier, later: Error| {
            if later.to_string().contains(&place) { later } else { earlier }
        };
        let builds = self.language.builds;
        builds[1..].iter().fold(attempt(builds[0]), |built, build| {
            built.or_else(|earlier| attempt(build).map_err(|later| more_telling(earlier, later)))
        })
    }

    /// Runs a compiler, and returns its standard output.
    fn printed_by(&self, words: &[OsString]) -> Result<String> {
        let (tool, run) = (words[0].display(), self.compile(&mut command(words))?);
        let Limits { time, megabytes } = COMPILER_LIMITS;
        Err(Error::new(match run.end {
            End::Exited(status) if status.success() => {
                return Ok(String::from_utf8_lossy(&run.stdout).into());
            }
            End::TimedOut => format!("{tool} took more than {} s", time.as_secs()),
            End::OutOfMemory => format!("{tool} took more than {megabytes} MB"),
            _ => {
                let errors = self.with_own_name(&String::from_utf8_lossy(&run.stderr));
                let errors: Vec<_> = errors.lines().take(COMPILER_LINES).collect();
                format!("{tool} cannot compile it:\n{}", errors.join("\n"))
            }
        }))
    }

    pub fn compile(&self, compiler: &mut Command) -> Result<Execution> {
        let tool = compiler.get_program().display().to_string();
        // A compiler that is killed then leaves no files elsewhere.
        compiler.envs(["TMPDIR", "TMP"].map(|name| (name, self.folder.path())));
        // It finds the user's headers there without a name that MinGW may be unable to spell.
        if let Some(beside) = self.path.parent().filter(|it| self.language.is_gcc && it.is_dir()) {
            compiler.current_dir(beside);
        }
        match Process::start(compiler.stdin(Stdio::null())) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let advice = "which is not on the PATH; install it, or give a command after --";
                Err(Error::new(format!("it needs {tool}, {advice}")))
            }
            process => process.context(format!("cannot start {tool}"))?.finish(COMPILER_LIMITS),
        }
    }

    /// A tool's message, with the user's file in place of its copy, and without the folder.
    pub fn with_own_name(&self, message: &str) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let folder = format!("{}{}", name(self.folder.path()), path::MAIN_SEPARATOR);
        // The whole way may hold spaces.
        let message = message.replace(&*self.folder.path().join("").to_string_lossy(), &folder);
        let mut pieces = message.split(&folder);
        let mut message = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // Tools spell the way to the folder from the root, or from the current folder.
            let is_path = |mark: char| !mark.is_whitespace() && !"\"'(".contains(mark);
            message.truncate(message.trim_end_matches(is_path).len());
            match piece.strip_prefix(&name(&self.copy)) {
                Some(rest) => message.extend([&self.path.to_string_lossy(), rest]),
                None => message.push_str(piece),
            }
        }
        message
    }
}

/// On Windows, MinGW and Java spell paths in a code page that may lack the letters of a user's
/// name. The system's temporary folder then serves in place of the user's.
fn temporary_folder() -> io::Result<TempDir> {
    let within = |parent| tempfile::Builder::new().prefix("polysum-").tempdir_in(parent);
    let own = env::temp_dir();
    let system = env::var_os("SystemRoot").filter(|_| cfg!(windows) && !own.as_os_str().is_ascii());
    system
        .and_then(|root| within(Path::new(&root).join("Temp")).ok())
        .map_or_else(|| within(own), Ok)
}

/// The words of a command from the table of languages.
fn filled(template: &str, values: &[(&str, OsString)]) -> Vec<OsString> {
    let fill = |word: &str| {
        let filled = values.iter().find_map(|(name, value)| {
            let (before, after) = word.split_once(name)?;
            Some([before.as_ref(), value.as_os_str(), after.as_ref()].into_iter().collect())
        });
        filled.unwrap_or_else(|| word.into())
    };
    template.split_whitespace().map(fill).collect()
}

pub fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
