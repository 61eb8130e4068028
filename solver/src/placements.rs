//! Lists every placement on a held grid, with its exact sum.
//!
//! The rows within reach of one row of anchors are kept as `i128`, in which plain addition is exact.
//! A decimal becomes a count of the smallest unit that any cell needs. A hole, or a place beyond the
//! edge, is so low that any sum over it stands out.

use std::fmt;
use std::iter::FusedIterator;

use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Grid, Value};
use polysum_plan::{MAX_SPAN, Reach};

use crate::block::{Block, Padding, Point};
use crate::leader::Leader;
use crate::placement::Placement;
use crate::score::{exact_sum, power_of_two, split};
use crate::search::Search;
use crate::set::{Large, Set, Small};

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
    /// The `i128` for a hole, or for a place beyond the edge.
    blank: i128,
    /// How far beyond the edges the anchors go.
    margin: isize,
    /// The group and the anchor whose sums are in `sums`. Small groups are counted first.
    group: usize,
    anchor: Point,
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
        let range =
            self.engine()?.scan(&Block::of_grid(&grid), Leader::default()).survey_block()?;
        let largest =
            range.into_iter().flatten().map(|cell| cell.to_f64().abs()).fold(0.0, f64::max);
        if self.set.orientations.iter().any(|o| (o.cells().len() as f64 * largest).is_infinite()) {
            return Err(self.overflow(format_args!("cells of ±{largest:e} could overflow")));
        }
        // Where holes are zero, a small shape's anchor may lie outside while its middle lies inside.
        let (blank, margin) = if self.goal.zero { (0, MAX_SPAN) } else { (HOLE, 0) };
        let (Reach { up, down, left, right }, mut rows) = (self.set.reach, Vec::new());
        let is_empty = grid.cells().is_empty();
        let within_reach = if is_empty {
            0
        } else {
            (up + 1 + down) * (left + grid.size()[1] + right + 2 * margin)
        };
        rows.try_reserve_exact(within_reach).map_err(|_| {
            error::new(
                ErrorKind::Limit,
                "there is not enough memory for the rows that a shape spans",
            )
        })?;
        let (set, encoding, margin) = (self.set, Encoding::of(&grid, largest), margin as isize);
        let (group, anchor) = (if is_empty { usize::MAX } else { 0 }, [-margin; 2]);
        let mut placements = Placements {
            set,
            grid,
            encoding,
            blank,
            margin,
            group,
            anchor,
            rows,
            sums: Vec::new(),
            seen: 0,
        };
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
                if sum > HOLE / 2
                    && let Some(placement) = self.placement(self.seen - 1, sum)
                {
                    return Some(placement);
                }
            }
            self.advance()?;
        }
    }
}

impl FusedIterator for Placements<'_> {}

impl<'a> Placements<'a> {
    fn small(&self) -> Option<&'a Small> {
        self.set.small.get(self.group)
    }

    fn large(&self) -> Option<&'a Large> {
        self.set.large.get(self.group.checked_sub(self.set.small.len())?)
    }

    /// Moves to the next anchor in reading order, or else to the first anchor of the next group.
    fn advance(&mut self) -> Option<()> {
        self.reach()?;
        let ([row, column], first) = (self.anchor, -self.margin);
        let [bottom, right] = self.grid.size().map(|end| end as isize + self.margin);
        self.anchor = if column + 1 < right { [row, column + 1] } else { [row + 1, first] };
        if self.anchor[0] == bottom {
            (self.group, self.anchor) = (self.group + 1, [first; 2]);
        }
        self.add_up();
        Some(())
    }

    /// The group's reach, or `None` after the last group.
    fn reach(&self) -> Option<Reach> {
        self.small().map(|small| small.reach).or_else(|| Some(self.large()?.footprint.reach))
    }

    /// Replaces `sums` with those at the anchor.
    fn add_up(&mut self) {
        self.seen = 0;
        let Some(reach) = self.reach() else { return self.sums.clear() };
        let stride = reach.left + self.grid.size()[1] + reach.right + 2 * self.margin as usize;
        let left = (self.anchor[1] + self.margin) as usize;
        if left == 0 {
            self.slide(reach, stride);
        }
        let anchor = reach.up * stride + left + reach.left;
        let at = |down: isize, right: isize| {
            self.rows[anchor.wrapping_add_signed(down * stride as isize + right)]
        };
        if let Some(small) = self.small() {
            self.sums.resize(small.sums.len(), 0);
            if let Some(plain) = small.plain {
                return plain(&self.rows, stride, left, &mut self.sums);
            }
            for (place, sum) in self.sums.iter_mut().zip(&small.sums) {
                *place = sum.cells.iter().map(|&[down, right]| at(down.into(), right.into())).sum();
            }
        } else if let Some(large) = self.large() {
            let mut cells = self.set.orientations[large.orientation].placed(large.to_first);
            // Giving up at the first hole saves up to a million additions.
            let sum = cells.try_fold(0, |sum, [down, right]| {
                Some(sum + at(down, right)).filter(|&sum| sum > HOLE / 2)
            });
            self.sums.clear();
            self.sums.extend(sum);
        }
    }

    /// Makes `rows` hold the rows within reach of the anchor.
    fn slide(&mut self, reach: Reach, stride: usize) {
        let ([top, _], [rows, columns]) = (self.anchor, self.grid.size());
        self.rows.drain(..if top == -self.margin { self.rows.len() } else { stride });
        for line in self.rows.len() / stride..=reach.up + reach.down {
            self.rows.resize((line + 1) * stride, self.blank);
            let row = (top + line as isize - reach.up as isize) as usize;
            if row < rows {
                let places =
                    &mut self.rows[line * stride + reach.left + self.margin as usize..][..columns];
                for (column, place) in places.iter_mut().enumerate() {
                    *place = self
                        .grid
                        .get([row, column])
                        .map_or(self.blank, |cell| self.encoding.encode(cell));
                }
            }
        }
    }

    /// Returns `None` if holes are zero, and the placement lies too far out to count.
    #[inline]
    fn placement(&self, index: usize, sum: i128) -> Option<Placement> {
        let (index, to_first) = match self.small() {
            Some(small) => (small.sums[index].orientation, small.firsts[index].map(isize::from)),
            None => self.large().map(|large| (large.orientation, large.to_first))?,
        };
        let (orientations, first) =
            (&self.set.orientations, [0, 1].map(|axis| self.anchor[axis] + to_first[axis]));
        let block = || Block::of_grid(&self.grid);
        let sum = match self.encoding {
            Encoding::Integer => Value::Integer(sum as i64),
            Encoding::Units(exponent) => Value::Decimal(sum as f64 * power_of_two(exponent)),
            Encoding::HolesOnly => {
                let cells = orientations[index]
                    .placed(first)
                    .filter_map(|cell| self.grid.get(block().find(cell)?));
                Value::Decimal(exact_sum(cells.map(Value::to_f64)))
            }
        };
        let placement = Placement::new(sum, orientations, index, first);
        if self.blank == HOLE {
            return Some(placement);
        }
        let block =
            Block { padding: Some(Padding { middles: block().own, grid: block().own }), ..block() };
        block.allows(&orientations[index], first).then(|| placement.clipped(&block))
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
