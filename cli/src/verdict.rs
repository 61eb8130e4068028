//! Words and draws what the judge found.

use polysum::{Header, Shapes};
use polysum_judge::{Failure, Judgement, Verdict};

use crate::gallery::{self, counted};
use crate::{Result, escaped, picture};

const LINE_WIDTH: usize = 80;
/// How much is shown of a program's output.
const MAX_LINES: usize = 10;
const MAX_LINE_CHARS: usize = 200;
/// A grid up to this size is drawn whole.
const WHOLE_SIDE: u8 = 12;
const MAX_DRAWN_ORIENTATIONS: usize = 64;

pub fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::RuntimeError => "runtime error",
        Verdict::TimeLimit => "time limit",
        Verdict::OutputLimit => "output limit",
    }
}

pub fn of_judgement(judgement: &Judgement, shapes: &Shapes) -> Result<String> {
    let heading = format!("{} after {}", name(judgement.verdict), counted(judgement.cases, "case"));
    let Some(failure) = &judgement.failure else {
        let [time, limit] = [judgement.slowest, judgement.time_limit].map(|t| t.as_secs_f64());
        return Ok(format!("{heading}; the slowest took {time:.2} s of {limit} s\n"));
    };
    let mut parts = vec![heading + "\n", pictures(failure, shapes)?];
    parts.push(format!("expected: {}\n{}", failure.expected, output(&failure.stdout)));
    let errors: Vec<_> = failure.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    if judgement.verdict == Verdict::RuntimeError && !errors.is_empty() {
        let end = &errors[errors.len().saturating_sub(MAX_LINES)..];
        parts.push(format!("Its standard error ends with:\n{}", quoted(end)));
    }
    parts.extend(failure.diagnosis.iter().map(|finding| wrapped(&escaped(finding))));
    if (1..=MAX_DRAWN_ORIENTATIONS).contains(&failure.missed.len()) {
        parts.push(format!("Never found:\n{}\n", gallery::by_shape(&failure.missed).trim_end()));
    }
    Ok(parts.join("\n"))
}

/// The input with the right placement, and again with the cells that the program added up.
fn pictures(failure: &Failure, shapes: &Shapes) -> Result<String> {
    let read =
        |margin| shapes.search().header(Header::Size).margin(margin).read(failure.input.as_bytes());
    let mut report = read(WHOLE_SIDE)?;
    if report.rows().max(report.columns()) > WHOLE_SIDE.into() {
        report = read(picture::MARGIN)?;
    }
    let mut text = format!("The best placement is {}", picture::of_report(&report));
    if !failure.counted.is_empty() {
        text += "\nThe program's answer is the sum of these cells\n\n";
        text += &picture::with_marks(report.excerpt(), &failure.counted);
    }
    Ok(text)
}

fn output(stdout: &str) -> String {
    let lines: Vec<_> = stdout.trim_ascii().lines().collect();
    match lines[..] {
        [] => "got nothing\n".into(),
        [line] => format!("got:      {}\n", shortened(line)),
        _ if lines.len() <= MAX_LINES => format!("got:\n{}", quoted(&lines)),
        _ => {
            let (start, end) = (&lines[..MAX_LINES / 2], &lines[lines.len() - MAX_LINES / 2..]);
            format!("got:\n{}", quoted(&[start, &["…"], end].concat()))
        }
    }
}

fn quoted(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| ["  | ".into(), shortened(line), "\n".into()]).collect()
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => escaped_line(&line[..end]) + "…",
        None => escaped_line(line),
    }
}

/// Like [`escaped`], but tabs still indent a stack trace.
pub fn escaped_line(line: &str) -> String {
    line.split('\t').map(escaped).collect::<Vec<_>>().join("\t")
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}
