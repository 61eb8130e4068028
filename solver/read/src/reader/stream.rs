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
use polysum_grid::{Cells, lock};

use super::relay::{Relay, Turn};
use super::{Chunk, Due, Supply};
use crate::decoder::{Decoder, Outline, Summary};
use crate::input::{Buffer, Input};
use crate::limits::{MAX_LINE, overlong};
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
    /// The input, and the line in which its pieces wait to be cut.
    queue: Mutex<(Input<'r>, Relay<Cutter>)>,
    // These lie outside the queue's lock, which may be held for long while a pipe is awaited.
    /// The bytes that threads have taken, which start as high as a file is known to be long.
    known_bytes: AtomicUsize,
    ended: AtomicBool,
}

/// What one piece hands to the next once it is cut.
struct Cutter {
    /// The bytes that followed the last cut.
    rest: Vec<u8>,
    /// After a failure to cut, the length at which to try again. It doubles, which keeps the time
    /// for a very long row linear.
    next_try: usize,
    /// The line in which chunks wait for the tally. Only a piece that completes a chunk joins it.
    counting: Relay<Tally>,
}

/// How a chunk ends.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    More,
    Last,
    /// There was no place to cut within the limit.
    Overlong,
}

impl<'r> Stream<'r> {
    pub fn new(
        input: Input<'r>,
        decoder: Box<dyn Decoder>,
        outline: &Outline,
        sizes: ChunkSizes,
    ) -> Self {
        let is_large = input.length().is_some_and(|length| length >= SMALL_INPUT as u64);
        let counting = Relay::new(Tally { lines: outline.lines_before, ..Tally::default() });
        let cutter = Cutter { rest: Vec::new(), next_try: 0, counting };
        Self {
            decoder,
            promised: outline.promised,
            sizes,
            row_bytes: outline.row_bytes,
            queue: Mutex::new((input, Relay::new(cutter))),
            known_bytes: AtomicUsize::new(if is_large { SMALL_INPUT } else { 0 }),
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
            let known = self.known_bytes.load(Relaxed).min(SMALL_INPUT);
            let size = if known < SMALL_INPUT { self.sizes.early } else { self.sizes.late };
            // The end of the piece before goes in front, and is usually less than a row.
            let room = self.row_bytes.saturating_mul(2).max(size / 32).min(size / 2);
            let (piece, turn) = (queue.0.take(bytes, room, size - room), queue.1.join());
            self.known_bytes.store(known + size - room, Relaxed);
            self.ended.fetch_or(piece.is_err(), Relaxed);
            drop(queue);

            let is_last = piece.and_then(|piece| piece.read(bytes));
            let mut cutter = turn.wait()?;
            let cut = is_last.map(|is_last| cutter.cut(bytes, is_last, &*self.decoder));
            let chunk = cut.transpose().map(|cut| (cut, cutter.counting.join()));
            if matches!(chunk, None | Some((Ok(Cut::More), _))) {
                turn.pass(cutter);
            } else {
                self.ended.store(true, Relaxed);
            }
            if chunk.is_some() {
                return chunk;
            }
        }
    }

    /// Decodes a chunk, and waits for its turn.
    fn decode(
        &self,
        chunk: &mut Chunk,
        cut: Result<Cut>,
        turn: Turn<Tally>,
        on_decoded: &dyn Fn(&mut Cells),
    ) -> Result<Option<Due>> {
        let (Chunk { rows, bytes, .. }, mut own) = (chunk, Tally::default());
        rows.clear();
        let is_decoded = matches!(cut, Ok(Cut::More | Cut::Last))
            && self.decoder.decode(bytes, &mut own, rows).is_ok();
        if is_decoded {
            on_decoded(&mut rows.cells);
        }
        let Some(before) = turn.wait() else { return Ok(None) };
        let cut = cut?;
        if cut == Cut::Overlong {
            return Err(overlong(before.lines + 1));
        }
        let joined = before.followed_by(own).filter(|joined| {
            is_decoded
                && self.promised.is_none_or(|promised| joined.cells <= promised)
                && self.decoder.ignores_lines(joined)
        });
        let (mut tally, mut decoded) = (joined.unwrap_or(before), Ok(()));
        if joined.is_none() {
            rows.clear();
            decoded = self.decoder.decode(bytes, &mut tally, rows);
            on_decoded(&mut rows.cells);
        }
        self.decoder.follow(rows, &before, decoded)?;
        Ok(Some(Due { turn, tally, is_last: cut == Cut::Last }))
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

    fn next(&self, chunk: &mut Chunk, on_decoded: &dyn Fn(&mut Cells)) -> Result<Option<Due>> {
        let Some((cut, turn)) = self.read(&mut chunk.bytes) else { return Ok(None) };
        let due = self.decode(chunk, cut, turn, on_decoded);
        self.ended.fetch_or(!matches!(due, Ok(Some(_))), Relaxed);
        due
    }

    fn finish(&self, total: &Tally, summary: &mut Summary) -> Result<()> {
        self.decoder.finish(total, summary)
    }
}

impl Cutter {
    /// Makes a chunk of `piece`, or keeps it for later and returns `None`.
    fn cut(&mut self, piece: &mut Buffer, is_last: bool, decoder: &dyn Decoder) -> Option<Cut> {
        if !is_last && self.rest.len() + piece.len() < self.next_try {
            self.rest.extend_from_slice(piece);
            return None;
        }
        piece.prepend(&self.rest);
        if is_last {
            return Some(Cut::Last);
        }
        let end = decoder.cut(&piece[..piece.len().min(MAX_LINE)]);
        if end.is_none() && piece.len() >= MAX_LINE {
            return Some(Cut::Overlong);
        }
        piece[end.unwrap_or(0)..].clone_into(&mut self.rest);
        piece.truncate(end.unwrap_or(0));
        self.next_try = if end.is_some() { 0 } else { MAX_LINE.min(2 * self.rest.len()) };
        end.map(|_| Cut::More)
    }
}
