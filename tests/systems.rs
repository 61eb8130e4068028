//! Longitude and latitude are within 100 m of GDAL's, or are left out.

use std::fs;
use std::path::Path;

use snapbox::cmd::Command;

use crate::support::{has_gdal, json};

/// A system, and a longitude and latitude in its area.
type Site = (&'static str, [f64; 2]);

/// These have a position in every spelling.
const COMMON: [Site; 12] = [
    ("EPSG:27700", [-1.5, 53.0]),
    ("EPSG:28992", [5.0, 52.5]),
    ("EPSG:2056", [8.5, 47.0]),
    ("EPSG:31370", [4.5, 50.5]),
    ("EPSG:31467", [9.5, 50.0]),
    ("EPSG:2100", [23.0, 39.0]), // The Greek Grid is on GRS 80, and 300 m from WGS 84.
    ("EPSG:2263", [-73.5, 40.8]), // Long Island's is in feet.
    ("EPSG:5514", [15.0, 50.0]),
    ("EPSG:3857", [10.0, 50.0]),
    ("EPSG:3413", [-40.0, 75.0]),
    ("EPSG:3035", [20.0, 60.0]),
    ("EPSG:4230", [2.0, 41.5]),
];

/// These are easy to get wrong.
const RARE: [Site; 6] = [
    ("EPSG:27572", [2.0, 47.0]),   // Its angles are in grads, from Paris.
    ("EPSG:5513", [15.0, 50.0]),   // Its axes point south and west.
    ("EPSG:2053", [29.5, -26.0]),  // Its axes point west and south.
    ("EPSG:31251", [10.5, 47.3]),  // Its datum has several shifts.
    ("EPSG:3405", [105.0, 20.0]),  // VN-2000 is on the ellipsoid of WGS 84.
    ("ESRI:54003", [100.0, 50.0]), // Miller's projection is on a sphere of the same area.
];

#[test]
fn common_systems_have_gdal_s_position_in_every_spelling() {
    if has_gdal() {
        for site in COMMON {
            assert_eq!(left_out(site), [""; 0], "{}", site.0);
        }
    }
}

#[test]
fn rare_systems_have_gdal_s_position_or_none() {
    if has_gdal() {
        for site in RARE {
            left_out(site);
        }
    }
}

#[test]
fn a_text_counts_for_more_than_its_code_and_is_never_half_read() {
    if !has_gdal() {
        return;
    }
    let (folder, utm) = (tempfile::tempdir().unwrap(), text("EPSG:32633", "wkt1"));
    let edited = |from, to| {
        assert!(utm.contains(from));
        position(&with_prj(folder.path(), "500000 0", &utm.replace(from, to)))
    };
    assert_eq!(edited(r#""central_meridian",15"#, r#""central_meridian",12"#), Some([12.0, 0.0]));
    assert_eq!(edited(r#""latitude_of_origin",0"#, r#""tilt",5"#), None);
    assert_eq!(edited(r#""latitude_of_origin",0"#, r#""azimuth",5"#), None);
    assert_eq!(edited("EAST]", "WEST]"), None);
}

/// Checks the position in each spelling of a system, and returns the spellings that have none.
fn left_out((system, [lon, lat]): Site) -> Vec<&'static str> {
    let folder = tempfile::tempdir().unwrap();
    let transform = ["-s_srs", "EPSG:4326", "-t_srs", system, "-output_xy"];
    let point = gdal("gdaltransform", &transform, &format!("{lon} {lat}\n"));
    let [wkt1, wkt2, esri] = ["wkt1", "wkt2", "wkt_esri"].map(|form| text(system, form));
    let of_text = |text: &str| position(&with_prj(folder.path(), &point, text));
    let of_keys = |system: &str| {
        let raster = with_prj(folder.path(), &point, "");
        let tiff = raster.replace(".asc", ".tif");
        gdal("gdal_translate", &["-a_srs", system, &raster, &tiff], "");
        position(&tiff)
    };
    // Without its own code and name, a system is spelled out key by key.
    let (uncoded, _) = wkt2.rsplit_once(",ID[").unwrap();
    let positions = [
        ("code", of_keys(system)),
        ("keys", of_keys(&format!("{}]", uncoded.replacen('"', "\"my ", 1)))),
        ("WKT 1", of_text(&wkt1)),
        ("WKT 2", of_text(&wkt2)),
        ("ESRI", of_text(&esri)),
    ];
    for (spelling, position) in positions {
        let Some([x, y]) = position else { continue };
        let metres = 111_200.0 * ((x - lon) * lat.to_radians().cos()).hypot(y - lat);
        assert!(metres < 100.0, "{system} as {spelling} is {metres:.0} m off");
    }
    positions.into_iter().filter(|it| it.1.is_none()).map(|it| it.0).collect()
}

/// Writes a raster of one cell at the point `x y`, and returns its path.
fn with_prj(folder: &Path, point: &str, text: &str) -> String {
    let ((x, y), path) = (point.split_once(' ').unwrap(), folder.join("cell.asc"));
    let raster = format!("ncols 1\nnrows 1\nxllcenter {x}\nyllcenter {y}\ncellsize 0.01\n7\n");
    fs::write(&path, raster).unwrap();
    fs::write(path.with_extension("prj"), text).unwrap();
    path.to_str().unwrap().into()
}

fn position(path: &str) -> Option<[f64; 2]> {
    serde_json::from_value(json(&["--shape", "#", path], "")["lon_lat"].clone()).unwrap()
}

fn text(system: &str, form: &str) -> String {
    gdal("gdalsrsinfo", &["--single-line", "-o", form, system], "")
}

fn gdal(tool: &str, args: &[&str], input: &str) -> String {
    let output = Command::new(tool).args(args).stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}
