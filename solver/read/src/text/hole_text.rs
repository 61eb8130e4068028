//! Text that stands for a hole in one file, such as `-` or `***`.

use std::fmt;

use polysum_grid::error::{self, ErrorKind, Flag, Result, quoted};

use super::fields::{Field, Separator};
use super::lines::tidy;
use super::spelling::{is_failed_number, is_number, split_sign};

const MAX_BYTES: usize = 40;

/// Text that stands for a hole.
#[derive(Clone, Debug)]
pub struct HoleText(Vec<u8>);

impl HoleText {
    /// Takes any text. One that is too long, or is a number, is refused when an input is opened.
    pub fn new(text: &str) -> Self {
        Self(tidy(text.trim().as_bytes()).into_owned())
    }

    /// The text of a field that is no number, if it could mark a hole and is safe to print.
    pub(crate) fn of(field: Field) -> Option<Self> {
        let text = str::from_utf8(field.text).ok().filter(|text| (1..=16).contains(&text.len()))?;
        let is_plain = |mark: char| !mark.is_control() && mark != '\'';
        let has_digits = text.contains(char::is_numeric) && !is_failed_number(field.text);
        (text.chars().all(is_plain) && !has_digits && !is_number(field, Separator::Tab))
            .then(|| Self::new(text))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let why = if self.0.len() > MAX_BYTES {
            format!("is longer than {MAX_BYTES} bytes, the limit")
        } else if is_number(Field::bare(&self.0), Separator::Tab) && split_sign(&self.0).is_none() {
            "is a number; write it with a decimal point and without groups of thousands".to_owned()
        } else {
            return Ok(());
        };
        Err(error::new(
            ErrorKind::Options,
            format_args!("{} {} {why}", Flag::Nodata, quoted(&self.0)),
        ))
    }

    pub(crate) fn matches(&self, field: Field) -> bool {
        field.text == self.0
    }

    /// Whether it has no letters, and so is hardly a label.
    pub(crate) fn is_symbol(&self) -> bool {
        !String::from_utf8_lossy(&self.0).contains(char::is_alphabetic)
    }
}

/// The text as it is typed in a shell.
impl fmt::Display for HoleText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.0);
        let is_bare = text.chars().all(|mark| mark.is_alphanumeric() || "-._/".contains(mark));
        if is_bare { f.write_str(&text) } else { write!(f, "'{text}'") }
    }
}
