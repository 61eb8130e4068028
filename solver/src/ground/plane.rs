//! A circle on a map that is true over all of it, or taken to be.

use crate::engine::large::footprint::Footprint;
use crate::engine::large::run::Run;

/// The cells within `radius` of a cell on a plane. What no centre on the grid could reach is cut off,
/// one cell beyond the edge.
pub(super) fn circle(radius: f64, [down, right]: [[f64; 2]; 2], size: [usize; 2]) -> Footprint {
    // Each row is a line, `spacing` from the next. Its cells lie `width` apart, and are shifted by
    // `shift` cells against those of the row above.
    let width = right[0].hypot(right[1]);
    let spacing = (down[0] * right[1] - down[1] * right[0]).abs() / width;
    let shift = (down[0] * right[0] + down[1] * right[1]) / width / width;
    let [rows, columns] = size.map(|length| length as f64);
    let reach = (radius / spacing).min(rows) as i32;
    let run = |row: i32| {
        let distance = f64::from(row) * spacing;
        let (middle, half) = (
            -f64::from(row) * shift,
            ((radius - distance) * (radius + distance)).max(0.0).sqrt() / width,
        );
        let ends = [(middle - half).ceil(), (middle + half).floor()];
        let [start, last] = ends.map(|end| end.clamp(-columns, columns) as i32);
        (ends[0] <= ends[1]).then_some(Run { row, start, end: last + 1 })
    };
    Footprint::flat((-reach..=reach).filter_map(run).collect())
}
