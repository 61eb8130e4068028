//! Loads the set of shapes that the options choose.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use polysum::Shapes;

use crate::args::{Set, Symmetry};
use crate::named;
use crate::sets::Named;
use crate::{Result, escaped, tell};

/// About twice the most cells that a set may have.
const MAX_FILE_BYTES: u64 = 16 << 20;

impl Set {
    /// The union of the sets and files in their order, and then the drawings.
    pub fn load(&self) -> Result<Shapes> {
        let default = (self.shapes.is_empty() && self.shape.is_empty()).then_some(named::DEFAULT);
        let words = self.shapes.iter().map(PathBuf::as_path).chain(default.map(Path::new));
        let sources: Vec<_> = words.map(Source::of).collect();
        self.check_symmetry(&sources)?;
        let drawn = (!self.shape.is_empty()).then(|| {
            let shapes = Shapes::from_drawings(&self.shape, self.symmetry());
            Ok(shapes.map_err(|error| format!("--shape {error}"))?)
        });
        let mut sets = sources.iter().map(|source| self.shapes_of(source)).chain(drawn);
        let first = sets.next().expect("there is a default")?;
        sets.try_fold(first, |union, set| Ok(union.union(&set?)?))
    }

    /// Refuses a symmetry that nothing would have.
    fn check_symmetry(&self, sources: &[Source]) -> Result<()> {
        let is_drawn = |source: &Source| matches!(source, Source::File(_));
        let Some(symmetry) = self.symmetry else { return Ok(()) };
        if !self.shape.is_empty() || sources.iter().any(is_drawn) {
            return Ok(());
        }
        let why = sources.iter().find_map(|source| match source {
            Source::Set(name, Named::Own(_)) => {
                Some(format!("the set {name} is compiled with its own symmetry"))
            }
            Source::Set(name, Named::All { .. }) if symmetry != Symmetry::Free => {
                Some(format!("the {name} hold every orientation"))
            }
            _ => None,
        });
        why.map_or(Ok(()), |why| {
            Err(format!("{why}; --symmetry is for --shape and shape files").into())
        })
    }

    fn shapes_of(&self, source: &Source) -> Result<Shapes> {
        match *source {
            Source::Set(_, Named::Own(shapes)) => Ok(shapes.clone()),
            Source::Set(_, Named::All { cells }) => Ok(Shapes::all(cells)?),
            Source::File(path) => self.read(path),
        }
    }

    fn symmetry(&self) -> polysum::Symmetry {
        self.symmetry.unwrap_or_default().into()
    }

    fn read(&self, path: &Path) -> Result<Shapes> {
        let name = escaped(&path.to_string_lossy());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let why = match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                format!("no such file or set; the sets are {}", named::names().join(", "))
            }
            Err(error) => format!("cannot read it: {error}"),
            Ok(length) if length as u64 > MAX_FILE_BYTES => {
                format!("a shape file has at most {} MiB", MAX_FILE_BYTES >> 20)
            }
            Ok(_) if bytes.contains(&0) => "a shape file is text in UTF-8; save it as that".into(),
            Ok(_) => {
                let shapes = Shapes::parse(&String::from_utf8_lossy(&bytes), self.symmetry());
                return Ok(shapes.map_err(|error| error.in_file(name))?);
            }
        };
        Err(format!("{name}: {why}").into())
    }
}

/// What a word after `--shapes` stands for.
enum Source<'a> {
    Set(&'static str, Named),
    File(&'a Path),
}

impl<'a> Source<'a> {
    fn of(word: &'a Path) -> Self {
        match named::find(word.as_os_str()) {
            // Adding a set must not change what a command that names a file does.
            Some((name, Named::Own(_))) if word.exists() && !word.is_dir() => {
                tell("note", &format!("reading the file {}, not the set {name}", word.display()));
                Self::File(word)
            }
            Some((name, set)) => Self::Set(name, *set),
            None => Self::File(word),
        }
    }
}
