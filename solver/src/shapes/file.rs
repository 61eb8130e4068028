//! Reads a shape file: drawings between blank lines, each with an optional name above it.

use std::collections::HashSet;

use polysum_grid::ErrorKind;
use polysum_grid::error::{self, Result, quoted};
use polysum_plan::{Polyomino, ShapeSet, Symmetry};

const MAX_NAME_CHARS: usize = 64;

pub(super) fn parse(text: &str, symmetry: Symmetry) -> Result<ShapeSet> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let drawings = drawings(&text)?;
    let named: HashSet<&str> = drawings.iter().filter_map(|drawing| drawing.name).collect();
    let mut set = ShapeSet::default();
    for (index, drawing) in drawings.iter().enumerate() {
        let mut name = drawing.name.map_or_else(|| default_name(index + 1), str::to_owned);
        while drawing.name.is_none() && named.contains(&*name) {
            name.push('\'');
        }
        if drawing.rows.is_empty() {
            let message = format!("{} has no drawing of `#` and `.` right below it", quoted(name));
            return Err(error::at(ErrorKind::Shape, drawing.line, message));
        }
        let shape = Polyomino::draw(&drawing.rows).map_err(|error| {
            let line = error.row.map_or(drawing.line, |row| drawing.row_lines[row]);
            error::at(ErrorKind::Shape, line, error)
        })?;
        set.add(&name, &shape, symmetry)
            .map_err(|error| error::at(ErrorKind::Shape, drawing.line, error))?;
    }
    not_empty(set)
}

pub(super) fn default_name(number: usize) -> String {
    format!("shape-{number}")
}

pub(super) fn not_empty(set: ShapeSet) -> Result<ShapeSet> {
    if set.orientations().is_empty() {
        return Err(error::new(ErrorKind::Shape, "there is no shape; draw one with `#` and `.`"));
    }
    Ok(set)
}

/// One shape of the file, with the numbers of its lines for error messages.
#[derive(Default)]
struct Drawing<'a> {
    line: usize,
    name: Option<&'a str>,
    rows: Vec<&'a str>,
    row_lines: Vec<usize>,
}

fn drawings(text: &str) -> Result<Vec<Drawing<'_>>> {
    let mut drawings = Vec::new();
    let mut open: Option<Drawing> = None;
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let content = text.split("//").next().unwrap_or_default().trim();
        if text.trim().is_empty() {
            drawings.extend(open.take());
        } else if content.starts_with(char::is_alphabetic) && !content.contains(['#', '.']) {
            if content.contains(char::is_control) || content.chars().count() > MAX_NAME_CHARS {
                let rule = format!("a name has at most {MAX_NAME_CHARS} printable characters");
                let message = format!("{} is no name: {rule}", quoted(content));
                return Err(error::at(ErrorKind::Shape, line, message));
            }
            drawings.extend(open.replace(Drawing {
                line,
                name: Some(content),
                ..Drawing::default()
            }));
        } else if !content.is_empty() {
            let drawing = open.get_or_insert_with(|| Drawing { line, ..Drawing::default() });
            drawing.rows.push(content);
            drawing.row_lines.push(line);
        }
    }
    drawings.extend(open);
    Ok(drawings)
}
