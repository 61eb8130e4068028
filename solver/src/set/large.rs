//! One large orientation, or a circle on the ground.

use std::sync::Arc;

use crate::block::Point;
use crate::footprint::Footprint;
use crate::orientation::Orientation;

#[derive(Clone)]
pub(crate) struct Large {
    pub orientation: usize,
    pub footprint: Arc<Footprint>,
    /// From the anchor to the cell that breaks ties: a shape's first cell, or a circle's centre.
    pub to_first: Point,
    /// For a circle, the centres around its own on which no other circle may lie.
    pub spacing: Option<Arc<Footprint>>,
}

impl Large {
    pub fn new(index: usize, orientation: &Orientation) -> Self {
        let (footprint, to_middle) =
            (Footprint::of(orientation).into(), orientation.middle_from([0, 0]));
        Self { orientation: index, footprint, to_first: to_middle.map(|step| -step), spacing: None }
    }

    #[inline]
    pub fn first(&self, anchor: Point) -> Point {
        [anchor[0] + self.to_first[0], anchor[1] + self.to_first[1]]
    }
}
