//! `--csv`: a line for each placement.

use polysum::{MapUnit, Report};
use polysum_draw::site::{Digits, Site};

pub fn of_report(report: &Report) -> String {
    // In degrees, `x` and `y` are the longitude and latitude already.
    let has_lon_lat = matches!(report.map_unit(), Some(MapUnit::Metres(_)))
        && report.lon_lat(report.placement().centre()).is_some();
    let lines = report.placements().iter().zip(1..).map(|(placement, rank)| {
        let Site { count, mean, centre, centre_coordinates, lon_lat } =
            Site::new(report, placement);
        let spell = |number: Option<Digits>| number.map(|it| it.0.to_string()).unwrap_or_default();
        let points =
            [Some(centre), centre_coordinates].into_iter().chain(has_lon_lat.then_some(lon_lat));
        let points: Vec<_> =
            points.flat_map(|point| [0, 1].map(|axis| spell(point.map(|it| it[axis])))).collect();
        let shape = match placement.shape() {
            name if name.contains([',', '"']) => format!("\"{}\"", name.replace('"', "\"\"")),
            name => name.to_owned(),
        };
        format!("{rank},{},{},{count},{shape},{}\n", placement.sum(), spell(mean), points.join(","))
    });
    let header = format!(
        "rank,sum,mean,count,shape,row,column,x,y{}\n",
        if has_lon_lat { ",lon,lat" } else { "" }
    );
    [header].into_iter().chain(lines).collect()
}
