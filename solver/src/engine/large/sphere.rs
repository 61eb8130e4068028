//! A circle on a raster in degrees.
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
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use polysum_plan::Reach;

use super::layer::Layer;
use super::run::{Run, cells_in};
use super::term::Terms;

/// An envelope reaches less than this many rows further than its circles.
const ENVELOPE_ROWS: f64 = 16.0;

/// All angles are in radians.
pub(crate) struct Sphere {
    radius: f64,
    /// The latitude of row 0, and what each further row adds.
    latitudes: [f64; 2],
    column_angle: f64,
    columns: usize,
    /// For each row, the cosine of its latitude.
    cosines: Vec<f64>,
    /// For each number of rows, the haversine of the latitude that they span.
    haversines: Vec<f64>,
}

impl Sphere {
    pub fn new(
        radius: f64,
        latitudes: [f64; 2],
        column_angle: f64,
        [rows, columns]: [usize; 2],
    ) -> Self {
        let [first, step] = latitudes;
        let cosines = (0..rows).map(|row| (first + row as f64 * step).cos().max(0.0)).collect();
        let haversines = (0..rows).map(|apart| haversine(apart as f64 * step)).collect();
        Self { radius: radius.min(PI), latitudes, column_angle, columns, cosines, haversines }
    }

    /// How far any circle reaches, and the most cells that one has.
    pub(super) fn extent(&self) -> (Reach, usize) {
        // No circle, and no envelope of circles, is wider than this one on the row nearest to a pole.
        let (rows, narrowest) =
            (self.cosines.len(), self.cosines.iter().copied().fold(1.0, f64::min));
        let widest = (self.radius + ENVELOPE_ROWS * self.latitudes[1].abs()).min(PI);
        let (near, far) = self.columns_within(angle_of(haversine(widest) / narrowest.powi(2)));
        let up = self.rows_within(self.radius).min(rows - 1);
        let left = if far < self.columns as i32 { self.columns } else { near as usize };
        (Reach { up, down: up, left, right: left }, rows.min(2 * up + 1) * (2 * left + 1))
    }

    /// The runs around the anchors in some columns of one row, less what lies beyond the edge for all.
    pub(super) fn layer(&self, row: usize, columns: Range<usize>) -> Layer<'static> {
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
        let count = runs.chunk_by(|a, b| a.row == b.row).map(in_row).sum();
        let margin = if self.joins() { 0 } else { widest.unwrap_or(0) as usize };
        runs.retain_mut(|run| {
            run.start = run.start.max(1 - columns.end as i32);
            run.end = run.end.min((self.columns - columns.start) as i32);
            run.start < run.end
        });
        let terms = Cow::Owned(Terms::by_rows(&runs));
        Layer { rows: row..row + 1, size: cells_in(&runs), count, terms, margin }
    }

    /// Returns the cells that every circle in these rows covers, and those that any of them does, as
    /// runs from the first row. They are two circles around the middle row, a smaller and a larger.
    pub fn envelope(&self, rows: Range<usize>) -> [Vec<Run>; 2] {
        let half = rows.len() / 2;
        let slack = half as f64 * self.latitudes[1].abs() * (1.0 + 1e-6) + self.radius * 1e-7;
        // A circle that covers the whole Earth does so from any centre.
        let smaller = if self.radius < PI { self.radius - slack } else { PI };
        [smaller, self.radius + slack].map(|radius| {
            let runs = self.runs(rows.start + half, radius).into_iter();
            runs.map(|run| Run { row: run.row + half as i32, ..run }).collect()
        })
    }

    /// For the circles in these rows: the fewest cells around a centre, the fewest within the grid, and
    /// the most within it. On level ground, these bound a sum far better than the envelope does.
    pub fn sizes(&self, centres: Range<usize>) -> [usize; 3] {
        let (reach, rows, mut sizes) =
            (self.rows_within(self.radius) as isize, self.cosines.len(), [0; 3]);
        let limit = limit(self.radius);
        for down in (-reach..=reach).filter(|down| down.unsigned_abs() < rows) {
            let (room, mut products) =
                ((limit - self.haversines[down.unsigned_abs()]).max(0.0), [1.0_f64, 0.0]);
            let mut is_always_there = true;
            for centre in centres.clone() {
                if let Some(cosine) = self.cosines.get(centre.wrapping_add_signed(down)) {
                    let product = self.cosines[centre] * cosine;
                    products = [products[0].min(product), products[1].max(product)];
                } else {
                    is_always_there = false;
                }
            }
            // At the edge, a circle has one of its halves, and what it finds round the Earth.
            let [widest, narrowest] = products.map(|product| {
                let (near, far) = self.columns_within(angle_of(room / product));
                [near as usize, self.columns - far as usize]
            });
            if is_always_there {
                let [near, wrapped] = narrowest;
                sizes[0] += self.columns.min(2 * near + 1);
                sizes[1] += self.columns.min(near + 1 + near.min(wrapped));
            }
            sizes[2] += self.columns.min(widest[0] + 1 + widest[0].max(widest[1]));
        }
        sizes
    }

    /// The rows and columns that any circle needs between its centre and each edge, so as to cover no
    /// cell beyond it. There is no cell beyond a pole.
    pub(super) fn least_margins(&self) -> Reach {
        let ([first, step], rows) = (self.latitudes, self.rows_within(self.radius));
        let margin =
            |row: f64| if (first + row * step).abs() <= FRAC_PI_2 + 1e-12 { rows } else { 0 };
        let left = if self.joins() {
            0
        } else {
            (self.radius / self.column_angle * (1.0 - 1e-9)) as usize
        };
        Reach { up: margin(-1.0), down: margin(self.cosines.len() as f64), left, right: left }
    }

    /// Whether the raster spans 360°, to within half a cell.
    fn joins(&self) -> bool {
        (self.columns as f64 + 0.5) * self.column_angle > TAU
    }

    fn rows_within(&self, radius: f64) -> usize {
        let radius = if radius < PI { radius } else { f64::INFINITY };
        (radius / self.latitudes[1].abs()).min(self.cosines.len() as f64) as usize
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
        let reach = self.rows_within(radius);
        let limit = limit(radius);
        let rows = centre.saturating_sub(reach)..self.cosines.len().min(centre + reach + 1);
        // In a loop of their own, several of these are worked out at once.
        let angles: Vec<_> = rows
            .clone()
            .map(|row| {
                let room = (limit - self.haversines[row.abs_diff(centre)]).max(0.0);
                angle_of(room / (self.cosines[centre] * self.cosines[row]))
            })
            .collect();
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

/// The largest haversine within a radius.
fn limit(radius: f64) -> f64 {
    if radius < PI { haversine(radius) } else { f64::INFINITY }
}

/// The angle with this haversine, or a full turn if every angle has a smaller one.
fn angle_of(haversine: f64) -> f64 {
    if haversine < 1.0 { 2.0 * haversine.sqrt().asin() } else { TAU }
}

fn haversine(angle: f64) -> f64 {
    (angle / 2.0).sin().powi(2)
}
