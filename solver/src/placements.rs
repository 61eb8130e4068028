//! Lists every placement on a held grid, with its exact sum.
//!
//! The grid is taken a part at a time, as a table of running totals in `i128`, in which plain addition
//! is exact. A decimal becomes a count of the smallest unit that any cell needs. A hole is so low
//! that any sum over it stands out.

use std::iter::FusedIterator;
use std::{fmt, vec};

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, ErrorKind, Grid, Rect, Value, can_allocate};

use crate::engine::large::footprint::Footprint;
use crate::engine::score::{CellRange, Score, power_of_two, split};
use crate::engine::{Block, Candidate, Engine, Placed, Point};
use crate::placement::{Placement, overflow};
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
    /// The placements of the current orientation whose middles lie in the current part.
    found: vec::IntoIter<Candidate>,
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
        let (encoding, totals, found) =
            (Encoding::of(&grid, largest), Vec::new(), vec::IntoIter::default());
        Ok(Self { engine, orientations, grid, encoding, margin, work, totals, found })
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

    /// The placements of one orientation whose middles lie in the part that has been totalled.
    fn place(&self, part: Rect, orientation: usize) -> Vec<Candidate> {
        let (engine, block) = (self.engine, Block::of_grid(&self.grid));
        let shape = &engine.set.pieces.shapes[orientation];
        let (footprint, to_middle) = (Footprint::of(shape), Placed::new(shape, [0, 0]).middle());
        let stride = (part.size()[1] + 2 * self.margin) as isize;
        let middles =
            if engine.goal.zero { part } else { part.meet(footprint.inside(block.size())) };
        let runs = &footprint.layers(part)[0].runs;
        let candidate = |middle: [usize; 2]| {
            let [row, column] =
                [0, 1].map(|axis| (middle[axis] - part.start[axis] + self.margin) as isize);
            let total = |down: i32, right: i32| {
                self.totals[((row + down as isize) * stride + column + right as isize) as usize]
            };
            let sum: i128 = runs
                .iter()
                .map(|run| total(run.row, run.end).wrapping_sub(total(run.row, run.start)))
                .sum();
            let first: Point = [0, 1].map(|axis| middle[axis] as isize - to_middle[axis]);
            let covered = || footprint.placed(middle, block.size()).into_iter();
            // A hollow shape can lie around the grid without covering a cell of it.
            let is_legal = if engine.goal.zero { covered().len() > 0 } else { sum > HOLE / 2 };
            let sum = is_legal.then(|| match self.encoding {
                Encoding::Integer => Value::Integer(sum as i64),
                Encoding::Units(exponent) => Value::Decimal(sum as f64 * power_of_two(exponent)),
                Encoding::HolesOnly => block.sum(covered()),
            })?;
            Some(Candidate {
                score: Score::of(sum, engine.goal.minimum),
                first,
                rank: 0,
                orientation,
            })
        };
        middles.cells().filter_map(candidate).collect()
    }
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        loop {
            if let Some(found) = self.found.next() {
                let block = Block::of_grid(&self.grid);
                return Some(Placement::new(self.engine, self.orientations, found, &block));
            }
            let (part, orientation) = self.work.next()?;
            if orientation == 0 {
                self.total_up(part);
            }
            self.found = self.place(part, orientation).into_iter();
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
