//! A raster whose rows are parallels and whose columns are evenly spaced meridians: one in degrees, or
//! on a cylindrical map such as Mercator's. Distances on it are great circles on a sphere.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use polysum_grid::error::{self, Remedy, Result};
use polysum_grid::{ErrorKind, Map, can_allocate};

use super::metric::Terrain;
use super::{advise, refuse};
use crate::engine::large::footprint::Footprint;
use crate::engine::large::parallels::Parallels;
use crate::engine::large::sphere::Sphere;

/// The Earth's mean radius, in metres.
const EARTH: f64 = 6_371_008.8;

pub(super) struct Globe {
    parallels: Arc<Parallels>,
    /// In radians.
    column_angle: f64,
    columns: usize,
    /// The sphere's radius, in metres.
    body: f64,
}

impl Globe {
    pub fn in_degrees(map: &Map, size: [usize; 2], terrain: Option<&Terrain>) -> Result<Self> {
        check_degrees(map, size)?;
        check_memory(size[0])?;
        let [first, step, across] =
            [map.centre([0, 0])[1], map.steps[0][1], map.steps[1][0]].map(f64::to_radians);
        let parallels = Parallels::new(first, size[0], |row| Some(row * step))
            .ok_or_else(|| refuse("the map's rows are too close together to measure"))?;
        Ok(Self {
            parallels: parallels.into(),
            column_angle: across.abs(),
            columns: size[1],
            body: body(terrain),
        })
    }

    /// Returns `None` unless the map is cylindrical, and shows no place twice.
    pub fn cylindrical(
        terrain: &Terrain,
        size @ [rows, columns]: [usize; 2],
    ) -> Result<Option<Self>> {
        /// On a flatter body, a sphere's distances may be over 1% off.
        const MOST_FLATTENING: f64 = 1.0 / 250.0;
        let angle = column_angle(terrain, size).filter(|_| terrain.flattening() <= MOST_FLATTENING);
        let Some(column_angle) = angle.filter(|angle| (columns as f64 - 0.5) * angle <= TAU) else {
            return Ok(None);
        };
        check_memory(rows)?;
        let latitude = |row| terrain.angles([row, 0.0]).map(|[_, latitude]| latitude);
        let parallels = latitude(0.0)
            .and_then(|first| Parallels::new(first, rows, |row| Some(latitude(row)? - first)));
        Ok(parallels.map(|it| Self {
            parallels: it.into(),
            column_angle,
            columns,
            body: body(Some(terrain)),
        }))
    }

    pub fn circle(&self, metres: f64) -> Footprint {
        let parallels = Arc::clone(&self.parallels);
        Footprint::on_sphere(Sphere::new(
            metres / self.body,
            parallels,
            self.column_angle,
            self.columns,
        ))
    }
}

/// The height and the width of the middle cell of a raster in degrees, in metres.
pub(super) fn cell_in_degrees(map: &Map, size: [usize; 2], terrain: Option<&Terrain>) -> [f64; 2] {
    let latitude = map.locate(size.map(|side| side as f64 / 2.0))[1].to_radians();
    [map.steps[0][1], map.steps[1][0] * latitude.cos()]
        .map(|it| it.abs().to_radians() * body(terrain))
}

fn body(terrain: Option<&Terrain>) -> f64 {
    terrain.map(Terrain::mean_radius).filter(|it| (it / EARTH - 1.0).abs() > 0.01).unwrap_or(EARTH)
}

/// The longitude from one column to the next, if that is the same all over the raster, and the latitude
/// depends on the row alone.
fn column_angle(terrain: &Terrain, size: [usize; 2]) -> Option<f64> {
    const STEPS: usize = 8;
    /// How far a point may be from its parallel and its meridian, as a share of a column.
    const MOST_ERROR: f64 = 1e-4;
    let wrapped = |angle: f64| (angle + PI).rem_euclid(TAU) - PI;
    // Even a raster of one row or column has to show that its neighbours would fit.
    let last = size.map(|side| (side as f64 - 1.0).max(0.25));
    let west = terrain.angles([0.0; 2])?[0];
    let east = |column| terrain.angles([0.0, column]).map(|[longitude, _]| longitude - west);
    let rough = wrapped(east(0.25)?) * 4.0;
    let step = rough + wrapped(east(last[1])? - rough * last[1]) / last[1];
    let fits = |point @ [row, column]: [f64; 2]| {
        let ([longitude, latitude], [_, first]) =
            (terrain.angles(point)?, terrain.angles([row, 0.0])?);
        let errors = [wrapped(longitude - west - column * step), latitude - first];
        Some(errors.iter().all(|error| error.abs() <= MOST_ERROR * step.abs()))
    };
    let points = (0..=STEPS).flat_map(|down| (0..=STEPS).map(move |right| [down, right]));
    let mut points =
        points.map(|steps| [0, 1].map(|it| last[it] * steps[it] as f64 / STEPS as f64));
    points.all(|point| fits(point) == Some(true)).then_some(step.abs())
}

fn check_memory(rows: usize) -> Result<()> {
    if can_allocate(rows.saturating_mul(Parallels::BYTES)) {
        return Ok(());
    }
    Err(error::new(ErrorKind::Limit, "there is not enough memory for so many rows"))
}

fn check_degrees(map: &Map, [rows, columns]: [usize; 2]) -> Result<()> {
    let mut latitudes = [0, rows - 1].into_iter().map(|row| map.centre([row, 0])[1]);
    // Rounding in a header may put a centre that lies on a pole just past it.
    let limit = 90.0 + map.steps[0][1].abs() / 100.0;
    if let Some(latitude) = latitudes.find(|latitude| latitude.abs() > limit) {
        let why = format!("a row lies at y = {latitude}, which is no latitude");
        return Err(advise(&why, Remedy::MapUnitOrCut));
    }
    let step = map.steps[1][0].abs();
    if (columns as f64 - 0.5) * step > 360.0 {
        return Err(refuse(&format!(
            "the raster spans over 360°, so some places would count twice; if it is in degrees, keep \
                 one turn with `gdal_translate -srcwin 0 0 {} {rows} FILE new.tif`",
            (360.0 / step).round()
        )));
    }
    Ok(())
}
