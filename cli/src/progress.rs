//! Progress bars on standard error. They draw nothing unless it is a terminal.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter run shows no progress, and pays nothing for it.
const PATIENCE: Duration = Duration::from_secs(1);

/// A bar that clears itself when it is dropped.
pub fn bar(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A reader that shows how far it has come.
pub struct Watched<R, F> {
    reader: R,
    /// Finds out how many bytes there are.
    length: F,
    started: Instant,
    read: u64,
    bar: Option<ProgressBar>,
}

impl<R, F> Watched<R, F> {
    pub fn new(reader: R, length: F) -> Self {
        Self { reader, length, started: Instant::now(), read: 0, bar: None }
    }
}

impl<R: Read, F: Fn() -> Option<u64>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer)?;
        self.read += read as u64;
        if self.started.elapsed() > PATIENCE {
            let new = || match (self.length)() {
                Some(length @ 1..) => {
                    bar(length, "{wide_bar} {bytes} of {total_bytes}, {eta} left")
                }
                _ => bar(0, "{spinner} read {bytes}"),
            };
            self.bar.get_or_insert_with(new).set_position(self.read);
        }
        Ok(read)
    }
}
