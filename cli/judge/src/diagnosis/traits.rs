//! Describes a run by the edges that its placement touches, and the proportions of its grid.

use crate::Problem;
use crate::problem::Placement;

/// A set of the flags below.
pub type Traits = u8;

pub const TOP: Traits = 1;
pub const BOTTOM: Traits = 2;
pub const LEFT: Traits = 4;
pub const RIGHT: Traits = 8;
pub const INSIDE: Traits = 16;
pub const WIDE: Traits = 32;
pub const TALL: Traits = 64;
pub const SQUARE: Traits = 128;

/// Where a placement lies on a grid of this size.
pub fn of_placement(problem: &Problem, placement: Placement, size: [usize; 2]) -> Traits {
    let (shape, [top, left]) = (&problem.orientations()[placement.orientation], placement.corner);
    let edges = (TOP * u8::from(top == 0))
        | (BOTTOM * u8::from(top + shape.height() == size[0]))
        | (LEFT * u8::from(left == 0))
        | (RIGHT * u8::from(left + shape.width() == size[1]));
    proportions(size) | if edges == 0 { INSIDE } else { edges }
}

/// Whether a place is the top left corner, the inside or the bottom right corner. A fault at one
/// edge leaves at least one of those three unharmed.
pub fn is_on_the_diagonal(place: Traits) -> bool {
    [TOP | LEFT, INSIDE, BOTTOM | RIGHT].into_iter().any(|all| place & all == all)
}

/// Whether a grid of this size is wide, square or tall.
pub fn proportions([rows, columns]: [usize; 2]) -> Traits {
    match rows.cmp(&columns) {
        std::cmp::Ordering::Less => WIDE,
        std::cmp::Ordering::Equal => SQUARE,
        std::cmp::Ordering::Greater => TALL,
    }
}
