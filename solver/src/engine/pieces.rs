//! The orientations as the engines see them: polyominoes without names.

use polysum_grid::Rect;
use polysum_plan::Polyomino;

use super::block::Point;

pub(crate) struct Pieces {
    /// The orientations. A search for a circle has none.
    pub shapes: Vec<Polyomino>,
    /// Each orientation's position when all start on the same cell and are sorted by their lists of
    /// cells. It breaks a tie between two placements that have the same first cell.
    pub ranks: Vec<usize>,
    /// The largest magnitude of an integer cell. Up to it, every sum fits an `i64`, and the wide
    /// lanes of a small kernel hold the cells exactly.
    pub limit: i64,
}

impl Pieces {
    #[inline]
    pub fn placed(&self, orientation: usize, first: Point) -> Placed<'_> {
        Placed::new(&self.shapes[orientation], first)
    }

    /// Whether these are exactly the 19 orientations of the tetrominoes.
    pub fn are_tetrominoes(&self) -> bool {
        self.shapes.len() == 19 && self.shapes.iter().all(|shape| shape.cells().len() == 4)
    }
}

/// A polyomino somewhere on a grid, or partly beyond its edge.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    shape: &'a Polyomino,
    /// The top left of its box.
    pub corner: Point,
}

impl<'a> Placed<'a> {
    /// Puts the shape's first cell in reading order on `first`.
    #[inline]
    pub fn new(shape: &'a Polyomino, [row, column]: Point) -> Self {
        Self { shape, corner: [row, column - isize::from(shape.cells()[0][1])] }
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        let [top, left] = self.corner;
        self.shape
            .cells()
            .iter()
            .map(move |&[row, column]| [top + isize::from(row), left + isize::from(column)])
    }

    /// The middle of its box. Of two middle rows or columns it takes the first.
    pub fn middle(self) -> Point {
        [0, 1].map(|axis| self.corner[axis] + (self.shape.span()[axis] as isize - 1) / 2)
    }

    /// Its box, if that starts within the grid.
    pub fn bounds(self) -> Rect {
        Rect::new(self.corner.map(isize::cast_unsigned), self.shape.span())
    }
}
