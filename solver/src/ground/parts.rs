//! A circle on a distorted map. Near any one place it is an ellipse of cells, so the raster is halved
//! until one ellipse is right to 1% for all the centres in each part.
//!
//! Near a pole, or where a map of the world is cut, no ellipse may be right. Such centres are not
//! searched. They only get a bound, which shows whether that could matter.

use std::sync::{Arc, OnceLock};

use polysum_grid::Rect;

use super::bounds::{Bounds, SIDE};
use super::metric::{Metric, Terrain, chord};
use super::plane;
use crate::engine::large::{Large, Spacing};

/// How far the scale may be off at the points that are tried. It may be a little more between them.
const MOST_ERROR: f64 = 0.008;
/// A radius is off by its mean error in scale, which is at most the error this far along it.
const TELLING_SHARE: f64 = 0.58;

pub(super) struct Division {
    pub groups: Vec<Large>,
    /// Scores that no circle beats where none can be measured, and in the parts that were left out.
    pub unmeasured: Option<f64>,
    pub left_out: Option<f64>,
}

/// Makes a group for each part in which a circle may pass `floor`.
pub(super) fn divide(
    terrain: &Terrain,
    bounds: &Bounds,
    [radius, apart]: [f64; 2],
    floor: Option<f64>,
) -> Division {
    let size = bounds.size;
    let (mut waiting, mut parts) = (vec![Rect::new([0, 0], size)], Vec::new());
    let (mut unmeasured, mut left_out) = (Vec::new(), Vec::new());
    while let Some(part) = waiting.pop() {
        let metric = terrain.metric(middle(part));
        let errors =
            metric.map_or([f64::INFINITY; 2], |metric| errors(terrain, part, metric, radius));
        // With holes avoided, a circle keeps off the edge, and so off any cut.
        let reach = metric.map_or([0.0; 2], |metric| metric.reach(radius));
        let is_cut = || {
            bounds.goal.zero && around(part, reach).any(|it| terrain.is_shown_elsewhere(it, size))
        };
        let is_hopeless = || {
            let centre = Rect::new(middle(part).map(|it| it as usize), [1, 1]);
            let own = metric.map(|metric| self::errors(terrain, centre, metric, radius));
            own.is_none_or(|[rows, columns]| rows.max(columns) > 0.8 * MOST_ERROR)
        };
        // The reach is that of the wrong ellipse, so it is doubled.
        let bound = || bounds.around(part, reach.map(|reach| 2.0 * reach));
        let error = errors[0].max(errors[1]);
        let is_even = error <= MOST_ERROR;
        let longer = usize::from(part.size()[1] > part.size()[0]);
        let is_small = part.size()[longer] as f64
            <= reach[longer].max(if metric.is_some() { 1.0 } else { SIDE as f64 });
        if error < 0.4
            && floor.is_some()
            && let bound = bound()
            && bound <= floor
            && !is_cut()
        {
            left_out.extend(bound);
            continue;
        }
        match metric {
            Some(metric) if is_even && !is_cut() => parts.push((part, metric)),
            _ if is_small && (is_even || is_hopeless()) => unmeasured.extend(bound()),
            _ => {
                // A part is halved across its clearly larger error, or else across its longer side.
                let is_clear = error > 1.5 * errors[0].min(errors[1]) && !is_even;
                let axis = if is_clear { usize::from(errors[1] > errors[0]) } else { longer };
                let (axis, mut half) =
                    (if part.size()[axis] > 1 { axis } else { longer }, part.size());
                half[axis] = half[axis].div_ceil(2);
                waiting.extend(part.split(half));
            }
        }
    }
    let (terrain, all, located) = (terrain.clone(), parts.clone(), OnceLock::new());
    let spacing: Spacing = Arc::new(move |centre| {
        let locate = |&(part, metric): &(Rect, Metric)| Disc::around(&terrain, part, metric);
        let discs: &Vec<_> = located.get_or_init(|| all.iter().filter_map(locate).collect());
        near(&terrain, discs, centre, apart)
    });
    let groups = parts.into_iter().enumerate().map(|(index, (part, metric))| {
        Large::circle(index, plane::circle(radius, metric.0, size), part, Arc::clone(&spacing))
    });
    // A circle on a cut has cells on both sides of it.
    let sides = if bounds.goal.zero { 2.0 } else { 1.0 };
    let most = |bounds: Vec<f64>, factor: f64| Some(factor * bounds.into_iter().reduce(f64::max)?);
    // The bounds are rounded sums.
    let left_out = most(left_out, 1.001);
    Division { groups: groups.collect(), unmeasured: most(unmeasured, sides), left_out }
}

fn middle(part: Rect) -> [f64; 2] {
    [0, 1].map(|axis| (part.start[axis] + part.end[axis] - 1) as f64 / 2.0)
}

/// The corners and the middles of the sides of a part that is grown by so many rows and columns.
fn around(part: Rect, margin: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let directions = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];
    directions.into_iter().map(move |direction: [i8; 2]| {
        let half = |axis: usize| (part.size()[axis] - 1) as f64 / 2.0 + margin[axis];
        [0, 1].map(|axis| middle(part)[axis] + f64::from(direction[axis]) * half(axis))
    })
}

/// How wrong the `metric` of a part's middle is for its circles, down its rows and along its columns.
fn errors(terrain: &Terrain, part: Rect, metric: Metric, radius: f64) -> [f64; 2] {
    let points = around(part, metric.reach(TELLING_SHARE * radius));
    let errors: Vec<_> = points
        .map(|it| terrain.metric(it).map_or(f64::MAX, |it| it.differs_from(metric)))
        .collect();
    let (worst, [rows, columns]) = (
        errors.iter().copied().fold(0.0, f64::max),
        [0, 2].map(|it| errors[it].max(errors[it + 1])),
    );
    // The larger of the two is the worst of all, and the other keeps its proportion.
    [rows, columns].map(|error| {
        if error < rows.max(columns) { worst * (error / rows.max(columns)) } else { worst }
    })
}

/// The ground that holds a part: all of it lies within `radius` of `middle`.
#[derive(Clone, Copy)]
struct Disc {
    part: Rect,
    metric: Metric,
    middle: [f64; 3],
    radius: f64,
}

impl Disc {
    /// The `metric` is that of a part that holds this one, and so is right to about 1%.
    fn around(terrain: &Terrain, part: Rect, metric: Metric) -> Option<Self> {
        let [down, right] = part.size().map(|side| (side - 1) as f64 / 2.0);
        let radius = 1.05 * metric.length([down, right]).max(metric.length([down, -right]));
        Some(Self { part, metric, middle: terrain.position(middle(part))?, radius })
    }
}

/// The centres of these parts that lie within `length` of one.
fn near(terrain: &Terrain, parts: &[Disc], centre: [usize; 2], length: f64) -> Vec<Rect> {
    let Some(from) = terrain.position(centre.map(|place| place as f64)) else { return Vec::new() };
    // The way through the Earth is shorter than that over it, and much quicker to work out.
    let may_reach = |disc: &&Disc| chord(from, disc.middle) - disc.radius <= length;
    let (mut waiting, mut found): (Vec<_>, _) =
        (parts.iter().filter(may_reach).copied().collect(), Vec::new());
    while let Some(Disc { part, metric, middle, radius }) = waiting.pop() {
        let distance = terrain.distance(from, middle);
        if distance + radius <= length {
            found.push(part);
        } else if distance - radius <= length {
            let quarters = part.split(part.size().map(|side| side.div_ceil(2)));
            waiting.extend(quarters.filter_map(|part| Disc::around(terrain, part, metric)));
        }
    }
    found
}
