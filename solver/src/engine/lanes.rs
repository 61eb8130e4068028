//! Rounds cells of any type to small integers, called *lanes*, of which a vector adds many at once.
//!
//! A lane is `(cell - best) / unit`, rounded up, where `best` is the best cell nearby. So no lane is
//! positive, and a sum of lanes gives a bound for the true score. A placement that is far below the
//! leader is of no interest, so the unit can be fine, and cells that are far worse stop at a floor:
//!
//! ```text
//! cell   812.4  812.0  805.0  −9999   hole       best cell 812.4, unit 1/8
//! lane       0     −3    −59  floor  floor
//! ```
//!
//! Lanes of 0 and −59 then show that two cells add up to at most 2 × 812.4 − 59/8.

mod lane;
mod scale;
mod write;

pub(crate) use lane::Lane;
pub(super) use scale::{LOWEST_DOUBLE_FLOOR, LOWEST_FLOAT_FLOOR, Scale};
