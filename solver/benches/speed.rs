//! Searching by method, set, cell type and size, listing placements, and reading by format.

use criterion::{BenchmarkId, Criterion, Throughput};
use polysum::{Cell, Method, PENTOMINOES, Search, Shapes, Symmetry, TETROMINOES};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    searching(&mut criterion);
    listing(&mut criterion);
    reading(&mut criterion);
    criterion.final_summary();
}

/// A square of cells from 1 to 1000.
fn random<T>(side: usize, convert: impl Fn(i16) -> T) -> Vec<T> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(14500), next).take(side * side);
    states.map(|state| convert(((state >> 33) % 1000) as i16 + 1)).collect()
}

fn time<T: Cell>(
    criterion: &mut Criterion,
    [group, name]: [&str; 2],
    search: &Search,
    cells: &[T],
) {
    let side = cells.len().isqrt();
    (criterion.benchmark_group(group).throughput(Throughput::Elements(cells.len() as u64)))
        .bench_function(BenchmarkId::new(name, side), |bencher| {
            bencher.iter(|| search.best(cells, side).unwrap());
        });
}

fn searching(criterion: &mut Criterion) {
    let (search, cells) = (TETROMINOES.search(), random(500, |cell| cell));
    for (name, method) in
        [("unrolled", Method::Unrolled), ("window", Method::Window), ("dfs", Method::Dfs)]
    {
        time(criterion, ["method", name], &search.clone().method(method), &cells);
    }

    for size in 3..=8 {
        time(
            criterion,
            ["set", &format!("{size} cells")],
            &Shapes::all(size).unwrap().search(),
            &cells,
        );
    }
    let parsed =
        Shapes::from_drawings(["####", "##/##", "###/.#.", ".##/##.", "###/#.."], Symmetry::Free);
    time(criterion, ["set", "4 cells, parsed"], &parsed.unwrap().search(), &cells);

    let plus = Shapes::from_drawings([".#./###/.#."], Symmetry::Free).unwrap();
    let both = TETROMINOES.union(&plus).unwrap();
    for (name, shapes) in [("tetrominoes", &TETROMINOES), ("plus", &plus), ("both", &both)] {
        time(criterion, ["union", name], &shapes.search(), &cells);
    }

    time(criterion, ["type", "u8"], &search, &random(500, |cell| cell as u8));
    time(criterion, ["type", "i16, minimum"], &search.clone().minimum(true), &cells);
    time(criterion, ["type", "i32"], &search, &random(500, |cell| i32::from(cell) << 12));
    time(criterion, ["type", "i64"], &search, &random(500, |cell| i64::from(cell) << 40));
    time(criterion, ["type", "f32"], &search, &random(500, f32::from));
    time(criterion, ["type", "f64"], &search, &random(500, f64::from));

    let cells = random(500, i32::from);
    time(criterion, ["type", "i32, nodata"], &search.clone().nodata(1), &cells);

    for side in [4, 16, 50, 500, 1581, 5000] {
        time(criterion, ["size", "i16"], &search, &random(side, |cell| cell));
    }
}

/// A game's turn on a 20×20 board, on which a cell of 1 is taken.
fn listing(criterion: &mut Criterion) {
    let (mut group, side) = (criterion.benchmark_group("game"), 20);
    let board = random(side, |cell| i32::from(cell % 10));
    let hand = || PENTOMINOES.filter(|orientation| orientation.shape() != "X").unwrap();
    group.bench_function("filter", |bencher| bencher.iter(hand));
    for (name, shapes) in [("all", &PENTOMINOES), ("filtered", &hand())] {
        let search = shapes.search().nodata(1);
        group.bench_function(BenchmarkId::new("best", name), |bencher| {
            bencher.iter(|| search.best(&board, side).unwrap());
        });
        group.bench_function(BenchmarkId::new("placements", name), |bencher| {
            let sums = || search.placements(&board, side).unwrap().map(|placement| placement.sum());
            bencher.iter(|| sums().max());
        });
    }
    group.bench_function("plain loop", |bencher| bencher.iter(|| plain_loop(&board, side)));
}

/// What a game's programmer would write without the library.
fn plain_loop(board: &[i32], side: usize) -> Option<i32> {
    let mut best = None;
    for orientation in PENTOMINOES.orientations() {
        for top in 0..=side - orientation.height() {
            for left in 0..=side - orientation.width() {
                let cells = orientation
                    .cells()
                    .iter()
                    .map(|[row, column]| board[(top + row) * side + left + column]);
                best = best.max(cells.map(|cell| (cell != 1).then_some(cell)).sum());
            }
        }
    }
    best
}

fn reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    for side in [500, 1581] {
        let text = |spell: fn(i16) -> String, separator: &str, line_end: &str| {
            let rows: Vec<_> =
                random(side, spell).chunks(side).map(|row| row.join(separator)).collect();
            rows.join(line_end)
        };
        let header =
            format!("{{'descr': '<i2', 'fortran_order': False, 'shape': ({side}, {side})}}");
        let start =
            [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header.as_bytes()].concat();
        let inputs = [
            ("spaces", text(|cell| cell.to_string(), " ", "\n").into_bytes()),
            ("signed csv", text(|cell| (cell - 500).to_string(), ",", "\r\n").into_bytes()),
            (
                "long integers",
                text(|cell| (i32::from(cell) << 12).to_string(), " ", "\n").into_bytes(),
            ),
            (
                "decimals",
                text(|cell| format!("{:.2}", f64::from(cell) * 0.37), ",", "\n").into_bytes(),
            ),
            ("json", format!("[[{}]]", text(|cell| cell.to_string(), ",", "],[")).into_bytes()),
            ("npy", [start, random(side, i16::to_le_bytes).concat()].concat()),
        ];
        for (name, bytes) in inputs {
            group.throughput(Throughput::Bytes(bytes.len() as u64));
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter(|| TETROMINOES.search().read(&bytes[..]).unwrap());
            });
        }
    }
}
