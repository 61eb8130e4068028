//! The crate's front: opens an input, and hands out its rows to any number of threads.

#[cfg(feature = "geotiff")]
mod image;
mod relay;
pub(crate) mod stream;
mod watch;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use polysum_grid::error::{self, ErrorKind, Result};
use polysum_grid::{Cells, Map, Stored, View};

use crate::decoder::{Outline, Rows, Summary};
use crate::detect::{self, Format};
#[cfg(feature = "geotiff")]
use crate::formats::geotiff;
use crate::input::{Buffer, Input, Place};
use crate::settings::Settings;
use crate::tally::Tally;
use relay::Turn;
use stream::{ChunkSizes, Stream};
use watch::Watch;

/// About how many holes are delivered at once for a run of empty rows.
const HOLES_AT_ONCE: usize = 1 << 16;

/// A grid that is being read.
pub struct Reader<'r> {
    outline: Outline,
    supply: Box<dyn Supply + 'r>,
    watch: Option<Watch>,
    /// The tally of all chunks, once the last has been delivered.
    total: OnceLock<Tally>,
}

/// The memory that one thread uses again for each chunk.
#[derive(Default)]
pub struct Chunk {
    /// What the chunk holds.
    pub rows: Rows,
    bytes: Buffer,
    #[cfg(feature = "geotiff")]
    scratch: geotiff::Scratch,
    /// Decoded rows that wait while the empty rows above them are delivered.
    waiting: Option<(Due, Rows)>,
}

/// Where a [`Reader`]'s rows come from.
trait Supply: Sync {
    fn useful_threads(&self) -> usize;

    /// Decodes the next chunk and waits for its turn. Returns `None` if the input has ended, or an
    /// earlier chunk has failed. `on_decoded` gets its cells before the wait, where that is possible.
    fn next(&self, chunk: &mut Chunk, on_decoded: &dyn Fn(&mut Cells)) -> Result<Option<Due>>;

    fn finish(&self, total: &Tally, summary: &mut Summary) -> Result<()>;
}

/// A chunk whose turn has come.
struct Due {
    turn: Turn<Tally>,
    /// What this chunk and all before it have shown.
    tally: Tally,
    is_last: bool,
}

impl<'r> Reader<'r> {
    /// Reads as far as the first cell.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or its start is malformed, ambiguous or not a grid.
    pub fn open(input: &'r mut (dyn Read + Send), settings: &Settings) -> Result<Self> {
        Self::start(Input::new(input)?, None, settings, &ChunkSizes::for_rows_of)
    }

    /// Opens a file from its current position. If it is a regular one, threads read it side
    /// by side, and a GeoTIFF is not held in memory. `on_read` is told the length of each read.
    /// With its `path`, a raster's side files are read too.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn open_file(
        file: &'r File,
        path: Option<&Path>,
        settings: &Settings,
        on_read: &'r (dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let input = Input::of_file(Place::new(file, on_read))?;
        Self::start(input, path, settings, &ChunkSizes::for_rows_of)
    }

    /// `sizes` gives the sizes of chunks from the bytes in a row, so that tests can choose them.
    pub(crate) fn start(
        input: Input<'r>,
        path: Option<&Path>,
        settings: &Settings,
        sizes: &dyn Fn(usize) -> ChunkSizes,
    ) -> Result<Self> {
        let (outline, format) = detect::open(input, path, settings)?;
        let sizes = sizes(outline.row_bytes);
        let supply: Box<dyn Supply> = match format {
            Format::Stream(input, decoder) => {
                Box::new(Stream::new(input, decoder, &outline, sizes))
            }
            #[cfg(feature = "geotiff")]
            Format::GeoTiff(tiff) => Box::new(image::Image::new(*tiff, &outline, sizes)?),
        };
        Ok(Self { watch: Watch::new(&outline, settings), outline, supply, total: OnceLock::new() })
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
        self.outline.has_provisional_column
    }

    /// Whether the cells have one type, so that no decimal can follow integers.
    pub fn is_typed(&self) -> bool {
        self.outline.is_typed
    }

    /// How many cells the input says that it has, or 0 unless they have one type.
    pub fn typed_cells(&self) -> usize {
        self.outline.promised.filter(|_| self.is_typed()).unwrap_or(0)
    }

    /// Where the grid lies, if it is a raster that says so.
    pub fn map(&self) -> Option<&Map> {
        self.outline.map.as_ref()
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
    /// after another call has failed, the result is `None`. A caller that stops before then has to
    /// drop its `chunk`, for which others may be waiting.
    ///
    /// # Errors
    ///
    /// Only one call fails, and its error is the one that a single pass would meet first.
    pub fn next<T>(
        &self,
        chunk: &mut Chunk,
        in_order: impl FnOnce(&mut Rows, bool) -> T,
    ) -> Result<Option<T>> {
        let due = if let Some((due, rows)) = chunk.waiting.take() {
            chunk.rows = rows;
            due
        } else {
            let on_decoded = |cells: &mut Cells| {
                if let Some(scaling) = self.outline.scaling {
                    cells.rescale(scaling.scale, scaling.offset);
                }
                self.watch.iter().for_each(|watch| watch.add(cells.view()));
            };
            let Some(due) = self.supply.next(chunk, &on_decoded)? else { return Ok(None) };
            due
        };
        if chunk.rows.sources.empty_above > 0 {
            let holes = self.take_empty_rows(&mut chunk.rows);
            chunk.waiting = Some((due, std::mem::replace(&mut chunk.rows, holes)));
            return Ok(Some(in_order(&mut chunk.rows, false)));
        }
        let result = in_order(&mut chunk.rows, due.is_last);
        if due.is_last {
            _ = self.total.set(due.tally);
        }
        due.turn.pass(due.tally);
        Ok(Some(result))
    }

    /// Makes holes of some of the empty rows above `rows`, which so far have only been counted.
    fn take_empty_rows(&self, rows: &mut Rows) -> Rows {
        let count = rows.sources.empty_above.min(HOLES_AT_ONCE.div_ceil(self.width()));
        rows.sources.empty_above -= count;
        let mut holes = Rows::default();
        holes.cells.extend(View::I16(&vec![i16::HOLE; count * self.width()]));
        holes.labels.resize(if rows.labels.is_empty() { 0 } else { count }, String::new());
        holes
    }

    /// Returns the grid's summary, after its last chunk has been delivered.
    ///
    /// # Errors
    ///
    /// If the input ended before the grid did, or is ambiguous whatever a search finds.
    pub fn finish(self) -> Result<Summary> {
        let Outline { notes, column_labels, map, scaling, .. } = self.outline;
        let unfinished = || error::new(ErrorKind::Io, "the input was not read to its end");
        let total = self.total.get().ok_or_else(unfinished)?;
        let mut summary =
            Summary { decimal: total.decimal, notes, column_labels, map, ..Summary::default() };
        self.supply.finish(total, &mut summary)?;
        summary.decimal |= scaling.is_some();
        self.watch.map_or(Ok(()), |watch| watch.finish(&mut summary))?;
        Ok(summary)
    }
}
