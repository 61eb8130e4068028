//! A coarse copy of a footprint, in squares.
//!
//! ```text
//! . + + + .      #  the core: covered from every anchor of the square in the middle
//! + + # + +      +  the ring: covered from some of them
//! + # # # +
//! + + # + +      The core and the ring together are the reach.
//! . + + + .
//! ```

use std::ops::Range;

use super::footprint::{Footprint, Form};
use super::run::{Run, cells_in};
use super::sphere::Sizes;
use super::square::SIDE;
use crate::engine::scan::Scan;

const STEP: i32 = SIDE as i32;

/// Its runs count squares, from the square of the anchors.
pub(super) struct Envelope {
    pub core: Vec<Run>,
    pub reach: Vec<Run>,
    pub sizes: Sizes,
}

impl Envelope {
    /// How many rows or columns further than the footprint itself an envelope may reach.
    pub fn excess(footprint: &Footprint) -> usize {
        if matches!(footprint.form, Form::Flat { .. }) { 0 } else { SIDE }
    }

    /// The envelope for the squares of one row.
    pub fn new(footprint: &Footprint, row: usize, scan: &Scan) -> Self {
        let height = scan.block.height;
        match &footprint.form {
            Form::Flat { runs, .. } => {
                let core = coarsened(runs, STEP, always_covered, |_| STEP * STEP);
                Self {
                    core,
                    reach: coarsened(runs, STEP, ever_covered, |_| 1),
                    sizes: Sizes::plain(footprint.size, footprint.size),
                }
            }
            Form::Sphere(sphere) => {
                let top = row * SIDE;
                let rows = top..height.min(top + SIDE);
                let [inner, outer] = sphere.envelope(rows.clone());
                // The sums of the squares bound counts well enough, and these sizes take time.
                let sizes = if scan.goal.zero && !scan.goal.minimum {
                    Sizes::plain(cells_in(&inner), cells_in(&outer).min(footprint.size))
                } else {
                    sphere.sizes(rows)
                };
                // The grid's last row of squares may be short, and needs only the rows that it has.
                let rows_of = |row: i32| STEP.min((height - top) as i32 - STEP * row);
                let core = coarsened(&inner, 1, always_covered, rows_of);
                let reach = coarsened(&outer, 1, ever_covered, |_| 1);
                Self { core, reach, sizes }
            }
        }
    }
}

/// The squares whose columns a run covers entirely, from each of a square's columns.
fn always_covered(run: Run) -> Range<i32> {
    (run.start + 2 * (STEP - 1)).div_euclid(STEP)..run.end.div_euclid(STEP)
}

/// The squares that it touches from any of them.
fn ever_covered(run: Run) -> Range<i32> {
    run.start.div_euclid(STEP)..(run.end + 2 * (STEP - 1)).div_euclid(STEP)
}

/// Lays the runs down from each of `anchor_rows` rows, and keeps the squares that are among the
/// `squares` of a run as many times as their row `needs`.
fn coarsened(
    runs: &[Run],
    anchor_rows: i32,
    squares: fn(Run) -> Range<i32>,
    needs: impl Fn(i32) -> i32,
) -> Vec<Run> {
    let Some((first, last)) = runs.first().zip(runs.last()) else { return Vec::new() };
    let (mut coarse, mut changes) = (Vec::new(), Vec::<(i32, i32)>::new());
    for row in first.row.div_euclid(STEP)..=(last.row + anchor_rows - 1).div_euclid(STEP) {
        let rows = STEP * row + 1 - anchor_rows..STEP * (row + 1);
        let [from, to] =
            [rows.start, rows.end].map(|row| runs.partition_point(|run| run.row < row));
        changes.clear();
        for &run in &runs[from..to] {
            let times = (run.row + 1 - rows.start).min(rows.end - run.row).min(anchor_rows);
            let Range { start, end } = squares(run);
            // Neighbouring runs mostly cover the same squares, and joining them shortens the sort.
            let mut pairs = changes.as_chunks_mut::<2>().0.iter_mut().rev().take(3);
            if let Some(pair) = pairs.find(|pair| (pair[0].0, pair[1].0) == (start, end)) {
                *pair = [(start, pair[0].1 + times), (end, pair[1].1 - times)];
            } else if start < end {
                changes.extend([(start, times), (end, -times)]);
            }
        }
        changes.sort_unstable_by_key(|&(column, _)| column);
        let (mut count, mut open) = (0, None);
        for at_column in changes.chunk_by(|a, b| a.0 == b.0) {
            count += at_column.iter().map(|(_, change)| change).sum::<i32>();
            if count >= needs(row) {
                open.get_or_insert(at_column[0].0);
            } else if let Some(start) = open.take() {
                coarse.push(Run { row, start, end: at_column[0].0 });
            }
        }
    }
    coarse
}
