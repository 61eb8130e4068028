//! Works out which of a table's lines are in doubt, and the question to ask about them.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use polysum_grid::Rect;
use polysum_grid::error::quoted;

use super::amid::{self, Held};
use super::extent::{Extent, Part};
use super::layout::{Bounds, Layout};
use super::ledger::{Claim, Ledger};
use super::onion::{Clues, Onion, Peeled};
use super::sample::{Axis, Corners, Sample};
use super::signs::Signs;
use crate::question::markers::{Convention, Markers};
use crate::question::names::Naming;
use crate::question::{Doubts, FirstLine, Offer, Place, Question, Suspect};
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
    /// All of it, if it has labels and is not too large.
    pub held: Option<Held>,
    pub ledger: Ledger,
    pub signs: Signs,
}

#[derive(Default)]
pub(super) struct Judgement {
    pub doubts: Doubts,
    /// Whether the question has to be asked whatever a result covers.
    pub is_pressing: bool,
}

/// A table that is being judged.
struct Case<'a> {
    evidence: &'a Evidence,
    layout: &'a Layout,
    sample: &'a Sample<'a>,
    whole: Part,
    /// The rows that were dropped for their names, though they do not add up.
    unproved: Vec<&'a Claim>,
}

/// Some rows and columns of the sample.
type Lines = [Range<usize>; 2];

impl Evidence {
    /// Judges the rows so far, as a grid of this width.
    pub fn judge(&self, layout: &Layout, width: usize) -> Judgement {
        let sample = Sample::of(&self.corners, layout.per_line, &self.column_labels);
        let Some((sample, top)) = sample.as_ref().zip(self.extent.top) else {
            return Judgement::default();
        };
        let cells = Rect::new([0, 0], [self.extent.rows, width]);
        let whole = Part { cells, lines: [top, sample.rows[sample.rows.len() - 1].line] };
        let case = Case {
            evidence: self,
            layout,
            sample,
            whole,
            unproved: self.ledger.unproved().collect(),
        };
        if matches!(layout.bounds, Bounds::Open) {
            return case.judge();
        }
        let all = sample.whole();
        let question = Question { offers: case.offers(&all, &all), ..Question::default() };
        let doubts = Doubts { question, markers: case.markers(&all), ..Doubts::default() };
        Judgement { doubts, is_pressing: false }
    }
}

impl Case<'_> {
    fn judge(&self) -> Judgement {
        let Self { evidence, sample, whole, .. } = *self;
        let has_corner = sample.rows[0].index == 0 && sample.columns[0] == 0;
        let clues = Clues {
            has_empty_corner: evidence.clues.has_empty_corner && has_corner,
            signed: evidence.signs.signed.clone(),
            omitted: sample.omitted(evidence.ledger.sums()),
            ..evidence.clues
        };
        let mut onion = Onion::new(sample, &clues);
        let peeled = onion.peel();
        let kept = sample.part(&onion.kept, whole);

        let names =
            [0, 1].map(|axis| sample.names[axis].get(onion.kept[axis].clone()).unwrap_or_default());
        let namings = names.map(|names| (!names.is_empty()).then(|| Naming::of(names)));
        let is_labelled = namings.iter().any(Option::is_some);
        let subtotals = [Axis::Rows, Axis::Columns].map(|axis| {
            if is_labelled { self.subtotals(axis, &onion.kept) } else { BTreeMap::new() }
        });
        let is_amid = |claim: &&&Claim| (kept.lines[0]..kept.lines[1]).contains(&claim.total.place);
        let amid = (self.unproved.iter().find(is_amid).map(|claim| unproved(claim)))
            .or_else(|| self.repeat_of_first_row(&onion.kept))
            .or_else(|| oddly_named(names, namings))
            .or_else(|| subtotals.iter().flatten().next().map(|(_, &it)| Suspect::subtotal(it)));

        let is_pressing = !(evidence.suspects.is_empty() && self.unproved.is_empty())
            || peeled.iter().any(|it| it.doubt.is_pressing)
            || (evidence.settings.holes_are_zero && (amid.is_some() || kept != whole));
        let suspects = (evidence.suspects.iter().cloned())
            .chain(self.unproved.iter().filter(|it| !is_amid(it)).map(|claim| unproved(claim)))
            .chain(peeled.iter().map(|it| self.suspect(it)));
        let question = Question {
            suspects: suspects.map(|it| self.unless_answered(it)).collect(),
            amid: amid.map(|it| self.unless_answered(it)),
            offers: self.offers(&onion.without_strong, &onion.kept),
        };
        let (kept, markers) = ((kept != whole).then_some(kept.cells), self.markers(&onion.kept));
        Judgement { doubts: Doubts { question, kept, markers, namings, subtotals }, is_pressing }
    }

    /// The ranges without the strongly doubted lines, without all doubted lines, and of everything.
    fn offers(&self, without_strong: &Lines, kept: &Lines) -> Vec<Offer> {
        let Self { evidence, sample, whole, .. } = *self;
        let (all, totals) = (sample.whole(), self.unproved.iter().map(|claim| claim.total.place));
        let has_strong = *without_strong != all
            || !evidence.suspects.is_empty()
            || totals.clone().any(|line| !(whole.lines[0]..whole.lines[1]).contains(&line));
        let lines =
            totals.clone().fold(whole.lines, |[top, bottom], it| [top.min(it), bottom.max(it)]);
        let parts = [
            has_strong.then(|| (without_strong, sample.part(without_strong, whole))),
            Some((kept, sample.part(kept, whole))),
            Some((&all, Part { lines, ..whole })),
        ];
        let positions = self.unproved.iter().map(|claim| claim.position).collect();
        let offers = parts.into_iter().flatten().filter_map(|(lines, part)| {
            let range =
                evidence.extent.range(self.layout, whole.cells.size()[1], part, &positions)?;
            let mut left_out: Vec<_> = evidence.suspects.iter().filter_map(|it| it.place).collect();
            left_out.extend(
                totals
                    .clone()
                    .filter(|it| !(part.lines[0]..=part.lines[1]).contains(it))
                    .map(Place::Row),
            );
            for axis in [Axis::Rows, Axis::Columns] {
                let outside =
                    all[axis as usize].clone().filter(|it| !lines[axis as usize].contains(it));
                left_out.extend(outside.map(|position| self.place(axis, position)));
            }
            left_out.sort_unstable();
            left_out.dedup();
            Some(Offer { range, left_out })
        });
        let mut ranges = HashSet::new();
        offers.filter(|offer| ranges.insert(offer.range)).collect()
    }

    /// The kept rows or columns of the grid that are the sum of some others.
    fn subtotals(&self, axis: Axis, kept: &Lines) -> BTreeMap<usize, Place> {
        let Self { sample, layout, .. } = *self;
        let column = |column: usize| (column, Place::Column(layout.field_of(column)));
        let Some(held) = &self.evidence.held else {
            let cell =
                |row, column| sample.cell(Axis::Rows, kept[0].start + row, kept[1].start + column);
            let found = amid::totals(axis, [kept[0].len(), kept[1].len()], cell).into_iter();
            let found = found.map(|line| kept[axis as usize].start + line);
            return match axis {
                Axis::Rows => {
                    found.map(|it| (sample.rows[it].index, self.place(axis, it))).collect()
                }
                Axis::Columns => found.map(|it| column(sample.columns[it])).collect(),
            };
        };
        let part = sample.part(kept, self.whole).cells;
        let [top, bottom] = [part.start[0], part.end[0]]
            .map(|end| held.places().take_while(|it| it[0] < end).count());
        let cell = |row, column| held.cell(top + row, part.start[1] + column);
        let found = amid::totals(axis, [bottom - top, part.size()[1]], cell);
        match axis {
            Axis::Rows => {
                let rows = held
                    .places()
                    .skip(top)
                    .enumerate()
                    .filter(|it| found.binary_search(&it.0).is_ok());
                rows.map(|(_, [row, line])| (row, Place::Row(line))).collect()
            }
            Axis::Columns => found.into_iter().map(|it| column(part.start[1] + it)).collect(),
        }
    }

    /// A row that is the same as a doubted first row, as numeric labels are on each page of a report.
    fn repeat_of_first_row(&self, [rows, _]: &Lines) -> Option<Suspect> {
        let Self { sample, whole, .. } = *self;
        let cells = |row| {
            (0..sample.columns.len()).map(move |it| sample.cell(Axis::Rows, row, it).to_bits())
        };
        let is_same = |&row: &usize| {
            sample.rows[row].label == sample.rows[0].label && cells(row).eq(cells(0))
        };
        let row =
            rows.clone().filter(|_| rows.start > 0 && self.may_lack_header()).find(is_same)?;
        let suspect =
            Suspect::at(self.place(Axis::Rows, row), &format!("repeats row {}", whole.lines[0]));
        Some(Suspect { option: Some(FirstLine::Row), ..suspect })
    }

    fn suspect(&self, &Peeled { axis, position, ref doubt }: &Peeled) -> Suspect {
        let (place, top) = (self.place(axis, position), self.whole.lines[0]);
        let option = match place {
            Place::Row(line) if line == top && self.may_lack_header() => Some(FirstLine::Row),
            Place::Column(0) => Some(FirstLine::Column),
            _ => None,
        };
        let suspect = Suspect::at(place, &doubt.evidence);
        Suspect { line: suspect.line.or(Some(top)), option, ..suspect }
    }

    /// Whether the first row could be taken for labels, or for a second level of them.
    fn may_lack_header(&self) -> bool {
        self.sample.names[1].is_empty() || self.sample.names[0].first() == Some(&"")
    }

    /// Offers no option that has been given already.
    fn unless_answered(&self, suspect: Suspect) -> Suspect {
        let Settings { header, index, .. } = self.evidence.settings;
        let is_open = |line: &FirstLine| {
            if *line == FirstLine::Row { header.is_none() } else { index.is_none() }
        };
        Suspect { option: suspect.option.filter(is_open), ..suspect }
    }

    fn markers(&self, kept: &Lines) -> Option<Markers> {
        let mut markers = Markers::new(Convention::Table);
        markers.ordinary = self.sample.plain_span(kept);
        (!self.evidence.settings.nodata_is_none).then_some(markers)
    }

    fn place(&self, axis: Axis, position: usize) -> Place {
        match axis {
            Axis::Rows => Place::Row(self.sample.rows[position].line),
            Axis::Columns => Place::Column(self.layout.field_of(self.sample.columns[position])),
        }
    }
}

fn unproved(Claim { total, .. }: &Claim) -> Suspect {
    let evidence = format!("({}) is named like a total, but does not add up", quoted(&total.name));
    Suspect::at(Place::Row(total.place), &evidence)
}

/// The first row or column whose name is odd wherever it stands.
fn oddly_named(names: [&[&str]; 2], namings: [Option<Naming>; 2]) -> Option<Suspect> {
    let mut all =
        names.iter().zip(namings).flat_map(|(names, it)| names.iter().map(move |name| (name, it)));
    all.find_map(|(name, naming)| {
        Some(Suspect::named(format!("{} {}", quoted(name), naming?.oddity(name)?)))
    })
}
