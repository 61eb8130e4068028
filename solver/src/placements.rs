//! Lists every placement on a held grid, with its exact sum.
//!
//! The grid is taken a part at a time, as a table of running totals in `i128`, in which plain addition
//! is exact. A decimal becomes a count of the smallest unit that any cell needs. A hole is so low
//! that any sum over it stands out.

use std::fmt;
use std::iter::FusedIterator;

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, ErrorKind, Grid, Rect, Value, can_allocate};

use crate::engine::score::{CellRange, Score, overflow, power_of_two, split};
use crate::engine::{Block, Candidate, Engine, Placed, Point, RowSpan, spans_of};
use crate::placement::{Cover, Placement};
use crate::shapes::Orientation;

/// A cell has at most this many bits, and a shape at most 2²⁰ cells.
const CELL_BITS: i32 = 84;
/// Lower than any sum of cells by a factor of four, and yet 2²⁰ of them do not overflow.
const HOLE: i128 = -1 << (CELL_BITS + 22);
/// The rows and columns of a part.
const PART: [usize; 2] = [32, 32];

/// The iterator that [`Search::placements`](crate::Search::placements) returns.
#[must_use]
pub struct Placements<'a> {
    engine: Engine<'a>,
    orientations: &'a [Orientation],
    grid: Grid,
    encoding: Encoding,
    /// How far any orientation reaches from its middle.
    margin: usize,
    /// Each part with each orientation in turn.
    work: Box<dyn Iterator<Item = (Rect, usize)> + Send + Sync>,
    /// The running totals along the rows of the current part, and of the margin around it.
    totals: Vec<i128>,
    /// The current orientation, the middles that it has in the current part, and the next of those.
    orientation: usize,
    middles: Rect,
    middle: [usize; 2],
    /// Its number of cells.
    size: usize,
    /// From its middle to its first cell.
    to_first: Point,
    /// The length of a row of `totals`, and where the box for the first middle starts in them.
    stride: usize,
    corner: usize,
    /// Where its runs start and end in `totals`, from the corner of its box.
    runs: Vec<[usize; 2]>,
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

impl<'a> Placements<'a> {
    pub(crate) fn new(
        engine: Engine<'a>,
        orientations: &'a [Orientation],
        grid: Grid,
    ) -> Result<Self> {
        let largest = engine.survey(&Block::of_grid(&grid))?.map_or(0.0, CellRange::magnitude);
        let shapes = &engine.set.pieces.shapes;
        if shapes.iter().any(|shape| (shape.cells().len() as f64 * largest).is_infinite()) {
            return Err(overflow(format_args!("cells of ±{largest:e} could overflow")));
        }
        let margin =
            shapes.iter().flat_map(|shape| shape.span().map(|span| span / 2)).fold(0, usize::max);
        if margin > PART[0] && !can_allocate(32 * (PART[0] + 2 * margin).pow(2)) {
            return Err(error::new(
                ErrorKind::Limit,
                "there is not enough memory for these shapes",
            ));
        }
        let (parts, count) = (Rect::new([0, 0], grid.size()).split(PART), shapes.len());
        let work = Box::new(parts.flat_map(move |part| (0..count).map(move |index| (part, index))));
        Ok(Self {
            engine,
            orientations,
            encoding: Encoding::of(&grid, largest),
            grid,
            margin,
            work,
            totals: Vec::new(),
            orientation: 0,
            middles: Rect::new([0, 0], [0, 0]),
            middle: [0, 0],
            size: 0,
            to_first: [0, 0],
            stride: 0,
            corner: 0,
            runs: Vec::new(),
        })
    }

    fn total_up(&mut self, part: Rect) {
        let (corner, mut copy) =
            (part.start.map(|it| it as isize - self.margin as isize), Cells::default());
        let size = part.size().map(|length| length + 2 * self.margin);
        let cells =
            Block::of_grid(&self.grid).padded(corner, size, self.engine.goal.zero, &mut copy).cells;
        let encoded = (0..cells.len())
            .map(|it| cells.get(it, true).map_or(HOLE, |it| self.encoding.encode(it)));
        self.totals.clear();
        self.totals.push(0);
        self.totals.extend(encoded.scan(0_i128, |total, cell| {
            *total = total.wrapping_add(cell);
            Some(*total)
        }));
    }

    /// Moves on to the next orientation, or the next part. Returns `None` at the end.
    fn advance(&mut self) -> Option<()> {
        let (part, orientation) = self.work.next()?;
        if orientation == 0 {
            self.total_up(part);
        }
        let (shape, stride) =
            (&self.engine.set.pieces.shapes[orientation], part.size()[1] + 2 * self.margin);
        let start = shape.span().map(|span| (span - 1) / 2);
        let end = [0, 1].map(|axis| self.grid.size()[axis].saturating_sub(shape.span()[axis] / 2));
        let middles = if self.engine.goal.zero { part } else { part.meet(Rect { start, end }) };
        if !middles.is_empty() {
            let [top, left] = [0, 1]
                .map(|axis| middles.start[axis] - part.start[axis] + self.margin - start[axis]);
            (self.orientation, self.middles, self.middle) = (orientation, middles, middles.start);
            (self.size, self.stride, self.corner) =
                (shape.cells().len(), stride, top * stride + left);
            self.to_first = Placed::new(shape, [0, 0]).middle().map(|step| -step);
            let spans = spans_of(shape.cells().iter().map(|cell| cell.map(|place| place as usize)));
            self.runs.clear();
            self.runs
                .extend(spans.map(|(row, columns)| {
                    [columns.start, columns.end].map(|it| row * stride + it)
                }));
        }
        Some(())
    }

    /// The current orientation around one of its middles, unless it covers a hole there.
    // Inlined, it builds only the parts of a placement that the caller looks at.
    #[inline(always)]
    fn at(&self, [row, column]: [usize; 2]) -> Option<Placement> {
        let [top, left] = self.middles.start;
        let totals = &self.totals[self.corner + (row - top) * self.stride + column - left..];
        let sum: i128 =
            self.runs.iter().map(|&[start, end]| totals[end].wrapping_sub(totals[start])).sum();
        if sum < HOLE / 2 {
            return None;
        }
        let first = [row as isize + self.to_first[0], column as isize + self.to_first[1]];
        let sum = match self.encoding {
            Encoding::Integer => Value::Integer(sum as i64),
            Encoding::Units(exponent) => Value::Decimal(sum as f64 * power_of_two(exponent)),
            Encoding::HolesOnly => Block::of_grid(&self.grid).sum(self.covered(first).into_iter()),
        };
        let cover = if self.engine.goal.zero { self.cut(first)? } else { Cover::whole(self.size) };
        let orientation = &self.orientations[self.orientation];
        Some(Placement::of(sum, Some(orientation), self.orientation, first, cover))
    }

    /// Returns `None` for a hollow shape that lies around the grid without covering a cell of it.
    fn cut(&self, first: Point) -> Option<Cover> {
        let covered = Some(self.covered(first)).filter(|covered| !covered.is_empty())?;
        Some(Cover::whole(self.size).cut(covered, &Block::of_grid(&self.grid), None))
    }

    /// The cells of the grid under the current orientation.
    fn covered(&self, first: Point) -> Vec<RowSpan> {
        let score = Score::of(Value::Integer(0), false);
        let found = Candidate { score, first, rank: 0, orientation: self.orientation };
        self.engine.covered(found, &Block::of_grid(&self.grid))
    }
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        loop {
            while self.middle[0] == self.middles.end[0] {
                self.advance()?;
            }
            let ([row, column], Rect { start: [_, left], end }) = (self.middle, self.middles);
            self.middle = if column + 1 < end[1] { [row, column + 1] } else { [row + 1, left] };
            if let Some(placement) = self.at([row, column]) {
                return Some(placement);
            }
        }
    }

    // Plain loops keep their place in registers, which `next` cannot.
    #[inline]
    fn fold<B, F: FnMut(B, Placement) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        loop {
            let ([top, mut left], middles) = (self.middle, self.middles);
            for row in top..middles.end[0] {
                for column in std::mem::replace(&mut left, middles.start[1])..middles.end[1] {
                    if let Some(placement) = self.at([row, column]) {
                        folded = fold(folded, placement);
                    }
                }
            }
            self.middle[0] = middles.end[0];
            if self.advance().is_none() {
                return folded;
            }
        }
    }
}

impl FusedIterator for Placements<'_> {}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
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
