//! A process and its descendants, as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Resource, Signal, getrlimit, kill_process_group, setrlimit};
use wait4::{ResUse, Wait4};

use super::memory;
use crate::limits::MEGABYTE;

/// Kills its processes when it is dropped.
pub struct Group(Pid);

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(target_os = "linux")]
        let mut family = super::orphans::family();
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        #[cfg(target_os = "linux")]
        family.spare(leader);
        Ok((child, Self(leader)))
    }

    /// The peak so far, in bytes.
    pub fn memory(&self) -> Option<u64> {
        memory::so_far(&self.0.as_raw_nonzero().to_string())
    }

    /// How long to wait between two calls of [`Self::memory`].
    pub fn pause(age: Duration) -> Duration {
        memory::pause(age)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // It fails if all have ended already.
        _ = kill_process_group(self.0, Signal::KILL);
        #[cfg(target_os = "linux")]
        super::orphans::family().bury(self.0);
    }
}

/// Returns what the system reports of the child, and its peak in bytes.
pub fn wait(mut child: Child) -> io::Result<(ResUse, Option<u64>)> {
    let ended = child.wait4()?;
    let peak = memory::at_the_end(ended.rusage.maxrss);
    Ok((ended, peak))
}

/// Lets the stack of every later child grow to this size, as far as the system allows.
pub fn allow_stack(megabytes: u64) {
    // Compilers need the usual 8 MB, and each thread of a program reserves the whole size.
    let bytes = megabytes.clamp(8, 2048) * MEGABYTE;
    let mut limit = getrlimit(Resource::Stack);
    limit.current = Some(limit.maximum.map_or(bytes, |most| most.min(bytes)));
    _ = setrlimit(Resource::Stack, limit);
}
