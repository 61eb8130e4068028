//! Joins a reader's chunks into blocks, or into a held grid.
//!
//! A chunk usually holds many rows, and becomes a block once the last few rows of the block before
//! are put in front of it. Where rows are long or shapes tall, chunks are gathered until they make
//! one. So each cell is copied only a few times, and memory follows the width times the overlap.
//!
//! An array in Fortran order is stored column by column. It is transposed here, a block at a time
//! or all at once, so that no other module knows of it.

use std::collections::TryReserveError;
use std::ops::Range;
use std::sync::Mutex;

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, Error, ErrorKind, Grid, Rect, into_inner, lock};
use polysum_plan::Reach;
use polysum_read::{Chunk, Reader, Rows, Summary};

use crate::engine::Block;
use crate::engine::small::STEP_ROWS;
use crate::engine::{Failure, drive};

/// Above this many cells, a block owns as few rows as it can, to save memory.
const LARGE_BLOCK_CELLS: usize = 1 << 22;
/// The cells that all threads together may hold, though two threads are always allowed.
const ALL_THREADS_CELLS: usize = 1 << 25;
/// Stored rows become the columns of a transposed block. It needs about this many to fill vectors.
const TRANSPOSED_ROWS: usize = 120;

/// Reads the rest of the grid into memory.
pub(super) fn hold(reader: Reader, threads: usize) -> Result<(Grid, Summary)> {
    let grid = Mutex::new(Grid::expecting(reader.typed_cells(), reader.width()));
    let append = |rows: &mut Rows, _| {
        let grid = &mut *lock(&grid);
        grid.row_labels.append(&mut rows.labels);
        grid.append(rows.cells.view())
    };
    let step = |chunk: &mut Chunk| Ok(next(&reader, chunk, append)?.is_some());
    drive(threads, || reader.useful_threads(), step)?;
    let grid = if reader.transposed() { into_inner(grid).transposed()? } else { into_inner(grid) };
    let summary = reader.finish()?;
    Ok((grid.cropped(summary.size)?, summary))
}

/// Visits the blocks of the rest of the grid, each with its row labels. The blocks overlap by
/// `reach` and a further `margin`, and are the same on any number of threads.
pub(super) fn for_each_block(
    reader: &Reader,
    reach: Reach,
    margin: usize,
    threads: usize,
    visit: &(dyn Fn(&Block, &[String]) -> Result<()> + Sync),
) -> Result<()> {
    let (width, transposed) = (reader.width(), reader.transposed());
    let overlap = if transposed { [reach.left, reach.right] } else { [reach.up, reach.down] };
    let least_rows = if transposed { TRANSPOSED_ROWS } else { 0 };
    let joiner = Joiner::new(width, overlap.map(|rows| rows + margin), least_rows);
    let most_threads = (ALL_THREADS_CELLS / joiner.block_cells).max(2);
    let joiner = Mutex::new(joiner);
    let useful_threads = || reader.useful_threads().min(most_threads);
    drive(threads, useful_threads, |(chunk, columns): &mut (Chunk, Cells)| {
        let join = |rows: &mut Rows, is_last| lock(&joiner).join(rows, is_last);
        let Some(rows) = next(reader, chunk, join)? else { return Ok(false) };
        let Some((top, own, height)) = rows else { return Ok(true) };
        let fail = |error| Failure { position: top, error };
        let cells = chunk.rows.cells.view().slice(0..height * width);
        let block = if height == 0 {
            return Ok(true);
        } else if transposed {
            columns.transpose(cells, width).map_err(|error| fail(out_of_memory(error)))?;
            let own = Rect::new([0, own.start], [width, own.len()]);
            Block { own, ..Block::new(columns.view(), [width, height], [0, top]) }
        } else {
            let own = Rect::new([own.start, 0], [own.len(), width]);
            Block { own, ..Block::new(cells, [height, width], [top, 0]) }
        };
        visit(&block, &chunk.rows.labels).map(|()| true).map_err(fail)
    })
}

/// Decodes the next chunk, if there is one, and passes it to `in_order`.
fn next<T>(
    reader: &Reader,
    chunk: &mut Chunk,
    in_order: impl FnOnce(&mut Rows, bool) -> Result<T>,
) -> Result<Option<T>, Failure> {
    // A chunk that fails comes after every block that has been handed out.
    let result = reader.next(chunk, in_order).and_then(Option::transpose);
    result.map_err(|error| Failure { position: usize::MAX, error })
}

/// Makes blocks of chunks that arrive in order. It counts rows as they are stored, so for an array
/// in Fortran order they are the grid's columns.
struct Joiner {
    width: usize,
    /// The rows that a block needs above its own, and below.
    overlap: [usize; 2],
    /// The fewest cells that make a block.
    block_cells: usize,
    /// The rows with which the next block starts.
    pending: Rows,
    /// The number of stored rows that come before the pending ones.
    top: usize,
    /// How many of the pending rows an earlier block owns.
    owned: usize,
    /// From the first decimal on, all blocks hold decimals, so that they break ties in one way.
    has_decimal: bool,
}

impl Joiner {
    fn new(width: usize, overlap: [usize; 2], least_rows: usize) -> Self {
        let shared = overlap[0] + overlap[1];
        let own = (LARGE_BLOCK_CELLS / width).clamp(shared / 2, (4 * shared).max(least_rows));
        let own = own.max(1).next_multiple_of(STEP_ROWS);
        let block_cells = (shared + own).saturating_mul(width);
        let pending = Rows::default();
        Self { width, overlap, block_cells, pending, top: 0, owned: 0, has_decimal: false }
    }

    /// Turns a chunk's `rows` into a block's, and returns its top row in the grid, the rows that
    /// it owns, and its height. If they are too few for a block, it keeps them for the next chunk.
    fn join(
        &mut self,
        rows: &mut Rows,
        is_last: bool,
    ) -> Result<Option<(usize, Range<usize>, usize)>> {
        let Self { width, overlap: [above, below], pending, .. } = self;
        self.has_decimal |= rows.cells.view().is_decimal();
        let (earlier, later) = (pending.cells.len(), rows.cells.len());
        let is_block = is_last || earlier + later >= self.block_cells;
        pending.labels.append(&mut rows.labels);
        if is_block && earlier <= later {
            rows.cells.prepend(pending.cells.view());
            std::mem::swap(&mut rows.labels, &mut pending.labels);
        } else {
            let capacity = self.block_cells + later;
            pending.cells.try_extend(rows.cells.view(), capacity).map_err(out_of_memory)?;
            if !is_block {
                return Ok(None);
            }
            std::mem::swap(rows, pending);
        }
        if self.has_decimal {
            rows.cells.make_decimal();
        }

        let (top, height, start) = (self.top, rows.cells.len() / *width, self.owned);
        if is_last {
            return Ok(Some((top, start..height, height)));
        }
        let end = start + (height - *below - start) / STEP_ROWS * STEP_ROWS;
        let first_kept = end - *above;
        let kept = rows.cells.view().slice(first_kept * *width..rows.cells.len());
        pending.cells.clear();
        pending.cells.try_extend(kept, kept.len()).map_err(out_of_memory)?;
        pending.labels = rows.labels.get(first_kept..).unwrap_or_default().to_vec();
        (self.top, self.owned) = (top + first_kept, *above);
        Ok(Some((top, start..end, height)))
    }
}

fn out_of_memory(_: TryReserveError) -> Error {
    error::new(ErrorKind::Limit, "there is not enough memory for the rows that a shape spans")
}
