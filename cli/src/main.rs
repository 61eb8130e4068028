//! The `polysum` command: it parses arguments, calls the libraries, and prints.

mod args;
mod completions;
mod csv;
mod gallery;
mod json;
mod judge;
mod length;
mod my_shapes;
mod named;
mod picture;
mod progress;
mod set;
mod side_files;
mod solve;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The columns of a terminal that drawings try to keep within.
const LINE_WIDTH: usize = 80;

/// What a command has to say on standard output, and how it ends.
struct Output {
    text: String,
    status: ExitCode,
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { text, status: ExitCode::SUCCESS }
    }
}

fn main() -> ExitCode {
    run(Args::parse()).and_then(print).unwrap_or_else(|error| {
        tell("error", &error);
        ExitCode::from(2)
    })
}

fn run(args: Args) -> Result<Output> {
    Ok(match args.command {
        None => solve::run(&args.solve)?.into(),
        Some(Command::Shapes { set, json: true }) => {
            json::orientations(set.load()?.orientations())?.into()
        }
        Some(Command::Shapes { set, json: false }) => {
            gallery::of_set(set.load()?.orientations()).into()
        }
        Some(Command::Judge(args)) => judge::run(&args)?,
        Some(Command::Cases { folder, suite }) => judge::export(&suite, &folder)?.into(),
        Some(Command::Completions { shell }) => completions::script(shell)?.into(),
    })
}

fn print(Output { text, status }: Output) -> Result<ExitCode> {
    // Only a picture in colour has escape codes, which Windows may need to have translated.
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the result: {error}").into())
        }
        _ => Ok(status),
    }
}

/// Writes a line to standard error, where a failure to write could not be reported anyway.
fn tell(kind: &str, message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// Text from outside, with the characters that a terminal would obey spelled out.
fn escaped(text: &str) -> String {
    let spell = |mark: char| match mark {
        '"' | '\'' | '\\' => mark.to_string(),
        _ => mark.escape_debug().to_string(),
    };
    text.chars().map(spell).collect()
}
