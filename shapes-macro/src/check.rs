//! Turns parsed drawings into a set of orientations, or into one error at the offending text.

use polysum_plan::{MAX_CELLS, MAX_SPAN, Polyomino, ShapeSet};
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{Error, LitStr, Result};

use crate::syntax::{Body, Drawing};

/// The most cells that a set's orientations may have in all, since build time grows with them.
const MAX_UNROLLED_CELLS: usize = 1500;

pub(crate) fn shape_set(body: Body) -> Result<ShapeSet> {
    match body {
        Body::All(size) => {
            let span = size.span();
            let set =
                ShapeSet::all(size.base10_parse()?).map_err(|error| Error::new(span, error))?;
            small_enough(&set, span, &format!("`Shapes::all({})`", size.base10_digits()))?;
            Ok(set)
        }
        Body::Drawn { drawings, braces, .. } if drawings.is_empty() => {
            Err(Error::new(braces, "a set needs a shape, such as `T = [\"###\", \".#.\"]`"))
        }
        Body::Drawn { symmetry, drawings, .. } => {
            let mut set = ShapeSet::default();
            for drawing in &drawings {
                let (name, span) = (drawing.name.unraw().to_string(), drawing.name.span());
                set.add(&name, &polyomino(drawing)?, symmetry)
                    .map_err(|error| Error::new(span, error))?;
                small_enough(&set, span, "`str::parse::<Shapes>`")?;
            }
            Ok(set)
        }
    }
}

fn polyomino(drawing: &Drawing) -> Result<Polyomino> {
    let rows: Vec<String> = drawing.rows.iter().map(LitStr::value).collect();
    let polyomino = Polyomino::draw(&rows).map_err(|error| {
        Error::new(error.row.map_or(drawing.brackets, |row| drawing.rows[row].span()), error)
    })?;
    if polyomino.is_small() {
        return Ok(polyomino);
    }
    let (cells, [height, width]) = (polyomino.cells().len(), polyomino.span());
    let message = format!(
        "this shape has {cells} cells in a {height}×{width} box, but `shapes!` unrolls at most \
         {MAX_CELLS} in {MAX_SPAN}×{MAX_SPAN}; make it at run time with `Shapes::from_drawings`"
    );
    Err(Error::new(drawing.brackets, message))
}

fn small_enough(set: &ShapeSet, span: Span, way_out: &str) -> Result<()> {
    let cells: usize = set.orientations().iter().map(|o| o.polyomino.cells().len()).sum();
    if cells <= MAX_UNROLLED_CELLS {
        return Ok(());
    }
    let message = format!(
        "these orientations have {cells} cells in all, but `shapes!` unrolls at most \
         {MAX_UNROLLED_CELLS}; make the set at run time with {way_out}"
    );
    Err(Error::new(span, message))
}
