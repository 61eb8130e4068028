//! Named shapes, and the distinct orientations that a symmetry gives them.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use crate::{MAX_ORIENTATIONS, MAX_SET_CELLS, Plan, Polyomino};

/// Shapes with distinct names, no two of which share an orientation.
#[derive(Debug, Default)]
pub struct ShapeSet {
    orientations: Vec<Orientation>,
    names: HashSet<String>,
    positions: BTreeMap<Polyomino, usize>,
    /// The number of cells in all the orientations together.
    cells: usize,
}

impl ShapeSet {
    /// Every polyomino of `size` cells, in every orientation. The shapes are numbered.
    ///
    /// # Errors
    ///
    /// Unless `size` is from 1 to 8.
    pub fn all(size: usize) -> Result<Self, SetError> {
        const PREFIXES: [&str; 8] = ["mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct"];
        let prefix = PREFIXES.get(size.wrapping_sub(1)).ok_or(SetError::NoSuchSize(size))?;
        let mut set = Self::default();
        for polyomino in Polyomino::all(size) {
            if !set.positions.contains_key(&polyomino) {
                let name = format!("{prefix}omino-{}", set.names.len() + 1);
                set.add(&name, &polyomino, Symmetry::Free)?;
            }
        }
        Ok(set)
    }

    /// Adds a shape in each orientation that `symmetry` allows.
    ///
    /// # Errors
    ///
    /// If the set already has the name or the shape, or grows too large.
    pub fn add(
        &mut self,
        name: &str,
        shape: &Polyomino,
        symmetry: Symmetry,
    ) -> Result<(), SetError> {
        if !self.names.insert(name.to_owned()) {
            return Err(SetError::RepeatedName(name.to_owned()));
        }
        let first = self.orientations.len();
        let (sides, quarters) = symmetry.moves();
        for &mirrored in sides {
            let mut polyomino = if mirrored { shape.mirrored() } else { shape.clone() };
            for turns in 0..quarters {
                if turns > 0 {
                    polyomino = polyomino.turned();
                }
                match self.positions.get(&polyomino) {
                    Some(&position) if position < first => {
                        let earlier = &self.orientations[position];
                        return Err(SetError::RepeatedShape {
                            name: name.to_owned(),
                            earlier: earlier.shape.clone(),
                            apart: earlier.symmetry_that_excludes_it(),
                        });
                    }
                    // The shape is symmetric, so further turns would only repeat as well.
                    Some(_) => break,
                    None => {
                        let (shape, polyomino) = (name.to_owned(), polyomino.clone());
                        self.push(Orientation { shape, mirrored, turns, polyomino })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, orientation: Orientation) -> Result<(), SetError> {
        self.cells += orientation.polyomino.cells().len();
        Self::check_size(self.orientations.len() + 1, self.cells)?;
        self.positions.insert(orientation.polyomino.clone(), self.orientations.len());
        self.orientations.push(orientation);
        Ok(())
    }

    /// Checks the size of a set, whose `orientations` have so many `cells` in all.
    ///
    /// # Errors
    ///
    /// If either is past its limit.
    pub fn check_size(orientations: usize, cells: usize) -> Result<(), SetError> {
        if cells > MAX_SET_CELLS {
            Err(SetError::TooManyCells)
        } else if orientations > MAX_ORIENTATIONS {
            Err(SetError::TooManyOrientations)
        } else {
            Ok(())
        }
    }

    /// The orientations, shape by shape in the order that they were added.
    pub fn orientations(&self) -> &[Orientation] {
        &self.orientations
    }

    /// The plans that together search for every small orientation, one for each size.
    pub fn plans(&self) -> Vec<Plan> {
        Plan::by_size(self.orientations.iter().map(|orientation| &orientation.polyomino))
    }
}

/// A shape after reflection and then rotation.
#[derive(Debug)]
pub struct Orientation {
    /// The shape's name.
    pub shape: String,
    /// Whether the drawing was mirrored left to right.
    pub mirrored: bool,
    /// The quarter turns clockwise that followed.
    pub turns: u8,
    /// The cells that result.
    pub polyomino: Polyomino,
}

impl Orientation {
    /// The freest symmetry under which its shape does not have this orientation.
    fn symmetry_that_excludes_it(&self) -> Option<Symmetry> {
        // A shape is turned before it is mirrored, so no turn alone gives a mirrored orientation.
        match (self.mirrored, self.turns) {
            (true, _) => Some(Symmetry::OneSided),
            (false, 1..) => Some(Symmetry::Fixed),
            (false, 0) => None,
        }
    }
}

/// The moves allowed to a drawn shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Rotation and reflection, which give an L eight orientations.
    #[default]
    Free,
    /// Rotation only, which gives it four.
    OneSided,
    /// None: the shape lies as drawn.
    Fixed,
}

impl Symmetry {
    /// The values that `mirrored` takes, and the number of values that `turns` takes.
    fn moves(self) -> (&'static [bool], u8) {
        match self {
            Self::Free => (&[false, true], 4),
            Self::OneSided => (&[false], 4),
            Self::Fixed => (&[false], 1),
        }
    }
}

/// Why a shape cannot join a set.
#[derive(Debug)]
pub enum SetError {
    /// Another shape has this name.
    RepeatedName(String),
    /// Another shape has the same orientations.
    RepeatedShape {
        /// The shape being added.
        name: String,
        /// The shape that it repeats.
        earlier: String,
        /// The freest symmetry that keeps the two apart, unless they are drawn alike.
        apart: Option<Symmetry>,
    },
    /// The set would pass [`MAX_ORIENTATIONS`].
    TooManyOrientations,
    /// The orientations would have too many cells between them.
    TooManyCells,
    /// [`ShapeSet::all`] has no set of this size.
    NoSuchSize(usize),
}

impl fmt::Display for SetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RepeatedName(name) => write!(f, "two shapes are named `{name}`; rename one"),
            Self::RepeatedShape { name, earlier, apart } => {
                write!(f, "`{name}` repeats an orientation of `{earlier}`; remove it")?;
                f.write_str(match apart {
                    Some(Symmetry::OneSided) => {
                        ", or keep mirror images apart with the symmetry `one-sided`"
                    }
                    Some(_) => ", or keep each shape as it is drawn with the symmetry `fixed`",
                    None => "",
                })
            }
            Self::TooManyCells => write!(
                f,
                "the set's orientations have more than {MAX_SET_CELLS} cells in all, the limit; \
                 search for its shapes a few at a time"
            ),
            Self::TooManyOrientations => {
                write!(f, "the set has more than {MAX_ORIENTATIONS} orientations, the limit")
            }
            Self::NoSuchSize(size) => {
                write!(f, "the set of all polyominoes can be made for 1 to 8 cells, but not {size}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(shapes: &[(&str, &[&str])], symmetry: Symmetry) -> Result<ShapeSet, SetError> {
        let mut set = ShapeSet::default();
        for (name, rows) in shapes {
            set.add(name, &Polyomino::draw(rows).unwrap(), symmetry)?;
        }
        Ok(set)
    }

    #[test]
    fn whole_sets_have_the_published_counts() {
        // OEIS A001168 and A000105.
        let fixed = [1, 2, 6, 19, 63, 216, 760, 2725];
        let free = [1, 1, 2, 5, 12, 35, 108, 369];
        for size in 1..=8 {
            let all = ShapeSet::all(size).unwrap();
            assert_eq!(all.orientations().len(), fixed[size - 1]);
            assert_eq!(all.names.len(), free[size - 1]);
        }
        assert_eq!(ShapeSet::all(6).unwrap().orientations()[0].shape, "hexomino-1");
        for size in [0, 9] {
            assert!(ShapeSet::all(size).unwrap_err().to_string().contains("1 to 8 cells"));
        }
    }

    #[test]
    fn symmetry_decides_the_orientations() {
        let drawn = |symmetry| -> Vec<String> {
            let set = set(&[("S", &[".##", "##."])], symmetry).unwrap();
            let describe = |o: &Orientation| format!("{} {} {}", o.mirrored, o.turns, o.polyomino);
            set.orientations().iter().map(describe).collect()
        };
        let free =
            ["false 0 .##\n##.", "false 1 #.\n##\n.#", "true 0 ##.\n.##", "true 1 .#\n##\n#."];
        assert_eq!(drawn(Symmetry::Free), free);
        assert_eq!(drawn(Symmetry::OneSided), free[..2]);
        assert_eq!(drawn(Symmetry::Fixed), free[..1]);
    }

    #[test]
    fn a_mirror_image_repeats_a_shape_only_when_reflection_is_allowed() {
        let pair: [(_, &[_]); 2] = [("S", &[".##", "##."]), ("Z", &["##.", ".##"])];
        let error = set(&pair, Symmetry::Free).unwrap_err();
        assert!(error.to_string().starts_with("`Z` repeats an orientation of `S`"));
        assert_eq!(set(&pair, Symmetry::OneSided).unwrap().orientations().len(), 4);
    }

    #[test]
    fn a_repeated_shape_is_told_the_freest_symmetry_that_keeps_the_two_apart() {
        let freest_first = [Symmetry::Free, Symmetry::OneSided, Symmetry::Fixed];
        let shapes = Polyomino::all(5);
        for (first, second) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
            let pair = |symmetry| {
                let mut set = ShapeSet::default();
                set.add("A", first, symmetry).and_then(|()| set.add("B", second, symmetry))
            };
            let freest = freest_first.into_iter().find(|&symmetry| pair(symmetry).is_ok());
            for error in freest_first.into_iter().filter_map(|symmetry| pair(symmetry).err()) {
                let message = error.to_string();
                assert_eq!(message.contains("`one-sided`"), freest == Some(Symmetry::OneSided));
                assert_eq!(message.contains("`fixed`"), freest == Some(Symmetry::Fixed));
            }
        }
    }

    #[test]
    fn names_are_distinct() {
        let error = set(&[("A", &["#"]), ("A", &["##"])], Symmetry::Free).unwrap_err();
        assert!(matches!(error, SetError::RepeatedName(name) if name == "A"));
    }

    #[test]
    fn a_set_holds_exactly_as_many_orientations_as_the_limit() {
        let mut set = ShapeSet::default();
        let refused = Polyomino::all(9).iter().enumerate().position(|(index, shape)| {
            set.add(&index.to_string(), shape, Symmetry::Fixed).is_err()
        });
        assert_eq!(refused, Some(MAX_ORIENTATIONS));
    }

    #[test]
    fn a_set_holds_exactly_as_many_cells_as_the_limit() {
        let mut set = ShapeSet { cells: MAX_SET_CELLS - 4, ..ShapeSet::default() };
        let mut add = |text| set.add(text, &Polyomino::parse(text).unwrap(), Symmetry::Free);
        add("##").unwrap();
        assert!(matches!(add("#"), Err(SetError::TooManyCells)));
    }

    #[test]
    fn large_shapes_turn_but_are_left_out_of_the_plans() {
        let set = set(&[("Long", &[&"#".repeat(17)]), ("Short", &["##"])], Symmetry::Free).unwrap();
        let spans: Vec<_> = set.orientations().iter().map(|o| o.polyomino.span()).collect();
        assert_eq!(spans, [[1, 17], [17, 1], [1, 2], [2, 1]]);
        let planned = set.plans().into_iter().flat_map(|plan| plan.sums).map(|sum| sum.orientation);
        assert!(planned.eq([2, 3]));
    }
}
