//! Reads a drawing of `#` and `.` into a [`Polyomino`], or says what is wrong with it.

use std::fmt;

use crate::polyomino::{Polyomino, neighbours};
use crate::{MAX_CELLS, MAX_SPAN};

impl Polyomino {
    /// Reads a drawing, one string to a row. Empty margins make no difference.
    ///
    /// # Errors
    ///
    /// If the drawing is not one connected shape within the limits.
    pub fn draw(rows: &[impl AsRef<str>]) -> Result<Self, DrawingError> {
        let marked = marked_cells(rows)?;
        let span = |axis: usize| {
            let along = marked.iter().map(|cell| cell[axis]);
            along.clone().min().zip(along.max()).map(|(first, last)| (first, last - first + 1))
        };
        let Some(((top, height), (left, width))) = span(0).zip(span(1)) else {
            return Err(DrawingError { row: None, fault: Fault::Empty });
        };
        if height.max(width) > MAX_SPAN {
            return Err(DrawingError { row: None, fault: Fault::TooLong { height, width } });
        }
        let cells: Vec<_> =
            marked.iter().map(|[row, column]| [(row - top) as i8, (column - left) as i8]).collect();
        match first_stranded(&cells) {
            Some([row, _]) => {
                Err(DrawingError { row: Some(top + row as usize), fault: Fault::Disconnected })
            }
            None => Ok(Self::new(cells)),
        }
    }
}

fn marked_cells(rows: &[impl AsRef<str>]) -> Result<Vec<[usize; 2]>, DrawingError> {
    let mut cells = Vec::new();
    for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
        let refuse = |fault| Err(DrawingError { row: Some(row), fault });
        for (column, mark) in text.chars().enumerate() {
            match mark {
                '#' if cells.len() == MAX_CELLS => return refuse(Fault::TooManyCells),
                '#' => cells.push([row, column]),
                '.' => {}
                stray => return refuse(Fault::Stray(stray)),
            }
        }
        let (found, expected) = (text.len(), rows[0].as_ref().len());
        if found != expected {
            return refuse(Fault::Ragged { found, expected });
        }
    }
    Ok(cells)
}

/// The first cell that cannot be reached from the first of all.
fn first_stranded(cells: &[[i8; 2]]) -> Option<[i8; 2]> {
    let mut stranded = cells[1..].to_vec();
    let mut frontier = vec![cells[0]];
    while let Some(cell) = frontier.pop() {
        frontier.extend(stranded.extract_if(.., |other| neighbours(cell).contains(other)));
    }
    stranded.first().copied()
}

/// Why a drawing is not a shape.
#[derive(Debug)]
pub struct DrawingError {
    /// The row to point at, counted from 0, unless the whole drawing is at fault.
    pub row: Option<usize>,
    fault: Fault,
}

#[derive(Debug)]
enum Fault {
    Stray(char),
    Ragged { found: usize, expected: usize },
    Empty,
    Disconnected,
    TooManyCells,
    TooLong { height: usize, width: usize },
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Stray(mark) => write!(f, "stray {mark:?}; draw a cell as `#` and a gap as `.`"),
            Fault::Ragged { found, expected } => {
                write!(
                    f,
                    "this row is {found} wide, but the first is {expected}; fill gaps with `.`"
                )
            }
            Fault::Empty => write!(f, "this drawing is empty; draw each cell as `#`"),
            Fault::Disconnected => {
                write!(f, "this shape is in pieces; join its cells edge to edge")
            }
            Fault::TooManyCells => {
                write!(f, "this shape has more than {MAX_CELLS} cells, the limit")
            }
            Fault::TooLong { height, width } => {
                write!(
                    f,
                    "this shape spans {height}×{width}, but the limit is {MAX_SPAN}×{MAX_SPAN}"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_make_no_difference() {
        let padded = Polyomino::draw(&["....", "..##", "..#."]).unwrap();
        assert_eq!(padded.cells(), [[0, 0], [0, 1], [1, 0]]);
        for margin in 0..300 {
            let far = ".".repeat(margin) + "###";
            assert_eq!(Polyomino::draw(&[far]).unwrap().to_string(), "###");
            let low = [vec!["."; margin], vec!["#"; 3]].concat();
            assert_eq!(Polyomino::draw(&low).unwrap().to_string(), "#\n#\n#");
        }
    }

    #[test]
    fn the_limits_themselves_are_allowed() {
        assert_eq!(Polyomino::draw(&["################"; 4]).unwrap().cells().len(), 64);
        assert_eq!(Polyomino::draw(&["#"; 16]).unwrap().cells().len(), 16);
    }

    #[test]
    fn each_mistake_names_its_row_and_cause() {
        let mistakes: [(&[&str], _, _); 8] = [
            (&["##", "#x"], Some(1), "stray 'x'"),
            (&["###", "#"], Some(1), "1 wide, but the first is 3"),
            (&[], None, "empty"),
            (&["..", ".."], None, "empty"),
            (&["..", "..", "#.", ".#"], Some(3), "in pieces"),
            (&["#############"; 5], Some(4), "more than 64 cells"),
            (&["#"; 17], None, "17×1"),
            (&["..#################"], None, "1×17"),
        ];
        for (rows, row, words) in mistakes {
            let error = Polyomino::draw(rows).unwrap_err();
            assert_eq!(error.row, row, "{rows:?}");
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
