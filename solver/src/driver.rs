//! The one way through a search: a source of rows → blocks on threads → a collector.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use polysum_read::Error;
use polysum_read::error::Result;

use crate::block::Block;

const THREAD_STACK: usize = 1 << 20;

/// Cuts a grid into blocks, the same ones however many threads ask for them.
pub(crate) trait Source: Sync {
    /// The memory that one thread uses again for each block.
    type Buffer: Default;

    /// How many threads are worth having now.
    fn useful_threads(&self) -> usize;

    /// The first block that has not been handed out.
    fn next<'a>(&'a self, buffer: &'a mut Self::Buffer) -> Result<Option<Block<'a>>, Failure>;
}

/// Takes in every block, in any order and from any thread.
pub(crate) trait Collector: Sync {
    fn collect(&self, block: &Block) -> Result<()>;
}

/// An error, and the stored row at or after which it arose.
pub(crate) struct Failure {
    pub row: usize,
    pub error: Error,
}

/// Hands each block to every collector, on up to `threads` threads or one for each core if that is 0.
/// The error is the one that a single thread would meet.
pub(crate) fn drive<S: Source>(
    source: &S,
    threads: usize,
    collectors: &[&dyn Collector],
) -> Result<()> {
    let first_failure = Mutex::new(None::<Failure>);
    // Does one block, and returns whether to go on.
    let step = |buffer: &mut S::Buffer| {
        let done = source.next(buffer).and_then(|block| {
            let Some(block) = block else { return Ok(false) };
            let collected = collectors.iter().try_for_each(|collector| collector.collect(&block));
            collected.map(|()| true).map_err(|error| Failure { row: block.frame.top, error })
        });
        // Every earlier block is already in some thread's hands, so an earlier failure still shows.
        match done {
            Ok(more) => more && lock(&first_failure).is_none(),
            Err(failure) => {
                let first = &mut *lock(&first_failure);
                if first.as_ref().is_none_or(|first| failure.row < first.row) {
                    *first = Some(failure);
                }
                false
            }
        }
    };
    let mut buffer = S::Buffer::default();
    let mut has_more = true;
    while has_more && (threads == 1 || source.useful_threads() <= 1) {
        has_more = step(&mut buffer);
    }
    if has_more {
        thread::scope(|scope| {
            for _ in 1..source
                .useful_threads()
                .min(NonZero::new(threads).map_or_else(cores, NonZero::get))
            {
                // If the system has no more threads to give, those that started do the work.
                _ = thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, || {
                    let mut buffer = S::Buffer::default();
                    while step(&mut buffer) {}
                });
            }
            while step(&mut buffer) {}
        });
    }
    unlocked(first_failure).map_or(Ok(()), |failure| Err(failure.error))
}

/// Asking the system takes longer than a search of 500×500 cells, so it is asked once.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// A panic on another thread reaches the caller when the threads are joined, so poison adds nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
