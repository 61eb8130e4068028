//! Searches a caller's slice, cut into overlapping strips where it has to be copied or shared.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::Placement;
use crate::cell::Slice;
use crate::cells::Cells;
use crate::engine::{Block, Engine, Frame, Leader};
use crate::error::{Error, Result, counted};
use crate::number::Value;

/// Enough work to repay a thread, and few enough cells for a copy to stay in the cache.
const STRIP_CELLS: usize = 1 << 19;
const LEAST_STRIP_ROWS: usize = 32;

pub(crate) fn search(
    engine: &Engine,
    (cells, length): (Slice, usize),
    width: usize,
    threads: usize,
    nodata: Option<Value>,
) -> Result<Placement> {
    if width == 0 || !length.is_multiple_of(width) {
        let cells = counted(length, "cell");
        return Err(Error::new(format_args!("cannot divide {cells} into rows of {width}")));
    }
    let rows = length / width;
    let decimal = matches!(cells, Slice::F32(_) | Slice::F64(_));
    let nodata = nodata.map(|marker| match cells {
        Slice::F32(_) => marker.rounded_to_f32(),
        _ => marker,
    });
    let holes = decimal || nodata.is_some();
    let whole = threads == 1 && nodata.is_none() && cells.is_borrowed() && engine.copies_nothing();
    let step = if whole { rows.max(1) } else { (STRIP_CELLS / width).max(LEAST_STRIP_ROWS) };

    let next = AtomicUsize::new(0);
    let work = || {
        let (mut leader, mut copy, mut marked) = <(Leader, Cells, Cells)>::default();
        loop {
            let top = next.fetch_add(step, Ordering::Relaxed);
            if top >= rows {
                return Ok(leader);
            }
            let range = top * width..rows.min(top + step + engine.overlap()) * width;
            let frame = Frame { top, transposed: false };
            let mut view = cells.view(range, &mut copy);
            if nodata.is_some() {
                view = view.and_then(|view| marked.copy(view, nodata)).map(|()| marked.view());
            }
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
