//! Passes a baton from each chunk to the next, while threads work on the chunks side by side.

use std::sync::{Arc, Mutex, OnceLock};

use polysum_grid::lock;

/// Where one chunk leaves the baton for the next. It is set to `None` if the chunk gives up.
type Handover<T> = Arc<OnceLock<Mutex<Option<T>>>>;

/// A line of chunks that wait for a baton of type `T`.
pub(super) struct Relay<T> {
    /// Where the baton will arrive for the next chunk to join.
    next: Handover<T>,
}

/// One chunk's place in a [`Relay`]. Dropping it without passing the baton on, after an error or a
/// panic, tells all later chunks to give up.
pub(super) struct Turn<T> {
    from: Handover<T>,
    to: Handover<T>,
}

impl<T> Relay<T> {
    pub fn new(baton: T) -> Self {
        Self { next: Arc::new(Mutex::new(Some(baton)).into()) }
    }

    /// Takes the place at the end of the line.
    pub fn join(&mut self) -> Turn<T> {
        Turn { from: std::mem::take(&mut self.next), to: Arc::clone(&self.next) }
    }
}

impl<T> Turn<T> {
    /// Waits for the baton. `None` means that it will never come.
    pub fn wait(&self) -> Option<T> {
        lock(self.from.wait()).take()
    }

    pub fn pass(self, baton: T) {
        _ = self.to.set(Mutex::new(Some(baton)));
    }
}

impl<T> Drop for Turn<T> {
    fn drop(&mut self) {
        self.to.get_or_init(Mutex::default);
    }
}
