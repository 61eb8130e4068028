//! Shows progress on standard error, if that is a terminal.

use std::fs::Metadata;
use std::io::{self, IsTerminal, Write};
use std::mem;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use polysum_grid::lock;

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

    /// Shows `line` for good, and goes on below it.
    pub fn keep(&mut self, line: &str) {
        self.say(line);
        if mem::take(&mut self.drawn) > 0 {
            _ = writeln!(io::stderr());
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.drawn > 0 {
            self.say("");
        }
    }
}

/// Shows how much of a file has been read, once that has taken a second.
pub struct ReadProgress {
    length: Option<u64>,
    /// The bytes read so far, by all threads.
    state: Mutex<(u64, StatusLine)>,
}

impl ReadProgress {
    pub fn of(metadata: Option<Metadata>) -> Self {
        let length = metadata.filter(Metadata::is_file).map(|metadata| metadata.len());
        Self { length, state: Mutex::new((0, StatusLine::after(Duration::from_secs(1)))) }
    }

    pub fn advance(&self, bytes: usize) {
        let (read, status) = &mut *lock(&self.state);
        *read += bytes as u64;
        status.show(*read >> 20, self.length.map(|length| length >> 20), "MiB read");
    }
}
