//! `--show`: draws a placement in its part of the grid, as text.

mod table;

use polysum::{Excerpt, Number, Placement, Report};
use polysum_draw::outline;
use polysum_draw::rounding::rounded;

use crate::escaped;
pub use table::with_marks;

/// The rows and columns drawn on each side of a placement.
pub const MARGIN: u8 = 4;
/// A placement with more cells, or a longer side, is only described.
const MAX_CELLS: usize = 64;
const MAX_SIDE: usize = 16;

/// A line that says where the best placement is, and its picture.
pub fn of_report(report: &Report) -> String {
    of_placement(report, report.placement(), report.excerpt())
}

/// Each placement as [`of_report`] draws the best, under its rank and sum.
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
