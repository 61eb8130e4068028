//! Writes the cases for other judges.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::error::{Context, Error, Result};
use crate::{Problem, cases};

/// Writes the cases into `folder` as NAME.in and NAME.out, and returns how many there are.
///
/// # Errors
///
/// If a file cannot be written, or if one exists already. In that case it writes nothing.
pub fn export(problem: &Problem, seed: u64, folder: &Path) -> Result<usize> {
    let cases = cases::all(problem, seed);
    let digits = cases.len().to_string().len();
    let paths = |index: usize| {
        let name = format!("{:0digits$}-{}", index + 1, cases[index].name);
        ["in", "out"].map(|extension| folder.join(&name).with_extension(extension))
    };
    if let Some(path) = (0..cases.len()).flat_map(paths).find(|p| p.symlink_metadata().is_ok()) {
        return Err(Error::new(format!("{} exists; choose another folder", path.display())));
    }
    fs::create_dir_all(folder).context(format!("{}: cannot create it", folder.display()))?;
    for (index, case) in cases.iter().enumerate() {
        let ([input, output], grid) = (paths(index), case.grid());
        create(&input, &grid)?;
        create(&output, &format_args!("{}\n", problem.answer(&grid)?))?;
    }
    Ok(cases.len())
}

fn create(path: &Path, content: &dyn Display) -> Result<()> {
    (File::create_new(path).map(BufWriter::new))
        .and_then(|mut file| write!(file, "{content}").and_then(|()| file.flush()))
        .context(format_args!("{}: cannot write it", path.display()))
}
