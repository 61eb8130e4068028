//! The range that a refusal offers: the largest rectangle of numbers in the text.

mod feed;
mod finder;

use std::fmt;

use polysum_grid::error::{self, Error};

pub(crate) use self::feed::{Sample, find};
pub(crate) use self::finder::Finder;
use crate::range::Area;
use crate::text::hole_text::HoleText;

/// A range that can be read.
pub(crate) struct Offer {
    pub area: Area,
    /// The text that stands for a hole in it.
    mark: Option<HoleText>,
    /// The numbers that it leaves out, such as `column F`.
    omitted: Vec<String>,
    /// Whether totals stand amid the data, so that no range can hold all of it.
    pub is_split: bool,
}

impl Offer {
    /// What to add to a sentence that offers it.
    pub fn caveat(&self) -> String {
        let omitted = self.omitted.join(" and ");
        if omitted.is_empty() { omitted } else { format!(", which leaves out {omitted}") }
    }

    /// Whether it differs from the table as it was being read only by a mark for holes.
    pub fn only_adds_mark(&self) -> bool {
        self.mark.is_some() && self.omitted.is_empty() && self.area.is_last == [true; 2]
    }

    pub fn add_to(&self, error: Error) -> Error {
        error::after(
            error,
            &[format!("for the largest rectangle of numbers, pass {self}{}", self.caveat())],
        )
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--range {}", self.area.range())?;
        self.mark.map_or(Ok(()), |mark| write!(f, " --nodata {mark}"))
    }
}
