//! The start of delimited text, line by line.

use std::ops::Range;

use polysum_grid::error::ErrorKind::{Limit, Malformed};
use polysum_grid::error::{self, Error, Result};

use super::profile::Profile;
use super::separator;
use crate::formats::lookalike::is_octave;
use crate::formats::table::{DECIMAL_COMMAS, Table};
use crate::input::Input;
use crate::offer::Finder;
use crate::settings::Settings;
use crate::text::fields::Separator;
use crate::text::lines::{Line, Lines, line_ends};
use crate::text::marks;
use crate::text::numbers::Numbers;

/// The weight of the rows that it takes to decide a layout. A row of numbers weighs 2, or 1 if it has
/// at most two cells and so may be a title or a size.
const EVIDENCE: usize = 9;
/// The most lines above the data, not counting blank lines and comments.
const MAX_TITLES: usize = 1000;

pub(super) struct Head<'a> {
    pub bytes: &'a [u8],
    pub settings: &'a Settings,
    pub separator: Separator,
    /// Complete lines, up to a few rows of numbers, without blank lines and comments.
    pub lines: Vec<Profile<'a>>,
    /// The line numbers of the comments that have as many fields as a row.
    pub row_like_comments: Vec<usize>,
    /// The unfinished line at the end of the head, if `lines` reaches that far.
    pub unfinished: Option<Profile<'a>>,
    /// Whether the head holds all of the input, or all of the range.
    pub is_complete: bool,
    /// Whether the head has enough lines to decide the layout.
    pub is_enough: bool,
}

impl<'a> Head<'a> {
    pub fn new(input: &'a Input, settings: &'a Settings) -> Self {
        let above = settings.range.map_or(0, |range| range.first.line - 1);
        let bottom = settings.range.and_then(|range| range.bottom);
        let end = bottom.and_then(|bottom| line_ends(input.head()).nth(bottom - above - 1));
        let bytes = end.map_or(input.head(), |end| &input.head()[..=end]);
        let (is_complete, separator) =
            (input.is_complete() || end.is_some(), separator::guess(bytes, settings));
        let (mut lines, mut unfinished, mut evidence) = (Vec::new(), None, 0);
        for line in Lines::new(bytes, above).filter(|line| !line.is_skipped() || line.is_comment())
        {
            let (is_comment, line) = (line.is_comment(), Profile::new(line, separator, settings));
            if !(line.line.ended || is_complete) {
                unfinished = Some(line).filter(|_| !is_comment);
                break;
            }
            // A comment that is mostly numbers may be a row, which `remove_comments` decides.
            let may_be_row = line.cells(1..) > line.texts(1..) && lines.len() <= MAX_TITLES / 2;
            if is_comment && !may_be_row {
                continue;
            }
            if line.is_row() && (!is_comment || line.line.is_numbered()) {
                evidence += 1 + usize::from(line.filled > 2);
            }
            // Lines with text may be titles with numbers in them, so it takes more of those.
            let needed = if line.is_all_numbers() { EVIDENCE } else { 5 * EVIDENCE };
            lines.push(line);
            if evidence >= needed || lines.len() > MAX_TITLES {
                break;
            }
        }
        let is_enough = is_complete
            || evidence >= EVIDENCE
            || lines.len() > MAX_TITLES
            || (input.is_full() && evidence > 1);
        let row_like_comments = remove_comments(&mut lines, settings);
        Self {
            bytes,
            settings,
            separator,
            lines,
            row_like_comments,
            unfinished,
            is_complete,
            is_enough,
        }
    }

    pub fn is_empty_below(&self, index: usize) -> bool {
        self.lines[index + 1..].iter().all(|line| line.filled == 0)
    }

    /// Returns the head's complete lines from `lines[index]` on, without blank lines and comments.
    pub fn rows_from(&self, index: usize) -> impl Iterator<Item = Line<'a>> + Clone {
        let last = &self.lines[self.lines.len() - 1].line;
        let rest = Lines::new(&self.bytes[last.start..], last.number - 1).skip(1);
        let rest = rest.filter(|line| !line.is_skipped() && (line.ended || self.is_complete));
        self.lines[index..].iter().map(|line| line.line.clone()).chain(rest)
    }

    /// A table of nothing but the cells that stand in `columns`, from `lines[top]` on.
    pub fn table(&self, top: usize, typical: &Profile, columns: Range<usize>) -> Result<Table> {
        // In a lone column, `90,50` may as well be a row of two cells.
        let comma_is_doubtful = typical.count == 1 && self.separator == Separator::Spaces;
        let numbers = if comma_is_doubtful || memchr::memchr2(b'.', b',', self.bytes).is_none() {
            Numbers { comma_is_doubtful, ..Numbers::new(self.separator, self.settings) }
        } else {
            marks::numbers(self.separator, self.settings, self.rows_from(top), columns.clone())?
        };
        let (top, is_octave) = (self.lines[top].number(), is_octave(self.bytes));
        Ok(Table { is_octave, top, ..Table::plain(numbers, columns.len()) })
    }

    pub fn finder(&self, line: usize, columns: Range<usize>) -> Finder {
        Finder::new(Numbers::new(self.separator, self.settings), line, columns)
    }

    pub fn no_numbers(&self) -> Error {
        match self.lines.iter().rfind(|line| line.filled > 0) {
            _ if self.lines.len() > MAX_TITLES => error::new(
                Limit,
                format_args!("there is no row of numbers in the first {MAX_TITLES} lines"),
            ),
            None => error::new(Malformed, "the input is empty; expected a grid of numbers"),
            Some(line) => {
                let spaced = Profile::new(line.line.clone(), Separator::Spaces, self.settings);
                let hint = if spaced.is_all_numbers() && !line.line.text.contains(&b'"') {
                    DECIMAL_COMMAS
                } else {
                    ""
                };
                let message =
                    format!("there is no row of numbers; the last line is {}{hint}", line.shown());
                error::at(Malformed, line.number(), message)
            }
        }
    }
}

/// Removes the comments, but for rows such as `#1,108,63` where rows have labels. Returns the
/// numbers of the removed lines that are as long as a row.
fn remove_comments(lines: &mut Vec<Profile>, settings: &Settings) -> Vec<usize> {
    let is_row = |line: &&Profile| line.is_row() && !line.line.is_comment();
    let row = lines
        .iter()
        .rfind(is_row)
        .or(lines.iter().rfind(|line| line.line.is_numbered() || settings.range.is_some()));
    let (count, has_label) = row.map_or((0, false), |row| (row.count, row.texts(..1) > 0));
    let has_labels = settings.index.unwrap_or(has_label);
    let is_comment =
        |line: &mut Profile| line.line.is_comment() && !(has_labels && line.count == count);
    let comments = lines.extract_if(.., is_comment);
    comments.filter(|line| line.count == count).map(|line| line.number()).collect()
}
