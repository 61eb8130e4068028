//! `--geojson`: the outline of each placement, for GDAL, QGIS and the like.

use polysum::{Placement, Report};
use serde::Serialize;

use crate::outline::{self, Ring};
use crate::site::{Digits, Site};

/// Longitude and latitude, which GeoJSON knows by another name that puts longitude first.
const WGS_84: u32 = 4326;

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

type Polygon = Vec<Vec<[f64; 2]>>;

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
    let crs = report.epsg().map(|code| match code {
        WGS_84 => "urn:ogc:def:crs:OGC:1.3:CRS84".to_owned(),
        _ => format!("urn:ogc:def:crs:EPSG::{code}"),
    });
    let features = report.placements().iter().zip(1..).map(|(placement, rank)| {
        let (sum, site) = (Digits(placement.sum()), Site::new(report, placement));
        let properties = Properties { rank, sum, shape: placement.shape(), site };
        Feature { properties, geometry: geometry(report, placement) }
    });
    let features = features.collect();
    let collection = FeatureCollection { crs: crs.map(|name| Crs::Name { name }), features };
    Ok(serde_json::to_string(&collection)? + "\n")
}

/// A warning for a raster whose outlines a GIS would put in the wrong part of the world.
pub fn note(report: &Report) -> Option<&'static str> {
    (report.corner([0, 0]).is_some() && report.epsg().is_none()).then_some(
        "the raster has no EPSG code, so a GIS will take the outlines for longitude and latitude \
         until you assign them the raster's coordinate system",
    )
}

fn geometry(report: &Report, placement: &Placement) -> Geometry {
    let position = |[row, column]: [usize; 2]| {
        report.corner([row, column]).unwrap_or([column as f64, 0.0 - row as f64])
    };
    // An outer ring has to run anticlockwise, and a map whose rows run north mirrors it.
    let [origin, down, right] = [[0, 0], [report.rows(), 0], [0, report.columns()]].map(position);
    let mirrored = (down[0] - origin[0]) * (right[1] - origin[1])
        < (down[1] - origin[1]) * (right[0] - origin[0]);
    let on_the_map = |mut ring: Ring| {
        if mirrored {
            ring.reverse();
        }
        ring.into_iter().map(position).collect()
    };
    let polygons = outline::polygons(placement).into_iter();
    let polygons: Vec<_> =
        polygons.map(|rings| rings.into_iter().map(on_the_map).collect()).collect();
    <[Polygon; 1]>::try_from(polygons)
        .map_or_else(Geometry::MultiPolygon, |[only]| Geometry::Polygon(only))
}
