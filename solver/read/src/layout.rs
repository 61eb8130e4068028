//! Finds the data in delimited text, among titles, a size line, labels and totals.
//!
//! It drops only what is proved not to be data, sums only what nothing marks as a label, and
//! otherwise asks one complete question. A range from the caller takes the place of these steps:
//!
//! 1. `head` splits the first lines at the `separator`, and makes a `profile` of each.
//! 2. `size` looks for a size line.
//! 3. `walk` shrinks a `frame` around the data for as long as the `rules` mark an `edge` of it as
//!    labels, by its corner and by the pattern in its `series` of numbers.
//! 4. `question` asks about the edges that were in doubt, if any were.

mod edge;
mod frame;
mod head;
mod profile;
mod question;
mod rules;
mod separator;
mod series;
mod size;
mod walk;

use polysum_grid::error::ErrorKind::{Malformed, Options};
use polysum_grid::error::{self, Error, Result};

use crate::decoder::{Decoder, Outline};
use crate::formats::flow::Flow;
use crate::formats::lookalike;
use crate::formats::table::{NOT_A_SIZE, Table};
use crate::input::Input;
use crate::limits::{check_width, overlong};
use crate::offer::{self, Finder, Sample};
use crate::range::SheetRange;
use crate::settings::Settings;
use crate::text::fields::Field;
use crate::text::marks;
use frame::Frame;
use head::Head;
use profile::{Profile, note_titles, typical_row};
use question::Question;
use size::SizeLine;

/// A layout, and where its first line starts in the head.
type Finding = Result<(Outline, Box<dyn Decoder>, usize), Refusal>;

/// Why there is no layout. The ranges to offer are found later, in the whole input.
enum Refusal {
    Error(Error),
    ErrorWithOffer(Error, Box<Finder>),
    Question(Box<Question>),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(crate) fn open(input: &mut Input, settings: &Settings) -> Result<(Outline, Box<dyn Decoder>)> {
    match settings.range {
        Some(range) => input.skip_lines(range.first.line - 1)?,
        None => lookalike::refuse(input.head(), settings)?,
    }
    let finding = loop {
        let head = Head::new(input, settings);
        if let Some((size_line, row)) = SizeLine::above_one_line(&head)? {
            break one_line(&head, size_line, row);
        } else if head.is_enough {
            break match settings.range {
                Some(range) => within(&head, range),
                None => table(&head).map_err(|refusal| with_offer(refusal, &head)),
            };
        }
        let line = head.unfinished.map_or(1, |line| line.number());
        if !input.grow()? {
            return Err(overlong(line));
        }
    };
    match finding {
        Ok((outline, decoder, start)) => {
            input.skip(start);
            Ok((outline, decoder))
        }
        Err(Refusal::Error(error)) => Err(error),
        Err(Refusal::ErrorWithOffer(error, finder)) => match offer::find(input, [Some(*finder)])? {
            [Some(offer)] => Err(offer.add_to(error)),
            [None] => Err(error),
        },
        Err(Refusal::Question(question)) => Err(question.ask(input)?),
    }
}

/// Has the refusal of a malformed table offer the largest rectangle of numbers anywhere in it.
fn with_offer(refusal: Refusal, head: &Head) -> Refusal {
    match refusal {
        Refusal::Error(error) if error.kind() == Malformed && head.lines.len() > 1 => {
            Refusal::ErrorWithOffer(error, head.finder(1, 0..usize::MAX).into())
        }
        other => other,
    }
}

/// A grid whose cells are all in `row`.
fn one_line(head: &Head, SizeLine { index, size, .. }: SizeLine, row: &Profile) -> Finding {
    let numbers =
        marks::numbers(head.separator, head.settings, [row.line.clone()].into_iter(), 0..1 << 14)?;
    let mut outline = Outline::new(size[1], 4 * size[1], row.number() - 1);
    outline.promised = Some(size[0] * size[1]);
    note_titles(head.lines[..index].iter(), &mut outline.notes);
    Ok((outline, Box::new(Flow { numbers, size }), row.line.start))
}

/// The table in a range, with whose first line the head starts.
fn within(head: &Head, range: SheetRange) -> Finding {
    let left = range.first.column;
    let typical = typical_row(&head.lines).or(head.lines.first());
    let Some(typical) = typical.filter(|row| row.count > left) else {
        let message = format!("the range {range} lies past the data");
        return Err(error::new(Options, message).into());
    };
    let end = range.right.map_or(typical.count, |right| right + 1);
    let table = Table {
        per_line: check_width(end - left, typical.number())?,
        margins: [left, 0],
        last_column_doubtful: range.right.is_none() && end - left > 1 && typical.filled < end,
        range: Some(range),
        is_octave: false,
        ..head.table(0, typical, left..end)?
    };
    let outline = Outline::new(table.per_line, typical.line.text.len() + 1, range.first.line - 1);
    Ok((outline, Box::new(table), 0))
}

/// A grid with a row or a cell on each line.
fn table(head: &Head) -> Finding {
    let (mut notes, size_line) = (Vec::new(), SizeLine::above_rows(head)?);
    if let Some(SizeLine { index, size, .. }) = size_line {
        note_titles(head.lines[..index].iter(), &mut notes);
        if size[1] == 2 && head.settings.header.is_none() {
            let line = head.lines[index].number();
            notes.push(format!("took line {line} as the size; {NOT_A_SIZE}"));
        }
    }
    let (frame, doubts) = walk::inwards(head, size_line.map_or(0, |line| line.index + 1), &[])?;
    let size = size_line.map(|line| line.size);
    if frame.totals().len() == frame.span().len() {
        let message = "there are no cells beside the labels";
        return Err(error::at(Malformed, frame.first_row().number(), message).into());
    }
    if size.is_none() {
        refuse_points(&frame)?;
    }
    if !doubts.is_empty() {
        return Err(Refusal::Question(Question::new(&frame, &doubts)?.into()));
    }
    frame.note(&mut notes);
    inside(&frame, size, notes)
}

/// Refuses a list of points: x, y and a value, with or without an index, or labels such as `lon,lat`.
fn refuse_points(frame: &Frame) -> Result<(), Refusal> {
    let (count, span) = (frame.typical.count, frame.span());
    if count == 3 || (count == 4 && span.start > 0 && span.end == 4) {
        let [x, y] = [3, 2].map(|back| frame.column(count - back, frame.top).values);
        let points = (x.len() == y.len()).then(|| x.into_iter().zip(y).map(Into::into).collect());
        lookalike::refuse_points(points, frame.first_row().number())?;
    }
    let Some(labels) = frame.last_label_row() else { return Ok(()) };
    lookalike::refuse_coordinates(labels.fields(), labels.number())
        .map_err(|error| Refusal::ErrorWithOffer(error, frame.finder().untrimmed().into()))
}

/// The table inside a frame that is in no doubt.
fn inside(frame: &Frame, size: Option<[usize; 2]>, notes: Vec<String>) -> Finding {
    let (head, typical, first) = (frame.head, frame.typical, frame.first_row());
    let (span, totals) = (frame.span(), frame.totals());
    let names =
        frame.names()?.into_iter().enumerate().filter(|(column, _)| !totals.contains_key(column));
    let column_labels: Vec<_> = names.map(|(_, name)| Field::label(name)).collect();
    let per_line = match size {
        Some([_, columns]) if typical.count > 1 => columns,
        _ => check_width(span.len() - totals.len(), first.number())?,
    };
    let last_is_unnamed = column_labels.get(per_line - 1).is_none_or(String::is_empty)
        && !totals.contains_key(&(span.len() - 1))
        && frame.margins[1] == 0;
    let table = Table {
        per_line,
        margins: frame.margins,
        // What lies beyond the width of a size line is an error, not a total.
        total_columns: totals
            .into_keys()
            .filter(|&column| size.is_none() || column <= per_line)
            .collect(),
        last_column_doubtful: size.is_none()
            && per_line > 1
            && typical.filled < typical.count
            && last_is_unnamed,
        has_header: !column_labels.is_empty(),
        size,
        // A size line that fits the rows leaves no doubt about the layout.
        sample: (size.is_none() || per_line != span.len())
            .then(|| Sample::new(head.bytes, head.is_complete, frame.finder())),
        ..head.table(frame.top, typical, span)?
    };
    let width = size.map_or(per_line, |[_, columns]| columns);
    let row_bytes = (typical.line.text.len() + 1).saturating_mul(width / per_line);
    let outline = Outline::new(width, row_bytes, first.number() - 1);
    let promised = size.map(|[rows, columns]| rows * columns);
    Ok((Outline { promised, notes, column_labels, ..outline }, Box::new(table), first.line.start))
}
