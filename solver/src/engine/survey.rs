//! Finds the least and the greatest of some cells, as fast as they can be read. This is also where
//! cells that cannot be summed are refused.

use fearless_simd::dispatch;
use polysum_read::error::{self, Result};
use polysum_read::{Error, ErrorKind, Value, View};

use super::patch::Patch;
use super::scan::Scan;

use crate::block::Block;
use crate::score::negated_if;

/// The cells compared side by side, which the compiler turns into whole vectors.
const RUN: usize = 32;

type OnRange<'a> = &'a mut dyn FnMut(usize, [Value; 2]);

impl Scan<'_> {
    /// The worst and the best cell of a patch, as scores, unless all are holes.
    pub fn survey(&self, patch: Patch) -> Result<Option<[Value; 2]>> {
        let mut found = None;
        self.survey_each(&[patch], &mut |_, range| found = Some(range))?;
        Ok(found)
    }

    /// The same for patches that span the same rows. It reads them row by row, since memory is
    /// several times as fast in that order, and reports those that hold a cell by their index.
    pub fn survey_each(&self, patches: &[Patch], report: OnRange) -> Result<()> {
        match self.block.cells {
            View::I16(cells) => self.survey_as(cells, patches, report),
            View::I32(cells) => self.survey_as(cells, patches, report),
            View::I64(cells) => self.survey_as(cells, patches, report),
            View::F32(cells) => self.survey_as(cells, patches, report),
            View::F64(cells) => self.survey_as(cells, patches, report),
        }
    }

    fn survey_as<T: Surveyed>(
        &self,
        cells: &[T],
        patches: &[Patch],
        report: OnRange,
    ) -> Result<()> {
        let (mut one, mut several) = ([Seen::NOTHING], Vec::new());
        let seen = if patches.len() == 1 {
            &mut one[..]
        } else {
            several.resize(patches.len(), Seen::NOTHING);
            &mut several[..]
        };
        let (by, minimum) = (T::from(self.block.holes), self.goal.minimum);
        dispatch!(self.goal.level, _ => see(cells, self.block.width, patches, by, seen));
        for (index, seen) in seen.iter().enumerate() {
            let Some([least, greatest]) = T::range(seen.least[0], seen.greatest[0], by) else {
                continue;
            };
            if !(self.can_sum(least) && self.can_sum(greatest)) {
                return Err(self.refusal());
            }
            let range = if minimum { [greatest, least] } else { [least, greatest] };
            report(index, range.map(|cell| negated_if(minimum, cell)));
        }
        Ok(())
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
        let Block { cells, holes, width, frame, .. } = *self.block;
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
                format!("is infinite; if such cells are missing, pass --nodata {infinite}")
            }
        };
        let place = frame.locate([index / width, index % width]);
        error::new(ErrorKind::Limit, format_args!("cell {place:?} {why}"))
    }
}

/// Leaves the range of each patch in the first place of its [`Seen`].
#[inline(always)]
fn see<T: Surveyed>(cells: &[T], width: usize, patches: &[Patch], by: T, seen: &mut [Seen<T>]) {
    let Patch { start: [top, _], end: [bottom, _] } = patches[0];
    if let [only] = patches
        && only.size()[1] == width
    {
        // Whole rows are one long row, which fills the vectors however narrow the grid is.
        seen[0].row(&cells[top * width..bottom * width], by);
    } else {
        for row in top..bottom {
            for (patch, seen) in patches.iter().zip(&mut *seen) {
                seen.row(&cells[row * width + patch.start[1]..row * width + patch.end[1]], by);
            }
        }
    }
    for seen in seen {
        let mut own = *seen;
        own.halve::<16>();
        own.halve::<8>();
        own.halve::<4>();
        own.halve::<2>();
        own.halve::<1>();
        (seen.least[0], seen.greatest[0]) = (own.least[0], own.greatest[0]);
    }
}

/// The extremes at each place of a run.
#[derive(Clone, Copy)]
struct Seen<T> {
    least: [T; RUN],
    greatest: [T; RUN],
}

impl<T: Surveyed> Seen<T> {
    const NOTHING: Self = Self { least: [T::HIGHEST; RUN], greatest: [T::LOWEST; RUN] };

    #[inline(always)]
    fn row(&mut self, cells: &[T], by: T) {
        let Some(last) = cells.len().checked_sub(RUN) else {
            let extremes = |[low, high]: [T; 2], &cell: &T| {
                [lesser(low, cell.lowered(by)), greater(high, cell)]
            };
            [self.least[0], self.greatest[0]] =
                cells.iter().fold([self.least[0], self.greatest[0]], extremes);
            return;
        };
        let (mut own, mut start) = (*self, 0);
        while start < cells.len() {
            // The last run overlaps the one before it.
            let run = &cells[start.min(last)..][..RUN];
            for (place, &cell) in run.iter().enumerate() {
                own.least[place] = lesser(own.least[place], cell.lowered(by));
                own.greatest[place] = greater(own.greatest[place], cell);
            }
            start += RUN;
        }
        *self = own;
    }

    #[inline(always)]
    fn halve<const HALF: usize>(&mut self) {
        for place in 0..HALF {
            self.least[place] = lesser(self.least[place], self.least[HALF + place]);
            self.greatest[place] = greater(self.greatest[place], self.greatest[HALF + place]);
        }
    }
}

/// Passes over a NaN in `new`, as does [`greater`].
#[inline(always)]
fn lesser<T: PartialOrd>(old: T, new: T) -> T {
    if new < old { new } else { old }
}

#[inline(always)]
fn greater<T: PartialOrd>(old: T, new: T) -> T {
    if new > old { new } else { old }
}

/// A type of stored cell. An integer hole is the lowest value, so the least cell is sought among
/// cells that are lowered by one, which wraps the holes round to the highest value.
trait Surveyed: Copy + PartialOrd + From<bool> {
    const LOWEST: Self;
    const HIGHEST: Self;

    fn lowered(self, by: Self) -> Self;
    /// Undoes the lowering, unless there were only holes.
    fn range(least: Self, greatest: Self, lowered_by: Self) -> Option<[Value; 2]>;
}

macro_rules! surveyed {
    (integers: $($integer:ty),*; decimals: $($decimal:ty),*) => {
        $(impl Surveyed for $integer {
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            #[inline(always)]
            fn lowered(self, by: Self) -> Self {
                self.wrapping_sub(by)
            }

            #[inline(always)]
            fn range(least: Self, greatest: Self, lowered_by: Self) -> Option<[Value; 2]> {
                let least = least.checked_add(lowered_by).filter(|&least| least <= greatest)?;
                Some([least, greatest].map(|cell| Value::Integer(cell.into())))
            }
        })*
        $(impl Surveyed for $decimal {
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
surveyed!(integers: i16, i32, i64; decimals: f32, f64);
