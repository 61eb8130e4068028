//! Cuts a caller's slice into blocks. They borrow its cells, unless those have to be converted.

use std::sync::atomic::{AtomicUsize, Ordering};

use polysum_grid::error::{self, Result, counted};
use polysum_grid::{Cells, ErrorKind, Slice, Value, View};

use crate::block::{Block, Frame, Overlap};
use crate::driver::{Failure, Source};

/// Enough to repay a thread, and few enough to be in the cache still when they are read again.
const BORROWED_CELLS: usize = 1 << 20;
/// A copy should stay in a nearer cache.
const COPIED_CELLS: usize = 1 << 16;

pub(crate) struct SliceSource<'a> {
    cells: Slice<'a>,
    pub size: [usize; 2],
    /// The cells as they are, if blocks borrow them.
    borrowed: Option<View<'a>>,
    nodata: Option<Value>,
    overlap: Overlap,
    /// The rows that each block owns.
    step: usize,
    next_row: AtomicUsize,
}

impl<'a> SliceSource<'a> {
    #[inline]
    pub fn new(
        cells: Slice<'a>,
        width: usize,
        nodata: Option<Value>,
        overlap: Overlap,
    ) -> Result<Self> {
        if width == 0 || !cells.len().is_multiple_of(width) {
            let why =
                format_args!("cannot divide {} into rows of {width}", counted(cells.len(), "cell"));
            return Err(error::new(ErrorKind::Malformed, why));
        }
        let borrowed = match cells {
            _ if nodata.is_some() => None,
            Slice::I16(cells) => Some(View::I16(cells)),
            Slice::I32(cells) => Some(View::I32(cells)),
            Slice::I64(cells) => Some(View::I64(cells)),
            Slice::F32(cells) => Some(View::F32(cells)),
            Slice::F64(cells) => Some(View::F64(cells)),
            _ => None,
        };
        let most = match borrowed {
            Some(View::I16(_)) => 2 * BORROWED_CELLS,
            Some(_) => BORROWED_CELLS,
            None => COPIED_CELLS,
        };
        let step = (most / width).max(4 * overlap.rows()).max(1).next_multiple_of(16);
        let size = [cells.len() / width, width];
        Ok(Self { cells, size, borrowed, nodata, overlap, step, next_row: AtomicUsize::new(0) })
    }

    /// Makes every block a copy, in which the lowest integer is free to stand for a hole.
    pub fn copying(self) -> Self {
        Self { borrowed: None, ..self }
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self.cells, Slice::F32(_) | Slice::F64(_))
    }
}

impl Source for SliceSource<'_> {
    type Buffer = Cells;

    fn useful_threads(&self) -> usize {
        self.cells.len().div_ceil(BORROWED_CELLS).min(self.size[0].div_ceil(self.step))
    }

    #[inline]
    fn next<'a>(&'a self, copy: &'a mut Cells) -> Result<Option<Block<'a>>, Failure> {
        let ([rows, width], start) =
            (self.size, self.next_row.fetch_add(self.step, Ordering::Relaxed));
        if start >= rows {
            return Ok(None);
        }
        let end = rows.min(start + self.step);
        let (top, bottom) =
            (start.saturating_sub(self.overlap.above), rows.min(end + self.overlap.below));
        let (range, frame) = (top * width..bottom * width, Frame { top, ..Frame::default() });
        let (cells, holes) = if let Some(borrowed) = self.borrowed {
            (borrowed.slice(range), self.is_decimal())
        } else {
            copy.clear();
            copy.import(self.cells.slice(range), self.nodata).map_err(|index| {
                let place = frame.locate([index / width, index % width]);
                let why = format_args!("cell {place:?} is too large to sum exactly");
                Failure { row: top, error: error::new(ErrorKind::Limit, why) }
            })?;
            (copy.view(), true)
        };
        let (height, own) = (bottom - top, start - top..end - top);
        Ok(Some(Block { cells, holes, height, width, own, frame, labels: &[] }))
    }
}
