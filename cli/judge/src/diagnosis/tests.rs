//! Faulty programs, as functions, go through a whole inquiry on the real cases.

use std::process::ExitStatus;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use polysum::{Orientation, TETROMINOES};

use super::*;
use crate::grid::{Cell, Grid};
use crate::inquiry::Inquiry;
use crate::process::{End, Execution};
use crate::trial::Trial;
use crate::{Problem, Progress, cases};

/// Baekjoon 14500 on grids that keep the tests quick.
static PROBLEM: LazyLock<Problem> =
    LazyLock::new(|| Problem::new(TETROMINOES.clone(), 4..=60, 1..=1000).unwrap());
const LIMITS: Limits = Limits::new(2, 512);

/// No fault may be found or explained only by the luck of one seed.
const SEEDS: [u64; 3] = [14500, 1, 2];

struct Report {
    diagnosis: String,
    /// The shape of each missed orientation.
    missed: String,
    starts: usize,
}

/// A report for each seed.
struct Reports([Report; SEEDS.len()]);

impl Reports {
    #[track_caller]
    fn all(self, hold: impl Fn(&Report) -> bool) -> Self {
        for (seed, report @ Report { diagnosis, missed, starts }) in SEEDS.iter().zip(&self.0) {
            assert!(hold(report), "seed {seed}, {starts} starts, missed {missed:?}: {diagnosis}");
        }
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        self.all(|report| report.diagnosis.contains(words))
    }

    #[track_caller]
    fn never_says(self, words: &str) -> Self {
        self.all(|report| !report.diagnosis.contains(words))
    }

    #[track_caller]
    fn misses(self, shapes: &str) -> Self {
        self.all(|report| report.missed == shapes)
    }
}

fn diagnose_runs(program: impl Fn(&Grid) -> Execution + Sync) -> Reports {
    Reports(SEEDS.map(|seed| report(seed, &program)))
}

fn report(seed: u64, program: impl Fn(&Grid) -> Execution + Sync) -> Report {
    let (problem, starts) = (&*PROBLEM, AtomicUsize::new(0));
    let counted = &|grid: &Grid, _| {
        starts.fetch_add(1, Relaxed);
        Ok(Trial::new(program(grid), right(grid), LIMITS))
    };
    let inquiry = Inquiry { problem, run: counted, workers: 1, progress: &|_| {} };
    let (runs, example) = &inquiry.conduct(cases::all(problem, seed)).unwrap();
    let (example, inspection) = (example.as_ref().expect("a case to fail"), &Inspection::default());
    let evidence = Evidence { runs, limits: LIMITS, is_cpython: false, example, inspection };
    let missed = evidence.missed().into_iter().map(|index| problem.orientations()[index].shape());
    let diagnosis = evidence.diagnosis().join(" ");
    Report { diagnosis, missed: missed.collect(), starts: starts.into_inner() }
}

fn diagnose<T: ToString>(program: impl Fn(&Grid) -> T + Sync) -> Reports {
    diagnose_runs(|grid| printing(&program(grid)))
}

fn printing(output: &impl ToString) -> Execution {
    let (end, stdout) = (End::Exited(ExitStatus::default()), output.to_string().into());
    let (time, cpu_time) = Default::default();
    Execution { end, time, cpu_time, megabytes: Some(1), stdout, stderr: Vec::new() }
}

fn crashing(stderr: &str) -> Execution {
    #[cfg(unix)]
    let status = std::os::unix::process::ExitStatusExt::from_raw(1 << 8);
    #[cfg(windows)]
    let status = std::os::windows::process::ExitStatusExt::from_raw(1);
    Execution { end: End::Exited(status), stderr: stderr.into(), ..printing(&"") }
}

fn right(grid: &Grid) -> i64 {
    PROBLEM.answer(grid).unwrap()
}

/// The best sum of `cells`, over the shifts that keep them inside.
fn best_of(grid: &Grid, cells: &[Cell]) -> i64 {
    let sum = |[top, left]: Cell| -> Option<i64> {
        let inside = |cell: &Cell| cell[0] < grid.size[0] && cell[1] < grid.size[1];
        cells.iter().map(|[r, c]| Some(grid[Some([top + r, left + c]).filter(inside)?])).sum()
    };
    grid.cells().filter_map(sum).max().unwrap_or(0)
}

/// A program that tries an orientation only where `tries` says.
fn skipping(tries: impl Fn(&Orientation, Cell, &Grid) -> bool) -> impl Fn(&Grid) -> i64 {
    move |grid| {
        let kept = PROBLEM.placements(grid).filter(|(placement, _)| {
            tries(&PROBLEM.orientations()[placement.orientation], placement.corner, grid)
        });
        kept.map(|(_, sum)| sum).max().unwrap_or(0)
    }
}

/// A depth-first search, which is right unless a field says otherwise.
#[derive(Clone, Copy, Default)]
struct Search {
    keeps_marks: bool,
    /// How much too low its bound is.
    slack: i64,
}

impl Search {
    fn best(self, grid: &Grid) -> i64 {
        let mut best = 0;
        for start in grid.cells() {
            self.grow(grid, &mut vec![start], start, (1, grid[start]), &mut best);
        }
        best
    }

    fn grow(
        self,
        grid: &Grid,
        marks: &mut Vec<Cell>,
        at: Cell,
        so_far: (i64, i64),
        best: &mut i64,
    ) {
        let ((count, sum), [r, c]) = (so_far, at);
        if count == 4 {
            *best = sum.max(*best);
        } else if sum + (4 - count) * 1000 - self.slack > *best {
            for next in [[r, c + 1], [r + 1, c], [r, c.wrapping_sub(1)], [r.wrapping_sub(1), c]] {
                if next[0] < grid.size[0] && next[1] < grid.size[1] && !marks.contains(&next) {
                    marks.push(next);
                    for from in [at, next].into_iter().skip(usize::from(count != 2)) {
                        self.grow(grid, marks, from, (count + 1, sum + grid[next]), best);
                    }
                    marks.pop_if(|_| !self.keeps_marks);
                }
            }
        }
    }
}

#[test]
fn a_shape_that_no_path_covers_is_named() {
    diagnose(skipping(|o, _, _| o.shape() != "T")).says("(T). No path").misses("TTTT");
}

#[test]
fn missing_mirror_images_are_named_in_few_starts() {
    let drawings = ["####", "##/##", "###/.#.", "###/..#", "##./.##"];
    let shapes = polysum::Shapes::from_drawings(drawings, polysum::Symmetry::OneSided).unwrap();
    let program = skipping(|o, _, _| shapes.orientations().iter().any(|s| s.cells() == o.cells()));
    diagnose(program).says("mirror images").misses("SSLLLL").all(|report| report.starts < 200);
}

#[test]
fn a_search_that_keeps_its_marks_is_not_blamed_for_mirror_images() {
    let search = Search { keeps_marks: true, ..Search::default() };
    diagnose(|grid| search.best(grid)).says("visited marks").never_says("mirror");
}

#[test]
fn a_mistyped_orientation_is_missed_though_equal_cells_hide_it() {
    let others = skipping(|o, _, _| o.shape() != "O");
    let program = |grid: &Grid| others(grid).max(best_of(grid, &[[0, 0], [0, 1], [1, 1], [1, 1]]));
    diagnose(program).says("never finds 1 of").misses("O");
}

#[test]
fn a_program_that_adds_too_few_cells_finds_no_shape() {
    diagnose(|grid| best_of(grid, &[[0, 0], [0, 1], [0, 2]])).says("no shape at all");
}

#[test]
fn an_orientation_that_is_found_elsewhere_is_lost_but_not_missed() {
    let program = skipping(|o, [top, _], _| o.shape() != "L" || top > 0);
    diagnose(program).says("8 of the 19 orientations (L) only at the top edge").misses("");
}

#[test]
fn losses_that_all_touch_an_edge_are_placed_there_though_some_are_found() {
    // A search that may start in the first row or column, but never step there.
    let program = skipping(|o, [top, left], _| {
        o.cells().iter().filter(|[row, column]| top + row == 0 || left + column == 0).count() < 2
    });
    diagnose(program).says("only at the top and left edges, in ").says("tried there").misses("");
}

#[test]
fn losses_all_over_the_grid_are_blamed_on_no_edge() {
    diagnose(skipping(|_, [top, left], _| (top + left) % 2 == 0)).never_says("edge");
}

#[test]
fn a_search_that_adds_nothing_leaves_the_shapes_with_code_of_their_own() {
    for kept in ["T", "TO"] {
        diagnose(skipping(|o, _, _| kept.contains(o.shape()))).says("sum is not stored");
    }
    diagnose(skipping(|o, _, _| o.shape() != "I")).never_says("sum is not stored");
}

#[test]
fn cells_that_are_joined_as_text_are_named() {
    for start in ["", "0"] {
        let program = |grid: &Grid| {
            let cells = PROBLEM.cells_of(PROBLEM.best_placement(grid).unwrap());
            cells.iter().fold(start.to_owned(), |text, &cell| text + &grid[cell].to_string())
        };
        diagnose(program).says("joined as text").never_says("larger").misses("");
    }
}

#[test]
fn one_lost_corner_is_named() {
    let program = skipping(|o, corner, grid| o.shape() != "O" || corner != [0, grid.size[1] - 2]);
    diagnose(program).says("(O) only in the top right corner").misses("");
}

#[test]
fn loops_that_stop_short_lose_two_edges() {
    let program = skipping(|o, [top, left], &Grid { size: [rows, columns], .. }| {
        top + o.height() < rows && left + o.width() < columns
    });
    diagnose(program).says("only at the bottom and right edges").misses("");
}

#[test]
fn swapped_rows_and_columns_are_named() {
    let program = skipping(|o, [top, left], &Grid { size: [rows, columns], .. }| {
        top + o.height() <= columns && left + o.width() <= rows
    });
    diagnose(program).says("never on square ones").misses("");
}

#[test]
fn a_bound_that_is_too_low_by_one_depends_on_the_values() {
    let search = Search { slack: 1, ..Search::default() };
    diagnose(|grid| search.best(grid)).says("depends on the values. Look for pruning").misses("");
}

#[test]
fn sums_that_are_compared_as_text_are_not_blamed_on_pruning() {
    let program = |grid: &Grid| PROBLEM.placements(grid).map(|(_, sum)| sum.to_string()).max();
    diagnose(|grid| program(grid).unwrap()).says("as strings").never_says("prun").misses("");
}

#[test]
fn a_narrow_type_misses_no_orientation() {
    let program = |grid: &Grid| right(&Grid::from_fn(grid.size, |cell| grid[cell] % 256));
    diagnose(program).says("number type").misses("");
}

#[test]
fn an_answer_that_never_changes_is_named() {
    diagnose(|_| 0).says("It printed 0 for all").misses("");
}

#[test]
fn a_shortcut_around_the_largest_cells_fails_past_some_size() {
    let program = |grid: &Grid| {
        let mut values = grid.values.clone();
        values.sort_unstable_by(|a, b| b.cmp(a));
        let least = *values.get(300).unwrap_or(&0);
        let large = |cells: Vec<Cell>| cells.iter().any(|&cell| grid[cell] >= least);
        let tried = PROBLEM.placements(grid).filter(|&(p, _)| large(PROBLEM.cells_of(p)));
        tried.map(|(_, sum)| sum).max().unwrap()
    };
    diagnose(program).says("small cases that ran").says("such as the largest").misses("");
}

#[test]
fn the_cells_of_a_surplus_are_told_apart() {
    let kinds: [(&[Cell], _); 4] = [
        (&[[0, 0], [0, 0], [0, 1], [0, 1]], "more than once"),
        (&[[0, 0], [0, 1], [0, 2], [1, 0], [1, 2]], "no shape has 5 cells"),
        (&[[0, 0], [1, 1], [2, 2], [3, 3]], "only at a corner"),
        (&[[0, 0], [0, 1], [2, 0], [2, 1]], "which are apart. If"),
    ];
    for (cells, words) in kinds {
        diagnose(|grid| right(grid).max(best_of(grid, cells))).says(words).misses("");
    }
}

#[test]
fn a_row_that_runs_into_the_next_wraps_around() {
    let flat = |grid: &Grid| grid.values.windows(4).map(|run| run.iter().sum::<i64>()).max();
    diagnose(|grid| flat(grid).unwrap().max(right(grid))).says("wrapped around").misses("");
}

#[test]
fn an_index_that_wraps_only_in_a_full_array_fails_past_some_size() {
    // An S with its lower left cell at column -1, in an array that is as wide as the widest grid.
    let program = |grid: &Grid| {
        let [rows, columns] = grid.size;
        let before = |row| if columns == PROBLEM.max_side { grid[[row, columns - 1]] } else { 0 };
        let s = |row| grid[[row, 0]] + grid[[row, 1]] + grid[[row + 1, 0]] + before(row);
        (0..rows - 1).map(s).fold(right(grid), i64::max)
    };
    diagnose(program).says("60 columns").says("an index outside the grid");
}

#[test]
fn a_shape_that_crosses_a_spare_column_is_seen_at_both_edges() {
    // A T whose other two cells fall in the one spare column.
    let program = |grid: &Grid| {
        let [rows, columns] = grid.size;
        let t = |row| grid[[row, columns - 1]] + grid[[row + 1, 0]];
        (0..rows - 1).filter(|_| columns == PROBLEM.max_side).map(t).fold(right(grid), i64::max)
    };
    diagnose(program).says(",0], which lie at opposite edges").never_says("2 cells");
}

#[test]
fn a_right_program_hears_once_that_it_has_found_every_orientation() {
    let heard = |program: &(dyn Fn(&Grid) -> i64 + Sync)| {
        let count = AtomicUsize::new(0);
        let progress = &|step| {
            let is_news = matches!(step, Progress::Screened { samples: true, orientations: 19 });
            count.fetch_add(is_news.into(), Relaxed);
        };
        let run = &|grid: &_, _| Ok(Trial::new(printing(&program(grid)), right(grid), LIMITS));
        let inquiry = Inquiry { problem: &PROBLEM, run, workers: 1, progress };
        inquiry.conduct(cases::all(&PROBLEM, 1)).unwrap();
        count.into_inner()
    };
    assert_eq!([heard(&right), heard(&skipping(|o, _, _| o.shape() != "O"))], [1, 0]);
}

#[test]
fn a_best_sum_that_starts_too_high_is_named() {
    diagnose(|grid| right(grid).max(5)).says("start at").misses("");
}

#[test]
fn output_that_is_not_one_integer_misses_no_orientation() {
    diagnose(|grid| format!("best: {}", right(grid))).says("more than the number").misses("");
    diagnose(|grid| format!("{}.0", right(grid))).says("plain integer").misses("");
    diagnose(|_| "").says("printed nothing").misses("");
    diagnose(|_| "NaN").says("not one integer").misses("");
}

#[test]
fn an_erratic_program_is_blamed_for_nothing_else() {
    let count = AtomicUsize::new(0);
    let program = |grid: &Grid| right(grid) - i64::from(count.fetch_add(1, Relaxed) % 3 == 2);
    diagnose(program).says("It is erratic").never_says("loses").misses("");
}

#[test]
fn a_program_that_always_crashes_is_told_in_few_starts() {
    diagnose_runs(|_| crashing("")).says("It ended with exit").all(|report| report.starts <= 30);
}

#[test]
fn a_right_answer_must_come_with_status_0() {
    let program =
        |grid: &Grid| Execution { stdout: right(grid).to_string().into(), ..crashing("") };
    diagnose_runs(program).says("must exit with status 0");
}

#[test]
fn crashes_on_tall_grids_alone_are_named() {
    let is_tall = |grid: &Grid| grid.size[0] > grid.size[1];
    let program = |grid: &Grid| if is_tall(grid) { crashing("") } else { printing(&right(grid)) };
    diagnose_runs(program).says("crashes only on tall grids");
}

#[test]
fn failures_of_another_kind_are_counted_apart() {
    let program = |grid: &Grid| match grid.size {
        [5, 5] => crashing(""),
        [4, 10] => printing(&0),
        _ => printing(&right(grid)),
    };
    diagnose_runs(program).says("It also gave a wrong answer on 1 of the cases that ran");
}

#[test]
fn a_missing_file_is_named_in_each_runtimes_words() {
    for stderr in [
        "FileNotFoundError: [Errno 2] No such file or directory: 'in put.txt'\n",
        "Error: ENOENT: no such file or directory, open 'in put.txt'\n",
        "java.io.FileNotFoundException: in put.txt (No such file or directory)\n",
        "java.nio.file.NoSuchFileException: in put.txt\n",
        "panic: open in put.txt: no such file or directory\n",
    ] {
        diagnose_runs(|_| crashing(stderr)).says("It opens the file in put.txt, which");
    }
}

#[test]
fn only_a_trace_that_repeats_is_called_recursion() {
    let trace = |calls: &str| format!("RangeError: Maximum call stack size exceeded\n{calls}");
    diagnose_runs(|_| crashing(&trace(&"  at dfs (a.js:3:5)\n".repeat(10)))).says("recursion");
    let spread = trace("  at Object.<anonymous> (a.js:7:18)\n  at Module._compile (node:1:2)\n");
    diagnose_runs(|_| crashing(&spread)).says("many arguments").never_says("recursion");
}

#[test]
fn only_a_small_grid_makes_a_timeout_an_endless_loop() {
    let time = Duration::from_secs(7);
    let hang = || Execution { end: End::TimedOut, time, cpu_time: time, ..printing(&"") };
    diagnose_runs(|_| hang()).says("stopped after 7.0 s on this 5×5").says("never ends");
    let slow = |grid: &Grid| if grid.values.len() > 3000 { hang() } else { printing(&right(grid)) };
    diagnose_runs(slow).never_says("so small").says("done again for each cell");
}

#[test]
fn a_heap_that_runs_out_is_a_matter_of_memory() {
    diagnose_runs(|_| crashing("java.lang.OutOfMemoryError: Java heap space")).says("heap ran out");
}

#[test]
fn a_wrong_answer_on_a_small_grid_comes_before_a_time_limit() {
    let (others, hang) =
        (skipping(|o, corner, _| o.shape() != "O" || corner != [0, 0]), End::TimedOut);
    let program = |grid: &Grid| match grid.values.len() {
        ..=300 => printing(&others(grid)),
        _ => Execution { end: hang, ..printing(&"") },
    };
    diagnose_runs(program).says("top left corner").never_says("cut off");
}
