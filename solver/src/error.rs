//! The one error type, and how text from outside is shown in it.

use std::{fmt, io};

/// Why a set of shapes could not be made, or a grid read or searched.
///
/// It prints as one line with the place, what was found, and the way out.
///
/// ```
/// let error = polysum::TETROMINOES.search().read(&b"1 2 3 4\n5 6 7o 8\n"[..]).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.to_string(), "line 2: `7o` in column 3 is not a number");
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    io_kind: Option<io::ErrorKind>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The line of the input that is at fault, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// How the reader failed, if the fault is not in what it gave.
    #[must_use]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// Names the input, for the message to start with.
    ///
    /// ```
    /// let error = "##\n#x".parse::<polysum::Shapes>().unwrap_err().in_file("pieces.txt");
    /// assert!(error.to_string().starts_with("pieces.txt:2: stray 'x'"));
    /// ```
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file = Some(name.to_string());
        self
    }

    #[cold]
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            message: message.to_string(),
            file: None,
            line: None,
            io_kind: None,
        }))
    }

    #[cold]
    pub(crate) fn at(line: usize, message: impl fmt::Display) -> Self {
        let mut error = Self::new(message);
        error.0.line = Some(line);
        error
    }

    /// Adds the first few guesses, which may have led to it.
    pub(crate) fn after(mut self, notes: &[String]) -> Self {
        if !notes.is_empty() {
            let notes = notes[..notes.len().min(3)].join("; ");
            self.0.message = format!("{} ({notes})", self.0.message);
        }
        self
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(format_args!("cannot read it: {cause}"));
        error.0.io_kind = Some(cause.kind());
        error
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
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Text from the input between backticks, shortened and made safe for a terminal.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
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
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
