//! A GeoTIFF from a file or a pipe. The reading crate's own tests compare its cells one by one.

use std::fs;

use crate::support::{json, refusal, root, succeed};

const FIXTURES: &str = "solver/read/fixtures";

#[test]
fn a_geotiff_gives_the_placement_and_coordinates_of_the_raster_that_it_was_made_from() {
    let expected = json(&["--min", &format!("{FIXTURES}/grid.asc")], "");
    let path = format!("{FIXTURES}/planes.tif");
    assert_eq!(json(&["--min", "--band", "2", &path], ""), expected);
    assert_eq!(json(&["--min", "--band", "2"], fs::read(root().join(&path)).unwrap()), expected);
    assert!(refusal(&[&path], "").ends_with("pass --band with a number from 1 to 3"));
}

#[test]
fn holes_in_a_side_file_get_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dem.tif");
    fs::copy(root().join(FIXTURES).join("strips.tif"), &path).unwrap();
    let notes_with = |name, text| {
        fs::write(folder.path().join(name), text).unwrap();
        succeed(&[path.to_str().unwrap()], "").1
    };
    assert_eq!(notes_with("dem.tif.aux.xml", "<Histograms/>"), "");
    let nodata = "<NoDataValue>7</NoDataValue>";
    assert!(notes_with("dem.tif.aux.xml", nodata).contains("dem.tif.aux.xml` were not read"));
    assert!(notes_with("dem.tif.msk", "").contains("dem.tif.msk` were not read"));
}

#[test]
fn a_map_in_a_side_file_gets_a_note_if_gdal_would_use_it_and_coordinates_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dem.tif");
    let notes = |flag| succeed(&[flag, path.to_str().unwrap()], "").1;
    fs::write(folder.path().join("dem.tfw"), "30\n0\n0\n-30\n0\n0\n").unwrap();
    fs::copy(root().join(FIXTURES).join("no-map.tif"), &path).unwrap();
    assert!(notes("--json").contains("dem.tfw` was not read"));
    assert_eq!(notes("--min"), "");

    fs::copy(root().join(FIXTURES).join("strips.tif"), &path).unwrap();
    assert_eq!(notes("--json"), "");
    fs::write(folder.path().join("dem.tif.aux.xml"), "<GeoTransform>").unwrap();
    assert!(notes("--geojson").contains("dem.tif.aux.xml` was not read"));
}
