//! Splits a line into fields, which are cells or labels.

use crate::limits::MAX_FIELD;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Separator {
    Tab = b'\t',
    Semicolon = b';',
    Comma = b',',
    Bar = b'|',
    /// Any run of spaces and tabs.
    Spaces = b' ',
}

/// A field without its padding and quotes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Field<'a> {
    pub text: &'a [u8],
    pub quoted: bool,
}

impl<'a> Field<'a> {
    pub fn bare(text: &'a [u8]) -> Self {
        Self { text, quoted: false }
    }

    /// The field as text. What is not UTF-8 is taken for Latin-1.
    pub fn label(self) -> String {
        let latin = |_| self.text.iter().copied().map(char::from).collect();
        let label: String = str::from_utf8(self.text).map_or_else(latin, str::to_owned);
        if self.quoted { label.replace("\"\"", "\"") } else { label }
    }

    pub fn is_total(self) -> bool {
        const TOTALS: [&str; 4] = ["total", "totals", "grand total", "total result"];
        let text = self.text.strip_suffix(b":").unwrap_or(self.text);
        // R and pandas spell their margins just so. `sum` heads ordinary columns, and `ALL` is a share.
        matches!(text, b"Sum" | b"All")
            || TOTALS.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Whether it has the word "total" or "subtotal" in it, as the groups of a pivot table do.
    pub fn is_subtotal(self) -> bool {
        let mut words = self.text.split(|byte| !byte.is_ascii_alphabetic());
        words.any(|word| {
            word.eq_ignore_ascii_case(b"total") || word.eq_ignore_ascii_case(b"subtotal")
        })
    }

    pub fn is_all(self) -> bool {
        self.text.eq_ignore_ascii_case(b"all")
    }
}

#[derive(Clone)]
pub(crate) struct Fields<'a> {
    /// The text that is left to split, or `None` after the last field.
    rest: Option<&'a [u8]>,
    separator: Separator,
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a [u8], separator: Separator) -> Self {
        Self { rest: Some(line), separator }
    }

    /// The text of the fields that are left, or `None` after the last.
    pub fn rest(&self) -> Option<&'a [u8]> {
        self.rest
    }

    /// Takes the next field if `parse` consumes all of it, which saves finding its end first.
    #[inline(always)]
    pub fn next_with<T>(&mut self, parse: impl Fn(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        let rest = self.unpadded(self.rest?);
        let (parsed, length) = parse(rest)?;
        self.rest = match &rest[length..] {
            [] => None,
            [next, after @ ..] if *next == self.separator as u8 => Some(after),
            _ => return None,
        };
        Some(parsed)
    }

    /// Whether both have the same texts, however they are padded.
    pub fn repeats(self, other: Fields) -> bool {
        self.map(|field| field.text).eq(other.map(|field| field.text))
    }

    /// How many fields are left, and how many without the empty ones at the end.
    pub fn lengths(self) -> [usize; 2] {
        // Without quotes, or white space that does not pad, counting bytes is much faster.
        let is_simple = |text| memchr::memchr3(b'"', b'\x0c', b'\r', text).is_none();
        let Some(text) = self.rest.filter(|text| is_simple(text)) else {
            let lengths = |[count, filled]: [usize; 2], field: Field| {
                [count + 1, if field.text.is_empty() { filled } else { count + 1 }]
            };
            return self.fold([0; 2], lengths);
        };
        let separator = self.separator as u8;
        let is_filling = |byte: u8| byte != separator && byte != b' ' && byte != b'\t';
        if self.separator == Separator::Spaces {
            // Counting in bytes, a few at a time, lets the compiler use vectors.
            let pairs = text.chunks(128).zip(text.get(1..).unwrap_or_default().chunks(128));
            let starts = pairs.map(|(before, bytes)| {
                let is_start = |(&before, &byte)| u8::from(!is_filling(before) & is_filling(byte));
                usize::from(before.iter().zip(bytes).map(is_start).sum::<u8>())
            });
            let first = text.first().is_some_and(|&byte| is_filling(byte));
            return [usize::from(first) + starts.sum::<usize>(); 2];
        }
        let fields = |text| memchr::memchr_iter(separator, text).count() + 1;
        let last = text.iter().rposition(|&byte| is_filling(byte));
        [fields(text), last.map_or(0, |last| fields(&text[..last]))]
    }

    #[inline]
    fn unpadded(&self, mut text: &'a [u8]) -> &'a [u8] {
        while let [first, rest @ ..] = text
            && (*first == b' ' || (*first == b'\t' && self.separator != Separator::Tab))
        {
            text = rest;
        }
        text
    }

    fn is_separator(&self, byte: u8) -> bool {
        byte == self.separator as u8 || (byte == b'\t' && self.separator == Separator::Spaces)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let rest = self.rest.take().map(|rest| self.unpadded(rest))?;
        if rest.is_empty() && self.separator == Separator::Spaces {
            return None;
        }
        let closing = closing_quote(rest).unwrap_or(0);
        let end = rest[closing..]
            .iter()
            .position(|&byte| self.is_separator(byte))
            .map(|end| closing + end);
        self.rest = end.map(|end| &rest[end + 1..]);
        let text = rest[..end.unwrap_or(rest.len())].trim_ascii();
        Some(if closing > 0 && text.len() == closing + 1 {
            Field { text: text[1..closing].trim_ascii(), quoted: true }
        } else {
            Field::bare(text)
        })
    }
}

/// Where the quote that starts `text` closes. One that never does is an ordinary character.
pub(crate) fn closing_quote(text: &[u8]) -> Option<usize> {
    if text.first() != Some(&b'"') {
        return None;
    }
    let mut position = 1;
    loop {
        position += memchr::memchr(b'"', text.get(position..text.len().min(MAX_FIELD + 2))?)?;
        match text.get(position + 1) {
            Some(b'"') => position += 2,
            None | Some(b' ' | b'\t' | b',' | b';' | b'|' | b'\r' | b'\n') => {
                return Some(position);
            }
            Some(_) => return None,
        }
    }
}
