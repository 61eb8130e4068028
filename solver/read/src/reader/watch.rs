//! Looks over the cells of a raster, an array or a list for markers that the file has not declared.

use std::sync::Mutex;

use polysum_grid::error::Result;
use polysum_grid::{Stored, View, into_inner, lock, with_cells};

use crate::decoder::{Outline, Summary};
use crate::question::markers::{Convention, Markers};
use crate::settings::Settings;

/// A map's only negative number is a marker if it fills over one in so many cells.
const SEA_SHARE: usize = 100;

pub(super) struct Watch {
    seen: Mutex<(Markers, Negatives)>,
    convention: Convention,
    has_map: bool,
    holes_are_zero: bool,
    /// Whether a marker may matter wherever it lies, and not only under a result.
    looks_anywhere: bool,
}

#[derive(Clone, Copy)]
enum Negatives {
    None,
    Only { cell: f64, count: usize },
    Several,
}

impl Watch {
    /// Returns `None` if no marker would be a question.
    pub fn new(outline: &Outline, settings: &Settings) -> Option<Self> {
        let convention = outline.markers.filter(|_| !settings.nodata_is_none)?;
        let (has_map, holes_are_zero) = (outline.map.is_some(), settings.holes_are_zero);
        Some(Self {
            seen: (Markers::new(convention), Negatives::None).into(),
            convention,
            has_map,
            holes_are_zero,
            looks_anywhere: holes_are_zero || (settings.holes_are_open && has_map),
        })
    }

    pub fn add(&self, cells: View) {
        let (mut own, mut negatives) = (Markers::new(self.convention), Negatives::None);
        let looks_at_all = self.looks_anywhere || self.convention == Convention::Table;
        let counts_negatives = self.has_map && !matches!(lock(&self.seen).1, Negatives::Several);
        let extremes = (looks_at_all || counts_negatives).then(|| cells.extremes()).flatten();
        if looks_at_all {
            own.add_all(cells, extremes);
        } else {
            own.observe_some(cells);
        }
        if let Some([least, _]) = extremes.filter(|[least, _]| counts_negatives && *least < 0.0) {
            negatives = Negatives::of(cells, least);
        }
        let seen = &mut *lock(&self.seen);
        seen.0.join(&own);
        seen.1 = seen.1.and(negatives);
    }

    pub fn finish(self, summary: &mut Summary) -> Result<()> {
        let (mut markers, negatives) = into_inner(self.seen);
        if let (Convention::Raster(band), Negatives::Only { cell, count }) =
            (&mut markers.convention, negatives)
            && count > summary.size[0] * summary.size[1] / SEA_SHARE
            && band.whole(cell).is_some()
        {
            band.sea = Some(cell);
            markers.add(cell);
        }
        if self.holes_are_zero {
            markers.check()?;
        }
        summary.doubts.markers = Some(markers);
        Ok(())
    }
}

impl Negatives {
    /// Those among some cells, the `least` of which is negative.
    fn of(cells: View, least: f64) -> Self {
        let [count, all] = with_cells!(cells, cells => cells.iter().fold([0; 2], |[count, all], cell| {
            [count + usize::from(cell.or_nan() <= least), all + usize::from(cell.or_nan() < 0.0)]
        }));
        if count == all { Self::Only { cell: least, count } } else { Self::Several }
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, either) | (either, Self::None) => either,
            (Self::Only { cell, count }, Self::Only { cell: same, count: more })
                if cell.total_cmp(&same).is_eq() =>
            {
                Self::Only { cell, count: count + more }
            }
            _ => Self::Several,
        }
    }
}
