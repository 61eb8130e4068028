//! A solution to Baekjoon 14500 that makes the mistake named by its first argument.

use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, io, thread};

/// Bit `4 * row + column` of each mask is a cell. The first four are the T.
const MASKS: [u16; 19] = [
    0x27, 0x72, 0x131, 0x232, 0xf, 0x17, 0x33, 0x36, 0x47, 0x63, 0x71, 0x74, 0x113, 0x132, 0x223,
    0x231, 0x311, 0x322, 0x1111,
];

fn main() {
    let fault = env::args().nth(1).unwrap_or_default();
    match &*fault {
        "hang" => hang(),
        "escape" | "escape-and-hang" => escape(),
        "flood" => loop {
            println!("\x1b[2J{:1000}", "");
        },
        "chatter" => eprintln!("{}", "0".repeat(300_000)),
        "grow" => loop {
            std::hint::black_box(vec![1_u8; 1 << 20].leak());
        },
        _ => {}
    }
    if fault == "escape-and-hang" {
        hang();
    }

    let text = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mut rows, columns, grid) = (numbers[0], numbers[1], &numbers[2..]);
    match &*fault {
        "hold" => drop(std::hint::black_box(vec![1_u8; 64 << 20])),
        "small-array" => rows = rows.min(37),
        "slow" => thread::sleep(Duration::from_millis(1400)),
        "waits" => thread::sleep(Duration::from_millis(600)),
        "crash" if rows > columns => panic!("\x07no such row"),
        _ => {}
    }

    let at = |row, column| (row < rows && column < columns).then(|| grid[row * columns + column]);
    let sum = |mask: u16, cell: usize| -> Option<usize> {
        let bits = (0..16).filter(|bit| mask >> bit & 1 == 1);
        bits.map(|bit| at(cell / columns + bit / 4, cell % columns + bit % 4)).sum()
    };
    let masks = &MASKS[if fault == "no-t" { 4 } else { 0 }..];
    let sums = (0..grid.len()).flat_map(|cell| masks.iter().filter_map(move |&m| sum(m, cell)));
    // A T that runs off a row of 120 cells, over one spare cell and into the next row.
    let wraps = (1..rows).filter(|_| fault == "spare-column" && columns == 120);
    let wraps = wraps.map(|row| grid[row * columns - 1] + grid[row * columns]);
    println!(" {} \r\n", sums.chain(wraps).max().unwrap());
}

/// Leaves a child that holds the pipes open, outside the process group.
fn escape() {
    let mut child = Command::new(env::current_exe().unwrap());
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    note(child.arg("hang").spawn().unwrap().id());
}

fn hang() {
    note(process::id());
    thread::sleep(Duration::from_secs(60));
}

/// Records a process that must not outlive the judge, in the folder that `PIDS` names.
fn note(id: u32) {
    if let Ok(folder) = env::var("PIDS") {
        fs::write(format!("{folder}/{id}"), "").unwrap();
    }
}
