//! `--geojson` at the seams of the globe.

use std::fmt::Write;
use std::fs;

use serde_json::Value;

use crate::support::succeed;

type Polygon = Vec<Vec<[f64; 2]>>;

const DEGREES: &str = r#"GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]"#;
const ARCTIC: &str = r#"PROJCS["Polar Stereographic North",AUTHORITY["EPSG","3413"]]"#;
const ANTARCTIC: &str = r#"PROJCS["Polar Stereographic South",AUTHORITY["EPSG","3031"]]"#;

struct Raster {
    system: &'static str,
    size: [usize; 2],
    lower_left: [f64; 2],
    cell_size: f64,
}

impl Raster {
    fn world(west: f64) -> Self {
        Self { system: DEGREES, size: [18, 36], lower_left: [west, -90.0], cell_size: 10.0 }
    }

    /// A square with the pole in its middle.
    fn polar(system: &'static str, side: usize) -> Self {
        let lower_left = [side as f64 * -50_000.0; 2];
        Self { system, size: [side; 2], lower_left, cell_size: 100_000.0 }
    }

    /// The outline of the best placement on cells that fall away from `peak`.
    fn outline(&self, peak: [usize; 2], args: &[&str]) -> Vec<Polygon> {
        let Self { system, size: [rows, columns], lower_left: [x, y], cell_size } = *self;
        let mut text = format!(
            "ncols {columns}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\ncellsize {cell_size}\n"
        );
        for (row, column) in (0..rows * columns).map(|index| (index / columns, index % columns)) {
            let distance = row.abs_diff(peak[0]) + column.abs_diff(peak[1]);
            writeln!(text, "{}", 1000 / (1 + distance)).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.asc");
        fs::write(&path, text).unwrap();
        fs::write(path.with_extension("prj"), system).unwrap();
        let printed = succeed(&[args, &["--geojson", path.to_str().unwrap()]].concat(), "").0;
        let collection: Value = serde_json::from_str(&printed).unwrap();
        let coordinates = &collection["features"][0]["geometry"]["coordinates"];
        serde_json::from_value(coordinates.clone())
            .or_else(|_| serde_json::from_value(coordinates.clone()).map(|only| vec![only]))
            .unwrap()
    }
}

/// The area of each ring in square degrees, which is negative if it runs clockwise.
fn areas(polygons: &[Polygon]) -> Vec<f64> {
    let strip = |line: &[[f64; 2]]| (line[0][0] - line[1][0]) * (line[0][1] + line[1][1]) / 2.0;
    polygons.iter().flatten().map(|ring| ring.windows(2).map(strip).sum()).collect()
}

/// Whether a line from the point to the north crosses the rings an odd number of times.
fn holds(polygons: &[Polygon], [lon, lat]: [f64; 2]) -> bool {
    let crosses = |line: &&[[f64; 2]]| {
        let ([x0, y0], [x1, y1]) = (line[0], line[1]);
        (x0 > lon) != (x1 > lon) && y0 + (y1 - y0) * (lon - x0) / (x1 - x0) > lat
    };
    polygons.iter().flatten().flat_map(|ring| ring.windows(2)).filter(crosses).count() % 2 == 1
}

#[test]
fn a_circle_across_greenwich_is_one_polygon_on_a_map_from_0_to_360() {
    let outline = Raster::world(0.0).outline([8, 0], &["--radius", "1200km", "--holes", "zero"]);
    assert_eq!(areas(&outline), [500.0]);
}

#[test]
fn a_cell_astride_the_date_line_is_cut_in_two() {
    assert_eq!(areas(&Raster::world(-5.0).outline([8, 18], &["--shape", "#"])), [50.0, 50.0]);
}

#[test]
fn a_band_round_the_globe_is_one_polygon_wherever_the_map_starts() {
    for (west, row) in [(-180.0, 8), (0.0, 0), (-5.0, 17)] {
        let outline =
            Raster::world(west).outline([row, 0], &["--shape", "rect:1x36", "--holes", "avoid"]);
        assert_eq!(areas(&outline), [3600.0]);
    }
}

#[test]
fn a_projected_pole_is_held_unless_it_lies_in_a_gap() {
    let cases = [(3, "#", true), (2, "##/##", true), (3, "###/#.#/###", false)];
    for (system, pole) in [(ARCTIC, 1.0), (ANTARCTIC, -1.0)] {
        for (side, shape, holds_pole) in cases {
            let outline = Raster::polar(system, side).outline([1, 1], &["--shape", shape]);
            assert!(matches!(areas(&outline)[..], [area] if area > 0.0), "{shape}");
            for lon in [-179.0, -60.0, 10.0, 179.0] {
                let held = [89.9, 89.0, 80.0].map(|lat| holds(&outline, [lon, lat * pole]));
                assert_eq!([held[0], held[2]], [holds_pole, false], "{shape} at {lon}");
                assert!(holds_pole || held[1], "{shape} at {lon}");
            }
        }
    }
}
