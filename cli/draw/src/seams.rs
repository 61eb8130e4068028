//! Turns rings on the globe into polygons that are valid on the flat world of RFC 7946, which ends
//! at the date line and at the poles.
//!
//! One rule serves every seam. Each ring is unrolled so that its longitude never jumps, and is
//! repeated every 360°. The outline is the part of the world that these copies wind around.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

/// Longitude and latitude, in degrees.
pub(crate) type LonLat = [f64; 2];

/// An outer ring, and the rings of its gaps. The last point of each repeats the first.
pub(crate) type Polygon = Vec<Vec<[f64; 2]>>;

/// Longitude and latitude in whole units, so that the two sides of a seam meet exactly.
type Vertex = IntPoint<i64>;

/// The units in a degree. Positions come rounded to nine places, so none is moved.
const DEGREE: i64 = 1_000_000_000;
const POLE: i64 = 90 * DEGREE;
const DATE_LINE: i64 = 180 * DEGREE;
const TURN: i64 = 360 * DEGREE;

/// Cuts polygons at the date line, closes them along a pole, and joins those that meet.
///
/// All rings must have the covered ground on the same hand, and `inside` must lie on that ground.
/// Each line of a ring is taken the short way round the globe.
pub(crate) fn mend(polygons: Vec<Polygon>, inside: LonLat) -> Vec<Polygon> {
    let rings: Vec<_> =
        polygons.iter().flatten().flat_map(|ring| copies(&unrolled(ring))).collect();
    let rule = if surround_the_rest(&rings, vertex(inside)) {
        OverlayRule::InverseDifference
    } else {
        OverlayRule::Intersect
    };
    let mended = overlaid_on_the_world(&rings, rule);
    // The overlay starts a ring where it likes, so polygons that meet no seam keep their own order.
    if lines(&mended) == lines(&polygons) {
        polygons.into_iter().map(anticlockwise).collect()
    } else {
        mended
    }
}

/// The same longitude between -180 and 180.
pub(crate) fn wrapped(lon: f64) -> f64 {
    lon - 360.0 * (lon / 360.0).round()
}

/// Lets the longitude run on past the date line, so that 179, -179 becomes 179, 181. A ring around
/// a pole then ends a turn from where it began, and is closed along the north pole.
fn unrolled(ring: &[LonLat]) -> Vec<Vertex> {
    let mut path: Vec<_> = ring.iter().copied().map(vertex).collect();
    for index in 1..path.len() {
        let turns = (path[index].x - path[index - 1].x + DATE_LINE).div_euclid(TURN);
        path[index].x -= turns * TURN;
    }
    if let [first, .., last] = path[..]
        && first != last
    {
        path.extend([Vertex::new(last.x, POLE), Vertex::new(first.x, POLE), first]);
    }
    path
}

/// Moves a ring by each number of turns at which it meets the world.
fn copies(ring: &[Vertex]) -> Vec<Vec<Vertex>> {
    let turns = || ring.iter().map(|it| (it.x + DATE_LINE).div_euclid(TURN));
    let moved = |turns| ring.iter().map(|it| Vertex::new(it.x - turns * TURN, it.y)).collect();
    (turns().min().unwrap_or(0)..=turns().max().unwrap_or(0)).map(moved).collect()
}

/// Whether the rings wind around all but the covered ground, as they do if that holds the south pole.
fn surround_the_rest(rings: &[Vec<Vertex>], inside: Vertex) -> bool {
    // A point on the world's border would lie on a ring.
    let x = inside.x.clamp(1 - DATE_LINE, DATE_LINE - 1);
    let inside = Vertex::new(x, inside.y.clamp(1 - POLE, POLE - 1));
    let crossing = |line: &[Vertex]| {
        let (from, to) = (line[0] - inside, line[1] - inside);
        let eastward = i128::from(to.x > 0) - i128::from(from.x > 0);
        let is_north = eastward * from.cross_product(to) < 0;
        if is_north { eastward } else { 0 }
    };
    let winding: i128 = rings.iter().flat_map(|ring| ring.windows(2)).map(crossing).sum();
    // Rings that are tiny or lie beyond a pole come out flat, and so miss `inside` too.
    winding == 0 && rings.iter().flatten().any(|it| (it.y - inside.y).abs() > DEGREE)
}

fn overlaid_on_the_world(rings: &[Vec<Vertex>], rule: OverlayRule) -> Vec<Polygon> {
    let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::keep_all_points() };
    let mut overlay = Overlay::new_custom(0, options, Solver::default());
    for ring in rings {
        overlay.add_contour(ring, ShapeType::Subject);
    }
    let world = [[-180.0, -90.0], [180.0, -90.0], [180.0, 90.0], [-180.0, 90.0]];
    overlay.add_contour(&world.map(vertex), ShapeType::Clip);
    let closed = |ring: &Vec<_>| ring.iter().chain(ring.first()).copied().map(lon_lat).collect();
    let polygons = overlay.overlay(rule, FillRule::NonZero);
    polygons.iter().map(|rings| rings.iter().map(closed).collect()).collect()
}

/// The lines of all rings, whatever their order and direction.
fn lines(polygons: &[Polygon]) -> Vec<[Vertex; 2]> {
    let pairs = polygons.iter().flatten().flat_map(|ring| ring.windows(2));
    let ends = pairs.map(|line| [line[0], line[1]].map(vertex));
    let mut lines: Vec<_> = ends.map(|[from, to]| [from.min(to), from.max(to)]).collect();
    lines.sort_unstable();
    lines
}

/// An outer ring has to run anticlockwise, which gives it a positive area.
fn anticlockwise(mut polygon: Polygon) -> Polygon {
    let area = polygon[0].windows(2).map(|it| (it[0][0] - it[1][0]) * (it[0][1] + it[1][1]));
    if area.sum::<f64>() < 0.0 {
        for ring in &mut polygon {
            ring.reverse();
        }
    }
    polygon
}

fn vertex(point: LonLat) -> Vertex {
    point.map(|degrees| (degrees * DEGREE as f64).round() as i64).into()
}

fn lon_lat(vertex: Vertex) -> LonLat {
    [vertex.x, vertex.y].map(|units| units as f64 / DEGREE as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rectangle([west, east]: [f64; 2], [south, north]: [f64; 2]) -> Vec<LonLat> {
        vec![[west, north], [west, south], [east, south], [east, north], [west, north]]
    }

    fn parallel(lat: f64, lons: [f64; 3]) -> Vec<LonLat> {
        lons.iter().cycle().take(4).map(|&lon| [lon, lat]).collect()
    }

    const EASTWARD: [f64; 3] = [-100.0, 20.0, 140.0];
    const WESTWARD: [f64; 3] = [170.0, 50.0, -70.0];

    /// The area of each ring in square degrees, which is negative if it runs clockwise.
    fn areas(polygons: Vec<Polygon>, inside: LonLat) -> Vec<Vec<i32>> {
        let area = |ring: &Vec<LonLat>| {
            let strips = ring.windows(2).map(|it| (it[0][0] - it[1][0]) * (it[0][1] + it[1][1]));
            (strips.sum::<f64>() / 2.0).round() as i32
        };
        let mended = mend(polygons, inside);
        let mut areas: Vec<Vec<_>> =
            mended.iter().map(|it| it.iter().map(area).collect()).collect();
        areas.sort();
        areas
    }

    #[test]
    fn a_polygon_that_meets_no_seam_keeps_its_points_and_their_order() {
        let polygons = vec![vec![rectangle([10.1, 10.3], [-5.0, 7.0])]];
        assert_eq!(mend(polygons.clone(), [10.2, 0.0]), polygons);
    }

    #[test]
    fn the_date_line_cuts_a_polygon_and_opens_its_gap() {
        let mut gap = rectangle([179.0, -179.0], [4.0, 5.0]);
        gap.reverse();
        let polygon = vec![rectangle([177.0, -175.0], [0.0, 10.0]), gap];
        assert_eq!(areas(vec![polygon], [180.0, 1.0]), [[29], [49]]);
    }

    #[test]
    fn parts_that_meet_or_overlap_are_joined() {
        for east in [0.0, 0.5] {
            let parts = [[0.0, 2.0], [-3.0, east]].map(|lons| vec![rectangle(lons, [0.0, 10.0])]);
            assert_eq!(areas(parts.into(), [1.0, 1.0]), [[50]]);
        }
    }

    #[test]
    fn a_ring_around_a_pole_is_closed_on_the_covered_side() {
        for (lons, lat) in [(EASTWARD, 80.0), (WESTWARD, 80.0), (EASTWARD, -80.0)] {
            let cap = || vec![vec![parallel(lat, lons)]];
            assert_eq!(areas(cap(), [0.0, 90_f64.copysign(lat)]), [[10 * 360]]);
            assert_eq!(areas(cap(), [0.0, 0.0]), [[170 * 360]]);
        }
    }

    #[test]
    fn a_pole_in_a_gap_leaves_a_band() {
        let band = vec![parallel(-70.0, WESTWARD), parallel(-85.0, EASTWARD)];
        assert_eq!(areas(vec![band], [0.0, -80.0]), [[15 * 360]]);
    }

    #[test]
    fn a_flattened_ring_does_not_cover_the_world() {
        for (lons, lat) in [([5.0, 5.0], 5.0), ([0.0, 10.0], 90.0)] {
            assert!(mend(vec![vec![rectangle(lons, [lat; 2])]], [5.0, lat]).is_empty());
        }
    }
}
