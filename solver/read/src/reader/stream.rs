//! Decodes a stream of bytes on many threads, with the result of one plain pass.
//!
//! Each thread takes a piece of the input, reads it, cuts it at the end of a row, and decodes it.
//! Reading a file and decoding run side by side. Two batons pass from each piece to the next: one
//! with the bytes that followed the last cut, and one with what has been counted so far. A chunk is
//! decoded as if nothing came before it, and again with the count in hand if that fails or
//! contradicts it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use polysum_grid::error::Result;
use polysum_grid::lock;

use super::relay::{Relay, Turn};
use super::{Chunk, Supply, unfinished};
use crate::decoder::{Decoder, Outline, Rows};
use crate::doubts::{Doubts, Survey};
use crate::input::{Buffer, Cut, Cutter, Input};
use crate::limits::overlong;
use crate::tally::Tally;

/// An input of fewer bytes than this is done before a thread would have started.
const SMALL_INPUT: usize = 2 << 20;
/// What all threads together may hold, though two are always allowed.
const THREAD_MEMORY: usize = 40 << 20;
const THREAD_STACK: usize = 1 << 20;

/// The bytes in a chunk. They do not depend on the threads, so neither do the chunks.
#[derive(Clone, Copy)]
pub(crate) struct ChunkSizes {
    /// The size while the input looks small, when touching fresh memory is much of the cost.
    pub early: usize,
    pub late: usize,
}

impl ChunkSizes {
    /// Chooses sizes that hold about 32 rows, but at most 1 MiB so as to stay in the cache.
    pub fn for_rows_of(bytes: usize) -> Self {
        let at_least = |least| bytes.saturating_mul(32).clamp(least, 1 << 20);
        Self { early: at_least(64 << 10), late: at_least(256 << 10) }
    }
}

pub(super) struct Stream<'r> {
    decoder: Box<dyn Decoder>,
    promised: Option<usize>,
    sizes: ChunkSizes,
    /// About how many bytes a row takes. A chunk grows until it holds a complete row.
    row_bytes: usize,
    queue: Mutex<Queue<'r>>,
    survey: Option<Mutex<Survey>>,
    /// The tally of all chunks, once the last is decoded.
    total: Mutex<Option<Tally>>,
    // These lie outside the queue's lock, which may be held for long while a pipe is awaited.
    /// A lower bound on the input's length in bytes.
    known_bytes: AtomicUsize,
    ended: AtomicBool,
}

struct Queue<'r> {
    input: Input<'r>,
    /// The bytes that threads have taken.
    taken: usize,
    /// Passes the cutter from piece to piece. The relay for tallies travels with it, because only a
    /// piece that completes a chunk may join that relay.
    cutting: Relay<(Cutter, Relay<Tally>)>,
}

impl<'r> Stream<'r> {
    pub fn new(
        input: Input<'r>,
        decoder: Box<dyn Decoder>,
        outline: &Outline,
        sizes: ChunkSizes,
    ) -> Self {
        let tally = Tally { lines: outline.lines_before, ..Tally::default() };
        let known_bytes =
            input.length().map_or(0, |length| length.min(SMALL_INPUT as u64) as usize);
        let counting = Relay::new(tally);
        Self {
            survey: decoder.survey().map(Mutex::new),
            decoder,
            promised: outline.promised,
            sizes,
            row_bytes: outline.row_bytes,
            queue: Mutex::new(Queue {
                input,
                taken: 0,
                cutting: Relay::new((Cutter::default(), counting)),
            }),
            total: Mutex::new(None),
            known_bytes: AtomicUsize::new(known_bytes),
            ended: AtomicBool::new(false),
        }
    }

    /// Reads a chunk into `bytes`, unless the input has ended.
    fn read(&self, bytes: &mut Buffer) -> Option<(Result<Cut>, Turn<Tally>)> {
        loop {
            // Sleeping beats spinning: it is on waking that a thread moves to an idle core.
            let mut queue = lock(&self.queue);
            if self.ended.load(Relaxed) {
                return None;
            }
            let is_early = self.known_bytes.load(Relaxed) < SMALL_INPUT;
            let size = if is_early { self.sizes.early } else { self.sizes.late };
            // The end of the piece before goes in front, and is usually less than a row.
            let room = self.row_bytes.saturating_mul(2).max(size / 32).min(size / 2);
            let (piece, turn) = (queue.input.take(bytes, room, size - room), queue.cutting.join());
            queue.taken = queue.taken.saturating_add(size - room);
            self.known_bytes.fetch_max(queue.taken, Relaxed);
            self.ended.fetch_or(piece.is_err(), Relaxed);
            drop(queue);

            let is_last = piece.and_then(|piece| piece.read(bytes));
            let (mut cutter, mut counting) = turn.wait()?;
            let find = |bytes: &[u8]| self.decoder.cut(bytes);
            match is_last.map(|is_last| cutter.cut(bytes, is_last, find)).transpose() {
                None => turn.pass((cutter, counting)),
                Some(Ok(Cut::More)) => {
                    let counting_turn = counting.join();
                    turn.pass((cutter, counting));
                    return Some((Ok(Cut::More), counting_turn));
                }
                Some(end) => {
                    self.ended.store(true, Relaxed);
                    return Some((end, counting.join()));
                }
            }
        }
    }

    /// Decodes a chunk and waits for its turn. Returns the count to pass on, or `None` if an
    /// earlier chunk has failed.
    fn decode(
        &self,
        Chunk { rows, bytes, .. }: &mut Chunk,
        cut: Result<Cut>,
        turn: &Turn<Tally>,
    ) -> Result<Option<Tally>> {
        let mut own_tally = Tally::default();
        rows.clear();
        let is_decoded = matches!(cut, Ok(Cut::More | Cut::Last))
            && self.decoder.decode(bytes, &mut own_tally, rows).is_ok();
        let Some(mut tally) = turn.wait() else { return Ok(None) };
        if cut? == Cut::Overlong {
            return Err(overlong(tally.lines + 1));
        }
        if is_decoded
            && let Some(joined) = tally.followed_by(own_tally)
            && self.promised.is_none_or(|promised| joined.cells <= promised)
            && self.decoder.ignores_lines(&joined)
        {
            return Ok(Some(joined));
        }
        rows.clear();
        self.decoder.decode(bytes, &mut tally, rows)?;
        Ok(Some(tally))
    }
}

impl Supply for Stream<'_> {
    fn useful_threads(&self) -> usize {
        if self.known_bytes.load(Relaxed).max(self.promised.unwrap_or(0)) < SMALL_INPUT {
            return 1;
        }
        // The cells of a chunk take up to four times its bytes.
        let cells = self.sizes.late.max(self.row_bytes).saturating_mul(4);
        (THREAD_MEMORY / THREAD_STACK.saturating_add(cells)).max(2)
    }

    fn next(&self, chunk: &mut Chunk, in_order: &mut dyn FnMut(&mut Rows, bool)) -> Result<()> {
        let Some((cut, turn)) = self.read(&mut chunk.bytes) else { return Ok(()) };
        let is_last = matches!(cut, Ok(Cut::Last));
        match self.decode(chunk, cut, &turn) {
            Ok(Some(tally)) => {
                if let Some(survey) = &self.survey {
                    lock(survey).add(chunk.rows.cells.view());
                }
                chunk.rows.provisional = self.decoder.provisional(&tally)[0];
                in_order(&mut chunk.rows, is_last);
                if is_last {
                    *lock(&self.total) = Some(tally);
                }
                turn.pass(tally);
                Ok(())
            }
            failure => {
                self.ended.store(true, Relaxed);
                failure.map(drop)
            }
        }
    }

    fn finish(&self, notes: &mut Vec<String>) -> Result<([usize; 2], bool)> {
        let tally = lock(&self.total).ok_or_else(unfinished)?;
        Ok((self.decoder.finish(&tally, notes)?, tally.decimal))
    }

    fn doubts(&self, columns: usize) -> Doubts {
        let Some((survey, tally)) = self.survey.as_ref().zip(*lock(&self.total)) else {
            return Doubts::default();
        };
        self.decoder.doubts(lock(survey).finish(columns), &tally)
    }
}
