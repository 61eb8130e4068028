//! Circles on the ground, against an oracle that measures the distance to every cell.

use polysum_grid::{Map, Rect, System};
use proptest::prelude::*;
use proptest::sample::select;

use super::message;
use crate::engine::score::Score;
use crate::engine::{Block, Engine, Goal, top};
use crate::ground::Circle;
use crate::oracle::{Grid, Site, choose, config};
use crate::placement::Placement;
use crate::{By, ErrorKind, Holes, MapUnit, Search, Shapes, Symmetry};

const DEGREES: MapUnit = MapUnit::Degrees;
const METRES: MapUnit = MapUnit::Metres(1.0);

/// The unit, the top left corner, the steps down and to the right, the size, and a typical radius.
type Raster = (MapUnit, [f64; 2], [[f64; 2]; 2], [usize; 2], f64);

const RASTERS: [Raster; 11] = [
    (METRES, [0.0, 0.0], [[0.0, -4.0], [4.0, 0.0]], [21, 35], 20.0),
    (MapUnit::Metres(0.3048), [5.0, 5.0], [[0.0, 10.0], [3.0, 0.0]], [18, 40], 9.0),
    (METRES, [0.0, 0.0], [[3.0, -4.0], [4.0, 3.0]], [34, 19], 25.0),
    (METRES, [0.0, 0.0], [[7.0, -1.0], [3.0, 0.0]], [20, 36], 5.0),
    (DEGREES, [10.0, 72.0], [[0.0, -0.25], [0.5, 0.0]], [19, 36], 9e4),
    (DEGREES, [-180.0, 90.0], [[0.0, -10.0], [10.0, 0.0]], [18, 36], 4e6),
    (DEGREES, [0.0, -60.0], [[0.0, 7.0], [9.0, 0.0]], [18, 40], 3e6),
    // These leave a gap of three and a half cells, which a circle can cross.
    (DEGREES, [-170.0, 88.0], [[0.0, -5.0], [9.6, 0.0]], [19, 34], 3e6),
    // The first and the last centres lie on the poles.
    (DEGREES, [-180.0, 95.0], [[0.0, -10.0], [10.0, 0.0]], [19, 36], 5e6),
    (DEGREES, [0.0, 90.0], [[0.0, -2.0], [4.0, 0.0]], [35, 20], 1e6),
    (DEGREES, [180.0, 2.0], [[0.0, -2.0], [-1.2, 0.0]], [2, 300], 6e6),
];

fn distance(unit: MapUnit, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> f64 {
    if let MapUnit::Metres(metres) = unit {
        return (x2 - x1).hypot(y2 - y1) * metres;
    }
    let half_sine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
    let chord =
        half_sine(y2 - y1) + y1.to_radians().cos() * y2.to_radians().cos() * half_sine(x2 - x1);
    2.0 * 6_371_008.8 * chord.clamp(0.0, 1.0).sqrt().asin()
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
    let joins = unit == DEGREES && extent[1] as f64 * map.steps[1][0].abs() > 359.9;
    let around = Rect::new([0, 0], extent.map(|length| length + 16))
        .cells()
        .map(|cell| cell.map(|place| place as f64 - 8.0));
    let is_beyond = |&cell: &[f64; 2]| {
        let outside = |axis: usize| cell[axis] < 0.0 || cell[axis] >= extent[axis] as f64;
        (outside(0) || (outside(1) && !joins)) && (unit != DEGREES || place(cell)[1].abs() <= 90.0)
    };
    // On a sphere, places further out may be the grid's own again.
    let is_close =
        |cell: &[f64; 2]| unit != DEGREES || (-1.0..=extent[1] as f64).contains(&cell[1]);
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
        (unit, origin, steps, [rows, width], usual) in select(&RASTERS[..]), times in select(vec![0.0, 0.3, 0.5, 1.0, 1.0, 2.2, 3.7, 1e3]),
        kind in 0..5, zero in prop::bool::weighted(0.7), minimum: bool, gap in select(vec![0.0, 0.4]), seed: u64,
    ) {
        let grid = match kind {
            0 => Grid::people(rows, width, seed),
            1 => Grid::people(rows, width, seed).mapped(|cell| cell / 7.0),
            2 => Grid::random(rows, width, (-50, -1), seed).with_holes(3, seed),
            3 => Grid::random(rows, width, (1, 1), seed).mapped(|_| 0.1),
            _ => Grid::random(rows, width, (-9, 9), seed).with_holes(980, seed).mapped(|cell| cell / 3.0),
        };
        let (lengths, map) = ([usual * times, usual * gap], Map { anchor: [0.0; 2], origin, steps, system: System { unit: Some(unit), ..System::default() } });
        let mut cells = polysum_grid::Cells::default();
        grid.cells.iter().for_each(|&cell| cells.push(cell));
        let block = Block::new(cells.view(), [rows, width], [0, 0]);
        let goal = Goal { minimum, zero, ..Goal::default() };
        let set = Circle::new(lengths[0], lengths[1], Some(&map), None).unwrap().measure(&block, goal, 4).unwrap().set;
        let engine = Engine::new(&set, goal).unwrap();
        let found: Vec<_> = top(engine, &block, 4).unwrap().into_iter().map(|it| Placement::new(engine, &[], it, &block)).collect();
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
        let search =
            Search::circle(18_000.0).map_unit(DEGREES).holes(Holes::Zero).minimum(sign < 0);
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
    let mut depths = coast.clone();
    depths.set([30, 30], -1);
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
        (unit, origin, steps, [rows, width], usual) in select(&RASTERS[4..]), times in select(vec![0.3, 0.5, 1.0]),
        kind in 0..3, minimum: bool, seed: u64,
    ) {
        let grid = match kind {
            0 => Grid::random(rows, width, (250, 300), seed),
            1 => Grid::random(rows, width, (-90, 90), seed).with_holes(2, seed).mapped(|cell| cell / 7.0),
            _ => Grid::random(rows, width, (1, 1), seed).mapped(|_| 0.1),
        };
        let map = Map { anchor: [0.0; 2], origin, steps, system: System { unit: Some(unit), ..System::default() } };
        let mut cells = polysum_grid::Cells::default();
        grid.cells.iter().for_each(|&cell| cells.push(cell));
        let (block, goal) = (Block::new(cells.view(), [rows, width], [0, 0]), Goal { minimum, mean: true, ..Goal::default() });
        let set = Circle::new(usual * times, 0.0, Some(&map), None).unwrap().measure(&block, goal, 4).unwrap().set;
        let engine = Engine::new(&set, goal).unwrap();
        let found = top(engine, &block, 1).unwrap().pop().map(|it| Placement::new(engine, &[], it, &block));
        let mean = |site: &Site| Score::of(site.sum.value(), minimum).mean(site.count);
        let sites = sites(&grid, &map, usual * times, false).into_iter().rev();
        prop_assert_eq!(found.as_ref().map(Site::of), sites.max_by_key(mean));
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
