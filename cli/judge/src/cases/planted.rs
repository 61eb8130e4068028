//! Cases in which one placement is the only best one. A smaller answer proves that a program lost
//! it, so these are what the diagnosis reasons from.

use polysum::Orientation;

use super::{Case, Maker};
use crate::Problem;
use crate::grid::Cell;

/// The only best placement of a case.
#[derive(Clone, Copy, Debug)]
pub struct Planted {
    /// An index into the problem's orientations.
    pub orientation: usize,
    /// The top left cell of its box.
    pub corner: Cell,
    pub style: Style,
}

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
        [Style::Bold, Style::Faint]
            .into_iter()
            .filter_map(|style| self.plant_in_the_middle(orientation, style, 0))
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

        let mut cases = Vec::new();
        for (index, size) in sizes.into_iter().enumerate() {
            let Some(last) = last_corner(shape, size) else { continue };
            let [rows, columns] = last.map(|last| match last {
                ..=3 if index == 0 => (0..=last).collect(),
                ..=2 => (0..=last).collect(),
                _ => vec![0, last / 2, last],
            });
            for &row in &rows {
                for &column in &columns {
                    let planted =
                        Planted { orientation, corner: [row, column], style: Style::Bold };
                    cases.push(self.plant(planted, size, 0));
                }
            }
        }
        cases
    }

    /// The orientation with each of its cells as the largest, for searches that start from there.
    pub(super) fn uneven(&mut self, orientation: usize) -> Vec<Case> {
        (0..self.problem.orientations()[orientation].cells().len())
            .filter_map(|peak| self.plant_in_the_middle(orientation, Style::Uneven, peak))
            .collect()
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
        Some(self.plant(Planted { orientation, corner, style }, size, peak))
    }

    /// An uneven placement falls away from its cell number `peak`.
    fn plant(&mut self, planted: Planted, size: [usize; 2], peak: usize) -> Case {
        let Problem { low, high, .. } = *self.problem;
        let cells = placed(&self.problem.orientations()[planted.orientation], planted.corner);
        let mut case = self.blank("planted", size);
        for (index, &cell) in cells.iter().enumerate() {
            // Squares keep the mean of two cells from being a third.
            let (rank, count) = ((index + cells.len() - peak) % cells.len(), cells.len());
            let fall = (high - low) / 2 * rank.pow(2) as i64 / count.pow(2) as i64;
            let value = match planted.style {
                Style::Bold => high,
                Style::Faint => high.min(low + 1),
                Style::Uneven => high - fall,
            };
            case.marks.push((cell, value));
        }
        Case { planted: Some(planted), ..case }
    }
}

/// Withdraws the claim where it is false: a larger shape can cover a placement, and narrow values
/// can leave no way to raise it.
pub fn verify(problem: &Problem, case: &mut Case) {
    case.planted = case.planted.filter(|planted| {
        let cells = placed(&problem.orientations()[planted.orientation], planted.corner);
        problem.is_only_best(&case.grid(), &cells)
    });
}

/// The corner that puts an orientation at the bottom right of a grid, if it fits.
pub fn last_corner(orientation: &Orientation, [rows, columns]: [usize; 2]) -> Option<Cell> {
    Some([rows.checked_sub(orientation.height())?, columns.checked_sub(orientation.width())?])
}

pub fn placed(orientation: &Orientation, [top, left]: Cell) -> Vec<Cell> {
    orientation.cells().iter().map(|[row, column]| [top + row, left + column]).collect()
}
