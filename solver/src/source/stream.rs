//! Joins a reader's chunks into blocks.
//!
//! A chunk usually holds many rows, and becomes a block once the last few rows of the block before
//! are put in front of it. Where rows are long or shapes tall, chunks are gathered until they make
//! one. So each cell is copied only a few times, and memory follows the width times the overlap.

use std::ops::Range;
use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_read::{Chunk, Reader, Rows};

use crate::block::{Block, Frame, Overlap};
use crate::driver::{Failure, Source};
use crate::kernel::STEP_ROWS;
use polysum_grid::lock;

/// A block of more cells than this owns no more rows than it has to.
const ROOMY_CELLS: usize = 1 << 22;
/// The cells that all threads together may hold, though two threads are always allowed.
const THREAD_CELLS: usize = 1 << 25;

pub(crate) struct StreamSource<'a, 'r> {
    reader: &'a Reader<'r>,
    overlap: Overlap,
    /// The cells that make a block.
    enough: usize,
    pending: Mutex<Pending>,
}

/// What the next block starts with.
#[derive(Default)]
struct Pending {
    rows: Rows,
    /// The stored rows above those.
    top: usize,
    /// How many of them an earlier block owns.
    owned: usize,
}

impl<'a, 'r> StreamSource<'a, 'r> {
    pub fn new(reader: &'a Reader<'r>, overlap: Overlap) -> Self {
        let (width, shared) = (reader.width(), overlap.rows());
        let own = (ROOMY_CELLS / width).clamp(shared / 2, 4 * shared).max(STEP_ROWS);
        let enough = (shared + own.next_multiple_of(STEP_ROWS)).saturating_mul(width);
        Self { reader, overlap, enough, pending: Mutex::default() }
    }

    /// Turns a chunk's `rows` into a block's, and returns its top and its own rows. If they are too
    /// few, it keeps them for the next chunk.
    fn join(&self, rows: &mut Rows, is_last: bool) -> Result<Option<(usize, Range<usize>)>> {
        let (pending, width) = (&mut *lock(&self.pending), self.reader.width());
        let (earlier, later) = (pending.rows.cells.len(), rows.cells.len());
        let is_block = is_last || earlier + later >= self.enough;
        pending.rows.labels.append(&mut rows.labels);
        if is_block && earlier <= later {
            rows.cells.prepend(pending.rows.cells.view());
            std::mem::swap(&mut rows.labels, &mut pending.rows.labels);
        } else {
            pending.rows.cells.try_extend(rows.cells.view(), self.enough + later)?;
            if !is_block {
                return Ok(None);
            }
            std::mem::swap(rows, &mut pending.rows);
        }

        let (top, height, start) = (pending.top, rows.cells.len() / width, pending.owned);
        if is_last {
            return Ok(Some((top, start..height)));
        }
        let end = start + (height - self.overlap.below - start) / STEP_ROWS * STEP_ROWS;
        let passed = end - self.overlap.above;
        let kept = rows.cells.view().slice(passed * width..rows.cells.len());
        pending.rows.cells.clear();
        pending.rows.cells.try_extend(kept, kept.len())?;
        pending.rows.labels = rows.labels.get(passed..).unwrap_or_default().to_vec();
        (pending.top, pending.owned) = (top + passed, self.overlap.above);
        Ok(Some((top, start..end)))
    }
}

impl Source for StreamSource<'_, '_> {
    type Buffer = Chunk;

    fn useful_threads(&self) -> usize {
        self.reader.useful_threads().min((THREAD_CELLS / self.enough).max(2))
    }

    fn next<'a>(&'a self, chunk: &'a mut Chunk) -> Result<Option<Block<'a>>, Failure> {
        let (top, own) = loop {
            let joined = self.reader.next(chunk, |rows, is_last| self.join(rows, is_last));
            // A chunk that fails comes after every block that has been handed out.
            match joined
                .and_then(Option::transpose)
                .map_err(|error| Failure { row: usize::MAX, error })?
            {
                None => return Ok(None),
                Some(None) => {}
                Some(Some(block)) => break block,
            }
        };
        let (Rows { cells, labels }, width) = (&chunk.rows, self.reader.width());
        let (height, frame) =
            (cells.len() / width, Frame { top, left: 0, transposed: self.reader.transposed() });
        let cells = cells.view().slice(0..height * width);
        Ok(Some(Block { cells, holes: true, height, width, own, frame, labels }))
    }
}
