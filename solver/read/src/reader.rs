//! The crate's front: opens an input, and hands out its rows to any number of threads.

#[cfg(feature = "geotiff")]
mod image;
mod relay;
pub(crate) mod stream;

use std::fs::File;
use std::io::Read;

use polysum_grid::Map;
use polysum_grid::error::{self, Error, ErrorKind, Result};

use crate::decoder::{Outline, Rows};
use crate::detect::{self, Format};
use crate::doubts::Doubts;
#[cfg(feature = "geotiff")]
use crate::formats::geotiff;
use crate::input::{Buffer, Input, Place};
use crate::settings::Settings;
use crate::tally::Tally;
use stream::{ChunkSizes, Stream};

/// A grid that is being read.
pub struct Reader<'r> {
    outline: Outline,
    supply: Box<dyn Supply + 'r>,
    has_provisional_column: bool,
}

/// The memory that one thread uses again for each chunk.
#[derive(Default)]
pub struct Chunk {
    /// What the chunk holds.
    pub rows: Rows,
    bytes: Buffer,
    #[cfg(feature = "geotiff")]
    scratch: geotiff::Scratch,
}

/// What is known of a grid once all of it has been read.
#[derive(Debug, PartialEq)]
pub struct Summary {
    /// The rows and columns. Rows at the bottom, or a column on the right, that were delivered but
    /// lie outside these hold only holes.
    pub size: [usize; 2],
    /// Whether any cell is a decimal.
    pub decimal: bool,
    /// One line for each thing that was skipped.
    pub notes: Vec<String>,
    /// The cells that call for a note if a result covers them.
    pub doubts: Doubts,
    /// The labels of the columns, if they have any.
    pub column_labels: Vec<String>,
    /// Where the grid lies, if it is a raster that says so.
    pub map: Option<Map>,
}

/// Where a [`Reader`]'s rows come from. Its methods are those of the reader.
trait Supply: Sync {
    fn useful_threads(&self) -> usize;

    /// Calls `in_order` at most once.
    fn next(&self, chunk: &mut Chunk, in_order: &mut dyn FnMut(&mut Rows, bool)) -> Result<()>;

    /// The size, and whether any cell is a decimal.
    fn finish(&self, notes: &mut Vec<String>) -> Result<([usize; 2], bool)>;

    /// The doubtful cells of a grid of so many columns, once it is finished.
    fn doubts(&self, _columns: usize) -> Doubts {
        Doubts::default()
    }
}

impl<'r> Reader<'r> {
    /// Reads as far as the first cell.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or its start is malformed, ambiguous or not a grid.
    pub fn open(input: &'r mut (dyn Read + Send), settings: &Settings) -> Result<Self> {
        Self::start(Input::new(input)?, settings, &ChunkSizes::for_rows_of)
    }

    /// Opens a file from its current position. If it is a regular one, threads read it side
    /// by side, and a GeoTIFF is not held in memory. `on_read` is told the length of each read.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn open_file(
        file: &'r File,
        settings: &Settings,
        on_read: &'r (dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let input = Input::of_file(Place::new(file, on_read))?;
        Self::start(input, settings, &ChunkSizes::for_rows_of)
    }

    /// `sizes` gives the sizes of chunks from the bytes in a row, so that tests can choose them.
    pub(crate) fn start(
        input: Input<'r>,
        settings: &Settings,
        sizes: &dyn Fn(usize) -> ChunkSizes,
    ) -> Result<Self> {
        let (outline, format) = detect::open(input, settings)?;
        let sizes = sizes(outline.row_bytes);
        let (has_provisional_column, supply): (_, Box<dyn Supply>) = match format {
            Format::Stream(input, decoder) => {
                let [_, columns] = decoder.provisional(&Tally::default());
                (columns > 0, Box::new(Stream::new(input, decoder, &outline, sizes)))
            }
            #[cfg(feature = "geotiff")]
            Format::GeoTiff(tiff) => (false, Box::new(image::Image::new(*tiff, &outline, sizes)?)),
        };
        Ok(Self { outline, supply, has_provisional_column })
    }

    /// The cells in a stored row.
    pub fn width(&self) -> usize {
        self.outline.width
    }

    /// The columns of the grid, which differ from [`Reader::width`] only if it is transposed.
    pub fn columns(&self) -> usize {
        let Outline { width, transposed, promised, .. } = self.outline;
        promised.filter(|_| transposed).map_or(width, |cells| cells / width)
    }

    /// Whether the last column may turn out to be no more than a separator at the end of each line.
    pub fn has_provisional_column(&self) -> bool {
        self.has_provisional_column
    }

    /// Where the grid lies, if it is a raster that says so.
    pub fn map(&self) -> Option<Map> {
        self.outline.map
    }

    /// Whether the stored rows are the grid's columns.
    pub fn transposed(&self) -> bool {
        self.outline.transposed
    }

    /// How many threads are worth starting: one while the input looks small, and then as many as
    /// memory affords.
    pub fn useful_threads(&self) -> usize {
        self.supply.useful_threads()
    }

    /// Decodes the next chunk into `chunk.rows`, side by side with other threads.
    ///
    /// `in_order` is called for one chunk at a time, in the order of the input, and is told whether
    /// this one is the last. The last chunk is always delivered, even if it is empty. After it, or
    /// after another call has failed, the result is `None`.
    ///
    /// # Errors
    ///
    /// Only one call fails, and its error is the one that a single pass would meet first.
    pub fn next<T>(
        &self,
        chunk: &mut Chunk,
        in_order: impl FnOnce(&mut Rows, bool) -> T,
    ) -> Result<Option<T>> {
        let (mut in_order, mut result) = (Some(in_order), None);
        self.supply.next(chunk, &mut |rows, is_last| {
            result = in_order.take().map(|in_order| in_order(rows, is_last));
        })?;
        Ok(result)
    }

    /// Returns the grid's summary, after its last chunk has been delivered.
    ///
    /// # Errors
    ///
    /// If the input ended before the grid did.
    pub fn finish(self) -> Result<Summary> {
        let Outline { mut notes, column_labels, map, .. } = self.outline;
        let (size, decimal) = self.supply.finish(&mut notes)?;
        Ok(Summary {
            size,
            decimal,
            notes,
            doubts: self.supply.doubts(size[1]),
            column_labels,
            map,
        })
    }
}

fn unfinished() -> Error {
    error::new(ErrorKind::Io, "the input was not read to its end")
}
