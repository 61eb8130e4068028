//! The JSON that the commands print. Fields may be added, but none ever changes or goes.

use polysum::{Orientation, Report};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::Result;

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

fn line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}
