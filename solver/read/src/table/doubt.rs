//! Finds the outer rows and columns of a table that may be labels or totals, though they are numbers.
//!
//! [`Onion::peel`] works inwards from all four sides, and [`Onion::doubt`] judges each line.

use std::ops::Range;

use polysum_grid::error::quoted;

use crate::question::markers::Convention;
use crate::question::names::Naming;
use crate::question::series::{self, Span, numbers};

/// The most lines that are peeled from one side.
const DEEPEST: usize = 8;
/// The most lines that a subtotal is looked for over.
const MOST_PARTS: usize = 32;
/// About so many lines stand for the rest, where a line is only compared with them.
const SAMPLED_LINES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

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

/// Why a line may not be data.
pub(super) struct Doubt {
    /// What follows "row 1" or "column A" in a question.
    pub evidence: String,
    /// Whether it is so likely labels that it is asked about whatever a result covers, since every
    /// position in the result would be off by one.
    pub is_pressing: bool,
}

/// A table, and the rectangle of it that has not been peeled.
#[derive(Clone)]
pub(super) struct Onion<'a> {
    /// The rows, with NaN for a hole.
    pub cells: &'a [Vec<f64>],
    /// The name of each row and of each column, or none at all.
    pub names: [&'a [&'a str]; 2],
    pub kept: [Range<usize>; 2],
    /// Whether the first row, and the first column, is data by the caller's word.
    pub is_trusted: [bool; 2],
    /// Whether the separator is a tab, a semicolon or a comma. Contests put spaces in their grids.
    pub is_delimited: bool,
    /// Whether the text has nothing where the first row meets the first column.
    pub has_empty_corner: bool,
}

impl Onion<'_> {
    /// Peels doubtful lines until none is left. Returns each one's axis and position, and the doubt.
    pub fn peel(&mut self) -> Vec<(Axis, usize, Doubt)> {
        let (whole, mut peeled) = (self.kept.clone(), Vec::new());
        loop {
            let far = self.far_depths(&whole);
            let found = SIDES.into_iter().zip(far).find_map(|(side, far)| {
                let mut depths = 0..self.room(side, &whole).min(if side.is_first { 1 } else { 3 });
                depths.find_map(|depth| Some((side, depth, self.doubt(side, depth, depth < far)?)))
            });
            let Some((side, depth, doubt)) = found else { return peeled };
            peeled.push((side.axis, self.position(side, depth), doubt));
            self.cut(side, depth + 1);
        }
    }

    /// The kept lines of a labelled table that are the sum of those right before or after them,
    /// or of the first few.
    pub fn subtotals(&self) -> Vec<(Axis, usize)> {
        let (mut found, is_labelled) = (Vec::new(), self.names.iter().any(|it| !it.is_empty()));
        for axis in [Axis::Rows, Axis::Columns].into_iter().filter(|_| is_labelled) {
            let kept = self.kept[axis as usize].clone();
            let lines: Vec<_> = kept.clone().map(|position| self.line_at(axis, position)).collect();
            for (place, position) in kept.enumerate() {
                let (before, after) = (lines[..place].iter(), lines[place + 1..].iter());
                let parts: [Vec<_>; 3] = [
                    before.clone().rev().take(MOST_PARTS).collect(),
                    before.take(MOST_PARTS).collect(),
                    after.take(MOST_PARTS).collect(),
                ];
                if parts.iter().any(|parts| series::is_subtotal(&lines[place], parts)) {
                    found.push((axis, position));
                }
            }
        }
        found
    }

    /// Says why the line that lies `depth` lines inside a side is doubtful, if it is.
    fn doubt(&self, side: Side, depth: usize, is_far: bool) -> Option<Doubt> {
        let doubt =
            |evidence: &str, is_pressing| Some(Doubt { evidence: evidence.into(), is_pressing });
        let (cells, inside) =
            (self.line(side, depth), depth + 1..self.kept[side.axis as usize].len());
        let across = &|place| inside.clone().map(|depth| self.cell(side, depth, place)).collect();
        if 2 * depth < inside.len() && series::is_sum(&cells, across) {
            return doubt("is the sum of the others", false);
        } else if depth > 0 {
            // Only a total takes the lines outside it along, such as its share and its rank.
            return None;
        }
        let sampled = inside.clone().skip(2).step_by(inside.len() / SAMPLED_LINES + 1);
        let others: Vec<_> =
            inside.clone().take(2).chain(sampled).map(|it| self.line(side, it)).collect();
        let (own, neighbour) = (numbers(cells.iter().copied()), numbers(others[0].iter().copied()));
        let start =
            own.iter().take(3).fold(String::new(), |text, it| format!("{text}{it}, ")) + "…";
        let (name, other_names) = self.names_from(side);
        let is_edge = side.is_first && self.position(side, 0) == 0;
        // The name of a first line that has no labels outside it is the table's corner. Such a line
        // is often an axis, so fewer numbers will do.
        let outer_labels = self.names[side.axis as usize ^ 1];
        let is_outermost = is_edge && outer_labels.is_empty();
        let is_long = |least: usize, beside_corner: usize| {
            side.is_first
                && own.len() >= if is_outermost && name.is_some() { beside_corner } else { least }
        };
        // Where two axes meet, the corner may hold any number.
        let is_even = |skip: usize| {
            series::is_even(&own[skip..])
                && !series::is_even(neighbour.get(skip..).unwrap_or_default())
        };
        let counts = (is_outermost && self.is_delimited && series::counts_from(0, &own))
            || (is_long(5, 3 - side.axis as usize)
                && name.is_some()
                && series::counts_from(1, &own)
                && !series::counts_up(&neighbour))
            || (is_long(if self.is_delimited { 2 } else { 5 }, 2) && series::counts_years(&own))
            || (own.len() >= if name.is_some() { 3 } else { 5 }
                && series::are_years(&own)
                && !series::are_years(&neighbour));
        let oddity = name.and_then(|name| {
            let oddity = Naming::of(&other_names).oddity_at_edge(name)?;
            Some(if name.is_empty() {
                oddity.into()
            } else {
                format!("({}) {oddity}", quoted(name))
            })
        });
        // A labelled table may be sorted by its first column, so there the order alone says nothing.
        let is_apart = || {
            (is_outermost && own.len() > 7 && !series::is_ordered(&neighbour))
                || (others.len() > 1
                    && distance(&cells, &others[0]) > 2.0 * distance(&others[0], &others[1]))
        };

        // The last cell of each line may lie in another margin, which would hide this one.
        let inner = || numbers(others.iter().flat_map(|line| &line[..line.len() - 1]).copied());

        if counts {
            doubt(&format!("goes {start}"), side.is_first)
        } else if is_edge && self.has_empty_corner && self.has_ordered_edge() {
            doubt("stands beside an empty corner", true)
        } else if let Some(oddity) = oddity {
            doubt(&oddity, is_outermost || (is_edge && name == Some("")))
        } else if is_far {
            doubt("lies far beyond the rest", false)
        } else if ((is_long(4, 3) || own.len() > 4) && is_even(0)) || (own.len() > 5 && is_even(1))
        {
            doubt(&format!("goes {start} in even steps"), false)
        } else if is_long(7, 4) && series::is_ordered(&own) && is_apart() {
            doubt(&format!("is in order ({start}) and unlike its neighbour"), false)
        } else if matches!(outer_labels, [one, next, ..] if one == next) && series::cycles(&own) {
            doubt(&format!("goes {start} and starts again"), false)
        } else if !side.is_first && series::is_mean(&cells, across) {
            doubt("is the mean of the others", false)
        } else if differs_in_fractions(&own, &numbers(others.concat()))
            || (!series::are_whole(&own) && differs_in_fractions(&own, &inner()))
        {
            doubt("differs from the rest in having whole numbers or fractions", false)
        } else if side.axis == Axis::Rows
            && name.is_some()
            && own.len() == 1
            && !cells[0].is_nan()
            && neighbour.len() > 2
        {
            doubt("has only one number, like a title", false)
        } else {
            None
        }
    }

    /// How many lines on each side lie far beyond the rest. Far lines would hide one another, so the
    /// rest starts as the middle of the table, and takes in each line that is not far from it.
    fn far_depths(&self, whole: &[Range<usize>; 2]) -> [usize; 4] {
        let mut depths = SIDES.map(|side| {
            let length = self.kept[side.axis as usize].len();
            (length / 3).max(usize::from(side.is_first)).min(self.room(side, whole))
        });
        loop {
            let mut rest = self.clone();
            SIDES.into_iter().zip(depths).for_each(|(side, depth)| rest.cut(side, depth));
            let (span, count) = rest.plain_numbers();
            let is_far = |side: Side, depth: usize| {
                let position = self.position(side, depth);
                let is_named = !self.names[side.axis as usize].is_empty();
                let all = Self { kept: whole.clone(), ..*self }.line_at(side.axis, position);
                let is_long = numbers(all).len() >= if is_named { 3 } else { 4 };
                let mut beside = numbers(rest.line_at(side.axis, position));
                beside.retain(|&it| {
                    !(Convention::Table.marker(it).is_some() && span.is_far_from(it))
                });
                let far = beside.iter().filter(|&&number| span.is_far_from(number)).count();
                // A total of many cells of both signs is sometimes near zero, so most is enough.
                let is_most = count > 500 && span.low < 0.0 && 2 * far > beside.len();
                is_long && far > 0 && span.scale() > 0.0 && (far == beside.len() || is_most)
            };
            let before = depths;
            for (side, depth) in SIDES.into_iter().zip(&mut depths) {
                *depth = (0..*depth).take_while(|&depth| is_far(side, depth)).count();
            }
            if depths == before {
                // A small pit in the middle does not make all that surrounds it far.
                let is_most = |axis: usize| 2 * rest.kept[axis].len() >= self.kept[axis].len();
                return if is_most(0) && is_most(1) { depths } else { [0; 4] };
            }
        }
    }

    /// The span of the numbers that are kept, but for those that may mark missing cells, and about how
    /// many they are.
    pub fn plain_numbers(&self) -> (Span, usize) {
        let (mut span, mut count) = (Span::default(), 0);
        for &cell in self.kept[0].clone().flat_map(|row| &self.cells[row][self.kept[1].clone()]) {
            if (span.low..=span.high).contains(&cell) {
                count += 1;
            } else if !cell.is_nan() && Convention::Table.marker(cell).is_none() {
                (span, count) = (span.with(cell), count + 1);
            }
        }
        (span, count)
    }

    /// Whether the table's first row or first column has three or more numbers, in order. Two will do
    /// if both are in order.
    fn has_ordered_edge(&self) -> bool {
        let edges =
            [self.cells[0].clone(), self.cells.iter().map(|row| row[0]).collect()].map(numbers);
        let ordered = edges.iter().filter(|edge| series::is_ordered(edge));
        ordered.map(Vec::len).sum::<usize>() > 2
    }

    /// How many more lines may be peeled from a side. One line is always left.
    fn room(&self, side: Side, whole: &[Range<usize>; 2]) -> usize {
        let (kept, whole) = (&self.kept[side.axis as usize], &whole[side.axis as usize]);
        let peeled = if side.is_first { kept.start } else { whole.end - kept.end };
        let is_trusted = side.is_first && self.is_trusted[side.axis as usize];
        if is_trusted { 0 } else { (DEEPEST - peeled).min(kept.len() - 1) }
    }

    fn cut(&mut self, side: Side, lines: usize) {
        let kept = &mut self.kept[side.axis as usize];
        if side.is_first { kept.start += lines } else { kept.end -= lines }
    }

    fn position(&self, side: Side, depth: usize) -> usize {
        let kept = &self.kept[side.axis as usize];
        if side.is_first { kept.start + depth } else { kept.end - 1 - depth }
    }

    fn line(&self, side: Side, depth: usize) -> Vec<f64> {
        self.line_at(side.axis, self.position(side, depth))
    }

    fn line_at(&self, axis: Axis, position: usize) -> Vec<f64> {
        match axis {
            Axis::Rows => self.cells[position][self.kept[1].clone()].to_vec(),
            Axis::Columns => self.kept[0].clone().map(|row| self.cells[row][position]).collect(),
        }
    }

    /// The cell in one place of [`Self::line`].
    fn cell(&self, side: Side, depth: usize, place: usize) -> f64 {
        match side.axis {
            Axis::Rows => self.cells[self.position(side, depth)][self.kept[1].start + place],
            Axis::Columns => self.cells[self.kept[0].start + place][self.position(side, depth)],
        }
    }

    /// The name of a side's outermost line, and those of the lines inside it.
    fn names_from(&self, side: Side) -> (Option<&str>, Vec<&str>) {
        let (names, length) = (self.names[side.axis as usize], self.kept[side.axis as usize].len());
        let mut names =
            (0..length).filter_map(|depth| names.get(self.position(side, depth)).copied());
        (names.next(), names.collect())
    }
}

/// The mean difference between two lines, where both have numbers.
fn distance(one: &[f64], other: &[f64]) -> f64 {
    let differences = numbers(one.iter().zip(other).map(|(one, other)| (one - other).abs()));
    differences.iter().sum::<f64>() / differences.len() as f64
}

/// Whether a line has only whole numbers while over 70% of the rest have fractions, or the reverse.
/// Zeros are whole in any table, so they do not count.
fn differs_in_fractions(line: &[f64], rest: &[f64]) -> bool {
    let nonzero = |numbers: &[f64]| numbers.iter().filter(|&&number| number != 0.0).count();
    let has_fractions = |numbers: &[f64]| {
        10 * numbers.iter().filter(|number| number.fract() != 0.0).count() > 7 * nonzero(numbers)
    };
    let differ = |whole, other| series::are_whole(whole) && has_fractions(other);
    nonzero(line).min(nonzero(rest)) >= 5
        && series::distinct(line) > 1
        && (differ(line, rest) || differ(rest, line))
}
