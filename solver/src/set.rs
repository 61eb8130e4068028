//! The inside of [`Shapes`](crate::Shapes): the orientations, and the kernels that search for them.

mod group;

use std::collections::HashMap;

use polysum_plan::{ShapeSet, Sum};

use crate::orientation::Orientation;
pub(crate) use group::{Group, Guides, Large, Small};

pub(crate) struct Set {
    pub orientations: Vec<Orientation>,
    /// Each orientation's place in the order of their cells, if all start on the same cell.
    pub ranks: Vec<usize>,
    pub groups: Vec<Group>,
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
        let limit = groups.iter().map(Group::limit).min().unwrap_or(0);
        Self { orientations, ranks, groups, limit }
    }

    /// Makes the kernels at run time.
    pub fn planned(set: &ShapeSet, guides: Guides) -> Self {
        let orientations = set.orientations().iter();
        let orientations: Vec<_> =
            orientations.map(|o| Orientation::new(&o.shape, o.polyomino.cells())).collect();
        let sizes = Sum::by_size(set.orientations().iter().map(|o| &o.polyomino));
        let small = sizes.into_iter().map(|sums| {
            let guide = guides.choose(&sums);
            Group::Small(Small::interpreted(sums, guide))
        });
        let large = (set.orientations().iter().enumerate())
            .filter(|(_, orientation)| !orientation.polyomino.is_small())
            .map(|(index, _)| Group::Large(Large::new(index, &orientations[index], false)));
        let groups = small.chain(large).collect();
        Self::new(orientations, groups)
    }

    /// The groups for a grid that is stored column by column.
    pub fn transposed_groups(&self) -> Vec<Group> {
        let transposed = |group: &Group| match group {
            Group::Small(small) => Group::Small(small.transposed(self.transposes(small))),
            Group::Large(Large { orientation, .. }) => {
                Group::Large(Large::new(*orientation, &self.orientations[*orientation], true))
            }
        };
        self.groups.iter().map(transposed).collect()
    }

    /// For each of a group's sums, the orientation that is its transpose, if the group has them all.
    fn transposes(&self, group: &Small) -> Option<Vec<usize>> {
        let own = group.sums.iter().map(|sum| sum.orientation);
        let own: HashMap<_, _> =
            own.map(|index| (self.orientations[index].cells(), index)).collect();
        let transposes = group.sums.iter().map(|sum| {
            let cells: Vec<_> = sum.cells.iter().map(|&[row, column]| [column, row]).collect();
            own.get(Orientation::new("", &cells).cells()).copied()
        });
        transposes.collect()
    }

    /// Whether these are exactly the 19 orientations of the tetrominoes.
    pub fn is_tetrominoes(&self) -> bool {
        self.orientations.len() == 19 && self.orientations.iter().all(|o| o.cells().len() == 4)
    }
}
