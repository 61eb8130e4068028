//! Follows a table's rows in order, and keeps what it takes to [judge](super::judge) them at the end.

use std::mem::{replace, take};

use polysum_grid::error::ErrorKind::{Ambiguous, Malformed};
use polysum_grid::error::{self, Remedy, Result, counted};
use polysum_grid::{Stored, with_cells};

use super::amid::Held;
use super::extent::Gaps;
use super::frame::Frame;
use super::judge::{Evidence, Judgement};
use super::layout::{Bounds, Layout};
use super::ledger::Ledger;
use super::onion::Clues;
use super::sheet::{Content, Sheet};
use crate::decoder::{Rows, Summary};
use crate::question::Question;
use crate::question::markers::Convention;
use crate::question::series::Span;
use crate::settings::Header;
use crate::sources::{Skipped, Total};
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
    has_repeated_names: bool,
    sign: Option<char>,
    blanks: Gaps,
}

impl Progress {
    pub fn new(sheet: &Sheet) -> Self {
        let evidence = Evidence { settings: sheet.settings.clone(), ..Evidence::default() };
        Self { evidence, sign: sheet.sign, ..Self::default() }
    }

    pub fn framed(frame: &Frame, column_labels: Vec<String>) -> Self {
        let (mut progress, settings) = (Self::new(frame.sheet), frame.sheet.settings);
        let clues = Clues {
            is_trusted: [settings.header == Some(Header::None), settings.index == Some(false)],
            is_delimited: frame.sheet.separator != Separator::Spaces,
            has_empty_corner: frame.first_row().content(0) == Content::Empty
                && frame.columns.start == 0,
            ..Clues::default()
        };
        let is_labelled = !column_labels.is_empty() || frame.columns.len() < frame.typical.count;
        let (suspects, held) = (frame.suspects.clone(), is_labelled.then(Held::default));
        progress.evidence = Evidence { clues, column_labels, suspects, held, ..progress.evidence };
        progress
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
        let mut is_misfit = rows.sources.ends_in_misfit;
        let count = self.add_skipped(layout, rows, lines);
        if let Some((line, shown)) =
            self.footer.as_ref().filter(|_| count < rows.sources.lines.len())
        {
            let message = format!("{shown} stands between rows of numbers");
            (decoded, is_misfit) = (Err(error::at(Malformed, *line, message)), true);
        }
        let Evidence { extent, corners, held, signs, settings, .. } = &mut self.evidence;
        extent.top = extent.top.or(rows.sources.lines.first().map(|first| lines + first));
        self.empty_rows += rows.sources.empty_below;
        corners.add(rows, count, layout.per_line, [extent.rows, lines]);
        *held =
            held.take().and_then(|it| it.with(rows, count, layout.per_line, [extent.rows, lines]));
        if let Some(sign) = self.sign {
            for (line, numbers) in &rows.sources.signs {
                signs.add(sign, lines + line, numbers);
            }
        }
        extent.rows += count;
        if settings.holes_are_zero {
            self.extremes =
                rows.cells.view().extremes().into_iter().flatten().fold(self.extremes, Span::with);
        }
        extent.has_text_below = self.footer.is_some() || decoded.is_err();
        let may_have_ended = is_misfit && extent.rows > 1;
        decoded.map_err(|error| {
            match self.evidence.judge(layout, layout.per_line).doubts.question.likeliest_range() {
                Some(range) if may_have_ended => {
                    error::after(error, &[Remedy::RangeAbove(range.to_string()).to_string()])
                }
                _ => error,
            }
        })
    }

    /// Takes in what stands between a chunk's rows. Returns how many of them lie above any footer.
    fn add_skipped(&mut self, layout: &Layout, rows: &mut Rows, lines: usize) -> usize {
        let (Evidence { extent, ledger, .. }, sources) = (&mut self.evidence, &mut rows.sources);
        let count = if self.footer.is_some() { 0 } else { sources.lines.len() };
        if count > 0 {
            sources.empty_above += take(&mut self.empty_rows);
            extent.rows += sources.empty_above;
        }
        let (mut count, mut entered, is_open) = (count, 0, matches!(layout.bounds, Bounds::Open));
        let mut enter = |ledger: &mut Ledger, end: usize| {
            let new = replace(&mut entered, end)..if is_open { end } else { 0 };
            with_cells!(rows.cells.view(), cells => ledger.add_lines(new, |row| {
                let cells = cells[row * layout.per_line..][..layout.per_line].iter();
                cells.map(|cell| cell.or_nan())
            }));
        };
        for (row, skipped) in take(&mut sources.skipped) {
            match skipped {
                _ if row > count => break,
                Skipped::Blank => self.blanks.add(extent.rows + row),
                Skipped::Names => {
                    self.has_repeated_names = true;
                    if layout.names.are_numbers {
                        extent.totals.add(extent.rows + row);
                    }
                }
                Skipped::Total(total) => {
                    enter(ledger, row);
                    ledger.add_total(
                        Total { place: lines + total.place, ..total },
                        extent.rows + row,
                    );
                    extent.totals.add(extent.rows + row);
                    self.total_rows += 1;
                }
                Skipped::Words { line, shown } => {
                    self.footer.get_or_insert((lines + line, shown));
                    count = row;
                }
            }
        }
        enter(ledger, count);
        count
    }

    /// Completes the summary of a table of so many `columns`, or asks what has to be asked anyway.
    pub fn finish(&self, layout: &Layout, columns: usize, summary: &mut Summary) -> Result<()> {
        let Evidence { extent, settings, signs, .. } = &self.evidence;
        signs.check(layout, columns)?;
        if self.has_repeated_names {
            summary.notes.push("skipped the lines that repeat the column labels".into());
        }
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
        if settings.needs_width && matches!(layout.bounds, Bounds::Open) {
            refuse_list(summary.size, &doubts.question)?;
        }
        summary.doubts = doubts;
        Ok(())
    }
}

/// Asks about one column, or two long ones, which are seldom meant as a grid.
fn refuse_list(size: [usize; 2], question: &Question) -> Result<()> {
    const MOST_PAIRS: usize = 8;
    let range = question.offers.first().map(|offer| offer.range.to_string());
    let (why, remedy) = match size {
        [_, 1] => ("the grid is 1 column wide", Remedy::RangeOrSeparate(range)),
        [rows, 2] if rows > MOST_PAIRS => {
            ("the grid is 2 columns wide, like a list of points", Remedy::RangeOrCount(range))
        }
        _ => return Ok(()),
    };
    Err(error::with_remedy(Ambiguous, why, remedy))
}
