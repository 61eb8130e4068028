//! Peels the outer rows and columns of a table that may be labels or totals, though they are numbers.
//!
//! [`Onion::peel`] works inwards from all four sides, and tries the [`RULES`] on each line.

mod far;
mod outer;
mod rules;

use std::ops::Range;

use super::sample::{Axis, Sample};
use super::signs::Signed;
use outer::Outer;
pub(super) use rules::Doubt;
use rules::{RULES, Rule, Strength};

/// The most lines that are peeled from one side.
pub(super) const DEEPEST: usize = 8;

#[derive(Clone, Copy)]
struct Side {
    axis: Axis,
    is_first: bool,
}

const SIDES: [Side; 4] = [
    Side { axis: Axis::Rows, is_first: true },
    Side { axis: Axis::Columns, is_first: true },
    Side { axis: Axis::Rows, is_first: false },
    Side { axis: Axis::Columns, is_first: false },
];

/// What the text around the numbers, and the caller, say about a table.
#[derive(Clone, Default)]
pub(super) struct Clues {
    /// Whether the first row, and the first column, is data by the caller's word.
    pub is_trusted: [bool; 2],
    /// Whether the separator is a tab, a semicolon or a comma. Contests put spaces in their grids.
    pub is_delimited: bool,
    /// Whether the text has nothing where the first row meets the first column.
    pub has_empty_corner: bool,
    /// Where the cells have a `%` or a currency sign.
    pub signed: Option<Signed>,
    /// What [`Sample::omitted`] gives.
    pub omitted: [Option<Vec<f64>>; 2],
}

/// A table, and the rectangle of it that has not been peeled.
#[derive(Clone)]
pub(super) struct Onion<'a> {
    sample: &'a Sample<'a>,
    clues: &'a Clues,
    pub kept: [Range<usize>; 2],
    /// What would be left if only the strongly doubted lines were peeled, and any outside those.
    pub without_strong: [Range<usize>; 2],
}

/// A line that has been peeled.
pub(super) struct Peeled {
    pub axis: Axis,
    pub position: usize,
    pub doubt: Doubt,
}

impl<'a> Onion<'a> {
    pub fn new(sample: &'a Sample, clues: &'a Clues) -> Self {
        Self { sample, clues, kept: sample.whole(), without_strong: sample.whole() }
    }

    /// Peels doubtful lines until none is left.
    pub fn peel(&mut self) -> Vec<Peeled> {
        let mut peeled = Vec::new();
        // A weakly doubted line may be data, and so be needed to show that another is a total.
        while let Some((strength, side, depth, doubt)) =
            [Strength::Strong, Strength::Weak].into_iter().find_map(|it| self.next_doubt(it))
        {
            peeled.push(Peeled { axis: side.axis, position: self.position(side, depth), doubt });
            self.cut(side, depth + 1);
            if strength == Strength::Strong {
                let (kept, strong) =
                    (self.kept(side.axis), &mut self.without_strong[side.axis as usize]);
                if side.is_first { strong.start = kept.start } else { strong.end = kept.end }
            }
        }
        peeled
    }

    /// A line for which a rule of this strength holds, by its side and the number of lines outside it.
    fn next_doubt(&self, strength: Strength) -> Option<(Strength, Side, usize, Doubt)> {
        let far_depths = if strength == Strength::Weak { self.far_depths() } else { [0; 4] };
        SIDES.into_iter().zip(far_depths).find_map(|(side, far)| {
            (0..self.room(side)).find_map(|depth| {
                let applies =
                    |rule: &&Rule| rule.strength == strength && rule.looks_at(side, depth);
                RULES.iter().find(applies)?;
                let line = Outer::new(self, side, depth, depth < far);
                let doubt = RULES.iter().filter(applies).find_map(|rule| (rule.test)(&line))?;
                Some((strength, side, depth, doubt))
            })
        })
    }

    /// How many more lines may be peeled from a side. One line is always left.
    fn room(&self, side: Side) -> usize {
        let (kept, whole) = (self.kept(side.axis), &self.sample.whole()[side.axis as usize]);
        let peeled = if side.is_first { kept.start } else { whole.end - kept.end };
        let is_trusted = side.is_first && self.clues.is_trusted[side.axis as usize];
        if is_trusted { 0 } else { (DEEPEST - peeled).min(kept.len() - 1) }
    }

    fn cut(&mut self, side: Side, lines: usize) {
        let kept = &mut self.kept[side.axis as usize];
        if side.is_first { kept.start += lines } else { kept.end -= lines }
    }

    fn kept(&self, axis: Axis) -> Range<usize> {
        self.kept[axis as usize].clone()
    }

    fn position(&self, side: Side, depth: usize) -> usize {
        let kept = self.kept(side.axis);
        if side.is_first { kept.start + depth } else { kept.end - 1 - depth }
    }

    /// The kept cells of a row or column, with NaN for a hole.
    fn line(&self, axis: Axis, position: usize) -> Vec<f64> {
        self.sample.line(axis, position, self.kept(axis.other()))
    }
}
