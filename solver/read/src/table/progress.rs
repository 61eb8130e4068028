//! Follows a table's rows in order, and works out from what it has seen which of them are in doubt.

use std::mem::take;
use std::ops::Range;

use polysum_grid::Rect;
use polysum_grid::error::ErrorKind::{Ambiguous, Malformed};
use polysum_grid::error::{self, Result, counted, quoted};

use super::corners::{Corners, kept_columns};
use super::doubt::{Axis, Onion};
use super::frame::Frame;
use super::layout::{Bounds, Layout};
use super::sheet::Content;
use crate::decoder::{Rows, Summary};
use crate::question::markers::{Convention, Markers};
use crate::question::names::Naming;
use crate::question::series::Span;
use crate::question::{Doubts, HEADER, INDEX, Question, Suspect};
use crate::range::{Address, SheetRange, letters};
use crate::settings::{Header, Settings};
use crate::sources::Skipped;
use crate::text::fields::Separator;

#[derive(Default)]
pub(super) struct Progress {
    settings: Settings,
    column_labels: Vec<String>,
    is_delimited: bool,
    has_empty_corner: bool,
    /// What the frame has left out, though it may be data.
    suspects: Vec<Suspect>,

    /// The rows so far, without the empty ones at the end.
    rows: usize,
    empty_rows: usize,
    corners: Corners,
    /// The least and the greatest cell. They are kept only if holes are zero.
    extremes: Span,
    /// The first line of words since the last row, and its text.
    footer: Option<(usize, String)>,
    totals: Gaps,
    total_rows: usize,
    blanks: Gaps,
    /// The line of the first row.
    top: Option<usize>,
}

/// The places between rows where lines of one kind were skipped.
#[derive(Default)]
struct Gaps {
    count: usize,
    /// The number of rows above each of the first few, and above the last.
    places: Vec<usize>,
}

impl Gaps {
    fn add(&mut self, rows_above: usize) {
        if self.places.last() != Some(&rows_above) {
            self.count += 1;
            self.places.truncate(32);
            self.places.push(rows_above);
        }
    }

    /// How many of them lie between two of these rows, at most.
    fn amid(&self, rows: Range<usize>) -> usize {
        self.count - self.places.iter().filter(|&&it| it <= rows.start || it >= rows.end).count()
    }
}

impl Progress {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: *settings, ..Self::default() }
    }

    pub fn framed(frame: &Frame, column_labels: Vec<String>) -> Self {
        Self {
            column_labels,
            is_delimited: frame.sheet.separator != Separator::Spaces,
            has_empty_corner: frame.first_row().content(0) == Content::Empty
                && frame.columns.start == 0,
            suspects: frame.suspects.clone(),
            ..Self::new(frame.sheet.settings)
        }
    }

    /// Takes in the next chunk, which follows so many `lines`. If the table breaks off in it, the
    /// error offers the range of the rows above.
    pub fn add(
        &mut self,
        layout: &Layout,
        rows: &mut Rows,
        lines: usize,
        mut decoded: Result<()>,
    ) -> Result<()> {
        let sources = &mut rows.sources;
        let (mut count, mut is_misfit) = (sources.lines.len(), sources.ends_in_misfit);
        if self.footer.is_some() {
            count = 0;
        } else if count > 0 {
            sources.empty_above += take(&mut self.empty_rows);
            self.rows += sources.empty_above;
        }
        for (row, skipped) in take(&mut sources.skipped) {
            match skipped {
                _ if row > count => break,
                Skipped::Blank => self.blanks.add(self.rows + row),
                Skipped::Total => {
                    self.totals.add(self.rows + row);
                    self.total_rows += 1;
                }
                Skipped::Words { line, shown } => {
                    self.footer.get_or_insert((lines + line, shown));
                    count = row;
                }
            }
        }
        if let Some((line, shown)) = self.footer.as_ref().filter(|_| count < sources.lines.len()) {
            let message = format!("{shown} stands between rows of numbers");
            (decoded, is_misfit) = (Err(error::at(Malformed, *line, message)), true);
        }
        self.top = self.top.or(sources.lines.first().map(|first| lines + first));
        self.empty_rows += sources.empty_below;
        self.corners.add(rows, count, layout.per_line, [self.rows, lines]);
        self.rows += count;
        if self.settings.holes_are_zero {
            self.extremes =
                rows.cells.view().extremes().into_iter().flatten().fold(self.extremes, Span::with);
        }
        decoded.map_err(|error| {
            match self.judge(layout, layout.per_line, true).0.question.without {
                Some(range) if is_misfit && self.rows > 1 => error::after(
                    error,
                    &[format!("if the data ends above this line, pass --range {range}")],
                ),
                _ => error,
            }
        })
    }

    /// Completes the summary of a table of so many `columns`, or asks what has to be asked anyway.
    pub fn finish(&self, layout: &Layout, columns: usize, summary: &mut Summary) -> Result<()> {
        if self.total_rows > 0 {
            summary.notes.push(format!("dropped {} of totals", counted(self.total_rows, "row")));
        }
        if let Some((line, shown)) = &self.footer {
            summary
                .notes
                .push(format!("skipped the text below the data, from line {line}: {shown}"));
        }
        if matches!(layout.bounds, Bounds::Size(_)) {
            return Ok(());
        }
        // With blank lines below every row, the file is just double-spaced.
        if (1..self.rows.saturating_sub(1)).contains(&self.blanks.amid(0..self.rows)) {
            summary
                .notes
                .push("joined the rows on either side of blank lines into one grid".into());
        }
        summary.size = [self.rows, columns];
        let (doubts, is_pressing) = self.judge(layout, columns, false);
        if is_pressing {
            return Err(doubts.question.ask());
        }
        if let Some(mut markers) = doubts.markers.clone().filter(|_| self.settings.holes_are_zero) {
            let extremes = [self.extremes.low, self.extremes.high].into_iter();
            extremes
                .filter(|&it| Convention::Table.marker(it).is_some())
                .for_each(|it| markers.add(it));
            markers.check()?;
        }
        if columns == 1 && self.settings.needs_width && matches!(layout.bounds, Bounds::Open) {
            let range = doubts
                .question
                .without
                .map(|range| format!(", or pass --range {range} if it is meant so"));
            let message = format!(
                "the grid is 1 column wide; put spaces between the digits if each is a cell, or \
                 pivot the table if each line is a record{}",
                range.unwrap_or_default()
            );
            return Err(error::new(Ambiguous, message));
        }
        summary.doubts = doubts;
        Ok(())
    }

    /// The range that holds a part of a grid of this width, unless totals were dropped from amid it.
    fn range(
        &self,
        layout: &Layout,
        part: Rect,
        [top, bottom]: [usize; 2],
        width: usize,
        is_cut_off: bool,
    ) -> Option<SheetRange> {
        let [left, right] = [part.start[1], part.end[1] - 1].map(|it| layout.field_of(it));
        let has_more_below =
            is_cut_off || self.footer.is_some() || self.totals.places.last() == Some(&self.rows);
        let bottom = (has_more_below || part.end[0] < self.rows).then_some(bottom);
        let is_rightmost = part.end[1] == width && layout.ends_in_cells();
        let is_whole = self.totals.amid(part.rows()) == 0 && right - left + 1 == part.size()[1];
        let (first, right) = (
            Address { line: top, column: left },
            (bottom.is_some() || !is_rightmost).then_some(right),
        );
        is_whole.then_some(SheetRange { first, right, bottom })
    }

    /// What peeling has left of the `whole` grid, and of its first and last line. On a side with nothing
    /// peeled, the rows and columns of holes stay. The onion's columns are these `columns` of the grid.
    fn unpeeled(
        &self,
        onion: &Onion,
        columns: &[usize],
        whole: Rect,
        mut lines: [usize; 2],
    ) -> (Rect, [usize; 2]) {
        let (rows, mut kept, [down, across]) = (&self.corners.rows, whole, &onion.kept);
        if down.start > 0 {
            (kept.start[0], lines[0]) = (rows[down.start].index, rows[down.start].line);
        }
        if down.end < rows.len() {
            (kept.end[0], lines[1]) = (rows[down.end - 1].index + 1, rows[down.end - 1].line);
        }
        if across.start > 0 {
            kept.start[1] = columns[across.start - 1] + 1;
        }
        if across.end < columns.len() {
            kept.end[1] = columns[across.end];
        }
        (kept, lines)
    }

    /// Peels the rows so far. Also returns whether a doubt has to be asked about whatever the result.
    fn judge(&self, layout: &Layout, width: usize, is_cut_off: bool) -> (Doubts, bool) {
        let (rows, Some(top)) = (&self.corners.rows, self.top) else {
            return Default::default();
        };
        if rows.is_empty() || matches!(layout.bounds, Bounds::Size(_)) {
            return Default::default();
        }
        let mut cells: Vec<_> = rows.iter().map(super::corners::KeptRow::values).collect();
        // A column of nothing but holes says nothing, and would hide the one inside it.
        let columns = kept_columns(layout.per_line).into_iter().flatten().enumerate();
        let (places, columns): (Vec<_>, Vec<_>) =
            columns.filter(|&(place, _)| cells.iter().any(|row| !row[place].is_nan())).unzip();
        if columns.is_empty() {
            return Default::default();
        }
        for row in cells.iter_mut().filter(|row| row.len() > places.len()) {
            *row = places.iter().map(|&it| row[it]).collect();
        }
        let row_names: Vec<_> = rows.iter().filter_map(|row| row.label.as_deref()).collect();
        let column_name =
            |&column: &usize| self.column_labels.get(column).map_or("", String::as_str);
        let column_names: Vec<_> =
            columns.iter().map(column_name).filter(|_| !self.column_labels.is_empty()).collect();
        let mut onion = Onion {
            cells: &cells,
            names: [&row_names, &column_names],
            kept: [0..rows.len(), 0..columns.len()],
            is_trusted: [
                self.settings.header == Some(Header::None),
                self.settings.index == Some(false),
            ],
            is_delimited: self.is_delimited,
            has_empty_corner: self.has_empty_corner && rows[0].index == 0 && columns[0] == 0,
        };
        let is_open = matches!(layout.bounds, Bounds::Open);
        let peeled = if is_open { onion.peel() } else { Vec::new() };

        let (whole, bottom) = (Rect::new([0, 0], [self.rows, width]), rows[rows.len() - 1].line);
        let (kept, lines) = self.unpeeled(&onion, &columns, whole, [top, bottom]);
        let range = |part, lines| self.range(layout, part, lines, width, is_cut_off);

        let is_pressing = !self.suspects.is_empty() || peeled.iter().any(|it| it.2.is_pressing);
        let place = |axis, position: usize| match axis {
            Axis::Rows => format!("row {}", rows[position].line),
            Axis::Columns => format!("column {}", letters(layout.field_of(columns[position]))),
        };
        let may_be_header = column_names.is_empty() || row_names.first() == Some(&"");
        let suspects = peeled.into_iter().map(|(axis, position, doubt)| {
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
        // A range that left a subtotal in would give a wrong sum.
        let names =
            [0, 1].map(|axis| onion.names[axis].get(onion.kept[axis].clone()).unwrap_or_default());
        let namings = names.map(|names| (is_open && !names.is_empty()).then(|| Naming::of(names)));
        let mut amid = names.iter().zip(namings).flat_map(|(names, naming)| {
            names
                .iter()
                .filter_map(move |name| Some(format!("{} {}", quoted(name), naming?.oddity(name)?)))
        });
        let subtotals = if is_open { onion.subtotals() } else { Vec::new() };
        let subtotal =
            subtotals.first().map(|&(axis, it)| place(axis, it) + " is the sum of some others");
        let amid = amid.next().or(subtotal).map(|evidence| Suspect {
            evidence,
            line: None,
            options: None,
        });
        let subtotals = subtotals.into_iter().map(|(axis, position)| match axis {
            Axis::Rows => Rect::new([rows[position].index, 0], [1, width]),
            Axis::Columns => Rect::new([0, columns[position]], [self.rows, 1]),
        });
        let without = range(kept, lines).filter(|_| amid.is_none());
        let is_pressing =
            is_pressing || (self.settings.holes_are_zero && (amid.is_some() || kept != whole));
        suspects.splice(..0, amid);
        let mut markers = Markers::new(Convention::Table);
        markers.ordinary = onion.plain_numbers().0;
        let doubts = Doubts {
            question: Question { suspects, without, whole: range(whole, [top, bottom]) },
            kept: (kept != whole).then_some(kept),
            markers: (!self.settings.has_nodata()).then_some(markers),
            namings,
            subtotals: subtotals.collect(),
        };
        (doubts, is_pressing)
    }
}
