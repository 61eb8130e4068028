//! Decodes a GeoTIFF on many threads, each of which takes a few rows of strips or tiles at a time.

use std::ops::Range;
use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_grid::{Cells, can_allocate, lock};

use super::relay::Relay;
use super::stream::ChunkSizes;
use super::{Chunk, Due, Supply};
use crate::decoder::{Outline, Summary};
use crate::formats::geotiff::GeoTiff;
use crate::tally::Tally;

/// The bytes that all threads together may use. Two threads may exceed it if the system allows.
const THREAD_MEMORY: usize = 512 << 20;
/// The bytes that one thread may use, which is enough for a single strip of 1 GiB.
const MOST_MEMORY: u64 = 8 << 30;

pub(super) struct Image<'r> {
    tiff: GeoTiff<'r>,
    /// The rows in a chunk.
    step: usize,
    threads: usize,
    /// The rows that no thread has taken, and the order in which chunks are delivered.
    queue: Mutex<(Range<usize>, Relay<Tally>)>,
}

impl<'r> Image<'r> {
    pub fn new(tiff: GeoTiff<'r>, outline: &Outline, sizes: ChunkSizes) -> Result<Self> {
        let height = tiff.size()[0];
        let step =
            sizes.late.div_ceil(outline.row_bytes).next_multiple_of(tiff.row_step()).min(height);
        let memory = tiff.memory(step);
        let wanted = (THREAD_MEMORY / memory).max(2).min(height.div_ceil(step));
        let halves =
            std::iter::successors(Some(wanted), |&threads| (threads > 1).then_some(threads / 2));
        let mut affordable = halves.filter(|&threads| {
            memory as u64 <= MOST_MEMORY && can_allocate(memory.saturating_mul(threads))
        });
        let threads = affordable.next().ok_or_else(|| tiff.too_large())?;
        let queue = Mutex::new((0..height, Relay::new(Tally::default())));
        Ok(Self { tiff, step, threads, queue })
    }
}

impl Supply for Image<'_> {
    fn useful_threads(&self) -> usize {
        self.threads
    }

    fn next(&self, chunk: &mut Chunk, on_decoded: &dyn Fn(&mut Cells)) -> Result<Option<Due>> {
        let (rows, turn) = {
            let (left, relay) = &mut *lock(&self.queue);
            let rows = left.start..left.end.min(left.start.saturating_add(self.step));
            if rows.is_empty() {
                return Ok(None);
            }
            left.start = rows.end;
            (rows, relay.join())
        };
        let is_last = rows.end == self.tiff.size()[0];
        chunk.rows.clear();
        let decoded = self.tiff.decode(rows, &mut chunk.scratch, &mut chunk.rows.cells);
        if decoded.is_err() {
            lock(&self.queue).0 = 0..0;
        }
        on_decoded(&mut chunk.rows.cells);
        // If an earlier chunk has failed, its error is the one to report.
        let Some(tally) = turn.wait() else { return Ok(None) };
        decoded.map(|()| Some(Due { turn, tally, is_last }))
    }

    fn finish(&self, _: &Tally, summary: &mut Summary) -> Result<()> {
        (summary.size, summary.decimal) = (self.tiff.size(), self.tiff.is_decimal());
        Ok(())
    }
}
