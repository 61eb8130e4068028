//! Reads a drawing, or a formula such as `disc:25`, into a [`Polyomino`], or says what is wrong.

use std::fmt;

use crate::stencil::Stencil;
use crate::{MAX_LARGE_SPAN, Polyomino};

const MAX_RADIUS: usize = (MAX_LARGE_SPAN - 1) / 2;

impl Polyomino {
    /// Reads a shape from one line: a drawing with `/` between its rows, `rect:RxC` or `disc:R`.
    ///
    /// # Errors
    ///
    /// If the line is none of these, or not one connected shape within the limits.
    pub fn parse(line: &str) -> Result<Self, DrawingError> {
        let shape = if let Some(size) = line.strip_prefix("rect:") {
            Self::rectangle(size).ok_or(Fault::Rectangle)
        } else if let Some(radius) = line.strip_prefix("disc:") {
            Self::disc(radius).ok_or(Fault::Disc)
        } else if line.starts_with(char::is_alphabetic) && !line.contains(['#', '/']) {
            Err(Fault::Unknown)
        } else if line.contains('\n') || line.contains('/') && line.split('/').any(str::is_empty) {
            Err(Fault::Slashes)
        } else {
            return Self::draw(&line.split('/').collect::<Vec<_>>());
        };
        shape.map_err(|fault| DrawingError { row: None, fault })
    }

    /// Reads a drawing, one string to a row. Empty margins make no difference.
    ///
    /// # Errors
    ///
    /// If the drawing is not one connected shape within the limits.
    pub fn draw(rows: &[impl AsRef<str>]) -> Result<Self, DrawingError> {
        let ([top, left], [height, width]) = bounds(rows)?;
        if height.max(width) > MAX_LARGE_SPAN {
            return Err(DrawingError { row: None, fault: Fault::TooLong { height, width } });
        }
        let cells = rows[top..][..height].iter().zip(0..).flat_map(|(text, row)| {
            let marks = text.as_ref()[left..][..width].bytes().zip(0..);
            marks.filter_map(move |(mark, column)| (mark == b'#').then_some([row, column]))
        });
        match Stencil::of(cells.clone()).first_stranded() {
            Some([row, _]) => {
                Err(DrawingError { row: Some(top + row as usize), fault: Fault::Disconnected })
            }
            None => Ok(Self::new(cells)),
        }
    }

    /// Takes a shape's cells as `[row, column]`, in any order and anywhere.
    ///
    /// # Errors
    ///
    /// If they are not distinct, or not one connected shape within the limits.
    pub fn from_cells(cells: &[[usize; 2]]) -> Result<Self, DrawingError> {
        let refuse = |fault| Err(DrawingError { row: None, fault });
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
        let [Some(top), Some(left)] = [0, 1].map(|axis| along(axis).min()) else {
            return refuse(Fault::NoCells);
        };
        let [height, width] = [(0, top), (1, left)]
            .map(|(axis, first)| (along(axis).fold(first, usize::max) - first).saturating_add(1));
        if height.max(width) > MAX_LARGE_SPAN {
            return refuse(Fault::TooLong { height, width });
        }
        let moved = cells.iter().map(|[row, column]| [(row - top) as i16, (column - left) as i16]);
        match Self::new(moved.clone()) {
            shape if shape.cells().len() < cells.len() => refuse(Fault::RepeatedCell),
            _ if Stencil::of(moved).first_stranded().is_some() => refuse(Fault::Disconnected),
            shape => Ok(shape),
        }
    }

    fn rectangle(size: &str) -> Option<Self> {
        let length = |text: &str| text.parse().ok().filter(|n| (1..=MAX_LARGE_SPAN).contains(n));
        let (height, width) = size.split_once(['x', 'X', '×'])?;
        let (height, width) = (length(height)? as i16, length(width)? as i16);
        Some(Self::new((0..height).flat_map(|row| (0..width).map(move |column| [row, column]))))
    }

    fn disc(radius: &str) -> Option<Self> {
        let radius = radius.parse::<usize>().ok().filter(|&radius| radius <= MAX_RADIUS)? as i16;
        Some(Self::new((-radius..=radius).flat_map(|row| {
            let half = (i32::from(radius).pow(2) - i32::from(row).pow(2)).isqrt() as i16;
            (-half..=half).map(move |column| [row, column])
        })))
    }
}

/// Checks the rows, and gives the top left corner and the size of the box around their cells.
fn bounds(rows: &[impl AsRef<str>]) -> Result<([usize; 2], [usize; 2]), DrawingError> {
    let mut edges = None;
    for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
        let refuse = |fault| Err(DrawingError { row: Some(row), fault });
        if let Some(stray) = text.chars().find(|mark| !matches!(mark, '#' | '.')) {
            return refuse(Fault::Stray(stray));
        }
        let (found, expected) = (text.len(), rows[0].as_ref().len());
        if found != expected {
            return refuse(Fault::Ragged { found, expected });
        }
        if let Some((first, last)) = text.find('#').zip(text.rfind('#')) {
            let [top, left, _, right] = edges.unwrap_or([row, first, row, last]);
            edges = Some([top, left.min(first), row, right.max(last)]);
        }
    }
    let [top, left, bottom, right] =
        edges.ok_or(DrawingError { row: None, fault: Fault::Empty })?;
    Ok(([top, left], [bottom - top + 1, right - left + 1]))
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
    Slashes,
    Ragged { found: usize, expected: usize },
    Empty,
    NoCells,
    RepeatedCell,
    Disconnected,
    TooLong { height: usize, width: usize },
    Rectangle,
    Disc,
    Unknown,
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Stray(mark @ ('/' | '\n')) => write!(
                f,
                "stray {mark:?}; give each row its own string in brackets, or its own line in a file"
            ),
            Fault::Stray(mark) => write!(f, "stray {mark:?}; draw a cell as `#` and a gap as `.`"),
            Fault::Slashes => {
                write!(f, "put one `/` between two rows and none at the ends, as in `###/.#.`")
            }
            Fault::Ragged { found, expected } => {
                write!(
                    f,
                    "this row is {found} wide, but the first is {expected}; fill gaps with `.`"
                )
            }
            Fault::Empty => write!(f, "this drawing is empty; draw each cell as `#`"),
            Fault::NoCells => write!(f, "this shape has no cells"),
            Fault::RepeatedCell => write!(f, "this shape lists a cell twice"),
            Fault::Disconnected => {
                write!(f, "this shape is in pieces; join its cells edge to edge")
            }
            Fault::TooLong { height, width } => write!(
                f,
                "this shape spans {height}×{width} cells, but the limit is \
                 {MAX_LARGE_SPAN}×{MAX_LARGE_SPAN}"
            ),
            Fault::Rectangle => write!(
                f,
                "a rectangle has from 1 to {MAX_LARGE_SPAN} rows and columns, as in `rect:10x20`"
            ),
            Fault::Disc => write!(
                f,
                "a disc's radius is a whole number of cells up to {MAX_RADIUS}, as in `disc:25`"
            ),
            Fault::Unknown => write!(
                f,
                "expected a drawing such as `###/.#.`, a rectangle such as `rect:10x20`, \
                 or a disc such as `disc:25`"
            ),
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
    fn listed_cells_are_checked_as_a_drawing_is() {
        let far = usize::MAX;
        let bend = Polyomino::from_cells(&[[far, 4], [far - 1, 3], [far, 3]]).unwrap();
        assert_eq!(bend.to_string(), "#.\n##");
        let mistakes: [(&[_], _); 4] = [
            (&[], "no cells"),
            (&[[0, 0], [0, 1], [0, 0]], "twice"),
            (&[[0, 0], [1, 1]], "in pieces"),
            (&[[0, 0], [far, 0]], "the limit is"),
        ];
        for (cells, words) in mistakes {
            assert!(Polyomino::from_cells(cells).unwrap_err().to_string().contains(words));
        }
    }

    #[test]
    fn the_limits_themselves_are_allowed() {
        let span = |text: &str| Polyomino::parse(text).unwrap().span();
        assert_eq!(span(&"#".repeat(1024)), [1, 1024]);
        assert_eq!(span(&["#"; 1024].join("/")), [1024, 1]);
        assert_eq!(span("rect:1024x1024"), [1024, 1024]);
        assert_eq!(span("disc:511"), [1023, 1023]);
    }

    #[test]
    fn a_formula_gives_the_shape_that_its_drawing_does() {
        let parse = |text: &str| Polyomino::parse(text).unwrap();
        assert_eq!(parse("rect:2x3"), parse("###/###"));
        for radius in 0..30_i32 {
            let mark = |r: i32, c: i32| if r * r + c * c <= radius * radius { '#' } else { '.' };
            let rows: Vec<String> =
                (-30..30).map(|row| (-30..30).map(|column| mark(row, column)).collect()).collect();
            assert_eq!(parse(&format!("disc:{radius}")), parse(&rows.join("/")));
        }
    }

    #[test]
    fn a_wrong_line_is_told_the_right_form() {
        let mistakes: [(&[_], _); 4] = [
            (&["###\n.#.", "###\r\n.#.", "###/.#./", "/###", "###//.#."], "one `/` between"),
            (&["rect:5", "rect:0x5", "rect:1025x1", "rect:1x1025", "rect:1x2x3"], "1 to 1024"),
            (&["disc:512", "disc:-1", "disc:2.5", "disc:", "disc:99999999999999999999"], "to 511"),
            (&["circle:5", "disc", "T"], "expected a drawing"),
        ];
        for (lines, words) in mistakes {
            for line in lines {
                let error = Polyomino::parse(line).unwrap_err();
                assert!(error.to_string().contains(words), "{line}: {error}");
            }
        }
    }

    #[test]
    fn each_mistake_names_its_row_and_cause() {
        let wide = "..".to_owned() + &"#".repeat(1025);
        let mistakes: [(&[&str], _, _); 8] = [
            (&["##", "#x"], Some(1), "stray 'x'"),
            (&["###", "#"], Some(1), "1 wide, but the first is 3"),
            (&[], None, "empty"),
            (&["..", ".."], None, "empty"),
            (&["..", "..", "#.", ".#"], Some(3), "in pieces"),
            (&["..#", "#.."], Some(1), "in pieces"),
            (&vec!["#"; 1025], None, "1025×1"),
            (&[&wide], None, "1×1025"),
        ];
        for (rows, row, words) in mistakes {
            let error = Polyomino::draw(rows).unwrap_err();
            assert_eq!(error.row, row, "{rows:?}");
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
