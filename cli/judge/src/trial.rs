//! One run of a program on one grid, and what came of it.

use std::cmp::Ordering;
use std::time::Duration;

use crate::limits::Limits;
use crate::process::{End, Execution, abridge};

/// What a runtime prints when its heap has reached the size that it may have.
const FULL_HEAP: [&str; 2] =
    ["java.lang.OutOfMemoryError: Java heap space", "JavaScript heap out of memory"];

/// What the judge makes of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It printed the right answer in time, for every case.
    Accepted,
    /// It printed something else.
    WrongAnswer,
    /// It ended with a status other than 0.
    RuntimeError,
    /// It took too long, also when it ran alone.
    TimeLimit,
    /// It held too much memory.
    MemoryLimit,
    /// It printed far too much.
    OutputLimit,
}

/// A verdict that tells the kinds of wrong answer apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    TooSmall,
    TooLarge,
    /// The output is not one plain integer.
    Garbled,
    Crashed,
    /// It printed the right answer, but not in time.
    Late,
    TimedOut,
    OutOfMemory,
    Flooded,
}

impl Outcome {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Right => Verdict::Accepted,
            Self::TooSmall | Self::TooLarge | Self::Garbled => Verdict::WrongAnswer,
            Self::Crashed => Verdict::RuntimeError,
            Self::Late | Self::TimedOut => Verdict::TimeLimit,
            Self::OutOfMemory => Verdict::MemoryLimit,
            Self::Flooded => Verdict::OutputLimit,
        }
    }

    /// Whether the run took too much time or memory, which makes it costly to repeat.
    pub fn is_costly(self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

/// A run, compared with the right answer. Long texts have lost their middle.
#[derive(Clone, Debug)]
pub struct Trial {
    pub outcome: Outcome,
    pub expected: i64,
    pub stdout: String,
    pub stderr: String,
    pub end: End,
    pub time: Duration,
    pub megabytes: Option<u64>,
    /// The name of a file that the program left in its folder.
    pub written: Option<String>,
}

impl Trial {
    pub fn new(run: Execution, expected: i64, limits: Limits) -> Self {
        let Execution { end, time, cpu_time, megabytes, mut stdout, stderr } = run;
        let time = limits.charged(time, cpu_time);
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        let full = FULL_HEAP.iter().any(|words| stderr.contains(words));
        let outcome = match end {
            End::TimedOut => Outcome::TimedOut,
            End::OutOfMemory => Outcome::OutOfMemory,
            End::Flooded => Outcome::Flooded,
            End::Exited(status) if !status.success() && full => Outcome::OutOfMemory,
            End::Exited(status) if !status.success() => Outcome::Crashed,
            End::Exited(_) => match number(&stdout).map(|got| got.cmp(&expected.into())) {
                None => Outcome::Garbled,
                Some(Ordering::Less) => Outcome::TooSmall,
                Some(Ordering::Greater) => Outcome::TooLarge,
                Some(Ordering::Equal) if time > limits.time => Outcome::Late,
                Some(Ordering::Equal) => Outcome::Right,
            },
        };
        abridge(&mut stdout);
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        Self { outcome, expected, stdout, stderr, end, time, megabytes, written: None }
    }

    /// The answer that the program gave.
    pub fn got(&self) -> Option<i128> {
        number(self.stdout.as_bytes())
    }
}

/// Judges compare text, so `+19` and `019` are not 19.
fn number(output: &[u8]) -> Option<i128> {
    let text = str::from_utf8(output.trim_ascii()).ok()?;
    text.parse().ok().filter(|number: &i128| number.to_string() == text)
}
