//! Finds the best placement in a block of rows, while summing as few placements as it can.
//!
//! There are two engines, which work in the same three steps:
//!
//! 1. Give each part of the block a *bound*: a score that no placement there beats.
//! 2. In the parts whose bound could beat the [`Leader`], round the cells to small integers, called
//!    [`lanes`], and add those with vectors. That gives each placement a much tighter bound.
//! 3. Sum exactly the few placements that could still lead, and offer them to the leader.
//!
//! | Folder | Places | Its parts are |
//! |---|---|---|
//! | [`small`] | shapes of up to 64 cells, such as a tetromino | tiles |
//! | [`large`] | all other shapes, such as a disc, and circles on the ground | squares |
//! | [`classic`] | tetrominoes, in the ways that people solve the problem | – |
//!
//! The other modules are what they share. [`contest`] finds the best of many blocks, and [`top`] the
//! N best of one. Ties are decided in [`leader`]. `Block::repeats` and `small::nominate` rely on the
//! earlier placement winning.

mod block;
mod cell_type;
mod classic;
mod contest;
mod driver;
mod goal;
mod lanes;
pub(crate) mod large;
mod leader;
mod padded;
mod pieces;
mod scan;
pub(crate) mod score;
mod searcher;
mod set;
mod slice;
pub(crate) mod small;
mod survey;
mod taken;
mod top;

pub(crate) use block::{Block, Point, RowSpan, spans_of};
pub(crate) use contest::Contest;
#[cfg(feature = "read")]
pub(crate) use driver::{Failure, drive};
pub(crate) use goal::Goal;
pub use goal::{By, Holes, Method};
pub(crate) use leader::Candidate;
#[cfg(doc)]
use leader::Leader;
pub(crate) use pieces::Placed;
pub(crate) use searcher::Engine;
pub(crate) use set::Set;
pub(crate) use slice::SliceSource;
pub(crate) use top::top;
#[cfg(feature = "read")]
pub(crate) use top::{is_beaten, top_above};
