//! Decodes a stream of bytes on many threads, with the result of one plain pass.
//!
//! Only two things happen in order. Chunks are cut from the input under a lock, and a baton passes
//! from each chunk to the next with what has been counted so far. A chunk is decoded as if nothing
//! came before it, and again with the baton in hand if that fails or contradicts the baton.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Chunk, Source};
use crate::decoder::{Decoder, Outline, Rows};
use crate::error::ErrorKind::Io;
use crate::error::{self, Result};
use crate::input::{Cut, Input};
use crate::limits::overlong;
use crate::tally::{Join, Tally};

/// An input of fewer bytes than this is done before a thread would have started.
const SMALL_INPUT: usize = 2 << 20;
/// What all threads together may hold, though two are always allowed.
const THREAD_MEMORY: usize = 40 << 20;
const THREAD_STACK: usize = 1 << 20;

/// The bytes in a chunk. They do not depend on the threads, so neither do the chunks.
#[derive(Clone, Copy)]
pub(crate) struct ChunkSizes {
    /// While the input looks small, and touching fresh memory is much of the cost.
    pub early: usize,
    pub late: usize,
}

impl ChunkSizes {
    /// A few dozen rows, and few enough to stay in the cache.
    pub fn for_rows_of(bytes: usize) -> Self {
        let at_least = |least| bytes.saturating_mul(32).clamp(least, 1 << 20);
        Self { early: at_least(64 << 10), late: at_least(256 << 10) }
    }
}

pub(super) struct Stream<'r, D: Decoder> {
    decoder: D,
    promised: Option<usize>,
    sizes: ChunkSizes,
    /// A chunk grows to hold a whole row.
    row_bytes: usize,
    queue: Mutex<Queue<'r, D::State>>,
    // These lie outside the lock, which may be held for long while the input is awaited.
    bytes_read: AtomicUsize,
    ended: AtomicBool,
}

struct Queue<'r, State> {
    input: Input<'r>,
    /// Where the baton will arrive for the next chunk. After an error it never does.
    baton: Receiver<(Tally, State)>,
}

impl<'r, D: Decoder> Stream<'r, D> {
    pub fn new(input: Input<'r>, decoder: D, outline: &Outline, sizes: ChunkSizes) -> Self {
        let (first, baton) = sync_channel(1);
        let tally = Tally { lines: outline.lines_before, ..Tally::default() };
        _ = first.send((tally, D::State::default()));
        Self {
            decoder,
            promised: outline.promised,
            sizes,
            row_bytes: outline.row_bytes,
            queue: Mutex::new(Queue { input, baton }),
            bytes_read: AtomicUsize::new(0),
            ended: AtomicBool::new(false),
        }
    }

    /// A panic on another thread reaches the caller when it is joined, so poison adds nothing.
    fn queue(&self) -> MutexGuard<'_, Queue<'r, D::State>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Decodes a chunk and waits for its turn. Returns the baton to pass on, or `None` if an
    /// earlier chunk has failed.
    fn decode(
        &self,
        Chunk { rows, bytes }: &mut Chunk,
        cut: Result<Cut>,
        baton: &Receiver<(Tally, D::State)>,
    ) -> Result<Option<(Tally, D::State)>> {
        let (mut own_tally, mut own_state) = Default::default();
        rows.clear();
        let is_decoded = matches!(cut, Ok(Cut::More | Cut::Last))
            && self.decoder.decode(bytes, &mut own_tally, &mut own_state, rows).is_ok();
        let Ok((mut tally, mut state)) = baton.recv() else { return Ok(None) };
        if cut? == Cut::Overlong {
            return Err(overlong(tally.lines + 1));
        }
        if is_decoded
            && let Some(joined) = tally.followed_by(own_tally).zip(state.followed_by(own_state))
            && self.promised.is_none_or(|promised| joined.0.cells <= promised)
        {
            return Ok(Some(joined));
        }
        rows.clear();
        self.decoder.decode(bytes, &mut tally, &mut state, rows)?;
        Ok(Some((tally, state)))
    }
}

impl<D: Decoder> Source for Stream<'_, D> {
    fn useful_threads(&self) -> usize {
        if self.bytes_read.load(Relaxed).max(self.promised.unwrap_or(0)) < SMALL_INPUT {
            return 1;
        }
        // The cells of a chunk take up to four times its bytes.
        let cells = self.sizes.late.max(self.row_bytes).saturating_mul(4);
        (THREAD_MEMORY / THREAD_STACK.saturating_add(cells)).max(2)
    }

    fn next(&self, chunk: &mut Chunk, in_order: &mut dyn FnMut(&mut Rows, bool)) -> Result<()> {
        // Sleeping beats spinning: it is on waking that a thread moves to an idle core.
        let mut queue = self.queue();
        if self.ended.load(Relaxed) {
            return Ok(());
        }
        let is_early = self.bytes_read.load(Relaxed) < SMALL_INPUT;
        let target = if is_early { self.sizes.early } else { self.sizes.late };
        let cut = queue.input.next_chunk(&mut chunk.bytes, target, |bytes| self.decoder.cut(bytes));
        let is_last = !matches!(cut, Ok(Cut::More));
        self.ended.fetch_or(is_last, Relaxed);
        self.bytes_read.fetch_add(chunk.bytes.len(), Relaxed);
        let (next, baton) = sync_channel(1);
        let baton = std::mem::replace(&mut queue.baton, baton);
        drop(queue);

        match self.decode(chunk, cut, &baton) {
            Ok(Some(baton)) => {
                in_order(&mut chunk.rows, is_last);
                _ = next.send(baton);
                Ok(())
            }
            failure => {
                self.ended.store(true, Relaxed);
                failure.map(drop)
            }
        }
    }

    fn finish(&self, notes: &mut Vec<String>) -> Result<([usize; 2], bool)> {
        let baton = self.queue().baton.try_recv().ok().filter(|_| self.ended.load(Relaxed));
        let (tally, state) =
            baton.ok_or_else(|| error::new(Io, "the input was not read to its end"))?;
        Ok((self.decoder.finish(&tally, &state, notes)?, tally.decimal))
    }
}
