//! A block in squares of 16×16 cells: the range of each, and running totals along each row of them.

use std::cell::OnceCell;
use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::dispatch;
use polysum_grid::error::Result;
use polysum_grid::{Stored, Value, with_cells};

use super::group::Large;
use super::run::Run;
use super::square::SIDE;
use super::totals::resize;
use crate::engine::cell_type::{CellType, greater, lesser};
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score};

/// For some cells: the sum of their scores, how many hold a number, and how many are holes.
pub(super) type Subtotal = [f64; 3];

pub(super) struct Coarse {
    /// The rows and columns of squares.
    pub(super) size: [usize; 2],
    /// Each square's worst and best cell.
    pub(super) ranges: Vec<Keys>,
    /// For each row, the subtotal to the left of each square. The ends are repeated `padding` times,
    /// so that a run may reach beyond them.
    totals: Vec<Subtotal>,
    padding: usize,
    /// For each row, at least the sum of its cells' magnitudes, which limits the rounding errors.
    magnitudes: Vec<f64>,
    /// The subtotal of the block, and whether any score is negative.
    pub(super) all: Subtotal,
    pub(super) has_negative: bool,
    /// The largest magnitude of a cell.
    pub(super) largest: f64,
    exact_total: OnceCell<Score>,
}

impl Coarse {
    /// Reads the block once. It refuses what the survey refuses.
    pub fn new(scan: &Scan, groups: &[Large]) -> Result<Self> {
        let [rows, columns] = scan.block.size().map(|cells| cells.div_ceil(SIDE));
        let reaches = groups.iter().map(|group| group.footprint.reach);
        let mut coarse = Self {
            size: [rows, columns],
            ranges: Vec::new(),
            totals: Vec::new(),
            padding: reaches.map(|reach| reach.left.max(reach.right)).fold(0, usize::max) / SIDE
                + 2,
            magnitudes: vec![0.0; rows],
            all: [0.0; 3],
            has_negative: false,
            largest: 0.0,
            exact_total: OnceCell::new(),
        };
        let stride = coarse.stride();
        resize(&mut coarse.ranges, rows * columns)?;
        resize(&mut coarse.totals, rows * stride)?;
        for row in 0..rows {
            with_cells!(scan.block.cells, cells => coarse.read_row(scan, cells, row))?;
        }
        Ok(coarse)
    }

    fn stride(&self) -> usize {
        self.size[1] + 1 + 2 * self.padding
    }

    fn read_row<T: CellType>(&mut self, scan: &Scan, cells: &[T], row: usize) -> Result<()> {
        let (width, stride, mut total) = (scan.block.width, self.stride(), [0.0; 3]);
        let cells = &cells[row * SIDE * width..cells.len().min((row + 1) * SIDE * width)];
        let (height, sign) = (cells.len() / width, if scan.goal.minimum { -1.0 } else { 1.0 });
        let totals = &mut self.totals[row * stride..][self.padding + 1..stride];
        let mut squares = vec![Columns::<T>::NOTHING.merged(); self.size[1]];
        dispatch!(scan.goal.level, _ => for (left, square) in (0..).step_by(SIDE).zip(&mut squares) {
            let (mut columns, rows) = (Columns::NOTHING, cells.chunks_exact(width));
            // With a constant length, each row of a square is a few vector instructions.
            if left + SIDE <= width {
                for row in rows {
                    columns.include(&row[left..left + SIDE], scan.block.holes);
                }
                *square = columns.merged();
            } else {
                *square = Columns::of_narrow_square(rows.map(|row| &row[left..]), scan.block.holes);
            }
        });
        for (column, Digest { least, greatest, sum, count }) in squares.into_iter().enumerate() {
            let numbers = f64::from(count);
            let holes = (height * SIDE.min(width - column * SIDE)) as f64 - numbers;
            total = [total[0] + sign * sum, total[1] + numbers, total[2] + holes];
            totals[column] = total;
            if numbers > 0.0 {
                let range = scan.range_of([least, greatest].map(Stored::value))?;
                self.ranges[row * self.size[1] + column] = Keys::of(range);
                self.magnitudes[row] += numbers * range.magnitude();
                self.largest = self.largest.max(range.magnitude());
                self.has_negative |= range.worst.to_f64() < 0.0;
            }
        }
        totals[self.size[1]..].fill(total);
        self.all = [0, 1, 2].map(|part| self.all[part] + total[part]);
        Ok(())
    }

    /// Replaces `sums` with the subtotal of the squares under `runs`, from some squares of one row.
    /// Returns a limit to the rounding error in their sums of scores.
    pub(super) fn add_up(
        &self,
        scan: &Scan,
        row: usize,
        squares: Range<usize>,
        runs: &[Run],
        sums: &mut Vec<Subtotal>,
    ) -> f64 {
        let (columns, left, mut magnitude) = (self.size[1] as i32, squares.start as i32, 0.0);
        sums.clear();
        sums.resize(squares.len(), [0.0; 3]);
        dispatch!(scan.goal.level, _ => for run in runs {
            let row = row.wrapping_add_signed(run.row as isize);
            // From the other squares, the run lies beyond the edge.
            let (first, end) = ((1 - run.end).max(left), (squares.end as i32).min(columns - run.start));
            if row < self.size[0] && first < end {
                magnitude += self.magnitudes[row];
                let totals = &self.totals[row * self.stride()..];
                let from = |right: i32| totals[(self.padding as i32 + first + right) as usize..].as_flattened();
                let sums = sums[(first - left) as usize..(end - left) as usize].as_flattened_mut();
                for ((sum, before), through) in sums.iter_mut().zip(from(run.start)).zip(from(run.end)) {
                    *sum += through - before;
                }
            }
        });
        // Each addition is off by at most half of `EPSILON` times the magnitude, and a sum has been
        // through no more additions than this.
        (2 * SIDE + self.size[1] + runs.len()) as f64 * 2.0 * f64::EPSILON * magnitude
    }

    /// The exact score of all the block's cells together.
    pub(super) fn exact_total(&self, scan: &Scan) -> Score {
        let rows = (0..scan.block.height).map(|row| (row, 0..scan.block.width));
        *self.exact_total.get_or_init(|| Score::of(scan.block.sum(rows), scan.goal.minimum))
    }
}

/// A [`CellRange`] as integers in the same order, which are joined without a branch.
#[derive(Clone, Copy)]
pub(super) struct Keys([i64; 2]);

/// The range of nothing but holes.
impl Default for Keys {
    fn default() -> Self {
        Self([i64::MAX, i64::MIN])
    }
}

impl Keys {
    fn of(range: CellRange) -> Self {
        Self([range.worst, range.best].map(|cell| match cell {
            Value::Integer(integer) => integer,
            Value::Decimal(decimal) => ordered(decimal.to_bits() as i64),
        }))
    }

    #[inline(always)]
    pub fn union(self, Self([worst, best]): Self) -> Self {
        Self([self.0[0].min(worst), self.0[1].max(best)])
    }

    pub fn range(self, is_decimal: bool) -> Option<CellRange> {
        let decimal = |key| Value::Decimal(f64::from_bits(ordered(key) as u64));
        let [worst, best] =
            self.0.map(|key| if is_decimal { decimal(key) } else { Value::Integer(key) });
        (self.0[0] <= self.0[1]).then_some(CellRange { worst, best })
    }
}

/// Makes the bits of decimals compare as the decimals do. It is its own inverse.
fn ordered(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

/// The numbers of one square.
#[derive(Clone, Copy)]
struct Digest<T> {
    least: T,
    greatest: T,
    sum: f64,
    count: u32,
}

/// The same for each column of a square.
struct Columns<T> {
    least: [T; SIDE],
    greatest: [T; SIDE],
    sums: [f64; SIDE],
    counts: [u32; SIDE],
}

impl<T: CellType> Columns<T> {
    const NOTHING: Self = Self {
        least: [T::HIGHEST; SIDE],
        greatest: [T::LOWEST; SIDE],
        sums: [0.0; SIDE],
        counts: [0; SIDE],
    };

    #[inline(never)]
    fn of_narrow_square<'a>(rows: impl Iterator<Item = &'a [T]>, may_have_holes: bool) -> Digest<T>
    where
        T: 'a,
    {
        let mut columns = Self::NOTHING;
        rows.for_each(|row| columns.include(row, may_have_holes));
        columns.merged()
    }

    #[inline(always)]
    fn include(&mut self, row: &[T], may_have_holes: bool) {
        for (column, &cell) in row.iter().enumerate() {
            let is_hole = may_have_holes & cell.is_hole();
            self.least[column] =
                lesser(self.least[column], select_unpredictable(is_hole, T::HIGHEST, cell));
            self.greatest[column] = greater(self.greatest[column], cell);
            self.sums[column] +=
                select_unpredictable(is_hole, T::from(false), cell).value().to_f64();
            self.counts[column] += u32::from(!is_hole);
        }
    }

    /// Folds the right half of the columns onto the left half, until one is left.
    #[inline(always)]
    fn merged(mut self) -> Digest<T> {
        for half in [8, 4, 2, 1] {
            for column in 0..half {
                self.least[column] = lesser(self.least[column], self.least[half + column]);
                self.greatest[column] =
                    greater(self.greatest[column], self.greatest[half + column]);
                self.sums[column] += self.sums[half + column];
                self.counts[column] += self.counts[half + column];
            }
        }
        Digest {
            least: self.least[0],
            greatest: self.greatest[0],
            sum: self.sums[0],
            count: self.counts[0],
        }
    }
}
