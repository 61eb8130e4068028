//! Numbers that may stand for missing cells, though the file does not say so.

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Remedy, Result};
use polysum_grid::{Value, View};

use super::series::Span;
use crate::scaling::Scaling;

/// What programs put in the empty cells of a raster, besides numbers beyond ±10³⁰.
const FILLS: [f64; 6] = [-999.0, -9999.0, -99999.0, -32767.0, -32768.0, 65535.0];
/// How many cells of each chunk stand for the rest, unless all are looked at.
const SAMPLED: usize = 61;

/// Which numbers look like markers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Convention {
    /// −32768, or two or more nines, as in −9999 or 99.9.
    Table,
    Raster(Band),
}

/// What decides the markers of a raster or an array.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub scaling: Option<Scaling>,
    /// The least and the greatest number of its type, or NaN for one that is ordinary.
    pub limits: [f64; 2],
    /// Whether it declares a nodata value, so that the [`FILLS`] are not suspected.
    pub has_nodata: bool,
    /// The only negative cell, once that is known to be whole and to fill much of a map.
    pub sea: Option<f64>,
}

impl Band {
    pub fn new(limits: [f64; 2], scaling: Option<Scaling>, has_nodata: bool) -> Self {
        Self { scaling, limits, has_nodata, sea: None }
    }

    /// The whole number that is stored for a cell, if it is one.
    pub fn whole(self, cell: f64) -> Option<f64> {
        let stored = self.stored(cell).round();
        self.scaling
            .map_or(stored, |it| it.apply(stored))
            .total_cmp(&cell)
            .is_eq()
            .then_some(stored)
    }

    fn stored(self, cell: f64) -> f64 {
        self.scaling.map_or(cell, |Scaling { scale, offset }| (cell - offset) / scale)
    }

    fn marker(self, cell: f64) -> Option<f64> {
        let is_fill = |stored: &f64| {
            self.limits.contains(stored)
                || (!self.has_nodata && FILLS.contains(stored))
                || self.sea == Some(cell)
        };
        let huge = Some(self.stored(cell)).filter(|it| it.abs() > 1e30 && it.is_finite());
        huge.or_else(|| self.whole(cell).filter(is_fill))
    }
}

impl Convention {
    /// The stored number, if a cell looks like a marker.
    pub fn marker(self, cell: f64) -> Option<f64> {
        if let Self::Raster(band) = self {
            return band.marker(cell);
        }
        // This cheap test spares nearly all numbers the printing.
        let (magnitude, powers) =
            (cell.abs(), std::iter::successors(Some(10.0), |power| Some(10.0 * power)));
        let is_near_power =
            powers.take_while(|power| 0.98 * power < magnitude).any(|power| magnitude < power);
        let is_nines = || magnitude.to_string().bytes().all(|digit| digit == b'9' || digit == b'.');
        (cell.total_cmp(&-32768.0).is_eq() || (is_near_power && is_nines())).then_some(cell)
    }

    /// Widens a span by those of some cells that do not look like markers.
    pub fn widened(self, mut span: Span, cells: View) -> Span {
        if cells.extremes().into_iter().flatten().all(|cell| span.contains(cell)) {
            return span;
        }
        let mut marker = None;
        for cell in (0..cells.len()).filter_map(|it| cells.get(it, true)).map(Value::to_f64) {
            // A marker usually comes many times in a row.
            if !span.contains(cell) && Some(cell) != marker {
                marker = self.marker(cell).map(|_| cell);
                span = if marker.is_none() { span.with(cell) } else { span };
            }
        }
        span
    }
}

/// The numbers of a grid, as far as they have been seen: those that look like markers, and the rest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Markers {
    pub convention: Convention,
    pub ordinary: Span,
    /// The markers that have to be asked about, if they turn out to be far from the rest.
    suspects: Span,
}

impl Markers {
    pub fn new(convention: Convention) -> Self {
        Self { convention, ordinary: Span::default(), suspects: Span::default() }
    }

    /// Takes a cell on which the result depends.
    pub fn add(&mut self, cell: f64) {
        let span = if self.convention.marker(cell).is_some() {
            &mut self.suspects
        } else {
            &mut self.ordinary
        };
        *span = span.with(cell);
    }

    /// Takes a cell only to learn what is ordinary.
    pub fn observe(&mut self, cell: f64) {
        if self.convention.marker(cell).is_none() {
            self.add(cell);
        }
    }

    pub fn observe_some(&mut self, cells: View) {
        let sample = (0..cells.len()).step_by((cells.len() / SAMPLED) | 1);
        sample
            .filter_map(|index| cells.get(index, true))
            .for_each(|cell| self.observe(cell.to_f64()));
    }

    /// Takes cells on all of which the result depends, with their [extremes](View::extremes). A far
    /// marker is one of those.
    pub fn add_all(&mut self, cells: View, extremes: Option<[f64; 2]>) {
        let extremes = extremes.into_iter().flatten();
        if extremes.clone().any(|cell| self.convention.marker(cell).is_some()) {
            self.ordinary = self.convention.widened(self.ordinary, cells);
        }
        extremes.for_each(|cell| self.add(cell));
    }

    pub fn join(&mut self, other: &Self) {
        let ends =
            [other.ordinary, other.suspects].into_iter().filter(|span| span.low <= span.high);
        ends.flat_map(|span| [span.low, span.high]).for_each(|cell| self.add(cell));
    }

    /// The same, as if the result depended on none of the markers so far.
    pub fn unsuspecting(&self) -> Self {
        Self { suspects: Span::default(), ..*self }
    }

    /// Asks about a marker that lies far beyond the rest. Among rainfalls, −99.9 stands out by its sign.
    pub fn check(&self) -> Result<()> {
        let evidence = |cell: f64| {
            let is_sea =
                matches!(self.convention, Convention::Raster(band) if band.sea == Some(cell));
            let is_only_negative = cell < 0.0 && (0.0..f64::INFINITY).contains(&self.ordinary.low);
            let far = self.ordinary.is_far_from(cell).then_some("lies far beyond the other cells");
            let why = far.or((is_sea || is_only_negative)
                .then_some("is the only negative number among the cells"))?;
            Some((self.convention.marker(cell)?, why))
        };
        let mut suspects =
            [self.suspects.low, self.suspects.high].into_iter().filter(|it| it.is_finite());
        let Some((marker, why)) = suspects.find_map(evidence) else { return Ok(()) };
        let marker = if marker.abs() > 1e30 { format!("{marker:.7e}") } else { marker.to_string() };
        let why = format!("{marker} {why}, so it may mark a missing one");
        Err(error::with_remedy(Ambiguous, why, Remedy::NodataOrNone(marker)))
    }
}
