//! A process and its descendants, as a job object.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::process::{Child, Command};
use std::time::Duration;

use wait4::{ResUse, Wait4};
use win32job::{ExtendedLimitInfo, Job};

/// Kills its processes when it is dropped, or when the judge dies.
pub struct Group {
    _job: Job,
    leader: OwnedHandle,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let mut child = command.spawn()?;
        // A process that has ended already cannot join, and need not.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        let leader = child.as_handle().try_clone_to_owned()?;
        Ok((child, Self { _job: job, leader }))
    }

    /// The peak so far, in bytes.
    pub fn memory(&self) -> Option<u64> {
        peak(&self.leader)
    }

    /// How long to wait between two calls of [`Self::memory`].
    pub fn pause(_age: Duration) -> Duration {
        Duration::from_millis(10)
    }
}

/// Returns what the system reports of the child, and its peak in bytes.
pub fn wait(mut child: Child) -> io::Result<(ResUse, Option<u64>)> {
    Ok((child.wait4()?, peak(&child)))
}

/// Does nothing: on Windows, the linker fixes the size of a program's stack.
pub fn allow_stack(_megabytes: u64) {}

fn peak(process: &impl AsRawHandle) -> Option<u64> {
    let counters = win32job::utils::get_process_memory_info(process.as_raw_handle() as isize);
    Some(counters.ok()?.peak_working_set_size as u64)
}
