//! One large orientation, or a circle on the ground.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use polysum_grid::Rect;
use polysum_plan::Polyomino;

use super::footprint::Footprint;
use super::mean;
use crate::engine::block::{Block, Point};
use crate::engine::goal::Goal;
use crate::engine::pieces::Placed;
use crate::engine::score::Score;

#[derive(Clone)]
pub(crate) struct Large {
    pub orientation: usize,
    pub footprint: Arc<Footprint>,
    /// From the anchor to the cell that breaks ties: a shape's first cell, or a circle's centre.
    pub to_first: Point,
    /// The anchors for which the footprint is right. On a distorted map, a circle has many groups.
    pub anchors: Rect,
    pub spacing: Option<Spacing>,
}

/// Given a circle's centre, it returns the centres on which no other circle may lie.
pub(crate) type Spacing = Arc<dyn Fn([usize; 2]) -> Vec<Rect> + Send + Sync + RefUnwindSafe>;

impl Large {
    pub fn new(orientation: usize, shape: &Polyomino) -> Self {
        let to_first = Placed::new(shape, [0, 0]).middle().map(|step| -step);
        Self {
            orientation,
            footprint: Footprint::of(shape).into(),
            to_first,
            anchors: Rect::new([0, 0], [usize::MAX; 2]),
            spacing: None,
        }
    }

    /// The group with this `index` among those of a circle.
    #[cfg(feature = "read")]
    pub fn circle(index: usize, footprint: Footprint, anchors: Rect, spacing: Spacing) -> Self {
        Self {
            orientation: index,
            footprint: footprint.into(),
            to_first: [0, 0],
            anchors,
            spacing: Some(spacing),
        }
    }

    /// The exact score at an anchor. A hollow shape can lie around the grid without covering a cell
    /// of it, and then has none.
    pub fn score(&self, block: &Block, goal: Goal, anchor: [usize; 2]) -> Option<Score> {
        let runs =
            Some(self.footprint.placed(anchor, block.size())).filter(|runs| !runs.is_empty())?;
        Some(if goal.mean {
            mean::exact(block, &self.footprint, &runs, goal.minimum)
        } else {
            Score::of(block.sum(runs.into_iter()), goal.minimum)
        })
    }

    #[inline]
    pub fn first(&self, anchor: Point) -> Point {
        [anchor[0] + self.to_first[0], anchor[1] + self.to_first[1]]
    }
}
