//! Reads grids of numbers: bytes in, rows out. This crate is internal; depend on `polysum`.
//!
//! [`Reader::open`] tells the format from the start of the input. Any number of threads then call
//! [`Reader::next`], which decodes chunks side by side and hands them over in order.
//!
//! ```
//! use polysum_grid::Value;
//! use polysum_read::{Chunk, Reader, Settings};
//!
//! let mut csv = &b"a,b,c\n4,9,5\n8,,7\n"[..];
//! let reader = Reader::open(&mut csv, &Settings::default())?;
//! let mut chunk = Chunk::default();
//! while reader.next(&mut chunk, |_, _| ())?.is_some() {
//!     assert_eq!(chunk.rows.cells.view().get(1, true), Some(Value::Integer(9)));
//! }
//! assert_eq!(reader.finish()?.size, [2, 3]);
//! # Ok::<(), polysum_grid::Error>(())
//! ```
//!
//! Each part uses only those below it:
//!
//! | Part | Its job |
//! |---|---|
//! | `reader` | Shares the chunks among threads. |
//! | `detect` | Tells the format. |
//! | `table` | Finds the data in delimited text, among titles, labels and totals. |
//! | `formats` | Reads each other format's header, and decodes its chunks. |
//! | `side_files`, `system` | Read what stands beside a raster, and its coordinate system. |
//! | `question` | Words what is asked about doubtful cells. |
//! | `input` | Holds the bytes, and cuts them into chunks. |
//! | `text` | Splits text into lines and fields, and turns fields into numbers. |

mod decoder;
mod detect;
mod formats;
mod input;
mod limits;
mod question;
mod range;
mod reader;
mod scaling;
mod settings;
#[cfg(feature = "geotiff")]
mod side_files;
mod sources;
#[cfg(feature = "geotiff")]
mod system;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod text;

pub use decoder::{Rows, Summary};
pub use question::{Covered, Doubts};
pub use range::SheetRange;
pub use reader::{Chunk, Reader};
pub use settings::{Header, Settings};
pub use text::hole_text::HoleText;
pub use text::spelling::Decimal;
