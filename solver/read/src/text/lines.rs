//! Splits text into lines, whichever way they end.

use std::borrow::Cow;

use memchr::{memchr2_iter, memchr3, memrchr2};

use super::fields::closing_quote;

/// Ctrl-Z, with which old Windows programs end a file.
pub(crate) const END_OF_TEXT: u8 = 0x1a;

/// Lines that end in LF, CRLF or CR. A line end between quotes is part of a label.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    bytes: &'a [u8],
    position: usize,
    /// The line ends before `position`.
    pub passed: usize,
}

#[derive(Clone)]
pub(crate) struct Line<'a> {
    pub text: Cow<'a, [u8]>,
    /// Counted from 1.
    pub number: usize,
    /// Where it starts in the bytes.
    pub start: usize,
    /// Whether a line end follows it.
    pub ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8], passed: usize) -> Self {
        Self { bytes, position: 0, passed }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (start, number) = (self.position, self.passed + 1);
        let rest = self.bytes.get(start..).filter(|rest| !rest.is_empty())?;
        // In a comment, a quote is an ordinary character.
        let indent = rest.iter().take_while(|byte| b" \t".contains(byte)).count();
        let quote = if starts_comment(&rest[indent..]) { b'\n' } else { b'"' };
        let mut end = 0;
        loop {
            end += memchr3(b'\n', b'\r', quote, &rest[end..]).unwrap_or(rest.len() - end);
            if rest.get(end) != Some(&b'"') {
                break;
            }
            let opens = end == 0 || b" \t,;|".contains(&rest[end - 1]);
            let quoted = opens.then(|| closing_quote(&rest[end..])).flatten().unwrap_or(0);
            self.passed += count_line_ends(&rest[end..end + quoted]);
            end += quoted + 1;
        }
        let ended = end < rest.len();
        self.passed += usize::from(ended);
        self.position += end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(Line { text: tidy(&rest[..end]), number, start, ended })
    }
}

impl Line<'_> {
    /// Whether it is blank, a code fence or a comment.
    pub fn is_skipped(&self) -> bool {
        let text = self.text.trim_ascii();
        text.is_empty() || text == [END_OF_TEXT] || is_fence(text) || self.is_comment()
    }

    /// Whether it starts like `#1`, which is more likely a row's label than a comment.
    pub fn is_numbered(&self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'#', b'0'..=b'9', ..])
    }

    /// Whether its text is byte for byte that of the input.
    pub fn is_verbatim(&self) -> bool {
        matches!(self.text, Cow::Borrowed(_))
    }

    pub fn is_comment(&self) -> bool {
        starts_comment(self.text.trim_ascii_start())
    }
}

pub(crate) fn starts_comment(text: &[u8]) -> bool {
    // A `#` alone in its cell is how spreadsheets label a column of row numbers.
    text.starts_with(b"#")
        && !starts_with_error_value(text)
        && !matches!(text.get(1), Some(b',' | b';' | b'\t'))
}

pub(crate) fn is_fence(text: &[u8]) -> bool {
    text.starts_with(b"```") || text.starts_with(b"~~~")
}

/// Whether the text starts with a spreadsheet's error value in some language: `#DIV/0!`, `#¡REF!`,
/// `#N/A`, `#NV`, or the `####` of a number too wide for its cell.
pub(crate) fn starts_with_error_value(text: &[u8]) -> bool {
    const LONGEST: usize = 32;
    let Some(rest) = text.strip_prefix(b"#") else { return false };
    let start = String::from_utf8_lossy(&rest[..rest.len().min(LONGEST)]);
    let start = start.trim_start_matches(['¡', '¿', char::REPLACEMENT_CHARACTER]);
    let after = start.trim_start_matches(|mark: char| mark.is_uppercase() || "/0_".contains(mark));
    let is_error = match start[..start.len() - after.len()].chars().collect::<Vec<_>>()[..] {
        [] => {
            start.starts_with("##") && start.trim_start_matches('#').starts_with([',', ';', '\t'])
        }
        ['N', 'V'] | [_, '/', _] => !after.starts_with(char::is_alphanumeric),
        _ => after.starts_with(['!', '?']),
    };
    is_error || rest.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(b"N/A"))
}

/// The length of the complete lines at the start of `bytes`, leaving quotes aside.
pub(crate) fn complete_lines(bytes: &[u8]) -> Option<usize> {
    // A CR at the very end may be half of a CRLF.
    memrchr2(b'\n', b'\r', bytes.strip_suffix(b"\r").unwrap_or(bytes)).map(|end| end + 1)
}

/// The position of the last byte of each line end, leaving quotes aside.
pub(crate) fn line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"))
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> usize {
    line_ends(bytes).count()
}

/// Replaces no-break and thin spaces, the minus sign, and an apostrophe among digits with their
/// ASCII forms.
pub(crate) fn tidy(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let (mut tidied, mut rest) = (Vec::with_capacity(text.len()), text);
    loop {
        let byte;
        // After a digit, a lone high byte is no part of UTF-8, but Windows-1252.
        let after_digit = tidied.last().is_some_and(u8::is_ascii_digit);
        (byte, rest) = match rest {
            [0xc2, 0xa0, rest @ ..] | [0xe2, 0x80, 0xaf | 0x89, rest @ ..] => (b' ', rest),
            [0xa0, rest @ ..] if after_digit => (b' ', rest),
            [0xe2, 0x80, 0x99, rest @ ..] | [0x92, rest @ ..] if after_digit => (b'\'', rest),
            [0xe2, 0x88, 0x92, rest @ ..] => (b'-', rest),
            [byte, rest @ ..] => (*byte, rest),
            [] => return Cow::Owned(tidied),
        };
        tidied.push(byte);
    }
}
