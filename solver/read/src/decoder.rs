//! What a format provides: an outline of the grid from its header, and a decoder for its cells.

use polysum_grid::error::Result;
use polysum_grid::{Cells, Map};

use crate::table::{Doubts, RowSources};

/// Decodes the cells that follow a header, a chunk at a time.
pub(crate) trait Decoder: Sync {
    /// Returns the length of the longest prefix of `bytes` that can be decoded by itself.
    fn cut(&self, bytes: &[u8]) -> Option<usize>;

    /// Decodes a chunk into empty `rows`. `tally` holds all that came before it.
    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()>;

    /// Whether a chunk that ends with this tally could be decoded without knowing its line numbers.
    fn ignores_lines(&self, _: &Tally) -> bool {
        true
    }

    /// Is shown each chunk in the order of the input, with the tally from before it and the outcome
    /// of decoding it. It may turn that into another.
    fn follow(&self, _: &mut Rows, _before: &Tally, decoded: Result<()>) -> Result<()> {
        decoded
    }

    /// Checks that the grid is complete, and fills in its size and whatever else it has learnt.
    fn finish(&self, tally: &Tally, summary: &mut Summary) -> Result<()>;
}

/// What the start of the input says about the grid.
#[derive(Default)]
pub(crate) struct Outline {
    /// The cells in a stored row.
    pub width: usize,
    /// Whether the stored rows are the grid's columns.
    pub transposed: bool,
    /// Whether the last column may be no more than a separator at the end of each line.
    pub has_provisional_column: bool,
    /// Whether the cells have one type, as they do in a binary format.
    pub is_typed: bool,
    /// The cells in all, if a header gives the size.
    pub promised: Option<usize>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
    /// The line ends before the first cell.
    pub lines_before: usize,
    pub notes: Vec<String>,
    pub column_labels: Vec<String>,
    pub map: Option<Map>,
}

impl Outline {
    pub fn new(width: usize, row_bytes: usize, lines_before: usize) -> Self {
        Self { width, row_bytes, lines_before, ..Self::default() }
    }
}

/// Decoded cells, which may start and end in the middle of a row.
#[derive(Default)]
pub struct Rows {
    /// The rows one after another.
    pub cells: Cells,
    /// A label for each row, or none at all. Rows with labels are always complete.
    pub labels: Vec<String>,
    pub(crate) sources: RowSources,
}

impl Rows {
    /// Empties the rows, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.labels.clear();
        self.sources.clear();
    }
}

/// What a run of chunks has shown. It can be worked out for each chunk by itself, and then joined.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// Line ends passed.
    pub lines: usize,
    /// Cells decoded, holes included.
    pub cells: usize,
    /// Whether a cell was a decimal.
    pub decimal: bool,
    /// Whether a cell was an integer that an `f64` would round.
    pub beyond_f64: bool,
    /// Whether a cell was read with a decimal point, and whether one was with a decimal comma.
    pub marks: [bool; 2],
    /// Whether a row had a cell in a provisional column, and whether one did without that column.
    pub last_column: [bool; 2],
    /// Whether the list, raster or range has ended, so that what follows is not read as cells.
    pub closed: bool,
}

impl Tally {
    /// Adds the tally of the next chunk alone. Returns `None` if the two contradict each other.
    pub fn followed_by(self, next: Self) -> Option<Self> {
        let either = |own: [bool; 2], next: [bool; 2]| [own[0] || next[0], own[1] || next[1]];
        let sum = Self {
            lines: self.lines + next.lines,
            cells: self.cells + next.cells,
            decimal: self.decimal || next.decimal,
            beyond_f64: self.beyond_f64 || next.beyond_f64,
            marks: either(self.marks, next.marks),
            last_column: either(self.last_column, next.last_column),
            closed: next.closed,
        };
        let clashes = [[sum.decimal, sum.beyond_f64], sum.marks, sum.last_column];
        (!self.closed && !clashes.contains(&[true; 2])).then_some(sum)
    }
}

/// What is known of a grid once all of it has been read.
#[derive(Debug, Default, PartialEq)]
pub struct Summary {
    /// The rows and columns. A provisional column that lies outside these holds only holes.
    pub size: [usize; 2],
    /// Whether any cell is a decimal.
    pub decimal: bool,
    /// One line for each thing that was skipped.
    pub notes: Vec<String>,
    /// The cells that call for a question if a result covers them.
    pub doubts: Doubts,
    /// The labels of the columns, if they have any.
    pub column_labels: Vec<String>,
    /// Where the grid lies, if it is a raster that says so.
    pub map: Option<Map>,
}
