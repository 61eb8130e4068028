//! Shares the blocks of a grid among threads, and keeps the first error.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock};
use std::thread;

use polysum_grid::error::Result;
use polysum_grid::{Error, into_inner, lock};

use super::block::Block;

const THREAD_STACK: usize = 1 << 20;

/// Is called for every block of a grid, in any order and from any thread.
pub(crate) type Visit<'a> = &'a (dyn Fn(&Block) -> Result<()> + Sync);

/// An error, and the position of its block in the order in which blocks are handed out.
pub(crate) struct Failure {
    pub position: usize,
    pub error: Error,
}

/// Calls `step` until it returns false, on up to `threads` threads, or one for each core if that is
/// 0. Each thread has a buffer of its own. The error is the one that a single thread would meet.
///
/// No more threads are started than `useful_threads` says, and none while it says 1.
#[inline]
pub(crate) fn drive<B: Default>(
    threads: usize,
    useful_threads: impl Fn() -> usize,
    step: impl Fn(&mut B) -> Result<bool, Failure> + Sync,
) -> Result<()> {
    let mut buffer = B::default();
    while threads == 1 || useful_threads() <= 1 {
        if !step(&mut buffer).map_err(|failure| failure.error)? {
            return Ok(());
        }
    }

    let first_failure = Mutex::new(None::<Failure>);
    let work = |mut buffer| {
        // Every earlier block has been handed out by now, so stopping hides no earlier failure.
        while lock(&first_failure).is_none() {
            match step(&mut buffer) {
                Ok(true) => {}
                Ok(false) => return,
                Err(failure) => {
                    let first = &mut *lock(&first_failure);
                    let earlier = first.take().filter(|first| first.position < failure.position);
                    *first = earlier.or(Some(failure));
                }
            }
        }
    };
    let threads = NonZero::new(threads).map_or_else(cores, NonZero::get).min(useful_threads());
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that started do the work.
            let thread = thread::Builder::new().stack_size(THREAD_STACK);
            _ = thread.spawn_scoped(scope, || work(B::default()));
        }
        work(buffer);
    });
    into_inner(first_failure).map_or(Ok(()), |failure| Err(failure.error))
}

/// The number of cores. It is cached, since asking takes longer than a search of 500×500 cells.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}
