use std::collections::BTreeSet;

use polysum::{Shapes, Symmetry};

use super::planted::{last_corner, placed};
use super::*;

fn sibling(drawings: &[&str], size: RangeInclusive<usize>, values: RangeInclusive<i64>) -> Problem {
    Problem::new(Shapes::from_drawings(drawings, Symmetry::Free).unwrap(), size, values).unwrap()
}

fn siblings() -> [Problem; 6] {
    [
        sibling(&["#"], 1..=1, 0..=0),
        sibling(&["##", "###/.#."], 1..=30, 1..=9),
        sibling(&["##", "###/.#."], 2..=30, -9..=-1),
        sibling(&["#####", "##/#."], 2..=4, 1..=2),
        sibling(&["###/#.#/###"], 20..=21, -1_000_000_000_000..=1_000_000_000_000),
        sibling(&["################"], 1..=17, -5..=5),
    ]
}

#[test]
fn every_case_is_legal_and_has_an_answer() {
    for problem in siblings() {
        let cases = all(&problem, 1);
        assert!(!cases.is_empty());
        for grid in cases.iter().map(Case::grid) {
            assert!(problem.allows(grid.size) && problem.answer(&grid).is_ok(), "{grid}");
            assert!(grid.values.iter().all(|v| (problem.low..=problem.high).contains(v)), "{grid}");
        }
    }
}

#[test]
fn a_planted_placement_beats_every_other() {
    for problem in siblings() {
        for case in all(&problem, 1) {
            let Some(planted) = case.planted else { continue };
            let grid = case.grid();
            let sum = |cells: &[Cell]| cells.iter().map(|&cell| grid[cell]).sum::<i64>();
            let best = sum(&placed(&problem.orientations()[planted.orientation], planted.corner));
            let placements = problem.orientations().iter().flat_map(|orientation| {
                let corners =
                    last_corner(orientation, grid.size).map_or([0; 2], |c| c.map(|n| n + 1));
                crate::grid::cells(corners).map(|corner| placed(orientation, corner))
            });
            assert_eq!(placements.filter(|cells| sum(cells) >= best).count(), 1, "{grid}");
        }
    }
}

#[test]
fn the_samples_come_first_and_the_largest_grids_last() {
    let problem = Problem::baekjoon();
    let cases = all(&problem, 1);
    let answers: Vec<_> = cases[..3].iter().map(|c| problem.answer(&c.grid()).unwrap()).collect();
    assert_eq!(answers, [19, 20, 7]);
    assert!(cases[3..].is_sorted_by_key(|case| (!case.is_small(&problem), case.area())));
    assert_eq!(cases.last().unwrap().size, [500, 500]);
}

#[test]
fn all_113_placements_on_the_smallest_grid_are_planted() {
    let cases = all(&Problem::baekjoon(), 1);
    assert_eq!(cases.iter().filter(|c| c.size == [4, 4] && c.planted.is_some()).count(), 113);
}

#[test]
fn the_seed_decides_the_cases() {
    let problem = sibling(&["###"], 3..=9, 1..=99);
    let grids = |seed| all(&problem, seed).iter().map(Case::grid).collect::<Vec<_>>();
    assert_eq!(grids(1), grids(1));
    assert_ne!(grids(1), grids(2));
}

#[test]
fn a_large_set_has_every_orientation_planted_in_few_cases() {
    let problem = Problem::new(Shapes::all(6).unwrap(), 4..=500, 1..=1000).unwrap();
    let cases = all(&problem, 1);
    let planted: BTreeSet<_> = cases.iter().filter_map(|c| Some(c.planted?.orientation)).collect();
    assert_eq!(planted.len(), 216);
    assert!(cases.len() < 4000, "{} cases", cases.len());
}

#[test]
fn any_four_cells_in_a_small_box_are_a_trap_unless_they_are_a_shape() {
    let problem = Problem::baekjoon();
    // Bit 4 * row + column of a mask is a cell of the box.
    let mut windows = BTreeSet::new();
    for grid in all(&problem, 14500).iter().filter(|c| c.name == "scattered").map(Case::grid) {
        for [top, left] in crate::grid::cells(grid.size.map(|side| side - 3)) {
            let high = |bit: &usize| grid[[top + bit / 4, left + bit % 4]] == problem.high;
            windows.insert((0..16).filter(high).fold(0_u16, |mask, bit| mask | 1 << bit));
        }
    }
    let absent = (0..=u16::MAX)
        .filter(|mask| mask.count_ones() == 4 && mask & 0xf != 0 && mask & 0x1111 != 0)
        .filter(|&mask| windows.iter().all(|window| window & mask != mask));
    assert_eq!(absent.count(), problem.orientations().len());
}
