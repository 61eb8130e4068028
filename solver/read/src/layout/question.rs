//! Turns the doubts about a table into one question, with a range for each way to read it.

use polysum_grid::error::ErrorKind::Ambiguous;
use polysum_grid::error::{self, Error, Result};

use super::frame::Frame;
use super::profile::Profile;
use super::walk::{self, Doubt};
use crate::input::Input;
use crate::offer::{self, Finder};

/// The most doubts that a question names. Its range covers them all.
const MAX_NAMED: usize = 4;

pub(super) struct Question {
    line: usize,
    evidence: String,
    /// The options that settle it without a range.
    options: String,
    likely: Finder,
    /// Another reading, and what it takes for data.
    other: Option<(Finder, String)>,
}

impl Question {
    pub fn new(frame: &Frame, doubts: &[Doubt]) -> Result<Self> {
        let doubts = &doubts[..doubts.len().min(MAX_NAMED)];
        let evidence: Vec<_> =
            doubts.iter().map(|doubt| format!("{} {}", doubt.place, doubt.evidence)).collect();
        let subject = if doubts.len() > 1 { "they" } else { "it" };
        let options: Vec<_> = doubts.iter().filter_map(|doubt| doubt.options).collect();
        Ok(Self {
            line: doubts.iter().map(|doubt| doubt.line).min().unwrap_or(1),
            evidence: format!("{}, so {subject} may be labels", evidence.join(", and ")),
            options: options.join(", and "),
            likely: frame.finder(),
            other: other_reading(frame, doubts)?,
        })
    }

    /// The error that asks it. This reads the input to its end.
    pub fn ask(self, input: &mut Input) -> Result<Error> {
        let Self { line, evidence, options, likely, other } = self;
        let (other, data) = other.unzip();
        let [likely, other] = offer::find(input, [Some(likely), other])?;
        let way_out = match likely.filter(|likely| !likely.is_split || options.is_empty()) {
            Some(likely) => {
                let other = other.filter(|it| it.area != likely.area && it.caveat().is_empty());
                let other = other.zip(data).map(|(other, data)| format!(", or {other} if {data}"));
                let options = if options.is_empty() { options } else { format!(" (or {options})") };
                let (caveat, other) = (likely.caveat(), other.unwrap_or_default());
                format!("pass {likely} if so{caveat}{other}{options}")
            }
            None if options.is_empty() => "say where the data is with --range".to_owned(),
            None => format!("pass {options}"),
        };
        Ok(error::at(Ambiguous, line, format_args!("{evidence}; {way_out}")))
    }
}

/// A reading that takes all the doubtful places for data, or else one of them, and has no text in its
/// first two rows.
fn other_reading(frame: &Frame, doubts: &[Doubt]) -> Result<Option<(Finder, String)>> {
    let places: Vec<_> = doubts.iter().map(|doubt| doubt.place.clone()).collect();
    for trusted in [&places[..]].into_iter().chain(places.chunks(1).rev()) {
        let (reading, _) = walk::inwards(frame.head, frame.start, trusted)?;
        let rows = frame.head.lines[reading.top..].iter().filter(|row| row.filled > 0);
        let is_cells =
            |row: &Profile| row.count == frame.typical.count && row.texts(reading.span()) == 0;
        let differs = (reading.top, reading.margins) != (frame.top, frame.margins);
        if differs && rows.take(2).all(is_cells) {
            let verb = if trusted.len() > 1 { "are" } else { "is" };
            let subject = if places.len() == 1 { "it".into() } else { trusted.join(" and ") };
            return Ok(Some((reading.finder().untrimmed(), format!("{subject} {verb} data"))));
        }
    }
    Ok(None)
}
