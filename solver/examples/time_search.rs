//! Times one search for `bench/run`, and prints its best time in seconds and the sum.
//!
//! Usage: `time_search WORK FILE WIDTH`. The file holds raw little-endian cells, which are `f32` if
//! its name ends in `.f32` and otherwise `i16`. The work is one of:
//!
//! - a number, for all polyominoes of that size;
//! - drawings between commas, for a set that is made at run time;
//! - `read`, which only reads the cells, as a peer.

use std::error::Error;
use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use polysum::{Cell, Shapes, Symmetry};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, work, path, width] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: time_search WORK FILE WIDTH".into());
    };
    let (bytes, width) = (std::fs::read(path)?, width.parse()?);
    if work == "read" {
        let words = cells(&bytes, u32::from_le_bytes);
        time(|| Ok(black_box(&words).iter().fold(0, |all, word| all | word)))
    } else if path.rsplit('.').next() == Some("f32") {
        search(work, &cells(&bytes, f32::from_le_bytes), width)
    } else {
        search(work, &cells(&bytes, i16::from_le_bytes), width)
    }
}

fn cells<T, const N: usize>(bytes: &[u8], cell: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(cell).collect()
}

fn search<T: Cell>(work: &str, cells: &[T], width: usize) -> Result<()> {
    let shapes = match work.parse() {
        Ok(size) => Shapes::all(size)?,
        Err(_) => Shapes::from_drawings(work.split(','), Symmetry::Free)?,
    };
    time(|| Ok(shapes.best(black_box(cells), width)?.sum()))
}

fn time<T: Display>(work: impl Fn() -> Result<T>) -> Result<()> {
    let (mut fastest, end) = (Duration::MAX, Instant::now() + Duration::from_millis(150));
    while Instant::now() < end {
        let start = Instant::now();
        black_box(work()?);
        fastest = fastest.min(start.elapsed());
    }
    println!("{} {}", fastest.as_secs_f64(), work()?);
    Ok(())
}
