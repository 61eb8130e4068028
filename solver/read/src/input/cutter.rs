//! Turns pieces of the input, which end anywhere, into chunks that decode by themselves.

use std::mem;

use super::Buffer;
use crate::limits::MAX_LINE;

/// Cuts pieces into chunks. It must get them in order, so the cuts do not depend on the threads.
#[derive(Default)]
pub(crate) struct Cutter {
    /// What followed the last cut.
    rest: Buffer,
    /// After a failure to cut, the length at which to try again. It doubles, which keeps the time
    /// for a very long row linear.
    next_try: usize,
}

/// How a chunk ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cut {
    More,
    Last,
    /// There was no place to cut within the limit.
    Overlong,
}

impl Cutter {
    /// Makes a chunk of `piece`, or keeps it for later and returns `None`. `find` gives the last
    /// place to cut.
    pub fn cut(
        &mut self,
        piece: &mut Buffer,
        is_last: bool,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> Option<Cut> {
        piece.take_in_front(&mut self.rest);
        if is_last {
            return Some(Cut::Last);
        }
        if piece.len() >= self.next_try {
            if let Some(cut) = find(&piece[..piece.len().min(MAX_LINE)]) {
                self.rest.append(&piece[cut..]);
                piece.truncate(cut);
                self.next_try = 0;
                return Some(Cut::More);
            }
            if piece.len() >= MAX_LINE {
                return Some(Cut::Overlong);
            }
            self.next_try = MAX_LINE.min(2 * piece.len());
        }
        mem::swap(piece, &mut self.rest);
        None
    }
}
