//! Draws a placement in its part of the grid.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use polysum::{Number, Report};

use crate::escaped;

/// The rows and columns drawn on each side of a placement.
pub const MARGIN: u8 = 4;
const MAX_LABEL_CHARS: usize = 12;

const COVERED: Style = AnsiColor::Green.on_default().bold().invert();
const FAINT: Style = Style::new().dimmed();

/// A line that says where the placement is, and the picture.
pub fn of_report(report: &Report) -> String {
    let cells = report.placement().cells();
    let [rows, columns] = [("row", 0), ("column", 1)].map(|(noun, axis)| {
        let along = cells.iter().map(|cell| cell[axis]);
        match (along.clone().min().unwrap_or(0), along.max().unwrap_or(0)) {
            (first, last) if first == last => format!("{noun} {first}"),
            (first, last) => format!("{noun}s {first}-{last}"),
        }
    });
    let (shape, size) = (escaped(report.placement().shape()), [report.rows(), report.columns()]);
    let map = report.coordinates(cells[0]).map(|centre| {
        let ([row, column], [x, y]) = (cells[0], centre.map(Number::from));
        format!("The centre of cell [{row}, {column}] is at x {x}, y {y}\n")
    });
    let grid = with_marks(report, cells);
    format!(
        "{shape} in {rows}, {columns} of {}×{}\n{}\n{grid}",
        size[0],
        size[1],
        map.unwrap_or_default()
    )
}

/// The report's excerpt, with `marked` cells in colour on a terminal and in brackets elsewhere.
pub fn with_marks(report: &Report, marked: &[[usize; 2]]) -> String {
    let excerpt = report.excerpt();
    let (rows, columns) = (excerpt.rows(), excerpt.columns());

    // A table of text: the row's number and label, and then a cell for each column.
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
    for row in rows {
        let names = [row.to_string(), excerpt.row_label(row).map(label).unwrap_or_default()];
        let cells = columns.clone().map(|column| match excerpt.get([row, column]) {
            Some(cell) if marked.contains(&[row, column]) => (cell.to_string(), COVERED),
            Some(cell) => (cell.to_string(), Style::new()),
            None => ("-".to_owned(), FAINT),
        });
        table.push(names.into_iter().map(|name| (name, FAINT)).chain(cells).collect());
    }

    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let width =
        |column: usize| table.iter().map(|line| line[column].0.chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    let draw = |((text, style), &width): (&(String, Style), &usize)| match *style {
        _ if width == 0 => String::new(),
        _ if colour => format!("{style} {text:>width$} {style:#}"),
        COVERED => format!("{:>1$}", format!("[{text}]"), width + 2),
        _ => format!(" {text:>width$} "),
    };
    let line = |cells: &Vec<_>| {
        cells.iter().zip(&widths).map(draw).collect::<String>().trim_end().to_owned() + "\n"
    };
    table.iter().map(line).collect()
}

fn label(text: &str) -> String {
    let text = escaped(text);
    match text.char_indices().nth(MAX_LABEL_CHARS - 1) {
        Some((end, _)) if text.chars().count() > MAX_LABEL_CHARS => format!("{}…", &text[..end]),
        _ => text,
    }
}
