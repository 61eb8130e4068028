//! Asks a Unix system how many bytes a process and its descendants hold.

use std::fs;
use std::process::Command;
use std::time::Duration;

const HAS_PROC: bool = cfg!(target_os = "linux");

/// How long to wait before the next look at a process of this age. Starting `ps` is slow.
pub fn pause(age: Duration) -> Duration {
    let [shortest, longest] = if HAS_PROC { [1, 10] } else { [50, 50] }.map(Duration::from_millis);
    (age / 8).clamp(shortest, longest)
}

/// The most that the process or any one of its descendants is seen to have held.
pub fn so_far(pid: &str) -> Option<u64> {
    if !HAS_PROC {
        let listed = Command::new("ps").args(["-o", "rss=", "-p", pid]).output().ok()?;
        return bytes(&String::from_utf8_lossy(&listed.stdout));
    }
    let [theirs, ours] = [status(pid), status("self")];
    // For a moment after it starts, a child still shows the memory of its parent.
    if field(&theirs, "VmPeak:") == field(&ours, "VmPeak:") {
        return None;
    }
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children = lists.filter_map(|list| list.split_whitespace().filter_map(so_far).max());
    children.chain(field(&theirs, "VmHWM:")).max()
}

/// The peak that the system reports for a child that has ended, if it is the child's own.
///
/// Linux starts a child's peak at that of its parent, so a lower one is hidden.
pub fn at_the_end(reported: u64) -> Option<u64> {
    (reported > field(&status("self"), "VmHWM:").unwrap_or(0)).then_some(reported)
}

fn status(pid: &str) -> String {
    // The name of a process need not be UTF-8.
    String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/status")).unwrap_or_default()).into()
}

fn field(status: &str, name: &str) -> Option<u64> {
    bytes(status.lines().find_map(|line| line.strip_prefix(name))?)
}

fn bytes(kilobytes: &str) -> Option<u64> {
    Some(kilobytes.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
