//! What a format provides: an outline of the grid from its header, and a decoder for its cells.

use polysum_grid::error::Result;
use polysum_grid::{Cells, Map, View};

use crate::question::Doubts;
use crate::question::markers::Convention;
use crate::scaling::Scaling;
use crate::sources::RowSources;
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
    /// The numbers that may mark missing cells, unless the decoder looks for them itself.
    pub markers: Option<Convention>,
    pub scaling: Option<Scaling>,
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
    /// One of the complete rows of a table.
    pub(crate) fn row(&self, row: usize, width: usize) -> View<'_> {
        self.cells.view().slice(row * width..(row + 1) * width)
    }

    pub(crate) fn has_number(&self, row: usize, width: usize) -> bool {
        (0..width).any(|column| self.row(row, width).get(column, true).is_some())
    }

    /// Empties the rows, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.labels.clear();
        self.sources.clear();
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
