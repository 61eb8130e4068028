//! A footprint as a sweep sees it from some rows of anchors.

use std::borrow::Cow;
use std::ops::Range;

use super::term::Terms;

/// The terms that the anchors of some rows have in common.
pub(crate) struct Layer<'a> {
    pub rows: Range<usize>,
    pub terms: Cow<'a, Terms>,
    /// The cells that they add up.
    pub size: usize,
    /// The most cells that one anchor covers within the grid.
    pub count: usize,
    /// Their area, by which a mean divides.
    pub area: f64,
    /// An anchor with fewer columns than this to its left or right covers a cell beyond the edge.
    /// It is 0 where the footprint's own margins already leave out such anchors.
    pub margin: usize,
}
