//! A GeoTIFF from a file or a pipe. The reading crate's own tests compare its cells one by one.

use std::fs;

use crate::support::{json, polysum, refusal, root};

const FIXTURES: &str = "solver/read/fixtures";

const UTM: &str = concat!(
    r#"PROJCS["UTM_16N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,"#,
    r#"298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],"#,
    r#"PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],"#,
    r#"PARAMETER["Central_Meridian",-87.0],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]]"#
);

#[test]
fn a_geotiff_gives_the_placement_and_coordinates_of_the_raster_that_it_was_made_from() {
    let expected = json(&["--min", &format!("{FIXTURES}/grid.asc")], "");
    let path = format!("{FIXTURES}/planes.tif");
    assert_eq!(json(&["--min", "--band", "2", &path], ""), expected);
    assert_eq!(json(&["--min", "--band", "2"], fs::read(root().join(&path)).unwrap()), expected);
    assert!(refusal(&[&path], "").ends_with("pass --band with a number from 1 to 3"));
}

/// Runs `args` on a copy of a raster, with these files beside it.
fn beside(raster: &str, files: &[(&str, &str)], args: &str) -> Result<String, String> {
    let (folder, name) =
        (tempfile::tempdir().unwrap(), format!("dem.{}", &raster[raster.len() - 3..]));
    fs::copy(root().join(FIXTURES).join(raster), folder.path().join(&name)).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let args: Vec<_> = args.split(' ').chain([&*name]).collect();
    let output = polysum(&args).current_dir(folder.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn holes_and_a_scale_come_from_aux_xml_with_the_priority_of_gdal() {
    let least = |raster, band: &str| {
        let xml =
            format!("<PAMDataset><PAMRasterBand band=\"1\">{band}</PAMRasterBand></PAMDataset>");
        beside(raster, &[("dem.tif.aux.xml", &xml)], "--shape # --min")
    };
    let plain = least("strips.tif", "<Histograms/>").unwrap();
    let shifted = plain.trim().parse::<i32>().unwrap() * 2 + 7;
    assert_eq!(
        least("strips.tif", "<Scale>2</Scale><Offset>7</Offset>"),
        Ok(format!("{shifted}\n"))
    );
    assert_eq!(least("scaled.tif", "<scale>1</scale>").as_ref(), Ok(&plain));
    assert_ne!(least("strips.tif", &format!("<NoDataValue>{plain}</NoDataValue>")).unwrap(), plain);
    for bad in ["<Scale>two</Scale>", "<Scale>", "<NoDataValue>sea</NoDataValue>"] {
        assert!(least("strips.tif", bad).unwrap_err().contains("side file `dem.tif.aux.xml`"));
    }
}

#[test]
fn a_world_file_gives_a_map_only_to_a_tiff_that_has_none() {
    let world = [("dem.tfw", "30\n0\n0\n-30\n15\n-15\n")];
    let args = "--shape rect:1x37 --symmetry fixed --holes zero --csv";
    assert!(beside("no-map.tif", &world, args).unwrap().contains(",555,"));
    assert_eq!(beside("strips.tif", &world, args), beside("strips.tif", &[], args));
    assert!(
        beside("no-map.tif", &[("dem.tfw", "30\n")], args).unwrap_err().contains("six numbers")
    );
}

#[test]
fn a_world_file_and_a_mask_are_found_in_any_letter_case() {
    let found = beside("no-map.tif", &[("DEM.Tfw", "30\n")], "--json");
    assert!(found.unwrap_err().contains("six numbers"));
    assert!(beside("strips.tif", &[("DEM.tif.Msk", "")], "--json").unwrap_err().contains("mask"));
}

#[test]
fn esri_s_system_in_aux_xml_wins_and_control_points_leave_no_map() {
    let csv = |xml: &str| {
        let xml = format!("<PAMDataset>{xml}</PAMDataset>");
        beside("strips.tif", &[("dem.tif.aux.xml", &xml)], "--radius 100m --holes zero --csv")
    };
    let wkt = UTM.replace("-87.0", "-27.0");
    let esri = format!(
        "<SRS>EPSG:32633</SRS><Metadata domain=\"xml:ESRI\" format=\"xml\"><GeodataXform>\
         <SpatialReference><WKT>{wkt}</WKT></SpatialReference></GeodataXform></Metadata>"
    );
    assert!(csv(&esri).unwrap().contains(",-26.9"));
    assert!(csv("<GCPList/>").unwrap_err().contains("needs a raster with a map"));
}

#[test]
fn a_prj_file_gives_the_unit_and_the_place_on_earth() {
    let heights = r#"VERTCS["EGM96",UNIT["Foot",0.3048]]"#;
    let args = "--radius 100m --holes zero --csv";
    let expected = beside("strips.tif", &[], args).unwrap();
    assert!(expected.contains(",lon,lat\n") && expected.contains(",-86.9"), "{expected}");
    for text in [UTM.into(), format!("{UTM},{heights}"), format!("COMPD_CS[\"a\",{UTM},{heights}]")]
    {
        assert_eq!(beside("grid.asc", &[("dem.prj", &text)], args).unwrap(), expected);
    }
}
