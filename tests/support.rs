//! Runs the program.

use std::io::Write;
use std::path::{Path, PathBuf};

use snapbox::cmd::Command;

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files of a folder that have this extension. There has to be one.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    assert!(!files.is_empty(), "no .{extension} file in {}", folder.display());
    files
}

/// The README and the manual.
pub fn pages() -> Vec<PathBuf> {
    [vec![root().join("README.md")], files_in(&root().join("docs"), "md")].concat()
}

/// The program, run from the root of the workspace.
pub fn polysum(args: &[&str]) -> Command {
    let command = Command::new(env!("CARGO_BIN_EXE_polysum")).current_dir(root());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").args(args)
}

/// The standard output and standard error of a run that has to succeed.
#[track_caller]
pub fn succeed(args: &[&str], input: impl AsRef<[u8]>) -> (String, String) {
    let output = polysum(args).stdin(input.as_ref()).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{stderr}");
    (stdout, stderr)
}

#[track_caller]
pub fn json(args: &[&str], input: impl AsRef<[u8]>) -> serde_json::Value {
    serde_json::from_str(&succeed(&[args, &["--json"]].concat(), input).0).unwrap()
}

/// The message of a run that has to end with status 2, one line of error and no result.
#[track_caller]
pub fn refusal(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let message = error_of(polysum(args).stdin(input.as_ref()));
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

/// The message, of any length, of a run that has to end with status 2 and no result.
#[track_caller]
pub fn error_of(command: Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(2), &[][..]), "{stderr}");
    stderr.strip_prefix("error: ").unwrap().trim_end().to_owned()
}

pub fn in_ci() -> bool {
    std::env::var_os("CI").is_some()
}

/// Whether a tool is there. Without it a test is skipped, except in CI. A second word replaces
/// `--version`.
pub fn has(probe: &str) -> bool {
    let (tool, argument) = probe.split_once(' ').unwrap_or((probe, "--version"));
    let found = Command::new(tool).arg(argument).output().is_ok_and(|run| run.status.success());
    if !found {
        assert!(!in_ci(), "CI needs {tool}");
        say_skipped(&format!("needs {tool}"));
    }
    found
}

pub fn has_gdal() -> bool {
    !wine_lacks("GDAL") && has("gdal_translate")
}

/// Whether the test runs under Wine, and is skipped for want of `what`.
pub fn wine_lacks(what: &str) -> bool {
    let is_wine = cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some();
    if is_wine {
        say_skipped(&format!("Wine lacks {what}"));
    }
    is_wine
}

pub fn say_skipped(why: &str) {
    // The harness would hide what `eprintln!` prints.
    _ = writeln!(std::io::stderr(), "skipped: {why}");
}
