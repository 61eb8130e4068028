//! The time and the memory that a run may take.

use std::time::Duration;

/// The bytes in a megabyte, as judges count them.
pub const MEGABYTE: u64 = 1 << 20;

/// The time and the memory that a run may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// See [`Limits::charged`].
    pub time: Duration,
    /// The peak resident memory of any one process.
    pub megabytes: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), megabytes }
    }

    /// The wall time past which a run is too slow, however little of it the program had a core.
    pub(crate) fn longest_wait(self) -> Duration {
        3 * self.time + Duration::from_secs(1)
    }

    /// The time that counts against the limit. Neither a busy machine nor a runtime's own threads
    /// are the program's fault, so it is the less of the two.
    pub fn charged(self, wall: Duration, cpu: Duration) -> Duration {
        if wall > self.longest_wait() { wall } else { wall.min(cpu) }
    }
}

#[test]
fn a_run_is_too_slow_only_by_both_clocks_or_after_a_long_wait() {
    let charged = |[wall, cpu]: [u64; 2]| {
        Limits::new(2, 1).charged(Duration::from_secs(wall), Duration::from_secs(cpu)).as_secs()
    };
    assert_eq!([[7, 1], [1, 5], [4, 3], [8, 1]].map(charged), [1, 1, 3, 8]);
}
