//! The outline of a placement in longitude and latitude.

use polysum::{Placement, Report};

use crate::outline;
use crate::seams::{self, LonLat, Polygon};

/// A place on the map in rows and columns, in which the centres of the cells are whole numbers.
type Point = [f64; 2];

/// A straight edge on the map is a curve on the globe, so it gets a point at least this often.
const MOST_CELLS_APART: usize = 8;
/// How far a line may stray from its edge, in cells. The nearest centres are twice as far away.
const LEEWAY: f64 = 0.25;
/// No line can follow an edge through a pole, so halving stops at this length, in cells.
const SHORTEST_LINE: f64 = 1.0 / 64.0;

pub(crate) fn polygons(report: &Report, placement: &Placement) -> Vec<Polygon> {
    let Some(tracer) = Tracer::new(report, placement) else { return Vec::new() };
    let polygon = |rings: &Vec<_>| rings.iter().map(|ring| tracer.ring(ring)).collect();
    let polygons = outline::polygons(placement).iter().map(polygon).collect();
    seams::mend(polygons, tracer.lon_lat(tracer.inside))
}

/// Follows the edges of cells with lines that are straight in longitude and latitude.
struct Tracer<'a> {
    report: &'a Report,
    /// The centre of a covered cell that is on the globe.
    inside: Point,
}

impl<'a> Tracer<'a> {
    /// Returns `None` if no run of the placement has its middle on the globe.
    fn new(report: &'a Report, placement: &Placement) -> Option<Self> {
        let middles = placement.runs().filter_map(|(row, columns)| {
            let middle = [row, columns.start + columns.len() / 2].map(|it| it as f64);
            let [_, lat] = report.lon_lat(middle)?;
            // A row beyond a pole covers no ground, and a long run's middle is far from its ends.
            Some((middle, (lat.abs() < 90.0, columns.len())))
        });
        let (inside, _) = middles.max_by_key(|&(_, merit)| merit)?;
        Some(Self { report, inside })
    }

    fn ring(&self, corners: &outline::Ring) -> Vec<LonLat> {
        let mut ring = Vec::new();
        for edge in corners.windows(2) {
            let cells = edge[0][0].abs_diff(edge[1][0]) + edge[0][1].abs_diff(edge[1][1]);
            let steps = cells.div_ceil(MOST_CELLS_APART);
            let [from, to] = [edge[0], edge[1]].map(|corner| corner.map(|it| it as f64 - 0.5));
            let after = |step: usize| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f64 / steps as f64)
            };
            for step in 0..steps {
                self.follow(after(step), after(step + 1), &mut ring);
            }
        }
        ring.extend(ring.first().copied());
        ring
    }

    /// Adds the start of each line that it takes to follow an edge.
    fn follow(&self, from: Point, to: Point, ring: &mut Vec<LonLat>) {
        if length(from, to) <= SHORTEST_LINE || self.is_one_line(from, to) {
            ring.push(self.lon_lat(from));
        } else {
            self.follow(from, midpoint(from, to), ring);
            self.follow(midpoint(from, to), to, ring);
        }
    }

    /// Whether an edge goes less than half way round the globe, and the line between its ends
    /// passes between the two points that lie `LEEWAY` to the left and right of its middle.
    fn is_one_line(&self, from: Point, to: Point) -> bool {
        let (middle, cells) = (midpoint(from, to), length(from, to));
        // An edge bends sharply where it meets the rim, and its middle may not show that.
        if cells > LEEWAY && [from, to].iter().any(|&end| self.report.lon_lat(end).is_none()) {
            return false;
        }
        let [down, right] = [0, 1].map(|axis| (to[axis] - from[axis]) / cells);
        let origin = self.lon_lat(middle);
        let offset = |point| {
            let [lon, lat] = self.lon_lat(point);
            [seams::wrapped(lon - origin[0]), lat - origin[1]]
        };
        let (start, end) = (offset(from), offset(to));
        let side = |aside: f64| {
            let [x, y] = offset([middle[0] + aside * right, middle[1] - aside * down]);
            (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])
        };
        start[0].abs() + end[0].abs() < 180.0 && side(LEEWAY) * side(-LEEWAY) <= 0.0
    }

    /// A point beyond the rim of the globe, as in a corner of Mollweide's map, moves towards
    /// `inside` until it is on the rim.
    fn lon_lat(&self, point: Point) -> LonLat {
        self.report.lon_lat(point).unwrap_or_else(|| {
            let (mut on, mut off) = (self.inside, point);
            for _ in 0..f64::MANTISSA_DIGITS {
                let middle = midpoint(on, off);
                *(if self.report.lon_lat(middle).is_some() { &mut on } else { &mut off }) = middle;
            }
            self.report.lon_lat(on).unwrap_or_default()
        })
    }
}

fn length(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn midpoint(from: Point, to: Point) -> Point {
    [0, 1].map(|axis| from[axis].midpoint(to[axis]))
}
