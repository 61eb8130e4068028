//! Cuts a caller's slice into blocks, or copies it into a held grid.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use polysum_grid::error::{self, Result, counted};
use polysum_grid::{Cells, ErrorKind, Grid, Rect, Slice, Value, View};
use polysum_plan::Reach;

use super::block::Block;
use super::driver::{Failure, Visit, drive};

/// The cells in a block that borrows them: enough to repay a thread, and few enough to be in the
/// cache still when they are read again.
const BORROWED_CELLS: usize = 1 << 20;
/// The cells in a block that has to be copied, which then stays in the L2 cache.
const COPIED_CELLS: usize = 1 << 16;

pub(crate) struct SliceSource<'a> {
    cells: Slice<'a>,
    pub size: [usize; 2],
    /// Only the first may be too large to sum.
    nodata: &'a [Value],
}

impl<'a> SliceSource<'a> {
    #[inline]
    pub fn new(cells: Slice<'a>, width: usize, nodata: &'a [Value]) -> Result<Self> {
        if width == 0 || !cells.len().is_multiple_of(width) {
            let why =
                format_args!("cannot divide {} into rows of {width}", counted(cells.len(), "cell"));
            return Err(error::new(ErrorKind::Malformed, why));
        }
        Ok(Self { cells, size: [cells.len() / width, width], nodata })
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self.cells, Slice::F32(_) | Slice::F64(_))
    }

    /// Visits blocks that overlap by the rows within `reach`. They are the same on any number of
    /// threads.
    #[inline]
    pub fn for_each_block(&self, reach: Reach, threads: usize, visit: Visit) -> Result<()> {
        let ([rows, width], borrowed) = (self.size, self.as_view());
        let cells = match borrowed {
            Some(View::I16(_)) => 2 * BORROWED_CELLS,
            Some(_) => BORROWED_CELLS,
            None => COPIED_CELLS,
        };
        let step = (cells / width).max(4 * (reach.up + reach.down)).max(1).next_multiple_of(16);
        let useful_threads = || self.cells.len().div_ceil(BORROWED_CELLS).min(rows.div_ceil(step));
        let next_row = AtomicUsize::new(0);
        drive(threads, useful_threads, |copy: &mut Cells| {
            let start = next_row.fetch_add(step, Ordering::Relaxed);
            if start >= rows {
                return Ok(false);
            }
            let end = rows.min(start + step);
            let (top, bottom) = (start.saturating_sub(reach.up), rows.min(end + reach.down));
            let fail = |error| Failure { position: start, error };
            let cells = if let Some(cells) = borrowed {
                cells.slice(top * width..bottom * width)
            } else {
                self.import(top..bottom, copy).map_err(fail)?;
                copy.view()
            };
            let block = Block {
                holes: borrowed.is_none() || self.is_decimal(),
                own: Rect::new([start - top, 0], [end - start, width]),
                ..Block::new(cells, [bottom - top, width], [top, 0])
            };
            visit(&block).map(|()| end < rows).map_err(fail)
        })
    }

    /// Copies the cells into a type whose lowest integer is free to stand for a hole.
    pub fn hold(&self) -> Result<Grid> {
        let ([rows, width], mut copy) = (self.size, Cells::default());
        let (mut grid, step) = (Grid::expecting(rows * width, width), COPIED_CELLS.div_ceil(width));
        for top in (0..rows).step_by(step) {
            self.import(top..rows.min(top + step), &mut copy)?;
            grid.append(copy.view())?;
        }
        Ok(grid)
    }

    /// The cells as they are, if the engine knows their type and none has to become a hole.
    fn as_view(&self) -> Option<View<'a>> {
        match self.cells {
            _ if !self.nodata.is_empty() => None,
            Slice::I16(cells) => Some(View::I16(cells)),
            Slice::I32(cells) => Some(View::I32(cells)),
            Slice::I64(cells) => Some(View::I64(cells)),
            Slice::F32(cells) => Some(View::F32(cells)),
            Slice::F64(cells) => Some(View::F64(cells)),
            _ => None,
        }
    }

    /// Replaces `copy` with some rows.
    fn import(&self, rows: Range<usize>, copy: &mut Cells) -> Result<()> {
        let width = self.size[1];
        copy.clear();
        let cells = self.cells.slice(rows.start * width..rows.end * width);
        copy.import(cells, self.nodata.first().copied()).map_err(|index| {
            let place = [rows.start + index / width, index % width];
            error::new(ErrorKind::Limit, format_args!("cell {place:?} is too large to sum exactly"))
        })?;
        self.nodata.iter().skip(1).for_each(|&marker| copy.mark_nodata(marker));
        Ok(())
    }
}
