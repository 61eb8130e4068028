//! Each mistake in a `shapes!` call gives one error, at the offending text.
//!
//! The compiler is given the library that Cargo has built already. trybuild would build it and all
//! its dependencies a second time.

use std::path::{Path, PathBuf};
use std::{env, fs};

use snapbox::Data;
use snapbox::cmd::Command;

use crate::support::{files_in, root, wine_lacks};

#[test]
fn each_mistake_gives_one_error_at_its_text() {
    if wine_lacks("a Rust compiler") {
        return;
    }
    let this_test = env::current_exe().unwrap();
    let built = this_test.parent().unwrap();
    let library = newest_library(built);
    let output = tempfile::tempdir().unwrap();
    for source in files_in(&root().join("tests/ui"), "rs") {
        Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .current_dir(source.parent().unwrap())
            .arg(source.file_name().unwrap())
            .args(["--edition=2024", "--emit=metadata", "--diagnostic-width=200"])
            .arg(format!("--extern=polysum={}", library.display()))
            .arg(format!("-Ldependency={}", built.display()))
            .arg(format!("--out-dir={}", output.path().display()))
            .assert()
            .failure()
            .stderr_eq(Data::read_from(&source.with_extension("stderr"), None).raw());
    }
}

/// Cargo keeps a build for each set of features. The newest is of the present source.
fn newest_library(folder: &Path) -> PathBuf {
    let is_polysum =
        |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("libpolysum-");
    let builds = files_in(folder, "rlib").into_iter().filter(is_polysum);
    builds.max_by_key(|path| fs::metadata(path).unwrap().modified().unwrap()).unwrap()
}
