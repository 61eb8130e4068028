//! The cells that a large shape or a circle covers, as runs along the rows around an anchor.
//!
//! The anchor is the middle of the shape's box, or the centre of the circle. A footprint takes
//! memory for each run, and none for each cell.

use std::borrow::Cow;
use std::sync::OnceLock;

use polysum_grid::Rect;
use polysum_plan::{Polyomino, Reach};

use super::layer::Layer;
use super::run::{Run, cells_in};
use super::sphere::Sphere;
use super::term::Terms;
use crate::engine::block::{RowSpan, spans_of};

pub(crate) struct Footprint {
    pub reach: Reach,
    /// The most cells that its runs hold, those beyond the grid's edge included.
    pub size: usize,
    pub form: Form,
}

pub(crate) enum Form {
    /// The same runs around every anchor, in reading order, and the terms that add them up. Those
    /// wait for the first sweep, since most footprints of a distorted map never have one.
    Flat { runs: Vec<Run>, terms: OnceLock<Terms> },
    /// A circle whose runs depend on the row of its centre.
    #[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a raster has a map"))]
    Sphere(Sphere),
}

impl Footprint {
    pub fn of(shape: &Polyomino) -> Self {
        let [top, left] = shape.span().map(|span| (span as i32 - 1) / 2);
        let spans = spans_of(shape.cells().iter().map(|cell| cell.map(|place| place as usize)));
        let run = |(row, columns): RowSpan| Run {
            row: row as i32 - top,
            start: columns.start as i32 - left,
            end: columns.end as i32 - left,
        };
        Self::flat(spans.map(run).collect())
    }

    #[cfg(feature = "read")]
    pub fn on_sphere(sphere: Sphere) -> Self {
        let (reach, size) = sphere.extent();
        Self { reach, size, form: Form::Sphere(sphere) }
    }

    /// Takes runs in reading order.
    pub fn flat(runs: Vec<Run>) -> Self {
        let furthest =
            |distance: fn(&Run) -> i32| runs.iter().map(distance).fold(0, i32::max) as usize;
        let reach = Reach {
            up: furthest(|run| -run.row),
            down: furthest(|run| run.row),
            left: furthest(|run| -run.start),
            right: furthest(|run| run.end - 1),
        };
        Self { reach, size: cells_in(&runs), form: Form::Flat { runs, terms: OnceLock::new() } }
    }

    /// The terms of these anchors, from the top row down, for a search that `weighs` cells or not.
    pub fn layers(&self, anchors: Rect, weighs: bool) -> Vec<Layer<'_>> {
        match &self.form {
            Form::Flat { runs, terms } => {
                vec![Layer {
                    rows: anchors.rows(),
                    terms: Cow::Borrowed(terms.get_or_init(|| Terms::fewest(runs))),
                    size: self.size,
                    count: self.size,
                    area: self.size as f64,
                    margin: 0,
                }]
            }
            Form::Sphere(sphere) => {
                anchors.rows().map(|row| sphere.layer(row, anchors.columns(), weighs)).collect()
            }
        }
    }

    pub fn sphere(&self) -> Option<&Sphere> {
        if let Form::Sphere(sphere) = &self.form { Some(sphere) } else { None }
    }

    /// The row and the columns of each run that one anchor has on a grid of this size.
    pub fn placed(&self, [row, column]: [usize; 2], [rows, columns]: [usize; 2]) -> Vec<RowSpan> {
        let runs = match &self.form {
            Form::Flat { runs, .. } => runs,
            Form::Sphere(sphere) => &sphere.circle(row),
        };
        let on_grid = |run: &Run| {
            let row = row.checked_add_signed(run.row as isize).filter(|&row| row < rows)?;
            let [start, end] = [run.start, run.end]
                .map(|right| column.saturating_add_signed(right as isize).min(columns));
            (start < end).then_some((row, start..end))
        };
        runs.iter().filter_map(on_grid).collect()
    }

    /// Reports the anchors from which a flat footprint comes within `gap` of some runs of cells, on a
    /// grid of this size. The rectangles may overlap.
    pub fn colliding(
        &self,
        cells: &[RowSpan],
        gap: usize,
        size: [usize; 2],
        mut report: impl FnMut(Rect),
    ) {
        let Form::Flat { runs, .. } = &self.form else {
            unreachable!("circles keep apart by their centres")
        };
        let (gap, up, down) =
            (gap.min(size[0].max(size[1])) as isize, self.reach.up, self.reach.down);
        // Only what lies in the grid counts, for the cells and for the gap around them.
        let within = |axis: usize, place: isize| place.clamp(0, size[axis] as isize);
        let mut report = |[top, bottom, left, right]: [isize; 4]| {
            let [start, end] = [[top, left], [bottom, right]]
                .map(|corner| [0, 1].map(|axis| within(axis, corner[axis]) as usize));
            report(Rect { start, end });
        };
        // Each pair of runs gives a rectangle. Most overlap the last one of the same row, and join it.
        let mut pending: Vec<Option<[isize; 4]>> = vec![None; (up + 1 + down).next_power_of_two()];
        for &(row, ref columns) in cells {
            let [top, bottom] =
                [row as isize - gap, row as isize + 1 + gap].map(|row| within(0, row));
            let [left, right] = [columns.start as isize - gap, columns.end as isize + gap]
                .map(|column| within(1, column));
            for run in runs {
                let (down, start, end) = (run.row as isize, run.start as isize, run.end as isize);
                let new = [top - down, bottom - down, left + 1 - end, right - start];
                let slot = (row as isize - down) as usize & (pending.len() - 1);
                match &mut pending[slot] {
                    Some(old)
                        if (old[0], old[1]) == (new[0], new[1])
                            && old[2] <= new[3]
                            && new[2] <= old[3] =>
                    {
                        (old[2], old[3]) = (old[2].min(new[2]), old[3].max(new[3]));
                    }
                    old => old.replace(new).into_iter().for_each(&mut report),
                }
            }
        }
        pending.into_iter().flatten().for_each(report);
    }

    /// The anchors from which it can keep within a grid of this size.
    pub fn inside(&self, [rows, columns]: [usize; 2]) -> Rect {
        let Reach { up, down, left, right } = match &self.form {
            Form::Flat { .. } => self.reach,
            Form::Sphere(sphere) => sphere.least_margins(),
        };
        Rect { start: [up, left], end: [rows.saturating_sub(down), columns.saturating_sub(right)] }
    }
}
