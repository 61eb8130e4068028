//! A set of shapes, whether compiled by the macro or planned at run time.

pub(crate) mod compiled;
mod file;
mod orientation;
mod pentominoes;
mod tetrominoes;
mod trominoes;

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use polysum_grid::error::{self, Result, quoted};
use polysum_grid::{Error, ErrorKind};
use polysum_plan::{Polyomino, ShapeSet, Symmetry};

use crate::engine::Set;
use crate::engine::small::Small;
pub use orientation::Orientation;
pub use pentominoes::PENTOMINOES;
pub use tetrominoes::TETROMINOES;
pub use trominoes::TROMINOES;

fn built_in(size: usize) -> Option<&'static Shapes> {
    [&TROMINOES, &TETROMINOES, &PENTOMINOES].get(size.checked_sub(3)?).copied()
}

fn compiled_group(size: usize) -> Option<&'static Small> {
    built_in(size)?.contents().set.small.first()
}

/// A set of shapes in all their allowed orientations, ready to search with.
///
/// A shape lies in a box of up to 1,024×1,024, and a set has up to 4,096 orientations. The shapes
/// may differ in size. Those of more than 64 cells, or beyond a 16×16 box, are called large. Cloning
/// is cheap.
///
/// ```
/// let pieces: polysum::Shapes = "T\n###\n.#.\n\nBar\n##".parse()?;
/// assert_eq!(pieces.best(&[-1, -2, -3, -4, -5, -6], 3)?.shape(), "Bar");
/// # Ok::<(), polysum::Error>(())
/// ```
pub struct Shapes(Origin);

enum Origin {
    Static(LazyLock<compiled::Linked>),
    Shared(Arc<Contents>),
}

/// The orientations as callers see them, and the same as the engines do.
pub(crate) struct Contents {
    pub orientations: Vec<Orientation>,
    pub set: Set,
}

impl Shapes {
    /// Every orientation of every shape.
    #[must_use]
    pub fn orientations(&self) -> &[Orientation] {
        &self.contents().orientations
    }

    /// Reads a shape file. [`str::parse`] does the same with [`Symmetry::Free`].
    ///
    /// The file holds drawings of `#` and `.`, separated by blank lines, each with an optional name
    /// on the line above it. `//` starts a comment.
    ///
    /// ```
    /// use polysum::{Shapes, Symmetry};
    ///
    /// let skew = Shapes::parse("S // never mirrored\n.##\n##.", Symmetry::OneSided)?;
    /// assert_eq!(skew.orientations().len(), 2);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a drawing is not a shape, two shapes have the same name or an orientation in common,
    /// or a limit is passed.
    pub fn parse(text: &str, symmetry: Symmetry) -> Result<Self> {
        file::parse(text, symmetry).map(|set| Self::planned(&set))
    }

    /// Makes a set from drawings on one line each, with `/` between the rows.
    ///
    /// `rect:10x20` stands for a rectangle of 10 rows and 20 columns, and `disc:25` for the cells
    /// within 25 of a centre.
    /// The shapes are named `shape-1`, `shape-2` and so on.
    ///
    /// ```
    /// use polysum::{Shapes, Symmetry};
    ///
    /// let pieces = Shapes::from_drawings(["###/.#.", "##"], Symmetry::Fixed)?;
    /// assert_eq!(pieces.orientations()[1].shape(), "shape-2");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Shapes::parse`].
    pub fn from_drawings(
        drawings: impl IntoIterator<Item = impl AsRef<str>>,
        symmetry: Symmetry,
    ) -> Result<Self> {
        let mut set = ShapeSet::default();
        for (index, drawing) in drawings.into_iter().enumerate() {
            let drawing = drawing.as_ref().trim();
            let shape = Polyomino::parse(drawing).map_err(|why| refuse(drawing, why))?;
            set.add(&file::default_name(index + 1), &shape, symmetry)
                .map_err(|why| refuse(drawing, why))?;
        }
        file::not_empty(set).map(|set| Self::planned(&set))
    }

    /// Makes a set from each shape's name and cells. A shape's cells may come in any order and lie
    /// anywhere, and are joined edge to edge.
    ///
    /// ```
    /// use polysum::{Shapes, Symmetry};
    ///
    /// let pieces = Shapes::from_cells([("bend", [[7, 0], [8, 0], [8, 1]])], Symmetry::Free)?;
    /// assert_eq!(pieces.orientations().len(), 4);
    /// assert_eq!(pieces.orientations()[0].to_string(), "#.\n##");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Shapes::parse`], or if a shape lists a cell twice.
    pub fn from_cells(
        shapes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[[usize; 2]]>)>,
        symmetry: Symmetry,
    ) -> Result<Self> {
        let mut set = ShapeSet::default();
        for (name, cells) in shapes {
            let name = name.as_ref();
            let shape = Polyomino::from_cells(cells.as_ref()).map_err(|why| refuse(name, why))?;
            set.add(name, &shape, symmetry).map_err(|why| error::new(ErrorKind::Shape, why))?;
        }
        file::not_empty(set).map(|set| Self::planned(&set))
    }

    /// The orientations that `keep` accepts, in the same order, as a set of their own.
    ///
    /// It takes a few microseconds, and a compiled set keeps its compiled search, so a game can call
    /// it on every turn.
    ///
    /// ```
    /// let hand = polysum::PENTOMINOES.filter(|orientation| orientation.shape() != "X")?;
    /// assert_eq!(hand.orientations().len(), 62);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it accepts none.
    pub fn filter(&self, mut keep: impl FnMut(&Orientation) -> bool) -> Result<Self> {
        let Contents { orientations, set } = &**self.contents();
        let kept: Vec<_> = (0..orientations.len()).filter(|&it| keep(&orientations[it])).collect();
        if kept.is_empty() {
            return Err(error::new(ErrorKind::Shape, "the filter keeps no orientation"));
        }
        Ok(Self::of(kept.iter().map(|&it| orientations[it].clone()).collect(), set.filter(&kept)))
    }

    /// These orientations, followed by those of `other` that this set lacks.
    ///
    /// An orientation that both have keeps its name from this set. Two different shapes may have one
    /// name, and [`Orientation::is_same_shape`] tells them apart. Nothing is planned again, and a
    /// compiled set keeps its compiled search.
    ///
    /// ```
    /// let plus: polysum::Shapes = "Plus\n.#.\n###\n.#.".parse()?;
    /// let more = polysum::TETROMINOES.union(&plus)?;
    /// assert_eq!(more.orientations().len(), 20);
    /// assert_eq!(more.best(&[1; 9], 3)?.shape(), "Plus");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two together are past the limits of a set.
    pub fn union(&self, other: &Self) -> Result<Self> {
        let known: HashSet<_> = self.orientations().iter().map(Orientation::polyomino).collect();
        let Ok(new) = other.filter(|it| !known.contains(it.polyomino())) else {
            return Ok(self.clone());
        };
        let orientations = [self.orientations(), new.orientations()].concat();
        let cells = orientations.iter().map(|it| it.polyomino().cells().len()).sum();
        ShapeSet::check_size(orientations.len(), cells)
            .map_err(|why| error::new(ErrorKind::Shape, why))?;
        Ok(Self::of(orientations, self.contents().set.followed_by(&new.contents().set)))
    }

    /// Every polyomino of `size` cells, in every orientation.
    ///
    /// Sizes 3, 4 and 5 give the compiled sets, with their letters. Other shapes are numbered.
    ///
    /// ```
    /// assert_eq!(polysum::Shapes::all(6)?.orientations().len(), 216);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `size` is from 1 to 8.
    pub fn all(size: usize) -> Result<Self> {
        if let Some(shapes) = built_in(size) {
            return Ok(shapes.clone());
        }
        let set = ShapeSet::all(size).map_err(|error| error::new(ErrorKind::Shape, error))?;
        Ok(Self::planned(&set))
    }

    fn planned(set: &ShapeSet) -> Self {
        let all = set.orientations().iter();
        let orientations =
            all.clone().map(|it| Orientation::new(&it.shape, it.polyomino.clone(), false));
        let shapes = all.map(|it| it.polyomino.clone()).collect();
        Self::of(orientations.collect(), Set::planned(shapes, compiled_group))
    }

    fn of(orientations: Vec<Orientation>, set: Set) -> Self {
        Self(Origin::Shared(Arc::new(Contents { orientations, set })))
    }

    pub(crate) fn contents(&self) -> &Arc<Contents> {
        match &self.0 {
            Origin::Static(linked) => &linked.0,
            Origin::Shared(contents) => contents,
        }
    }
}

fn refuse(shape: &str, why: impl fmt::Display) -> Error {
    error::new(ErrorKind::Shape, format_args!("{}: {why}", quoted(shape)))
}

impl FromStr for Shapes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, Symmetry::Free)
    }
}

/// Two sets are equal if they have the same orientations, under the same names and in the same order.
impl PartialEq for Shapes {
    fn eq(&self, other: &Self) -> bool {
        self.orientations() == other.orientations()
    }
}

impl Eq for Shapes {}

impl Clone for Shapes {
    fn clone(&self) -> Self {
        Self(Origin::Shared(Arc::clone(self.contents())))
    }
}

impl fmt::Debug for Shapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shapes").field(&self.orientations()).finish()
    }
}
