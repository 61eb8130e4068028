//! What a search places, sorted into the groups that the two engines take.

use polysum_plan::{Polyomino, Reach, Sum};

use super::large::Large;
use super::pieces::{Pieces, Placed};
use super::small::Small;

pub(crate) struct Set {
    pub pieces: Pieces,
    /// A group for each size of small shape, in each of the sets that were joined.
    pub small: Vec<Small>,
    /// A group for each large orientation, in their order, or those of a circle.
    pub large: Vec<Large>,
    /// How far from an anchor any group reads.
    pub reach: Reach,
}

impl Set {
    pub fn new(shapes: Vec<Polyomino>, small: Vec<Small>, large: Vec<Large>) -> Self {
        let mut order: Vec<_> = (0..shapes.len()).collect();
        let cells = |index: usize| Placed::new(&shapes[index], [0, 0]).cells();
        order.sort_unstable_by(|&a, &b| cells(a).cmp(cells(b)));
        let mut ranks = vec![0; order.len().max(large.len())];
        for (rank, orientation) in order.into_iter().enumerate() {
            ranks[orientation] = rank;
        }
        Self::ranked(shapes, ranks, small, large)
    }

    fn ranked(
        shapes: Vec<Polyomino>,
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
            pieces: Pieces { shapes, ranks, limit: i64::MAX / headroom as i64 },
            small,
            large,
            reach,
        }
    }

    /// Makes the kernels at run time. `compiled` gives the compiled group of all polyominoes of a
    /// size, if there is one, to serve as a [guide](Small::guide).
    pub fn planned(shapes: Vec<Polyomino>, compiled: fn(usize) -> Option<&'static Small>) -> Self {
        let small =
            Sum::by_size(shapes.iter()).into_iter().map(|sums| Small::interpreted(sums, compiled));
        let large = shapes.iter().enumerate().filter(|(_, shape)| !shape.is_small());
        let (small, large) =
            (small.collect(), large.map(|(index, shape)| Large::new(index, shape)).collect());
        Self::new(shapes, small, large)
    }

    pub fn has_circles_of_many_sizes(&self) -> bool {
        self.pieces.shapes.is_empty() && (self.large.len() > 1 || self.is_on_sphere())
    }

    pub fn is_on_sphere(&self) -> bool {
        self.large.first().is_some_and(|circle| circle.footprint.sphere().is_some())
    }

    /// Only the orientations in `kept`, which is sorted. Nothing is planned again, so this takes
    /// microseconds.
    pub fn filter(&self, kept: &[usize]) -> Self {
        let (small, large) = self.groups(|old| kept.binary_search(&old).ok());
        let shapes = kept.iter().map(|&old| self.pieces.shapes[old].clone()).collect();
        Self::ranked(shapes, kept.iter().map(|&old| self.pieces.ranks[old]).collect(), small, large)
    }

    /// The groups of both sets, which have no orientation in common.
    pub fn followed_by(&self, other: &Self) -> Self {
        let (mut small, mut large) = self.groups(Some);
        let (more_small, more_large) = other.groups(|old| Some(self.pieces.shapes.len() + old));
        small.extend(more_small);
        large.extend(more_large);
        Self::new([&self.pieces.shapes[..], &other.pieces.shapes].concat(), small, large)
    }

    /// The groups, with only the orientations to which `renumber` gives a new index.
    fn groups(&self, renumber: impl Fn(usize) -> Option<usize>) -> (Vec<Small>, Vec<Large>) {
        let small = self.small.iter().filter_map(|group| group.filter(&renumber));
        let large =
            |old: &Large| Some(Large { orientation: renumber(old.orientation)?, ..old.clone() });
        (small.collect(), self.large.iter().filter_map(large).collect())
    }
}
