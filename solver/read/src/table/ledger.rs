//! Checks that the lines named as totals add up, while a table of any length streams past.
//!
//! A total adds up if it is the sum of all the other lines, or of a run of lines right before or
//! after it. The run is short, or it ends at another total or at the table's edge.

use std::collections::VecDeque;
use std::ops::Range;

use crate::question::series;
use crate::sources::Total;

/// How many of a line's first cells are added up.
pub(super) const PLACES: usize = 32;
/// How many lines a short run has, and how many totals a long one may pass.
pub(super) const MOST_PARTS: usize = 32;
/// How many lines at the start need not be among the parts.
const MOST_LABELS: usize = 2;

#[derive(Default)]
pub(super) struct Ledger {
    running: Running,
    /// The running sums before each of the first lines, which may be numeric labels and so no parts.
    starts: Vec<Running>,
    /// The same before each of the latest lines.
    before_lines: VecDeque<Running>,
    /// The same before each of the latest totals.
    before_totals: VecDeque<Running>,
    /// The totals that lines still to come may prove.
    open: VecDeque<Claim>,
    /// The totals that are given up on.
    failed: Vec<Claim>,
}

/// A total that is yet to be proved.
pub(super) struct Claim {
    pub total: Total,
    /// The rows or columns of the grid that come before it.
    pub position: usize,
    before: Running,
}

/// The sums, place by place, of the lines so far that have a number.
#[derive(Clone, Copy, Default)]
struct Running {
    lines: usize,
    sums: [f64; PLACES],
    magnitudes: [f64; PLACES],
}

impl Ledger {
    /// Takes some lines of data. `cells` gives those of a line, with NaN for a hole.
    pub fn add_lines<C: Iterator<Item = f64>>(
        &mut self,
        lines: Range<usize>,
        cells: impl Fn(usize) -> C,
    ) {
        for line in lines.clone() {
            if self.starts.len() == self.running.lines && self.starts.len() <= MOST_LABELS {
                self.starts.push(self.running);
            }
            if line + MOST_PARTS >= lines.end {
                remember(&mut self.before_lines, self.running);
            }
            self.running.add(cells(line));
            let running = &self.running;
            let is_near = |claim: &Claim| running.lines - claim.before.lines <= MOST_PARTS;
            if self.open.back().is_some_and(is_near) {
                self.open.retain(|claim| {
                    let is_run = is_near(claim) && running.lines - claim.before.lines > 1;
                    !(is_run && claim.is_sum_between(&claim.before, running))
                });
            }
        }
    }

    /// Takes a total, which follows so many rows or columns of the grid.
    pub fn add_total(&mut self, total: Total, position: usize) {
        let now = self.running;
        self.open.retain(|claim| !claim.is_sum_between(&claim.before, &now));
        let claim = Claim { total, position, before: now };
        let short_runs = self.before_lines.iter().rev().filter(|start| now.lines - start.lines > 1);
        let adds_up = (self.before_totals.iter().rev().chain(&self.starts).chain(short_runs))
            .any(|start| claim.is_sum_between(start, &now));
        let is_first = claim.total.is_own_label && now.lines == 0;
        if !is_first && !adds_up {
            let given_up = remember(&mut self.open, claim);
            self.failed.extend(given_up.filter(|_| self.failed.len() < MOST_PARTS));
        }
        remember(&mut self.before_totals, now);
    }

    /// The totals that are proved neither by their sums, nor by their names and no data beyond them.
    pub fn unproved(&self) -> impl Iterator<Item = &Claim> {
        self.failed.iter().chain(&self.open).filter(|claim| {
            let is_last = claim.total.is_own_label && claim.before.lines == self.running.lines;
            let adds_up = |start| claim.is_sum_between(start, &self.running);
            !(is_last || adds_up(&claim.before) || self.starts.iter().any(adds_up))
        })
    }

    /// The sum of all the lines in each of the first places.
    pub fn sums(&self) -> &[f64] {
        &self.running.sums
    }
}

impl Claim {
    fn is_sum_between(&self, start: &Running, end: &Running) -> bool {
        let numbers = self.total.cells.iter().enumerate().filter(|(_, cell)| !cell.is_nan());
        let mut misses = numbers.clone().filter(|&(place, &total)| {
            let sum = end.sums[place] - start.sums[place];
            !series::is_near_sum(total, sum, end.magnitudes[place] - start.magnitudes[place])
        });
        misses.nth(series::spare(numbers.count())).is_none()
    }
}

impl Running {
    fn add(&mut self, cells: impl Iterator<Item = f64>) {
        let mut has_number = false;
        for ((sum, magnitude), cell) in self.sums.iter_mut().zip(&mut self.magnitudes).zip(cells) {
            has_number |= !cell.is_nan();
            let cell = if cell.is_nan() { 0.0 } else { cell };
            (*sum, *magnitude) = (*sum + cell, *magnitude + cell.abs());
        }
        self.lines += usize::from(has_number);
    }
}

/// Adds to the latest few, and returns the one that has to make room.
fn remember<T>(latest: &mut VecDeque<T>, item: T) -> Option<T> {
    latest.push_back(item);
    (latest.len() > MOST_PARTS).then(|| latest.pop_front()).flatten()
}
