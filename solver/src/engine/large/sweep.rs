//! Runs the kernel over some squares, a band of rows at a time, so that even a circle of millions of
//! cells needs only a small table.

use fearless_simd::{Level, dispatch};
use polysum_grid::Rect;
use polysum_grid::error::Result;

use super::footprint::{Footprint, Form};
use super::run::{Layer, Run};
use super::square::SIDE;
use super::totals::{STRIP, Totals, resize};
use crate::engine::block::Point;
use crate::engine::lanes::Lane;

/// The bytes in one column of a band. The entries that a strip reads then stay in the L1 cache.
const BAND_BYTES: usize = 192;
const MOST_UNBANDED_ROWS: usize = 72;

/// Is given the top left cell and the size of a part of the block, which may reach beyond its edges.
/// It writes the part's lanes in rows of the given stride.
pub(super) type WriteLanes<'a, L> = &'a mut dyn FnMut(Point, [usize; 2], &mut [L], usize);

/// Some anchors that are summed together.
pub(super) struct Sweep<'a> {
    /// Whole strips that hold them all. The sums have one entry for each of these anchors.
    pub extent: Rect,
    /// The strips to sum, going down before going right, which keeps their entries in the cache.
    strips: Vec<Rect>,
    pub layers: Vec<Layer<'a>>,
    corners: Option<&'a [Run]>,
}

impl<'a> Sweep<'a> {
    /// Takes the anchors of one or more squares.
    pub fn new(footprint: &'a Footprint, squares: impl Iterator<Item = Rect> + Clone) -> Self {
        let anchors = squares.clone().reduce(Rect::join).expect("there is a square");
        let widened = |Rect { start: [top, left], end: [bottom, right] }| Rect {
            start: [top, left / STRIP * STRIP],
            end: [bottom, right.next_multiple_of(STRIP)],
        };
        let mut strips: Vec<_> = squares.map(widened).collect();
        strips.sort_unstable_by_key(|strip| (strip.start[1], strip.start[0]));
        strips.dedup();
        let corners = match &footprint.form {
            Form::Flat { corners, .. } => corners.as_deref(),
            Form::Sphere(_) => None,
        };
        Self { extent: widened(anchors), strips, layers: footprint.layers(anchors), corners }
    }

    /// The most lanes that an anchor adds.
    pub fn size(&self) -> usize {
        self.layers.iter().map(|layer| layer.size.max(layer.count)).fold(1, usize::max)
    }

    /// Narrows it to some of its squares. Their sums keep their places.
    pub fn retain(&mut self, squares: impl Iterator<Item = Rect>) {
        let mut kept: Vec<_> =
            squares.map(|square| (square.start[1] / STRIP * STRIP, square.start[0])).collect();
        kept.sort_unstable();
        self.strips.retain(|strip| kept.binary_search(&(strip.start[1], strip.start[0])).is_ok());
    }

    /// Where an anchor's sum is.
    #[inline]
    pub fn index(&self, [row, column]: [usize; 2]) -> usize {
        (row - self.extent.start[0]) * self.extent.size()[1] + column - self.extent.start[1]
    }

    /// The best sum of a square's anchors.
    #[inline(always)]
    pub fn best_sum<L: Lane>(&self, anchors: Rect, sums: &[L]) -> L {
        // Whole rows of the square fill vectors. The columns that are no anchors are dropped after.
        let (mut best, left) = ([L::MIN; SIDE], anchors.start[1] / SIDE * SIDE);
        for row in anchors.rows() {
            for (best, &sum) in best.iter_mut().zip(&sums[self.index([row, left])..][..SIDE]) {
                *best = sum.max(*best);
            }
        }
        best[anchors.start[1] - left..anchors.end[1] - left].iter().copied().fold(L::MIN, L::max)
    }

    #[inline]
    pub fn layer(&self, row: usize) -> &Layer<'a> {
        &self.layers[(row - self.extent.start[0]).min(self.layers.len() - 1)]
    }

    /// Sets each anchor's sum to `start(layer)` plus the lanes under its runs. Returns how many lanes
    /// were written, as a measure of the cost.
    pub fn run<L: Lane>(
        &self,
        level: Level,
        (totals, sums): (&mut Totals<L>, &mut Vec<L>),
        start: impl Fn(&Layer) -> L,
        write: WriteLanes<L>,
    ) -> Result<usize> {
        resize(sums, self.extent.size()[0] * self.extent.size()[1])?;
        for (row, column) in
            self.strips.iter().flat_map(|strip| strip.rows().map(|row| (row, strip.start[1])))
        {
            sums[self.index([row, column])..][..STRIP].fill(start(self.layer(row)));
        }
        let anchors = self.strips.iter().copied().reduce(Rect::join).expect("there is a strip");
        let [top, bottom] = [isize::MIN / 2, isize::MAX / 2];
        let Some(([top, _], [height, _])) = self.reached(anchors, top, bottom) else {
            return Ok(0);
        };
        // Totals that run down the columns cannot start again in each band, and a shape that is about
        // as tall as a band gains nothing by them.
        let is_short = height < anchors.size()[0] + MOST_UNBANDED_ROWS;
        let step =
            if self.corners.is_some() || is_short { height } else { BAND_BYTES / size_of::<L>() };
        let mut written = 0;
        for top in (top..top + height as isize).step_by(step) {
            let bottom = top + step as isize;
            let Some((corner, size)) = self.reached(anchors, top, bottom) else { continue };
            totals.fill(level, size, self.corners.is_some(), |lanes, stride| {
                write(corner, size, lanes, stride);
            })?;
            written += size[0] * size[1];
            let runs_of = |row: usize| {
                within(self.terms(self.layer(row)), top - row as isize, bottom - row as isize)
            };
            let runs: Vec<_> = anchors.rows().map(runs_of).collect();
            dispatch!(level, _ => for strip in &self.strips {
                let left = strip.start[1];
                for row in strip.rows() {
                    let sums = sums[self.index([row, left])..].first_chunk_mut().expect("strips are whole");
                    let place = [row as isize - corner[0], left as isize - corner[1]];
                    totals.add(place, runs[row - anchors.start[0]], sums);
                }
            });
        }
        Ok(written)
    }

    /// Makes each sum as if its anchor had `size` cells with the same mean. It rounds up.
    pub fn stretch<L: Lane>(&self, level: Level, size: usize, sums: &mut [L]) {
        dispatch!(level, _ => for strip in &self.strips {
            for row in strip.rows() {
                let factor = size as f64 / self.layer(row).count as f64 * (1.0 - 2.0 * f64::EPSILON);
                for sum in &mut sums[self.index([row, strip.start[1]])..][..STRIP] {
                    *sum = L::truncated(sum.to_f64() * factor);
                }
            }
        });
    }

    /// Does what [`Sweep::run`] does for a flat shape without corners, twice as fast, but gives each
    /// anchor a sum that may be too high by 2¹⁶ for each run. It takes up to 64 runs, and no true sum
    /// below 2²³ − 2³¹.
    pub fn run_roughly(
        &self,
        level: Level,
        (exact, rounded): (&mut Totals<i32>, &mut Totals<i16>),
        sums: &mut Vec<i32>,
        write: WriteLanes<i32>,
    ) -> Result<()> {
        resize(sums, self.extent.size()[0] * self.extent.size()[1])?;
        let (runs, all_rows) = (&*self.layers[0].runs, [isize::MIN / 2, isize::MAX / 2]);
        let (corner, size) =
            self.reached(self.extent, all_rows[0], all_rows[1]).expect("it has a run");
        exact.fill(level, size, false, |lanes, stride| write(corner, size, lanes, stride))?;
        dispatch!(level, simd => {
            rounded.round_from(exact);
            for strip in &self.strips {
                for row in strip.rows() {
                    let (mut rough, left) = ([runs.len() as i16; STRIP], strip.start[1]);
                    rounded.add_rounded(simd, [row as isize - corner[0], left as isize - corner[1]], runs, &mut rough);
                    for (sum, rough) in sums[self.index([row, left])..][..STRIP].iter_mut().zip(rough) {
                        // The sums run from about −65,280 to 127, and have wrapped.
                        *sum = (i32::from(rough.wrapping_sub(128) as u16) - 65_408) << 15;
                    }
                }
            }
        });
        Ok(())
    }

    fn terms<'b>(&'b self, layer: &'b Layer) -> &'b [Run] {
        self.corners.unwrap_or(&layer.runs)
    }

    /// The top left cell and the size of what some anchors read in the rows `top..bottom`.
    fn reached(&self, anchors: Rect, top: isize, bottom: isize) -> Option<(Point, [usize; 2])> {
        let (mut start, mut end) = ([isize::MAX; 2], [isize::MIN; 2]);
        for layer in &self.layers {
            let first = layer.rows.start.max(anchors.start[0]) as isize;
            let last = layer.rows.end.min(anchors.end[0]) as isize - 1;
            if first <= last {
                for run in within(self.terms(layer), top - last, bottom - first) {
                    let (row, left, right) =
                        (run.row as isize, run.start.min(run.end), run.start.max(run.end));
                    start = [start[0].min(first + row), start[1].min(left as isize)];
                    end = [end[0].max(last + row + 1), end[1].max(right as isize)];
                }
            }
        }
        (start[0] < end[0]).then(|| {
            let corner = [start[0].max(top), anchors.start[1] as isize + start[1]];
            (
                corner,
                [
                    (end[0].min(bottom) - corner[0]) as usize,
                    anchors.size()[1] - 1 + (end[1] - start[1]) as usize,
                ],
            )
        })
    }
}

/// The runs whose rows lie in `top..bottom`.
#[inline]
fn within(runs: &[Run], top: isize, bottom: isize) -> &[Run] {
    let [from, to] = [top, bottom].map(|row| {
        let is_above = |run: &Run| (run.row as isize) < row;
        // Most footprints have one run in each row, which spares the search.
        let guess = runs
            .first()
            .map_or(0, |first| (row - first.row as isize).max(0) as usize)
            .min(runs.len());
        let is_right =
            runs[..guess].last().is_none_or(is_above) && !runs.get(guess).is_some_and(is_above);
        if is_right { guess } else { runs.partition_point(is_above) }
    });
    &runs[from..to]
}
