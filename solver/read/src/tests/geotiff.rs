//! A GeoTIFF that GDAL wrote gives the cells of the raster that it was made from, and a damaged one
//! gives an error.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use flate2::read::ZlibEncoder;
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use weezl::BitOrder;
use weezl::encode::Encoder;

use super::files::{gzip, read_file};
use super::support::{Found, Reading, config, read};
use crate::{Header, Settings};
use polysum_grid::{ErrorKind, Value};

/// The files that `fixtures/make` writes, with the band that holds the grid.
const FIXTURES: [(&str, usize); 13] = [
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
fn written(size: [u32; 2], strip: &[u8], changes: &[(u16, u32)]) -> Vec<u8> {
    let changes = changes.iter().map(|&(tag, value)| long(tag, value));
    with_tags(size, strip, changes.collect())
}

const ASCII: u16 = 2;
const LONG: u16 = 4;
const DOUBLE: u16 = 12;

/// A tag's number, its field type, and the bytes of its values.
type Tag = (u16, u16, Vec<u8>);

fn long(tag: u16, value: u32) -> Tag {
    (tag, LONG, value.to_le_bytes().into())
}

fn text(tag: u16, text: &str) -> Tag {
    (tag, ASCII, format!("{text}\0").into())
}

fn with_tags([rows, columns]: [u32; 2], strip: &[u8], changes: Vec<Tag>) -> Vec<u8> {
    let usual = [(256, columns), (257, rows), (258, 8), (273, 8), (279, strip.len() as u32)];
    let tags = usual.map(|(tag, value)| long(tag, value)).into_iter().chain(changes);
    let tags: BTreeMap<_, _> = tags.map(|(tag, kind, values)| (tag, (kind, values))).collect();
    let (mut body, mut table) = (strip.to_vec(), (tags.len() as u16).to_le_bytes().to_vec());
    for (tag, (kind, mut values)) in tags {
        let count = values.len() as u32
            / match kind {
                DOUBLE => 8,
                LONG => 4,
                _ => 1,
            };
        if values.len() > 4 {
            let position = 8 + body.len() as u32;
            body.append(&mut values);
            values.extend(position.to_le_bytes());
        }
        values.resize(4, 0);
        table.extend(
            [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &values].concat(),
        );
    }
    [b"II*\0", &(8 + body.len() as u32).to_le_bytes()[..], &body, &table, &[0; 4]].concat()
}

/// Which cells of the first band's first row are holes.
fn holes(tiff: Vec<u8>) -> Vec<bool> {
    with_band(1).read(tiff).unwrap().cells[0].iter().map(Option::is_none).collect()
}

/// Checks that a strip with this compression gives `cells`.
#[track_caller]
fn assert_unpacks(compression: u32, packed: &[u8], cells: &[u8]) {
    let found = read(written([1, cells.len() as u32], packed, &[(259, compression)])).unwrap();
    assert!(
        found
            .cells
            .concat()
            .into_iter()
            .eq(cells.iter().map(|&it| Some(Value::Integer(it.into()))))
    );
}

#[test]
fn an_lzw_block_may_end_anywhere_around_a_clear_code() {
    // Noise takes about a code for each byte, so the table is cleared near byte 3,950.
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..4100).map(|_| random.u8(..)).collect();
    for length in (1..20).chain(245..265).chain(3830..4100) {
        let cells = &noise[..length];
        let packed = Encoder::with_tiff_size_switch(BitOrder::Msb, 8).encode(cells).unwrap();
        assert_unpacks(5, &packed, cells);
        // The last byte holds nothing but a part of the end code.
        let open = &packed[..packed.len() - 1];
        assert_unpacks(5, open, cells);
        assert_unpacks(5, &[open, &[0xff; 9]].concat(), cells);
        assert!(read(written([1, length as u32 + 9], &packed, &[(259, 5)])).is_err());
    }
    assert_unpacks(5, &Encoder::new(BitOrder::Lsb, 8).encode(&noise).unwrap(), &noise);
}

#[test]
fn a_block_is_done_when_it_has_given_its_cells() {
    let cells: Vec<u8> = (0..30_000_u32).map(|index| (index % 251) as u8).collect();
    let mut deflated = Vec::new();
    ZlibEncoder::new(&cells[..], flate2::Compression::fast()).read_to_end(&mut deflated).unwrap();
    let zstandard = compress_to_vec(&cells[..], CompressionLevel::Fastest);
    let lzw = Encoder::with_tiff_size_switch(BitOrder::Msb, 8).encode(&cells).unwrap();
    for length in [1, 20_000, 30_000] {
        for (compression, packed) in [(8, &deflated), (50000, &zstandard), (5, &lzw)] {
            assert_unpacks(compression, &[packed, &[7; 5][..]].concat(), &cells[..length]);
        }
    }
    assert_unpacks(32773, &[1, 4, 5, 128, 250, 6, 99], &[4, 5, 6, 6]);
    assert_unpacks(32773, &[9, 4, 5], &[4, 5]);

    *deflated.last_mut().unwrap() ^= 1;
    for (length, packed) in [(1, &deflated[..]), (30_000, &deflated), (1, &deflated[..99])] {
        assert!(read(written([1, length], packed, &[(259, 8)])).is_err());
    }
}

#[test]
fn zeros_after_a_gzip_archive_do_not_matter() {
    let padded = [gzip(b"1.5 2\n"), gzip(b"3 4\n5 6\n"), vec![0; 70_000]].concat();
    assert_eq!(read(&padded).unwrap().cells, read("1.5 2\n3 4\n5 6\n").unwrap().cells);
    assert!(read([&padded[..], b"7 8\n"].concat()).is_err());
}

#[test]
fn the_file_s_marker_matches_as_in_gdal_s_mask() {
    let row = |bits, format, marker, strip: &[u8]| {
        let tags = vec![long(258, bits), long(339, format), text(42113, marker)];
        holes(with_tags([1, strip.len() as u32 * 8 / bits], strip, tags))
    };
    let doubles = [f64::from(-9999.9_f32), -9999.904, -9999.906, -9999.894].map(f64::to_le_bytes);
    assert_eq!(row(64, 3, "-9999.9", doubles.as_flattened()), [true, true, false, false]);
    let singles = [f32::MIN_POSITIVE, 0.0, f32::NEG_INFINITY].map(f32::to_le_bytes);
    assert_eq!(row(32, 3, "1.175494e-38", singles[..2].as_flattened()), [true, false]);
    assert_eq!(row(32, 3, "-1.#INF", singles[1..].as_flattened()), [false, true]);
    let integers = [100_000_000, 100_000_001].map(u32::to_le_bytes);
    assert_eq!(row(32, 1, "100000000", integers.as_flattened()), [true, false]);
    assert_eq!(row(8, 1, "7.5", &[7, 8]), [true, false]);
}

#[test]
fn a_marker_that_gdal_takes_for_another_number_is_read_as_that() {
    let row = |bits, marker| {
        read(with_tags([1, 1], &[0; 8], vec![long(258, bits), long(339, 2), text(42113, marker)]))
    };
    for (bits, marker) in [(8, "None"), (64, "nan"), (64, "0.1e3")] {
        assert_eq!(row(bits, marker).unwrap().cells, [[None]], "{marker}");
    }
    assert!(row(8, "seven").unwrap_err().contains("-a_nodata"));
    for (bits, marker) in [(8, "-1.#QNAN"), (8, "-3.4e38"), (64, "-9999.0")] {
        assert_eq!(row(bits, marker).unwrap().cells, [[Some(Value::Integer(0))]]);
    }
}

#[test]
fn the_alpha_band_counts_unless_a_marker_does() {
    let item =
        |meaning| text(42112, &format!("<Item sample=\"1\" role=\"colorinterp\">{meaning}</Item>"));
    let cases = [
        (vec![long(338, 2), text(42113, "-10000")], [true, false]),
        (vec![long(338, 2), text(42113, "nan")], [true, false]),
        (vec![long(338, 2), text(42113, "6")], [false, true]),
        (vec![long(338, 0), item("Alpha")], [true, false]),
        (vec![long(338, 2), item("Undefined")], [false, false]),
    ];
    for (tags, expected) in cases {
        assert_eq!(
            holes(with_tags([1, 2], &[5, 0, 6, 255], [tags, vec![long(277, 2)]].concat())),
            expected
        );
    }
}

#[test]
fn holes_that_are_not_read_are_refused() {
    let colour = text(42112, "<Item name=\"NODATA_VALUES\">7</Item>");
    // The strip doubles as the SubIFD, which starts 9 bytes into a TIFF of its own.
    let mask = &written([1, 1], &[0], &[(254, 4)])[9..];
    let sparse = vec![long(273, 0), long(279, 0), text(42113, "300")];
    for (tags, words) in
        [(vec![colour], "NODATA_VALUES"), (vec![long(330, 8)], "SubIFD"), (sparse, "unwritten")]
    {
        let error = read(with_tags([1, 1], mask, tags)).unwrap_err();
        assert!(error.contains(words) && error.contains("gdal_translate"), "{error}");
    }
}

#[test]
fn bytes_that_are_not_needed_may_lie_past_the_end() {
    assert_eq!(holes(written([1, 1], &[7], &[(279, 5000)])), [false]);
    let with_stray = |tag| {
        let mut bytes = with_tags([1, 1], &[7], vec![text(tag, "12345")]);
        let position = bytes.len() - 8;
        bytes[position..][..4].fill(0x7f);
        read(bytes)
    };
    assert!(with_stray(305).is_ok());
    assert!(with_stray(42113).unwrap_err().contains("cut off"));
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
    let found = read_file(&Reading { threads: 3, ..Reading::default() }, &bytes).unwrap();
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
    let codes = ["strips", "lzw", "points", "deflate"].map(|name| map(name).system.epsg);
    assert_eq!(codes, [Some(32616), Some(4326), None, None]);
    assert_eq!(read(written([1, 1], &[7], &[])).unwrap().summary.map, None);
}

#[test]
fn the_unit_comes_from_the_keys_and_is_never_guessed() {
    use polysum_grid::MapUnit::{Degrees, Metres};
    let systems = [
        ("grid.asc", None),
        ("deflate.tif", None),
        ("lzw.tif", Some(Degrees)),
        ("strips.tif", Some(Metres(1.0))),
        ("systems/feet.tif", Some(Metres(1200.0 / 3937.0))),
        ("systems/grads.tif", None),
        ("systems/google.tif", Some(Metres(1.0))),
        ("systems/bare-degrees.tif", Some(Degrees)),
        ("systems/bare-feet.tif", Some(Metres(1200.0 / 3937.0))),
        ("systems/bare-grads.tif", None),
        ("systems/bare-utm.tif", Some(Metres(1.0))),
        ("systems/bare-mercator.tif", Some(Metres(1.0))),
        ("systems/esri-mercator.tif", Some(Metres(1.0))),
        ("systems/local-mercator.tif", Some(Metres(1000.0))),
        ("systems/own-unit.tif", Some(Metres(2.5))),
    ];
    for (name, unit) in systems {
        let map = read(fixture(name)).unwrap().summary.map.unwrap();
        assert_eq!(map.system.unit, unit, "{name}");
    }
}

#[test]
fn a_scale_and_an_offset_are_applied_to_all_but_the_holes() {
    let scale = |cell: Option<Value>| Some(Value::Decimal(cell?.to_f64() * 0.1 - 5.0));
    let stored = read(fixture("grid.asc")).unwrap().cells.into_iter();
    let expected: Vec<Vec<_>> = stored.map(|row| row.into_iter().map(scale).collect()).collect();
    assert_eq!(read(tiff("scaled")).unwrap().cells, expected);
}

#[test]
fn a_scale_that_cannot_be_read_is_an_error_and_other_metadata_is_not() {
    let cell = |items: &str| {
        let xml = text(42112, &format!("<GDALMetadata>{items}</GDALMetadata>"));
        read(with_tags([1, 1], &[8], vec![xml])).map(|found| found.cells[0][0].unwrap().to_f64())
    };
    let scale = |it| format!("<Item name=\"SCALE\" sample=\"0\" role=\"scale\">{it}</Item>");
    let not_xml = "<Item name=\"OWNER\">R & D</Item>";
    assert_eq!([cell(&scale("0.5")), cell(not_xml)], [Ok(4.0), Ok(8.0)]);
    for bad in ["0,5", "half", "nan"] {
        assert!(cell(&scale(bad)).unwrap_err().contains("gdal_translate -a_scale"));
    }
    assert!(cell(&(scale("0.5") + not_xml)).unwrap_err().contains("no valid GDAL_METADATA"));
}

#[test]
fn a_z_scale_counts_only_with_a_vertical_system_in_geotiff_1_1() {
    let cell = |revision: u32, vertical| {
        let keys = [1, 1, revision, 3, 1024, 0, 1, 1, 3072, 0, 1, 32633, 4096, 0, 1, vertical];
        let doubles =
            |tag, all: &[f64]| (tag, DOUBLE, all.iter().flat_map(|it| it.to_le_bytes()).collect());
        let tags = vec![
            (34735, LONG, keys.map(u32::to_le_bytes).concat()),
            doubles(33550, &[1.0, 1.0, 2.0]),
            doubles(33922, &[0.0, 0.0, 0.0, 0.0, 0.0, 5.0]),
        ];
        read(with_tags([1, 1], &[8], tags)).map(|found| found.cells[0][0].unwrap().to_f64())
    };
    assert_eq!([cell(1, 5703), cell(0, 5703), cell(1, 4979)], [Ok(21.0), Ok(8.0), Ok(8.0)]);
    assert!(cell(1, 1234).unwrap_err().contains("gdal_translate -unscale"));
}

#[test]
fn the_caller_s_marker_adds_to_the_file_s() {
    let settings = Settings { nodata: vec![Value::Integer(14)], ..Settings::default() };
    let reading = Reading { settings, ..Reading::default() };
    let expected = reading.read(fixture("grid.asc")).unwrap().cells;
    assert_eq!([expected[0][1], expected[0][5]], [None; 2]);
    for name in ["strips", "deflate", "halves", "mask"] {
        assert_eq!(reading.read(tiff(name)).unwrap().cells, expected, "{name}");
    }
}

#[test]
fn an_unwritten_block_is_zeros_if_there_is_no_marker() {
    assert_eq!(
        read(written([1, 2], &[], &[(273, 0)])).unwrap().cells,
        [[Some(Value::Integer(0)); 2]]
    );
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
    let refusals: [(_, &[_], _, _); 16] = [
        ([4, 4], &[(279, 0)], Malformed, "has an offset but no length"),
        ([4, 4], &[(317, 2)], Unsupported, "names a predictor"),
        ([4, 4], &[(259, 32773), (317, 2)], Unsupported, "names a predictor"),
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
        (huge, &[(273, 0), (279, 0)], Limit, "do not fit in memory"),
        ([1, 2], &[(258, 64)], Limit, "cell [0, 0] is too large"),
    ];
    for (size, changes, kind, words) in refusals {
        let error = Reading::default().try_read(&written(size, &[0xff; 16], changes)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
        assert!(kind == Limit || error.to_string().contains("gdal_translate"), "{error}");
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
