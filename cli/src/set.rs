//! Loads the set of shapes that the options choose.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use polysum::Shapes;

use crate::args::{Set, Symmetry};
use crate::{Result, escaped};

/// The named sets, from two cells up.
const NAMES: [&str; 7] = [
    "dominoes",
    "trominoes",
    "tetrominoes",
    "pentominoes",
    "hexominoes",
    "heptominoes",
    "octominoes",
];
/// About twice the most cells that a set may have.
const MAX_FILE_BYTES: u64 = 16 << 20;

impl Set {
    pub fn load(&self) -> Result<Shapes> {
        if !self.shape.is_empty() {
            let shapes = Shapes::from_drawings(&self.shape, self.symmetry.into());
            return Ok(shapes.map_err(|error| format!("--shape {error}"))?);
        }
        let chosen = self.shapes.as_deref().unwrap_or(Path::new("tetrominoes"));
        match NAMES.iter().position(|name| chosen.as_os_str().eq_ignore_ascii_case(name)) {
            Some(index) if self.symmetry == Symmetry::Free => Ok(Shapes::all(index + 2)?),
            Some(index) => Err(format!(
                "the {} hold every orientation; --symmetry is for --shape and shape files",
                NAMES[index]
            )
            .into()),
            None => self.read(chosen),
        }
    }

    fn read(&self, path: &Path) -> Result<Shapes> {
        let name = escaped(&path.to_string_lossy());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let why = match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                format!("no such file or set; the sets are {}", NAMES.join(", "))
            }
            Err(error) => format!("cannot read it: {error}"),
            Ok(length) if length as u64 > MAX_FILE_BYTES => {
                format!("a shape file has at most {} MiB", MAX_FILE_BYTES >> 20)
            }
            Ok(_) if bytes.contains(&0) => "a shape file is text in UTF-8; save it as that".into(),
            Ok(_) => {
                let shapes = Shapes::parse(&String::from_utf8_lossy(&bytes), self.symmetry.into());
                return Ok(shapes.map_err(|error| error.in_file(name))?);
            }
        };
        Err(format!("{name}: {why}").into())
    }
}
