//! Words and draws what the judge found.

use polysum::{Header, Shapes};
use polysum_grid::error::counted;
use polysum_judge::{Failure, Judgement, Verdict};
use textwrap::{Options, WordSplitter::NoHyphenation};

use crate::{LINE_WIDTH, Result, escaped, gallery, picture};

/// How much is shown of a program's output.
const MAX_LINES: usize = 10;
const MAX_LINE_CHARS: usize = 200;
const MAX_INPUT_LINES: usize = 20;
/// A grid up to this size is drawn whole.
const WHOLE_SIDE: u8 = 12;
const MAX_DRAWN_ORIENTATIONS: usize = 64;

pub fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::RuntimeError => "runtime error",
        Verdict::TimeLimit => "time limit",
        Verdict::MemoryLimit => "memory limit",
        Verdict::OutputLimit => "output limit",
    }
}

/// The verdict, then why, and then the input that shows it.
pub fn of_judgement(judgement: &Judgement, shapes: &Shapes) -> Result<String> {
    let Some(failure) = &judgement.failure else {
        let [time, limit] = [judgement.slowest, judgement.limits.time].map(|t| t.as_secs_f64());
        let memory = (judgement.megabytes)
            .map(|held| format!(" and {held} MB of {} MB", judgement.limits.megabytes));
        let (cases, memory) = (counted(judgement.cases, "case"), memory.unwrap_or_default());
        return Ok(format!(
            "accepted after {cases}, in at most {time:.2} s of {limit} s{memory}\n"
        ));
    };
    let mut parts = vec![heading(judgement)];
    parts.extend(failure.diagnosis.iter().map(|paragraph| finding(paragraph)));
    if (1..=MAX_DRAWN_ORIENTATIONS).contains(&failure.missed.len())
        && failure.missed.len() < shapes.orientations().len()
    {
        parts.push(format!("Never found:\n{}\n", gallery::by_shape(&failure.missed).trim_end()));
    }
    let errors: Vec<_> = failure.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    if judgement.verdict == Verdict::RuntimeError && !errors.is_empty() {
        parts.push(format!("Its standard error:\n{}", quoted(&errors)));
    }
    // A placement explains only a number that is wrong.
    let is_a_number = failure.stdout.trim().parse::<i128>().is_ok();
    parts.push(if judgement.verdict == Verdict::WrongAnswer && is_a_number {
        pictures(failure, shapes)?
    } else {
        input(&failure.input)
    });
    parts.push(format!("expected: {}\n{}", failure.expected, output(&failure.stdout)));
    Ok(parts.join("\n"))
}

/// One row for each file. A file without a judgement could not be built or started.
pub fn table(files: &[(impl AsRef<str>, Option<Judgement>)]) -> String {
    let mut rows = vec![["file", "verdict", "failed", "time", "memory"].map(String::from)];
    rows.extend(files.iter().map(|(file, judgement)| match judgement {
        None => [&escaped(file.as_ref()), "error", "", "", ""].map(String::from),
        Some(judgement) => [
            escaped(file.as_ref()),
            name(judgement.verdict).into(),
            format!("{} of {}", judgement.failed, judgement.cases),
            format!("{:.2} s", judgement.slowest.as_secs_f64()),
            judgement.megabytes.map(|held| format!("{held} MB")).unwrap_or_default(),
        ],
    }));
    let widest = |column: usize| rows.iter().map(|row| row[column].len()).max();
    let [verdict, failed, time, memory] = [1, 2, 3, 4].map(|column| widest(column).unwrap_or(0));
    // The name comes last, since letters such as Hangul are wider than one column.
    let line = |[file, v, f, t, m]: &[String; 5]| {
        format!("{v:<verdict$}  {f:>failed$}  {t:>time$}  {m:>memory$}  {file}\n")
    };
    rows.iter().map(line).collect()
}

fn heading(judgement: &Judgement) -> String {
    let Judgement { cases, failed, ref samples, .. } = *judgement;
    let count = match cases {
        1 => "the one case that ran failed".into(),
        _ => format!("{failed} of the {cases} cases that ran failed"),
    };
    let samples = match failed_samples(judgement) {
        Some(sample) if cases == 1 => format!(", and it is {sample}"),
        Some(samples) => format!(", including {samples}"),
        None if samples.is_empty() => String::new(),
        None => ", but no sample did".into(),
    };
    format!("{}: {count}{samples}\n", name(judgement.verdict))
}

/// As in "samples 1 and 3".
pub fn failed_samples(judgement: &Judgement) -> Option<String> {
    let failed = (1..).zip(&judgement.samples).filter(|(_, passed)| !**passed);
    let numbers: Vec<_> = failed.map(|(number, _): (u8, _)| number.to_string()).collect();
    Some(match numbers.split_last()? {
        (only, []) => format!("sample {only}"),
        (last, others) => format!("samples {} and {last}", others.join(", ")),
    })
}

/// A paragraph of the diagnosis, and the line of the source that may follow it.
fn finding(paragraph: &str) -> String {
    match paragraph.split_once('\n') {
        Some((words, code)) => format!("{}  {}\n", wrapped(&escaped(words)), escaped_line(code)),
        None => wrapped(&escaped(paragraph)),
    }
}

/// The input as the program reads it, so that a small one can be pasted.
fn input(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    if lines.len() <= MAX_INPUT_LINES && lines.iter().all(|line| line.len() <= MAX_LINE_CHARS) {
        return format!("The input:\n{text}");
    }
    let start = lines.iter().take(MAX_LINES / 2).map(|line| match line.len() {
        ..LINE_WIDTH => format!("{line}\n"),
        _ => format!("{} …\n", line[..LINE_WIDTH - 2].rsplit_once(' ').unwrap_or_default().0),
    });
    let more = if lines.len() > MAX_LINES / 2 { "…\n" } else { "" };
    format!(
        "The start of the input, which --save FILE writes whole:\n{}{more}",
        start.collect::<String>()
    )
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
        _ => format!("got:\n{}", quoted(&lines)),
    }
}

/// Without the middle, if there are many. A runtime names its error at one end or the other.
fn quoted(lines: &[&str]) -> String {
    let shown = match lines.len() {
        ..=MAX_LINES => lines.to_vec(),
        count => [&lines[..MAX_LINES / 2], &["…"], &lines[count - MAX_LINES / 2..]].concat(),
    };
    shown.iter().flat_map(|line| ["  | ".into(), shortened(line), "\n".into()]).collect()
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
    // A file name or an option stays in one piece, so that it can be copied.
    let options = Options::new(LINE_WIDTH).break_words(false).word_splitter(NoHyphenation);
    textwrap::fill(paragraph, options) + "\n"
}
