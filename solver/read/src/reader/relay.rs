//! Passes a baton from each chunk to the next, while threads work on the chunks side by side.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// A line of chunks that wait for a baton of type `T`.
pub(super) struct Relay<T> {
    /// Where the baton will arrive for the next chunk to join.
    next: Receiver<T>,
}

/// One chunk's place in a [`Relay`]. Dropping it without passing the baton on, after an error or a
/// panic, tells all later chunks to give up.
pub(super) struct Turn<T> {
    from: Receiver<T>,
    to: SyncSender<T>,
}

impl<T> Relay<T> {
    pub fn new(baton: T) -> Self {
        let (first, next) = sync_channel(1);
        _ = first.send(baton);
        Self { next }
    }

    /// Takes the place at the end of the line.
    pub fn join(&mut self) -> Turn<T> {
        let (to, next) = sync_channel(1);
        Turn { from: std::mem::replace(&mut self.next, next), to }
    }
}

impl<T> Turn<T> {
    /// Waits for the baton. `None` means that it will never come.
    pub fn wait(&self) -> Option<T> {
        self.from.recv().ok()
    }

    pub fn pass(self, baton: T) {
        _ = self.to.send(baton);
    }
}
