//! Reads whole grids in any manner, and makes grids to test with.

use std::io::{self, Read};
use std::sync::Mutex;
use std::thread;

use fearless_simd::Level;
use proptest::test_runner::{Config, RngSeed};

use crate::input::Input;
use crate::question::markers::Convention;
use crate::reader::stream::ChunkSizes;
use crate::{Chunk, Covered, Reader, Rows, Settings, Summary};
use polysum_grid::{Error, ErrorKind, Value, View};

/// A way to read. No field but the settings may change the result.
#[derive(Clone)]
pub struct Reading {
    pub settings: Settings,
    pub simd: Option<Level>,
    /// The size of the chunks, and of the pieces in which the bytes arrive.
    pub chunk_bytes: Option<usize>,
    pub threads: usize,
}

/// A grid as it was read.
#[derive(Debug, PartialEq)]
pub struct Found {
    pub cells: Vec<Vec<Option<Value>>>,
    pub row_labels: Vec<String>,
    pub summary: Summary,
}

impl Found {
    /// The question, if any, for a result that covers these cells.
    pub fn check(&self, cells: impl IntoIterator<Item = [usize; 2]>) -> Result<(), String> {
        let number =
            |cell @ [row, column]: [usize; 2]| Some((cell, [self.cells[row][column]?.to_f64()]));
        let numbers: Vec<_> = cells.into_iter().filter_map(number).collect();
        let covered = numbers.iter().map(|(start, number)| Covered {
            start: *start,
            cells: View::F64(number),
            row_label: self.row_labels.get(start[0]).map(String::as_str),
            column_labels: &self.summary.column_labels,
        });
        self.summary.doubts.check(covered).map_err(|error| error.to_string())
    }
}

pub fn within(range: &str) -> Reading {
    let settings = Settings { range: Some(range.parse().unwrap()), ..Settings::default() };
    Reading { settings, ..Reading::default() }
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Found, String> {
    Reading::default().read(bytes)
}

impl Default for Reading {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            simd: Some(Level::new()),
            chunk_bytes: None,
            threads: 1,
        }
    }
}

impl Reading {
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Found, String> {
        self.try_read(bytes.as_ref()).map_err(|error| error.to_string())
    }

    /// Reads for a result that covers every cell, and so is asked about any doubt.
    pub fn read_covered(&self, bytes: impl AsRef<[u8]>) -> Result<Found, String> {
        let found = self.read(bytes)?;
        let [rows, columns] = found.summary.size;
        found.check((0..rows * columns).map(|cell| [cell / columns, cell % columns]))?;
        Ok(found)
    }

    pub fn try_read(&self, bytes: &[u8]) -> Result<Found, Error> {
        let mut bytes = Trickle(bytes, self.chunk_bytes.unwrap_or(usize::MAX));
        self.read_input(Input::new(&mut bytes)?)
    }

    pub fn read_input(&self, input: Input) -> Result<Found, Error> {
        let fixed = self.chunk_bytes.map(|size| ChunkSizes { early: size, late: size });
        let sizes = |row_bytes| fixed.unwrap_or(ChunkSizes::for_rows_of(row_bytes));
        let reader = Reader::start(
            input,
            None,
            &Settings { simd: self.simd, ..self.settings.clone() },
            &sizes,
        )?;

        let all = self.collect(&reader)?;
        let strides = if reader.transposed() { [1, reader.width()] } else { [reader.width(), 1] };
        let mut summary = reader.finish()?;
        // A raster's ordinary cells are known from a sample of each chunk.
        summary.doubts.markers.take_if(|markers| markers.convention != Convention::Table);
        // Nor does a marker amid the other numbers matter, which only some chunks end with.
        if let Some(markers) = summary.doubts.markers.as_mut().filter(|it| it.check().is_ok()) {
            *markers = markers.unsuspecting();
        }
        let cell = |row, column| all.cells.view().get(row * strides[0] + column * strides[1], true);
        let [rows, columns] = summary.size;
        let cells = (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect());
        Ok(Found { cells: cells.collect(), row_labels: all.labels, summary })
    }

    fn collect(&self, reader: &Reader) -> Result<Rows, Error> {
        let (all, errors) = <(Mutex<Rows>, Mutex<Vec<Error>>)>::default();
        let append = |rows: &mut Rows, _| {
            let all = &mut *all.try_lock().expect("chunks are delivered one at a time");
            all.cells.extend(rows.cells.view());
            all.labels.append(&mut rows.labels);
        };
        let work = || {
            let mut chunk = Chunk::default();
            while let Some(result) = reader.next(&mut chunk, append).transpose() {
                errors.lock().unwrap().extend(result.err());
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                scope.spawn(work);
            }
            work();
        });
        let mut errors = errors.into_inner().unwrap();
        assert!(errors.len() <= 1, "{errors:?}");
        errors.pop().map_or(Ok(all.into_inner().unwrap()), Err)
    }
}

pub const GRID: &str = "4 9 5/8 6 7/1 3 2";

/// The cells as `4 9 5/8 _ 7`, or else the error.
pub fn cells(reading: &Reading, text: &str) -> String {
    let row = |row: &Vec<Option<Value>>| {
        let cells =
            row.iter().map(|cell| cell.map_or("_".into(), |cell| cell.to_f64().to_string()));
        cells.collect::<Vec<_>>().join(" ")
    };
    let rows = |found: Found| found.cells.iter().map(row).collect::<Vec<_>>().join("/");
    reading.read_covered(text).map_or_else(|error| error, rows)
}

#[track_caller]
pub fn refused(text: &str, kind: ErrorKind, words: &str) {
    let error = Reading::default().try_read(text.as_bytes()).expect_err(text);
    assert!(error.kind() == kind && error.to_string().contains(words), "{error}\n{text}");
}

/// Each range that a message offers.
pub fn offers(message: &str) -> Vec<&str> {
    let offers = message.split("--range ").skip(1);
    offers.filter_map(|offer| offer.split([' ', ',', ')']).next()).collect()
}

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// A hole is `None`.
#[derive(Clone, Debug)]
pub struct Grid {
    pub cells: Vec<Option<i64>>,
    pub width: usize,
}

impl Grid {
    pub fn random(rows: usize, width: usize, (low, high): (i64, i64), seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self { cells: (0..rows * width).map(|_| Some(rng.i64(low..=high))).collect(), width }
    }

    pub fn with_holes(mut self, percent: u8, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        for cell in &mut self.cells {
            cell.take_if(|_| rng.u8(..100) < percent);
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn values(&self) -> Vec<Vec<Option<Value>>> {
        let values =
            |row: &[Option<i64>]| row.iter().map(|cell| cell.map(Value::Integer)).collect();
        self.cells.chunks(self.width).map(values).collect()
    }

    /// Each row as a line, with `spell` for a cell and `hole` for a hole.
    pub fn lines(&self, separator: &str, hole: &str, spell: impl Fn(i64) -> String) -> Vec<String> {
        let line = |row: &[Option<i64>]| {
            row.iter()
                .map(|cell| cell.map_or_else(|| hole.to_owned(), &spell))
                .collect::<Vec<_>>()
                .join(separator)
        };
        self.cells.chunks(self.width).map(line).collect()
    }

    /// The contest's format.
    pub fn with_size_line(&self) -> String {
        format!(
            "{} {}\n{}\n",
            self.rows(),
            self.width,
            self.lines(" ", "NaN", |cell| cell.to_string()).join("\n")
        )
    }
}

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn config(cases: u32) -> Config {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config {
        cases,
        rng_seed: RngSeed::Fixed(14500),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The instruction sets that this processor has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}
