//! The rules by which an outer line of numbers may not be data. `docs/formats.md` has a table of
//! them, under the same names and in the same order.

use polysum_grid::error::quoted;

use super::Side;
use super::outer::{Least, Outer};
use crate::question::names::Naming;
use crate::question::series::{self, numbers};
use crate::table::sample::Axis;

/// The first rule that holds for a line gives the evidence.
pub(super) const RULES: [Rule; 14] = [
    // A total takes up to two lines outside it along, such as its share and its rank.
    Rule { depth: 3, ..strong(sum) },
    strong(count),
    strong(years),
    strong(corner),
    strong(name),
    strong(sign),
    strong(cycle),
    strong(mean),
    strong(title),
    weak(far),
    weak(even),
    weak(order),
    weak(constant),
    weak(fractions),
];

pub(super) struct Rule {
    pub test: fn(&Outer) -> Option<Doubt>,
    pub strength: Strength,
    /// How many lines it is tried on, from the bottom or the right. Elsewhere that is one.
    depth: usize,
}

/// A strong rule is seldom wrong about a line, and a weak one often. So the first range that a
/// question offers leaves out the strongly doubted lines alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strength {
    Strong,
    Weak,
}

const fn strong(test: fn(&Outer) -> Option<Doubt>) -> Rule {
    Rule { test, strength: Strength::Strong, depth: 1 }
}

const fn weak(test: fn(&Outer) -> Option<Doubt>) -> Rule {
    Rule { strength: Strength::Weak, ..strong(test) }
}

impl Rule {
    pub fn looks_at(&self, side: Side, depth: usize) -> bool {
        depth < if side.is_first { 1 } else { self.depth }
    }
}

/// Why a line may not be data.
pub(in crate::table) struct Doubt {
    /// What follows "row 1" or "column A" in a question.
    pub evidence: String,
    /// Whether it is so likely labels that it is asked about whatever a result covers, since every
    /// position in the result would be off by one.
    pub is_pressing: bool,
}

fn doubt(evidence: impl Into<String>) -> Doubt {
    Doubt { evidence: evidence.into(), is_pressing: false }
}

impl Doubt {
    fn pressing_if(self, is_pressing: bool) -> Self {
        Self { is_pressing, ..self }
    }
}

/// It is the sum of the lines inside it, which are over twice as many as those outside.
fn sum(line: &Outer) -> Option<Doubt> {
    (2 * line.depth < line.inside().len() && line.is_sum())
        .then(|| doubt("is the sum of the others"))
}

/// It counts from 0, as pandas numbers its rows and columns, or from 1 beside a name.
fn count(line: &Outer) -> Option<Doubt> {
    const IN_A_ROW: Least = Least { usually: 5, beside_corner: 3 };
    const IN_A_COLUMN: Least = Least { usually: 5, beside_corner: 2 };
    let from_zero =
        line.is_outermost() && line.clues().is_delimited && series::counts_from(0, &line.numbers);
    let from_one =
        line.is_first_with(if line.side.axis == Axis::Rows { IN_A_ROW } else { IN_A_COLUMN })
            && line.name().is_some()
            && series::counts_from(1, &line.numbers)
            && !series::counts_up(&line.neighbour);
    (from_zero || from_one).then(|| doubt(format!("goes {}", line.start())).pressing_if(true))
}

/// It is first and counts years, or it holds years in any order while its neighbour does not.
fn years(line: &Outer) -> Option<Doubt> {
    const COUNTED: Least = Least { usually: 2, beside_corner: 2 };
    const COUNTED_BETWEEN_SPACES: Least = Least { usually: 5, beside_corner: 2 };
    const IN_ANY_ORDER: usize = 5;
    const NAMED_IN_ANY_ORDER: usize = 3;
    let least = if line.clues().is_delimited { COUNTED } else { COUNTED_BETWEEN_SPACES };
    let counts = line.is_first_with(least) && series::counts_years(&line.numbers);
    let holds = line.numbers.len()
        >= if line.name().is_some() { NAMED_IN_ANY_ORDER } else { IN_ANY_ORDER }
        && series::are_years(&line.numbers)
        && !series::are_years(&line.neighbour);
    (counts || holds)
        .then(|| doubt(format!("goes {}", line.start())).pressing_if(line.side.is_first))
}

/// It stands beside an empty corner, while the first row or the first column is in order.
fn corner(line: &Outer) -> Option<Doubt> {
    const LEAST_IN_ORDER: usize = 3;
    (line.is_edge()
        && line.clues().has_empty_corner
        && line.ordered_edge_numbers() >= LEAST_IN_ORDER)
        .then(|| doubt("stands beside an empty corner").pressing_if(true))
}

/// Its name is missing, is that of a total, a statistic or a key, or is unlike the others.
fn name(line: &Outer) -> Option<Doubt> {
    let name = line.name()?;
    let oddity = Naming::of(&line.other_names()).oddity_at_edge(name)?;
    Some(if name.is_empty() {
        doubt(oddity).pressing_if(line.is_edge())
    } else {
        doubt(format!("({}) {oddity}", quoted(name))).pressing_if(line.is_outermost())
    })
}

/// It lacks the `%` or the currency sign of the other cells.
fn sign(line: &Outer) -> Option<Doubt> {
    let signed = line.clues().signed.as_ref()?;
    (!signed.reaches(line.side.axis, line.place()))
        .then(|| doubt(format!("lacks the `{}` of the other cells", signed.sign)))
}

/// It cycles inside labels that repeat, as an inner level of labels does.
fn cycle(line: &Outer) -> Option<Doubt> {
    let labels_repeat = matches!(line.labels_outside(), [one, next, ..] if one == next);
    (labels_repeat && series::cycles(&line.numbers))
        .then(|| doubt(format!("goes {} and starts again", line.start())))
}

/// It is last, and the mean of the lines inside it.
fn mean(line: &Outer) -> Option<Doubt> {
    (!line.side.is_first && series::is_mean(&line.cells, &|place| line.across(place)))
        .then(|| doubt("is the mean of the others"))
}

/// It is a labelled row with one number, at its start, as `Year,2024,,` is.
fn title(line: &Outer) -> Option<Doubt> {
    const LEAST_IN_NEIGHBOUR: usize = 3;
    let is_labelled_row = line.side.axis == Axis::Rows && line.name().is_some();
    let has_one_number = line.numbers.len() == 1 && !line.cells[0].is_nan();
    (is_labelled_row && has_one_number && line.neighbour.len() >= LEAST_IN_NEIGHBOUR)
        .then(|| doubt("has only one number, like a title"))
}

/// It lies far beyond the rest, which [`far`](super::far) works out for all sides together.
fn far(line: &Outer) -> Option<Doubt> {
    line.is_far.then(|| doubt("lies far beyond the rest"))
}

/// It goes in even steps, or three quarters of them are equal, while its neighbour does not.
fn even(line: &Outer) -> Option<Doubt> {
    const IF_FIRST: Least = Least { usually: 4, beside_corner: 3 };
    const LEAST: usize = 5;
    const LEAST_IF_BROKEN: usize = 7;
    let is_even_after = |skipped: usize| {
        let [own, neighbour] =
            [&line.numbers, &line.neighbour].map(|it| it.get(skipped..).unwrap_or_default());
        let is_long = own.len() >= LEAST || (skipped == 0 && line.is_first_with(IF_FIRST));
        is_long && series::is_even(own) && !series::is_even(neighbour)
    };
    let is_mostly_even = line.numbers.len() >= LEAST_IF_BROKEN
        && series::is_mostly_even(&line.numbers)
        && !series::is_mostly_even(&line.neighbour)
        && !series::is_even(&line.neighbour);
    // Where two axes meet, the corner may hold any number.
    (is_even_after(0) || is_even_after(1) || is_mostly_even)
        .then(|| doubt(format!("goes {} in even steps", line.start())))
}

/// It is first and in order, and either outermost beside a line that is not in order, or twice as
/// far from its neighbour as that is from the next.
fn order(line: &Outer) -> Option<Doubt> {
    const LEAST: Least = Least { usually: 7, beside_corner: 4 };
    // A labelled table may be sorted by its first column, so there the order alone says nothing.
    const LEAST_BY_ORDER_ALONE: usize = 8;
    let is_alone_in_order = line.is_outermost()
        && line.numbers.len() >= LEAST_BY_ORDER_ALONE
        && !series::is_ordered(&line.neighbour);
    let is_apart = || match &line.others().take(2).collect::<Vec<_>>()[..] {
        [neighbour, next] => distance(&line.cells, neighbour) > 2.0 * distance(neighbour, next),
        _ => false,
    };
    (line.is_first_with(LEAST)
        && series::is_ordered(&line.numbers)
        && (is_alone_in_order || is_apart()))
    .then(|| doubt(format!("is in order ({}) and unlike its neighbour", line.start())))
}

/// It has a name and the same number throughout, while most of the others vary.
fn constant(line: &Outer) -> Option<Doubt> {
    const LEAST: usize = 3;
    let varies = |cells: &Vec<f64>| series::distinct(&numbers(cells.iter().copied())) > 1;
    let most_others_vary = || 2 * line.others().filter(varies).count() > line.others().count();
    (line.name().is_some()
        && line.numbers.len() >= LEAST
        && !varies(&line.numbers)
        && most_others_vary())
    .then(|| doubt(format!("is {} throughout", line.numbers[0])))
}

/// It has only whole numbers while most of the rest have fractions, or the reverse.
fn fractions(line: &Outer) -> Option<Doubt> {
    const LEAST: usize = 5;
    const PERCENT_WITH_FRACTIONS: usize = 70;
    // Zeros are whole in any table, so they do not count.
    let nonzero = |numbers: &[f64]| numbers.iter().filter(|&&number| number != 0.0).count();
    let has_fractions = |numbers: &[f64]| {
        let count = numbers.iter().filter(|&&number| !series::is_whole(number)).count();
        100 * count > PERCENT_WITH_FRACTIONS * nonzero(numbers)
    };
    let own = Some(&line.numbers[..]).filter(|_| line.is_among_decimals())?;
    let differs = if series::are_whole(own) {
        let rest = numbers(line.others().flatten());
        nonzero(&rest) >= LEAST && has_fractions(&rest)
    } else {
        let all_are_whole = |rest: Vec<f64>| nonzero(&rest) >= LEAST && series::are_whole(&rest);
        // The last cell of each line may lie in another margin, which would hide this one.
        let inner = line.others().flat_map(|cells| cells.into_iter().rev().skip(1));
        has_fractions(own)
            && (all_are_whole(numbers(line.others().flatten())) || all_are_whole(numbers(inner)))
    };
    (differs && nonzero(own) >= LEAST && series::distinct(own) > 1)
        .then(|| doubt("differs from the rest in having whole numbers or fractions"))
}

/// The mean difference between two lines, where both have numbers.
fn distance(one: &[f64], other: &[f64]) -> f64 {
    let differences = numbers(one.iter().zip(other).map(|(one, other)| (one - other).abs()));
    differences.iter().sum::<f64>() / differences.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_the_rules_in_order_with_their_strengths() {
        let list = include_str!("rules.rs").split("];").next().unwrap();
        let coded: Vec<_> = (list.lines())
            .filter_map(|line| {
                line.trim().trim_start_matches("Rule { depth: 3, ..").split_once('(')
            })
            .filter_map(|(strength, rest)| Some((rest.split_once(')')?.0, strength)))
            .filter(|(_, strength)| ["strong", "weak"].contains(strength))
            .collect();
        let manual = include_str!("../../../../../docs/formats.md").lines();
        let listed: Vec<_> = manual
            .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
            .filter(|row| matches!(row[..], [_, _, "strong" | "weak", ..]))
            .map(|row| (row[1], row[2]))
            .collect();
        assert_eq!((coded.len(), coded), (RULES.len(), listed));
    }
}
