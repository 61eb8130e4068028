//! Cases in which one placement is the only best one. A smaller answer proves that a program lost
//! it, so these are what the diagnosis reasons from.

use super::{Case, Maker, Stage};
use crate::Problem;
use crate::problem::{Placement, last_corner};

/// The values of a planted placement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// The highest among the lowest, so that only the place can matter.
    Bold,
    /// One more than the lowest, so that nothing can overflow.
    Faint,
    /// All different, so that a cell counted twice cannot stand in for another.
    Uneven,
}

impl Maker<'_> {
    /// The orientation away from the edges, where it is easiest to find.
    pub(super) fn in_the_open(&mut self, orientation: usize) -> Vec<Case> {
        let faint = if orientation.is_multiple_of(5) { Stage::Rest } else { Stage::Evidence };
        [(Style::Bold, Stage::Screen), (Style::Faint, faint)]
            .into_iter()
            .filter_map(|(style, stage)| {
                Some(self.plant_in_the_middle(orientation, style, 0)?.at(stage))
            })
            .collect()
    }

    /// The orientation at each corner, at each edge and inside a small, a wide and a tall grid.
    pub(super) fn everywhere(&mut self, orientation: usize) -> Vec<Case> {
        let shape = &self.problem.orientations()[orientation];
        let (short, long) = (self.side + 2, self.side + 5);
        let mut sizes = vec![[shape.height(), shape.width()], [short, long], [long, short]];
        for size in &mut sizes {
            *size = self.problem.nearest(*size);
        }
        sizes.dedup();
        let spans_the_smallest = shape.height() >= sizes[0][0] || shape.width() >= sizes[0][1];

        let mut cases = Vec::new();
        for (index, size) in sizes.into_iter().enumerate() {
            let Some(last) = last_corner(shape, size) else { continue };
            let [rows, columns] = last.map(|last| match last {
                ..=3 if index == 0 => (0..=last).collect(),
                ..=2 => (0..=last).collect(),
                _ => vec![0, last / 2, last],
            });
            // A corner tests two edges, and the far one of a long side tests that it is the right side.
            let (top_left, top_right, bottom_left) = ([0, 0], [0, last[1]], [last[0], 0]);
            // Each corner also needs room to spare, or a placement lies in two at once.
            let decisive = match (index, spans_the_smallest) {
                (0, _) => vec![top_left, last],
                (1, false) => vec![top_right],
                (1, true) => vec![top_right, top_left],
                (_, false) => vec![bottom_left],
                (_, true) => vec![bottom_left, last],
            };
            for &row in &rows {
                for &column in &columns {
                    let placement = Placement { orientation, corner: [row, column] };
                    let stage = if decisive.contains(&placement.corner) {
                        Stage::Rest
                    } else {
                        Stage::Evidence
                    };
                    cases.push(self.plant(placement, Style::Bold, size, 0).at(stage));
                }
            }
        }
        cases
    }

    /// The orientation with each of its cells as the largest, for searches that start from there.
    pub(super) fn uneven(&mut self, orientation: usize) -> Vec<Case> {
        let count = self.problem.orientations()[orientation].cells().len();
        let case = |peak| {
            let stage = if peak == orientation % count { Stage::Rest } else { Stage::Evidence };
            Some(self.plant_in_the_middle(orientation, Style::Uneven, peak)?.at(stage))
        };
        (0..count).filter_map(case).collect()
    }

    fn plant_in_the_middle(
        &mut self,
        orientation: usize,
        style: Style,
        peak: usize,
    ) -> Option<Case> {
        let size = self.problem.nearest([self.side + 2; 2]);
        let last = last_corner(&self.problem.orientations()[orientation], size)?;
        let corner = last.map(|last| last / 2);
        Some(self.plant(Placement { orientation, corner }, style, size, peak))
    }

    /// An uneven placement falls away from its cell number `peak`.
    fn plant(&mut self, placement: Placement, style: Style, size: [usize; 2], peak: usize) -> Case {
        let Problem { low, high, .. } = *self.problem;
        let cells = self.problem.cells_of(placement);
        let mut case = self.blank("planted", size);
        for (index, &cell) in cells.iter().enumerate() {
            // Squares keep the mean of two cells from being a third.
            let (rank, count) = ((index + cells.len() - peak) % cells.len(), cells.len());
            let fall = (high - low) / 2 * rank.pow(2) as i64 / count.pow(2) as i64;
            let value = match style {
                Style::Bold => high,
                Style::Faint => high.min(low + 1),
                Style::Uneven => high - fall,
            };
            case.marks.push((cell, value));
        }
        Case { planted: Some((placement, style)), ..case }
    }
}
