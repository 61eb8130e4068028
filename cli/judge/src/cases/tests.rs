mod mutants;

use std::collections::BTreeSet;

use polysum::{Shapes, Symmetry};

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
        for grid in cases.iter().map(|case| case.grid(&problem)) {
            assert!(problem.allows(grid.size) && problem.answer(&grid).is_ok(), "{grid}");
            assert!(grid.values.iter().all(|v| (problem.low..=problem.high).contains(v)), "{grid}");
        }
    }
}

#[test]
fn a_planted_placement_beats_every_other() {
    for problem in siblings() {
        for case in all(&problem, 1) {
            let Some((placement, _)) = case.proven(&problem) else { continue };
            let grid = case.grid(&problem);
            let best: i64 = problem.cells_of(placement).iter().map(|&cell| grid[cell]).sum();
            let as_good = problem.placements(&grid).filter(|&(_, sum)| sum >= best);
            assert_eq!(as_good.count(), 1, "{grid}");
        }
    }
}

#[test]
fn the_samples_come_first() {
    let problem = Problem::baekjoon();
    let cases = all(&problem, 1);
    let answers: Vec<_> =
        cases[..3].iter().map(|c| problem.answer(&c.grid(&problem)).unwrap()).collect();
    assert_eq!(answers, [19, 20, 7]);
}

#[test]
fn a_crowded_case_is_won_by_1_at_its_very_end() {
    let problem = Problem::baekjoon();
    let is_crowded = |case: &&Case| matches!(case.pattern, Some(Pattern::Crowd(_)));
    let cases = all(&problem, 1);
    let full: Vec<_> = cases.iter().filter(is_crowded).filter(|c| c.size == [500, 500]).collect();
    assert_eq!(full.len(), 2);
    for case in full {
        let (grid, last) = (case.grid(&problem), [499, 499]);
        let cells: Vec<_> = case.marks.iter().map(|&(cell, _)| cell).collect();
        assert!(cells.contains(&last) && problem.is_only_best(&grid, &cells));
        let answers = [&grid.with(&cells, 1), &grid].map(|grid| problem.answer(grid).unwrap());
        assert_eq!(answers[0] + 1, answers[1]);

        let text = grid.to_string();
        assert!(text.len() > 1_120_000 && text.lines().last().unwrap().len() > 2350);
        let larger = grid.values.iter().filter(|&&value| value > grid[last]).count();
        assert!(case.name == "longest" || larger > 120_000, "{larger}");
    }
}

#[test]
fn all_113_placements_on_the_smallest_grid_are_planted() {
    let problem = Problem::baekjoon();
    let cases = all(&problem, 1);
    assert_eq!(
        cases.iter().filter(|c| c.size == [4, 4] && c.proven(&problem).is_some()).count(),
        113
    );
}

#[test]
fn the_seed_decides_the_cases() {
    let problem = sibling(&["###"], 3..=9, 1..=99);
    let grids = |seed| all(&problem, seed).iter().map(|c| c.grid(&problem)).collect::<Vec<_>>();
    assert_eq!(grids(1), grids(1));
    assert_ne!(grids(1), grids(2));
}

#[test]
fn a_large_set_has_every_orientation_planted_in_few_cases() {
    let problem = Problem::new(Shapes::all(6).unwrap(), 4..=500, 1..=1000).unwrap();
    let cases = all(&problem, 1);
    let planted: BTreeSet<_> =
        cases.iter().filter_map(|c| Some(c.proven(&problem)?.0.orientation)).collect();
    assert_eq!(planted.len(), 216);
    assert!(cases.len() < 4000, "{} cases", cases.len());
}

#[test]
fn any_four_cells_in_a_small_box_are_a_trap_unless_they_are_a_shape() {
    let problem = Problem::baekjoon();
    // Bit 4 * row + column of a mask is a cell of the box.
    let mut windows = BTreeSet::new();
    for case in all(&problem, 14500).iter().filter(|case| case.name == "scattered") {
        let grid = case.grid(&problem);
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
