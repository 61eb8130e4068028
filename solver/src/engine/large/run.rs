//! Runs: consecutive cells of one row, counted from an anchor.

/// The columns `start..end` of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub row: i32,
    pub start: i32,
    pub end: i32,
}

pub(super) fn cells_in(runs: &[Run]) -> usize {
    runs.iter().map(|run| (run.end - run.start) as usize).sum()
}
