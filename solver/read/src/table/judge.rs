//! Works out which of a table's lines are in doubt, and the question to ask about them.

use polysum_grid::Rect;
use polysum_grid::error::quoted;

use super::amid;
use super::extent::{Extent, Part};
use super::layout::{Bounds, Layout};
use super::onion::{Clues, Onion, Peeled};
use super::sample::{Axis, Corners, Sample};
use crate::question::markers::{Convention, Markers};
use crate::question::names::Naming;
use crate::question::{Doubts, HEADER, INDEX, Question, Suspect};
use crate::range::letters;
use crate::settings::Settings;

/// What has been seen of a table.
#[derive(Default)]
pub(super) struct Evidence {
    pub settings: Settings,
    pub clues: Clues,
    pub column_labels: Vec<String>,
    /// What has been left out, though it may be data.
    pub suspects: Vec<Suspect>,
    pub extent: Extent,
    pub corners: Corners,
}

#[derive(Default)]
pub(super) struct Judgement {
    pub doubts: Doubts,
    /// Whether the question has to be asked whatever a result covers.
    pub is_pressing: bool,
}

impl Evidence {
    /// Judges the rows so far, as a grid of this width.
    pub fn judge(&self, layout: &Layout, width: usize) -> Judgement {
        let sample = Sample::of(&self.corners, layout.per_line, &self.column_labels);
        let Some((sample, top)) = sample.zip(self.extent.top).filter(|_| layout.size().is_none())
        else {
            return Judgement::default();
        };
        let (rows, columns) = (sample.rows, &sample.columns);
        let has_empty_corner = self.clues.has_empty_corner && rows[0].index == 0 && columns[0] == 0;
        let mut onion = Onion::new(&sample, Clues { has_empty_corner, ..self.clues });
        let is_open = matches!(layout.bounds, Bounds::Open);
        let peeled = if is_open { onion.peel() } else { Vec::new() };
        let cells = Rect::new([0, 0], [self.extent.rows, width]);
        let whole = Part { cells, lines: [top, rows[rows.len() - 1].line] };
        let kept = sample.part(&onion.kept, whole);

        let is_pressing = !self.suspects.is_empty() || peeled.iter().any(|it| it.doubt.is_pressing);
        let place = |axis, position: usize| match axis {
            Axis::Rows => format!("row {}", rows[position].line),
            Axis::Columns => format!("column {}", letters(layout.field_of(columns[position]))),
        };
        let may_be_header = sample.names[1].is_empty() || sample.names[0].first() == Some(&"");
        let suspects = peeled.into_iter().map(|Peeled { axis, position, doubt }| {
            let (line, options) = match axis {
                Axis::Rows => {
                    let line = rows[position].line;
                    (line, (line == top && may_be_header).then_some(HEADER))
                }
                Axis::Columns => (top, (layout.field_of(columns[position]) == 0).then_some(INDEX)),
            };
            let evidence = format!("{} {}", place(axis, position), doubt.evidence);
            Suspect { evidence, line: Some(line), options }
        });
        let mut suspects: Vec<_> = self.suspects.iter().cloned().chain(suspects).collect();
        let names =
            [0, 1].map(|axis| sample.names[axis].get(onion.kept[axis].clone()).unwrap_or_default());
        let namings = names.map(|names| (is_open && !names.is_empty()).then(|| Naming::of(names)));
        let mut amid = names.iter().zip(namings).flat_map(|(names, naming)| {
            names
                .iter()
                .filter_map(move |name| Some(format!("{} {}", quoted(name), naming?.oddity(name)?)))
        });
        let is_labelled = namings.iter().any(Option::is_some);
        let subtotals = if is_labelled { amid::subtotals(&onion) } else { Vec::new() };
        let subtotal =
            subtotals.first().map(|&(axis, it)| place(axis, it) + " is the sum of some others");
        let amid = amid.next().or(subtotal).map(|evidence| Suspect {
            evidence,
            line: None,
            options: None,
        });
        let subtotals = subtotals.into_iter().map(|(axis, position)| match axis {
            Axis::Rows => Rect::new([rows[position].index, 0], [1, width]),
            Axis::Columns => Rect::new([0, columns[position]], [self.extent.rows, 1]),
        });
        let range = |part| self.extent.range(layout, width, part);
        // A range that left a subtotal in would give a wrong sum.
        let without = range(kept).filter(|_| amid.is_none());
        let is_pressing =
            is_pressing || (self.settings.holes_are_zero && (amid.is_some() || kept != whole));
        suspects.splice(..0, amid);
        let mut markers = Markers::new(Convention::Table);
        markers.ordinary = sample.plain_span(&onion.kept);
        let doubts = Doubts {
            question: Question { suspects, without, whole: range(whole) },
            kept: (kept != whole).then_some(kept.cells),
            markers: (!self.settings.has_nodata()).then_some(markers),
            namings,
            subtotals: subtotals.collect(),
        };
        Judgement { doubts, is_pressing }
    }
}
