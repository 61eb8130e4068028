//! Holds the examples in the docs to what the program and the macro really do.
//!
//! Their Rust examples run as doctests of the library.

use std::collections::HashMap;
use std::fs;

use crate::support::{PYTHON, has, pages, polysum};

/// The page that is followed as a whole, since its commands use each other's files.
const WALK_THROUGH: &str = "docs/sites.md";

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
    let pages = pages().into_iter().filter(|path| !path.ends_with(WALK_THROUGH));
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
#[cfg(unix)]
fn the_walk_through_can_be_followed_word_for_word() {
    use std::path::Path;

    use snapbox::cmd::Command;

    use crate::support::{has_gdal, in_ci, root, say_skipped};

    if !has_gdal() || !has("python3") {
        return;
    }
    if !Command::new("python3").args(["-c", "import numpy"]).output().unwrap().status.success() {
        assert!(!in_ci(), "CI needs NumPy");
        return say_skipped("needs NumPy");
    }
    let page = fs::read_to_string(root().join(WALK_THROUGH)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples")).unwrap();
    fs::write(folder.path().join("sites.py"), &blocks(&page, "python")[0]).unwrap();
    let installed = Path::new(env!("CARGO_BIN_EXE_polysum")).parent().unwrap();
    let path = format!("{}:{}", installed.display(), std::env::var("PATH").unwrap());
    let follow = |script: &str, expected: &str| {
        let shell = Command::new("sh").current_dir(folder.path()).env("PATH", &path);
        let output = shell.args(["-ec", script]).assert().success().stderr_eq("");
        let printed = String::from_utf8_lossy(&output.get_output().stdout).trim().to_owned();
        // `…` stands for digits that depend on the version of GDAL.
        snapbox::assert_data_eq!(printed, expected.trim().replace('…', "[..]"));
    };

    follow(&blocks(&page, "sh").concat(), "");
    for example in format!("\n{}", blocks(&page, "console").concat()).split("\n$ ").skip(1) {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        follow(command, expected);
    }
    for name in ["sites.png", "people.png"] {
        let pixels = |folder: &Path| crate::plot::pixels(&folder.join(name));
        assert!(
            pixels(folder.path()) == pixels(&root().join("docs")),
            "docs/{name} is out of date"
        );
    }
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
