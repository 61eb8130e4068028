//! `--show`: draws a placement in its part of the grid, as text.

mod table;

use polysum::{Excerpt, Number, Placement, Report};
use polysum_draw::outline;
use polysum_draw::rounding::rounded;
use polysum_grid::error::counted;
use polysum_grid::rows_and_columns;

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
    let bounds = outline::bounds(placement);
    let place = rows_and_columns(placement.runs());
    let heading = format!(
        "{} in {place} of {}×{}",
        escaped(placement.shape()),
        report.rows(),
        report.columns()
    );
    let mean = placement.mean().map_or("It covers only holes\n".to_owned(), |mean| {
        let verb = if placement.count() == 1 { "has" } else { "have" };
        format!(
            "Its {} {verb} a mean of {}\n",
            counted(placement.count(), "cell"),
            rounded(mean, 6)
        )
    });
    let centre = report.centre_coordinates(placement).map(|centre| {
        let [x, y] = centre.map(Number::from);
        let lon_lat = report.lon_lat(placement.centre());
        let lon_lat =
            lon_lat.map(|[lon, lat]| format!(", which is longitude {lon:.6}, latitude {lat:.6}"));
        format!("Its centre is at x {x}, y {y}{}\n", lon_lat.unwrap_or_default())
    });
    if bounds.iter().any(|span| span.len() > MAX_SIDE) || placement.cells().len() > MAX_CELLS {
        let map = centre.into_iter().chain(on_the_map(report, placement));
        return format!("{heading}\n{mean}{}", map.collect::<String>());
    }
    let on_a_raster = centre.map(|centre| mean + &centre).unwrap_or_default();
    format!("{heading}\n{on_a_raster}\n{}", with_marks(excerpt, placement.cells()))
}

/// How far the outer edges of each part reach, if the grid has a map.
fn on_the_map(report: &Report, placement: &Placement) -> Option<String> {
    let extent = |rings: Vec<outline::Ring>| {
        let corners = rings.into_iter().flatten().map(|corner| report.corner(corner));
        let corners: Vec<_> = corners.collect::<Option<_>>()?;
        let [x, y] = [0, 1].map(|axis| {
            let along = || corners.iter().map(|corner| corner[axis]);
            let ends = [along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max)];
            ends.map(|end| Number::from(end).to_string()).join(" to ")
        });
        Some(format!("x {x}, y {y}"))
    };
    let extents: Vec<_> =
        outline::polygons(placement).into_iter().map(extent).collect::<Option<_>>()?;
    Some(format!("It lies within {}\n", extents.join(" and ")))
}
