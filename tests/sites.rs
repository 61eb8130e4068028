//! Large shapes, `--top` and `--geojson`.

use std::fs;

use serde_json::{Value, json};
use snapbox::cmd::Command;

use crate::support::{has_gdal, json, polysum, refusal, succeed};

const MAP: &str = "ncols 3\nnrows 3\nxllcorner 100\nyllcorner 500\ncellsize 10\n";
const RING: &str = "1 1 1\n1 0 1\n1 1 1\n";

fn geojson(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&succeed(&[args, &["--geojson"]].concat(), input).0).unwrap()
}

#[test]
fn top_prints_a_sum_to_a_line_and_keeps_the_gap() {
    let top = |gap| succeed(&["--shape", "##", "--top", "2", "--gap", gap], "9 9 8 7 1 1 1\n").0;
    assert_eq!(["0", "1", "2"].map(top), ["18\n15\n", "18\n8\n", "18\n2\n"]);
}

#[test]
fn top_notes_that_fewer_fit() {
    let (sums, note) = succeed(&["--shape", "##", "--top", "5"], "1 9 9 1\n");
    assert_eq!(sums, "18\n");
    assert_eq!(note, "note: found 1 placement of the 5 asked for; no room is left for another\n");
}

#[test]
fn json_lists_the_placements_whenever_top_is_given() {
    let table = ",a,b,c\nlow,1,5,2\nhigh,7,3,4\n";
    let first = json!({"sum": 7, "shape": "shape-1", "cells": [[1, 0]],
        "row_labels": ["high"], "column_labels": ["a"], "count": 1, "mean": 7, "centre": [1, 0]});
    let second = json!({"sum": 5, "shape": "shape-1", "cells": [[0, 1]],
        "row_labels": ["low"], "column_labels": ["b"], "count": 1, "mean": 5, "centre": [0, 1]});
    for (top, placements) in [("1", json!([first])), ("2", json!([first, second]))] {
        let mut expected = json(&["--shape", "#"], table);
        assert!(expected.get("placements").is_none());
        expected["placements"] = placements;
        assert_eq!(json(&["--shape", "#", "--top", top], table), expected);
    }
}

#[test]
fn show_draws_each_placement_under_its_rank() {
    let expected = "\
17
3

Rank 1, sum 17: shape-1 in row 0, columns 2-3 of 1×4

    0  1  2  3
 0  2  1 [8][9]

Rank 2, sum 3: shape-1 in row 0, columns 0-1 of 1×4

    0  1  2  3
 0 [2][1] 8  9
";
    assert_eq!(succeed(&["--shape", "##", "--top", "2", "--show"], "2 1 8 9\n").0, expected);
}

#[test]
fn show_gives_the_bounds_of_a_large_shape() {
    let header = "ncols 20\nnrows 1\nxllcorner 100\nyllcorner 500\ncellsize 10\n";
    let raster = format!("{header}0 0 {}0\n", "2.5 ".repeat(17));
    let expected = "\
42.5
shape-1 in row 0, columns 2-18 of 1×20
Its 17 cells have a mean of 2.5
Its centre is at x 205, y 505
It lies within x 120 to 290, y 500 to 510
";
    assert_eq!(succeed(&["--shape", "rect:17x1", "--show"], raster).0, expected);
}

#[test]
fn large_shapes_are_listed_by_their_size() {
    let listed = succeed(&["shapes", "--shape", "rect:2x100", "--shape", "disc:1"], "").0;
    let expected = "\
shape-1: 2 orientations
   200 cells in a 2×100 box, too large to draw
   200 cells in a 100×2 box, too large to draw

shape-2: 1 orientation
   .#.
   ###
   .#.

2 shapes, 3 orientations
";
    assert_eq!(listed, expected);
    for widest_drawn in ["rect:77x1", "rect:1x77"] {
        assert!(succeed(&["shapes", "--shape", widest_drawn], "").0.contains(&"#".repeat(77)));
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    assert!(refusal(&["--shape", "disc:512"], RING).contains("`disc:512`: a disc's radius is"));
    let mistakes: [&[_]; 4] = [
        &["--top", "0"],
        &["--gap", "1"],
        &["--top", "2", "--gap", "-1"],
        &["--json", "--geojson"],
    ];
    for args in mistakes {
        polysum(args).stdin(RING).assert().code(2).stdout_eq("");
    }
}

#[test]
fn geojson_outlines_a_grid_without_a_map_in_columns_and_rows() {
    let expected = concat!(
        r#"{"type":"FeatureCollection","features":[{"type":"Feature","#,
        r#""properties":{"rank":1,"sum":17,"shape":"shape-1","count":2,"mean":8.5,"#,
        r#""centre":[0,1.5]},"geometry":{"type":"Polygon","#,
        r#""coordinates":[[[1.0,0.0],[1.0,-1.0],[3.0,-1.0],[3.0,0.0],[1.0,0.0]]]}}]}"#,
        "\n"
    );
    let printed = succeed(&["--shape", "##", "--geojson"], "1 9 8\n");
    assert_eq!(printed, (expected.to_owned(), String::new()));
}

#[test]
fn geojson_gives_a_gap_its_own_ring_in_map_coordinates() {
    let (args, raster) = (["--shape", "###/#.#/###", "--geojson"], format!("{MAP}{RING}"));
    let found = geojson(&args[..2], &raster);
    let rings = json!([
        [[100.0, 530.0], [100.0, 500.0], [130.0, 500.0], [130.0, 530.0], [100.0, 530.0]],
        [[110.0, 520.0], [120.0, 520.0], [120.0, 510.0], [110.0, 510.0], [110.0, 520.0]],
    ]);
    assert_eq!(found["features"][0]["geometry"]["coordinates"], rings);
    assert!(succeed(&args, raster).1.contains("system is unknown"));
}

#[test]
fn geojson_keeps_its_direction_on_a_raster_whose_rows_run_north() {
    if !has_gdal() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.asc"), format!("{MAP}{RING}")).unwrap();
    // The first has no shift to WGS 84.
    for (code, name) in [("EPSG:26710", Some("urn:ogc:def:crs:EPSG::26710")), ("EPSG:4326", None)] {
        (Command::new("gdal_translate").current_dir(folder.path()))
            .args(["-a_srs", code, "-a_ullr", "10", "40", "13", "43", "in.asc", "out.tif"])
            .assert()
            .success();
        let path = folder.path().join("out.tif");
        let found = geojson(&["--shape", "###", path.to_str().unwrap()], "");
        assert_eq!(found["crs"]["properties"]["name"].as_str(), name);
        let ring = json!([[10.0, 40.0], [13.0, 40.0], [13.0, 41.0], [10.0, 41.0], [10.0, 40.0]]);
        assert_eq!(found["features"][0]["geometry"]["coordinates"][0], ring);
    }
}
