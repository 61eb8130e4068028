//! Draws orientations side by side.

use polysum::Orientation;

use crate::escaped;

const LINE_WIDTH: usize = 80;
const GAP: &str = "   ";

/// Each shape under its name and count, and then the totals.
pub fn of_set(orientations: &[Orientation]) -> String {
    let shapes = orientations.chunk_by(|a, b| a.shape() == b.shape()).count();
    format!(
        "{}{}, {}\n",
        by_shape(orientations),
        counted(shapes, "shape"),
        counted(orientations.len(), "orientation")
    )
}

/// Each shape under its name and count, with a blank line after it.
pub fn by_shape(orientations: &[Orientation]) -> String {
    let mut lines = Vec::new();
    for shape in orientations.chunk_by(|a, b| a.shape() == b.shape()) {
        lines.push(format!(
            "{}: {}",
            escaped(shape[0].shape()),
            counted(shape.len(), "orientation")
        ));
        let widest = shape.iter().map(Orientation::width).max().unwrap_or(0);
        for shelf in shape.chunks(LINE_WIDTH / (GAP.len() + widest)) {
            let tallest = shelf.iter().map(Orientation::height).max().unwrap_or(0);
            lines.extend((0..tallest).map(|row| shelf_row(shelf, row)));
            lines.push(String::new());
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn shelf_row(shelf: &[Orientation], row: usize) -> String {
    let mut line = String::new();
    for orientation in shelf {
        line.push_str(GAP);
        line.extend((0..orientation.width()).map(|column| {
            match orientation.cells().contains(&[row, column]) {
                true => '#',
                false if row < orientation.height() => '.',
                false => ' ',
            }
        }));
    }
    line.trim_end().to_owned()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
