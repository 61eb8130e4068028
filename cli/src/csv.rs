//! `--csv`: a line for each placement.

use polysum::Report;
use polysum_draw::site::{Digits, Site};

pub fn of_report(report: &Report) -> String {
    let lines = report.placements().iter().zip(1..).map(|(placement, rank)| {
        let Site { count, mean, centre: [row, column], centre_coordinates: point } =
            Site::new(report, placement);
        let numbers = [mean, Some(row), Some(column), point.map(|[x, _]| x), point.map(|[_, y]| y)];
        let [mean, row, column, x, y] = numbers
            .map(|number| number.map(|Digits(number)| number.to_string()).unwrap_or_default());
        let shape = match placement.shape() {
            name if name.contains([',', '"']) => format!("\"{}\"", name.replace('"', "\"\"")),
            name => name.to_owned(),
        };
        format!("{rank},{},{mean},{count},{shape},{row},{column},{x},{y}\n", placement.sum())
    });
    ["rank,sum,mean,count,shape,row,column,x,y\n".to_owned()].into_iter().chain(lines).collect()
}
