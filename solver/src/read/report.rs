//! What reading a grid gives: the placement, and what a person needs to find it in the file.

use polysum_grid::{Ground, Map, MapUnit};

use super::excerpt::Excerpt;
use super::overview::Overview;
use crate::placement::Placement;

/// The result of [`Search::read`](crate::Search::read).
///
/// ```
/// let report = polysum::TROMINOES.search().read(&b"Harvest\n1 2 3\n4 5 6\n"[..])?;
/// assert_eq!(report.placement().sum(), 15);
/// assert_eq!((report.rows(), report.columns()), (2, 3));
/// assert_eq!(report.notes(), ["skipped line 1 as a title: `Harvest`"]);
/// # Ok::<(), polysum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// There is at least one, and each has an excerpt.
    pub(super) placements: Vec<Placement>,
    pub(super) size: [usize; 2],
    pub(super) notes: Vec<String>,
    pub(super) excerpts: Vec<Excerpt>,
    pub(super) overview: Option<Overview>,
    pub(super) map: Option<Map>,
}

impl Report {
    /// The best placement.
    #[must_use]
    pub fn placement(&self) -> &Placement {
        &self.placements[0]
    }

    /// The placements that [`Search::keep`](crate::Search::keep) asked for, the best first.
    #[must_use]
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The number of rows of data, without titles, labels and totals.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The number of columns of data, without labels and totals.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// One line for each thing that was skipped by a guess.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The part of the grid around the best placement.
    #[must_use]
    pub fn excerpt(&self) -> &Excerpt {
        &self.excerpts[0]
    }

    /// The part of the grid around each of the placements.
    #[must_use]
    pub fn excerpts(&self) -> &[Excerpt] {
        &self.excerpts
    }

    /// A reduced picture of the grid, if [`Search::overview`](crate::Search::overview) asked for it.
    #[must_use]
    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()
    }

    /// The map coordinates `[x, y]` of a cell's centre, if the grid is a raster that gives them.
    #[must_use]
    pub fn coordinates(&self, cell: [usize; 2]) -> Option<[f64; 2]> {
        self.map.as_ref().map(|map| map.centre(cell))
    }

    /// The same for a placement's [centre](Placement::centre).
    #[must_use]
    pub fn centre_coordinates(&self, placement: &Placement) -> Option<[f64; 2]> {
        self.map.as_ref().map(|map| map.locate(placement.centre().map(|place| place + 0.5)))
    }

    /// The map coordinates of a cell's top left corner, if the grid is a raster that gives them.
    /// One row or column past the last gives the grid's edge.
    #[must_use]
    pub fn corner(&self, cell: [usize; 2]) -> Option<[f64; 2]> {
        self.map.as_ref().map(|map| map.corner(cell))
    }

    /// The EPSG code of the map's coordinate system, if the raster names one.
    #[must_use]
    pub fn epsg(&self) -> Option<u32> {
        self.map.as_ref()?.system.epsg
    }

    /// The unit of the map's coordinates, if the raster gives it.
    #[must_use]
    pub fn map_unit(&self) -> Option<MapUnit> {
        self.map.as_ref()?.system.unit
    }

    /// The longitude and latitude in WGS 84 of a point such as [`Placement::centre`], if the raster's
    /// coordinate system is known. The top left corner of the first cell is `[-0.5, -0.5]`.
    #[must_use]
    pub fn lon_lat(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let map = self.map.as_ref()?;
        let Ground::Known(geodesy) = &map.system.ground else { return None };
        geodesy.lon_lat(map.locate(point.map(|place| place + 0.5)))
    }
}
