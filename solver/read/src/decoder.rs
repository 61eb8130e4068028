//! What a format provides: an outline of the grid from its header, and a decoder for its cells.

use polysum_grid::error::Result;
use polysum_grid::{Cells, Map};

use crate::doubts::{Doubts, Survey};
use crate::tally::Tally;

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

    /// A survey to show the rows to, if any cells of this format can be doubtful.
    fn survey(&self) -> Option<Survey> {
        None
    }

    /// Completes what the survey has found with what the decoder knows.
    fn doubts(&self, found: Doubts, _: &Tally) -> Doubts {
        found
    }

    /// How many of the last rows, and of the last columns, are empty and will be left out of the grid
    /// unless data follows.
    fn provisional(&self, _: &Tally) -> [usize; 2] {
        [0, 0]
    }

    /// Checks that the grid is complete, and returns its rows and columns.
    fn finish(&self, tally: &Tally, notes: &mut Vec<String>) -> Result<[usize; 2]>;
}

/// What the start of the input says about the grid.
#[derive(Default)]
pub(crate) struct Outline {
    /// The cells in a stored row.
    pub width: usize,
    /// Whether the stored rows are the grid's columns.
    pub transposed: bool,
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
    /// How many of the last rows so far, here or in earlier chunks, are empty. They belong to the grid
    /// only if a row with data follows.
    pub provisional: usize,
}

impl Rows {
    /// Empties the rows, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.labels.clear();
    }
}
