//! A circle on a raster whose rows are parallels and whose columns are meridians, as in degrees.
//!
//! Two cells are within the radius if `hav(Δlat) + cos(lat₁) · cos(lat₂) · hav(Δlon) ≤ hav(radius)`,
//! where `hav(x)` is `sin²(x / 2)`. So in each row a circle covers the longitudes within some angle of
//! its centre's. On a raster that spans over 180°, it may also reach the far end, the other way round
//! the Earth. That is one more run on each side, so nothing else has to know about the date line:
//!
//! ```text
//! … ###        [   ###o###                  ]        ### …    in the middle of the raster
//!    … ###     [#o###                     ##]#o###            at its western edge
//! ```

use std::borrow::Cow;
use std::f64::consts::{PI, TAU};
use std::ops::Range;
use std::sync::Arc;

use polysum_plan::Reach;

use super::layer::Layer;
use super::parallels::{Parallel, Parallels};
use super::run::{Run, cells_in};
use super::square::SIDE;
use super::term::Terms;
use crate::engine::score::exact_sum;

/// All angles are in radians.
pub(crate) struct Sphere {
    /// It is infinite if the circle covers the whole sphere.
    radius: f64,
    parallels: Arc<Parallels>,
    column_angle: f64,
    columns: usize,
}

/// What is known of the size of a footprint, from any of some anchors.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// It has at least so many cells, at least so many within the grid, and at most so many there.
    pub cells: [usize; 3],
    /// The least and the most area that it has, where it avoids the edges.
    pub area: [f64; 2],
    /// The least and the most area of one of its cells.
    pub cell_area: [f64; 2],
}

impl Sizes {
    /// For cells of one area.
    pub fn plain(fewest: usize, most: usize) -> Self {
        Self { cells: [fewest, 0, most], area: [fewest as f64, most as f64], cell_area: [1.0; 2] }
    }
}

impl Sphere {
    pub fn new(radius: f64, parallels: Arc<Parallels>, column_angle: f64, columns: usize) -> Self {
        Self { radius: whole_from_pi(radius), parallels, column_angle, columns }
    }

    /// How far any circle reaches, and the most cells that one has. The envelopes of a row of squares
    /// reach at most a square further.
    pub(super) fn extent(&self) -> (Reach, usize) {
        let (rows, mut up, mut widest) = (self.rows(), 0, self.radius);
        for top in (0..rows.len()).step_by(SIDE) {
            let centres = top..rows.len().min(top + SIDE);
            let outer = self.radius + self.slack(centres.clone());
            let envelope = self.rows_within(top + centres.len() / 2, outer);
            let beyond =
                top.saturating_sub(envelope.start).max(envelope.end.saturating_sub(centres.end));
            let reaches = centres.map(|centre| {
                let Range { start, end } = self.rows_within(centre, self.radius);
                (centre - start).max(end - 1 - centre)
            });
            (up, widest) =
                (reaches.fold(up.max(beyond.saturating_sub(SIDE)), usize::max), widest.max(outer));
        }
        // No circle, and no envelope of circles, is wider than this one on the row nearest to a pole.
        let narrowest = rows.iter().map(|row| row.cosine).fold(1.0, f64::min);
        let (near, far) = self.columns_within(angle_of(limit(widest) / narrowest.powi(2)));
        let left = if far < self.columns as i32 { self.columns } else { near as usize };
        (Reach { up, down: up, left, right: left }, rows.len().min(2 * up + 1) * (2 * left + 1))
    }

    /// The runs around the anchors in some columns of one row, less what lies beyond the edge for all.
    /// Its area is worked out only for a search that `weighs` cells.
    pub(super) fn layer(&self, row: usize, columns: Range<usize>, weighs: bool) -> Layer<'static> {
        let mut runs = self.circle(row);
        let widest =
            runs.iter().filter(|run| run.start <= 0 && run.end > 0).map(|run| run.end - 1).max();
        // A row's runs on either side of the date line stand for one another.
        let in_row = |runs: &[Run]| {
            let lengths = runs.iter().map(|run| {
                if run.start <= 0 && run.end > 0 { run.end - 1 } else { run.end - run.start }
            });
            self.columns.min(2 * lengths.fold(0, i32::max) as usize + 1)
        };
        let by_rows = runs.chunk_by(|a, b| a.row == b.row);
        let count = by_rows.clone().map(in_row).sum();
        let area_of = |runs: &[Run]| {
            in_row(runs) as f64 * self.area(row.wrapping_add_signed(runs[0].row as isize))
        };
        let area = if weighs { exact_sum(by_rows.map(area_of)) } else { 0.0 };
        let margin = if self.joins() { 0 } else { widest.unwrap_or(0) as usize };
        runs.retain_mut(|run| {
            run.start = run.start.max(1 - columns.end as i32);
            run.end = run.end.min((self.columns - columns.start) as i32);
            run.start < run.end
        });
        let terms = Cow::Owned(Terms::by_rows(&runs));
        Layer { rows: row..row + 1, size: cells_in(&runs), count, area, terms, margin }
    }

    /// Returns the cells that every circle in these rows covers, and those that any of them does, as
    /// runs from the first row. They are two circles around the middle row, a smaller and a larger.
    pub fn envelope(&self, rows: Range<usize>) -> [Vec<Run>; 2] {
        let (half, slack) = (rows.len() / 2, self.slack(rows.clone()));
        // A circle that covers the whole Earth does so from any centre.
        [self.radius - slack, self.radius + slack].map(|radius| {
            let runs = self.runs(rows.start + half, radius).into_iter();
            runs.map(|run| Run { row: run.row + half as i32, ..run }).collect()
        })
    }

    /// A little more than the angle from the middle one of some rows to the furthest.
    fn slack(&self, rows: Range<usize>) -> f64 {
        let rows = &self.rows()[rows];
        let [first, middle, last] = [0, rows.len() / 2, rows.len() - 1].map(|it| rows[it].along);
        (middle - first).max(last - middle) * (1.0 + 1e-6) + self.radius.min(PI) * 1e-7
    }

    /// The sizes of the circles in these rows. On level ground, they bound a sum far better than the
    /// envelope does.
    pub(super) fn sizes(&self, centres: Range<usize>) -> Sizes {
        let (rows, limit) = (self.rows(), limit(self.radius));
        let circles: Vec<_> = centres.map(|it| (it, self.rows_within(it, self.radius))).collect();
        let up = circles.iter().map(|(centre, rows)| centre - rows.start).fold(0, usize::max);
        let down = circles.iter().map(|(centre, rows)| rows.end - centre).fold(0, usize::max);
        let mut sizes = Sizes { cells: [0; 3], area: [0.0; 2], cell_area: [f64::INFINITY, 0.0] };
        for step in -(up as isize)..down as isize {
            let (mut haversines, mut areas) = ([f64::INFINITY, 0.0], [f64::INFINITY, 0.0]);
            let mut is_always_there = true;
            for (centre, reached) in &circles {
                let row = centre.wrapping_add_signed(step);
                if reached.contains(&row) {
                    widen(&mut haversines, haversine_across(limit, &rows[*centre], &rows[row]));
                    widen(&mut areas, rows[row].area);
                } else {
                    is_always_there = false;
                }
            }
            // At the edge, a circle has one of its halves, and what it finds round the Earth.
            let [narrowest, widest] = haversines.map(|haversine| {
                let (near, far) = self.columns_within(angle_of(haversine));
                [near as usize, self.columns - far as usize]
            });
            if is_always_there {
                let [near, wrapped] = narrowest;
                sizes.cells[0] += self.columns.min(2 * near + 1);
                sizes.cells[1] += self.columns.min(near + 1 + near.min(wrapped));
                // A raster that falls short of 360° by a little may lack a cell at its seam.
                sizes.area[0] += self.columns.min(2 * near).max(1) as f64 * areas[0];
            }
            let most = self.columns.min(widest[0] + 1 + widest[0].max(widest[1]));
            sizes.cells[2] += most;
            sizes.area[1] += most as f64 * areas[1];
            sizes.cell_area = [sizes.cell_area[0].min(areas[0]), sizes.cell_area[1].max(areas[1])];
        }
        sizes
    }

    /// The rows and columns that any circle needs between its centre and each edge, so as to cover no
    /// cell beyond it. There is no cell beyond a pole.
    pub(super) fn least_margins(&self) -> Reach {
        let [up, down] = self.parallels.margins(self.radius);
        let columns = self.radius.min(PI) / self.column_angle * (1.0 - 1e-9);
        let left = if self.joins() { 0 } else { columns as usize };
        Reach { up, down, left, right: left }
    }

    /// The area of a cell in this row.
    #[inline]
    pub(super) fn area(&self, row: usize) -> f64 {
        self.rows()[row].area
    }

    /// The most area of a cell under the circles in these rows.
    pub(super) fn largest_area(&self, centres: Range<usize>) -> f64 {
        let [first, last] =
            [centres.start, centres.end - 1].map(|it| self.rows_within(it, self.radius));
        (first.start..last.end).map(|row| self.area(row)).fold(0.0, f64::max)
    }

    /// Whether the raster spans 360°, to within half a cell.
    fn joins(&self) -> bool {
        (self.columns as f64 + 0.5) * self.column_angle > TAU
    }

    fn rows(&self) -> &[Parallel] {
        self.parallels.rows()
    }

    fn rows_within(&self, centre: usize, radius: f64) -> Range<usize> {
        self.parallels.within(self.rows()[centre].along, whole_from_pi(radius))
    }

    /// Takes the largest `Δlon` in a circle. Returns how many columns away the circle ends, and how
    /// many away it starts again round the Earth. Neither is more than the raster's width.
    fn columns_within(&self, angle: f64) -> (i32, i32) {
        let within = |columns: f64| columns.min(self.columns as f64) as i32;
        (within(angle / self.column_angle), within(((TAU - angle) / self.column_angle).ceil()))
    }

    /// The runs around the anchors of a row.
    pub(super) fn circle(&self, row: usize) -> Vec<Run> {
        self.runs(row, self.radius)
    }

    fn runs(&self, centre: usize, radius: f64) -> Vec<Run> {
        if radius < 0.0 {
            return Vec::new();
        }
        let (rows, limit, own) =
            (self.rows_within(centre, radius), limit(radius), &self.rows()[centre]);
        // In a loop of their own, several of these are worked out at once.
        let angles =
            self.rows()[rows.clone()].iter().map(|row| angle_of(haversine_across(limit, own, row)));
        let angles: Vec<_> = angles.collect();
        let mut runs = Vec::with_capacity(3 * rows.len());
        for (row, angle) in rows.zip(angles) {
            let (near, far) = self.columns_within(angle);
            let (row, end) = (row as i32 - centre as i32, self.columns as i32);
            if far <= near {
                runs.push(Run { row, start: -end, end: end + 1 });
            } else {
                let wraps = far < end;
                runs.extend(wraps.then_some(Run { row, start: 1 - end, end: 1 - far }));
                runs.push(Run { row, start: -near, end: near + 1 });
                runs.extend(wraps.then_some(Run { row, start: far, end }));
            }
        }
        runs
    }
}

/// From half a turn on, a radius takes in everything, whatever the rounding.
fn whole_from_pi(radius: f64) -> f64 {
    if radius < PI { radius } else { f64::INFINITY }
}

/// The largest haversine within a radius.
fn limit(radius: f64) -> f64 {
    if radius < PI { (radius / 2.0).sin().powi(2) } else { f64::INFINITY }
}

/// The haversine of the largest `Δlon` that a circle has in one of its rows. On a pole it is infinite.
#[inline]
fn haversine_across(limit: f64, centre: &Parallel, row: &Parallel) -> f64 {
    ((limit - centre.haversine_to(row)).max(0.0) / (centre.cosine * row.cosine)).min(f64::INFINITY)
}

fn widen([least, most]: &mut [f64; 2], number: f64) {
    (*least, *most) = (least.min(number), most.max(number));
}

/// The angle with this haversine, or a full turn if every angle has a smaller one.
fn angle_of(haversine: f64) -> f64 {
    if haversine < 1.0 { 2.0 * haversine.sqrt().asin() } else { TAU }
}
