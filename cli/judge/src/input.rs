//! Reads a saved input, and holds it to the problem's limits.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use crate::Problem;
use crate::error::{Context, Error, Result};
use crate::grid::Grid;

/// Twice the largest legal input.
const MAX_BYTES: u64 = 128 << 20;
/// How much of a word a message quotes.
const QUOTED_CHARS: usize = 24;

/// An input that is legal for its problem.
#[derive(Debug)]
pub struct Input(pub(crate) Grid);

impl Input {
    /// Reads a line with the rows and columns, and then a line for each row.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, holds anything else, or breaks the problem's limits.
    pub fn read(problem: &Problem, path: &Path) -> Result<Self> {
        let (name, mut bytes) = (path.display(), Vec::new());
        (File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)))
            .context(format_args!("{name}: cannot read it"))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::new(format!("{name}: this is larger than any legal input")));
        }
        parse(problem, &String::from_utf8_lossy(&bytes))
            .map(Self)
            .map_err(|(line, why)| Error::new(format!("{name}:{line}: {why}")))
    }
}

/// A result whose error has the number of its line.
type Parsed<T> = std::result::Result<T, (usize, String)>;

fn parse(problem: &Problem, text: &str) -> Parsed<Grid> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
    let head @ (first, _) = lines.next().unwrap_or((1, ""));
    let [rows, columns] =
        numbers(head, "a size", "--size", problem.min_side..=problem.max_side)?[..]
    else {
        return Err((first, "the first line must hold the rows and the columns".into()));
    };
    if !problem.allows([rows, columns]) {
        return Err((first, format!("no shape fits on a {rows}×{columns} grid")));
    }
    let mut values = Vec::new();
    for line in lines {
        let row = numbers(line, "a cell", "--values", problem.low..=problem.high)?;
        if row.len() != columns {
            let found = row.len();
            return Err((
                line.0,
                format!("the first line says {columns} columns, but this row has {found}"),
            ));
        }
        values.extend(row);
    }
    match values.len() / columns {
        found if found == rows => Ok(Grid { size: [rows, columns], values }),
        found => Err((first, format!("this line says {rows} rows, but the grid has {found}"))),
    }
}

fn numbers<T: FromStr + PartialOrd + Display>(
    (line, text): (usize, &str),
    what: &str,
    option: &str,
    legal: RangeInclusive<T>,
) -> Parsed<Vec<T>> {
    let number = |word: &str| {
        let way_out = match word.parse() {
            Ok(number) if legal.contains(&number) => return Ok(number),
            Ok(_) => format!("; {option} MIN..MAX sets other limits"),
            Err(_) => String::new(),
        };
        let rule = format!("{what} is a whole number from {} to {}", legal.start(), legal.end());
        Err((line, format!("{rule}, not {word:.QUOTED_CHARS$}{way_out}")))
    };
    text.split_whitespace().map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: &str = "1 2 3 4\n1 2 3 4\n1 2 3 4\n";

    #[test]
    fn spaces_and_line_ends_may_vary() {
        let grid = parse(&Problem::baekjoon(), &format!("\u{feff}4 4 \r\n\n{ROWS} 5\t6  7 8"));
        assert_eq!(grid.unwrap().to_string(), format!("4 4\n{ROWS}5 6 7 8\n"));
    }

    #[test]
    fn an_illegal_input_is_refused_at_its_line() {
        for (text, line, words) in [
            (String::new(), 1, "the rows and the columns"),
            (format!("3 4\n{ROWS}"), 1, "from 4 to 500, not 3; --size"),
            (format!("4 4\n{ROWS}"), 1, "says 4 rows, but the grid has 3"),
            (format!("4 4\n{ROWS}{ROWS}"), 1, "the grid has 6"),
            (format!("4 4\n{ROWS}1 2 3"), 5, "this row has 3"),
            (format!("4 4\n{ROWS}1 2 3 1001"), 5, "not 1001; --values MIN..MAX"),
            (format!("4 4\n{ROWS}1 2 3 4.0"), 5, "not 4.0"),
        ] {
            let (at, why) = parse(&Problem::baekjoon(), &text).unwrap_err();
            assert!(at == line && why.contains(words), "{at}: {why}");
        }
    }
}
