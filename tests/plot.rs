//! `--plot`

use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::support::{refusal, succeed};

const SAMPLE: &str = include_str!("../examples/sample.txt");

type Colour = [u8; 3];
const LOWEST: Colour = [0x44, 0x01, 0x54];
const HIGHEST: Colour = [0xfd, 0xe7, 0x25];
const HOLE: Colour = [205; 3];
const WHITE: Colour = [255; 3];

/// The rows of pixels in the plot of a grid.
fn plot(args: &[&str], grid: &str) -> Vec<Vec<Colour>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.png");
    succeed(&[args, &["--plot", path.to_str().unwrap()]].concat(), grid);
    pixels(&path)
}

pub fn pixels(path: &Path) -> Vec<Vec<Colour>> {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    bytes.chunks(frame.line_size).map(|row| row.as_chunks().0.to_vec()).collect()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn cells_get_their_colours_and_only_the_placement_an_outline() {
    let pixels = plot(&["--shape", "#"], "1 NaN 1 9 1\n");
    // This line of pixels passes below the cells' values, and on into the legend.
    let mut line = pixels[180].clone();
    line.retain(|colour| [LOWEST, HIGHEST, HOLE, WHITE].contains(colour));
    line.dedup();
    assert_eq!(line, [WHITE, LOWEST, HOLE, LOWEST, WHITE, HIGHEST, WHITE, LOWEST, WHITE]);
}

#[test]
fn a_town_of_one_cell_shows_on_a_grid_with_many_cells_to_a_pixel() {
    let mut cells = vec!["0"; 6000];
    (cells[1000], cells[2000], cells[3000], cells[4000]) = ("1", "30", "900", "5000");
    let pixels = plot(&["--shape", "#", "--min", "--header", "none"], &cells.join(" "));
    let line = &pixels[55][..1500];
    assert_eq!(line.iter().filter(|&&colour| colour == HIGHEST).count(), 3);
    assert!(line.iter().filter(|&&colour| colour == [0; 3]).count() > 1300);
}

#[test]
fn long_thin_and_extreme_grids_fit_in_2048_pixels() {
    let grids = ["7 7 7\n".repeat(9000), "7 8 ".repeat(4500), "-1e307 0 1.5e-300 1e307".into()];
    for grid in grids {
        let pixels = plot(&["--shape", "#", "--header", "none"], &grid);
        for side in [pixels.len(), pixels[0].len()] {
            assert!((200..=2048).contains(&side), "{side}");
        }
    }
}

#[test]
fn an_earlier_plot_is_replaced_unless_the_search_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.png");
    let args = ["--plot", path.to_str().unwrap()];
    refusal(&args, "1 2 x\n");
    assert!(names(folder.path()).is_empty());

    assert_eq!(succeed(&args, SAMPLE).0, "19\n");
    let first = fs::read(&path).unwrap();
    refusal(&args, "1 2 x\n");
    assert_eq!(fs::read(&path).unwrap(), first);
    succeed(&args, "1 9 3 4\n");
    assert_ne!(fs::read(&path).unwrap(), first);
    assert_eq!(names(folder.path()), ["plot.png"]);
}

#[test]
fn any_other_destination_is_refused_before_the_grid_is_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.png"), "my notes").unwrap();
    let refusals = [
        ("mine.png", "is not a PNG"),
        (".", "is not a PNG"),
        ("plot.svg", "has to end in .png"),
        ("absent/plot.png", "folder does not exist"),
    ];
    for (name, why) in refusals {
        let message = refusal(&["--plot", folder.path().join(name).to_str().unwrap()], "");
        assert!(message.contains(why), "{message}");
    }
    assert_eq!(names(folder.path()), ["mine.png"]);
    assert_eq!(fs::read(folder.path().join("mine.png")).unwrap(), b"my notes");
}
