//! The inside of [`Shapes`](crate::Shapes): the orientations, and the kernels that search for them.

mod large;
mod small;

use polysum_plan::{Reach, ShapeSet, Sum};

use crate::orientation::Orientation;
pub(crate) use large::Large;
pub(crate) use small::Small;

pub(crate) struct Set {
    pub orientations: Vec<Orientation>,
    /// Each orientation's position when all start on the same cell and are sorted by their lists of
    /// cells. It breaks a tie between two placements that have the same first cell.
    pub ranks: Vec<usize>,
    /// A group for each size of small shape, and one for each large orientation.
    pub small: Vec<Small>,
    pub large: Vec<Large>,
    /// How far from an anchor any group reads.
    pub reach: Reach,
    /// The largest magnitude of an integer cell. Up to it, every sum fits an `i64`, and the wide
    /// lanes of a small kernel hold the cells exactly.
    pub limit: i64,
    /// Whether a shape was given as `disc:R`, and so is meant to be round.
    #[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only a report has notes"))]
    pub has_disc: bool,
}

impl Set {
    pub fn new(orientations: Vec<Orientation>, small: Vec<Small>, large: Vec<Large>) -> Self {
        let mut order: Vec<_> = (0..orientations.len()).collect();
        let cells = |index: usize| orientations[index].placed([0, 0]);
        order.sort_unstable_by(|&a, &b| cells(a).cmp(cells(b)));
        let mut ranks = vec![0; order.len()];
        for (rank, orientation) in order.into_iter().enumerate() {
            ranks[orientation] = rank;
        }
        Self::ranked(orientations, ranks, small, large)
    }

    fn ranked(
        orientations: Vec<Orientation>,
        ranks: Vec<usize>,
        small: Vec<Small>,
        large: Vec<Large>,
    ) -> Self {
        let (mut reach, mut headroom) = (Reach::default(), 1);
        for group in &small {
            (reach, headroom) = (reach.union(group.reach), headroom.max(2 * group.size.pow(2)));
        }
        for Large { footprint, .. } in &large {
            (reach, headroom) = (reach.union(footprint.reach), headroom.max(footprint.size));
        }
        Self {
            orientations,
            ranks,
            small,
            large,
            reach,
            limit: i64::MAX / headroom as i64,
            has_disc: false,
        }
    }

    /// Makes the kernels at run time. `compiled` gives the compiled group of all polyominoes of a
    /// size, if there is one, to serve as a [guide](Small::guide).
    pub fn planned(set: &ShapeSet, compiled: fn(usize) -> Option<&'static Small>) -> Self {
        let orientations = set.orientations().iter();
        let orientations: Vec<_> =
            orientations.map(|o| Orientation::new(&o.shape, o.polyomino.cells())).collect();
        let sizes = Sum::by_size(set.orientations().iter().map(|o| &o.polyomino));
        let small = sizes.into_iter().map(|sums| Small::interpreted(sums, compiled)).collect();
        let large = (0..orientations.len())
            .filter(|&index| !set.orientations()[index].polyomino.is_small());
        let large = large.map(|index| Large::new(index, &orientations[index])).collect();
        Self::new(orientations, small, large)
    }

    /// The orientations that `keep` accepts. Nothing is planned again, so this takes microseconds.
    pub fn filter(&self, mut keep: impl FnMut(&Orientation) -> bool) -> Self {
        let kept: Vec<_> =
            (0..self.ranks.len()).filter(|&old| keep(&self.orientations[old])).collect();
        let renumber = |old| kept.binary_search(&old).ok();
        let large =
            |old: &Large| Some(Large { orientation: renumber(old.orientation)?, ..old.clone() });
        Self::ranked(
            kept.iter().map(|&old| self.orientations[old].clone()).collect(),
            kept.iter().map(|&old| self.ranks[old]).collect(),
            self.small.iter().filter_map(|group| group.filter(renumber)).collect(),
            self.large.iter().filter_map(large).collect(),
        )
    }

    /// Its only group, if the set stands for a circle on the ground.
    pub fn circle(&self) -> Option<&Large> {
        self.large.first().filter(|group| group.spacing.is_some())
    }

    /// Whether these are exactly the 19 orientations of the tetrominoes.
    pub fn is_tetrominoes(&self) -> bool {
        self.orientations.len() == 19 && self.orientations.iter().all(|o| o.cells().len() == 4)
    }
}
