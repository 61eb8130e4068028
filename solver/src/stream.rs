//! Searches a grid as it is read, one chunk at a time on each thread.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use polysum_read::{Chunk, Reader, Rows};

use crate::engine::{Block, Engine, Leader};
use crate::error::{self, Error, Result};
use crate::search::available;
use crate::{Excerpt, Report};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub threads: usize,
    pub margin: usize,
}

pub(crate) fn search(engine: &Engine, reader: Reader, options: Options) -> Result<Report> {
    let stream =
        Stream { engine, reader, options, shared: Mutex::default(), outcome: Mutex::default() };
    thread::scope(|scope| {
        let (mut chunk, mut started) = (Chunk::default(), 1);
        while stream.step(&mut chunk) {
            if started == 1 && stream.reader.useful_threads() > 1 {
                started = available(options.threads).min(stream.reader.useful_threads());
                for _ in 1..started {
                    // If the system has no more threads to give, those that started do the work.
                    _ = thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, || {
                        let mut chunk = Chunk::default();
                        while stream.step(&mut chunk) {}
                    });
                }
            }
        }
    });

    let Outcome { leader, excerpt, error } = std::mem::take(&mut *lock(&stream.outcome));
    if let Some((_, error)) = error {
        return Err(error);
    }
    let summary = stream.reader.finish()?;
    let (size, notes) = (summary.size, summary.notes);
    Ok(Report {
        placement: engine
            .finish(leader, size, summary.decimal)
            .map_err(|error| error::after(error, &notes))?,
        size,
        notes,
        excerpt: excerpt.expect("a placement has an excerpt").finish(size, &summary.column_labels),
        map: summary.map,
    })
}

struct Stream<'a, 'r> {
    engine: &'a Engine<'a>,
    reader: Reader<'r>,
    options: Options,
    /// The rows that the next block repeats, and the number of rows above those.
    shared: Mutex<(Rows, usize)>,
    outcome: Mutex<Outcome>,
}

#[derive(Default)]
struct Outcome {
    leader: Leader,
    excerpt: Option<Excerpt>,
    /// The earliest error, with the number of rows above its block.
    error: Option<(usize, Error)>,
}

impl Stream<'_, '_> {
    /// Does one chunk. Returns whether there may be more to do.
    fn step(&self, chunk: &mut Chunk) -> bool {
        let width = self.reader.width();
        let next = self.reader.next(chunk, |rows, last| {
            let (shared, top) = &mut *lock(&self.shared);
            rows.cells.prepend(shared.cells.view());
            rows.labels.splice(..0, shared.labels.drain(..));
            let kept = self.engine.overlap() + 2 * self.options.margin;
            let passed = (rows.cells.len() / width).saturating_sub(kept);
            shared.cells.clear();
            shared.cells.extend(rows.cells.view().slice(passed * width..rows.cells.len()));
            shared.labels.extend(rows.labels.iter().skip(passed).cloned());
            (std::mem::replace(top, *top + passed), last)
        });
        let (top, result) = match next {
            Ok(None) => return false,
            Ok(Some((top, last))) => {
                let Rows { cells, labels } = &chunk.rows;
                let cells = cells.view().slice(0..cells.len() / width * width);
                (top, self.search(Block { cells, holes: true, width, top }, labels, last))
            }
            Err(error) => (usize::MAX, Err(error)),
        };
        let first = &mut lock(&self.outcome).error;
        if let Err(error) = result
            && first.as_ref().is_none_or(|(earlier, _)| top < *earlier)
        {
            *first = Some((top, error));
        }
        first.is_none()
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
                Some(Excerpt::cut(placed, margin, block, self.reader.transposed(), labels));
        }
        Ok(())
    }
}

/// A panic on another thread reaches the caller when the scope ends, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
