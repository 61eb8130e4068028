//! Runs a command once, in bounded time and memory, and ends all that it started.

#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod group;
#[cfg(target_os = "linux")]
mod orphans;

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Context, Result};
use crate::signal;
use group::Group;

/// A program that prints more than this is stopped.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// What is kept of each end of a long text.
const KEPT_BYTES: usize = 4096;
/// How soon a signal is noticed. All else wakes the judge at once.
const TICK: Duration = Duration::from_millis(50);
/// The wait for pipes that a process outside the group may hold open.
const LINGER: Duration = Duration::from_secs(2);

/// What a command did.
pub struct Run {
    pub end: End,
    pub time: Duration,
    pub stdout: Vec<u8>,
    /// Its two ends, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exited(io::Result<ExitStatus>, Duration),
}

/// Makes this process answer for all its descendants, also when it is told to stop.
pub fn supervise() -> Result<()> {
    #[cfg(target_os = "linux")]
    orphans::adopt();
    signal::listen()
}

/// A command that has started.
pub struct Process {
    group: Group,
    events: Receiver<Event>,
    started: Instant,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let (mut child, group) =
            Group::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let started = Instant::now();
        // The bound makes a flood wait in its pipe.
        let (sender, events) = mpsc::sync_channel(4);
        forward(child.stdout.take(), Event::Stdout, sender.clone())?;
        forward(child.stderr.take(), Event::Stderr, sender.clone())?;
        thread::Builder::new()
            .spawn(move || _ = sender.send(Event::Exited(child.wait(), started.elapsed())))?;
        Ok(Self { group, events, started })
    }

    pub fn finish(self, limit: Duration) -> Result<Run> {
        let Self { group, events, started } = self;
        let mut run = Run { end: End::TimedOut, time: limit, stdout: vec![], stderr: vec![] };
        let mut group = Some(group);
        let mut deadline = started + limit;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            signal::check()?;
            match events.recv_timeout(left.min(TICK)) {
                Ok(Event::Stdout(bytes)) => run.stdout.extend(bytes),
                Ok(Event::Stderr(bytes)) => {
                    run.stderr.extend(bytes);
                    abridge(&mut run.stderr);
                }
                Ok(Event::Exited(status, time)) => {
                    run.end = End::Exited(status.context("cannot wait for the program")?);
                    run.time = time;
                    // This closes the pipes, which may still hold output.
                    drop(group.take());
                    deadline = Instant::now() + LINGER;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if run.stdout.len() > MAX_OUTPUT_BYTES {
                return Ok(Run { end: End::Flooded, time: started.elapsed(), ..run });
            }
        }
        Ok(run)
    }
}

/// Reads a pipe on a thread that nobody waits for.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let read = move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(event(buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// Cuts the middle out of a long text.
pub fn abridge(text: &mut Vec<u8>) {
    if text.len() > 2 * KEPT_BYTES {
        text.splice(KEPT_BYTES..text.len() - KEPT_BYTES, "\n…\n".bytes());
    }
}
