//! The cells that a large shape or a circle covers, as runs along the rows around an anchor.
//!
//! The anchor is the middle of the shape's box, or the centre of the circle. A footprint takes
//! memory for each run, and none for each cell.

#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a raster has a map"))]
pub(crate) mod sphere;

use std::borrow::Cow;
use std::ops::Range;

use polysum_grid::Rect;
use polysum_plan::Reach;

use crate::orientation::Orientation;
use sphere::Sphere;

/// The columns `start..end` of one row, all counted from the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub row: i32,
    pub start: i32,
    pub end: i32,
}

pub(crate) struct Footprint {
    pub reach: Reach,
    /// The most cells that its runs hold, those beyond the grid's edge included.
    pub size: usize,
    pub form: Form,
}

pub(crate) enum Form {
    /// The same runs around every anchor, in reading order. `corners` is a shorter way to sum them,
    /// if they have one: see [`crate::kernel::runs`].
    Flat { runs: Vec<Run>, corners: Option<Vec<Run>> },
    /// A circle whose runs depend on the row of its centre.
    #[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a raster has a map"))]
    Sphere(Sphere),
}

/// The runs that the anchors of some rows have in common.
pub(crate) struct Layer<'a> {
    pub rows: Range<usize>,
    pub runs: Cow<'a, [Run]>,
    /// The cells in the runs.
    pub size: usize,
    /// An anchor with fewer columns than this to its left or right covers a cell beyond the edge.
    /// It is 0 where [`Footprint::inside`] already leaves out such anchors.
    pub margin: usize,
}

impl Footprint {
    pub fn of(orientation: &Orientation) -> Self {
        let middle = orientation.middle();
        let run = |cells: &[[usize; 2]]| {
            let [row, start] = [0, 1].map(|axis| cells[0][axis] as i32 - middle[axis] as i32);
            Run { row, start, end: start + cells.len() as i32 }
        };
        let runs: Vec<_> =
            orientation.cells().chunk_by(|a, b| [a[0], a[1] + 1] == *b).map(run).collect();
        // Equal runs in consecutive rows make a rectangle, which needs only its top and its bottom.
        let (mut corners, lacks) = (Vec::new(), |run| runs.binary_search(&run).is_err());
        for &run @ Run { row, start, end } in &runs {
            corners.extend(lacks(Run { row: row - 1, ..run }).then_some(Run {
                row: row - 1,
                start: end,
                end: start,
            }));
            corners.extend(lacks(Run { row: row + 1, ..run }).then_some(run));
        }
        corners.sort_unstable();
        let corners = (2 * corners.len() <= runs.len()).then_some(corners);
        Self::flat(runs, corners)
    }

    /// Takes runs in reading order. Corners need a table as large as the shape, so circles do without.
    pub fn flat(runs: Vec<Run>, corners: Option<Vec<Run>>) -> Self {
        let furthest =
            |distance: fn(&Run) -> i32| runs.iter().map(distance).fold(0, i32::max) as usize;
        let reach = Reach {
            up: furthest(|run| -run.row),
            down: furthest(|run| run.row),
            left: furthest(|run| -run.start),
            right: furthest(|run| run.end - 1),
        };
        Self { reach, size: cells_in(&runs), form: Form::Flat { runs, corners } }
    }

    /// The runs of these anchors, from the top row down.
    pub fn layers(&self, anchors: Rect) -> Vec<Layer<'_>> {
        match &self.form {
            Form::Flat { runs, .. } => {
                vec![Layer { rows: anchors.rows(), runs: runs.into(), size: self.size, margin: 0 }]
            }
            Form::Sphere(sphere) => {
                anchors.rows().map(|row| sphere.layer(row, anchors.columns())).collect()
            }
        }
    }

    /// The row and the columns of each run that one anchor has on a grid of this size.
    pub fn placed(
        &self,
        [row, column]: [usize; 2],
        [rows, columns]: [usize; 2],
    ) -> Vec<(usize, Range<usize>)> {
        let layer = self.layers(Rect::new([row, column], [1, 1])).remove(0);
        let on_grid = |run: &Run| {
            let row = row.checked_add_signed(run.row as isize).filter(|&row| row < rows)?;
            let [start, end] = [run.start, run.end]
                .map(|right| column.saturating_add_signed(right as isize).min(columns));
            (start < end).then_some((row, start..end))
        };
        layer.runs.iter().filter_map(on_grid).collect()
    }

    /// Reports the anchors from which a flat footprint comes within `gap` of some runs of cells, on a
    /// grid of this size. The rectangles may overlap.
    pub fn colliding(
        &self,
        cells: impl Iterator<Item = (usize, Range<usize>)>,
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
        for (row, columns) in cells {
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

pub(crate) fn cells_in(runs: &[Run]) -> usize {
    runs.iter().map(|run| (run.end - run.start) as usize).sum()
}
