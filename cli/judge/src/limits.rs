//! The time and the memory that a run may take.

use std::time::Duration;

/// The bytes in a megabyte, as judges count them.
pub const MEGABYTE: u64 = 1 << 20;

/// The time and the memory that a run may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Wall time.
    pub time: Duration,
    /// The peak resident memory of any one process.
    pub megabytes: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), megabytes }
    }
}
