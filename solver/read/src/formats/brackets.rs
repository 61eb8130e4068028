//! Reads a bracketed list of rows, from JSON, Python, C or NumPy.

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Error, Result, counted, quoted};

use crate::decoder::{Decoder, Outline, Rows, Summary};
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::question::markers::Convention;
use crate::settings::Settings;
use crate::tally::Tally;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::{count_line_ends, is_fence, tidy};
use crate::text::numbers::{Numbers, refuse_with_hint};
use crate::text::spelling::Decimal;

const CALLS: [&[u8]; 4] = [b"array(", b"np.array(", b"numpy.array(", b"tensor("];
const COMMENTS: [&[u8; 2]; 2] = [b"//", b"# "];
const TWO_LEVELS: &str = "a grid is a list of rows, with exactly two levels of brackets";

fn without_call(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_start();
    CALLS.iter().find_map(|call| text.strip_prefix(*call)).unwrap_or(text).trim_ascii_start()
}

/// Whether a line opens a list. `[Sample 1]` is a title, and `[,1]` a label of R's.
pub(crate) fn starts(line: &[u8]) -> bool {
    let line = &line[assignment(line)..];
    match without_call(line) {
        [b'[' | b'{', rest @ ..] => rest
            .first()
            .is_none_or(|next| next.is_ascii() && !next.is_ascii_alphabetic() && *next != b','),
        rest => rest.len() < line.trim_ascii_start().len(),
    }
}

/// The length of the `grid =` or `int a[4][4] =` that starts a line. `size = [4, 4]` is a title.
pub(crate) fn assignment(line: &[u8]) -> usize {
    let opens_rows = |&end: &usize| match without_call(&line[end..]) {
        [b'[' | b'{', rest @ ..] => {
            rest.trim_ascii().first().is_none_or(|next| b"[{(/#".contains(next))
        }
        _ => false,
    };
    let is_named = line.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    let end = is_named.then(|| memchr::memchr(b'=', line)).flatten().map(|equals| equals + 1);
    end.filter(opens_rows).unwrap_or(0)
}

/// Steps over the outer bracket, and takes the width from the first row.
pub(crate) fn open(
    input: &mut Input,
    mut lines: usize,
    settings: &Settings,
) -> Result<(Outline, Box<dyn Decoder>)> {
    let outer = input.head().iter().position(|byte| b"[{".contains(byte));
    let outer = outer.ok_or_else(|| error::at(Malformed, lines + 1, TWO_LEVELS))?;
    lines += count_line_ends(&input.head()[..outer]);
    input.skip(outer + 1);

    let numbers = Numbers { decimal: Some(Decimal::Point), ..settings.numbers(Separator::Comma) };
    let first_row = loop {
        match first_closing(input.head()) {
            Some(end) => break end + 1,
            None if input.grow()? => {}
            None if input.is_complete() => break input.head().len(),
            None => return Err(overlong(lines + 1)),
        }
    };
    let mut tally = Tally { lines, ..Tally::default() };
    Brackets { numbers: numbers.clone(), width: None }.decode(
        &input.head()[..first_row],
        &mut tally,
        &mut Rows::default(),
    )?;
    if tally.cells == 0 {
        return Err(error::at(Malformed, lines + 1, "the list has no cells"));
    }
    let width = check_width(tally.cells, lines + 1)?;
    let outline =
        Outline { markers: Some(Convention::Table), ..Outline::new(width, first_row, lines) };
    Ok((outline, Box::new(Brackets { numbers, width: Some(width) })))
}

/// Decodes what follows the outer bracket.
struct Brackets {
    numbers: Numbers,
    /// The cells in a row, or `None` while the first row is being measured.
    width: Option<usize>,
}

impl Decoder for Brackets {
    fn cut(&self, mut bytes: &[u8]) -> Option<usize> {
        loop {
            let last = memchr::memrchr3(b']', b'}', b')', bytes)?;
            match comment_before(&bytes[..last]) {
                Some(start) => bytes = &bytes[..start],
                None => return Some(last + 1),
            }
        }
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let text = tidy(bytes);
        let mut rest = &text[..];
        // Inside a row: the cells before it, and whether a cell has come since the last comma.
        let mut row: Option<(usize, bool)> = None;
        let mut row_ends = RowEnds::default();
        while let [first, after @ ..] = rest {
            let line = tally.lines + 1;
            let mut length = 1;
            match (first, &mut row) {
                (b'\r', _) if after.starts_with(b"\n") => {}
                (b'\n' | b'\r', _) => tally.lines += 1,
                (b'/' | b'#', _) if COMMENTS.iter().any(|start| rest.starts_with(*start)) => {
                    length += memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
                }
                (b' ' | b'\t', _) | (b',' | b';', None) => {}
                (b',', Some((_, has_cell))) if *has_cell => *has_cell = false,
                (b',', Some(_)) => {
                    return Err(error::at(
                        Malformed,
                        line,
                        "a cell is missing before a comma; write a hole as null",
                    ));
                }
                (b')', None) if tally.closed => {}
                (b'[' | b'{' | b'(', None) if !tally.closed => row = Some((tally.cells, false)),
                (b']' | b'}', None) if !tally.closed => tally.closed = true,
                (b']' | b'}' | b')', Some((before, _))) => {
                    self.check_row(tally.cells - *before, line)?;
                    row = None;
                }
                (b'[' | b'{' | b'(', Some(_)) => {
                    return Err(error::at(Malformed, line, TWO_LEVELS));
                }
                (_, row) => {
                    if let Some((_, has_cell)) = row {
                        let row_text = &rest[..row_ends.length(rest)];
                        let mut fields = Fields::new(row_text, Separator::Comma);
                        let added = self.numbers.push_listed(&mut fields, tally, &mut rows.cells);
                        if added > 0 {
                            tally.cells += added;
                            *has_cell = fields.rest().is_none();
                            rest = &rest[row_text.len() - fields.rest().map_or(0, <[u8]>::len)..];
                            continue;
                        }
                    }
                    length += after
                        .iter()
                        .position(|byte| b" \t\r\n,[]{}()".contains(byte))
                        .unwrap_or(after.len());
                    self.word(&rest[..length], row.is_some(), tally, rows)?;
                    if let Some((_, has_cell)) = row {
                        *has_cell = true;
                    }
                }
            }
            rest = &rest[length..];
        }
        if row.is_some() { Err(unclosed(tally)) } else { Ok(()) }
    }

    fn finish(&self, tally: &Tally, summary: &mut Summary) -> Result<()> {
        let width = self.width.unwrap_or(1);
        summary.size = [tally.cells / width, width];
        if tally.closed { Ok(()) } else { Err(unclosed(tally)) }
    }
}

impl Brackets {
    fn word(&self, word: &[u8], in_row: bool, tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        let line = tally.lines + 1;
        let refuse_word =
            |why: &str| Err(error::at(Malformed, line, format_args!("{} {why}", quoted(word))));
        match word {
            b"..." => {
                refuse_word("means that the array was abridged; save it whole, as with numpy.save")
            }
            _ if in_row => {
                let unquoted = match word {
                    [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
                    [number @ .., b'f' | b'F'] if number.contains(&b'.') => number,
                    _ => word,
                };
                tally.cells += 1;
                let pushed = self.numbers.push(Field::bare(unquoted), tally, &mut rows.cells);
                pushed.map_err(|fault| refuse_with_hint(line, Field::bare(unquoted), fault))
            }
            _ if !tally.closed => refuse_word(&format!("is not in a row; {TWO_LEVELS}")),
            _ if word.starts_with(b"dtype=") || is_fence(word) => Ok(()),
            _ => refuse_word("follows the end of the list"),
        }
    }

    fn check_row(&self, found: usize, line: usize) -> Result<()> {
        match self.width {
            Some(width) if found != width => Err(error::at(
                Malformed,
                line,
                format_args!("this row has {}, but the first has {width}", counted(found, "cell")),
            )),
            _ => Ok(()),
        }
    }
}

/// Finds the next closing bracket or line end, and remembers both so as to scan each byte once.
#[derive(Default)]
struct RowEnds {
    /// The bytes that are left at the next closing bracket, and at the next line end.
    left: [Option<usize>; 2],
}

impl RowEnds {
    fn length(&mut self, rest: &[u8]) -> usize {
        let mut length = rest.len();
        for (left, [a, b, c]) in self.left.iter_mut().zip([*b"]})", *b"\n\r\r"]) {
            left.take_if(|left| *left > rest.len());
            let find = || memchr::memchr3(a, b, c, rest).map_or(0, |end| rest.len() - end);
            length = length.min(rest.len() - *left.get_or_insert_with(find));
        }
        length
    }
}

/// Where the first closing bracket outside a comment is.
fn first_closing(bytes: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let closing = from + memchr::memchr3(b']', b'}', b')', &bytes[from..])?;
        if comment_before(&bytes[from..closing]).is_none() {
            return Some(closing);
        }
        from = closing + memchr::memchr2(b'\n', b'\r', &bytes[closing..])?;
    }
}

/// If `bytes` end inside a comment, returns where that comment starts.
fn comment_before(bytes: &[u8]) -> Option<usize> {
    let line = memchr::memrchr2(b'\n', b'\r', bytes).unwrap_or(0);
    let starts = COMMENTS.iter().filter_map(|start| memchr::memmem::find(&bytes[line..], *start));
    starts.min().map(|start| line + start)
}

fn unclosed(tally: &Tally) -> Error {
    error::at(Malformed, tally.lines + 1, "the list ends before its closing bracket")
}
