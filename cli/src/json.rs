//! The JSON that the commands print. Fields may be added, but none ever changes or goes.

use polysum::{Orientation, Report};
use polysum_judge::{Judgement, Verdict};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{Result, verdict};

#[derive(Serialize)]
struct Solution<'a> {
    /// As the plain output prints it.
    sum: Box<RawValue>,
    shape: &'a str,
    cells: &'a [[usize; 2]],
    rows: usize,
    columns: usize,
    // Each of these has an entry for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    row_labels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column_labels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Vec<[f64; 2]>>,
}

pub fn report(report: &Report) -> Result<String> {
    let (placement, excerpt) = (report.placement(), report.excerpt());
    let cells = placement.cells();
    line(&Solution {
        sum: RawValue::from_string(placement.sum().to_string())?,
        shape: placement.shape(),
        cells,
        rows: report.rows(),
        columns: report.columns(),
        row_labels: cells.iter().map(|&[row, _]| excerpt.row_label(row)).collect(),
        column_labels: cells.iter().map(|&[_, column]| excerpt.column_label(column)).collect(),
        coordinates: cells.iter().map(|&cell| report.coordinates(cell)).collect(),
    })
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
    verdict: String,
    cases: usize,
    /// The time of the slowest case.
    seconds: f64,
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

pub fn judgement(judgement: &Judgement) -> Result<String> {
    line(&Judged {
        verdict: verdict::name(judgement.verdict).replace(' ', "-"),
        cases: judgement.cases,
        seconds: judgement.slowest.as_millis() as f64 / 1000.0,
        failure: judgement.failure.as_ref().map(|failure| Failed {
            input: &failure.input,
            expected: format!("{}\n", failure.expected),
            got: &failure.stdout,
            stderr: &failure.stderr,
            diagnosis: failure.diagnosis.join(" "),
            missed: (judgement.verdict == Verdict::WrongAnswer).then(|| listed(&failure.missed)),
        }),
    })
}

fn line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}
