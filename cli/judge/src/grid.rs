//! One input.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

/// `[row, column]`
pub type Cell = [usize; 2];

/// A grid, which prints as a program reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// `[rows, columns]`
    pub size: [usize; 2],
    pub values: Vec<i64>,
}

impl Grid {
    pub fn from_fn(size: [usize; 2], value: impl FnMut(Cell) -> i64) -> Self {
        Self { size, values: cells(size).map(value).collect() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.size)
    }

    /// The grid without some rows (axis 0) or columns (axis 1).
    pub fn without(&self, axis: usize, lines: Range<usize>) -> Self {
        let mut size = self.size;
        size[axis] -= lines.len();
        Self::from_fn(size, |mut cell| {
            if cell[axis] >= lines.start {
                cell[axis] += lines.len();
            }
            self[cell]
        })
    }

    /// The grid with `value` in each of `cells`.
    pub fn with(&self, cells: &[Cell], value: i64) -> Self {
        let mut grid = self.clone();
        for &cell in cells {
            grid[cell] = value;
        }
        grid
    }
}

/// The cells of a grid of this size, in row-major order.
pub fn cells([rows, columns]: [usize; 2]) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}

/// How many steps along rows and columns lead from one cell to the other.
pub fn steps(a: Cell, b: Cell) -> usize {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
}

impl Index<Cell> for Grid {
    type Output = i64;

    fn index(&self, [row, column]: Cell) -> &i64 {
        &self.values[row * self.size[1] + column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, [row, column]: Cell) -> &mut i64 {
        &mut self.values[row * self.size[1] + column]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, columns] = self.size;
        writeln!(f, "{rows} {columns}")?;
        for (count, value) in (1..).zip(&self.values) {
            value.fmt(f)?;
            f.write_str(if count % columns == 0 { "\n" } else { " " })?;
        }
        Ok(())
    }
}
