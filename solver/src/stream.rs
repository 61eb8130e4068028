//! Searches a grid as it is read: bytes → rows → search, one chunk at a time on each thread.
//!
//! Only two things happen in order. Chunks are cut from the input under a lock, and a baton passes
//! from each chunk to the next with what the reader has counted and the rows that they share.
//! Decoding and searching run side by side. A chunk is decoded as if nothing came before it, and
//! again with the baton in hand if that fails or conflicts, so errors are those of one plain pass.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::engine::{Block, Engine, Leader};
use crate::error::{Error, Result};
use crate::read::{Buffer, Cut, Grid, Input, Rows, Tally};
use crate::search::available;
use crate::{Excerpt, Report};

/// An input of fewer bytes than this is done before a thread would have started.
const SMALL_INPUT: usize = 2 << 20;
/// What all threads together may hold, though two are always allowed.
const THREAD_MEMORY: usize = 40 << 20;
const THREAD_STACK: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub threads: usize,
    pub margin: usize,
    /// Lets tests put the cuts anywhere.
    pub chunk_bytes: Option<usize>,
}

pub(crate) fn search(
    engine: &Engine,
    mut input: Input,
    grid: &Grid,
    options: Options,
) -> Result<Report> {
    let (first, baton) = sync_channel(1);
    _ = first.send(Baton { tally: grid.start, rows: Rows::default(), top: 0 });
    let mut worker = Worker { buffer: input.take_head(), rows: Rows::default() };
    let stream = Stream {
        engine,
        grid,
        options,
        shared_rows: engine.overlap() + 2 * options.margin,
        source: Mutex::new(Source { input, baton, chunks: 0, bytes: 0, ended: false }),
        outcome: Mutex::default(),
    };
    thread::scope(|scope| {
        let mut alone = true;
        while let Some(read) = stream.step(&mut worker) {
            let is_large = read.max(grid.promised.unwrap_or(0)) >= SMALL_INPUT;
            if alone && (is_large || options.chunk_bytes.is_some()) {
                alone = false;
                let affordable = THREAD_MEMORY / (THREAD_STACK + 4 * stream.chunk_bytes(read));
                for _ in 1..available(options.threads).min(affordable.max(2)) {
                    // If the system has no more threads to give, those that started do the work.
                    _ = thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, || {
                        let mut worker = Worker::default();
                        while stream.step(&mut worker).is_some() {}
                    });
                }
            }
        }
    });

    let Outcome { leader, excerpt, error } = std::mem::take(&mut *lock(&stream.outcome));
    if let Some((_, error)) = error {
        return Err(error);
    }
    let tally =
        lock(&stream.source).baton.recv().expect("without an error, the baton arrives").tally;
    let mut notes = grid.notes.clone();
    let size = grid.format.finish(&tally, &mut notes)?;
    Ok(Report {
        placement: engine
            .finish(leader, size, tally.decimal)
            .map_err(|error| error.after(&notes))?,
        size,
        notes,
        excerpt: excerpt.expect("a placement has an excerpt").finish(size, &grid.column_labels),
        map: grid.map,
    })
}

struct Stream<'a, 'r> {
    engine: &'a Engine<'a>,
    grid: &'a Grid,
    options: Options,
    /// The rows that a block repeats from the one before.
    shared_rows: usize,
    source: Mutex<Source<'r>>,
    outcome: Mutex<Outcome>,
}

struct Source<'r> {
    input: Input<'r>,
    /// Where the baton will arrive for the next chunk.
    baton: Receiver<Baton>,
    chunks: usize,
    bytes: usize,
    ended: bool,
}

/// What a chunk needs from all those before it.
struct Baton {
    tally: Tally,
    /// The last few rows, and the start of an unfinished one.
    rows: Rows,
    /// The number of rows above those.
    top: usize,
}

#[derive(Default)]
struct Outcome {
    leader: Leader,
    excerpt: Option<Excerpt>,
    /// The error in the earliest chunk, with that chunk's number.
    error: Option<(usize, Error)>,
}

/// The memory that one thread uses again for each chunk.
#[derive(Default)]
struct Worker {
    buffer: Buffer,
    rows: Rows,
}

impl Stream<'_, '_> {
    /// Does one chunk. Returns how many bytes have been read, unless there is no more to do.
    fn step(&self, worker: &mut Worker) -> Option<usize> {
        // Sleeping beats spinning: it is on waking that a thread moves to an idle core.
        let mut source = lock(&self.source);
        if source.ended || lock(&self.outcome).error.is_some() {
            return None;
        }
        let target = self.chunk_bytes(source.bytes);
        let cut = source.input.next_chunk(&mut worker.buffer, target, &*self.grid.format);
        let (next, baton) = sync_channel(1);
        let baton = std::mem::replace(&mut source.baton, baton);
        source.chunks += 1;
        source.bytes += worker.buffer.len();
        source.ended = !matches!(cut, Ok(Cut::More));
        let (number, read, ended) = (source.chunks, source.bytes, source.ended);
        drop(source);

        if let Err(error) = self.decode_and_search(worker, cut, &baton, &next) {
            let first = &mut lock(&self.outcome).error;
            if first.as_ref().is_none_or(|(earlier, _)| number < *earlier) {
                *first = Some((number, error));
            }
        }
        worker.buffer.clear();
        (!ended).then_some(read)
    }

    /// Enough rows to dwarf the shared ones, and few enough to stay in the cache. The size does not
    /// depend on the threads, so neither do the blocks.
    fn chunk_bytes(&self, read: usize) -> usize {
        let least = if read < SMALL_INPUT { 64 << 10 } else { 256 << 10 };
        let rows = self.grid.row_bytes.saturating_mul(32.max(2 * self.shared_rows));
        self.options.chunk_bytes.unwrap_or(rows.clamp(least, 8 << 20))
    }

    fn decode_and_search(
        &self,
        Worker { buffer, rows }: &mut Worker,
        cut: Result<Cut>,
        baton: &Receiver<Baton>,
        next: &SyncSender<Baton>,
    ) -> Result<()> {
        let (cut, Grid { format, width, promised, .. }) = (cut?, self.grid);
        let mut own = Tally::default();
        rows.clear();
        let decoded = cut != Cut::Overlong && format.decode(buffer, &mut own, rows).is_ok();
        // The baton is dropped only after an earlier error, which is the one to report.
        let Ok(mut baton) = baton.recv() else { return Ok(()) };
        if cut == Cut::Overlong {
            return Err(crate::read::overlong(baton.tally.lines + 1));
        }
        if let Some(tally) = baton.tally.followed_by(&own, *promised).filter(|_| decoded) {
            baton.tally = tally;
        } else {
            rows.clear();
            format.decode(buffer, &mut baton.tally, rows)?;
        }
        let (top, height) = (baton.top, baton.tally.cells / width - baton.top);
        let passed = height.saturating_sub(self.shared_rows);
        rows.carry_over(&mut baton.rows, passed, *width);
        baton.top += passed;
        _ = next.send(baton);

        let cells = rows.cells.view().slice(0..height * width);
        self.search(
            Block { cells, holes: true, width: *width, top },
            &rows.labels,
            cut == Cut::Last,
        )
    }

    /// Searches a block but for its margins, which belong to its neighbours.
    fn search(&self, block: Block, labels: &[String], last: bool) -> Result<()> {
        let margin = self.options.margin;
        let above = if block.top == 0 { 0 } else { margin };
        let end = block.cells.len().saturating_sub(if last { 0 } else { margin * block.width });
        let cells = block.cells.slice(end.min(above * block.width)..end);
        let mut leader = lock(&self.outcome).leader.clone();
        self.engine.search(Block { cells, top: block.top + above, ..block }, &mut leader)?;

        let outcome = &mut *lock(&self.outcome);
        if outcome.leader.merge(leader) {
            let placed = outcome.leader.cells();
            outcome.excerpt =
                Some(Excerpt::cut(placed, margin, block, self.grid.transposed, labels));
        }
        Ok(())
    }
}

/// A panic on another thread reaches the caller when the scope ends, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
