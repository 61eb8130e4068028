//! Words and draws what the judge found.

use polysum::{Header, Shapes};
use polysum_grid::error::counted;
use polysum_judge::{Judgement, Verdict};
use textwrap::{Options, WordSplitter::NoHyphenation};

use crate::{LINE_WIDTH, Result, escaped, gallery, picture};

/// How much is shown of a program's output.
const MAX_LINES: usize = 10;
const MAX_LINE_CHARS: usize = 200;
const MAX_INPUT_LINES: usize = 20;
/// A grid up to this size is drawn whole.
const WHOLE_SIDE: u8 = 12;
/// The rows and columns drawn on each side of a counted cell, in a larger grid.
const COUNTED_MARGIN: usize = 3;
/// A large input is told in words if no more than this many cells differ from the rest.
const MAX_ODD_CELLS: usize = 8;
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
    let lines = failure.input.lines().skip(1);
    let grid: Vec<Vec<_>> = lines.map(|line| line.split(' ').collect()).collect();
    if judgement.verdict == Verdict::WrongAnswer && is_a_number {
        parts.push(best_placement(&failure.input, shapes)?);
    }
    if !failure.counted.is_empty() {
        let cells = around(&grid, &failure.counted);
        parts.push(format!("The program's answer is the sum of these cells\n\n{cells}"));
    }
    parts.push(input(&failure.input, &grid));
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

/// A small input as the program reads it, so that it can be pasted, or a description of a large one.
fn input(text: &str, grid: &[Vec<&str>]) -> String {
    if grid.len() < MAX_INPUT_LINES && text.lines().all(|line| line.len() <= MAX_LINE_CHARS) {
        return format!("The input:\n{text}");
    }
    let lowest = grid.iter().flatten().min_by_key(|cell| cell.parse::<i64>().ok()).unwrap_or(&"");
    let odd = grid.iter().enumerate().flat_map(|(row, cells)| {
        let odd = cells.iter().enumerate().filter(|&(_, cell)| cell != lowest);
        odd.map(move |(column, cell)| format!("[{row},{column}]={cell}"))
    });
    let cells = match &odd.take(MAX_ODD_CELLS + 1).collect::<Vec<_>>()[..] {
        [] => format!(" Every cell is {lowest}."),
        odd if odd.len() > MAX_ODD_CELLS => String::new(),
        odd => format!(" Every cell is {lowest}, except {}.", odd.join(", ")),
    };
    let size = format!("{}×{}", grid.len(), grid[0].len());
    wrapped(&format!("The input is {size}, too large to show, but --save FILE writes it.{cells}"))
}

fn best_placement(input: &str, shapes: &Shapes) -> Result<String> {
    let read = |margin| shapes.search().header(Header::Size).margin(margin).read(input.as_bytes());
    let mut report = read(WHOLE_SIDE)?;
    if report.rows().max(report.columns()) > WHOLE_SIDE.into() {
        report = read(picture::MARGIN)?;
    }
    Ok(format!("The best placement is {}", picture::of_report(&report)))
}

/// The marked cells in brackets among their neighbours. They may lie far apart, so `…` stands for
/// the rows or columns between.
fn around(grid: &[Vec<&str>], marked: &[[usize; 2]]) -> String {
    let [rows, columns] = [(0, grid.len()), (1, grid[0].len())].map(|(axis, side)| {
        let margin = if side <= WHOLE_SIDE.into() { side } else { COUNTED_MARGIN };
        let is_near = |line: usize| marked.iter().any(|cell| cell[axis].abs_diff(line) <= margin);
        let mut lines: Vec<_> = (0..side).map(|line| is_near(line).then_some(line)).collect();
        lines.dedup();
        lines
    });
    let label = |line: Option<usize>| line.map_or("…".into(), |line| line.to_string());
    let cell = |row: Option<usize>, column: Option<usize>| match row.zip(column) {
        Some((r, c)) if marked.contains(&[r, c]) => format!("[{}]", grid[r][c]),
        Some((r, c)) => format!("{} ", grid[r][c]),
        None => String::new(),
    };
    let mut table = vec![(String::new(), columns.iter().map(|&c| label(c) + " ").collect())];
    table.extend(rows.iter().map(|&r| (label(r), columns.iter().map(|&c| cell(r, c)).collect())));
    let texts = table.iter().flat_map(|(_, cells): &(_, Vec<String>)| cells);
    let width = texts.map(|text| text.trim_matches(['[', ']', ' ']).len() + 2).max().unwrap_or(0);
    let side = grid.len().to_string().len() + 1;
    let line = |(label, cells): &(String, Vec<String>)| {
        let line = cells.iter().fold(format!("{label:>side$} "), |l, c| format!("{l}{c:>width$}"));
        line.trim_end().to_owned() + "\n"
    };
    table.iter().map(line).collect()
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
