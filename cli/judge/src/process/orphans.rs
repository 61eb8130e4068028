//! Ends the processes that left their group. Linux hands them to a subreaper when their parents die.

use std::fs;
use std::sync::{Mutex, MutexGuard};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

static FAMILY: Mutex<Family> = Mutex::new(Family { adopting: false, spared: Vec::new() });

/// Tells orphans from the other children of this process.
pub struct Family {
    adopting: bool,
    /// The leaders of running groups, and the children that were there before the judge.
    spared: Vec<Pid>,
}

/// Hold this while starting a child, or it may be taken for an orphan.
pub fn family() -> MutexGuard<'static, Family> {
    polysum_grid::lock(&FAMILY)
}

pub fn adopt() {
    let mut family = family();
    if family.adopting {
        return;
    }
    // A shell can leave children of its own, as in `polysum judge … > >(tee log)`.
    family.spared.extend(children());
    family.adopting = process::set_child_subreaper(Some(process::getpid())).is_ok();
}

impl Family {
    pub fn spare(&mut self, leader: Pid) {
        self.spared.push(leader);
    }

    /// Kills what is left of a run.
    pub fn bury(&mut self, leader: Pid) {
        self.spared.retain(|&pid| pid != leader);
        // The leader's children become orphans only once it is dead. It may have left the group.
        let exited = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        if let Ok(None) = process::waitid(WaitId::Pid(leader), exited | WaitIdOptions::NOHANG)
            && process::kill_process(leader, Signal::KILL).is_ok()
        {
            _ = process::waitid(WaitId::Pid(leader), exited);
        }
        while self.adopting && self.kill_orphans() {}
    }

    /// Returns whether there were any, since their own children are next.
    fn kill_orphans(&self) -> bool {
        let mut orphans = children();
        orphans.retain(|&pid| {
            let running = process::getpgid(Some(pid)).is_ok_and(|id| self.spared.contains(&id));
            !running
                && !self.spared.contains(&pid)
                && process::kill_process(pid, Signal::KILL).is_ok()
        });
        for &pid in &orphans {
            _ = process::waitpid(Some(pid), WaitOptions::empty());
        }
        !orphans.is_empty()
    }
}

/// The children of the main thread, which is the one that receives orphans.
fn children() -> Vec<Pid> {
    let path = format!("/proc/self/task/{}/children", std::process::id());
    let list = fs::read_to_string(path).unwrap_or_default();
    list.split_whitespace().filter_map(|word| Pid::from_raw(word.parse().ok()?)).collect()
}
