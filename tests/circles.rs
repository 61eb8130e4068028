//! `--radius`, `--holes` and `--csv`.

use std::fs;

use serde_json::json;
use snapbox::cmd::Command;

use crate::support::{error_of, has_gdal, json, polysum, refusal, succeed};

/// Cells of 1 km, with a town beside the sea.
const COAST: &str = "ncols 5\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1000\nNODATA_value -1
1 1 1 9 -1\n1 2 1 50 -1\n1 1 1 9 -1\n";
const HEADING: &str = "rank,sum,mean,count,shape,row,column,x,y\n";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The world in cells of 10°, with 1 in each but for a 9 on either side of the date line.
fn world() -> String {
    let plain = format!("{}\n", "1 ".repeat(36)).repeat(8);
    let header = "ncols 36\nnrows 17\nxllcorner -180\nyllcorner -85\ncellsize 10\n";
    format!("{header}{plain}9 {}9\n{plain}", "1 ".repeat(34))
}

#[test]
fn a_town_on_the_coast_is_a_question_that_each_offer_settles() {
    let args = |more: &str| format!("--map-unit m --radius 1km{more}");
    assert!(
        refusal(&words(&args("")), COAST).contains("pass --holes zero if the cells are counts")
    );
    for (more, sum) in
        [(" --holes avoid", "55\n"), (" --holes zero", "69\n"), (" --by mean", "11\n")]
    {
        assert_eq!(succeed(&words(&args(more)), COAST), (sum.into(), String::new()));
    }
}

#[test]
fn a_radius_may_be_in_any_unit() {
    let sum = |radius| json(&["--map-unit", "m", "--holes", "zero", "--radius", radius], COAST);
    let sums =
        ["999m", "1000m", "3280ft", "3281ft", "0.62mi", "0.63mi"].map(|r| sum(r)["sum"].clone());
    assert_eq!(sums, [50, 69, 50, 69, 50, 69]);
}

#[test]
fn json_gives_the_centre_of_a_circle_and_not_its_cells() {
    let expected = json!({"sum": 69, "shape": "circle", "rows": 3, "columns": 5, "count": 4,
        "mean": 17.25, "centre": [1, 3], "centre_coordinates": [3500, 1500]});
    assert_eq!(json(&words("--map-unit m --radius 1km --holes zero"), COAST), expected);
}

#[test]
fn centres_lie_more_than_two_radii_and_the_gap_apart() {
    let args = "--map-unit m --radius 500m --top 2 --holes zero --csv --gap";
    let csv = |gap| succeed(&words(&format!("{args} {gap}")), COAST).0;
    let first = format!("{HEADING}1,50,50,1,circle,1,3,3500,1500\n");
    assert_eq!(csv("0.8km"), format!("{first}2,2,2,1,circle,1,1,1500,1500\n"));
    assert_eq!(csv("1.8km"), format!("{first}2,1,1,1,circle,0,0,500,2500\n"));
}

#[test]
fn csv_leaves_empty_what_is_not_known() {
    let csv = succeed(&words("--shape # --holes zero --min --csv"), "4 NaN 5\n").0;
    assert_eq!(csv, format!("{HEADING}1,0,,0,shape-1,0,1,,\n"));
}

#[test]
fn what_cannot_be_measured_is_refused_with_the_way_out() {
    let refusals = [
        ("--radius 1km", "1 2\n3 4\n", "--shape disc:"),
        ("--radius 1km", COAST, "pass --map-unit"),
        ("--radius 1km --map-unit deg", COAST, "no latitude"),
        ("--radius 9km --map-unit m", COAST, "--holes zero"),
        ("--radius 1km --map-unit m --top 2 --gap 2", COAST, "give its unit"),
        ("--top 2 --gap 2km", COAST, "leave out the unit"),
    ];
    for (args, grid, way_out) in refusals {
        let message = refusal(&words(args), grid);
        assert!(message.contains(way_out), "{args}: {message}");
    }
    let mistakes = [
        ("--radius 5", "its unit"),
        ("--radius=-1km", "its unit"),
        ("--radius 1km --shape disc:2", "cannot be used with"),
        ("--csv --json", "cannot be used with"),
        ("--holes fill", "avoid, zero"),
    ];
    for (args, why) in mistakes {
        let message = error_of(polysum(&words(args)).stdin(COAST));
        assert!(message.contains(why), "{args}: {message}");
    }
}

#[test]
fn show_gives_both_parts_of_a_circle_across_the_date_line() {
    let shown = succeed(&words("--map-unit deg --radius 1200km --show"), world()).0;
    let parts = "It lies within x -180 to -160, y -15 to 15 and x 170 to 180, y -5 to 5\n";
    assert!(shown.ends_with(parts), "{shown}");
}

#[test]
fn gdal_opens_a_circle_across_the_date_line_as_a_valid_multipolygon() {
    if !has_gdal() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let args = words("--map-unit deg --radius 1200km --geojson");
    fs::write(folder.path().join("site.geojson"), succeed(&args, world()).0).unwrap();
    let query = "SELECT sum, GeometryType(geometry) AS kind, ST_IsValid(geometry) AS valid, \
        ST_Area(geometry) AS area FROM site";
    let ogrinfo = Command::new("ogrinfo").current_dir(folder.path());
    let output = ogrinfo.args(["site.geojson", "-dialect", "sqlite", "-sql", query]).output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    for field in ["sum (Integer) = 21", "= MULTIPOLYGON", "valid (Integer) = 1", "(Real) = 500"] {
        assert!(printed.contains(field), "{printed}");
    }
}

/// At 60° north, these maps stretch or slant the ground, but a circle keeps its area and its place.
#[test]
fn a_circle_follows_the_ground_on_a_distorted_map() {
    if !has_gdal() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    // The system, the point at 90° east and 60° north, and a cell's square kilometres there.
    let maps = [
        ("EPSG:4087", [10_018_754, 6_679_169], 0.502),
        ("EPSG:3857", [10_018_754, 8_399_738], 0.251),
        ("ESRI:54009", [5_837_075, 6_876_759], 1.003),
    ];
    for (system, [x, y], area) in maps {
        // The cells fall off from the middle, so that is the best centre.
        let cell = |at: i32| format!("{} ", 9000 - (at / 101 - 50).pow(2) - (at % 101 - 50).pow(2));
        let header = format!(
            "ncols 101\nnrows 101\nxllcenter {}\nyllcenter {}\ncellsize 1000\n",
            x - 50_000,
            y - 50_000
        );
        let cells: String = (0..101 * 101).map(cell).collect();
        fs::write(folder.path().join("in.asc"), header + &cells).unwrap();
        let translate = Command::new("gdal_translate").current_dir(folder.path());
        translate.args(["-a_srs", system, "in.asc", "out.tif"]).assert().success();
        let path = folder.path().join("out.tif");
        let found = json(&["--radius", "12km", "--by", "mean", path.to_str().unwrap()], "");
        let number = |value: &serde_json::Value| value.as_f64().unwrap();
        let share = number(&found["count"]) * area / (144.0 * std::f64::consts::PI);
        assert!((share - 1.0).abs() < 0.03, "{system}: {found}");
        let [lon, lat] = [0, 1].map(|axis| number(&found["lon_lat"][axis]));
        assert!((lon - 90.0).hypot(lat - 60.0) < 0.05, "{system}: {found}");
    }
}

const POLAR: &str = r#"PROJCS["",AUTHORITY["EPSG","3413"]]"#;
const MOLLWEIDE: &str = r#"PROJCS["",GEOGCS["",DATUM["",SPHEROID["",6371000,0]],PRIMEM["",0],
    UNIT["Degree",0.0174532925199433]],PROJECTION["Mollweide"],UNIT["Meter",1]]"#;

/// A search for CSV, on a raster of 100 km cells around the origin of a `system`.
fn on_a_map(
    system: &str,
    [rows, columns]: [usize; 2],
    cell: fn(usize) -> usize,
    options: &str,
) -> Command {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [south, west] = [rows, columns].map(|cells| cells * 50_000);
    let header = format!(
        "ncols {columns}\nnrows {rows}\nxllcorner -{west}\nyllcorner -{south}\ncellsize 100000\n"
    );
    let cells: Vec<_> = (0..rows * columns).map(|index| cell(index).to_string()).collect();
    let path = folder.join(format!("map-{rows}.asc"));
    fs::write(&path, header + &cells.join(" ")).unwrap();
    fs::write(path.with_extension("prj"), system).unwrap();
    polysum(&words(options)).args(["--holes", "zero", "--csv"]).arg(path)
}

#[test]
fn many_ranks_around_the_pole_keep_apart_on_the_ground_and_no_further() {
    // Each circle is one cell, and no two cells are equal.
    let sites = |options| -> Vec<[f64; 3]> {
        let command = on_a_map(POLAR, [60, 60], |index| 1 + index * 1009 % 3607, options);
        let csv = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let rows = csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
        rows.map(|row| [1, 9, 10].map(|column| row[column].parse().unwrap())).collect()
    };
    let kilometres = |[_, lon, lat]: [f64; 3], [_, other_lon, other_lat]: [f64; 3]| {
        let [a, b, across] = [lat, other_lat, lon - other_lon].map(f64::to_radians);
        6371.0 * (a.sin() * b.sin() + a.cos() * b.cos() * across.cos()).min(1.0).acos()
    };
    let chosen = sites("--radius 60km --gap 380km --top 999");
    assert!(chosen.len() > 50);
    for site in sites("--shape # --top 3600") {
        let better = chosen.iter().filter(|it| it[0] > site[0]);
        let nearest = better.map(|&it| kilometres(it, site)).fold(f64::MAX, f64::min);
        let is_chosen = chosen.iter().any(|it| it[0].total_cmp(&site[0]).is_eq());
        assert!(if is_chosen { nearest > 495.0 } else { nearest < 505.0 }, "{site:?}: {nearest}");
    }
}

#[test]
fn ranks_are_refused_from_the_first_that_the_rim_of_a_world_map_could_equal() {
    let towns = |index| match index {
        32_580 => 1_000_000,
        30_060 => 1,
        _ => 0,
    };
    let top =
        |count| on_a_map(MOLLWEIDE, [180, 360], towns, &format!("--radius 100km --top {count}"));
    let csv = String::from_utf8(top(2).output().unwrap().stdout).unwrap();
    assert!(csv.contains("\n1,1000000,") && csv.contains("\n2,1,"), "{csv}");
    assert!(error_of(top(3)).contains("this map is cut"));
}
