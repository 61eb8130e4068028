//! Faulty programs, as functions, meet the real cases.

use std::process::ExitStatus;
use std::sync::LazyLock;

use polysum::Orientation;

use super::*;
use crate::process::Run;
use crate::{cases, probe};

static PROBLEM: LazyLock<Problem> = LazyLock::new(Problem::baekjoon);
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    cases::all(&PROBLEM, 14500).into_iter().filter(|case| case.is_small(&PROBLEM)).collect()
});

fn trial(grid: &Grid, output: &str) -> Trial {
    let end = End::Exited(ExitStatus::default());
    let run = Run { end, time: Duration::ZERO, stdout: output.into(), stderr: Vec::new() };
    Trial::new(run, PROBLEM.answer(grid).unwrap(), Duration::MAX)
}

/// The diagnosis, on the smallest failing case, and the shapes of the missed orientations.
fn diagnose<T: ToString>(program: impl Fn(&Grid) -> T) -> (String, String) {
    let run = |grid: &Grid| trial(grid, &program(grid).to_string());
    let trials: Vec<_> = CASES.iter().map(|case| run(&case.grid())).collect();
    let runs: Vec<_> = CASES.iter().zip(&trials).collect();
    let failed = runs.iter().filter(|(_, trial)| trial.outcome != Outcome::Right);
    let &(case, trial) = failed.min_by_key(|(case, _)| case.area()).expect("a case to fail");
    let grid = &case.grid();
    let answer = |grid: &Grid| Ok(run(grid).got());
    let counted = &probe::counted_cells(grid, trial.got().unwrap_or(0), 1001, answer).unwrap();
    let (problem, limit) = (&*PROBLEM, Duration::MAX);
    let evidence = Evidence { problem, limit, runs, grid, trial, counted, erratic: false };
    let missed = evidence.missed().into_iter().map(|index| problem.orientations()[index].shape());
    (evidence.diagnosis().join(" "), missed.collect())
}

fn right(grid: &Grid) -> i64 {
    PROBLEM.answer(grid).unwrap()
}

/// The best sum of `cells`, over the shifts that `allowed` accepts and that keep them inside.
fn best_of(grid: &Grid, cells: &[Cell], allowed: impl Fn(Cell) -> bool) -> i64 {
    let sum = |[top, left]: Cell| -> Option<i64> {
        let inside = |cell: &Cell| cell[0] < grid.size[0] && cell[1] < grid.size[1];
        cells.iter().map(|[r, c]| Some(grid[Some([top + r, left + c]).filter(inside)?])).sum()
    };
    grid.cells().filter(|&corner| allowed(corner)).filter_map(sum).max().unwrap_or(0)
}

/// A program that tries an orientation only where `tries` says.
fn skipping(tries: impl Fn(&Orientation, Cell, [usize; 2]) -> bool) -> impl Fn(&Grid) -> i64 {
    move |grid| {
        let best = |o: &Orientation| best_of(grid, o.cells(), |corner| tries(o, corner, grid.size));
        PROBLEM.orientations().iter().map(best).max().unwrap()
    }
}

#[track_caller]
fn assert_finds((diagnosis, missed): (String, String), words: &str, shapes: &str) {
    assert!(diagnosis.contains(words), "{diagnosis}");
    assert_eq!(missed, shapes, "{diagnosis}");
}

#[test]
fn a_shape_that_no_path_covers_is_named() {
    assert_finds(diagnose(skipping(|o, _, _| o.shape() != "T")), "(T). No path", "TTTT");
}

#[test]
fn a_mistyped_orientation_is_missed_though_equal_cells_hide_it() {
    let others = skipping(|o, _, _| o.shape() != "O");
    let typo = |grid: &Grid| best_of(grid, &[[0, 0], [0, 1], [1, 1], [1, 1]], |_| true);
    assert_finds(diagnose(|grid| others(grid).max(typo(grid))), "never finds 1 of", "O");
}

#[test]
fn an_orientation_that_is_found_elsewhere_is_lost_but_not_missed() {
    let program = skipping(|o, [top, _], _| o.shape() != "L" || top > 0);
    assert_finds(diagnose(program), "8 of the 19 orientations (L) only at the top edge", "");
}

#[test]
fn loops_that_stop_short_lose_two_edges() {
    let program = skipping(|o, [top, left], [rows, columns]| {
        top + o.height() < rows && left + o.width() < columns
    });
    assert_finds(diagnose(program), "only at the bottom and right edges", "");
}

#[test]
fn swapped_rows_and_columns_are_named() {
    let program = skipping(|o, [top, left], [rows, columns]| {
        top + o.height() <= columns && left + o.width() <= rows
    });
    assert_finds(diagnose(program), "never on square ones", "");
}

#[test]
fn a_narrow_type_misses_no_orientation() {
    let program = |grid: &Grid| right(&Grid::from_fn(grid.size, |cell| grid[cell] % 256));
    assert_finds(diagnose(program), "too narrow", "");
}

#[test]
fn the_cells_of_a_surplus_are_told_apart() {
    let kinds: [(&[Cell], _); 4] = [
        (&[[0, 0], [0, 0], [0, 1], [0, 1]], "more than once"),
        (&[[0, 0], [0, 1], [0, 2], [1, 0], [1, 2]], "no shape has 5 cells"),
        (&[[0, 0], [1, 1], [2, 2], [3, 3]], "only at a corner"),
        (&[[0, 0], [0, 1], [2, 0], [2, 1]], "which are apart. Check"),
    ];
    for (cells, words) in kinds {
        assert_finds(diagnose(|grid| right(grid).max(best_of(grid, cells, |_| true))), words, "");
    }
}

#[test]
fn a_best_sum_that_starts_too_high_is_named() {
    assert_finds(diagnose(|grid| right(grid).max(5)), "starts at", "");
}

#[test]
fn output_that_is_not_one_integer_misses_no_orientation() {
    assert_finds(diagnose(|grid| format!("best: {}", right(grid))), "more than the number", "");
    assert_finds(diagnose(|grid| format!("{}.0", right(grid))), "plain integer", "");
    assert_finds(diagnose(|_| ""), "printed nothing", "");
}
