//! The inside of [`Shapes`](crate::Shapes): the orientations, and a kernel for each size.

use std::collections::HashSet;

use polysum_plan::{Offset, Plan, Reach, ShapeSet, Sum};

use super::Orientation;
use crate::kernel::Kernel;

pub(crate) struct Set {
    pub orientations: Vec<Orientation>,
    pub groups: Vec<Group>,
}

/// The orientations of one size. Factoring and the sentinel for holes both assume a single size.
pub(crate) struct Group {
    /// Each orientation's cells around the anchor, in the order in which the kernel adds them.
    pub sums: Vec<Vec<Offset>>,
    pub reach: Reach,
    pub kernel: Kernel,
}

impl Set {
    pub fn planned(set: &ShapeSet) -> Self {
        let orientations = set.orientations().iter();
        Self {
            orientations: orientations
                .map(|o| Orientation::new(&o.shape, o.polyomino.cells()))
                .collect(),
            groups: set.plans().into_iter().map(Group::interpreted).collect(),
        }
    }

    /// Kernels for the transposed orientations, unless those are this set's own.
    pub fn transposed_groups(&self) -> Option<Vec<Group>> {
        let transposed: Vec<Vec<Offset>> = (self.groups.iter().flat_map(|group| &group.sums))
            .map(|sum| sum.iter().map(|&[row, column]| [column, row]).collect())
            .collect();
        let own: HashSet<_> = self.orientations.iter().map(Orientation::cells).collect();
        if transposed.iter().all(|cells| own.contains(Orientation::new("", cells).cells())) {
            return None;
        }
        let plans = transposed.chunk_by(|a, b| a.len() == b.len()).map(|sums| {
            let sums = sums.iter().cloned().enumerate();
            Plan::anchored(sums.map(|(orientation, cells)| Sum { orientation, cells }).collect())
        });
        Some(plans.map(Group::interpreted).collect())
    }

    /// The name of the shape that lies on `cells`, which are in row-major order.
    pub fn shape_on(&self, cells: &[[usize; 2]]) -> Option<&str> {
        let [top, left] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        let moved: Vec<_> = cells.iter().map(|[row, column]| [row - top, column - left]).collect();
        self.orientations.iter().find(|o| o.cells == moved).map(Orientation::shape)
    }

    /// Whether these are exactly the 19 orientations of the tetrominoes.
    pub fn is_tetrominoes(&self) -> bool {
        matches!(&self.groups[..], [group] if group.size() == 4 && group.sums.len() == 19)
    }
}

impl Group {
    fn interpreted(plan: Plan) -> Self {
        let kernel = Kernel::interpreted(&plan);
        let sums: Vec<_> = plan.sums.into_iter().map(|sum| sum.cells).collect();
        Self { reach: Reach::of(sums.iter().flatten()), sums, kernel }
    }

    pub fn size(&self) -> usize {
        self.sums[0].len()
    }
}

impl Orientation {
    pub(super) fn new(shape: &str, cells: &[[impl Copy + Into<i16>; 2]]) -> Self {
        let cells: Vec<[i16; 2]> = cells.iter().map(|cell| cell.map(Into::into)).collect();
        let [top, left] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        let moved =
            cells.iter().map(|[row, column]| [(row - top) as usize, (column - left) as usize]);
        let mut cells: Vec<_> = moved.collect();
        cells.sort_unstable();
        Self { shape: shape.to_owned(), cells }
    }
}
