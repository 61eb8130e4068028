//! One statement of a diagnosis, and the words that several kinds of finding share.

use std::collections::BTreeSet;

use polysum::Orientation;

use crate::Problem;

/// The likely causes of a lost placement.
pub const EITHER_STYLE: &str = "Check the bounds of its loops, also where it reads the grid. If it \
    has a table of shapes, check the entries. If it searches, check its moves, its visited marks \
    and its pruning.";
/// More shapes than this are not listed by name.
const MAX_NAMES: usize = 8;

pub struct Finding {
    pub fact: String,
    /// Where such a fault lies. It may be empty.
    pub advice: &'static str,
}

pub fn finding(fact: impl Into<String>, advice: &'static str) -> Finding {
    Finding { fact: fact.into(), advice }
}

/// As in "4 of the 19 orientations (T)".
pub fn named(problem: &Problem, orientations: &BTreeSet<usize>) -> String {
    let all = problem.orientations();
    let first_of_its_shape =
        |&index: &usize| all.iter().position(|it| it.is_same_shape(&all[index]));
    let shapes: BTreeSet<_> = orientations.iter().filter_map(first_of_its_shape).collect();
    let names: Vec<_> = shapes.into_iter().map(|index| name(&all[index], all)).collect();
    let count = format!("{} of the {} orientations", orientations.len(), all.len());
    match names.len() {
        _ if orientations.len() == all.len() => "placements of every orientation".into(),
        ..=MAX_NAMES => format!("{count} ({})", names.join(", ")),
        _ => count,
    }
}

/// A shape's name. If another shape has it too, a drawing follows, as in "L = ##/#.".
fn name(shape: &Orientation, all: &[Orientation]) -> String {
    if all.iter().any(|other| other.shape() == shape.shape() && !other.is_same_shape(shape)) {
        format!("{} = {}", shape.shape(), shape.to_string().replace('\n', "/"))
    } else {
        shape.shape().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_shapes_of_one_name_are_drawn() {
        let shapes = polysum::TROMINOES.union(&polysum::TETROMINOES).unwrap();
        let problem = Problem::new(shapes, 4..=9, 1..=9).unwrap();
        let names = named(&problem, &[0, 1, 7, 8].into());
        assert_eq!(names, "4 of the 25 orientations (I = ###, I = ####, O)");
    }
}
