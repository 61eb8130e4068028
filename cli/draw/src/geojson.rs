//! `--geojson`: the outline of each placement, for GDAL, QGIS and the like.

use polysum::{Placement, Report};
use serde::Serialize;

use crate::globe;
use crate::outline::{self, Ring};
use crate::seams::Polygon;
use crate::site::{Digits, Site};

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<Crs>,
    features: Vec<Feature<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "properties", rename_all = "lowercase")]
enum Crs {
    Name { name: String },
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a> {
    properties: Properties<'a>,
    geometry: Geometry,
}

#[derive(Serialize)]
struct Properties<'a> {
    rank: usize,
    sum: Digits,
    shape: &'a str,
    #[serde(flatten)]
    site: Site,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Polygon(Polygon),
    MultiPolygon(Vec<Polygon>),
}

/// One line that holds a feature for each placement.
///
/// # Errors
///
/// If a sum is not a number that JSON can hold.
pub fn of_report(report: &Report) -> serde_json::Result<String> {
    let crs = report
        .epsg()
        .filter(|_| !is_on_the_globe(report))
        .map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
    let features = report.placements().iter().zip(1..).map(|(placement, rank)| {
        let (sum, site) = (Digits(placement.sum()), Site::new(report, placement));
        let properties = Properties { rank, sum, shape: placement.shape(), site };
        Feature { properties, geometry: geometry(report, placement) }
    });
    let features = features.collect();
    let collection = FeatureCollection { crs: crs.map(|name| Crs::Name { name }), features };
    Ok(serde_json::to_string(&collection)? + "\n")
}

/// Says so if the outlines are in coordinates that the GeoJSON cannot name.
pub fn note(report: &Report) -> Option<&'static str> {
    (report.corner([0, 0]).is_some() && report.epsg().is_none() && !is_on_the_globe(report)).then_some(
        "the raster's system is unknown, so the outlines are in its own coordinates; a GIS takes them \
         for longitude and latitude until you assign that system",
    )
}

/// Whether the outlines can be given in longitude and latitude, which is all that web maps read.
fn is_on_the_globe(report: &Report) -> bool {
    report.lon_lat(report.placement().centre()).is_some()
}

fn geometry(report: &Report, placement: &Placement) -> Geometry {
    let polygons = if is_on_the_globe(report) { globe::polygons } else { on_the_map };
    <[Polygon; 1]>::try_from(polygons(report, placement))
        .map_or_else(Geometry::MultiPolygon, |[only]| Geometry::Polygon(only))
}

fn on_the_map(report: &Report, placement: &Placement) -> Vec<Polygon> {
    let position = |[row, column]: [usize; 2]| {
        report.corner([row, column]).unwrap_or([column as f64, 0.0 - row as f64])
    };
    // An outer ring has to run anticlockwise, and a map whose rows run north mirrors it.
    let [origin, down, right] = [[0, 0], [report.rows(), 0], [0, report.columns()]].map(position);
    let mirrored = (down[0] - origin[0]) * (right[1] - origin[1])
        < (down[1] - origin[1]) * (right[0] - origin[0]);
    let placed = |mut ring: Ring| {
        if mirrored {
            ring.reverse();
        }
        ring.into_iter().map(position).collect()
    };
    let polygons = outline::polygons(placement).into_iter();
    polygons.map(|rings| rings.into_iter().map(placed).collect()).collect()
}
