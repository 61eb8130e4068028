//! Works inwards from the top, the left and the right, until the rules mark nothing more.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edge::{Corner, Edge, Side};
use super::profile::{Kind, Profile, note_titles};
use super::rules::{self, COLUMN_RULES, Mark, ROW_RULES, Rule, TEXT_RULE};
use super::sheet::Sheet;
use crate::error::ErrorKind::Malformed;
use crate::error::{self, Result, counted, quoted};
use crate::range::letters;
use crate::settings::Header;
use crate::text::fields::Field;
use crate::text::numbers::{check_length, refuse};
use crate::text::spelling::unit_of_dressed_number;

/// More rows of text than this, as wide as the data, are data that is not numbers.
const MAX_LABEL_ROWS: usize = 3;
/// The most columns of labels on either side.
const MAX_MARGIN: usize = 64;
const MAX_ALIKE_NOTES: usize = 10;

/// A row or column that may be labels or data.
pub(super) struct Doubt {
    /// Such as `row 1` or `column A`.
    pub place: String,
    pub evidence: String,
    pub line: usize,
    /// The options that settle it, if there are any but a range.
    pub options: Option<&'static str>,
}

/// One reading of a sheet: what surrounds its data.
pub(super) struct Frame<'s> {
    pub sheet: &'s Sheet<'s>,
    /// The position of the first row of data.
    pub top: usize,
    /// How many columns of labels stand on the left, and how many on the right.
    pub margins: [usize; 2],
    /// The positions of the rows that label the columns.
    pub label_rows: Vec<usize>,
    /// Whether a row of numbers has been taken for labels.
    has_numeric_labels: bool,
    /// What this reading takes for labels without proof.
    pub doubts: Vec<Doubt>,
    /// The places that it takes for data, whatever the doubt.
    trusted: &'s [String],
}

impl<'s> Frame<'s> {
    pub fn find(sheet: &'s Sheet<'s>, trusted: &'s [String]) -> Result<Self> {
        let (lines, typical) = (&sheet.head.lines, sheet.typical);
        let top = lines.partition_point(|line| line.number() < typical.number());
        let margins = [usize::from(sheet.head.settings.index == Some(true)), 0];
        let (label_rows, doubts, has_numeric_labels) = Default::default();
        let mut frame =
            Self { sheet, top, margins, label_rows, has_numeric_labels, doubts, trusted };
        // Columns of text come first, since a title is told from a row by what stands between them.
        while frame.take_column(TEXT_RULE) {}
        frame.top = sheet.start;
        frame.skip_text()?;
        while frame.take_row()? || frame.take_column(COLUMN_RULES) || frame.take_amid() {}

        if frame.margins == [0; 2] {
            // Only above a column of labels may the corner be left out.
            frame.label_rows.retain(|&row| lines[row].count >= typical.filled);
            // Right below the labels, empty rows are rows of holes.
            let is_holes = |line: &Profile| line.filled == 0 && line.count == typical.count;
            let below = frame.label_rows.last().map_or(frame.top, |row| row + 1);
            if lines[below..frame.top].iter().all(is_holes) {
                frame.top = below;
            }
        }
        Ok(frame)
    }

    /// Moves down past titles and rows of text, to a row of numbers, though perhaps a faulty one.
    fn skip_text(&mut self) -> Result<()> {
        let (lines, typical, span) = (&self.sheet.head.lines, self.sheet.typical, self.span());
        let is_label_row = |line: &Profile| line.could_label(typical) && !line.is_numeric();
        while self.top + 1 < lines.len() {
            let (line, levels) = (&lines[self.top], self.label_rows.len());
            let (cells, texts) = (line.cells(span.clone()), line.texts(span.clone()));
            let is_row = if line.count != typical.count {
                // `Sample 2` is a title, but a long line of numbers is a row of the wrong length.
                line.is_all_numbers() || line.cells(..) > line.texts(span.start..) + 2
            } else if cells + texts == 0 {
                // Under one row of labels, a lone label starts a row of holes. Under more, it names the index.
                line.filled > 0
                    && (levels == 1 || (levels > 1 && self.sheet.has_size()))
                    && !lines[self.top..].iter().any(is_label_row)
            } else if texts == 0 {
                // A label with one number may be a title that a spreadsheet has padded.
                line.is_all_numbers()
                    || line.filled > 2
                    || line.count < 4
                    || !lines[self.top..].iter().any(is_label_row)
            } else {
                // Beside a number, `-` and `$5` are cells too, to be refused where they stand.
                let fields = line.fields().take(span.end).skip(span.start).take(cells + texts);
                let texts_in = fields
                    .filter(|&field| Kind::of(field, self.sheet.head.separator) == Kind::Text);
                let dressed = texts_in
                    .filter(|&text| {
                        unit_of_dressed_number(text).is_some_and(|unit| unit.is_empty())
                    })
                    .count();
                cells > 0 && cells + 2 * dressed > texts
            };
            if is_row || (line.number() == typical.number() && line.is_numeric() && cells > 0) {
                break;
            }
            if line.could_label(typical) && (texts > 0 || line.count != typical.count) {
                // A line of another length was a title after all.
                self.label_rows.retain(|&row| lines[row].count == line.count);
                self.label_rows.push(self.top);
            }
            if self
                .label_rows()
                .filter(|row| row.count == typical.count && !row.is_numeric())
                .count()
                > MAX_LABEL_ROWS
            {
                let message =
                    format!("{} is not a row of numbers, nor are those above it", line.shown());
                return Err(error::at(Malformed, line.number(), message));
            }
            self.top += 1;
        }
        Ok(())
    }

    /// Takes the top row for labels, if the rules or the caller say so.
    fn take_row(&mut self) -> Result<bool> {
        let (head, row) = (self.sheet.head, self.first_row());
        let header = head.settings.header.filter(|_| !self.has_numeric_labels);
        if head.lines[self.top + 1..].iter().all(|line| line.filled == 0) {
            let message = "no cells follow this line, which --header labels takes for labels";
            let is_needed = header == Some(Header::Labels) && self.label_rows.is_empty();
            return if is_needed {
                Err(error::at(Malformed, row.number(), message))
            } else {
                Ok(false)
            };
        }
        let edge = Edge::top(self);
        let mark = ROW_RULES.iter().find_map(|rule| rule(&edge));
        // A whole row of text labels meets `--header labels`, unless a second level clearly follows.
        let is_title = |above: &Profile| above.filled <= 2 && above.filled < above.count;
        let is_meant = self.label_rows().next_back().is_none_or(is_title)
            || (mark.is_some() && (edge.corner == Corner::Empty || edge.series.counts_years()));
        let mark = match header {
            Some(Header::None) => None,
            Some(Header::Labels) if is_meant => Some(Mark::Labels),
            _ => mark,
        };
        let options =
            (is_meant && !self.has_numeric_labels).then_some("--header labels or --header none");
        if !self.accepts(mark, format!("row {}", row.number()), options) {
            return Ok(false);
        }
        self.label_rows.extend(Some(self.top).filter(|_| row.filled > 2 || row.count < 4));
        (self.top, self.has_numeric_labels) = (self.top + 1, true);
        self.skip_text().map(|()| true)
    }

    /// Takes the outermost column on either side, if the rules say so. Empty columns go with any
    /// text that stands inside them.
    fn take_column(&mut self, rules: &[Rule]) -> bool {
        [Side::Left, Side::Right].into_iter().any(|side| {
            let columns = (0..self.room(side)).map_while(|depth| self.inside(side, depth));
            for (count, column) in (1..).zip(columns) {
                let edge = Edge::column(self, side, column);
                let rules = if count == 1 { rules } else { TEXT_RULE };
                if let Some(mark) = rules.iter().find_map(|rule| rule(&edge)) {
                    // A size line says how many columns are data.
                    let is_spare = self.sheet.has_size() && rules::text(&edge).is_some();
                    return self.take(
                        side,
                        column,
                        count,
                        if is_spare { Mark::Labels } else { mark },
                    );
                } else if !edge.series.fields.is_empty() {
                    break;
                }
            }
            false
        })
    }

    /// How many more columns of labels a side may have.
    fn room(&self, side: Side) -> usize {
        let (sheet, head) = (self.sheet, self.sheet.head);
        let is_plain = |line: &Profile| !line.is_row() || line.ends_in_bare_number();
        let most = match side {
            _ if sheet.typical.count < 2 => 0,
            Side::Left if head.settings.index == Some(false) => 0,
            _ if sheet.has_size() => usize::from(side == Side::Left),
            // No rule would fit, and this spares a plain grid the splitting of whole lines.
            Side::Right if self.label_rows.is_empty() && head.lines.iter().all(is_plain) => 0,
            _ => MAX_MARGIN,
        };
        most.saturating_sub(self.margins[side as usize])
    }

    /// Takes a column of text amid the numbers, with the side of it that has fewer columns.
    fn take_amid(&mut self) -> bool {
        let (row, span) = (self.first_row(), self.span());
        let is_text = |&column: &usize| {
            row.texts(column..=column) > 0
                && rules::text(&Edge::column(self, Side::Left, column)).is_some()
        };
        let mut columns = (span.start + 1..span.end.saturating_sub(1)).take(MAX_MARGIN);
        let Some(column) = columns.find(is_text) else { return false };
        let (left, right) = (column - span.start, span.end - column - 1);
        let (side, beyond) = if left <= right { (Side::Left, left) } else { (Side::Right, right) };
        let evidence =
            format!("is text that parts {} from the other numbers", counted(beyond, "column"));
        self.take(side, column, beyond + 1, Mark::Doubt(evidence))
    }

    /// Takes `count` columns, for a mark on the innermost.
    fn take(&mut self, side: Side, column: usize, count: usize, mark: Mark) -> bool {
        let options = (column == 0).then_some("--index yes or --index no");
        let is_taken = self.accepts(Some(mark), format!("column {}", letters(column)), options);
        self.margins[side as usize] += if is_taken { count } else { 0 };
        is_taken
    }

    /// Whether this reading takes a marked place for labels. A size line leaves no doubt.
    fn accepts(
        &mut self,
        mark: Option<Mark>,
        place: String,
        options: Option<&'static str>,
    ) -> bool {
        let Some(Mark::Doubt(evidence)) = mark else { return mark.is_some() };
        let is_labels = !self.sheet.has_size() && !self.trusted.contains(&place);
        let line = self.first_row().number();
        self.doubts.extend(is_labels.then_some(Doubt { place, evidence, line, options }));
        is_labels
    }

    pub fn first_row(&self) -> &'s Profile<'s> {
        &self.sheet.head.lines[self.top]
    }

    /// Whether the first few rows have a cell in each column between the labels, and no text.
    pub fn is_all_cells(&self) -> bool {
        let mut rows =
            self.sheet.head.lines[self.top..].iter().filter(|row| row.filled > 0).take(2);
        rows.all(|row| row.count == self.sheet.typical.count && row.texts(self.span()) == 0)
    }

    /// The columns between the labels.
    pub fn span(&self) -> Range<usize> {
        self.margins[0]..self.sheet.typical.count - self.margins[1]
    }

    pub fn label_rows(&self) -> impl DoubleEndedIterator<Item = &'s Profile<'s>> {
        self.label_rows.iter().map(|&row| &self.sheet.head.lines[row])
    }

    /// Whether the line at `row` holds nothing but names at its start.
    pub fn holds_only_names(&self, row: usize) -> bool {
        let line = self.sheet.head.lines.get(row);
        line.is_some_and(|line| {
            (1..=self.margins[0].max(1)).contains(&line.filled) && line.cells(..) == 0
        })
    }

    /// Whether a row is one field short. Beside labels on the right, it may be short at that end.
    pub fn lacks_corner(&self, row: &Profile) -> bool {
        let typical = self.sheet.typical;
        let is_marked = row.is_indented() || row.line.text.starts_with(b"\"");
        row.count + 1 == typical.count
            && if self.margins[1] > 0 { is_marked } else { typical.filled == typical.count }
    }

    /// The fields of a row of labels, with an empty one for a corner that it leaves out.
    pub fn aligned(&self, row: &'s Profile) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.lacks_corner(row).then(Field::default).into_iter().chain(row.fields())
    }

    /// The column that lies `depth` columns inside the labels on one side.
    pub fn inside(&self, side: Side, depth: usize) -> Option<usize> {
        if side == Side::Left { self.span().nth(depth) } else { self.span().nth_back(depth) }
    }

    /// The labels of the columns between the margins.
    pub fn names(&self) -> Result<Vec<Field<'s>>> {
        let Some(row) = self.label_rows().next_back() else { return Ok(Vec::new()) };
        for (column, name) in (1..).zip(row.fields()) {
            check_length(name)
                .map_err(|fault| refuse(row.number(), Some(column), name.text, fault))?;
        }
        Ok(self.aligned(row).take(self.span().end).skip(self.margins[0]).collect())
    }

    /// The columns between the margins that any row of labels calls totals.
    pub fn totals(&self) -> BTreeMap<usize, Field<'s>> {
        let names = |row| self.aligned(row).take(self.span().end).skip(self.margins[0]).enumerate();
        self.label_rows().flat_map(names).filter(|(_, name)| name.is_total()).collect()
    }

    /// Says what was taken for a title, a label or a total.
    pub fn note(&self, notes: &mut Vec<String>) {
        let (head, first) = (self.sheet.head, self.first_row());
        let above = self.sheet.start..self.top;
        note_titles(
            above.filter(|row| !self.label_rows.contains(row)).map(|row| &head.lines[row]),
            notes,
        );
        let rows = self.label_rows().take(MAX_ALIKE_NOTES);
        notes.extend(
            rows.map(|row| format!("took line {} as column labels: {}", row.number(), row.shown())),
        );
        let columns = (0..self.margins[0]).chain(self.span().end..self.sheet.typical.count);
        notes.extend(columns.take(MAX_ALIKE_NOTES).filter_map(|column| {
            let name = if column == 0 {
                "the first column".into()
            } else {
                format!("column {}", letters(column))
            };
            let label = quoted(self.sheet.column(column, self.top).fields.first()?.text);
            Some(format!("took {name} as row labels, from {label}"))
        }));
        let comments = head.row_like_comments.iter().filter(|&&line| line < first.number());
        notes.extend(
            comments.take(MAX_ALIKE_NOTES).map(|line| format!("skipped line {line} as a comment")),
        );
        let totals = self.totals().into_values().take(MAX_ALIKE_NOTES);
        notes.extend(
            totals.map(|name| format!("dropped the column {} as totals", quoted(name.text))),
        );
    }
}
