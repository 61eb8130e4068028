//! Lists every placement on a held grid, with its exact sum.
//!
//! The rows within reach of one row of anchors are kept as `i128`, in which plain addition is exact.
//! A decimal becomes a count of the smallest unit that any cell needs. A hole, or a place beyond the
//! edge, is so low that any sum over it stands out.

use std::fmt;
use std::iter::FusedIterator;

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Grid, Value};
use polysum_plan::Reach;

use crate::block::Block;
use crate::number::Number;
use crate::placement::Placement;
use crate::score::{exact_sum, power_of_two, split};
use crate::search::Search;
use crate::set::{Group, Set};

/// A cell has at most this many bits, and a shape at most 2²⁰ cells.
const CELL_BITS: i32 = 84;
/// Lower than any sum of cells by a factor of four, and yet 2²⁰ of them do not overflow.
const HOLE: i128 = -1 << (CELL_BITS + 22);

/// The iterator that [`Search::placements`] returns.
#[must_use]
pub struct Placements<'a> {
    set: &'a Set,
    grid: Grid,
    encoding: Encoding,
    /// The group and the anchor whose sums are in `sums`.
    group: usize,
    anchor: [usize; 2],
    /// The rows within reach of the anchor, each padded by the reach to the left and right.
    rows: Vec<i128>,
    sums: Vec<i128>,
    /// How many of the sums have been looked at.
    seen: usize,
}

/// What the `i128` for a cell means.
#[derive(Clone, Copy)]
enum Encoding {
    Integer,
    /// A decimal, in units of two to this power.
    Units(i32),
    /// Always 0, because the decimals differ too much in size. Their sums are taken from the grid.
    HolesOnly,
}

impl<'a> Search<'a> {
    pub(crate) fn placements_on(&self, grid: Grid) -> Result<Placements<'a>> {
        // The survey refuses what `best` refuses.
        let range = self.engine()?.range(&Block::of_grid(&grid))?;
        let largest =
            range.into_iter().flatten().map(|cell| cell.to_f64().abs()).fold(0.0, f64::max);
        if self.set.groups.iter().any(|group| (group.size() as f64 * largest).is_infinite()) {
            return Err(self.overflow(format_args!("cells of ±{largest:e} could overflow")));
        }
        let (Reach { up, down, left, right }, mut rows) = (self.set.reach, Vec::new());
        let within_reach = range.map_or(0, |_| (up + 1 + down) * (left + grid.size()[1] + right));
        rows.try_reserve_exact(within_reach).map_err(|_| {
            error::new(
                ErrorKind::Limit,
                "there is not enough memory for the rows that a shape spans",
            )
        })?;
        // On a grid without a number, the list starts past its end.
        let group = if range.is_some() { 0 } else { self.set.groups.len() };
        let (set, encoding, sums) = (self.set, Encoding::of(&grid, largest), Vec::new());
        let mut placements =
            Placements { set, grid, encoding, group, anchor: [0, 0], rows, sums, seen: 0 };
        placements.add_up();
        Ok(placements)
    }
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        loop {
            while let Some(&sum) = self.sums.get(self.seen) {
                self.seen += 1;
                if sum > HOLE / 2 {
                    return Some(self.placement(self.seen - 1, sum));
                }
            }
            self.advance()?;
        }
    }
}

impl FusedIterator for Placements<'_> {}

impl Placements<'_> {
    /// Moves to the next anchor in reading order, or else to the first anchor of the next group.
    fn advance(&mut self) -> Option<()> {
        self.set.groups.get(self.group)?;
        let ([row, column], [rows, columns]) = (self.anchor, self.grid.size());
        self.anchor = if column + 1 < columns { [row, column + 1] } else { [row + 1, 0] };
        if self.anchor[0] == rows {
            (self.group, self.anchor) = (self.group + 1, [0, 0]);
        }
        self.add_up();
        Some(())
    }

    /// Replaces `sums` with those at the anchor.
    fn add_up(&mut self) {
        self.seen = 0;
        let Some(group) = self.set.groups.get(self.group) else { return self.sums.clear() };
        let (reach, [_, left]) = (group.reach(), self.anchor);
        let stride = reach.left + self.grid.size()[1] + reach.right;
        if left == 0 {
            self.slide(reach, stride);
        }
        let at = |row: usize, column: usize| self.rows[row * stride + left + column];
        match group {
            Group::Small(small) => {
                self.sums.resize(small.sums.len(), 0);
                if let Some(plain) = small.plain {
                    return plain(&self.rows, stride, left, &mut self.sums);
                }
                let cell = |&[down, right]: &[i8; 2]| {
                    let row = reach.up.wrapping_add_signed(down.into());
                    at(row, reach.left.wrapping_add_signed(right.into()))
                };
                for (place, sum) in self.sums.iter_mut().zip(&small.sums) {
                    *place = sum.cells.iter().map(cell).sum();
                }
            }
            Group::Large(large) => {
                let mut cells = self.set.orientations[large.orientation].cells().iter();
                // Giving up at the first hole saves up to a million additions.
                let sum = cells.try_fold(0, |sum, &[row, column]| {
                    Some(sum + at(row, column)).filter(|&sum| sum > HOLE / 2)
                });
                self.sums.clear();
                self.sums.extend(sum);
            }
        }
    }

    /// Makes `rows` hold the rows within reach of the anchor.
    fn slide(&mut self, reach: Reach, stride: usize) {
        let ([top, _], [rows, columns]) = (self.anchor, self.grid.size());
        self.rows.drain(..if top == 0 { self.rows.len() } else { stride });
        for line in self.rows.len() / stride..=reach.up + reach.down {
            self.rows.resize((line + 1) * stride, HOLE);
            if let Some(row) = (top + line).checked_sub(reach.up).filter(|&row| row < rows) {
                let places = &mut self.rows[line * stride + reach.left..][..columns];
                for (column, place) in places.iter_mut().enumerate() {
                    *place = self
                        .grid
                        .get([row, column])
                        .map_or(HOLE, |cell| self.encoding.encode(cell));
                }
            }
        }
    }

    #[inline]
    fn placement(&self, index: usize, sum: i128) -> Placement {
        let (orientations, [row, column]) = (&self.set.orientations, self.anchor);
        let (orientation, [down, right]) = match &self.set.groups[self.group] {
            Group::Small(small) => {
                (small.sums[index].orientation, small.firsts[index].map(isize::from))
            }
            Group::Large(large) => (
                large.orientation,
                orientations[large.orientation].cells()[0].map(usize::cast_signed),
            ),
        };
        let first = [row.wrapping_add_signed(down), column.wrapping_add_signed(right)];
        let sum = match self.encoding {
            Encoding::Integer => Value::Integer(sum as i64),
            Encoding::Units(exponent) => Value::Decimal(sum as f64 * power_of_two(exponent)),
            Encoding::HolesOnly => {
                let cells =
                    orientations[orientation].placed(first).filter_map(|cell| self.grid.get(cell));
                Value::Decimal(exact_sum(cells.map(Value::to_f64)))
            }
        };
        Placement::new(Number(sum), orientations, orientation, first)
    }
}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").field("anchor", &self.anchor).finish_non_exhaustive()
    }
}

impl Encoding {
    /// `largest` is the greatest magnitude of a cell.
    fn of(grid: &Grid, largest: f64) -> Self {
        let cells = grid.cells();
        if !cells.is_decimal() {
            return Self::Integer;
        }
        let parts =
            (0..cells.len()).filter_map(|index| Some(split(cells.get(index, true)?.to_f64())));
        let lowest_bits = parts.filter(|&(mantissa, _)| mantissa != 0);
        let lowest_bits =
            lowest_bits.map(|(mantissa, exponent)| exponent + mantissa.trailing_zeros() as i32);
        let unit = lowest_bits.min().unwrap_or(0);
        if split(largest).1 + 53 - unit <= CELL_BITS { Self::Units(unit) } else { Self::HolesOnly }
    }

    fn encode(self, cell: Value) -> i128 {
        match (self, cell) {
            (_, Value::Integer(integer)) => integer.into(),
            (Self::Units(exponent), Value::Decimal(decimal)) => {
                (decimal / power_of_two(exponent)) as i128
            }
            _ => 0,
        }
    }
}
