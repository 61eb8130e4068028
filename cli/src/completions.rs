//! Writes a completion script.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Args;
use crate::{Result, named};

pub fn script(shell: Shell) -> Result<String> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "polysum", &mut script);
    let script = String::from_utf8(script)?;

    // The generator offers either a list of words or files, but `--shapes` takes both.
    let names = named::names();
    let (first, all) = (names[0], names.join(" "));
    let (words, words_and_files) = match shell {
        Shell::Bash => (format!("-W \"{all}\""), format!("-f -W \"{all}\"")),
        Shell::Zsh => (format!("({all})"), format!("{{_files; compadd {all}}}")),
        Shell::Fish => (format!("-f -a \"{first}"), format!("-F -a \"{first}")),
        _ => return Ok(script),
    };
    Ok(script.replace(&words, &words_and_files))
}
