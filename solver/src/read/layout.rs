//! Works out from the start of delimited text where the data begins, and what is not data.
//!
//! Above the data there may be titles, a size line and a row of labels; beside it, a column of
//! labels and columns of totals. Each guess leaves a note, and a real doubt is an error that names
//! the flag to settle it.

mod labels;
mod profile;

use fearless_simd::Level;

use super::fields::{Field, Fields, Separator};
use super::flow::Flow;
use super::lines::Lines;
use super::numbers::{Numbers, natural};
use super::table::Table;
use super::{Grid, Header, Input, Options, check_width, overlong, separator};
use crate::error::{Error, Result, counted, quoted};
use labels::Labels;
use profile::Profile;

/// The rows of numbers that guesses are made from, at the least.
const SAMPLE_ROWS: usize = 4;
/// The most lines, other than comments, above the data.
const MAX_TITLES: usize = 1000;

pub(super) fn open(input: &mut Input, options: &Options, level: Level) -> Result<Grid> {
    loop {
        let head = Head::new(input, options);
        if let Some((grid, start)) = head.guess(options, level)? {
            input.skip(start);
            return Ok(grid);
        }
        let line = head.unfinished.map_or(1, |line| line.number());
        if !input.grow()? {
            return Err(overlong(line));
        }
    }
}

/// The start of the text, line by line.
struct Head<'a> {
    bytes: &'a [u8],
    separator: Separator,
    /// Whole lines, up to a few rows of numbers, without blank lines and comments.
    lines: Vec<Profile<'a>>,
    /// The line that the head ends in, if those run up to it.
    unfinished: Option<Profile<'a>>,
    /// Whether it is the whole input.
    whole: bool,
    /// Whether reading on is of no use.
    enough: bool,
}

impl<'a> Head<'a> {
    fn new(input: &'a Input, options: &Options) -> Self {
        let (bytes, whole) = (input.head(), input.is_whole());
        let separator = separator::guess(bytes, options);
        let (mut lines, mut unfinished, mut rows) = (Vec::new(), None, 0);
        for line in Lines::new(bytes, 0).filter(|line| !line.is_skipped()) {
            let finished = line.ended || whole;
            let profile = Profile::new(line, separator);
            if !finished {
                unfinished = Some(profile);
                break;
            }
            // A short line may be a title or a size, so it takes more of them to be sure.
            rows += if profile.is_numeric() { 1 + usize::from(profile.filled > 2) } else { 0 };
            lines.push(profile);
            if rows > 2 * SAMPLE_ROWS || lines.len() > MAX_TITLES + SAMPLE_ROWS {
                break;
            }
        }
        let enough = whole
            || rows > 2 * SAMPLE_ROWS
            || lines.len() > MAX_TITLES
            || (input.is_full() && rows > 1);
        Self { bytes, separator, lines, unfinished, whole, enough }
    }

    /// The grid and where its cells start, unless that takes a longer head.
    fn guess(&self, options: &Options, level: Level) -> Result<Option<(Grid, usize)>> {
        let numbers = Numbers {
            separator: self.separator,
            decimal: options.decimal,
            nodata: [options.nodata, None],
        };
        let mut notes = Vec::new();
        let first_numbers = self.lines.iter().position(Profile::is_all_numbers);
        let size_line = first_numbers.filter(|&index| {
            !matches!(options.header, Some(Header::None | Header::Labels))
                && !self.lines[..index].iter().any(|line| line.is_numeric() && line.filled > 3)
        });
        if let Some(index) = size_line
            && let Some((size, row)) = self.all_on_one_line(index)
        {
            note_titles(&self.lines[..index], &mut notes);
            let promised = promised_cells(size, self.lines[index].number())?;
            let decimal =
                numbers.decimal.or_else(|| numbers.guess_decimal(row.fields().take(1 << 14)));
            let flow = Flow { numbers: Numbers { decimal, ..numbers }, level, size };
            let grid = Grid::new(flow, size[1], 4 * size[1], row.number() - 1);
            return Ok(Some((Grid { promised: Some(promised), notes, ..grid }, row.line.start)));
        }
        if !self.enough {
            return Ok(None);
        }

        let mut lines = &self.lines[..];
        let sized = size_line.and_then(|index| Some((index, self.size(index, options)?)));
        if let Some((index, size)) = sized {
            promised_cells(size, lines[index].number())?;
            note_titles(&lines[..index], &mut notes);
            if !lines[index + 1..].iter().any(|line| line.filled > 0) {
                let message = format!(
                    "this gives the size {}×{}, but no cells follow; if it is data, pass --header none",
                    size[0], size[1]
                );
                return Err(Error::at(lines[index].number(), message));
            }
            lines = &lines[index + 1..];
        } else if options.header == Some(Header::Size) {
            let line = first_numbers.map_or(1, |index| lines[index].number());
            return Err(Error::at(line, "this is not a size such as `5 6`, as --header size says"));
        } else if options.header.is_none() {
            self.refuse_inline_size()?;
        }
        self.table(lines, sized.map(|(_, size)| size), Table::bare(numbers, level), options, notes)
            .map(Some)
    }

    /// Fills in `table` from `lines`, which follow the size line if there is one.
    fn table(
        &self,
        lines: &[Profile],
        size: Option<[usize; 2]>,
        mut table: Table,
        options: &Options,
        mut notes: Vec<String>,
    ) -> Result<(Grid, usize)> {
        let Some(typical) = typical_row(lines) else { return Err(self.no_numbers()) };
        let Labels { columns: label_row, rows: labelled, data } =
            Labels::find(self, lines, typical, size, options, &mut notes)?;
        let first = &lines[data];
        let skipped = usize::from(labelled);

        let mut column_labels: Vec<Field> = Vec::new();
        let mut per_line = typical.count - skipped;
        if let Some(row) = label_row {
            // R leaves out the corner.
            let corner = usize::from(labelled && row.count >= typical.count);
            column_labels = row.fields().skip(corner).take(per_line).collect();
        }
        table.total_columns =
            (0..column_labels.len()).filter(|&column| column_labels[column].is_total()).collect();
        for &column in &table.total_columns {
            notes.push(format!(
                "dropped the column {} as totals",
                quoted(column_labels[column].text)
            ));
        }
        column_labels.retain(|label| !label.is_total());
        per_line -= table.total_columns.len();

        match size {
            Some([_, columns])
                if per_line > 1 || self.separator != Separator::Spaces && typical.count > 1 =>
            {
                per_line = columns
            }
            Some(_) => {}
            None => {
                let last_label = column_labels.get(per_line.wrapping_sub(1));
                table.last_column_doubtful = per_line > 1
                    && typical.filled < typical.count
                    && last_label.is_none_or(|label| label.text.is_empty());
            }
        }
        if per_line == 0 {
            return Err(Error::at(first.number(), "there are no cells beside the labels"));
        }
        check_width(per_line, first.number())?;
        (table.per_line, table.labelled, table.size) = (per_line, labelled, size);
        table.numbers.decimal = table.numbers.decimal.or_else(|| self.guess_decimal(first, &table));

        let width = size.map_or(per_line, |[_, columns]| columns);
        let row_bytes = (typical.line.text.len() + 1).saturating_mul(width / per_line);
        let grid = Grid {
            promised: size.map(|[rows, columns]| rows * columns),
            notes,
            column_labels: column_labels.into_iter().map(Field::label).collect(),
            ..Grid::new(table, width, row_bytes, first.number() - 1)
        };
        Ok((grid, first.line.start))
    }

    /// The whole lines of the head from `first` on, without blank lines and comments.
    fn rows_from(&self, first: &Profile) -> impl Iterator<Item = super::lines::Line<'a>> + use<'a> {
        let whole = self.whole;
        Lines::new(&self.bytes[first.line.start..], 0)
            .filter(move |line| !line.is_skipped() && (line.ended || whole))
    }

    fn guess_decimal(&self, first: &Profile, table: &Table) -> Option<super::Decimal> {
        // Between commas, a comma can be a mark only inside quotes.
        let comma = if self.separator == Separator::Comma { b'"' } else { b',' };
        let has = |byte| memchr::memchr(byte, &self.bytes[first.line.start..]).is_some();
        if !has(comma) && self.separator != Separator::Semicolon {
            let is_sure = has(b'.') || self.separator != Separator::Tab;
            return is_sure.then_some(super::Decimal::Point);
        }
        self.rows_from(first).find_map(|line| {
            table
                .numbers
                .guess_decimal(Fields::new(&line.text, self.separator).skip(table.labelled.into()))
        })
    }

    /// The size that the line at `index` gives, unless it is more likely data.
    fn size(&self, index: usize, options: &Options) -> Option<[usize; 2]> {
        let (line, below) = (&self.lines[index], &self.lines[index + 1..]);
        let forced = options.header == Some(Header::Size);
        let (size, square) = match line.naturals()?[..] {
            [side] => ([side; 2], true),
            [rows, columns] => ([rows, columns], false),
            _ => return None,
        };
        let Some(typical) = typical_row(below) else { return (forced || !square).then_some(size) };
        let labels = usize::from(typical.starts_with_text() || options.index == Some(true));
        let filled =
            below.iter().filter(|row| row.is_numeric()).map(|row| row.filled).max().unwrap_or(0);
        let fits =
            (filled.min(typical.count)..=typical.count).contains(&size[1].saturating_add(labels));
        let like_a_row =
            line.count > 2 || typical.count == 2 || (typical.count, typical.filled) == (3, 2);
        let is_size = match (square, like_a_row) {
            (true, _) => fits && (size[0] > 1 || (self.whole && below.len() == 1)),
            (false, true) => fits,
            (false, false) => true,
        };
        (forced || is_size).then_some(size)
    }

    /// The size and the line of cells, if the line at `index` is a size with every cell below it.
    fn all_on_one_line(&self, index: usize) -> Option<([usize; 2], &Profile<'a>)> {
        let [rows @ (2..), columns] = self.lines[index].naturals()?[..] else { return None };
        let is_whole_grid =
            |row: &&Profile| Some(row.filled) == rows.checked_mul(columns) && row.filled > 2;
        let row = match self.lines.get(index + 1) {
            Some(row) => {
                Some(row).filter(is_whole_grid).filter(|row| self.lines[index].count < row.count)
            }
            None => self.unfinished.as_ref().filter(|row| {
                row.filled > columns.saturating_add(2) && self.lines[index].count <= 2
            }),
        };
        Some(([rows, columns], row?))
    }

    /// Refuses a single line that may be a size and then a whole grid.
    fn refuse_inline_size(&self) -> Result<()> {
        if let [only] = &self.lines[..]
            && let [Some(rows @ 2..), Some(columns @ 2..)] =
                only.fields().take(2).map(natural).collect::<Vec<_>>()[..]
            && rows.checked_mul(columns) == only.filled.checked_sub(2)
        {
            let message = "this one line may start with a size; put the size on a line of its own, or pass --header none";
            return Err(Error::at(only.number(), message));
        }
        Ok(())
    }

    fn no_numbers(&self) -> Error {
        match self.lines.iter().rfind(|line| line.filled > 0) {
            None => Error::new("the input is empty; expected a grid of numbers"),
            Some(_) if self.lines.len() > MAX_TITLES => Error::new(format_args!(
                "there is no row of numbers in the first {MAX_TITLES} lines"
            )),
            Some(line) => {
                let text = quoted(line.line.text.trim_ascii());
                Error::at(
                    line.number(),
                    format_args!("there is no row of numbers; the last line is {text}"),
                )
            }
        }
    }
}

fn promised_cells([rows, columns]: [usize; 2], line: usize) -> Result<usize> {
    let cells = rows.checked_mul(columns).filter(|&cells| cells < usize::MAX);
    let cells = cells.ok_or_else(|| {
        Error::at(line, "this size is too large; if the line is data, pass --header none")
    })?;
    if columns > super::MAX_WIDTH {
        let limit = super::MAX_WIDTH;
        let message = format!(
            "{columns} columns are past the limit of {limit}; if this line is data, pass --header none"
        );
        return Err(Error::at(line, message));
    }
    Ok(cells)
}

/// The first of the rows of numbers that have the commonest length.
fn typical_row<'p, 'a>(lines: &'p [Profile<'a>]) -> Option<&'p Profile<'a>> {
    let rows = lines.iter().filter(|line| line.is_numeric());
    let rank = |row: &&Profile| {
        (rows.clone().filter(|other| other.count == row.count).count(), row.texts() == 0)
    };
    rows.clone().rev().max_by_key(rank)
}

fn note_titles(titles: &[Profile], notes: &mut Vec<String>) {
    let (texts, empty): (Vec<_>, Vec<_>) = titles.iter().partition(|line| line.filled > 0);
    let shown = |line: &Profile| quoted(line.trimmed());
    match texts[..] {
        [] => {}
        [only] => notes.push(format!("skipped line {} as a title: {}", only.number(), shown(only))),
        [first, .., last] => {
            let (from, to) = (first.number(), last.number());
            notes.push(format!(
                "skipped lines {from} to {to} as titles, from {} to {}",
                shown(first),
                shown(last)
            ));
        }
    }
    if let Some(first) = empty.first() {
        notes.push(format!(
            "skipped {} above the data, from line {}",
            counted(empty.len(), "empty row"),
            first.number()
        ));
    }
}
