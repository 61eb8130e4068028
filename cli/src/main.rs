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
mod sets;
mod solve;
mod verdict;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The columns of a terminal that drawings try to keep within.
const LINE_WIDTH: usize = 80;

/// Writes what a command has to say, once nothing but the writing can fail.
type Printer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

fn main() -> ExitCode {
    run(Args::parse()).unwrap_or_else(|error| {
        tell("error", &error);
        ExitCode::from(2)
    })
}

fn run(args: Args) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let printer = match args.command {
        None => solve::run(&args.solve)?,
        Some(Command::Shapes { set, json: true }) => json::orientations(set.load()?),
        Some(Command::Shapes { set, json: false }) => {
            text(gallery::of_set(set.load()?.orientations()))
        }
        Some(Command::Judge(args)) => {
            let report;
            (report, status) = judge::run(&args)?;
            text(report)
        }
        Some(Command::Cases { folder, suite }) => text(judge::export(&suite, &folder)?),
        Some(Command::Completions { shell }) => text(completions::script(shell)?),
    };
    // Only a picture in colour has escape codes, which Windows may need to have translated.
    let mut stdout = BufWriter::new(anstream::AutoStream::always(io::stdout().lock()));
    match printer(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the result: {error}").into())
        }
        _ => Ok(status),
    }
}

fn text(text: String) -> Printer {
    Box::new(move |out| out.write_all(text.as_bytes()))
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
