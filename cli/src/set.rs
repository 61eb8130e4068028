//! Loads the set of shapes that the options choose.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use polysum::Shapes;

use crate::args::{Set, Symmetry};
use crate::named;
use crate::sets::Named;
use crate::{Result, escaped, tell};

/// About twice the most cells that a set may have.
const MAX_FILE_BYTES: u64 = 16 << 20;

impl Set {
    pub fn load(&self) -> Result<Shapes> {
        if !self.shape.is_empty() {
            let shapes = Shapes::from_drawings(&self.shape, self.symmetry());
            return Ok(shapes.map_err(|error| format!("--shape {error}"))?);
        }
        let chosen = self.shapes.as_deref().unwrap_or(Path::new(named::DEFAULT));
        let Some((name, set)) = named::find(chosen.as_os_str()) else {
            return self.read(chosen);
        };
        let why = match (*set, self.symmetry) {
            // Adding a set must not change what a command that names a file does.
            (Named::Own(_), _) if chosen.exists() && !chosen.is_dir() => {
                tell("note", &format!("reading the file {}, not the set {name}", chosen.display()));
                return self.read(chosen);
            }
            (Named::Own(shapes), None) => return Ok(shapes.clone()),
            (Named::All { cells }, None | Some(Symmetry::Free)) => return Ok(Shapes::all(cells)?),
            (Named::Own(_), _) => format!("the set {name} is compiled with its own symmetry"),
            (Named::All { .. }, _) => format!("the {name} hold every orientation"),
        };
        Err(format!("{why}; --symmetry is for --shape and shape files").into())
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
