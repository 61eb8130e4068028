//! The start of delimited text, line by line.

use super::profile::Profile;
use super::separator;
use crate::error::ErrorKind::{Limit, Malformed};
use crate::error::{self, Error, quoted};
use crate::formats::table::DECIMAL_COMMAS;
use crate::input::Input;
use crate::settings::{Decimal, Settings};
use crate::text::fields::{Fields, Separator};
use crate::text::lines::{Line, Lines};
use crate::text::spelling::shown_mark;

/// Guesses are made from this much evidence: a row of numbers counts twice, and a line so short
/// that it may be a title or a size counts once.
const EVIDENCE: usize = 9;
/// The most lines above the data, not counting blank lines and comments.
const MAX_TITLES: usize = 1000;

pub(super) struct Head<'a> {
    bytes: &'a [u8],
    pub settings: &'a Settings,
    pub separator: Separator,
    /// Whole lines, up to a few rows of numbers, without blank lines and comments.
    pub lines: Vec<Profile<'a>>,
    /// The line that the head ends in, if those run up to it.
    pub unfinished: Option<Profile<'a>>,
    /// Whether it is all of the input.
    pub is_whole: bool,
    /// Whether reading on would tell no more.
    pub is_enough: bool,
}

impl<'a> Head<'a> {
    pub fn new(input: &'a Input, settings: &'a Settings) -> Self {
        let (bytes, is_whole) = (input.head(), input.is_whole());
        let separator = separator::guess(bytes, settings);
        let (mut lines, mut unfinished, mut evidence) = (Vec::new(), None, 0);
        for line in Lines::new(bytes, 0).filter(|line| !line.is_skipped()) {
            let profile = Profile::new(line, separator);
            if !(profile.line.ended || is_whole) {
                unfinished = Some(profile);
                break;
            }
            evidence += if profile.is_numeric() { 1 + usize::from(profile.filled > 2) } else { 0 };
            lines.push(profile);
            if evidence >= EVIDENCE || lines.len() > MAX_TITLES {
                break;
            }
        }
        let is_enough = is_whole
            || evidence >= EVIDENCE
            || lines.len() > MAX_TITLES
            || (input.is_full() && evidence > 1);
        Self { bytes, settings, separator, lines, unfinished, is_whole, is_enough }
    }

    /// All of its whole lines from `first` on, without blank lines and comments.
    pub fn rows_from(&self, first: &Profile) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let is_whole = self.is_whole;
        Lines::new(&self.bytes[first.line.start..], 0)
            .filter(move |line| !line.is_skipped() && (line.ended || is_whole))
    }

    /// The numbers of the comment lines above `first` that would pass for rows like it.
    pub fn row_like_comments(&self, first: &Profile) -> impl Iterator<Item = usize> {
        let comments = Lines::new(&self.bytes[..first.line.start], 0).filter(Line::is_comment);
        let profiles = comments.map(|line| Profile::new(line, self.separator));
        let rows = profiles.filter(|line| {
            line.count == first.count && line.later_cells >= line.later_texts.max(1)
        });
        rows.map(|line| line.number())
    }

    /// The decimal mark that the rows from `first` on show.
    pub fn decimal(&self, first: &Profile, labelled: bool) -> Option<Decimal> {
        // Between commas, a comma can be a mark only inside quotes.
        let comma = if self.separator == Separator::Comma { b'"' } else { b',' };
        memchr::memchr2(b'.', comma, &self.bytes[first.line.start..])?;
        self.rows_from(first).find_map(|line| {
            shown_mark(
                Fields::new(&line.text, self.separator).skip(labelled.into()),
                self.separator,
            )
        })
    }

    pub fn no_numbers(&self) -> Error {
        match self.lines.iter().rfind(|line| line.filled > 0) {
            _ if self.lines.len() > MAX_TITLES => error::new(
                Limit,
                format_args!("there is no row of numbers in the first {MAX_TITLES} lines"),
            ),
            None => error::new(Malformed, "the input is empty; expected a grid of numbers"),
            Some(line) => {
                let text = quoted(line.trimmed());
                let spaced = Profile::new(line.line.clone(), Separator::Spaces);
                let hint = if spaced.is_all_numbers() { DECIMAL_COMMAS } else { "" };
                error::at(
                    Malformed,
                    line.number(),
                    format_args!("there is no row of numbers; the last line is {text}{hint}"),
                )
            }
        }
    }
}
