//! Circles on the ground, against an oracle that measures the distance to every cell.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use polysum_grid::{Geodesy, Ground, Map, Rect, System};
use proptest::prelude::*;
use proptest::sample::select;

use super::message;
use crate::engine::{Block, Engine, Goal};
use crate::ground::Circle;
use crate::oracle::{Grid, Site, choose, config};
use crate::placement::Placement;
use crate::{By, ErrorKind, Holes, MapUnit, Search, Shapes, Symmetry};

const DEGREES: MapUnit = MapUnit::Degrees;
const METRES: MapUnit = MapUnit::Metres(1.0);

const EARTH: f64 = 6_371_008.8;

/// The unit, the top left corner, the steps down and to the right, the size, and a typical radius.
type Raster = (MapUnit, [f64; 2], [[f64; 2]; 2], [usize; 2], f64);

/// The unit of a cylindrical map, on which the equator is 2π long.
const MERCATOR: MapUnit = MapUnit::Metres(EARTH);
const EQUAL_AREA: MapUnit = MapUnit::Metres(EARTH + 1e-6);
const TENTH: f64 = std::f64::consts::TAU / 36.0;

const RASTERS: [Raster; 15] = [
    (METRES, [0.0, 0.0], [[0.0, -4.0], [4.0, 0.0]], [21, 35], 20.0),
    (MapUnit::Metres(0.3048), [5.0, 5.0], [[0.0, 10.0], [3.0, 0.0]], [18, 40], 9.0),
    (METRES, [0.0, 0.0], [[3.0, -4.0], [4.0, 3.0]], [34, 19], 25.0),
    (METRES, [0.0, 0.0], [[7.0, -1.0], [3.0, 0.0]], [20, 36], 10.0),
    (DEGREES, [10.0, 72.0], [[0.0, -0.25], [0.5, 0.0]], [19, 36], 9e4),
    (DEGREES, [-180.0, 90.0], [[0.0, -10.0], [10.0, 0.0]], [18, 36], 4e6),
    (DEGREES, [0.0, -60.0], [[0.0, 7.0], [9.0, 0.0]], [18, 40], 3e6),
    // These leave a gap of three and a half cells, which a circle can cross.
    (DEGREES, [-170.0, 88.0], [[0.0, -5.0], [9.6, 0.0]], [19, 34], 3e6),
    // The first and the last centres lie on the poles.
    (DEGREES, [-180.0, 95.0], [[0.0, -10.0], [10.0, 0.0]], [19, 36], 5e6),
    (DEGREES, [0.0, 90.0], [[0.0, -2.0], [4.0, 0.0]], [35, 20], 1e6),
    (DEGREES, [180.0, 2.0], [[0.0, -2.0], [-1.2, 0.0]], [2, 300], 6e6),
    (MERCATOR, [-18.0 * TENTH, 3.1], [[0.0, -TENTH], [TENTH, 0.0]], [36, 36], 2e6),
    (MERCATOR, [2.9, 0.4], [[0.0, 0.05], [0.02, 0.0]], [40, 20], 3e5),
    (EQUAL_AREA, [0.0, 1.0], [[0.0, -0.05], [TENTH, 0.0]], [40, 36], 2e6),
    (EQUAL_AREA, [0.0, 0.9], [[0.0, -0.03], [0.03, 0.0]], [34, 20], 5e5),
];

#[derive(Debug)]
struct Cylinder(MapUnit);

impl Geodesy for Cylinder {
    fn radii(&self) -> [f64; 2] {
        [EARTH; 2]
    }

    fn unproject(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let latitude = if self.0 == MERCATOR { y.sinh().atan() } else { y.asin() };
        (!latitude.is_nan()).then_some([x.sin().atan2(x.cos()), latitude])
    }

    fn project(&self, _: [f64; 2]) -> Option<[f64; 2]> {
        None
    }

    fn lon_lat(&self, _: [f64; 2]) -> Option<[f64; 2]> {
        None
    }
}

fn map_of((unit, origin, steps, ..): Raster) -> Map {
    let is_cylindrical = [MERCATOR, EQUAL_AREA].contains(&unit);
    let ground =
        if is_cylindrical { Ground::Known(Arc::new(Cylinder(unit))) } else { Ground::Unknown };
    Map { anchor: [0.0; 2], origin, steps, system: System { unit: Some(unit), ground, epsg: None } }
}

/// The longitude and latitude of a point, which is past a pole if it is off the map. A plane has none.
fn angles(unit: MapUnit, point: [f64; 2]) -> Option<[f64; 2]> {
    match unit {
        DEGREES => Some(point.map(f64::to_radians)),
        _ if [MERCATOR, EQUAL_AREA].contains(&unit) => {
            Some(Cylinder(unit).unproject(point).unwrap_or([0.0, 2.0 * point[1].signum()]))
        }
        _ => None,
    }
}

fn distance(unit: MapUnit, from: [f64; 2], to: [f64; 2]) -> f64 {
    let Some(([x1, y1], [x2, y2])) = angles(unit, from).zip(angles(unit, to)) else {
        let MapUnit::Metres(metres) = unit else { unreachable!() };
        return (to[0] - from[0]).hypot(to[1] - from[1]) * metres;
    };
    let half_sine = |angle: f64| (angle / 2.0).sin().powi(2);
    let chord = half_sine(y2 - y1) + y1.cos() * y2.cos() * half_sine(x2 - x1);
    2.0 * EARTH * chord.clamp(0.0, 1.0).sqrt().asin()
}

fn expected(
    grid: &Grid,
    map: &Map,
    [radius, gap]: [f64; 2],
    zero: bool,
    minimum: bool,
) -> Vec<Site> {
    let place = |site: &Site| map.locate(site.centre.map(|place| place + 0.5));
    let apart = |a: &Site, b: &Site| distance(map.system.unit.unwrap(), place(a), place(b));
    choose(sites(grid, map, radius, zero), minimum, 4, |a, b| {
        apart(a, b) <= (2.0 * radius + gap) * (1.0 + 1e-9)
    })
}

/// Every circle that counts, in the order of their centres.
fn sites(grid: &Grid, map: &Map, radius: f64, zero: bool) -> Vec<Site> {
    let (unit, extent) = (map.system.unit.unwrap(), [grid.rows(), grid.width]);
    let place = |centre: [f64; 2]| map.locate(centre.map(|place| place + 0.5));
    let is_within = |a, b, length: f64| distance(unit, place(a), place(b)) <= length * (1.0 + 1e-9);
    let all = Rect::new([0, 0], extent).cells();
    let turn = angles(unit, [map.steps[1][0], 0.0]).map(|[step, _]| extent[1] as f64 * step.abs());
    let joins = turn.is_some_and(|turn| turn.to_degrees() > 359.9);
    let around = Rect::new([0, 0], extent.map(|length| length + 16))
        .cells()
        .map(|cell| cell.map(|place| place as f64 - 8.0));
    let is_beyond = |&cell: &[f64; 2]| {
        let outside = |axis: usize| cell[axis] < 0.0 || cell[axis] >= extent[axis] as f64;
        (outside(0) || (outside(1) && !joins))
            && angles(unit, place(cell)).is_none_or(|[_, latitude]| latitude.abs() <= FRAC_PI_2)
    };
    // On a sphere, places further out may be the grid's own again.
    let is_close = |cell: &[f64; 2]| turn.is_none() || (-1.0..=extent[1] as f64).contains(&cell[1]);
    let beyond: Vec<_> = around.filter(is_beyond).filter(is_close).collect();
    let decimal = |cell: [usize; 2]| cell.map(|place| place as f64);
    let sites = all.clone().map(decimal).filter_map(|centre| {
        let site = Site::new(
            grid,
            centre,
            all.clone().filter(|&cell| is_within(centre, decimal(cell), radius)).collect(),
        );
        (zero
            || (site.count == site.cells.len()
                && !beyond.iter().any(|&cell| is_within(centre, cell, radius))))
        .then_some(site)
    });
    sites.collect()
}

proptest! {
    #![proptest_config(config(110))]

    #[test]
    fn the_best_circles_agree_with_the_oracle(
        raster @ (.., [rows, width], usual) in select(&RASTERS[..]), times in select(vec![0.36, 0.5, 0.8, 1.0, 1.0, 2.2, 3.7, 1e3]),
        kind in 0..5, zero in prop::bool::weighted(0.7), minimum: bool, gap in select(vec![0.0, 0.4]), seed: u64,
    ) {
        let grid = match kind {
            0 => Grid::people(rows, width, seed),
            1 => Grid::people(rows, width, seed).mapped(|cell| cell / 7.0),
            2 => Grid::random(rows, width, (-50, -1), seed).with_holes(3, seed),
            3 => Grid::random(rows, width, (1, 1), seed).mapped(|_| 0.1),
            _ => Grid::random(rows, width, (-9, 9), seed).with_holes(980, seed).mapped(|cell| cell / 3.0),
        };
        let (lengths, map) = ([usual * times, usual * gap], map_of(raster));
        let mut cells = polysum_grid::Cells::default();
        grid.cells.iter().for_each(|&cell| cells.push(cell));
        let block = Block::new(cells.view(), [rows, width], [0, 0]);
        let goal = Goal { minimum, zero, ..Goal::default() };
        let (set, chosen) = Circle::new(lengths[0], lengths[1], Some(&map), None).unwrap().search(&block, goal, 4).unwrap();
        let engine = Engine::new(&set, goal).unwrap();
        let found: Vec<_> = chosen.into_iter().map(|it| Placement::new(engine, &[], it, &block)).collect();
        prop_assert_eq!(found.iter().map(Site::of).collect::<Vec<_>>(), expected(&grid, &map, lengths, zero, minimum));
    }
}

fn raster(grid: &Grid, [x, y]: [f64; 2], cell: f64) -> Vec<u8> {
    let (rows, width) = (grid.rows(), grid.width);
    format!(
        "ncols {width}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n{}",
        grid.text(" ", "\n")
    )
    .into()
}

#[test]
fn a_circle_on_the_date_line_takes_its_towns_from_both_sides() {
    let mut grid = Grid::random(90, 180, (0, 3), 7);
    for (town, people) in [([40, 1], 6000), ([43, 177], 6000), ([45, 90], 9000)] {
        grid.set(town, people);
    }
    let search = Search::circle(9e5).map_unit(DEGREES).holes(Holes::Zero).keep(2);
    let report = search.read(&raster(&grid, [-180.0, -90.0], 2.0)[..]).unwrap();
    let [first, second] = report.placements() else { panic!("two circles fit") };
    assert!(
        first.cells().contains(&[40, 1])
            && first.cells().contains(&[43, 177])
            && second.cells().contains(&[45, 90])
    );
    assert_eq!(first.sum(), grid.sum(first.cells()).unwrap());
    assert!(first.to_string().contains(" and 17"), "{first}");
}

#[test]
fn low_cells_just_beyond_a_circle_s_reach_do_not_sink_its_bound() {
    // The radius spans 16 rows, so the envelope of the squares above row 48 just reaches row 64.
    for sign in [1, -1] {
        let mut grid = Grid::new(100, 70, |[row, _]| if row < 64 { sign } else { -1000 * sign });
        grid.set([20, 20], 30 * sign);
        grid.set([55, 45], 50 * sign);
        let search = Search::circle(18_000.0)
            .map_unit(DEGREES)
            .holes(Holes::Zero)
            .minimum(sign < 0)
            .nodata_text("none");
        let report = search.read(&raster(&grid, [0.0, 0.0], 0.01)[..]).unwrap();
        assert!(report.placement().cells().contains(&[55, 45]), "{}", report.placement());
    }
}

#[test]
fn the_largest_integers_that_a_circle_takes_do_not_overflow_its_bounds() {
    let search = Search::circle(1200.0).map_unit(DEGREES).holes(Holes::Zero);
    let centre = |cell: i64| {
        let grid = Grid::new(70, 70, |place| cell + i64::from(place == [40, 40]));
        search.read(&raster(&grid, [0.0, 0.0], 0.01)[..]).map(|report| report.placement().centre())
    };
    let taken: Vec<_> = (1..14).filter_map(|shift| centre(i64::MAX >> shift).ok()).collect();
    assert!(
        taken.len() > 3
            && taken.iter().all(|&centre| centre.map(|place| place as usize) == [39, 40]),
        "{taken:?}"
    );
}

#[test]
fn what_cannot_be_measured_is_refused_with_the_way_to_mend_it() {
    let grid = Grid::new(3, 4, |_| 1);
    let refusals = [
        (Search::circle(1.0), raster(&grid, [0.0; 2], 1.0), "--map-unit"),
        (Search::circle(1.0), grid.text(" ", "\n").into(), "disc:"),
        (Search::circle(49.9).map_unit(METRES), raster(&grid, [0.0; 2], 100.0), "100 m by 100 m"),
        (
            Search::circle(5e3).map_unit(DEGREES),
            raster(&grid, [0.0, 58.5], 1.0),
            "111.2 km by 55.6 km",
        ),
        (Search::circle(f64::NAN), raster(&grid, [0.0; 2], 1.0), "0 or more"),
        (Search::circle(1.0).map_unit(DEGREES), raster(&grid, [0.0, 5000.0], 1.0), "no latitude"),
        (
            Search::circle(1.0).map_unit(DEGREES),
            raster(&Grid::new(1, 6, |_| 1), [0.0, -45.0], 90.0),
            "-srcwin 0 0 4 1",
        ),
        (Search::circle(2.0).map_unit(METRES), raster(&grid, [0.0; 2], 1.0), "--holes zero"),
    ];
    for (search, input, words) in refusals {
        let (_, why) = message(search.read(&input[..]));
        assert!(why.contains(words), "{why}");
    }
    assert_eq!(message(Search::circle(1.0).best(&[1], 1)).0, ErrorKind::Options);
}

#[test]
fn holes_are_asked_about_only_if_zeros_would_give_a_larger_sum() {
    let disc = Shapes::from_drawings(["disc:2"], Symmetry::Free).unwrap();
    let large = Shapes::from_drawings(["disc:5"], Symmetry::Free).unwrap();
    let mut inland =
        Grid::new(40, 40, |[row, column]| 1 + 99 * i64::from([row, column] == [20, 20]));
    inland.cells[0] = None;
    let mut coast = inland.clone();
    coast.set([0, 1], 500);
    coast.set([30, 30], -1);
    let depths = coast.clone().mapped(|cell| cell - 1000.0);
    for search in [disc.search(), large.search(), Search::circle(3.0).map_unit(METRES)] {
        for keep in [1, 2] {
            let kind = |search: &Search, grid: &Grid| {
                search
                    .clone()
                    .keep(keep)
                    .read(&raster(grid, [0.0; 2], 1.0)[..])
                    .err()
                    .map(|it| it.kind())
            };
            assert_eq!([kind(&search, &inland), kind(&search, &depths)], [None; 2]);
            assert_eq!(kind(&search, &coast), Some(ErrorKind::Ambiguous));
            let settled = [
                search.clone().holes(Holes::Avoid),
                search.clone().by(By::Mean),
                search.clone().minimum(true),
            ];
            assert_eq!(settled.map(|search| kind(&search, &coast)), [None; 3]);
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_best_mean_agrees_with_the_oracle(
        raster @ (.., [rows, width], usual) in select(&RASTERS[4..]), times in select(vec![0.36, 0.5, 1.0]),
        kind in 0..8, minimum: bool, seed: u64,
    ) {
        let grid = match kind {
            0 => Grid::random(rows, width, (250, 300), seed),
            1 => Grid::random(rows, width, (-90, 90), seed).with_holes(2, seed).mapped(|cell| cell / 7.0),
            2 => Grid::people(rows, width, seed),
            3 => Grid::new(rows, width, |[row, _]| (row * row % 7) as i64),
            4 => Grid::new(rows, width, |cell| if cell == [1, 9] { 999 } else { 0 }).with_holes(2, seed),
            5 => Grid::random(rows, width, (1, 1), seed).mapped(|_| 0.1),
            // Level ground with a few peaks and pits, at 0 or elsewhere.
            _ => Grid::random(rows, width, (0, 999), seed).with_holes(1, seed).mapped(|cell| match cell {
                ..1.0 => 1e6,
                ..2.0 => -2e6,
                _ => [0.0, 0.1][kind as usize % 2],
            }),
        };
        let map = map_of(raster);
        let mut cells = polysum_grid::Cells::default();
        grid.cells.iter().for_each(|&cell| cells.push(cell));
        let (block, goal) = (Block::new(cells.view(), [rows, width], [0, 0]), Goal { minimum, mean: true, ..Goal::default() });
        let (set, chosen) = Circle::new(usual * times, 0.0, Some(&map), None).unwrap().search(&block, goal, 3).unwrap();
        let engine = Engine::new(&set, goal).unwrap();
        let found: Vec<_> = chosen.into_iter().map(|it| Placement::new(engine, &[], it, &block)).collect();
        let place = |site: &Site| map.locate(site.centre.map(|place| place + 0.5));
        let mut sites: Vec<_> = sites(&grid, &map, usual * times, false).into_iter().map(|it| (mean_by_area(&grid, &map, &it), it)).collect();
        let sign = if minimum { -1.0 } else { 1.0 };
        for placement in &found {
            // The oracle's last digit may differ, so it settles only the ties between equal means.
            let (best, own) = (sites.iter().map(|it| sign * it.0).fold(f64::MIN, f64::max), Site::of(placement));
            let (mean, _) = *sites.iter().find(|it| it.1 == own).unwrap();
            prop_assert!((placement.mean().unwrap() - mean).abs() < 1e-11 * mean.abs() + 1e-13 && best - sign * mean < 1e-8);
            prop_assert_eq!(&sites.iter().find(|it| (it.0 - mean).abs() <= 1e-14 * mean.abs()).unwrap().1, &own);
            sites.retain(|it| distance(raster.0, place(&it.1), place(&own)) > 2.0 * usual * times * (1.0 + 1e-9));
        }
        prop_assert!(found.len() == 3 || sites.is_empty());
    }
}

fn mean_by_area(grid: &Grid, map: &Map, site: &Site) -> f64 {
    let height = |row: usize| {
        let [_, latitude] = angles(map.system.unit.unwrap(), map.corner([row, 0])).unwrap();
        latitude.clamp(-FRAC_PI_2, FRAC_PI_2).sin()
    };
    let areas = site.cells.iter().map(|&[row, _]| height(row) - height(row + 1));
    let cells =
        site.cells.iter().map(|&[row, column]| grid.cells[row * grid.width + column].unwrap());
    cells.zip(areas.clone()).map(|(cell, area)| cell.to_f64() * area).sum::<f64>()
        / areas.sum::<f64>()
}

#[test]
fn a_mean_whose_sums_could_overflow_is_refused() {
    let grid = Grid::new(45, 90, |_| 1).mapped(|_| -1e306);
    let search = Search::circle(15e5).map_unit(DEGREES).by(By::Mean).nodata_text("none");
    assert_eq!(message(search.read(&raster(&grid, [-180.0, -90.0], 4.0)[..])).0, ErrorKind::Limit);
}

#[test]
fn an_undeclared_sea_is_a_question_though_other_cells_are_negative() {
    let search = Search::circle(3.0).map_unit(METRES);
    for (sea, land, words) in [(-1, 700, "only negative"), (i32::MIN, -1, "far beyond")] {
        let mut grid = Grid::new(30, 30, |[row, _]| if row == 0 { sea.into() } else { 20 });
        grid.set([20, 20], land);
        let input = raster(&grid, [0.0; 2], 1.0);
        let (_, why) = message(search.read(&input[..]));
        assert!(why.contains(&format!("--nodata {sea} if so")), "{why}");
        assert!(why.contains(words), "{why}");
        assert!(search.clone().nodata_text("none").read(&input[..]).is_ok());
    }
}

#[test]
fn a_circle_from_pole_to_pole_takes_in_both() {
    let header =
        format!("ncols 4\nnrows 14\nxllcenter 0\nyllcenter -90\ndx 90\ndy {}\n", 180.0 / 13.0);
    let search = Search::circle(20_016e3).map_unit(DEGREES).holes(Holes::Zero).minimum(true);
    assert_eq!(
        search.read((header + &"1 1 1 1\n".repeat(14)).as_bytes()).unwrap().placement().sum(),
        56
    );
}
