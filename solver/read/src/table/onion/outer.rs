//! An outer line of a table and its surroundings, as the rules see them.

use std::ops::Range;

use super::{Clues, Onion, Side};
use crate::question::series::{self, numbers};
use crate::table::sample::Axis;

/// About so many lines stand for the rest, where a line is only compared with them.
const SAMPLED_LINES: usize = 24;

pub(super) struct Outer<'a> {
    onion: &'a Onion<'a>,
    pub side: Side,
    /// How many lines that are still kept lie outside it.
    pub depth: usize,
    /// Its cells, with NaN for a hole.
    pub cells: Vec<f64>,
    /// The same without the holes.
    pub numbers: Vec<f64>,
    /// The numbers of the next line inwards.
    pub neighbour: Vec<f64>,
    pub is_far: bool,
}

impl<'a> Outer<'a> {
    pub fn new(onion: &'a Onion<'a>, side: Side, depth: usize, is_far: bool) -> Self {
        let [cells, next] =
            [depth, depth + 1].map(|it| onion.line(side.axis, onion.position(side, it)));
        let (numbers, neighbour) = (numbers(cells.iter().copied()), numbers(next));
        Self { onion, side, depth, cells, numbers, neighbour, is_far }
    }

    pub fn clues(&self) -> &'a Clues {
        self.onion.clues
    }

    /// The positions of the lines inside it, from the nearest on.
    pub fn inside(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let depths = self.depth + 1..self.onion.kept(self.side.axis).len();
        depths.map(|depth| self.onion.position(self.side, depth))
    }

    fn inside_range(&self) -> Range<usize> {
        let Range { start, end } = self.onion.kept(self.side.axis);
        if self.side.is_first { self.position() + 1..end } else { start..self.position() }
    }

    /// The cells that the lines inside it have in one of its places.
    pub fn across(&self, place: usize) -> Vec<f64> {
        let Self { onion, side: Side { axis, .. }, .. } = *self;
        let place = onion.kept(axis.other()).start + place;
        onion.sample.line(axis.other(), place, self.inside_range())
    }

    /// Whether it is the sum of the lines inside it, with those that the sample omits.
    pub fn is_sum(&self) -> bool {
        let Some(omitted) = &self.clues().omitted[self.side.axis as usize] else {
            return series::is_sum(&self.cells, &|place| self.across(place));
        };
        let omitted =
            omitted.get(self.onion.kept(self.side.axis.other()).start..).unwrap_or_default();
        let known = &self.cells[..omitted.len().min(self.cells.len())];
        series::is_sum(known, &|place| [self.across(place), vec![omitted[place]]].concat())
    }

    /// The cells of the two nearest lines inside it, and then of a sample of the rest.
    pub fn others(&self) -> impl Iterator<Item = Vec<f64>> {
        let sampled = self.inside().skip(2).step_by(self.inside().len() / SAMPLED_LINES + 1);
        self.inside()
            .take(2)
            .chain(sampled)
            .map(|position| self.onion.line(self.side.axis, position))
    }

    /// Its line of the text, or its column of the grid.
    pub fn place(&self) -> usize {
        self.onion.sample.place(self.side.axis, self.position())
    }

    fn position(&self) -> usize {
        self.onion.position(self.side, self.depth)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.onion.sample.names[self.side.axis as usize].get(self.position()).copied()
    }

    pub fn other_names(&self) -> Vec<&'a str> {
        let names = &self.onion.sample.names[self.side.axis as usize];
        self.inside().filter_map(|position| names.get(position).copied()).collect()
    }

    /// The labels that run along it on the outside, if there are any.
    pub fn labels_outside(&self) -> &[&'a str] {
        &self.onion.sample.names[self.side.axis.other() as usize]
    }

    /// Whether it is the first row or column of numbers.
    pub fn is_edge(&self) -> bool {
        self.side.is_first && self.position() == 0
    }

    /// Whether no labels stand outside it either. Its name, if it has one, is then the table's corner.
    pub fn is_outermost(&self) -> bool {
        self.is_edge() && self.labels_outside().is_empty()
    }

    /// Whether it is on the top or the left, and has enough numbers.
    pub fn is_first_with(&self, least: Least) -> bool {
        let is_beside_corner = self.is_outermost() && self.name().is_some();
        self.side.is_first
            && self.numbers.len()
                >= if is_beside_corner { least.beside_corner } else { least.usually }
    }

    /// How many numbers the table's first row and first column have, counting only one that is in order.
    pub fn ordered_edge_numbers(&self) -> usize {
        let whole = Onion::new(self.onion.sample, self.clues());
        let edges = [Axis::Rows, Axis::Columns].map(|axis| numbers(whole.line(axis, 0)));
        edges.iter().filter(|edge| series::is_ordered(edge)).map(Vec::len).sum()
    }

    /// Whether the table has any decimals.
    pub fn is_among_decimals(&self) -> bool {
        self.onion.sample.has_decimals()
    }

    /// Its first numbers, as in "1, 2, 3, …".
    pub fn start(&self) -> String {
        self.numbers.iter().take(3).fold(String::new(), |text, it| format!("{text}{it}, ")) + "…"
    }
}

/// How many numbers a rule needs. A line beside a corner with a name is often an axis, so fewer will do.
#[derive(Clone, Copy)]
pub(super) struct Least {
    pub usually: usize,
    pub beside_corner: usize,
}
