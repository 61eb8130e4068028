//! Runs a command once, in bounded time and memory, and ends all that it started.

#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod group;
#[cfg(unix)]
mod memory;
#[cfg(target_os = "linux")]
mod orphans;

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::ResUse;

use crate::error::{Context, Result};
use crate::limits::{Limits, MEGABYTE};
use crate::signal;
use group::Group;
pub use group::allow_stack;

/// A program that prints more than this is stopped.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// What is kept of each end of a long text.
const KEPT_BYTES: usize = 4096;
/// The wait for pipes that a process outside the group may hold open.
const LINGER: Duration = Duration::from_secs(2);

/// What a command did.
pub struct Execution {
    pub end: End,
    pub time: Duration,
    /// Its time on all cores. For one that was stopped, that is taken to be the wall time.
    pub cpu_time: Duration,
    /// Its peak memory, if that was seen.
    pub megabytes: Option<u64>,
    pub stdout: Vec<u8>,
    /// Its two ends, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// What the system reports, the peak in bytes, and the time.
    Exited(io::Result<(ResUse, Option<u64>)>, Duration),
}

/// Makes this process answer for all its descendants, also when it is told to stop.
pub fn supervise() -> Result<()> {
    signal::listen()?;
    #[cfg(target_os = "linux")]
    orphans::adopt();
    Ok(())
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
            .spawn(move || _ = sender.send(Event::Exited(group::wait(child), started.elapsed())))?;
        Ok(Self { group, events, started })
    }

    /// Waits for the command to end, and stops it if it passes a limit.
    pub fn finish(self, limits: Limits) -> Result<Execution> {
        let Self { group, events, started } = self;
        let (mut stdout, mut stderr, mut peak) = (Vec::new(), Vec::new(), None);
        let megabytes = |peak: Option<u64>| peak.map(|bytes| bytes.div_ceil(MEGABYTE));
        let (mut group, mut exited) = (Some(group), None);
        let (mut deadline, mut next_look) = (limits.time, Duration::ZERO);
        let stopped = loop {
            signal::check()?;
            let age = started.elapsed();
            if age >= next_look {
                peak = peak.max(group.as_ref().and_then(Group::memory));
                next_look = age + Group::pause(age);
            }
            if megabytes(peak) > Some(limits.megabytes) {
                break End::OutOfMemory;
            } else if stdout.len() > MAX_OUTPUT_BYTES {
                break End::Flooded;
            } else if age >= deadline {
                break End::TimedOut;
            }
            match events.recv_timeout(next_look.min(deadline).saturating_sub(age)) {
                Ok(Event::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Event::Stderr(bytes)) => {
                    stderr.extend(bytes);
                    abridge(&mut stderr);
                }
                Ok(Event::Exited(waited, time)) => {
                    let (ResUse { status, rusage }, bytes) =
                        waited.context("cannot wait for the program")?;
                    (exited, peak) =
                        (Some((status, [time, rusage.utime + rusage.stime])), peak.max(bytes));
                    // This closes the pipes, which may still hold output.
                    drop(group.take());
                    deadline = started.elapsed() + LINGER;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break End::TimedOut,
            }
        };
        let (end, [time, cpu_time]) = match (stopped, exited) {
            // Only the wait for its pipes is over.
            (End::TimedOut, Some((status, times))) => (End::Exited(status), times),
            _ => (stopped, [started.elapsed(); 2]),
        };
        Ok(Execution { end, time, cpu_time, megabytes: megabytes(peak), stdout, stderr })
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
