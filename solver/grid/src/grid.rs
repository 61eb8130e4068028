//! A grid held in memory.

use crate::cells::pages::Pages;
use crate::cells::{Cells, View};
use crate::error::{self, Error, ErrorKind, Result};
use crate::memory::can_allocate;
use crate::value::Value;

/// Memory that must stay available beside a grid, because an allocation that fails anywhere else
/// ends the process.
const SPARE_BYTES: usize = 16 << 20;

/// Cells of one type, row by row. A hole is the type's lowest integer, or NaN.
pub struct Grid {
    cells: Cells,
    /// They take the place of `cells`, for as long as all cells fit them.
    pages: Option<Pages>,
    /// How many cells are to come, or 0 if that is not known.
    expected: usize,
    width: usize,
    /// A label for each row, or none at all.
    pub row_labels: Vec<String>,
}

impl Grid {
    /// Takes rows of `width` cells, which is at least 1. The last row may be completed later.
    pub fn new(cells: Cells, width: usize) -> Self {
        Self { cells, pages: None, expected: 0, width, row_labels: Vec::new() }
    }

    /// An empty grid, which is quicker to fill if so many cells of one type follow.
    pub fn expecting(cells: usize, width: usize) -> Self {
        Self { expected: cells, ..Self::new(Cells::default(), width) }
    }

    fn stored(&self) -> View<'_> {
        self.pages.as_ref().map_or(self.cells.view(), Pages::view)
    }

    /// The number of complete rows, and of columns.
    pub fn size(&self) -> [usize; 2] {
        [self.stored().len() / self.width, self.width]
    }

    /// The complete rows, one after another.
    pub fn cells(&self) -> View<'_> {
        self.stored().slice(0..self.size()[0] * self.width)
    }

    /// The cell at `[row, column]`, unless it is a hole.
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<Value> {
        self.stored().get(row * self.width + column, true)
    }

    /// Appends cells, which may start and end in the middle of a row.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn append(&mut self, more: View) -> Result<()> {
        let length = self.stored().len() + more.len();
        if length == more.len() {
            self.pages = Pages::new(more, self.expected).filter(|_| can_allocate(SPARE_BYTES));
        }
        if self.pages.as_mut().is_some_and(|pages| pages.try_extend(more)) {
            return Ok(());
        }
        let pages = self.pages.take();
        // Growing by an eighth leaves little memory unused, and large allocations grow in place.
        let mut parts = pages.iter().map(Pages::view).chain([more]);
        match parts.try_for_each(|part| self.cells.try_extend(part, length + length / 8)) {
            Ok(()) if length < 1 << 16 || can_allocate(SPARE_BYTES) => Ok(()),
            _ => Err(out_of_memory(length)),
        }
    }

    /// The top left part of this size.
    ///
    /// # Errors
    ///
    /// If it is smaller, and there is no memory for a copy.
    pub fn cropped(mut self, [rows, columns]: [usize; 2]) -> Result<Self> {
        if self.size() == [rows, columns] || columns == 0 {
            return Ok(self);
        }
        let mut part = Self::new(Cells::default(), columns);
        part.row_labels = std::mem::take(&mut self.row_labels);
        for start in (0..rows).map(|row| row * self.width) {
            part.append(self.cells().slice(start..start + columns))?;
        }
        Ok(part)
    }

    /// The grid with its rows and columns exchanged.
    ///
    /// # Errors
    ///
    /// If there is no memory for a second copy of the cells.
    pub fn transposed(self) -> Result<Self> {
        let mut cells = Cells::default();
        cells
            .transpose(self.cells(), self.width)
            .map_err(|_| out_of_memory(self.stored().len()))?;
        Ok(Self::new(cells, self.size()[0].max(1)))
    }
}

fn out_of_memory(cells: usize) -> Error {
    let why = format_args!(
        "this search needs the whole grid in memory, which ran out at {cells} cells; \
         search a part of the grid"
    );
    error::new(ErrorKind::Limit, why)
}
