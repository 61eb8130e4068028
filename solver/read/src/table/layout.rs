//! Which fields of a table's lines are its cells.

use std::ops::Range;

use super::sheet::Record;
use crate::decoder::Outline;
use crate::range::SheetRange;
use crate::text::fields::Field;

pub(super) struct Layout {
    /// The cells on each line.
    pub per_line: usize,
    /// How many fields stand before the cells. They are labels, unless there is a range.
    pub left: usize,
    /// How many fields of text stand after them.
    pub right: usize,
    /// The fields among the cells that hold totals, in ascending order.
    pub total_columns: Vec<usize>,
    /// Whether the last column may be no more than a separator at the end of each line.
    pub has_provisional_column: bool,
    pub total_names: TotalNames,
    pub names: Names,
    /// Whether a comment may start another variable.
    pub is_octave: bool,
    pub bounds: Bounds,
}

/// The names that mark a line as a total. Those besides `Total` and the like have to earn it.
#[derive(Clone, Copy, Default)]
pub(super) struct TotalNames {
    /// Whether `ALL` does, which may also be a company.
    pub all: bool,
    /// Whether `East Total` and `Subtotal` do.
    pub subtotals: bool,
}

impl TotalNames {
    pub fn include(self, name: Field) -> bool {
        name.is_total() || (self.all && name.is_all()) || (self.subtotals && name.is_subtotal())
    }
}

/// The lines of column labels, which are skipped where they come again.
#[derive(Default)]
pub(super) struct Names {
    pub lines: Vec<Vec<u8>>,
    /// Whether one of them would pass for a row inside a range.
    pub are_numbers: bool,
}

impl Names {
    /// Sorts out some lines by what they hold in the `columns` of the data.
    pub fn of<'a>(lines: impl Iterator<Item = &'a Record<'a>>, columns: &Range<usize>) -> Self {
        let mut names = Self::default();
        for line in lines {
            names.lines.push(line.line.text.to_vec());
            names.are_numbers |= !line.is_mostly_text(columns.clone());
        }
        names
    }
}

/// What says where a table ends.
#[derive(Clone, Copy)]
pub(super) enum Bounds {
    Open,
    /// The rows and columns of a size line.
    Size([usize; 2]),
    /// `fields` is the usual length of a line, if a blank cell could shift others into the range.
    Range {
        range: SheetRange,
        fields: Option<usize>,
    },
}

impl Layout {
    /// Nothing but cells.
    pub fn plain(per_line: usize) -> Self {
        Self {
            per_line,
            left: 0,
            right: 0,
            total_columns: Vec::new(),
            has_provisional_column: false,
            total_names: TotalNames::default(),
            names: Names::default(),
            is_octave: false,
            bounds: Bounds::Open,
        }
    }

    /// The outline of a table that starts on the line `top`.
    pub fn outline(&self, typical: &Record, top: usize) -> Outline {
        let width = self.size().map_or(self.per_line, |[_, columns]| columns);
        let row_bytes = (typical.line.text.len() + 1).saturating_mul(width / self.per_line);
        Outline {
            has_provisional_column: self.has_provisional_column,
            promised: self.size().map(|[rows, columns]| rows * columns),
            ..Outline::new(width, row_bytes, top - 1)
        }
    }

    /// The field of a line that holds a column of the grid.
    pub fn field_of(&self, column: usize) -> usize {
        let skip = |field, &total: &usize| field + usize::from(total <= field);
        self.left + self.total_columns.iter().fold(column, skip)
    }

    /// Whether a line has no field after its last cell.
    pub fn ends_in_cells(&self) -> bool {
        self.right == 0 && self.field_of(self.per_line - 1) + 1 == self.left + self.span()
    }

    /// The fields from the first cell or total to the last.
    pub fn span(&self) -> usize {
        self.per_line + self.total_columns.len()
    }

    pub fn size(&self) -> Option<[usize; 2]> {
        if let Bounds::Size(size) = self.bounds { Some(size) } else { None }
    }

    pub fn range(&self) -> Option<SheetRange> {
        if let Bounds::Range { range, .. } = self.bounds { Some(range) } else { None }
    }

    pub fn most_cells(&self) -> usize {
        self.size().map_or(usize::MAX, |[rows, columns]| rows * columns)
    }

    /// The last line of the range, if it has one.
    pub fn bottom(&self) -> Option<usize> {
        self.range()?.bottom
    }

    /// Whether a range gives the last column, so that anything may follow it.
    pub fn has_right_end(&self) -> bool {
        self.range().is_some_and(|range| range.right.is_some())
    }

    pub fn has_labels(&self) -> bool {
        self.range().is_none() && self.left + self.right > 0
    }

    /// Whether a line has as many fields as a row.
    pub fn fits(&self, fields: usize) -> bool {
        let all = self.left + self.span() + self.right;
        fields == all || (self.has_provisional_column && fields + 1 == all)
    }
}
