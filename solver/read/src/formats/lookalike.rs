//! Refuses text that would pass for a table, but whose numbers mean something else.

use polysum_grid::error::ErrorKind::Unsupported;
use polysum_grid::error::{self, Error, Remedy, Result};

use crate::settings::Settings;
use crate::text::fields::{Field, Fields, Separator};
use crate::text::lines::Lines;

/// How many lines at the top are searched for the signs of another format.
const TOP_LINES: usize = 40;

const BY_GDAL: Cure = Cure::Tool("convert it with `gdal_translate -of AAIGrid`");
const BY_OCTAVE: Cure = Cure::Tool("save it with `csvwrite(file, full(A))`");

/// The error for the line that starts a second variable.
pub(crate) fn second_variable(line: usize) -> Error {
    error::at_with_remedy(
        Unsupported,
        line,
        "this starts a second Octave variable",
        Remedy::RangeOrOneVariable,
    )
}

/// How to go on with a file of another kind: with another tool, or with an option too.
enum Cure {
    Tool(&'static str),
    Option(Remedy),
}

/// Refuses a file by the lines above its numbers.
pub(crate) fn refuse(head: &[u8], settings: &Settings) -> Result<()> {
    let (mut variables, mut rows, is_octave) = (0, 0, is_octave(head));
    for line in Lines::new(head, 0).take(TOP_LINES) {
        let text = line.text.trim_ascii();
        if text.first().is_some_and(u8::is_ascii_digit) && !text.ends_with(b"*") {
            rows += 1;
            if rows > 2 && !is_octave {
                break;
            }
            continue;
        }
        variables += usize::from(starts_variable(text) && is_octave);
        return Err(match recognise(text, head, settings) {
            Some((what, Cure::Tool(cure))) => {
                error::at(Unsupported, line.number, format!("this is {what}; {cure}"))
            }
            Some((what, Cure::Option(remedy))) => {
                error::at_with_remedy(Unsupported, line.number, format!("this is {what}"), remedy)
            }
            None if variables > 1 => second_variable(line.number),
            None => continue,
        });
    }
    Ok(())
}

/// What a line shows the file to be, and how to convert it.
fn recognise(line: &[u8], head: &[u8], settings: &Settings) -> Option<(&'static str, Cure)> {
    let line = String::from_utf8_lossy(&line[..line.len().min(80)]).to_ascii_lowercase();
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '=', '"']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    Some(match words[..] {
        [first, ..] if first.starts_with("north:") && has_near_top(head, b"\ncols:") => {
            ("a GRASS grid", BY_GDAL)
        }
        ["p2" | "p5", ..] if is_pgm(head) => ("a PGM image", Cure::Option(Remedy::RangeOrNetpbm)),
        ["dsaa"] => ("a Surfer grid", BY_GDAL),
        ["#", "type:", "sparse", ..] => ("a sparse matrix of Octave's", BY_OCTAVE),
        ["#", "type:", "diagonal" | "permutation" | "double_range" | "range", ..] => {
            ("a matrix that Octave has stored in short", BY_OCTAVE)
        }
        ["#", "ndims:", _] => ("a matrix that Octave has stored column by column", BY_OCTAVE),
        ["%%matrixmarket", ..] => (
            "a Matrix Market file",
            Cure::Tool("load it with `scipy.io.mmread`, and save it with `numpy.save`"),
        ),
        [scale, "*"] if is_number(scale) && scale.contains('e') => SCALED,
        ["common", "scale", "factor", ..] => SCALED,
        ["ncols" | "ncols:", count, ..] if is_number(count) => (
            "part of a raster's header, which cannot be read like this",
            Cure::Tool(
                "start the file with its header, and put only spaces between `ncols` and its value",
            ),
        ),
        ["#", "nodata_value", _] if settings.nodata.is_empty() && !settings.nodata_is_none => (
            "a raster's header in comments, so its nodata value would be summed",
            Cure::Option(Remedy::NodataOrUncomment),
        ),
        _ => return None,
    })
}

const SCALED: (&str, Cure) = (
    "a scale by which MATLAB or Octave has divided the numbers that it shows",
    Cure::Tool("save the matrix with `csvwrite`"),
);

/// Whether `P2`, a width, a height and a greatest value stand on the lines as in a PGM image. A title
/// `P2` above a size line or a lone column does not.
fn is_pgm(head: &[u8]) -> bool {
    let lines = Lines::new(head, 0).filter(|line| !line.is_skipped()).take(5);
    let words: Vec<_> =
        lines.map(|line| Fields::new(&line.text, Separator::Spaces).count()).collect();
    let has_size = || {
        head.get(2..)
            .is_some_and(|rest| matches!(rest.trim_ascii_start().first(), Some(b'0'..=b'9' | b'#')))
    };
    head.starts_with(b"P")
        && has_size()
        && matches!(words[..], [1, 2, 1, ..] | [3, 1, ..] | [4, ..] | [1, 1, 1, 1, (2..)])
}

/// Refuses a table whose column labels start with a pair of coordinates.
pub(crate) fn refuse_coordinates<'a>(
    labels: impl Iterator<Item = Field<'a>>,
    line: usize,
) -> Result<()> {
    const PAIRS: [[&str; 2]; 3] = [["col", "row"], ["lat", "lon"], ["latitude", "longitude"]];
    let labels = labels.skip_while(|label| label.text.is_empty()).take(2);
    let mut pair: Vec<_> = labels.map(|label| label.label().to_lowercase()).collect();
    pair.sort();
    if !PAIRS.iter().any(|known| pair == known) {
        return Ok(());
    }
    let message = "these labels start with coordinates, so this is a list of points and not a grid; \
                   convert it with `gdal_rasterize`";
    Err(error::at(Unsupported, line, message))
}

/// Refuses three columns of which the first two, `points`, step through a lattice.
pub(crate) fn refuse_points(points: Option<Vec<[f64; 2]>>, line: usize) -> Result<()> {
    if !points.is_some_and(|points| is_lattice(&points, 0) || is_lattice(&points, 1)) {
        return Ok(());
    }
    let why = "these rows are the x, y and value of points on a lattice";
    Err(error::at_with_remedy(Unsupported, line, why, Remedy::RangeOrPivot))
}

/// Whether the coordinate `along` moves by even steps, and starts again when the other moves on.
fn is_lattice(points: &[[f64; 2]], along: usize) -> bool {
    let steps = points.windows(2).map(|pair| [0, 1].map(|axis| pair[1][axis] - pair[0][axis]));
    let (mut inner, mut outer) = (Vec::new(), Vec::new());
    for step in steps {
        if step[1 - along] == 0.0 { inner.push(step[along]) } else { outer.push(step[1 - along]) }
    }
    let keeps_direction = |steps: &[f64]| steps.iter().all(|step| step * steps[0] > 0.0);
    let shortest = inner.iter().map(|step| step.abs()).fold(f64::INFINITY, f64::min);
    let even = inner.iter().filter(|step| step.abs() < 1.25 * shortest).count();
    let is_regular = match points.len() {
        // A few rows of small numbers are easily in order by chance.
        ..6 => false,
        count @ ..12 => {
            let run = count / (outer.len() + 1);
            let repeats = |(point, later): (&[f64; 2], &[f64; 2])| {
                point[along].total_cmp(&later[along]).is_eq()
            };
            !outer.is_empty()
                && run > 1
                && count % run == 0
                && even == inner.len()
                && points.iter().zip(&points[run..]).all(repeats)
        }
        // Points without a value may be left out, and one row of a wide raster may fill the sample.
        count => 2 * even >= count && (!outer.is_empty() || count >= 500),
    };
    is_regular && keeps_direction(&inner) && keeps_direction(&outer)
}

/// Whether text was saved by Octave, which starts each variable with `# name:` and `# type:`.
pub(crate) fn is_octave(head: &[u8]) -> bool {
    head.starts_with(b"# ") && has_near_top(head, b"\n# type: ")
}

pub(crate) fn starts_variable(line: &[u8]) -> bool {
    line.starts_with(b"# name: ")
}

fn has_near_top(head: &[u8], text: &[u8]) -> bool {
    memchr::memmem::find(&head[..head.len().min(1024)], text).is_some()
}
