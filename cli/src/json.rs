//! The JSON that the commands print. A field that the manual shows changes only if users gain by it,
//! and the changelog says how to upgrade.

use std::io::{self, Write};

use polysum::{Orientation, Report, Shapes};
use polysum_draw::site::{Digits, Site};
use polysum_judge::{Judgement, Verdict};
use serde::{Serialize, Serializer};

use crate::args::Solve;
use crate::{Printer, Result, verdict};

/// The best placement and the size of the grid, and with `--top` every placement too.
pub fn report(report: Report, args: &Solve) -> Printer {
    let (lists_cells, lists_all) = (args.ground.radius.is_none(), args.top.is_some());
    Box::new(move |out| {
        let size = Size { rows: report.rows(), columns: report.columns() };
        let ranks = 0..report.placements().len();
        let all = || ranks.clone().map(|rank| described(&report, rank, lists_cells, None));
        let best = described(&report, 0, lists_cells, Some(size));
        write_line(out, &Answer { best, placements: lists_all.then_some(Each(all)) })
    })
}

#[derive(Serialize)]
struct Answer<Best, All> {
    #[serde(flatten)]
    best: Best,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<All>,
}

#[derive(Serialize)]
struct Described<'a, Cells, Rows, Columns, Points> {
    sum: Digits,
    shape: &'a str,
    /// A circle may have millions, so it does without them, and without what is listed for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    /// The entries of `placements` do without it.
    #[serde(flatten)]
    size: Option<Size>,
    // Each of these has an entry for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    row_labels: Option<Rows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column_labels: Option<Columns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Points>,
    #[serde(flatten)]
    site: Site,
}

#[derive(Serialize)]
struct Size {
    rows: usize,
    columns: usize,
}

fn described(
    report: &Report,
    rank: usize,
    lists_cells: bool,
    size: Option<Size>,
) -> impl Serialize {
    let (placement, excerpt) = (&report.placements()[rank], &report.excerpts()[rank]);
    let cells =
        move || placement.runs().flat_map(|(row, columns)| columns.map(move |it| [row, it]));
    let rows = move || cells().map(|[row, _]| excerpt.row_label(row));
    let columns = move || cells().map(|[_, column]| excerpt.column_label(column));
    let points = move || cells().map(|cell| report.coordinates(cell));
    Described {
        sum: Digits(placement.sum()),
        shape: placement.shape(),
        cells: lists_cells.then_some(Each(cells)),
        size,
        row_labels: (lists_cells && rows().all(|it| it.is_some())).then_some(Each(rows)),
        column_labels: (lists_cells && columns().all(|it| it.is_some())).then_some(Each(columns)),
        coordinates: (lists_cells && report.corner([0, 0]).is_some()).then_some(Each(points)),
        site: Site::new(report, placement),
    }
}

/// A list whose items are written as they are made, so that they never take memory together.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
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

pub fn orientations(shapes: Shapes) -> Printer {
    Box::new(move |out| write_line(out, &listed(shapes.orientations())))
}

fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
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
