//! Decodes a known number of cells that wrap at any length: a raster, or a grid on one line.

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Result, counted};

use crate::decoder::{Decoder, Rows, Summary};
use crate::tally::Tally;
use crate::text::fields::{Fields, Separator};
use crate::text::integers;
use crate::text::lines::{END_OF_TEXT, Lines, is_fence, starts_comment};
use crate::text::numbers::{Numbers, refuse_with_hint};

pub(crate) struct Flow {
    pub numbers: Numbers,
    /// The rows and columns that the header gives.
    pub size: [usize; 2],
}

impl Decoder for Flow {
    fn cut(&self, bytes: &[u8]) -> Option<usize> {
        // A CR at the very end may be half of a CRLF.
        let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        // A comment is kept whole, since its second half would pass for cells.
        let last_line = memchr::memrchr2(b'\n', b'\r', bytes).map(|end| end + 1);
        if starts_comment(bytes[last_line.unwrap_or(0)..].trim_ascii_start()) {
            return last_line;
        }
        memchr::memrchr3(b'\n', b'\r', self.numbers.separator as u8, bytes).map(|last| last + 1)
    }

    fn decode(&self, bytes: &[u8], tally: &mut Tally, rows: &mut Rows) -> Result<()> {
        if tally.closed {
            return Ok(());
        }
        let ([height, width], separator) = (self.size, self.numbers.separator);
        if separator == Separator::Spaces
            && integers::decode(bytes, &self.numbers, None, height * width, tally, &mut rows.cells)
        {
            return Ok(());
        }
        let mut lines = Lines::new(bytes, tally.lines);
        for line in &mut lines {
            let text = line.text.trim_ascii();
            let text = text.strip_suffix(&[END_OF_TEXT]).unwrap_or(text).trim_ascii_end();
            tally.closed |= tally.cells == height * width && starts_projection(text);
            if tally.closed || text.is_empty() || is_fence(text) || line.is_comment() {
                continue;
            }
            // A chunk may end at a separator, and so may a line.
            let mut fields =
                Fields::new(text.strip_suffix(&[separator as u8]).unwrap_or(text), separator);
            loop {
                let room = height * width - tally.cells;
                tally.cells += self.numbers.push_plain(&mut fields, room, tally, &mut rows.cells);
                let Some(field) = fields.next() else { break };
                if tally.cells == height * width {
                    let message =
                        format!("there are more cells than the {height}×{width} of the header");
                    return Err(error::at(Malformed, line.number, message));
                }
                let pushed = self.numbers.push(field, tally, &mut rows.cells);
                pushed.map_err(|fault| refuse_with_hint(line.number, field, fault))?;
                tally.cells += 1;
            }
        }
        tally.lines = lines.passed;
        Ok(())
    }

    fn finish(&self, tally: &Tally, summary: &mut Summary) -> Result<()> {
        let [height, width] = self.size;
        if tally.cells < height * width {
            let found = counted(tally.cells, "cell");
            let message =
                format!("the grid ends after {found}, but the header says {height}×{width}");
            return Err(error::at(Malformed, tally.lines.max(1), message));
        }
        summary.size = self.size;
        Ok(())
    }
}

/// Whether text starts like `PROJCS["…`, which GDAL appends to a raster that it writes to a pipe.
fn starts_projection(text: &[u8]) -> bool {
    let name = text.iter().take_while(|&&byte| byte.is_ascii_uppercase() || byte == b'_').count();
    name > 0 && text[name..].starts_with(b"[\"")
}
