//! The one error type, and how text from outside is shown in it.

use std::{fmt, io};

pub use crate::remedy::{Flag, Remedy, TableOptions};

/// Why a set of shapes could not be made, or a grid read or searched.
///
/// It prints as one line with the place, what was found, and the way out.
///
/// ```text
/// line 2: `7o` in column 3 is not a number
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    cause: Option<io::Error>,
    remedy: Option<Remedy>,
    /// What follows the message in brackets.
    asides: Vec<String>,
}

/// What kind of thing went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The grid is sound, but no shape fits on it: it is too small, or its holes are in the way.
    NoPlacement,
    /// A drawing, or a file of drawings, is not a valid shape.
    Shape,
    /// The input is not a sound grid, as with rows of unequal length or text among the numbers.
    Malformed,
    /// The input can be read in two ways. The message names the options that choose between them.
    Ambiguous,
    /// A number, a row or a header is larger than can be handled.
    Limit,
    /// The input is in a format that is not read. The message says how to convert it.
    Unsupported,
    /// An option does not suit the shapes, the input or another option.
    Options,
    /// Reading the input failed. [`source`](std::error::Error::source) gives the cause.
    Io,
}

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The kind of I/O error, if the input could not be read at all or broke off with one.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.cause.as_ref().map(io::Error::kind)
    }

    /// Names the input, so that the message starts with `grid.txt:2:` instead of `line 2:`.
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file = Some(name.to_string());
        self
    }
}

/// An error that names no line.
#[cold]
pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
    let message = message.to_string();
    let (file, line, cause, remedy, asides) = Default::default();
    Error(Box::new(Details { kind, message, file, line, cause, remedy, asides }))
}

/// An error about one line, counted from 1.
#[cold]
pub fn at(kind: ErrorKind, line: usize, message: impl fmt::Display) -> Error {
    let mut error = new(kind, message);
    error.0.line = Some(line);
    error
}

/// Adds the first few notes, since what was skipped may have led to the error.
pub fn after(mut error: Error, notes: &[String]) -> Error {
    error.0.asides.extend(notes.iter().take(3).cloned());
    error
}

/// An error that an option would cure.
#[cold]
pub fn with_remedy(kind: ErrorKind, message: impl fmt::Display, remedy: Remedy) -> Error {
    cured_by(new(kind, message), remedy)
}

/// The same for an error about one line.
#[cold]
pub fn at_with_remedy(
    kind: ErrorKind,
    line: usize,
    message: impl fmt::Display,
    remedy: Remedy,
) -> Error {
    cured_by(at(kind, line, message), remedy)
}

/// Gives an error its remedy, if there is one.
pub fn cured_by(mut error: Error, remedy: impl Into<Option<Remedy>>) -> Error {
    error.0.remedy = remedy.into();
    error
}

/// Replaces the command line's words for the error's remedy with those that `word` gives, if any.
pub fn reworded(mut error: Error, word: fn(Remedy) -> Option<String>) -> Error {
    if let Some(words) = error.0.remedy.take().and_then(word) {
        error.0.message = format!("{}; {words}", error.0.message);
    }
    error
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        // An archive's decoder can report damage only by wrapping it.
        cause.downcast().unwrap_or_else(|cause: io::Error| {
            let mut error = new(ErrorKind::Io, format_args!("cannot read it: {cause}"));
            error.0.cause = Some(cause);
            error
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.message)?;
        self.0.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))?;
        if self.0.asides.is_empty() { Ok(()) } else { write!(f, " ({})", self.0.asides.join("; ")) }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.cause.as_ref()?)
    }
}

/// Text from the input between backticks, shortened and made safe for a terminal.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    const MOST_CHARS: usize = 40;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * MOST_CHARS + 1)]);
    let mut shown = String::from("`");
    for (count, mark) in start.chars().enumerate() {
        match mark {
            _ if count == MOST_CHARS => return shown + "…`",
            '"' | '\'' | '\\' => shown.push(mark),
            _ => shown.extend(mark.escape_debug()),
        }
    }
    shown + "`"
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
