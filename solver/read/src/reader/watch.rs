//! Looks over the cells of a raster, an array or a list, for markers that the file has not declared and for
//! negative numbers.

use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_grid::{View, into_inner, lock};

use crate::decoder::{Outline, Summary};
use crate::question::markers::{Convention, Markers};
use crate::settings::Settings;

pub(super) struct Watch {
    seen: Mutex<Markers>,
    convention: Convention,
    asks_about_markers: bool,
    holes_are_zero: bool,
    /// Whether the search may ask what holes mean, which it does only if no cell is negative.
    holes_are_open: bool,
}

impl Watch {
    pub fn new(outline: &Outline, settings: &Settings) -> Self {
        let convention = outline.markers.unwrap_or(Convention::Raster(outline.scaling));
        Self {
            seen: Markers::new(convention).into(),
            convention,
            asks_about_markers: outline.markers.is_some() && !settings.nodata_is_none,
            holes_are_zero: settings.holes_are_zero,
            holes_are_open: settings.holes_are_open && outline.map.is_some(),
        }
    }

    /// A sample is enough, unless a marker or a sign would matter wherever it lies.
    pub fn add(&self, cells: View) {
        let mut own = Markers::new(self.convention);
        if self.holes_are_open || (self.holes_are_zero && self.asks_about_markers) {
            own.add_all(cells);
        } else if self.convention == Convention::Table {
            own.ordinary = self.convention.widened(own.ordinary, cells);
        } else if self.asks_about_markers {
            own.observe_some(cells);
        }
        lock(&self.seen).join(&own);
    }

    pub fn finish(self, summary: &mut Summary) -> Result<()> {
        let seen = into_inner(self.seen);
        summary.may_be_counts = self.holes_are_open && !seen.has_negative();
        if self.asks_about_markers {
            // An untagged sea keeps a circle from the coast as holes do.
            if self.holes_are_zero || seen.ordinary.low >= 0.0 {
                seen.check()?;
            }
            let mut ordinary = Markers::new(self.convention);
            ordinary.ordinary = seen.ordinary;
            summary.doubts.markers = Some(ordinary);
        }
        Ok(())
    }
}
