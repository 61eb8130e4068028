//! Files and archives give what the same bytes give from a pipe.

use std::io::{Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::support::{Found, Grid, Reading, read};
use crate::input::{Input, Place};

/// Reads `bytes` from a file in which they follow others, and checks the progress that is reported.
pub fn read_file(reading: &Reading, bytes: &[u8]) -> Result<Found, String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&[b"passed\n", bytes].concat()).unwrap();
    file.seek(SeekFrom::Start(7)).unwrap();
    let progress = AtomicUsize::new(0);
    let on_read = |length| _ = progress.fetch_add(length, Relaxed);
    let input = Input::of_file(Place::new(&file, &on_read)).unwrap();
    let found = reading.read_input(input).map_err(|error| error.to_string())?;
    assert!((bytes.len()..bytes.len() + 100_000).contains(&progress.into_inner()));
    Ok(found)
}

#[cfg(feature = "gzip")]
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap()
}

#[test]
fn threads_that_read_a_file_side_by_side_find_its_cells_and_its_first_error() {
    for (rows, width) in [(3, 5), (400, 400), (3, 60_000)] {
        let grid = Grid::random(rows, width, (-999_999, 999_999), 1);
        let text = grid.with_size_line();
        let wrong = format!("{}x", &text[..text.len() * 9 / 10]);
        for (chunk_bytes, threads) in [(None, 1), (None, 4), (Some(1000), 3)] {
            let reading = Reading { chunk_bytes, threads, ..Reading::default() };
            assert!(read_file(&reading, text.as_bytes()).unwrap().cells == grid.values());
            assert_eq!(
                read_file(&reading, wrong.as_bytes()).unwrap_err(),
                read(&wrong).unwrap_err()
            );
        }
    }
}

#[test]
#[cfg(feature = "gzip")]
fn an_archive_is_read_through_all_its_members() {
    let text = Grid::random(400, 400, (0, i64::MAX), 1).with_size_line();
    let (first, second) = text.as_bytes().split_at(100_001);
    let reading = Reading { threads: 2, ..Reading::default() };
    assert!(read_file(&reading, &[gzip(first), gzip(second)].concat()) == read(&text));
}

#[test]
#[cfg(feature = "gzip")]
fn a_cut_or_damaged_archive_is_malformed() {
    for rows in [4, 400] {
        let mut archive = gzip(Grid::random(rows, 100, (1, 1000), 1).with_size_line().as_bytes());
        let checksum = archive.len() - 8;
        let cut = Reading::default().try_read(&archive[..checksum]).unwrap_err();
        assert_eq!(cut.to_string(), "the gzip archive is cut off");
        archive[checksum] ^= 1;
        let damaged = Reading::default().try_read(&archive).unwrap_err();
        assert!(damaged.to_string().starts_with("the gzip archive is damaged"), "{damaged}");
        assert_eq!([cut.kind(), damaged.kind()], [polysum_grid::ErrorKind::Malformed; 2]);
    }
}

#[test]
#[cfg(not(feature = "geotiff"))]
fn without_its_feature_a_tiff_is_refused_by_name() {
    assert!(read(b"II*\0\x08\0\0\0").unwrap_err().contains("`geotiff` feature"));
}
