//! A grid, dressed at random as pandas, R and spreadsheets write them, is read rightly or with one
//! refusal, whose offers all work and whose first offer is right.

use fastrand::Rng;
use proptest::prelude::*;

use super::support::{Found, Grid, Reading, config, offers, within};
use crate::{Decimal, Settings};
use polysum_grid::Value;

/// A table's fields, and the cells among them in hundredths.
struct Table {
    fields: Vec<Vec<String>>,
    cells: Vec<Vec<Option<i64>>>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The cells alone. Those at the corners are never holes, which would pass for empty corners.
fn bare_table(rng: &mut Rng, mark: &str, hole: &str) -> Table {
    let (rows, width, has_decimals) = (2 * rng.usize(2..8), 2 * rng.usize(2..6), rng.bool());
    let mut cell = |row: usize, column: usize| {
        let is_hole =
            !row.is_multiple_of(rows - 1) && !column.is_multiple_of(width - 1) && rng.u8(..10) == 0;
        (!is_hole)
            .then(|| if has_decimals { rng.i64(-900..90_000) } else { 100 * rng.i64(2..1700) })
    };
    let cells: Vec<Vec<_>> =
        (0..rows).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect();
    let spell = |cell: &Option<i64>| {
        cell.map_or(hole.into(), |cell| (cell as f64 / 100.0).to_string().replace('.', mark))
    };
    Table { fields: cells.iter().map(|row| row.iter().map(spell).collect()).collect(), cells }
}

/// One or two levels of labels for so many rows or columns, from the outermost inwards.
fn labels(rng: &mut Rng, count: usize, mark: &str) -> Vec<Vec<String>> {
    let level = |label: &dyn Fn(usize) -> String| (0..count).map(label).collect::<Vec<_>>();
    let outer = level(&|index| format!("site{}", index / 2));
    match rng.u8(..11) {
        0 => vec![level(&|index| index.to_string())],
        1 => vec![level(&|index| (10 * index + 5).to_string())],
        2 => vec![level(&|index| (1931 + index * (index + 1) / 2).to_string())],
        3 => vec![level(&|index| format!("{:.3}", 48.0 - index as f64 / 12.0).replace('.', mark))],
        4 => vec![level(&|index| format!("2020-{:02}", index + 1))],
        5 => vec![
            outer,
            level(&|index| pick(&mut Rng::with_seed(index as u64), &["x", "y", "z"]).into()),
        ],
        6 => vec![outer, level(&|index| (1931 + index % 2).to_string())],
        7 => vec![outer, level(&|index| (10 + 15 * (index % 2)).to_string())],
        _ => vec![level(&|index| format!("name{index}"))],
    }
}

/// Adds labels, and perhaps totals and remarks, and may then put the columns in reverse order.
fn add_labels(rng: &mut Rng, table: &mut Table, mark: &str, corner: &str) {
    let (rows, width) = (table.cells.len(), table.cells[0].len());
    let (across, down) = (labels(rng, width, mark), labels(rng, rows, mark));
    let (has_total_column, has_total_row, has_remarks) =
        (rng.u8(..4) == 0, rng.u8(..4) == 0, rng.u8(..4) == 0);
    let row = |labels: Vec<String>, cells: Vec<String>, total: &str, remark: &str| {
        let extras = [has_total_column.then(|| total.into()), has_remarks.then(|| remark.into())];
        labels.into_iter().chain(cells).chain(extras.into_iter().flatten()).collect::<Vec<String>>()
    };
    let mut fields = Vec::new();
    for (level, names) in across.into_iter().enumerate() {
        let [total, remark] =
            if level > 0 && corner.is_empty() { ["", ""] } else { ["Total", "remark"] };
        fields.push(row(vec![corner.into(); down.len()], names, total, remark));
    }
    for (index, cells) in std::mem::take(&mut table.fields).into_iter().enumerate() {
        let labels = down.iter().map(|level| level[index].clone()).collect();
        fields.push(row(
            labels,
            cells,
            &rng.u32(9000..99_999).to_string(),
            pick(rng, &["ok", "wet", "dry"]),
        ));
    }
    if has_total_row {
        fields.push(row(
            vec!["Total".into(); down.len()],
            vec!["99999".into(); width],
            "99999",
            "Total",
        ));
    }
    if !corner.is_empty() && rng.u8(..4) == 0 {
        for row in &mut fields {
            row.reverse();
        }
        for row in &mut table.cells {
            row.reverse();
        }
    }
    table.fields = fields;
}

/// The text of a table, and its cells.
fn dressed(seed: u64) -> (String, Vec<Vec<Option<i64>>>) {
    let rng = &mut Rng::with_seed(seed);
    let (separator, mark) =
        pick(rng, &[(",", "."), (",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")]);
    let is_spaced = separator == " ";
    let hole =
        pick(rng, &["", "NA", "NaN", "missing", "--", "-1.#IND", "#N/A"][usize::from(is_spaced)..]);
    let mut table = bare_table(rng, mark, hole);
    if rng.u8(..5) > 0 {
        let corner = pick(rng, &["", "plot"][usize::from(is_spaced)..]);
        add_labels(rng, &mut table, mark, corner);
    }
    let padding =
        if is_spaced { String::new() } else { separator.repeat(table.fields[0].len() - 1) };
    let mut lines: Vec<_> = table.fields.iter().map(|row| row.join(separator)).collect();
    if rng.u8(..4) == 0 {
        lines.insert(rng.usize(..=lines.len()), "# \"measured".into());
        lines.push("# again\"".into());
    }
    if rng.u8(..4) == 0 {
        let footer = pick(rng, &["Source: the survey of 2020", "Provisional", "See note 3 below"]);
        lines.extend([String::new(), footer.into()].into_iter().skip(rng.usize(..2)));
    }
    match rng.u8(..6) {
        0 => _ = lines.splice(..0, ["Rainfall".into(), String::new()]),
        1 => _ = lines.splice(..0, [format!("Rainfall{padding}"), padding]),
        _ => {}
    }
    (lines.join(pick(rng, &["\n", "\r\n"])) + pick(rng, &["", "\n", "\n\n"]), table.cells)
}

/// Reads text. If it is refused, follows every offer, and returns what the first one gives.
fn read_or_ask(text: &str, reading: &Reading) -> Result<Found, String> {
    // Labels such as `48,000` raise a question of their own.
    let marks = [("47,917", Decimal::Comma), ("47.917", Decimal::Point)];
    let decimal = marks.iter().find(|it| text.contains(it.0)).map(|it| it.1);
    let with = |settings| Reading { settings: Settings { decimal, ..settings }, ..reading.clone() };
    with(reading.settings.clone()).read_covered(text).or_else(|refusal| {
        let follow = |range| {
            with(within(range).settings).read(text).map_err(|error| format!("{refusal}\n{error}"))
        };
        let found: Vec<_> = offers(&refusal).into_iter().map(follow).collect::<Result<_, _>>()?;
        found.into_iter().next().ok_or(refusal)
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn a_dressed_grid_is_read_rightly_or_the_first_offer_is_right(seed: u64, chunk_bytes in 1..900_usize) {
        let (text, cells) = dressed(seed);
        let reading = Reading { chunk_bytes: Some(chunk_bytes), ..Reading::default() };
        let found = read_or_ask(&text, &reading).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        let hundredths = |cell: &Option<Value>| cell.map(|cell| (cell.to_f64() * 100.0).round() as i64);
        let found_cells: Vec<Vec<_>> = found.cells.iter().map(|row| row.iter().map(hundredths).collect()).collect();
        prop_assert!(found_cells == cells, "{:?}\n{}", found.summary, text);
    }
}

#[test]
fn at_most_one_plain_grid_in_a_hundred_is_questioned() {
    let rng = &mut Rng::with_seed(14500);
    let mut questioned = 0;
    for _ in 0..2000 {
        let (rows, width, highest) = (rng.usize(2..10), rng.usize(4..10), pick(rng, &[3, 9, 1000]));
        let grid = Grid::random(rows, width, (1, highest), rng.u64(..));
        let text =
            grid.lines(pick(rng, &[",", ";", "\t", " "]), "", |cell| cell.to_string()).join("\n");
        let found = Reading::default().read_covered(&text).unwrap_or_else(|question| {
            assert_eq!(offers(&question).last(), Some(&"A1"), "{question}");
            questioned += 1;
            within("A1").read(&text).unwrap()
        });
        assert_eq!((found.cells, found.summary.notes), (grid.values(), vec![]), "{text}");
    }
    assert!(questioned <= 20, "{questioned}");
}
