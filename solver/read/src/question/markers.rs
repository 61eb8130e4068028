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
    /// The [`FILLS`], as stored numbers of a raster that may be scaled.
    Raster(Option<Scaling>),
}

impl Convention {
    /// The stored number, if a cell looks like a marker.
    pub fn marker(self, cell: f64) -> Option<f64> {
        let (magnitude, is_cell) = (cell.abs(), |other: f64| other.total_cmp(&cell).is_eq());
        let Self::Raster(scaling) = self else {
            // This cheap test spares nearly all numbers the printing.
            let powers = std::iter::successors(Some(10.0), |power| Some(10.0 * power));
            let is_near_power =
                powers.take_while(|power| 0.98 * power < magnitude).any(|power| magnitude < power);
            let is_nines =
                || magnitude.to_string().bytes().all(|digit| digit == b'9' || digit == b'.');
            return (is_cell(-32768.0) || (is_near_power && is_nines())).then_some(cell);
        };
        let Scaling { scale, offset } = scaling.unwrap_or(Scaling { scale: 1.0, offset: 0.0 });
        let huge = Some((cell - offset) / scale)
            .filter(|stored| stored.abs() > 1e30 && stored.is_finite());
        FILLS.into_iter().find(|&fill| is_cell(Scaling { scale, offset }.apply(fill))).or(huge)
    }

    /// Widens a span by those of some cells that do not look like markers.
    pub fn widened(self, mut span: Span, cells: View) -> Span {
        if cells.extremes().into_iter().flatten().all(|cell| span.contains(cell)) {
            return span;
        }
        for cell in (0..cells.len()).filter_map(|it| cells.get(it, true)).map(Value::to_f64) {
            if !span.contains(cell) && self.marker(cell).is_none() {
                span = span.with(cell);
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

    /// Takes cells on all of which the result depends. A far marker is the least or the greatest.
    pub fn add_all(&mut self, cells: View) {
        let extremes = cells.extremes().into_iter().flatten();
        if extremes.clone().any(|cell| self.convention.marker(cell).is_some()) {
            (0..cells.len())
                .filter_map(|it| cells.get(it, true))
                .for_each(|it| self.add(it.to_f64()));
        }
        extremes.for_each(|cell| self.add(cell));
    }

    pub fn join(&mut self, other: &Self) {
        let ends =
            [other.ordinary, other.suspects].into_iter().filter(|span| span.low <= span.high);
        ends.flat_map(|span| [span.low, span.high]).for_each(|cell| self.add(cell));
    }

    /// Whether any number is negative, even one that looks like a marker.
    pub fn has_negative(&self) -> bool {
        self.ordinary.low.min(self.suspects.low) < 0.0
    }

    /// Asks about a marker that lies far beyond the rest. Among rainfalls, −99.9 stands out by its sign.
    pub fn check(&self) -> Result<()> {
        let is_only_negative =
            |cell: f64| cell < 0.0 && (0.0..f64::INFINITY).contains(&self.ordinary.low);
        let mut suspects =
            [self.suspects.low, self.suspects.high].into_iter().filter(|it| it.is_finite());
        let far = suspects.find(|&cell| self.ordinary.is_far_from(cell) || is_only_negative(cell));
        let Some(marker) = far.and_then(|cell| self.convention.marker(cell)) else { return Ok(()) };
        let marker = if marker.abs() > 1e30 { format!("{marker:.7e}") } else { marker.to_string() };
        let why = format!("{marker} lies far beyond the other cells, so it may mark a missing one");
        Err(error::with_remedy(Ambiguous, why, Remedy::NodataOrNone(marker)))
    }
}
