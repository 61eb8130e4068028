//! Follows a table's rows in order, and keeps what it takes to [judge](super::judge) them at the end.

use std::mem::take;

use polysum_grid::error::ErrorKind::{Ambiguous, Malformed};
use polysum_grid::error::{self, Result, counted};

use super::extent::Gaps;
use super::frame::Frame;
use super::judge::{Evidence, Judgement};
use super::layout::{Bounds, Layout};
use super::onion::Clues;
use super::sheet::Content;
use crate::decoder::{Rows, Summary};
use crate::question::markers::Convention;
use crate::question::series::Span;
use crate::settings::{Header, Settings};
use crate::sources::Skipped;
use crate::text::fields::Separator;

#[derive(Default)]
pub(super) struct Progress {
    evidence: Evidence,
    /// The empty rows since the last row.
    empty_rows: usize,
    /// The least and the greatest cell. They are kept only if holes are zero.
    extremes: Span,
    /// The first line of words since the last row, and its text.
    footer: Option<(usize, String)>,
    total_rows: usize,
    blanks: Gaps,
}

impl Progress {
    pub fn new(settings: &Settings) -> Self {
        Self {
            evidence: Evidence { settings: *settings, ..Evidence::default() },
            ..Self::default()
        }
    }

    pub fn framed(frame: &Frame, column_labels: Vec<String>) -> Self {
        let settings = *frame.sheet.settings;
        let clues = Clues {
            is_trusted: [settings.header == Some(Header::None), settings.index == Some(false)],
            is_delimited: frame.sheet.separator != Separator::Spaces,
            has_empty_corner: frame.first_row().content(0) == Content::Empty
                && frame.columns.start == 0,
        };
        let suspects = frame.suspects.clone();
        let evidence = Evidence { settings, clues, column_labels, suspects, ..Evidence::default() };
        Self { evidence, ..Self::default() }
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
        let (sources, Evidence { extent, corners, settings, .. }) =
            (&mut rows.sources, &mut self.evidence);
        let (mut count, mut is_misfit) = (sources.lines.len(), sources.ends_in_misfit);
        if self.footer.is_some() {
            count = 0;
        } else if count > 0 {
            sources.empty_above += take(&mut self.empty_rows);
            extent.rows += sources.empty_above;
        }
        for (row, skipped) in take(&mut sources.skipped) {
            match skipped {
                _ if row > count => break,
                Skipped::Blank => self.blanks.add(extent.rows + row),
                Skipped::Total => {
                    extent.totals.add(extent.rows + row);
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
        extent.top = extent.top.or(sources.lines.first().map(|first| lines + first));
        self.empty_rows += sources.empty_below;
        corners.add(rows, count, layout.per_line, [extent.rows, lines]);
        extent.rows += count;
        if settings.holes_are_zero {
            self.extremes =
                rows.cells.view().extremes().into_iter().flatten().fold(self.extremes, Span::with);
        }
        extent.has_text_below = self.footer.is_some() || decoded.is_err();
        let may_have_ended = is_misfit && extent.rows > 1;
        decoded.map_err(|error| {
            match self.evidence.judge(layout, layout.per_line).doubts.question.without {
                Some(range) if may_have_ended => error::after(
                    error,
                    &[format!("if the data ends above this line, pass --range {range}")],
                ),
                _ => error,
            }
        })
    }

    /// Completes the summary of a table of so many `columns`, or asks what has to be asked anyway.
    pub fn finish(&self, layout: &Layout, columns: usize, summary: &mut Summary) -> Result<()> {
        let Evidence { extent, settings, .. } = &self.evidence;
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
        if (1..extent.rows.saturating_sub(1)).contains(&self.blanks.amid(0..extent.rows)) {
            summary
                .notes
                .push("joined the rows on either side of blank lines into one grid".into());
        }
        summary.size = [extent.rows, columns];
        let Judgement { doubts, is_pressing } = self.evidence.judge(layout, columns);
        if is_pressing {
            return Err(doubts.question.ask());
        }
        if let Some(mut markers) = doubts.markers.clone().filter(|_| settings.holes_are_zero) {
            let extremes = [self.extremes.low, self.extremes.high].into_iter();
            extremes
                .filter(|&it| Convention::Table.marker(it).is_some())
                .for_each(|it| markers.add(it));
            markers.check()?;
        }
        if columns == 1 && settings.needs_width && matches!(layout.bounds, Bounds::Open) {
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
}
