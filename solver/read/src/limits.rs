//! The limits that keep memory bounded, whatever the input.

use polysum_grid::error::ErrorKind::Limit;
use polysum_grid::error::{self, Error, Result};

/// The most cells in a row, or in a column of an array in Fortran order.
pub(crate) const MAX_WIDTH: usize = 2_000_000;
/// The most bytes in one cell or label.
pub(crate) const MAX_FIELD: usize = 4096;
/// The most bytes in a line, and in all that stands above the data.
pub(crate) const MAX_LINE: usize = 64 << 20;

pub(crate) fn check_width(width: usize, line: usize) -> Result<usize> {
    if width > MAX_WIDTH {
        let message = format!("a row of {width} cells is past the limit of {MAX_WIDTH}");
        return Err(error::at(Limit, line, message));
    }
    Ok(width)
}

pub(crate) fn overlong(line: usize) -> Error {
    let message = format!("no row ends within {} MiB of here, the limit", MAX_LINE >> 20);
    error::at(Limit, line, message)
}
