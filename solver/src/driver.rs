//! The one way through a search: a source of rows → blocks on threads → a collector.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock};
use std::thread;

use polysum_grid::error::Result;
use polysum_grid::{Error, into_inner, lock};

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
    let mut buffer = S::Buffer::default();
    while threads == 1 || source.useful_threads() <= 1 {
        if !step(source, &mut buffer, collectors).map_err(|failure| failure.error)? {
            return Ok(());
        }
    }

    let first_failure = Mutex::new(None::<Failure>);
    let work = |mut buffer| {
        // Every earlier block is in some thread's hands by now, so stopping hides no earlier failure.
        while lock(&first_failure).is_none() {
            match step(source, &mut buffer, collectors) {
                Ok(true) => {}
                Ok(false) => return,
                Err(failure) => {
                    let first = &mut *lock(&first_failure);
                    *first = first.take().filter(|first| first.row < failure.row).or(Some(failure));
                }
            }
        }
    };
    let threads =
        NonZero::new(threads).map_or_else(cores, NonZero::get).min(source.useful_threads());
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that started do the work.
            let thread = thread::Builder::new().stack_size(THREAD_STACK);
            _ = thread.spawn_scoped(scope, || work(S::Buffer::default()));
        }
        work(buffer);
    });
    into_inner(first_failure).map_or(Ok(()), |failure| Err(failure.error))
}

/// Does one block, and returns whether another may follow.
#[inline]
fn step<S: Source>(
    source: &S,
    buffer: &mut S::Buffer,
    collectors: &[&dyn Collector],
) -> Result<bool, Failure> {
    let Some(block) = source.next(buffer)? else { return Ok(false) };
    for collector in collectors {
        collector.collect(&block).map_err(|error| Failure { row: block.frame.top, error })?;
    }
    Ok(true)
}

/// Asking the system takes longer than a search of 500×500 cells, so it is asked once.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}
