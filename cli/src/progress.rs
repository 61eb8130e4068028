//! Shows progress on standard error, if that is a terminal.
//!
//! indicatif would do this, but it links the maths library, and loading that slows every run.

use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(100);
const BAR_WIDTH: u64 = 30;

/// One line that is redrawn in place, and cleared when it is dropped.
pub struct StatusLine {
    due: Instant,
    /// The characters on the screen.
    drawn: usize,
}

impl StatusLine {
    /// Shows nothing until `delay` has passed.
    pub fn after(delay: Duration) -> Self {
        Self { due: Instant::now() + delay, drawn: 0 }
    }

    /// Shows a count of `unit`, with a bar if `total` is known.
    pub fn show(&mut self, done: u64, total: Option<u64>, unit: &str) {
        let now = Instant::now();
        if now < self.due {
            return;
        }
        self.due = now + REDRAW;
        self.say(&match total.filter(|&total| total >= done.max(1)) {
            Some(total) => {
                let bar = "#".repeat((BAR_WIDTH * done / total) as usize);
                format!("[{bar:.<0$}] {done} of {total} {unit}", BAR_WIDTH as usize)
            }
            None => format!("{done} {unit}"),
        });
    }

    /// Shows `line` at once.
    pub fn say(&mut self, line: &str) {
        if !io::stderr().is_terminal() {
            return;
        }
        _ = io::stderr().write_all(format!("\r{line:<0$}\r", self.drawn).as_bytes());
        self.drawn = line.len();
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.drawn > 0 {
            self.say("");
        }
    }
}

/// A reader that shows how far it has come, once it has taken a second.
pub struct Watched<R> {
    reader: R,
    length: Option<u64>,
    read: u64,
    status: StatusLine,
}

impl<R> Watched<R> {
    pub fn new(reader: R, length: Option<u64>) -> Self {
        Self { reader, length, read: 0, status: StatusLine::after(Duration::from_secs(1)) }
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer)?;
        self.read += read as u64;
        self.status.show(self.read >> 20, self.length.map(|length| length >> 20), "MiB read");
        Ok(read)
    }
}
