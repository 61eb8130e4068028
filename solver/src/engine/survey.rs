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

impl Scan<'_> {
    /// The worst and the best cell of a patch, as scores, unless all are holes.
    pub fn survey(&self, patch: Patch) -> Result<Option<[Value; 2]>> {
        let range = match self.block.cells {
            View::I16(cells) => self.range(cells, patch),
            View::I32(cells) => self.range(cells, patch),
            View::I64(cells) => self.range(cells, patch),
            View::F32(cells) => self.range(cells, patch),
            View::F64(cells) => self.range(cells, patch),
        };
        let Some([least, greatest]) = range else { return Ok(None) };
        if !(self.can_sum(least) && self.can_sum(greatest)) {
            return Err(self.refusal());
        }
        let minimum = self.goal.minimum;
        let range = if minimum { [greatest, least] } else { [least, greatest] };
        Ok(Some(range.map(|cell| negated_if(minimum, cell))))
    }

    fn range<T: Surveyed>(&self, cells: &[T], patch: Patch) -> Option<[Value; 2]> {
        dispatch!(self.goal.level, _ => range(cells, self.block, patch))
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

#[inline(always)]
fn range<T: Surveyed>(cells: &[T], block: &Block, patch: Patch) -> Option<[Value; 2]> {
    let ([mut rows, mut columns], by) = (patch.size(), T::from(block.holes));
    if columns == block.width {
        (rows, columns) = (1, rows * columns);
    }
    let cells = &cells[patch.start[0] * block.width + patch.start[1]..];
    let (mut least, mut greatest) = ([T::HIGHEST; RUN], [T::LOWEST; RUN]);
    // A macro, because a closure would not be compiled for the dispatched instruction set.
    macro_rules! see {
        ($place:expr, $low:expr, $high:expr) => {{
            // No comparison with NaN holds, so it is passed over.
            let (low, high) = ($low, $high);
            least[$place] = if low < least[$place] { low } else { least[$place] };
            greatest[$place] = if high > greatest[$place] { high } else { greatest[$place] };
        }};
    }
    if columns >= RUN {
        for row in 0..rows {
            let (cells, mut start) = (&cells[row * block.width..][..columns], 0);
            while start < columns {
                // The last run overlaps the one before it.
                let run = &cells[start.min(columns - RUN)..][..RUN];
                for place in 0..RUN {
                    see!(place, run[place].lowered(by), run[place]);
                }
                start += RUN;
            }
        }
        for half in [16, 8, 4, 2, 1] {
            for place in 0..half {
                see!(place, least[half + place], greatest[half + place]);
            }
        }
    } else {
        for row in 0..rows {
            for &cell in &cells[row * block.width..][..columns] {
                see!(0, cell.lowered(by), cell);
            }
        }
    }
    T::range(least[0], greatest[0], by)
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
