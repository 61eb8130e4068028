//! Searches a caller's slice, cut into overlapping strips where it has to be copied or shared.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::Placement;
use crate::engine::{Block, Engine, Frame, Leader};
use crate::error::{self, ErrorKind, Result, counted};
use crate::number::Value;
use polysum_read::{Cells, Slice, View};

/// Enough work to repay a thread, and few enough cells for a copy to stay in the cache.
const STRIP_CELLS: usize = 1 << 19;
const LEAST_STRIP_ROWS: usize = 32;

fn borrowed(cells: Slice<'_>) -> Option<View<'_>> {
    match cells {
        Slice::I16(cells) => Some(View::I16(cells)),
        Slice::I32(cells) => Some(View::I32(cells)),
        Slice::I64(cells) => Some(View::I64(cells)),
        Slice::F64(cells) => Some(View::F64(cells)),
        _ => None,
    }
}

pub(crate) fn search(
    engine: &Engine,
    (cells, length): (Slice, usize),
    width: usize,
    threads: usize,
    nodata: Option<Value>,
) -> Result<Placement> {
    if width == 0 || !length.is_multiple_of(width) {
        let cells = counted(length, "cell");
        return Err(error::new(
            ErrorKind::Malformed,
            format_args!("cannot divide {cells} into rows of {width}"),
        ));
    }
    let rows = length / width;
    let decimal = matches!(cells, Slice::F32(_) | Slice::F64(_));
    let holes = decimal || nodata.is_some();
    let whole =
        threads == 1 && nodata.is_none() && borrowed(cells).is_some() && engine.copies_nothing();
    let step = if whole { rows.max(1) } else { (STRIP_CELLS / width).max(LEAST_STRIP_ROWS) };

    let next = AtomicUsize::new(0);
    let work = || {
        let (mut leader, mut copy) = <(Leader, Cells)>::default();
        loop {
            let top = next.fetch_add(step, Ordering::Relaxed);
            if top >= rows {
                return Ok(leader);
            }
            let range = top * width..rows.min(top + step + engine.overlap()) * width;
            let frame = Frame { top, transposed: false };
            copy.clear();
            let view = match borrowed(cells.slice(range.clone())).filter(|_| nodata.is_none()) {
                Some(view) => Ok(view),
                None => copy.import(cells.slice(range), nodata).map(|()| copy.view()),
            };
            view.map_err(|index| frame.refuse(index, width, "is too large to sum exactly"))
                .and_then(|cells| engine.search(Block { cells, holes, width, top }, &mut leader))
                .map_err(|error| (top, error))?;
        }
    };
    let results: Vec<_> = thread::scope(|scope| {
        // If the system has no more threads to give, those that started do all the strips.
        let helpers: Vec<_> = (1..threads.min(rows.div_ceil(step)))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let own = work();
        let joined = helpers.into_iter().map(std::thread::ScopedJoinHandle::join);
        joined
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain([own])
            .collect()
    });

    let (mut leader, mut errors) = (Leader::default(), Vec::new());
    for result in results {
        match result {
            Ok(other) => _ = leader.merge(other),
            Err(error) => errors.push(error),
        }
    }
    match errors.into_iter().min_by_key(|(top, _)| *top) {
        Some((_, first)) => Err(first),
        None => engine.finish(leader, [rows, width], decimal),
    }
}
