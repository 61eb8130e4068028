//! The JSON that the commands print. Fields may be added, but none ever changes or goes.

use polysum::{Excerpt, Orientation, Placement, Report};
use polysum_draw::site::{Digits, Site};
use polysum_judge::{Judgement, Verdict};
use serde::Serialize;

use crate::args::Solve;
use crate::{Result, verdict};

#[derive(Serialize)]
struct Solution<'a> {
    #[serde(flatten)]
    best: Placed<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<Vec<Placed<'a>>>,
}

#[derive(Serialize)]
struct Placed<'a> {
    sum: Digits,
    shape: &'a str,
    /// A circle may have millions, so it does without them, and without what is listed for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [[usize; 2]]>,
    /// The entries of `placements` do without it.
    #[serde(flatten)]
    size: Option<Size>,
    // Each of these has an entry for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    row_labels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column_labels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Vec<[f64; 2]>>,
    #[serde(flatten)]
    site: Site,
}

#[derive(Serialize)]
struct Size {
    rows: usize,
    columns: usize,
}

/// The best placement and the size of the grid, and with `--top` every placement too.
pub fn report(report: &Report, args: &Solve) -> Result<String> {
    let size = Some(Size { rows: report.rows(), columns: report.columns() });
    let placed =
        |(placement, excerpt)| placed(report, placement, excerpt, args.ground.radius.is_none());
    let all = report.placements().iter().zip(report.excerpts()).map(placed);
    line(&Solution {
        best: Placed { size, ..placed((report.placement(), report.excerpt())) },
        placements: args.top.map(|_| all.collect()),
    })
}

fn placed<'a>(
    report: &Report,
    placement: &'a Placement,
    excerpt: &'a Excerpt,
    lists_cells: bool,
) -> Placed<'a> {
    let cells = lists_cells.then(|| placement.cells());
    Placed {
        sum: Digits(placement.sum()),
        shape: placement.shape(),
        cells,
        size: None,
        row_labels: cells
            .and_then(|cells| cells.iter().map(|&[row, _]| excerpt.row_label(row)).collect()),
        column_labels: cells.and_then(|cells| {
            cells.iter().map(|&[_, column]| excerpt.column_label(column)).collect()
        }),
        coordinates: cells
            .and_then(|cells| cells.iter().map(|&cell| report.coordinates(cell)).collect()),
        site: Site::new(report, placement),
    }
}

#[derive(Serialize)]
struct Listed<'a> {
    shape: &'a str,
    cells: &'a [[usize; 2]],
}

fn listed(orientations: &[Orientation]) -> Vec<Listed<'_>> {
    orientations.iter().map(|o| Listed { shape: o.shape(), cells: o.cells() }).collect()
}

pub fn orientations(orientations: &[Orientation]) -> Result<String> {
    line(&listed(orientations))
}

#[derive(Serialize)]
struct Judged<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    verdict: String,
    cases: usize,
    failed: usize,
    /// The time of the slowest case.
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    megabytes: Option<u64>,
    #[serde(flatten)]
    failure: Option<Failed<'a>>,
}

#[derive(Serialize)]
struct Failed<'a> {
    input: &'a str,
    expected: String,
    got: &'a str,
    stderr: &'a str,
    diagnosis: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<Vec<Listed<'a>>>,
}

pub fn judgement(file: Option<&str>, judgement: &Judgement) -> Result<String> {
    let samples = verdict::failed_samples(judgement).map(|samples| format!("It fails {samples}. "));
    line(&Judged {
        file,
        verdict: verdict::name(judgement.verdict).replace(' ', "-"),
        cases: judgement.cases,
        failed: judgement.failed,
        megabytes: judgement.megabytes,
        seconds: judgement.slowest.as_millis() as f64 / 1000.0,
        failure: judgement.failure.as_ref().map(|failure| Failed {
            input: &failure.input,
            expected: format!("{}\n", failure.expected),
            got: &failure.stdout,
            stderr: &failure.stderr,
            diagnosis: samples.unwrap_or_default() + &failure.diagnosis.join(" "),
            missed: (judgement.verdict == Verdict::WrongAnswer).then(|| listed(&failure.missed)),
        }),
    })
}

/// A file, among several, that has no verdict of its own.
pub fn unjudged(file: &str, error: &str) -> Result<String> {
    #[derive(Serialize)]
    struct Unjudged<'a> {
        file: &'a str,
        verdict: &'a str,
        error: &'a str,
    }
    line(&Unjudged { file, verdict: "error", error })
}

fn line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}
