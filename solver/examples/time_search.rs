//! Times one search for `bench/run`, and prints its best time in seconds and the sum.
//!
//! Usage: `time_search tetrominoes|pentominoes|parsed FILE WIDTH`, where the file holds raw
//! little-endian `i16` cells.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, set, path, width] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: time_search SET FILE WIDTH".into());
    };
    let shapes = match set.as_str() {
        "tetrominoes" => polysum::TETROMINOES.clone(),
        "pentominoes" => polysum::PENTOMINOES.clone(),
        "parsed" => "####\n\n##\n##\n\n###\n.#.\n\n.##\n##.\n\n###\n#..".parse()?,
        _ => return Err("the sets are tetrominoes, pentominoes and parsed".into()),
    };
    let bytes = std::fs::read(path)?;
    let cells: Vec<_> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let width = width.parse()?;

    let (mut fastest, end) = (Duration::MAX, Instant::now() + Duration::from_millis(150));
    while Instant::now() < end {
        let start = Instant::now();
        black_box(shapes.best(black_box(&cells), width)?);
        fastest = fastest.min(start.elapsed());
    }
    println!("{} {}", fastest.as_secs_f64(), shapes.best(&cells, width)?.sum());
    Ok(())
}
