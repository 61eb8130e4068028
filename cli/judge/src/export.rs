//! Writes the cases for other judges.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::{Problem, cases, signal};

/// Writes the cases into `folder` as NAME.in and NAME.out, and returns how many there are.
/// `progress` hears how many are written, and of how many.
///
/// This takes over the process's handling of Ctrl-C. Call [`obey_signal`](crate::obey_signal)
/// afterwards.
///
/// # Errors
///
/// If a file exists already or cannot be written, or if a signal interrupts the work. It then
/// leaves nothing behind.
pub fn export(
    problem: &Problem,
    seed: u64,
    folder: &Path,
    mut progress: impl FnMut(usize, usize),
) -> Result<usize> {
    let cases = cases::decisive(problem, seed);
    let digits = cases.len().to_string().len();
    let paths = |index: usize| {
        let name = format!("{:0digits$}-{}", index + 1, cases[index].name);
        ["in", "out"].map(|extension| folder.join(&name).with_extension(extension))
    };
    if let Some(path) = (0..cases.len()).flat_map(paths).find(|p| p.symlink_metadata().is_ok()) {
        return Err(Error::new(format!("{} exists; choose another folder", path.display())));
    }
    signal::listen()?;
    let mut created = Created::default();
    created.folder(folder)?;
    for (index, case) in cases.iter().enumerate() {
        signal::check()?;
        let ([input, output], grid) = (paths(index), case.grid(problem));
        created.file(&input, &grid.to_string())?;
        created.file(&output, &format!("{}\n", problem.answer(&grid)?))?;
        progress(index + 1, cases.len());
    }
    created.keep();
    Ok(cases.len())
}

/// What an export has created. It is removed again unless it is kept.
#[derive(Default)]
struct Created {
    files: Vec<PathBuf>,
    /// From the outermost.
    folders: Vec<PathBuf>,
}

impl Created {
    fn folder(&mut self, path: &Path) -> Result<()> {
        let outermost_first = path.ancestors().collect::<Vec<_>>().into_iter().rev();
        let new = outermost_first.filter(|folder| fs::create_dir(folder).is_ok());
        self.folders.extend(new.map(Path::to_owned));
        // This only tells why, if the folder is still not there.
        fs::create_dir_all(path).context(format_args!("{}: cannot create it", path.display()))
    }

    fn file(&mut self, path: &Path, text: &str) -> Result<()> {
        let written = File::create_new(path).and_then(|mut file| {
            self.files.push(path.to_owned());
            file.write_all(text.as_bytes())
        });
        written.context(format_args!("{}: cannot write it", path.display()))
    }

    fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Created {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
