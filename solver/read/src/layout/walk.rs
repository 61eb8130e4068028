//! Works inwards from the top, the left and the right, until the rules mark nothing more.

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Result, counted};

use super::edge::{Corner, Edge};
use super::frame::{Frame, Side};
use super::head::Head;
use super::profile::Profile;
use super::rules::{self, Mark};
use crate::range::letters;
use crate::settings::Header;

/// More rows of text than this, as wide as the data, are data that is not numbers.
const MAX_LABEL_ROWS: usize = 3;
/// The most columns of labels on either side.
const MAX_MARGIN: usize = 64;

/// A row or column that may be labels or data.
pub(super) struct Doubt {
    /// Such as `row 1` or `column A`.
    pub place: String,
    pub evidence: String,
    pub line: usize,
    /// The options that settle it, if there are any but a range.
    pub options: Option<&'static str>,
}

/// Finds the frame of the table at `head.lines[start]`. Whatever is in doubt is taken for labels, but
/// for the `trusted` places.
pub(super) fn inwards<'s>(
    head: &'s Head,
    start: usize,
    trusted: &[String],
) -> Result<(Frame<'s>, Vec<Doubt>)> {
    let frame = Frame::new(head, start)?;
    let (lines, typical) = (&head.lines, frame.typical);
    let mut walk = Walk { frame, has_numeric_labels: false, doubts: Vec::new(), trusted };
    // Columns of text come first, since a title is told from a row by what stands between them.
    while walk.take_column(rules::text) {}
    walk.frame.top = start;
    walk.skip_text()?;
    while walk.take_row()? || walk.take_column(rules::column) || walk.take_text_amid_numbers() {}

    let Walk { mut frame, mut doubts, .. } = walk;
    // Columns of text were judged before any corner was known. Under an empty one, `5kg` is a label.
    if !doubts.is_empty() && Edge::column(&frame, Side::Left, 0).corner == Corner::Empty {
        doubts.retain(|doubt| doubt.place != "column A");
    }
    if frame.margins == [0; 2] {
        // Without row labels there is no corner to leave out, so a short line was a title.
        frame.label_rows.retain(|&row| lines[row].count >= typical.filled);
        // Right below the labels, empty rows are rows of holes.
        let is_holes = |line: &Profile| line.filled == 0 && line.count == typical.count;
        let below = frame.label_rows.last().map_or(frame.top, |row| row + 1);
        if lines[below..frame.top].iter().all(is_holes) {
            frame.top = below;
        }
    }
    Ok((frame, doubts))
}

struct Walk<'s, 't> {
    frame: Frame<'s>,
    /// Whether a row of numbers has been taken for labels.
    has_numeric_labels: bool,
    doubts: Vec<Doubt>,
    trusted: &'t [String],
}

impl Walk<'_, '_> {
    /// Moves down past titles and rows of text, to a row of numbers, though perhaps a faulty one.
    fn skip_text(&mut self) -> Result<()> {
        let (lines, typical) = (&self.frame.head.lines, self.frame.typical);
        while self.frame.top + 1 < lines.len() && !self.is_at_row() {
            let (line, span) = (self.frame.first_row(), self.frame.span());
            let Frame { top, label_rows, .. } = &mut self.frame;
            if line.could_label(typical) && (line.texts(span) > 0 || line.count != typical.count) {
                // A line of another length was a title after all.
                label_rows.retain(|&row| lines[row].count == line.count);
                label_rows.push(*top);
            }
            let text_rows = label_rows.iter().filter(|&&row| !lines[row].is_numeric()).count();
            if line.count == typical.count && text_rows > MAX_LABEL_ROWS {
                let message =
                    format!("{} is not a row of numbers, nor are those above it", line.shown());
                return Err(error::at(Malformed, line.number(), message));
            }
            *top += 1;
        }
        Ok(())
    }

    /// Whether the top line is a row of numbers, rather than a title or text labels.
    fn is_at_row(&self) -> bool {
        let frame @ Frame { head, typical, top, label_rows, .. } = &self.frame;
        let (line, span) = (frame.first_row(), frame.span());
        let (cells, texts) = (line.cells(span.clone()), line.texts(span.clone()));
        let is_label_row = |line: &Profile| line.could_label(typical) && !line.is_numeric();
        let is_past_labels = || !head.lines[*top..].iter().any(is_label_row);
        if line.number() == typical.number() && line.is_numeric() && cells > 0 {
            true
        } else if line.count != typical.count {
            // `Sample 2` is a title, but a long line of numbers is a row of the wrong length.
            line.is_all_numbers() || line.cells(..) > line.texts(span.start..) + 2
        } else if cells + texts == 0 {
            // `north,,` is a row of holes, but below several rows of labels it names the index.
            let is_label = label_rows.len() == 1 || (label_rows.len() > 1 && frame.has_size());
            line.filled > 0 && is_label && is_past_labels()
        } else if texts == 0 {
            // `Station,12,,` is a title only if column labels follow it.
            line.is_all_numbers() || !line.is_padded_title() || is_past_labels()
        } else {
            // Beside a number, `-` and `$5` are cells too, to be refused where they stand.
            cells > 0 && cells + 2 * line.dressed_numbers(span) > texts
        }
    }

    /// Takes the top row for labels, if the rules or the caller say so.
    fn take_row(&mut self) -> Result<bool> {
        let (head, row) = (self.frame.head, self.frame.first_row());
        let header = head.settings.header.filter(|_| !self.has_numeric_labels);
        if head.is_empty_below(self.frame.top) {
            if header == Some(Header::Labels) && self.frame.label_rows.is_empty() {
                let message = "no cells follow this line, which --header labels takes for labels";
                return Err(error::at(Malformed, row.number(), message));
            }
            return Ok(false);
        }
        let edge = Edge::top(&self.frame);
        let mark = rules::row(&edge);
        // Below text labels, `--header labels` means those, unless this row is a second level.
        let is_title = |above: &Profile| above.filled <= 2 && above.filled < above.count;
        let is_meant = self.frame.last_label_row().is_none_or(is_title)
            || (mark.is_some() && (edge.corner == Corner::Empty || edge.series.counts_years()));
        let mark = match (header, mark) {
            (Some(Header::Labels), _) if is_meant => Mark::Labels,
            (Some(Header::None), _) | (_, None) => return Ok(false),
            (_, Some(mark)) => mark,
        };
        let options =
            (is_meant && !self.has_numeric_labels).then_some("--header labels or --header none");
        if !self.accepts(mark, format!("row {}", row.number()), options) {
            return Ok(false);
        }
        if !row.is_padded_title() {
            self.frame.label_rows.push(self.frame.top);
        }
        self.frame.top += 1;
        self.has_numeric_labels = true;
        self.skip_text().map(|()| true)
    }

    /// Takes the outermost column on either side, if `rule` marks it. Empty columns are taken along
    /// with a column of text that stands inside them.
    fn take_column(&mut self, rule: fn(&Edge) -> Option<Mark>) -> bool {
        [Side::Left, Side::Right].into_iter().any(|side| {
            for depth in 0..self.room(side) {
                let Some(column) = self.frame.inside(side, depth) else { break };
                let edge = Edge::column(&self.frame, side, column);
                match if depth == 0 { rule(&edge) } else { rules::text(&edge) } {
                    Some(mark) => return self.take(side, column, depth + 1, mark),
                    None if edge.series.fields.is_empty() => {}
                    None => break,
                }
            }
            false
        })
    }

    /// How many more columns of labels a side may have.
    fn room(&self, side: Side) -> usize {
        let Frame { head, typical, label_rows, margins, .. } = &self.frame;
        let is_plain = |line: &Profile| !line.is_row() || line.ends_in_bare_number();
        let most = match side {
            _ if typical.count < 2 => 0,
            Side::Left if head.settings.index == Some(false) => 0,
            _ if self.frame.has_size() => usize::from(side == Side::Left),
            // No rule would fit, and this spares a plain grid the splitting of entire lines.
            Side::Right if label_rows.is_empty() && head.lines.iter().all(is_plain) => 0,
            _ => MAX_MARGIN,
        };
        most.saturating_sub(margins[side as usize])
    }

    /// Takes a column of text amid the numbers, with the side of it that has fewer columns.
    fn take_text_amid_numbers(&mut self) -> bool {
        let (row, span) = (self.frame.first_row(), self.frame.span());
        let is_text = |&column: &usize| {
            row.texts(column..=column) > 0
                && rules::text(&Edge::column(&self.frame, Side::Left, column)).is_some()
        };
        let mut columns = (span.start + 1..span.end.saturating_sub(1)).take(MAX_MARGIN);
        let Some(column) = columns.find(is_text) else { return false };
        let (left, right) = (column - span.start, span.end - column - 1);
        let (side, beyond) = if left <= right { (Side::Left, left) } else { (Side::Right, right) };
        let evidence =
            format!("is text that parts {} from the other numbers", counted(beyond, "column"));
        self.take(side, column, beyond + 1, Mark::Doubt(evidence))
    }

    /// Takes `count` columns on one side, of which `column` is the innermost and bears the mark.
    fn take(&mut self, side: Side, column: usize, count: usize, mark: Mark) -> bool {
        let options = (column == 0).then_some("--index yes or --index no");
        let is_taken = self.accepts(mark, format!("column {}", letters(column)), options);
        self.frame.margins[side as usize] += if is_taken { count } else { 0 };
        is_taken
    }

    /// Whether a marked row or column is taken for labels. One in doubt is taken and recorded, unless
    /// it is trusted or a size line says that it is data.
    fn accepts(&mut self, mark: Mark, place: String, options: Option<&'static str>) -> bool {
        let Mark::Doubt(evidence) = mark else { return true };
        if self.frame.has_size() || self.trusted.contains(&place) {
            return false;
        }
        let line = self.frame.first_row().number();
        self.doubts.push(Doubt { place, evidence, line, options });
        true
    }
}
