//! Finds the rectangle of numbers in a sheet, by dropping what is plainly not data: titles, outer rows
//! and columns of text, unnamed columns on the left, a row of labels beside an empty corner, and named
//! totals.
//!
//! Where it has to drop numbers without proof, it leaves a [`Suspect`], which becomes a question.

use std::ops::Range;

use polysum_grid::error::ErrorKind::Malformed;
use polysum_grid::error::{self, Result, counted, quoted};

use super::sheet::{Content, Record, Sheet, note_titles, typical};
use crate::formats::lookalike;
use crate::question::series::{self, numbers};
use crate::question::{HEADER, INDEX, Suspect};
use crate::range::letters;
use crate::settings::Header;
use crate::text::fields::{Field, Separator};
use crate::text::numbers::{Fault, check_length, refuse};
use crate::text::spelling::unit_of_dressed_number;

/// More rows of text than this, as wide as the data, are data that is not numbers.
const MAX_NAME_ROWS: usize = 3;
const MAX_ALIKE_NOTES: usize = 10;

pub(super) struct Frame<'s> {
    pub sheet: &'s Sheet<'s>,
    /// A row of the usual length.
    pub typical: &'s Record<'s>,
    /// The first record that is not a size line or above one.
    start: usize,
    /// The records that hold the data, and the fields of each.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The records that name the columns.
    name_rows: Vec<usize>,
    /// Whether a line named `ALL` adds up, and so is a total and not a company.
    pub drops_all: bool,
    pub suspects: Vec<Suspect>,
}

impl<'s> Frame<'s> {
    pub fn find(sheet: &'s Sheet<'s>, start: usize) -> Result<Self> {
        let mut frame = Self::around(sheet, start, largest_block(sheet, start))?;
        frame.drop_text_columns();
        frame.take_sparse_rows();
        frame.find_names()?;
        while frame.take_numeric_names()? {}
        frame.judge_columns()?;
        frame.suspect_stray_numbers()?;
        frame.drops_all = frame.all_adds_up();
        Ok(frame)
    }

    /// Below a size line nothing is in doubt. Labels are dropped only if that gives rows of `width`.
    pub fn below_size(sheet: &'s Sheet<'s>, start: usize, width: usize) -> Result<Self> {
        let mut frame = Self::around(sheet, start, start..sheet.records.len())?;
        if frame.typical.count > width {
            let labelled = Self::find(sheet, start)?;
            if labelled.columns.len() - labelled.names_and_totals()?.1.len() == width {
                return Ok(labelled);
            }
        }
        let is_row =
            |record: &Record| record.is_surely_row() || record.number() == frame.typical.number();
        frame.rows.start = start + sheet.records[start..].iter().position(is_row).unwrap_or(0);
        frame.find_names()?;
        Ok(frame)
    }

    /// The frame of all the fields in a block of records, from its first full row on.
    fn around(sheet: &'s Sheet<'s>, start: usize, block: Range<usize>) -> Result<Self> {
        let records = &sheet.records[block.clone()];
        let typical = typical(records).ok_or_else(|| sheet.no_numbers())?;
        let fits = |record: &Record| record.count == typical.count && record.is_row();
        // `Station,12,,` is a title that a spreadsheet has padded.
        let is_full =
            |record: &Record| fits(record) && (record.texts(..1) == 0 || record.cells(..) > 1);
        let top = records.iter().position(is_full).or(records.iter().position(fits)).unwrap_or(0);
        let (rows, columns) = (block.start + top..block.end, 0..typical.count);
        let (name_rows, suspects) = Default::default();
        Ok(Self { sheet, typical, start, rows, columns, name_rows, drops_all: false, suspects })
    }

    pub fn first_row(&self) -> &'s Record<'s> {
        &self.sheet.records[self.rows.start]
    }

    /// The rows of the usual length, but for totals.
    fn body(&self) -> impl Iterator<Item = &'s Record<'s>> + Clone + use<'s> {
        let (rows, count) = (&self.sheet.records[self.rows.clone()], self.typical.count);
        rows.iter()
            .filter(move |row| row.count == count && row.is_row() && !row.field(0).is_total())
    }

    fn column(&self, column: usize) -> Vec<f64> {
        numbers(self.body().filter_map(|row| row.values().nth(column)))
    }

    /// Keeps the run of columns that has the most cells, between columns that are mostly text.
    fn drop_text_columns(&mut self) {
        let (width, body): (_, Vec<_>) = (self.typical.count, self.body().collect());
        let count =
            |column, content| body.iter().filter(|row| row.content(column) == content).count();
        let mut is_text: Vec<_> =
            (0..width).map(|it| count(it, Content::Text) > count(it, Content::Number)).collect();
        // Years or ages may end in `Mean` or `85+`.
        let has_word = body.iter().skip(1).any(|row| row.content(0) == Content::Text);
        is_text[0] |= has_word && self.column(0).len() > 2 && series::is_ordered(&self.column(0));
        is_text[0] = self.sheet.settings.index.unwrap_or(is_text[0]) && width > 1;

        let (mut best, mut start) = ((0, 0..width), 0);
        for end in (0..=width).filter(|&column| is_text.get(column).is_none_or(|&it| it)) {
            let cells =
                (start..end).map(|it| count(it, Content::Number) + count(it, Content::Hole)).sum();
            if cells > best.0 {
                best = (cells, start..end);
            }
            start = end + 1;
        }
        self.columns = best.1;
        if self.sheet.settings.index == Some(false) {
            self.columns.start = 0;
        }
    }

    /// Takes back the lines right above the first full row that are rows after all, such as `a,1,,`
    /// at the top of a triangle.
    fn take_sparse_rows(&mut self) {
        let records = &self.sheet.records;
        let is_sparse = |above: usize| {
            let (record, below) = (&records[above], &records[above + 1]);
            let is_adjacent = record.number() + 1 == below.number();
            record.count == self.typical.count
                && record.texts(self.columns.clone()) == 0
                && (self.columns.start == 0
                    || (is_adjacent && record.texts(..) * below.texts(..) > 0))
        };
        let top = (self.start..self.rows.start).rev().take_while(|&above| is_sparse(above)).last();
        // Lines without a cell are rows of holes only right below one row of names.
        let is_name = |above: usize| records[above].could_name(self.typical);
        let names =
            (self.start..top.unwrap_or(0)).rev().take_while(|&above| is_name(above)).count();
        let has_cells = |&row: &usize| names == 1 || records[row].cells(..) > 0;
        let top = top.and_then(|top| (top..self.rows.start).find(has_cells));
        self.rows.start = top.unwrap_or(self.rows.start);
    }

    /// Finds the rows of text above the data that name its columns.
    fn find_names(&mut self) -> Result<()> {
        let (records, typical) = (&self.sheet.records, self.typical);
        for index in (self.start..self.rows.start).filter(|&it| records[it].could_name(typical)) {
            // A line of another length, or one that stands apart, was a title after all.
            let record = &records[index];
            let is_level =
                |&above: &usize| records[above].count == record.count && above + 1 == index;
            if !self.name_rows.last().is_some_and(is_level) {
                self.name_rows.clear();
            }
            self.name_rows.push(index);
        }
        let lacks_corner = self.names().is_some_and(|names| self.lacks_corner(names));
        let is_title = |names: &Record| match self.columns.start {
            // A short line of numbers is names only if it is set off, and in order.
            _ if self.looks_like_row(names) => !(lacks_corner && self.is_set_off(names)),
            0 => names.count < typical.filled && (!lacks_corner || self.is_prose(names)),
            _ => false,
        };
        if self.names().is_some_and(is_title) {
            self.name_rows.clear();
        }
        match self.names() {
            Some(last) if self.name_rows.len() > MAX_NAME_ROWS && last.count == typical.count => {
                let message =
                    format!("{} is not a row of numbers, nor are those above it", last.shown());
                Err(error::at(Malformed, last.number(), message))
            }
            _ => Ok(()),
        }
    }

    /// Whether numeric names without a corner are quoted, or indented and in order, as R and pandas
    /// write them.
    fn is_set_off(&self, names: &Record) -> bool {
        let indent =
            |record: &Record| record.line.text.len() - record.line.text.trim_ascii_start().len();
        let is_indented = indent(names) > indent(self.first_row())
            || (self.columns.start > 0 && names.texts(..) == 0);
        is_needlessly_quoted(names.fields())
            || (is_indented && series::is_ordered(&numbers(names.values())))
    }

    /// Whether a line is words such as `Heights in metres`, which only happen to be one too few for
    /// the columns. `x` and `V1` are names, and so is anything above a first column that is in order.
    fn is_prose(&self, line: &Record) -> bool {
        let is_name = |name: Field| name.quoted || matches!(name.text, [_] | [.., b'0'..=b'9']);
        let has_index = self.column(0).len() > 2 && series::is_ordered(&self.column(0));
        let is_indented = line.line.text.starts_with(b" ");
        line.cells(..) > 0
            || (self.sheet.separator == Separator::Spaces
                && !is_indented
                && !has_index
                && !line.fields().all(is_name))
    }

    /// Takes the first row for names, though it has numbers, if the text or the caller says so.
    fn take_numeric_names(&mut self) -> Result<bool> {
        let (row, header, is_first) =
            (self.first_row(), self.sheet.settings.header, self.name_rows.is_empty());
        let Some(next) = self.body().find(|next| next.number() > row.number()) else {
            if header == Some(Header::Labels) && is_first {
                let message = "no cells follow this line, which --header labels takes for labels";
                return Err(error::at(Malformed, row.number(), message));
            }
            return Ok(false);
        };
        let values =
            |row: &Record| numbers(row.values().take(self.columns.end).skip(self.columns.start));
        let (own, lacks_label) = (values(row), row.content(0) == Content::Empty);
        let words: Vec<_> =
            self.columns.clone().filter(|&it| row.content(it) == Content::Text).collect();
        // A word amid the numbers, or the same word twice, more likely marks a missing cell.
        let is_name = |&column: &usize| {
            let is_repeated =
                words.len() > 1 && row.field(words[0]).text == row.field(words[1]).text;
            row.field(column)
                .label()
                .trim_start_matches(['%', ' '])
                .starts_with(char::is_alphabetic)
                && !row.extent().contains(&column)
                && !is_repeated
        };
        let has_words = !words.is_empty() && words.iter().all(is_name);
        let is_numeric = |&above: &usize| self.sheet.records[above].cells(..) > 0;
        let is_told = header == Some(Header::Labels)
            && (is_first
                || ((lacks_label || series::counts_years(&own))
                    && !self.name_rows.iter().any(is_numeric)));
        // Beside an empty corner, chance may put a few numbers in order, or a smooth surface many.
        let ordered_below =
            if series::is_ordered(&self.column(0)) { self.column(0).len() } else { 0 };
        let is_axis = series::counts_from(0, &own)
            || own == [0.0]
            || (series::is_ordered(&own)
                && own.len() + ordered_below > 5
                && !series::is_ordered(&values(next)[1.min(values(next).len())..]));
        let is_plain = is_told
            || words.iter().any(|&it| row.field(it).is_total())
            || (has_words && own.len() > 2 && series::is_ordered(&own))
            || (lacks_label && words.is_empty() && (is_axis || (is_first && next.texts(..1) > 0)))
            || (is_needlessly_quoted(row.fields())
                && !next.fields().skip(1).any(|field| field.quoted));
        // Below other names, a word is a second level of them only in the corner, or if it repeats one.
        let is_level = |names: &Record| {
            words[0] == 0 || names.field(words[0]).text == row.field(words[0]).text
        };
        if header == Some(Header::None)
            || !(is_plain || (has_words && self.names().is_none_or(is_level)))
        {
            return Ok(false);
        } else if !is_plain {
            let word = quoted(row.field(words[0]).text);
            let evidence = format!("row {} has {word} beside its numbers", row.number());
            self.suspects.push(Suspect {
                evidence,
                line: Some(row.number()),
                options: Some(HEADER),
            });
        }
        self.name_rows.push(self.rows.start);
        self.rows.start =
            self.sheet.records.partition_point(|record| record.number() < next.number());
        self.take_sparse_rows_below_names();
        Ok(true)
    }

    /// Rows of holes and totals between the names and the next full row belong to the table.
    fn take_sparse_rows_below_names(&mut self) {
        let below = self.name_rows.last().map_or(self.start, |names| names + 1);
        let fits = |record: &Record| {
            record.count == self.typical.count && record.texts(self.columns.clone()) == 0
        };
        if self.name_rows.len() == 1 && self.sheet.records[below..self.rows.start].iter().all(fits)
        {
            self.rows.start = below;
        }
    }

    /// Drops the columns on the left that have no name, or are quoted unlike the data. Then suspects
    /// any dropped column that may be data.
    fn judge_columns(&mut self) -> Result<()> {
        let (index, line) = (self.sheet.settings.index, self.first_row().number());
        let is_unnamed = |name: Field| name.text.is_empty() || name.text.starts_with(b"Unnamed: ");
        let unnamed_in = |row: &usize| {
            self.aligned(&self.sheet.records[*row]).take_while(|&it| is_unnamed(it)).count()
        };
        // `a b` above `7 4 9` may just be too few names, unless R or pandas has marked them.
        let is_sure = |names: &Record| {
            !self.lacks_corner(names) || names.texts(..) == 0 || names.fields().all(|it| it.quoted)
        };
        let unnamed =
            self.name_rows.iter().map(unnamed_in).max().unwrap_or(0).min(self.columns.end - 1);
        let surely_unnamed = self
            .name_rows
            .iter()
            .map(unnamed_in)
            .min()
            .filter(|_| self.names().is_some_and(is_sure));
        let quoted_in = |column| self.body().map(move |row| row.field(column));
        let is_quoted = is_needlessly_quoted(quoted_in(0))
            && self.columns.end > 1
            && !quoted_in(1).any(|it| it.quoted);
        if index != Some(false) {
            self.columns.start = self.columns.start.max(unnamed).max(is_quoted.into());
        }
        let settled = surely_unnamed.unwrap_or(0).max((index == Some(true)).into());
        let dropped = (settled..self.columns.start).chain(self.columns.end..self.typical.count);
        let suspects = dropped.filter_map(|column| {
            let holding = |content| self.body().filter(move |row| row.content(column) == content);
            let texts: Vec<_> =
                holding(Content::Text).take(MAX_ALIKE_NOTES).map(|row| row.field(column)).collect();
            let has_numbers = holding(Content::Number).next().is_some();
            // On the left, `1A` and `1B` are names rather than numbers with two units.
            let has_unit = |text: &Field| {
                unit_of_dressed_number(*text).is_some_and(|unit| {
                    column >= self.columns.end || Some(unit) == unit_of_dressed_number(texts[0])
                })
            };
            let evidence = match texts.first() {
                Some(text)
                    if (has_numbers
                        && holding(Content::Number).count()
                            >= holding(Content::Text).count() / 4)
                        || texts.iter().all(has_unit) =>
                {
                    format!("holds such text as {}", quoted(text.text))
                }
                None if has_numbers && column < unnamed => "has no name".to_owned(),
                None if has_numbers && column == 0 && is_quoted => {
                    "is in quotes, unlike the data".to_owned()
                }
                None if has_numbers => "is parted from the other numbers by text".to_owned(),
                _ => return None,
            };
            let evidence = format!("column {} {evidence}", letters(column));
            Some(Suspect { evidence, line: Some(line), options: (column == 0).then_some(INDEX) })
        });
        let suspects: Vec<_> = suspects.take(MAX_ALIKE_NOTES).collect();
        // A table of percentages with a column of counts is not a table of counts.
        let row = self.first_row();
        let mut dressed = (1..).zip(row.fields()).filter(|&(column, field)| {
            row.content(column - 1) == Content::Text && unit_of_dressed_number(field).is_some()
        });
        if let Some((column, field)) = dressed.nth(self.columns.len() + 1) {
            let fault = Fault(Malformed, "is not a number; save the cells without their units");
            return Err(refuse(line, Some(column), field.text, fault));
        }
        self.suspects.extend(suspects);
        Ok(())
    }

    /// Suspects the last line above the data that has too many numbers for a title.
    fn suspect_stray_numbers(&mut self) -> Result<()> {
        let Some(stray) = self.titles().filter(|record| self.looks_like_row(record)).last() else {
            return Ok(());
        };
        let (line, width) = (stray.number(), self.typical.count);
        let is_below_names = self.names().is_some_and(|names| names.number() < line);
        if is_below_names && self.has_long_label(stray) {
            let message = format!(
                "this row has {} fields, but other rows have {width}; put a label that has a space in \
                 it in quotes, or save the table as CSV",
                stray.count
            );
            return Err(error::at(Malformed, line, message));
        }
        let evidence = match stray.count {
            count if count == width => format!("row {line} stands apart from the table below it"),
            1 => format!(
                "line {line} is neither a row of {width} cells nor a size `N M` that fits them"
            ),
            count => {
                format!("row {line} has {} where those below have {width}", counted(count, "cell"))
            }
        };
        self.suspects.insert(0, Suspect { evidence, line: Some(line), options: None });
        Ok(())
    }

    /// Whether a line has too many numbers to be dropped without a question.
    fn looks_like_row(&self, record: &Record) -> bool {
        let is_labelled_alike = (1..=self.columns.start).contains(&record.texts(..));
        let has_text_amid = record.count == self.typical.count && record.texts(record.extent()) > 0;
        record.is_surely_row()
            || has_text_amid
            || (is_labelled_alike && record.cells(..) > 1)
            || self.has_long_label(record)
    }

    /// Whether a line between spaces would be a row, if its label were one word.
    fn has_long_label(&self, record: &Record) -> bool {
        let (extra, width) = (record.count.saturating_sub(self.typical.count), self.columns.len());
        self.sheet.separator == Separator::Spaces
            && extra > 0
            && record.texts(..1) > 0
            && width > 1
            && record.cells(self.columns.start + extra..) == width
    }

    fn all_adds_up(&self) -> bool {
        let is_all = |field: Field| field.is_all() && !field.is_total();
        let row = self.body().position(|row| is_all(row.field(0)));
        let column = self.names().and_then(|names| self.aligned(names).position(is_all));
        let rows = || self.body().map(|row| row.values().collect::<Vec<_>>());
        let adds_up = |mut lines: Vec<Vec<f64>>, total: usize| {
            series::is_sum(&lines.remove(total), &|place| {
                lines.iter().map(|line| line[place]).collect()
            })
        };
        let columns =
            || self.columns.clone().map(|column| rows().map(|row| row[column]).collect()).collect();
        row.is_some_and(|row| adds_up(rows().collect(), row))
            || column.is_some_and(|it| {
                self.columns.contains(&it) && adds_up(columns(), it - self.columns.start)
            })
    }

    fn titles(&self) -> impl Iterator<Item = &'s Record<'s>> {
        let titles = (self.start..self.rows.start).filter(|row| !self.name_rows.contains(row));
        titles.map(|row| &self.sheet.records[row])
    }

    /// The last row of names.
    fn names(&self) -> Option<&'s Record<'s>> {
        self.name_rows.last().map(|&row| &self.sheet.records[row])
    }

    /// Whether a row of names leaves out its corner, as `a b` does above `north 4 9`. If text stands on
    /// the right, it may be short at that end instead, unless an indent or a quote starts it.
    fn lacks_corner(&self, names: &Record) -> bool {
        let (count, filled) = (self.typical.count, self.typical.filled);
        let is_marked = matches!(names.line.text.first(), Some(b' ' | b'"'));
        names.count + 1 == count
            && names.content(0) != Content::Empty
            && if self.columns.end < count { is_marked } else { filled == count }
    }

    /// The fields of a row of names, with an empty one for a corner that it leaves out.
    fn aligned(&self, names: &'s Record) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.lacks_corner(names).then(Field::default).into_iter().chain(names.fields())
    }

    fn names_of(&self, names: &'s Record) -> impl Iterator<Item = Field<'s>> + use<'s> {
        self.aligned(names).take(self.columns.end).skip(self.columns.start)
    }

    /// The labels of the columns of data, and the positions among `columns` of those that hold totals.
    pub fn names_and_totals(&self) -> Result<(Vec<String>, Vec<usize>)> {
        let Some(last) = self.names() else { return Ok(Default::default()) };
        for (column, name) in (1..).zip(last.fields()) {
            check_length(name)
                .map_err(|fault| refuse(last.number(), Some(column), name.text, fault))?;
        }
        let mut totals: Vec<_> = self.totals().map(|(column, _)| column).collect();
        totals.sort_unstable();
        totals.dedup();
        let names =
            self.names_of(last).enumerate().filter(|(it, _)| totals.binary_search(it).is_err());
        Ok((names.map(|(_, name)| name.label()).collect(), totals))
    }

    fn totals(&self) -> impl Iterator<Item = (usize, Field<'s>)> {
        let names = self
            .name_rows
            .iter()
            .flat_map(|&row| self.names_of(&self.sheet.records[row]).enumerate());
        names.filter(|(_, name)| name.is_total() || (self.drops_all && name.is_all()))
    }

    /// Refuses a list of points: x, y and a value, with or without an index, or names such as `lon,lat`.
    pub fn refuse_points(&self) -> Result<()> {
        let (count, line) = (self.typical.count, self.first_row().number());
        if count == 3 || (count == 4 && self.columns.start > 0 && self.columns.end == 4) {
            let [x, y] = [3, 2].map(|back| self.column(count - back));
            let points =
                (x.len() == y.len()).then(|| x.into_iter().zip(y).map(Into::into).collect());
            lookalike::refuse_points(points, line)?;
        }
        let Some(names) = self.names() else { return Ok(()) };
        let offer =
            format!("to search it as it is, pass --range {}{line}", letters(self.columns.start));
        lookalike::refuse_coordinates(names.fields(), names.number())
            .map_err(|it| error::after(it, &[offer]))
    }

    /// Says what was taken for a title, a label or a total.
    pub fn note(&self, notes: &mut Vec<String>) {
        note_titles(self.titles(), notes);
        let mut note =
            |all: &mut dyn Iterator<Item = String>| notes.extend(all.take(MAX_ALIKE_NOTES));
        let names = self.name_rows.iter().map(|&row| &self.sheet.records[row]);
        note(
            &mut names
                .map(|it| format!("took line {} as column labels: {}", it.number(), it.shown())),
        );
        let labels = (0..self.columns.start).chain(self.columns.end..self.typical.count);
        note(&mut labels.filter_map(|column| {
            let label =
                self.body().find(|row| row.content(column) != Content::Empty)?.field(column);
            let name = if column == 0 {
                "the first column".into()
            } else {
                format!("column {}", letters(column))
            };
            Some(format!("took {name} as row labels, from {}", quoted(label.text)))
        }));
        let comments =
            self.sheet.row_like_comments.iter().filter(|&&line| line < self.first_row().number());
        note(&mut comments.map(|line| format!("skipped line {line} as a comment")));
        note(
            &mut self
                .totals()
                .map(|(_, name)| format!("dropped the column {} as totals", quoted(name.text))),
        );
    }
}

/// The run of records that has the most cells. A line of text ends a run, and numeric names beside an
/// empty corner start one.
fn largest_block(sheet: &Sheet, start: usize) -> Range<usize> {
    let records = &sheet.records;
    let starts_block = |&index: &usize| {
        let Some(record) = records.get(index) else { return true };
        let is_labelled = records.get(index + 1).is_some_and(|next| next.texts(..1) > 0);
        let is_names =
            || record.content(0) == Content::Empty && series::is_even(&numbers(record.values()));
        (!record.is_row() && record.texts(1..) > 0)
            || (is_labelled && record.texts(..) == 0 && is_names())
    };
    let ends = (start + 1..=records.len()).filter(starts_block);
    let blocks: Vec<_> =
        ends.scan(start, |from, end| Some(std::mem::replace(from, end)..end)).collect();
    let cells =
        |block: &Range<usize>| records[block.clone()].iter().map(|it| it.cells(..)).sum::<usize>();
    blocks.into_iter().rev().max_by_key(cells).unwrap_or(start..start)
}

/// Whether there are fields, and all are in quotes that they do not need. R writes names so.
fn is_needlessly_quoted<'a>(fields: impl Iterator<Item = Field<'a>>) -> bool {
    let is_needless =
        |field: Field| field.quoted && !field.text.iter().any(|byte| b", ".contains(byte));
    fields.map(is_needless).reduce(|all, one| all && one).unwrap_or(false)
}
