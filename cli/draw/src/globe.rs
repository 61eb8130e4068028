//! The outline of a placement in longitude and latitude, cut at the date line as RFC 7946 asks.

use polysum::{Placement, Report};

use crate::outline::{self, Ring, Stretch};

/// An outer ring, and the rings of its gaps.
pub(crate) type Polygon = Vec<Vec<[f64; 2]>>;

/// A straight edge on the map is a curve on the globe, so it gets a point at least this often.
const MOST_CELLS_APART: usize = 8;

pub(crate) fn polygons(report: &Report, placement: &Placement) -> Vec<Polygon> {
    let runs: Vec<_> = placement.runs().collect();
    let whole = outlined(report, &runs, |lon| lon);
    let mut edges = whole.iter().flatten().flat_map(|ring| ring.windows(2));
    if !edges.any(|edge| (edge[1][0] - edge[0][0]).abs() > 180.0) {
        return whole;
    }
    // Each cell goes to the hemisphere of its centre, and its corners stop at the date line.
    let mut halves: [Vec<Stretch>; 2] = Default::default();
    for (row, column) in
        runs.into_iter().flat_map(|(row, columns)| columns.map(move |it| (row, it)))
    {
        let is_east =
            report.lon_lat([row as f64, column as f64]).is_some_and(|[lon, _]| lon >= 0.0);
        match halves[usize::from(is_east)].last_mut() {
            Some((own, columns)) if (*own, columns.end) == (row, column) => columns.end += 1,
            _ => halves[usize::from(is_east)].push((row, column..column + 1)),
        }
    }
    let west = outlined(report, &halves[0], |lon| if lon > 90.0 { -180.0 } else { lon });
    [west, outlined(report, &halves[1], |lon| if lon < -90.0 { 180.0 } else { lon })].concat()
}

fn outlined(report: &Report, runs: &[Stretch], mend: fn(f64) -> f64) -> Vec<Polygon> {
    let on_the_globe = |ring: &Ring| {
        let points = ring.windows(2).flat_map(|edge| {
            let steps = (edge[0][0].abs_diff(edge[1][0]) + edge[0][1].abs_diff(edge[1][1]))
                .div_ceil(MOST_CELLS_APART);
            let [from, to] =
                [edge[0], edge[1]].map(|corner| corner.map(|place| place as f64 - 0.5));
            (0..steps).map(move |step| {
                [0, 1].map(|it| from[it] + (to[it] - from[it]) * step as f64 / steps as f64)
            })
        });
        let mut ring: Vec<_> =
            points.filter_map(|it| report.lon_lat(it)).map(|[lon, lat]| [mend(lon), lat]).collect();
        ring.extend(ring.first().copied());
        ring
    };
    let polygons = outline::polygons_of(runs).into_iter().map(|rings| {
        let mut polygon: Polygon = rings.iter().map(on_the_globe).collect();
        // An outer ring has to run anticlockwise, which gives it a positive area.
        let area = polygon[0].windows(2).map(|it| (it[0][0] - it[1][0]) * (it[0][1] + it[1][1]));
        if area.sum::<f64>() < 0.0 {
            for ring in &mut *polygon {
                ring.reverse();
            }
        }
        polygon
    });
    polygons.filter(|polygon| polygon[0].len() > 3).collect()
}
