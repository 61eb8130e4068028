//! Feeds lines to a finder: the whole input, or a sample that was kept from its start.

use polysum_grid::error::Result;

use super::{Finder, Offer};
use crate::input::Input;
use crate::range::Area;
use crate::text::lines::{Lines, complete_lines};

/// The most bytes at the start of the input that are kept for an offer.
const SAMPLE_BYTES: usize = 1 << 20;

/// Reads the input to its end, since a range has to leave out what follows the data.
pub(crate) fn find<const N: usize>(
    input: &mut Input,
    mut finders: [Option<Finder>; N],
) -> Result<[Option<Offer>; N]> {
    while input.head().len() < SAMPLE_BYTES && input.grow()? {}
    let (mut start, mut passed) = (Vec::new(), 0);
    loop {
        let window = whole_lines(input.head(), input.is_complete());
        let mut lines = Lines::new(window, passed);
        for line in &mut lines {
            finders.iter_mut().flatten().for_each(|finder| finder.add(&line));
        }
        if input.is_complete() || (window.is_empty() && input.is_full()) {
            let seen = Lines::new(&start, 0).chain(Lines::new(window, passed));
            return Ok(finders.map(|finder| finder?.finish(seen.clone())));
        }
        if passed == 0 {
            start = window.to_vec();
        }
        let length = window.len();
        passed = lines.passed;
        input.skip(length);
        input.grow()?;
    }
}

fn whole_lines(bytes: &[u8], is_complete: bool) -> &[u8] {
    if is_complete { bytes } else { &bytes[..complete_lines(bytes).unwrap_or(0)] }
}

/// The start of a table, kept in case one of its lines is refused when the input has moved on.
pub(crate) struct Sample {
    bytes: Vec<u8>,
    is_complete: bool,
    finder: Finder,
}

impl Sample {
    pub fn new(head: &[u8], is_complete: bool, finder: Finder) -> Self {
        let is_complete = is_complete && head.len() <= SAMPLE_BYTES;
        let bytes = whole_lines(&head[..head.len().min(SAMPLE_BYTES)], is_complete).to_vec();
        Self { bytes, is_complete, finder }
    }

    /// The offer for a refusal of `line`. `above` is where the rows before it lie.
    pub fn offer(&self, line: usize, above: Option<Area>) -> Option<Offer> {
        let (mut finder, mut lines) = (self.finder.clone(), Lines::new(&self.bytes, 0));
        lines.by_ref().for_each(|line| finder.add(&line));
        let mut offer = finder.finish(Lines::new(&self.bytes, 0))?;
        if !self.is_complete && line > lines.passed {
            (offer.area.lines[1], offer.area.is_last) = (above?.lines[1], [false; 2]);
            offer.omitted.push("this line and all below it".to_owned());
        }
        Some(offer)
    }
}
