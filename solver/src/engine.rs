//! Searches one block of whole rows, in the narrowest lanes that hold its cells.
//!
//! Blocks are independent. Slices and streams are cut into blocks that overlap by a shape's height,
//! and the best [`Candidate`] of any block is the answer.

mod candidate;
mod convert;
mod recover;
mod scan;
mod stage;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use polysum_plan::MAX_CELLS;

use crate::error::{self, ErrorKind, Result};
use crate::kernel::Lane;
use crate::number::{Number, Value};
use crate::shapes::{Group, Set};
use crate::{Method, Placement, classic};
pub(crate) use candidate::{Candidate, Frame, Leader};
use polysum_read::View;
use scan::Scan;

/// Dividing decimals by this power of two keeps their digits, and their sums from overflowing.
pub(crate) const HEADROOM: f64 = (2 * MAX_CELLS) as f64;

pub(crate) struct Engine<'a> {
    set: &'a Set,
    /// Stands in for the set's own groups on a grid that is stored column by column.
    transposed_groups: Option<Vec<Group>>,
    options: Options,
    transposed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub minimum: bool,
    pub method: Method,
    pub level: Level,
}

/// Whole rows of a grid, as they are stored.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub cells: View<'a>,
    /// Whether [`Lane::HOLE`] is a hole. In a caller's slice of integers it is a number.
    pub holes: bool,
    pub width: usize,
    /// The number of rows above the block.
    pub top: usize,
}

impl<'a> Engine<'a> {
    pub fn new(set: &'a Set, options: Options, transposed: bool) -> Result<Self> {
        if options.method != Method::Unrolled && !set.is_tetrominoes() {
            return Err(error::new(
                ErrorKind::Options,
                "the window and dfs methods know only the free tetrominoes; leave out --method",
            ));
        }
        let transposed_groups = if transposed { set.transposed_groups() } else { None };
        Ok(Self { set, transposed_groups, options, transposed })
    }

    fn groups(&self) -> &[Group] {
        self.transposed_groups.as_deref().unwrap_or(&self.set.groups)
    }

    /// The rows that one block must share with the next, so that every placement lies in one.
    pub fn overlap(&self) -> usize {
        let span = |o: &crate::Orientation| if self.transposed { o.width() } else { o.height() };
        self.set.orientations.iter().map(span).max().map_or(0, |rows| rows - 1)
    }

    /// Whether a search needs no more memory for a larger block.
    pub fn copies_nothing(&self) -> bool {
        self.options.method == Method::Unrolled
    }

    /// Offers the block's best placement to `leader`.
    pub fn search(&self, block: Block, leader: &mut Leader) -> Result<()> {
        if let View::F32(cells) = block.cells {
            let wide: Vec<f64> = cells.iter().copied().map(f64::from).collect();
            return self.search(Block { cells: View::F64(&wide), ..block }, leader);
        }
        let frame = Frame { top: block.top, transposed: self.transposed };
        let Options { minimum, method, level } = self.options;
        if method != Method::Unrolled {
            self.check_cells(block)?;
            classic::search(method, block, minimum, frame, leader);
            return Ok(());
        }
        for group in self.groups() {
            let mut scan = Scan { group, level, block, frame, leader };
            // The smallest sum is the largest over the negated cells.
            let sign: i8 = if minimum { -1 } else { 1 };
            let (short, long) = (i16::from(sign), i32::from(sign));
            let is_checked = || self.check_cells(block).map(|()| true);
            let done = match block.cells {
                View::I16(cells) => {
                    (!minimum && scan.in_place(cells))
                        || scan.staged(cells, short)
                        || scan.staged(cells, long)
                }
                View::I32(cells) => {
                    scan.staged(cells, short)
                        || scan.staged(cells, long)
                        || scan.staged(cells, i64::from(sign))
                }
                View::I64(cells) => {
                    scan.staged(cells, short)
                        || scan.staged(cells, long)
                        || (is_checked()? && scan.staged(cells, i64::from(sign)))
                }
                View::F32(_) => false,
                View::F64(cells) => {
                    scan.staged(cells, f64::from(sign))
                        || (is_checked()? && scan.staged(cells, f64::from(sign) / HEADROOM))
                }
            };
            assert!(done, "the widest lanes hold every cell that passes the check");
        }
        Ok(())
    }

    /// Refuses the first cell that even the widest lanes cannot sum.
    fn check_cells(&self, block: Block) -> Result<()> {
        // For k cells within ±limit, a sum over a sentinel stays below any true sum.
        let size = self.groups().iter().map(Group::size).max().unwrap_or(1) as i64;
        let limit = i64::MAX / (2 * size * size);
        let refused = match block.cells {
            View::I16(_) | View::I32(_) | View::F32(_) => None,
            View::I64(cells) => (cells.iter())
                .position(|&cell| {
                    !((-limit..=limit).contains(&cell) || block.holes && cell.is_hole())
                })
                .map(|index| (index, too_large(cells[index], limit))),
            View::F64(cells) => (cells.iter().position(|cell| cell.is_infinite()))
                .map(|index| (index, "is infinite; make it a hole, or a finite number".into())),
        };
        let frame = Frame { top: block.top, transposed: self.transposed };
        refused.map_or(Ok(()), |(index, why)| Err(frame.refuse(index, block.width, &why)))
    }

    /// The answer, once every block has been searched.
    pub fn finish(
        &self,
        leader: Leader,
        [rows, columns]: [usize; 2],
        decimal: bool,
    ) -> Result<Placement> {
        let Some(Candidate { score, cells }) = leader.into_candidate() else {
            let fits = |o: &crate::Orientation| o.height() <= rows && o.width() <= columns;
            let why = if self.set.orientations.iter().any(fits) {
                " without covering a hole"
            } else {
                ""
            };
            return Err(error::new(
                ErrorKind::NoPlacement,
                format_args!("no shape fits on this {rows}×{columns} grid{why}"),
            ));
        };
        let sign: i8 = if self.options.minimum { -1 } else { 1 };
        let sum = match score {
            Value::Integer(score) if !decimal => Value::Integer(score * i64::from(sign)),
            _ if score.to_f64().is_finite() => {
                Value::Decimal(score.to_f64() * f64::from(sign) + 0.0)
            }
            _ => {
                let [row, column] = cells[0];
                return Err(error::new(
                    ErrorKind::Limit,
                    format_args!(
                        "the sum at cell [{row}, {column}] overflows an f64; \
                     scale the grid down, or pass --nodata if such cells are missing"
                    ),
                ));
            }
        };
        let shape = self.set.shape_on(&cells).expect("a candidate is one of the orientations");
        Ok(Placement { sum: Number(sum), shape: shape.to_owned(), cells })
    }
}

fn too_large(cell: i64, limit: i64) -> String {
    format!("is {cell}, but these shapes are summed exactly only for cells within ±{limit}")
}
