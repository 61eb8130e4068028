//! The two ways in which people usually solve the tetromino problem.
//!
//! They share nothing with the generated code, so they also serve to check it.

mod dfs;
mod window;

use std::ops::{Add, Sub};

use crate::Method;
use crate::engine::{Block, Frame, HEADROOM, Leader};
use crate::number::Value;
use polysum_read::View;

type Tetromino = [[usize; 2]; 4];

/// Offers every placement that `method` visits to `leader`.
pub(crate) fn search(
    method: Method,
    block: Block,
    minimum: bool,
    frame: Frame,
    leader: &mut Leader,
) {
    match block.cells {
        View::F64(_) => search_in::<f64>(method, block, minimum, frame, leader),
        _ => search_in::<i128>(method, block, minimum, frame, leader),
    }
}

fn search_in<N: Term>(
    method: Method,
    block: Block,
    minimum: bool,
    frame: Frame,
    leader: &mut Leader,
) {
    let term = |index| match block.cells.get(index, block.holes) {
        Some(value) if minimum => N::default() - N::new(value),
        Some(value) => N::new(value),
        None => N::HOLE,
    };
    let cells: Vec<N> = (0..block.cells.len()).map(term).collect();
    let grid = Grid { rows: cells.len() / block.width, columns: block.width, cells };
    let mut best = N::HOLE;
    let visit = |sum: N, cells: Tetromino| {
        if sum >= best
            && let Some(score) = sum.score()
        {
            best = sum;
            leader.offer(frame.candidate(score, cells.to_vec()));
        }
    };
    if method == Method::Window { window::search(&grid, visit) } else { dfs::search(&grid, visit) }
}

struct Grid<N> {
    cells: Vec<N>,
    rows: usize,
    columns: usize,
}

impl<N: Term> Grid<N> {
    fn at(&self, [row, column]: [usize; 2]) -> N {
        self.cells[row * self.columns + column]
    }

    fn sum(&self, cells: impl IntoIterator<Item = [usize; 2]>) -> N {
        cells.into_iter().fold(N::default(), |sum, cell| sum + self.at(cell))
    }
}

/// A cell or a sum, with room to spare.
trait Term: Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> {
    /// So low that a sum over it is known by its size.
    const HOLE: Self;
    /// Whether taking a cell off a sum undoes adding it. With decimals, the error would pile up.
    const EXACT: bool;

    fn new(value: Value) -> Self;
    /// The sum as a score, unless it covers a hole.
    fn score(self) -> Option<Value>;
}

impl Term for i128 {
    const HOLE: Self = -1 << 100;
    const EXACT: bool = true;

    fn new(value: Value) -> Self {
        match value {
            Value::Integer(integer) => integer.into(),
            Value::Decimal(_) => unreachable!("a block with decimals is summed in f64"),
        }
    }

    fn score(self) -> Option<Value> {
        self.try_into().ok().map(Value::Integer)
    }
}

impl Term for f64 {
    const HOLE: Self = Self::NEG_INFINITY;
    const EXACT: bool = false;

    fn new(value: Value) -> Self {
        value.to_f64() / HEADROOM
    }

    fn score(self) -> Option<Value> {
        self.is_finite().then_some(Value::Decimal(self * HEADROOM))
    }
}
