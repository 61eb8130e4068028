//! Writes a plot without harm to any file but an earlier PNG.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A path that a plot may be written to.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Checks the path before the search, so that no search is wasted.
    ///
    /// # Errors
    ///
    /// If the path cannot be written to, holds anything but a PNG, or does not end in `.png`.
    pub fn new(path: &'a Path) -> io::Result<Self> {
        let destination = Self(path);
        tempfile::tempfile_in(folder(&destination.target()?.0))?;
        Ok(destination)
    }

    /// Writes beside the destination and then renames, so that it is never half written.
    ///
    /// # Errors
    ///
    /// If writing fails, or the path no longer passes the checks of [`Self::new`].
    pub fn write(&self, png: &[u8]) -> io::Result<()> {
        let (path, replaced) = self.target()?;
        // A temporary file made in the usual way could be read by its owner alone.
        let mut file = (tempfile::Builder::new().prefix(".polysum"))
            .make_in(folder(&path), |path| File::create_new(path))?;
        file.as_file_mut().write_all(png)?;
        match replaced {
            Some(permissions) => {
                file.as_file().set_permissions(permissions)?;
                file.persist(path)?
            }
            None => file.persist_noclobber(path)?,
        };
        Ok(())
    }

    /// The path behind any links, and the permissions of the PNG that is there already.
    fn target(&self) -> io::Result<(PathBuf, Option<fs::Permissions>)> {
        let path = self.0;
        if path.symlink_metadata().is_ok() {
            if !is_png(path)? {
                return Err(io::Error::other("it exists and is not a PNG; choose another name"));
            }
            let writable = File::options().write(true).open(path)?;
            Ok((path.canonicalize()?, Some(writable.metadata()?.permissions())))
        } else if !path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".png") {
            Err(io::Error::other("a plot is a PNG, so its name has to end in .png"))
        } else if !folder(path).is_dir() {
            Err(io::Error::other("its folder does not exist"))
        } else {
            Ok((path.to_owned(), None))
        }
    }
}

fn is_png(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    // Opening a named pipe would wait for its other end.
    if path.is_file() {
        File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
    }
    Ok(start == SIGNATURE)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
