//! Finds the least and the greatest of some cells, as fast as they can be read. This is also where
//! cells that cannot be summed are refused.

use fearless_simd::{Simd, SimdBase, dispatch};
use polysum_grid::error::{self, Remedy, Result};
use polysum_grid::{Error, ErrorKind, Rect, Value, with_cells};
use polysum_plan::Reach;

use super::block::Block;
use super::cell_type::{CellType, greater, lesser};
use super::scan::Scan;
use super::score::{CellRange, negated_if};

/// How many cells are compared side by side. The compiler turns such a run into vectors.
const RUN: usize = 32;

/// A row of tiles.
#[derive(Clone, Copy)]
pub(super) struct TileRow {
    pub anchors: Rect,
    /// The columns of anchors in each tile.
    pub step: usize,
    pub reach: Reach,
}

/// Is given a tile's anchors, and the worst and the best cell within their reach.
type OnTile<'a> = &'a mut dyn FnMut(Rect, CellRange);

impl Scan<'_> {
    /// The block's worst and best cell, or `None` if all are holes.
    pub fn survey_block(&self) -> Result<Option<CellRange>> {
        let Block { height, width, .. } = *self.block;
        let (anchors, mut found) = (Rect::new([0, 0], [height, width]), None);
        let tile_row = TileRow { anchors, step: width, reach: Reach::default() };
        self.survey(tile_row, &mut |_, range| found = Some(range))?;
        Ok(found)
    }

    /// Reports each tile that has a number within reach. The cells are read row by row across all
    /// the tiles, since memory is several times as fast in that order as tile by tile.
    #[inline]
    pub(super) fn survey(&self, tile_row: TileRow, report: OnTile) -> Result<()> {
        with_cells!(self.block.cells, cells => self.survey_as(cells, tile_row, report))
    }

    fn survey_as<T: CellType>(&self, cells: &[T], tile_row: TileRow, report: OnTile) -> Result<()> {
        let (block, lowering) = (self.block, T::from(self.block.holes));
        let mut report = |anchors, [least, greatest]: [T; 2]| {
            if let Some(least) = least.raised(lowering).filter(|&least| least <= greatest) {
                report(anchors, self.range_of([least.value(), greatest.value()])?);
            }
            Ok(())
        };
        let Rect { start: [top, _], end: [bottom, _] } =
            block.reached(tile_row.anchors, tile_row.reach);
        if tile_row.step >= block.width {
            // The rows lie end to end, and as one slice they fill the vectors even on a narrow grid.
            let cells = &cells[top * block.width..bottom * block.width];
            let extremes = if cells.len() < RUN {
                one_by_one([T::HIGHEST, T::LOWEST], cells, lowering)
            } else {
                dispatch!(self.goal.level, simd => {
                    let mut seen = Running::NOTHING;
                    seen.include(cells, lowering);
                    seen.extremes(simd)
                })
            };
            return report(tile_row.anchors, extremes);
        }

        let tiles = || tile_row.anchors.split([block.height, tile_row.step]);
        let start = |anchors: Rect| {
            (block.reached(anchors, tile_row.reach), Running::NOTHING, [lowering; 2])
        };
        let mut parts: Vec<_> = tiles().map(start).collect();
        // Loads that straddle cache lines take twice as long, so each part of a row is widened to
        // whole lines. A few more cells only loosen its range.
        dispatch!(self.goal.level, simd => {
            let (line, address) = (64 / size_of::<T>(), cells.as_ptr().addr() / size_of::<T>());
            for row in top..bottom {
                for (reached, seen, _) in &mut parts {
                    let [start, end] = [reached.start[1], reached.end[1]].map(|column| row * block.width + column);
                    let start = start.saturating_sub((address + start) % line);
                    seen.include(&cells[start..cells.len().min(start + (end - start).next_multiple_of(RUN))], lowering);
                }
            }
            for (_, seen, extremes) in &mut parts {
                *extremes = seen.extremes(simd);
            }
        });
        tiles().zip(&parts).try_for_each(|(anchors, &(.., extremes))| report(anchors, extremes))
    }

    /// Turns the least and the greatest of some cells into the worst and the best, or refuses
    /// them if they cannot be summed.
    #[inline]
    pub(super) fn range_of(&self, [least, greatest]: [Value; 2]) -> Result<CellRange> {
        if !(self.can_sum(least) && self.can_sum(greatest)) {
            return Err(self.refusal());
        }
        let ends = if self.goal.minimum { [greatest, least] } else { [least, greatest] };
        let [worst, best] = ends.map(|cell| negated_if(self.goal.minimum, cell));
        Ok(CellRange { worst, best })
    }

    fn can_sum(&self, cell: Value) -> bool {
        match cell {
            Value::Integer(integer) => (-self.pieces.limit..=self.pieces.limit).contains(&integer),
            Value::Decimal(decimal) => decimal.is_finite(),
        }
    }

    /// Names the block's first cell that cannot be summed.
    #[cold]
    fn refusal(&self) -> Error {
        let Block { cells, holes, width, .. } = *self.block;
        let (index, cell) = (0..cells.len())
            .filter_map(|index| Some((index, cells.get(index, holes)?)))
            .find(|&(_, cell)| !self.can_sum(cell))
            .expect("the survey has seen it");
        let (place, limit) = (self.block.locate([index / width, index % width]), self.pieces.limit);
        match cell {
            Value::Integer(integer) => {
                let why = format!("these shapes are summed exactly only for cells within ±{limit}");
                error::new(ErrorKind::Limit, format_args!("cell {place:?} is {integer}, but {why}"))
            }
            Value::Decimal(infinite) => {
                let (why, remedy) = (format!("cell {place:?} is infinite"), infinite.to_string());
                error::with_remedy(ErrorKind::Limit, why, Remedy::Nodata(remedy))
            }
        }
    }
}

/// The least and the greatest cell seen so far at each position of a run.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Running<T> {
    least: [T; RUN],
    greatest: [T; RUN],
}

impl<T: CellType> Running<T> {
    const NOTHING: Self = Self { least: [T::HIGHEST; RUN], greatest: [T::LOWEST; RUN] };

    #[inline(always)]
    fn include(&mut self, cells: &[T], lowering: T) {
        let Some(last) = cells.len().checked_sub(RUN) else {
            [self.least[0], self.greatest[0]] =
                one_by_one([self.least[0], self.greatest[0]], cells, lowering);
            return;
        };
        let (mut seen, mut start) = (*self, 0);
        while start < cells.len() {
            // The last run overlaps the one before it.
            let run = &cells[start.min(last)..][..RUN];
            for (place, &cell) in run.iter().enumerate() {
                seen.least[place] = lesser(seen.least[place], cell.lowered(lowering));
                seen.greatest[place] = greater(seen.greatest[place], cell);
            }
            start += RUN;
        }
        *self = seen;
    }

    /// The least and the greatest of all.
    #[inline(always)]
    fn extremes<S: Simd>(&self, simd: S) -> [T; 2] {
        let width = T::Vector::<S>::LEN;
        let (mut least, mut greatest) =
            (T::Vector::splat(simd, T::HIGHEST), T::Vector::splat(simd, T::LOWEST));
        for start in (0..RUN).step_by(width) {
            least = least.min(T::Vector::from_slice(simd, &self.least[start..][..width]));
            greatest = greatest.max(T::Vector::from_slice(simd, &self.greatest[start..][..width]));
        }
        [least.reduce_min(), greatest.reduce_max()]
    }
}

/// Widens the least and greatest cell from `before` by cells that are too few for a run.
#[inline(always)]
fn one_by_one<T: CellType>(before: [T; 2], cells: &[T], lowering: T) -> [T; 2] {
    cells.iter().fold(before, |[low, high], &cell| {
        [lesser(low, cell.lowered(lowering)), greater(high, cell)]
    })
}
