//! Turns parsed drawings into a set of orientations, or into one error at the offending text.

use polysum_plan::{MAX_CELLS, MAX_SPAN, Polyomino, SetError, ShapeSet, Symmetry};
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::{Error, LitStr, Path, Result};

use crate::syntax::{Body, Drawing, Drawings, Picture};

/// The most cells that a set's orientations may have in all, since build time grows with them.
const MAX_UNROLLED_CELLS: usize = 1500;

/// A set as the union of others, which the macro knows only by their paths, and of its own shapes.
pub(crate) struct Checked {
    pub bases: Vec<Path>,
    pub own: ShapeSet,
}

pub(crate) fn set(name: &Ident, body: Body) -> Result<Checked> {
    match body {
        Body::All { size, drawings } => {
            let (span, size) = (size.span(), size.base10_parse()?);
            let all = ShapeSet::all(size).map_err(|error| Error::new(span, error))?;
            small_enough(&all, span, &format!("`Shapes::all({size})`"))?;
            let own = match drawings {
                Some(drawings) => complete(&drawings, size, &all)?,
                None => all,
            };
            Ok(Checked { bases: Vec::new(), own })
        }
        Body::Drawn { symmetry, drawings } => {
            if let Some(base) = drawings.bases.iter().find(|base| base.is_ident(name)) {
                let message =
                    format!("`{name}` cannot build on itself; give the new set another name");
                return Err(Error::new_spanned(base, message));
            }
            Ok(Checked { own: drawn(&drawings, symmetry)?, bases: drawings.bases })
        }
    }
}

fn drawn(drawings: &Drawings, symmetry: Symmetry) -> Result<ShapeSet> {
    let refuse = |message| Err(Error::new(drawings.braces, message));
    if drawings.list.is_empty() && drawings.bases.is_empty() {
        return refuse("a set needs a shape, such as `T = \"###/.#.\"`");
    } else if drawings.list.is_empty() && symmetry != Symmetry::Free {
        return refuse(
            "a symmetry is for drawings, and there are none; each `..SET` keeps its own",
        );
    }
    let mut set = ShapeSet::default();
    for drawing in &drawings.list {
        let (name, span) = (drawing.name.unraw().to_string(), drawing.name.span());
        // The macro spells this symmetry as an identifier.
        set.add(&name, &polyomino(drawing)?, symmetry).map_err(|error| {
            Error::new(span, error.to_string().replace("`one-sided`", "`one_sided`"))
        })?;
        small_enough(&set, span, "`str::parse::<Shapes>`")?;
    }
    Ok(set)
}

/// The set of these drawings, if they are exactly `all` the polyominoes of `size` cells.
///
/// The built-in sets are written this way, so that no edit can change what they find.
fn complete(drawings: &Drawings, size: usize, all: &ShapeSet) -> Result<ShapeSet> {
    let refuse = |span, fault: &str| {
        let message = format!(
            "{fault}, but `all({size})` holds each polyomino of {size} cells exactly once; \
             put other shapes in a set of your own, as polysum's docs/add-a-shape.md shows"
        );
        Error::new(span, message)
    };
    if !drawings.bases.is_empty() {
        return Err(refuse(drawings.braces, "this builds on another set"));
    }
    let mut set = ShapeSet::default();
    for drawing in &drawings.list {
        let (name, span) = (drawing.name.unraw().to_string(), drawing.name.span());
        let shape = polyomino(drawing)?;
        if shape.cells().len() != size {
            return Err(refuse(span, &format!("`{name}` is of size {}", shape.cells().len())));
        }
        set.add(&name, &shape, Symmetry::Free).map_err(|error| match error {
            SetError::RepeatedShape { earlier, .. } => {
                refuse(span, &format!("`{name}` is an orientation of `{earlier}`"))
            }
            error => Error::new(span, error),
        })?;
    }
    let is_drawn = |shape: &Polyomino| set.orientations().iter().any(|it| it.polyomino == *shape);
    match all.orientations().iter().map(|it| &it.polyomino).find(|&shape| !is_drawn(shape)) {
        Some(missing) => {
            let drawing = missing.to_string().replace('\n', "/");
            let message = format!(
                "the shape `{drawing}` is missing; draw it too, or leave out `all({size})`"
            );
            Err(Error::new(drawings.braces, message))
        }
        None => Ok(set),
    }
}

fn polyomino(drawing: &Drawing) -> Result<Polyomino> {
    let (polyomino, span) = match &drawing.picture {
        Picture::Line(line) => {
            let parsed = Polyomino::parse(line.value().trim());
            (parsed.map_err(|error| Error::new(line.span(), error))?, line.span())
        }
        Picture::Rows { rows, brackets } => {
            let drawn = Polyomino::draw(&rows.iter().map(LitStr::value).collect::<Vec<_>>());
            let place = |row: Option<usize>| row.map_or(*brackets, |row| rows[row].span());
            (drawn.map_err(|error| Error::new(place(error.row), error))?, *brackets)
        }
    };
    if polyomino.is_small() {
        return Ok(polyomino);
    }
    let (cells, [height, width]) = (polyomino.cells().len(), polyomino.span());
    let message = format!(
        "this shape has {cells} cells in a {height}×{width} box, but `shapes!` unrolls at most \
         {MAX_CELLS} in {MAX_SPAN}×{MAX_SPAN}; make it at run time with `Shapes::from_drawings`"
    );
    Err(Error::new(span, message))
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
