//! The part of a grid that one thread searches at once.

use std::ops::Range;

use polysum_grid::{Grid, Rect, Stored, Value, View, with_cells};
use polysum_plan::Reach;

use super::score::{exact_sum, exact_sum_of_singles};

/// A row and a column that may lie beyond the top or the left edge.
pub(crate) type Point = [isize; 2];

/// A row, and consecutive columns of it.
pub(crate) type RowSpan = (usize, Range<usize>);

/// A rectangle of a grid's cells, row by row. Its own rows and columns count from its top left cell.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub cells: View<'a>,
    /// Whether a type's lowest integer is a hole. In a caller's slice it is a number.
    pub holes: bool,
    pub height: usize,
    pub width: usize,
    /// The grid's row and column of its top left cell.
    pub origin: Point,
    /// The cells that belong to no other block. Those around them are repeated from its neighbours,
    /// so that every placement that is anchored here lies within the block.
    pub own: Rect,
    pub padding: Option<Padding>,
}

/// Tells which placements count on a copy that has zeros around the grid.
#[derive(Clone, Copy)]
pub(crate) struct Padding {
    /// The cells on which the middle of a placement may lie.
    pub middles: Rect,
    /// The cells that are in the grid. A placement has to cover one.
    pub grid: Rect,
}

impl<'a> Block<'a> {
    /// A block that owns all of its cells, which may have holes.
    pub fn new(cells: View<'a>, [height, width]: [usize; 2], origin: [usize; 2]) -> Self {
        let own = Rect::new([0, 0], [height, width]);
        Self {
            cells,
            holes: true,
            height,
            width,
            origin: origin.map(usize::cast_signed),
            own,
            padding: None,
        }
    }

    pub fn of_grid(grid: &'a Grid) -> Self {
        Self::new(grid.cells(), grid.size(), [0, 0])
    }

    #[inline]
    pub fn size(&self) -> [usize; 2] {
        [self.height, self.width]
    }

    /// The grid's row and column for one of the block's cells.
    #[inline]
    pub fn locate(&self, [row, column]: [usize; 2]) -> Point {
        [self.origin[0] + row as isize, self.origin[1] + column as isize]
    }

    /// The block's row and column for a cell of the grid, if the block has it.
    #[inline]
    pub fn find(&self, cell: Point) -> Option<[usize; 2]> {
        let [row, column] = [0, 1].map(|axis| (cell[axis] - self.origin[axis]) as usize);
        (row < self.height && column < self.width).then_some([row, column])
    }

    /// The index in `cells` of the grid's cell `[row, column]`.
    #[inline]
    pub fn index(&self, [row, column]: Point) -> usize {
        (row - self.origin[0]) as usize * self.width + (column - self.origin[1]) as usize
    }

    /// Zero, as an integer or a decimal like the cells.
    pub fn zero(&self) -> Value {
        if self.cells.is_decimal() { Value::Decimal(0.0) } else { Value::Integer(0) }
    }

    /// The block's cells that lie within `reach` of some anchors.
    #[inline]
    pub fn reached(&self, anchors: Rect, reach: Reach) -> Rect {
        let Rect { start: [top, left], end: [bottom, right] } = anchors;
        Rect {
            start: [top.saturating_sub(reach.up), left.saturating_sub(reach.left)],
            end: [self.height.min(bottom + reach.down), self.width.min(right + reach.right)],
        }
    }

    /// The cells of each row of a part of the block.
    pub fn rows(&self, part: Rect) -> impl Iterator<Item = View<'a>> {
        let starts = part.rows().map(|row| row * self.width);
        starts.map(move |start| self.cells.slice(start + part.start[1]..start + part.end[1]))
    }

    /// Returns the block's share of a rectangle that may reach beyond its edges, and the row and
    /// column of that rectangle at which the share starts.
    pub fn clip(&self, corner: Point, size: [usize; 2]) -> (Rect, [usize; 2]) {
        let within =
            |axis: usize, place: isize| place.clamp(0, self.size()[axis] as isize) as usize;
        let start = [0, 1].map(|axis| within(axis, corner[axis]));
        let part = Rect {
            start,
            end: [0, 1].map(|axis| within(axis, corner[axis] + size[axis] as isize)),
        };
        if part.is_empty() {
            return (Rect::new([0, 0], [0, 0]), [0, 0]);
        }
        (part, [0, 1].map(|axis| (start[axis] as isize - corner[axis]) as usize))
    }

    /// Whether the second of two rectangles of anchors comes later, and has the same cells within
    /// reach. Each of its placements then loses a tie with a twin, so a ramp or a pattern needs no
    /// look at its many ties.
    #[inline(never)]
    pub fn repeats(&self, [earlier, later]: [Rect; 2], reach: Reach) -> bool {
        let [a, b] = [earlier, later].map(|anchors| self.reached(anchors, reach));
        let offset =
            |anchors: Rect, cells: Rect| [0, 1].map(|axis| anchors.start[axis] - cells.start[axis]);
        // Near the grid's edge, a placement may count at one anchor and not at the other.
        let all_count =
            |cells: Rect| self.padding.is_none_or(|padding| cells.meet(padding.middles) == cells);
        earlier.start < later.start
            && (earlier.size(), a.size(), offset(earlier, a))
                == (later.size(), b.size(), offset(later, b))
            && all_count(a)
            && all_count(b)
            && self.rows(a).eq(self.rows(b))
    }

    pub fn has_holes(&self, part: Rect) -> bool {
        let has_one = |row| with_cells!(row, cells => cells.iter().fold(0, |any, cell| any | u8::from(cell.is_hole())) != 0);
        self.holes && self.rows(part).any(has_one)
    }

    /// The exact sum of the numbers in some spans.
    pub fn sum(&self, spans: impl Iterator<Item = RowSpan>) -> Value {
        if let View::F32(cells) = self.cells {
            let rows = spans.map(|(row, columns)| &cells[row * self.width..][columns]);
            return Value::Decimal(exact_sum_of_singles(rows));
        }
        with_cells!(self.cells, cells => {
            let cells = spans.flat_map(|(row, columns)| &cells[row * self.width..][columns]);
            let numbers = cells.filter(|cell| !(self.holes && cell.is_hole())).map(|cell| cell.value());
            if self.cells.is_decimal() {
                Value::Decimal(exact_sum(numbers.map(Value::to_f64)))
            } else {
                // A placement's sum fits, but that of a whole block may not.
                let sum: i128 = numbers.map(|number| i128::from(i64::of(number))).sum();
                Value::Integer(sum.clamp((-i64::MAX).into(), i64::MAX.into()) as i64)
            }
        })
    }

    /// How many cells of some spans hold a number.
    pub fn count(&self, spans: impl Iterator<Item = RowSpan>) -> usize {
        with_cells!(self.cells, cells => {
            let cells = spans.flat_map(|(row, columns)| &cells[row * self.width..][columns]);
            cells.filter(|cell| !(self.holes && cell.is_hole())).count()
        })
    }
}

/// Joins cells that come in reading order into spans.
pub(crate) fn spans_of(cells: impl Iterator<Item = [usize; 2]>) -> impl Iterator<Item = RowSpan> {
    let mut cells = cells.peekable();
    std::iter::from_fn(move || {
        let [row, start] = cells.next()?;
        let mut end = start + 1;
        while cells.next_if_eq(&[row, end]).is_some() {
            end += 1;
        }
        Some((row, start..end))
    })
}
