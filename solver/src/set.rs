//! The inside of [`Shapes`](crate::Shapes): the orientations, and the kernels that search for them.

mod group;

use polysum_plan::{Reach, ShapeSet, Sum};

use crate::orientation::Orientation;
pub(crate) use group::{Group, Large, Small};

pub(crate) struct Set {
    pub orientations: Vec<Orientation>,
    /// Each orientation's position when all start on the same cell and are sorted by their lists of
    /// cells. It breaks a tie between two placements that have the same first cell.
    pub ranks: Vec<usize>,
    pub groups: Vec<Group>,
    /// How far from an anchor any group reads.
    pub reach: Reach,
    /// The largest magnitude of an integer cell.
    pub limit: i64,
}

impl Set {
    pub fn new(orientations: Vec<Orientation>, groups: Vec<Group>) -> Self {
        let mut order: Vec<_> = (0..orientations.len()).collect();
        let cells = |index: usize| orientations[index].placed([0, usize::MAX / 2]);
        order.sort_unstable_by(|&a, &b| cells(a).cmp(cells(b)));
        let mut ranks = vec![0; order.len()];
        for (rank, orientation) in order.into_iter().enumerate() {
            ranks[orientation] = rank;
        }
        Self::ranked(orientations, ranks, groups)
    }

    fn ranked(orientations: Vec<Orientation>, ranks: Vec<usize>, groups: Vec<Group>) -> Self {
        let reach = groups.iter().map(Group::reach).fold(Reach::default(), Reach::union);
        let limit = groups.iter().map(Group::limit).min().unwrap_or(0);
        Self { orientations, ranks, groups, reach, limit }
    }

    /// Makes the kernels at run time. `compiled` gives the compiled group of all polyominoes of a
    /// size, if there is one, to serve as a [guide](Small::guide).
    pub fn planned(set: &ShapeSet, compiled: fn(usize) -> Option<&'static Small>) -> Self {
        let orientations = set.orientations().iter();
        let orientations: Vec<_> =
            orientations.map(|o| Orientation::new(&o.shape, o.polyomino.cells())).collect();
        let sizes = Sum::by_size(set.orientations().iter().map(|o| &o.polyomino));
        let small = sizes.into_iter().map(|sums| Group::Small(Small::interpreted(sums, compiled)));
        let large = (set.orientations().iter().enumerate())
            .filter(|(_, orientation)| !orientation.polyomino.is_small())
            .map(|(index, _)| Group::Large(Large::new(index, &orientations[index])));
        let groups = small.chain(large).collect();
        Self::new(orientations, groups)
    }

    /// The orientations that `keep` accepts. Nothing is planned again, so this takes microseconds.
    pub fn filter(&self, mut keep: impl FnMut(&Orientation) -> bool) -> Self {
        let kept: Vec<_> =
            (0..self.ranks.len()).filter(|&old| keep(&self.orientations[old])).collect();
        let renumber = |old| kept.binary_search(&old).ok();
        Self::ranked(
            kept.iter().map(|&old| self.orientations[old].clone()).collect(),
            kept.iter().map(|&old| self.ranks[old]).collect(),
            self.groups.iter().filter_map(|group| group.filter(renumber)).collect(),
        )
    }

    /// Whether these are exactly the 19 orientations of the tetrominoes.
    pub fn is_tetrominoes(&self) -> bool {
        self.orientations.len() == 19 && self.orientations.iter().all(|o| o.cells().len() == 4)
    }
}
