//! `--show`: draws a placement in its part of the grid, as text.

use std::io;
use std::ops::Range;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use polysum::{Excerpt, Number, Placement, Report};

use crate::{LINE_WIDTH, escaped, outline};

/// The rows and columns drawn on each side of a placement.
pub const MARGIN: u8 = 4;
/// A placement with more cells, or a longer side, is only described.
const MAX_CELLS: usize = 64;
const MAX_SIDE: usize = 16;
const MAX_LABEL_CHARS: usize = 12;
/// The significant digits that a decimal is printed with elsewhere.
const ALL_DIGITS: usize = 15;
/// Ways to narrow a table of decimals, each as significant digits and the columns kept on either
/// side of the placement. The first that fits a line is taken.
const NARROWINGS: [(usize, usize); 9] =
    [(ALL_DIGITS, 4), (6, 4), (6, 3), (6, 2), (5, 2), (5, 1), (4, 1), (3, 1), (3, 0)];

const COVERED: Style = AnsiColor::Green.on_default().bold().invert();
const FAINT: Style = Style::new().dimmed();

/// A line that says where the best placement is, and its picture.
pub fn of_report(report: &Report) -> String {
    of_placement(report, report.placement(), report.excerpt())
}

/// The same for each placement, under its rank and sum.
pub fn ranked(report: &Report) -> String {
    let mut parts = Vec::new();
    for ((placement, excerpt), rank) in report.placements().iter().zip(report.excerpts()).zip(1..) {
        let picture = of_placement(report, placement, excerpt);
        parts.push(format!("\nRank {rank}, sum {}: {picture}", placement.sum()));
    }
    parts.concat()
}

fn of_placement(report: &Report, placement: &Placement, excerpt: &Excerpt) -> String {
    let cells = placement.cells();
    let bounds = outline::bounds(cells);
    let [rows, columns] =
        [("row", &bounds[0]), ("column", &bounds[1])].map(|(noun, span)| {
            match (span.start, span.end - 1) {
                (first, last) if first == last => format!("{noun} {first}"),
                (first, last) => format!("{noun}s {first}-{last}"),
            }
        });
    let (shape, size) = (escaped(placement.shape()), [report.rows(), report.columns()]);
    let heading = format!("{shape} in {rows}, {columns} of {}×{}", size[0], size[1]);
    if cells.len() > MAX_CELLS || bounds.iter().any(|span| span.len() > MAX_SIDE) {
        let mean = rounded(f64::from(placement.sum()) / cells.len() as f64, 6);
        let map = on_the_map(report, cells).unwrap_or_default();
        return format!("{heading}\nIts {} cells have a mean of {mean}\n{map}", cells.len());
    }
    let map = report.coordinates(cells[0]).map(|centre| {
        let ([row, column], [x, y]) = (cells[0], centre.map(Number::from));
        format!("The centre of cell [{row}, {column}] is at x {x}, y {y}\n")
    });
    format!("{heading}\n{}\n{}", map.unwrap_or_default(), with_marks(excerpt, cells))
}

/// How far the cells' outer edges reach, if the grid has a map.
fn on_the_map(report: &Report, cells: &[[usize; 2]]) -> Option<String> {
    let corners = outline::rings(cells).into_iter().flatten().map(|corner| report.corner(corner));
    let corners: Vec<_> = corners.collect::<Option<_>>()?;
    let [x, y] = [0, 1].map(|axis| {
        let along = || corners.iter().map(|corner| corner[axis]);
        let ends = [along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max)];
        ends.map(|end| Number::from(end).to_string()).join(" to ")
    });
    Some(format!("It lies within x {x}, y {y}\n"))
}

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
    let [_, placed] = outline::bounds(marked);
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
    let padded = widths.iter().filter(|&&width| width > 0).map(|width| width + 2);
    (table.iter().map(line).collect(), padded.sum())
}

fn spelled(cell: Number, digits: usize) -> String {
    if cell.as_i64().is_some() { cell } else { rounded(cell.into(), digits) }.to_string()
}

/// Rounds to significant digits, but keeps the digits before the point, since zeros in their place
/// would be no shorter.
pub fn rounded(value: f64, digits: usize) -> Number {
    let whole = Some(format!("{:.0}", value.abs()).len()).filter(|&whole| whole <= ALL_DIGITS);
    let places = digits.max(whole.unwrap_or(0)) - 1;
    let rounded = format!("{value:.places$e}").parse().ok().filter(|near: &f64| near.is_finite());
    rounded.unwrap_or(value).into()
}

fn label(text: &str) -> String {
    let text = escaped(text);
    match text.char_indices().nth(MAX_LABEL_CHARS - 1) {
        Some((end, _)) if text.chars().count() > MAX_LABEL_CHARS => format!("{}…", &text[..end]),
        _ => text,
    }
}
