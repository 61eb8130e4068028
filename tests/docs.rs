//! Holds the examples in the docs to what the program and the macro really do.
//!
//! Their Rust examples run as doctests of the library.

use std::collections::HashMap;
use std::fs;

use crate::support::{PYTHON, has, polysum, root};

/// The fenced blocks of a page that are marked `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let mut lines = page.lines();
    let mut blocks = Vec::new();
    while let Some(line) = lines.next() {
        let marker = line.trim_start_matches('`');
        let fence = &line[..line.len() - marker.len()];
        if fence.len() >= 3 {
            let block = lines
                .by_ref()
                .take_while(|line| *line != fence)
                .fold(String::new(), |block, line| block + line + "\n");
            blocks.extend((marker == language).then_some(block));
        }
    }
    blocks
}

#[test]
fn console_examples_print_what_the_docs_show() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut printed = HashMap::new();
    for block in pages.flat_map(|path| blocks(&fs::read_to_string(path).unwrap(), "console")) {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap();
            if command.starts_with("polysum judge") && !has(PYTHON) {
                continue;
            }
            let printed = printed.entry(command.to_owned()).or_insert_with(|| run(command));
            // A last line of `…` stands for the rest.
            match expected.trim_end().strip_suffix('…') {
                Some(start) => assert!(printed.starts_with(start), "$ {command}\n{printed}"),
                None => assert_eq!(printed.trim_end(), expected.trim_end(), "$ {command}"),
            }
        }
    }
    assert!(printed.len() >= 8, "only {} examples ran", printed.len());
}

/// What a command prints on a terminal without colour.
fn run(command: &str) -> String {
    let args =
        command.strip_prefix("polysum ").or(command.strip_prefix("cargo run -q --release -- "));
    let args: Vec<_> =
        args.expect(command).split(' ').map(|word| word.trim_matches('\'')).collect();
    let output = polysum(&args).output().unwrap();
    String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
}

#[test]
fn excerpts_of_the_expansion_are_real() {
    // The macro's own tests hold the snapshot to its output.
    let unindented =
        |text: &str| text.lines().fold(String::new(), |all, line| all + line.trim_start() + "\n");
    let expansion = unindented(include_str!("../shapes-macro/snapshots/tetrominoes.rs"));
    for page in [include_str!("../docs/expansion.md"), include_str!("../README.md")] {
        let excerpts = blocks(page, "rust,ignore");
        assert!(!excerpts.is_empty());
        for excerpt in excerpts {
            assert!(expansion.contains(&unindented(&excerpt)), "{excerpt}");
        }
    }
}
