//! Draws orientations side by side.

use polysum::Orientation;
use polysum_grid::error::counted;

use crate::{LINE_WIDTH, escaped};

const GAP: &str = "   ";

/// Each shape under its name and count, and then the totals.
pub fn of_set(orientations: &[Orientation]) -> String {
    let shapes = shapes_of(orientations).len();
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
    for shape in shapes_of(orientations) {
        lines.push(format!(
            "{}: {}",
            escaped(shape[0].shape()),
            counted(shape.len(), "orientation")
        ));
        let longest = shape[0].height().max(shape[0].width());
        if GAP.len() + longest > LINE_WIDTH {
            lines.extend(shape.iter().map(in_words).chain([String::new()]));
            continue;
        }
        let widest = shape.iter().map(Orientation::width).max().unwrap_or(0);
        for shelf in shape.chunks(LINE_WIDTH / (GAP.len() + widest)) {
            let tallest = shelf.iter().map(Orientation::height).max().unwrap_or(0);
            lines.extend((0..tallest).map(|row| shelf_row(shelf, row)));
            lines.push(String::new());
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The orientations of each shape. In a union, they need not follow one another.
fn shapes_of(orientations: &[Orientation]) -> Vec<Vec<Orientation>> {
    let mut shapes: Vec<Vec<Orientation>> = Vec::new();
    for orientation in orientations {
        match shapes.iter_mut().rfind(|shape| shape[0].is_same_shape(orientation)) {
            Some(shape) => shape.push(orientation.clone()),
            None => shapes.push(vec![orientation.clone()]),
        }
    }
    shapes
}

fn in_words(orientation: &Orientation) -> String {
    let (cells, height, width) =
        (orientation.cells().len(), orientation.height(), orientation.width());
    format!("{GAP}{cells} cells in a {height}×{width} box, too large to draw")
}

/// One line of the orientations that stand side by side.
fn shelf_row(shelf: &[Orientation], row: usize) -> String {
    let mut line = String::new();
    for orientation in shelf {
        let gap = if row < orientation.height() { '.' } else { ' ' };
        let covers = |column| orientation.cells().binary_search(&[row, column]).is_ok();
        line.push_str(GAP);
        line.extend((0..orientation.width()).map(|column| if covers(column) { '#' } else { gap }));
    }
    line.trim_end().to_owned()
}
