//! Lays out the cells around a placement as a table that fits a terminal.

use std::io;
use std::ops::Range;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use polysum::{Excerpt, Number};
use polysum_draw::rounding::{ALL_DIGITS, rounded};
use unicode_width::UnicodeWidthStr;

use crate::{LINE_WIDTH, escaped};

const MAX_LABEL_CHARS: usize = 12;
/// Ways to narrow a table of decimals, each as significant digits and the columns kept on either
/// side of the placement. The first that fits a line is taken.
const NARROWINGS: [(usize, usize); 9] =
    [(ALL_DIGITS, 4), (6, 4), (6, 3), (6, 2), (5, 2), (5, 1), (4, 1), (3, 1), (3, 0)];

const COVERED: Style = AnsiColor::Green.on_default().bold().invert();
const FAINT: Style = Style::new().dimmed();

/// An excerpt, with `marked` cells in colour on a terminal and in brackets elsewhere.
pub fn with_marks(excerpt: &Excerpt, marked: &[[usize; 2]]) -> String {
    let columns = excerpt.columns();
    let cells = |columns: Range<usize>| {
        let row = move |row| columns.clone().filter_map(move |column| excerpt.get([row, column]));
        excerpt.rows().flat_map(row)
    };
    if cells(columns.clone()).all(|cell| cell.as_i64().is_some()) {
        return table(excerpt, marked, columns, ALL_DIGITS).0;
    }
    let placed = marked.iter().map(|&[_, column]| column..column + 1);
    let placed =
        placed.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(columns.clone());
    let mut narrowed = String::new();
    for (digits, margin) in NARROWINGS {
        let kept = columns.start.max(placed.start.saturating_sub(margin))
            ..columns.end.min(placed.end + margin);
        let width;
        (narrowed, width) = table(excerpt, marked, kept.clone(), digits);
        if cells(kept).any(|cell| spelled(cell, digits) != cell.to_string()) {
            narrowed = format!("{narrowed}\nCells are rounded to {digits} significant digits\n");
        }
        if width <= LINE_WIDTH {
            break;
        }
    }
    narrowed
}

/// Some columns of an excerpt as lines of text, and the width of those lines.
fn table(
    excerpt: &Excerpt,
    marked: &[[usize; 2]],
    columns: Range<usize>,
    digits: usize,
) -> (String, usize) {
    // Each line has the row's number and label, and then a cell for each column.
    let mut table: Vec<Vec<(String, Style)>> = Vec::new();
    let heading = |texts: Vec<String>| {
        [vec![String::new(); 2], texts].concat().into_iter().map(|text| (text, FAINT)).collect()
    };
    table.push(heading(columns.clone().map(|column| column.to_string()).collect()));
    table.extend(
        columns
            .clone()
            .map(|column| excerpt.column_label(column).map(label))
            .collect::<Option<_>>()
            .map(heading),
    );
    for row in excerpt.rows() {
        let names = [row.to_string(), excerpt.row_label(row).map(label).unwrap_or_default()];
        let cells = columns.clone().map(|column| match excerpt.get([row, column]) {
            Some(cell) if marked.contains(&[row, column]) => (spelled(cell, digits), COVERED),
            Some(cell) => (spelled(cell, digits), Style::new()),
            None => ("-".to_owned(), FAINT),
        });
        table.push(names.into_iter().map(|name| (name, FAINT)).chain(cells).collect());
    }

    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let width = |column: usize| table.iter().map(|line| line[column].0.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    let draw = |((text, style), &width): (&(String, Style), &usize)| {
        // `format!` would pad by characters, but one such as 한 takes two columns.
        let padding = " ".repeat(width - text.width());
        match *style {
            _ if width == 0 => String::new(),
            _ if colour => format!("{style} {padding}{text} {style:#}"),
            COVERED => format!("{padding}[{text}]"),
            _ => format!(" {padding}{text} "),
        }
    };
    let line = |cells: &Vec<_>| {
        cells.iter().zip(&widths).map(draw).collect::<String>().trim_end().to_owned() + "\n"
    };
    let padded = widths.iter().filter(|&&width| width > 0).map(|width| width + 2);
    (table.iter().map(line).collect(), padded.sum())
}

fn spelled(cell: Number, digits: usize) -> String {
    if cell.as_i64().is_some() { cell } else { rounded(cell.into(), digits) }.to_string()
}

fn label(text: &str) -> String {
    let text = escaped(text);
    if text.chars().count() > MAX_LABEL_CHARS {
        format!("{text:.0$}…", MAX_LABEL_CHARS - 1)
    } else {
        text
    }
}
