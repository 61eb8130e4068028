//! A process and its descendants, as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};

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
}

impl Drop for Group {
    fn drop(&mut self) {
        // It fails if all have ended already.
        _ = kill_process_group(self.0, Signal::KILL);
        #[cfg(target_os = "linux")]
        super::orphans::family().bury(self.0);
    }
}
