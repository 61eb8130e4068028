//! Runs the kernel over some squares, a band of rows at a time, so that even a circle of millions of
//! cells needs only a small table.

use fearless_simd::{Level, dispatch};
use polysum_grid::Rect;
use polysum_grid::error::Result;

use super::footprint::Footprint;
use super::layer::Layer;
use super::square::SIDE;
use super::term::Table;
use super::totals::{STRIP, Totals, grow};
use crate::engine::block::Point;
use crate::engine::lanes::Lane;

/// The bytes in one column of a band. The entries that a strip reads then stay in the L1 cache.
const BAND_BYTES: usize = 128;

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
}

impl<'a> Sweep<'a> {
    /// Takes the anchors of one or more squares.
    pub fn new(
        footprint: &'a Footprint,
        squares: impl Iterator<Item = Rect> + Clone,
        weighs: bool,
    ) -> Self {
        let anchors = squares.clone().reduce(Rect::join).expect("there is a square");
        let widened = |Rect { start: [top, left], end: [bottom, right] }| Rect {
            start: [top, left / STRIP * STRIP],
            end: [bottom, right.next_multiple_of(STRIP)],
        };
        let mut strips: Vec<_> = squares.map(widened).collect();
        // Neighbours in a row mostly share a strip, which leaves less to sort.
        strips.dedup();
        strips.sort_unstable_by_key(|strip| (strip.start[1], strip.start[0]));
        strips.dedup();
        Self { extent: widened(anchors), strips, layers: footprint.layers(anchors, weighs) }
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

    /// Where an anchor's sum is. They lie in the order in which the strips are summed.
    #[inline]
    pub fn index(&self, [row, column]: [usize; 2]) -> usize {
        let [down, right] = [row - self.extent.start[0], column - self.extent.start[1]];
        (right / STRIP * self.extent.size()[0] + down) * STRIP + right % STRIP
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
        &self.layers[self.layer_index(row)]
    }

    #[inline]
    fn layer_index(&self, row: usize) -> usize {
        (row - self.extent.start[0]).min(self.layers.len() - 1)
    }

    /// Sets each anchor's sum to `start(layer)` plus its terms. Returns how many lanes were written,
    /// as a measure of the cost.
    pub fn run<L: Lane>(
        &self,
        level: Level,
        (totals, sums): (&mut Totals<L>, &mut Vec<L>),
        start: &dyn Fn(&Layer) -> L,
        write: WriteLanes<L>,
    ) -> Result<usize> {
        grow(sums, self.extent.size()[0] * self.extent.size()[1])?;
        let starts: Vec<_> = self.layers.iter().map(start).collect();
        for (row, column) in
            self.strips.iter().flat_map(|strip| strip.rows().map(|row| (row, strip.start[1])))
        {
            sums[self.index([row, column])..][..STRIP].fill(starts[self.layer_index(row)]);
        }
        let anchors = self.strips.iter().copied().reduce(Rect::join).expect("there is a strip");
        let Some(([top, left], [height, width])) =
            self.reached(anchors, isize::MIN / 2, isize::MAX / 2)
        else {
            return Ok(0);
        };
        // Only a sphere has several layers, and they read the same tables.
        let last = self.layers[0].terms.last_table;
        let (step, end, mut written) = (BAND_BYTES / size_of::<L>(), top + height as isize, 0);
        totals.prepare([step.min(height), width], last)?;
        let offsets_of =
            |layer: &Layer| layer.terms.list.iter().map(|term| totals.offsets(term)).collect();
        let offsets: Vec<Vec<_>> = self.layers.iter().map(offsets_of).collect();
        for top in (top..end).step_by(step) {
            let bottom = end.min(top + step as isize);
            let band = match last {
                Table::Rows => self.reached(anchors, top, bottom),
                _ => Some(([top, left], [(bottom - top) as usize, width])),
            };
            let Some((corner, size)) = band else { continue };
            totals.fill(level, size, |lanes, stride| write(corner, size, lanes, stride));
            written += size[0] * size[1];
            dispatch!(level, _ => for strip in &self.strips {
                let Rect { start: [first, left], end: [below, _] } = *strip;
                let within = |layer: &Layer, [first, last]: [usize; 2]| {
                    layer.terms.within(top - last as isize, bottom - first as isize)
                };
                // A rectangle has terms in just two rows, so most strips have none in a band.
                if matches!(&self.layers[..], [only] if within(only, [first, below - 1]).is_empty()) {
                    continue;
                }
                for row in first..below {
                    let index = self.layer_index(row);
                    let terms = &offsets[index][within(&self.layers[index], [row; 2])];
                    if !terms.is_empty() {
                        let sums = sums[self.index([row, left])..].first_chunk_mut().expect("strips are whole");
                        totals.add([row as isize - corner[0], left as isize - corner[1]], terms, sums);
                    }
                }
            });
        }
        Ok(written)
    }

    /// Makes each sum as if its anchor had this `area` with the same mean. It rounds up.
    pub fn stretch<L: Lane>(&self, level: Level, area: f64, sums: &mut [L]) {
        dispatch!(level, _ => for strip in &self.strips {
            for row in strip.rows() {
                let factor = area / self.layer(row).area * (1.0 - 4.0 * f64::EPSILON);
                for sum in &mut sums[self.index([row, strip.start[1]])..][..STRIP] {
                    *sum = L::truncated((sum.to_f64() * factor).max(L::MIN.to_f64()));
                }
            }
        });
    }

    /// The top left cell and the size of what some anchors read in the rows `top..bottom`. The total
    /// to the left of a column is in the column before it.
    fn reached(&self, anchors: Rect, top: isize, bottom: isize) -> Option<(Point, [usize; 2])> {
        let (mut start, mut end) = ([isize::MAX; 2], [isize::MIN; 2]);
        for layer in &self.layers {
            let first = layer.rows.start.max(anchors.start[0]) as isize;
            let last = layer.rows.end.min(anchors.end[0]) as isize - 1;
            if first <= last {
                for term in &layer.terms.list[layer.terms.within(top - last, bottom - first)] {
                    let (row, [one, other]) = (term.row as isize, term.columns);
                    let (left, right) = (one.min(other) - 1, one.max(other));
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
