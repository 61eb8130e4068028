//! A GeoTIFF that GDAL wrote gives the cells of the raster that it was made from, and a damaged one
//! gives an error.

use std::fs;

use proptest::prelude::*;

use super::files::{gzip, read_file};
use super::support::{Found, Reading, config, read};
use crate::{Header, Settings};
use polysum_grid::{ErrorKind, Value};

/// The files that `fixtures/make` writes, with the band that holds the grid.
const FIXTURES: [(&str, usize); 14] = [
    ("strips", 1),
    ("lzw", 1),
    ("deflate", 1),
    ("cog", 1),
    ("packbits", 1),
    ("halves", 1),
    ("sparse", 1),
    ("points", 1),
    ("mask", 1),
    ("alpha", 1),
    ("pixels", 2),
    ("planes", 2),
    ("scaled", 1),
    ("rotated", 1),
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn tiff(name: &str) -> Vec<u8> {
    fixture(&format!("{name}.tif"))
}

fn with_band(band: usize) -> Reading {
    Reading { settings: Settings { band: Some(band), ..Settings::default() }, ..Reading::default() }
}

/// One strip of bytes, under tags that `changes` add to or replace.
fn written([rows, columns]: [u32; 2], strip: &[u8], changes: &[(u16, u32)]) -> Vec<u8> {
    let length = strip.len() as u32;
    let usual = [(256, columns), (257, rows), (258, 8), (273, 8), (279, length)];
    let tags: std::collections::BTreeMap<_, _> = usual.iter().chain(changes).copied().collect();
    let mut bytes = [b"II*\0", &(8 + length).to_le_bytes()[..], strip].concat();
    bytes.extend((tags.len() as u16).to_le_bytes());
    for (tag, value) in tags {
        bytes.extend([&tag.to_le_bytes()[..], b"\x04\0\x01\0\0\0", &value.to_le_bytes()].concat());
    }
    [bytes, vec![0; 4]].concat()
}

#[test]
fn every_layout_gives_the_same_cells_in_chunks_of_any_size() {
    let expected = read(fixture("grid.asc")).unwrap().cells;
    for (name, band) in FIXTURES {
        for (chunk_bytes, threads) in [(1, 3), (300, 2), (1 << 20, 1)] {
            let reading = Reading { chunk_bytes: Some(chunk_bytes), threads, ..with_band(band) };
            assert_eq!(reading.read(tiff(name)).unwrap().cells, expected, "{name}");
        }
        assert_eq!(with_band(band).read(gzip(&tiff(name))).unwrap().cells, expected, "{name}");
    }
}

#[test]
fn a_large_file_is_read_in_place() {
    let strip: Vec<u8> = (0..1_200_000_u32).map(|index| (index % 251) as u8).collect();
    let bytes = written([1000, 1200], &strip, &[]);
    let found = read_file(Reading { threads: 3, ..Reading::default() }, &bytes).unwrap();
    let expected = strip.iter().map(|&byte| Some(Value::Integer(byte.into())));
    assert!(found.cells.into_iter().flatten().eq(expected));
}

#[test]
fn coordinates_and_codes_are_those_of_gdal() {
    let map = |name| read(tiff(name)).unwrap().summary.map.unwrap();
    let raster = read(fixture("grid.asc")).unwrap().summary.map.unwrap();
    for map in [raster, map("strips"), map("points")] {
        let found = [map.corner([0, 0]), map.centre([1, 2]), map.corner([20, 37])];
        assert_eq!(found, [[500_000.0, 4_000_600.0], [500_075.0, 4_000_555.0], [501_110.0, 4e6]]);
    }
    let corners = [[0, 0], [0, 37], [20, 0]].map(|cell| map("rotated").corner(cell));
    assert_eq!(corners, [[1000.0, 2000.0], [1740.0, 2185.0], [1140.0, 1580.0]]);
    let codes = ["strips", "lzw", "points", "deflate"].map(|name| map(name).epsg);
    assert_eq!(codes, [Some(32616), Some(4326), None, None]);
    assert_eq!(read(written([1, 1], &[7], &[])).unwrap().summary.map, None);
}

#[test]
fn a_scale_and_transparency_get_notes() {
    let notes = |name| with_band(1).read(tiff(name)).unwrap().summary.notes;
    let scaled =
        "the band has a scale of 0.1 and an offset of -5, but the sum is of its stored values";
    assert_eq!(notes("scaled"), [scaled]);
    assert_eq!(notes("alpha"), ["took cells that are transparent in band 2 for holes"]);
    assert!(notes("cog").is_empty() && notes("mask").is_empty());
}

#[test]
fn the_caller_s_marker_adds_to_the_file_s() {
    let settings = Settings { nodata: Some(Value::Integer(14)), ..Settings::default() };
    let reading = Reading { settings, ..Reading::default() };
    let expected = reading.read(fixture("grid.asc")).unwrap().cells;
    assert_eq!([expected[0][1], expected[0][5]], [None; 2]);
    for name in ["strips", "deflate", "halves", "mask"] {
        assert_eq!(reading.read(tiff(name)).unwrap().cells, expected, "{name}");
    }
}

#[test]
fn an_unwritten_block_is_zeros_if_there_is_no_marker() {
    assert_eq!(read(written([1, 2], &[], &[])).unwrap().cells, [[Some(Value::Integer(0)); 2]]);
}

#[test]
fn a_band_must_be_chosen_and_be_there() {
    let labels = Settings { header: Some(Header::Labels), ..Settings::default() };
    let refusals = [
        (Reading::default(), "planes.tif", "has 3 bands; pass --band"),
        (with_band(4), "planes.tif", "no band 4: the TIFF has 3 bands"),
        (with_band(0), "strips.tif", "no band 0"),
        (with_band(2), "grid.asc", "leave out --band"),
        (Reading { settings: labels, ..Reading::default() }, "strips.tif", "leave out --header"),
    ];
    for (reading, name, words) in refusals {
        let error = reading.read(fixture(name)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    use ErrorKind::{Limit, Malformed, Unsupported};
    let huge = [900_000; 2];
    let refusals: [(_, &[_], _, _); 13] = [
        ([4, 4], &[(259, 7)], Unsupported, "JPEG compression"),
        ([4, 4], &[(262, 6)], Unsupported, "YCbCr"),
        ([4, 4], &[(266, 2)], Unsupported, "reverse order"),
        ([1, 1], &[(258, 24)], Unsupported, "24 bits"),
        ([1, 1], &[(258, 64), (339, 6)], Unsupported, "complex numbers"),
        ([0, 4], &[], Malformed, "no valid ImageLength"),
        ([4, 4], &[(278, 2)], Malformed, "no valid StripOffsets"),
        ([4, 4], &[(273, 1000)], Malformed, "cut off"),
        ([4, 4], &[(259, 8)], Malformed, "the strip at cell [0, 0] cannot be unpacked"),
        (huge, &[], Malformed, "too short for its cells"),
        (huge, &[(259, 8)], Limit, "do not fit in memory"),
        (huge, &[(279, 0)], Limit, "do not fit in memory"),
        ([1, 2], &[(258, 64)], Limit, "cell [0, 0] is too large"),
    ];
    for (size, changes, kind, words) in refusals {
        let error = Reading::default().try_read(&written(size, &[0xff; 16], changes)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_loop_of_directories_is_found_before_it_fills_the_memory() {
    let mut bytes = written([1, 1], &[7], &[]);
    let next = bytes.len() - 4;
    bytes.copy_within(4..8, next);
    let error = read(bytes).unwrap_err();
    assert!(error.contains("its images loop or overlap"), "{error}");
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn a_cut_file_gives_an_error_or_all_its_cells(which in 0..FIXTURES.len(), kept: prop::sample::Index) {
        let (name, band) = FIXTURES[which];
        let (bytes, cells) = (tiff(name), |found: Found| found.cells);
        if let Ok(found) = with_band(band).read(&bytes[..4 + kept.index(bytes.len() - 4)]) {
            prop_assert_eq!(Ok(found.cells), with_band(band).read(&bytes).map(cells));
        }
    }

    #[test]
    fn damage_gives_the_same_result_on_any_number_of_threads(
        which in 0..FIXTURES.len(), place: prop::sample::Index, bit in 0..8_u8,
    ) {
        let (name, band) = FIXTURES[which];
        let mut bytes = tiff(name);
        *place.get_mut(&mut bytes) ^= 1_u8 << bit;
        let threaded = Reading { threads: 3, chunk_bytes: Some(1), ..with_band(band) };
        prop_assert_eq!(threaded.read(&bytes), with_band(band).read(&bytes));
    }
}
