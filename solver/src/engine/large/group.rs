//! One large orientation, or a circle on the ground.

use std::sync::Arc;

use polysum_plan::Polyomino;

use super::footprint::Footprint;
use crate::engine::block::Point;
use crate::engine::pieces::Placed;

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
    pub fn new(orientation: usize, shape: &Polyomino) -> Self {
        let to_first = Placed::new(shape, [0, 0]).middle().map(|step| -step);
        Self { orientation, footprint: Footprint::of(shape).into(), to_first, spacing: None }
    }

    #[inline]
    pub fn first(&self, anchor: Point) -> Point {
        [anchor[0] + self.to_first[0], anchor[1] + self.to_first[1]]
    }
}
