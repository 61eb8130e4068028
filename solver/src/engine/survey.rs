//! Finds the least and the greatest of some cells, as fast as they can be read. This is also where
//! cells that cannot be summed are refused.

use fearless_simd::{Simd, SimdBase, SimdElement, dispatch};
use polysum_grid::error::{self, Result};
use polysum_grid::{Error, ErrorKind, Rect, Value, with_cells};
use polysum_plan::Reach;

use super::scan::Scan;
use crate::block::Block;
use crate::score::negated_if;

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

/// Is given a tile's anchors, and the worst and the best cell within their reach, as scores.
type OnTile<'a> = &'a mut dyn FnMut(Rect, [Value; 2]);

impl Scan<'_> {
    /// The block's worst and best cell, as scores, or `None` if all are holes.
    pub fn survey_block(&self) -> Result<Option<[Value; 2]>> {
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

    fn survey_as<T: Surveyed>(&self, cells: &[T], tile_row: TileRow, report: OnTile) -> Result<()> {
        let (block, lowering) = (self.block, T::from(self.block.holes));
        let mut report = |anchors, [least, greatest]: [T; 2]| {
            if let Some(extremes) = T::range(least, greatest, lowering) {
                report(anchors, self.as_scores(extremes)?);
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
                    let mut seen = Extremes::NOTHING;
                    seen.include(cells, lowering);
                    seen.extremes(simd)
                })
            };
            return report(tile_row.anchors, extremes);
        }

        let tiles = || tile_row.anchors.split([block.height, tile_row.step]);
        let start = |anchors: Rect| {
            (block.reached(anchors, tile_row.reach), Extremes::NOTHING, [lowering; 2])
        };
        let mut parts: Vec<_> = tiles().map(start).collect();
        // Loads that straddle cache lines take twice as long, so each part of a row is widened to
        // whole lines. A few more cells only loosen its range.
        let (line, address) = (64 / size_of::<T>(), cells.as_ptr().addr() / size_of::<T>());
        dispatch!(self.goal.level, simd => {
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

    /// Turns the least and the greatest of some cells into the worst and the best score, or refuses
    /// them if they cannot be summed.
    #[inline]
    pub(super) fn as_scores(&self, [least, greatest]: [Value; 2]) -> Result<[Value; 2]> {
        if !(self.can_sum(least) && self.can_sum(greatest)) {
            return Err(self.refusal());
        }
        let range = if self.goal.minimum { [greatest, least] } else { [least, greatest] };
        Ok(range.map(|cell| negated_if(self.goal.minimum, cell)))
    }

    fn can_sum(&self, cell: Value) -> bool {
        match cell {
            Value::Integer(integer) => (-self.set.limit..=self.set.limit).contains(&integer),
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
        let why = match cell {
            Value::Integer(integer) => format!(
                "is {integer}, but these shapes are summed exactly only for cells within ±{}",
                self.set.limit
            ),
            Value::Decimal(infinite) => {
                format!(
                    "is infinite; if such cells are missing, {}",
                    self.goal.advice("nodata", infinite)
                )
            }
        };
        let place = self.block.locate([index / width, index % width]);
        error::new(ErrorKind::Limit, format_args!("cell {place:?} {why}"))
    }
}

/// The least and the greatest cell seen so far at each position of a run.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Extremes<T> {
    least: [T; RUN],
    greatest: [T; RUN],
}

impl<T: Surveyed> Extremes<T> {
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
fn one_by_one<T: Surveyed>(before: [T; 2], cells: &[T], lowering: T) -> [T; 2] {
    cells.iter().fold(before, |[low, high], &cell| {
        [lesser(low, cell.lowered(lowering)), greater(high, cell)]
    })
}

/// The lesser of the two, or `old` if `new` is NaN. [`greater`] treats NaN in the same way.
#[inline(always)]
pub(super) fn lesser<T: PartialOrd>(old: T, new: T) -> T {
    if new < old { new } else { old }
}

#[inline(always)]
pub(super) fn greater<T: PartialOrd>(old: T, new: T) -> T {
    if new > old { new } else { old }
}

/// A type of stored cell.
///
/// An integer hole is the type's lowest value, and must not count as the least cell. So where there
/// may be holes, 1 is subtracted from every cell first, which wraps a hole round to the highest value.
pub(super) trait Surveyed: SimdElement + PartialOrd + From<bool> {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    const LOWEST: Self;
    const HIGHEST: Self;

    fn lowered(self, lowering: Self) -> Self;
    /// Adds back what was subtracted from `least`. Returns `None` if there were only holes.
    fn range(least: Self, greatest: Self, lowering: Self) -> Option<[Value; 2]>;
}

macro_rules! surveyed {
    (integers: $($integer:ty = $integers:ident),*; decimals: $($decimal:ty = $decimals:ident),*) => {
        $(impl Surveyed for $integer {
            type Vector<S: Simd> = S::$integers;

            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            #[inline(always)]
            fn lowered(self, lowering: Self) -> Self {
                self.wrapping_sub(lowering)
            }

            #[inline(always)]
            fn range(least: Self, greatest: Self, lowering: Self) -> Option<[Value; 2]> {
                let least = least.checked_add(lowering).filter(|&least| least <= greatest)?;
                Some([least, greatest].map(|cell| Value::Integer(cell.into())))
            }
        })*
        $(impl Surveyed for $decimal {
            type Vector<S: Simd> = S::$decimals;

            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;

            #[inline(always)]
            fn lowered(self, _: Self) -> Self {
                self
            }

            #[inline(always)]
            fn range(least: Self, greatest: Self, _: Self) -> Option<[Value; 2]> {
                (least <= greatest).then(|| [least, greatest].map(|cell| Value::Decimal(cell.into())))
            }
        })*
    };
}
surveyed!(integers: i16 = i16s, i32 = i32s, i64 = i64s; decimals: f32 = f32s, f64 = f64s);
