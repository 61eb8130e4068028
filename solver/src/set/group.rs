//! The orientations that one kernel searches for.

use polysum_plan::{Offset, Plan, Reach, Sum};

use crate::kernel::corners::Corners;
use crate::kernel::{Kernel, STRIDE};
use crate::orientation::Orientation;

pub(crate) enum Group {
    Small(Small),
    Large(Large),
}

impl Group {
    /// The cells in each orientation.
    pub fn size(&self) -> usize {
        match self {
            Self::Small(small) => small.size,
            Self::Large(large) => large.size,
        }
    }

    /// How far from an anchor the kernel reads.
    pub fn reach(&self) -> Reach {
        match self {
            Self::Small(small) => small.reach,
            Self::Large(large) => large.reach,
        }
    }

    /// The largest magnitude of an integer cell. Up to it, every sum fits an `i64`, and the wide
    /// lanes of a small kernel hold the cells exactly.
    pub fn limit(&self) -> i64 {
        match self {
            Self::Small(Small { size, .. }) => i64::MAX / (2 * size * size) as i64,
            Self::Large(Large { size, .. }) => i64::MAX / *size as i64,
        }
    }
}

/// The small orientations of one size, which a plan factors together.
pub(crate) struct Small {
    pub size: usize,
    pub reach: Reach,
    pub kernel: Kernel,
    /// A quicker kernel for smaller shapes, of which each of these holds one around its anchor.
    pub guide: Option<&'static Self>,
    /// Each orientation's cells around the anchor, as they are stored.
    pub sums: Vec<Sum>,
    /// The same cells, one sum after another, as positions among staged lanes. They count from the
    /// top left of the reach.
    pub positions: Vec<u16>,
    /// Each sum's first cell in the grid's row-major order, if the grid is stored row by row and if
    /// it is stored column by column.
    pub firsts: Vec<[Offset; 2]>,
}

impl Small {
    /// Keeps the guide only if it holds for these sums.
    pub fn new(sums: Vec<Sum>, kernel: Kernel, guide: Option<&'static Self>) -> Self {
        let guide = guide.filter(|guide| sums.iter().all(|sum| guide.lies_within(&sum.cells)));
        let read = sums.iter().chain(guide.iter().flat_map(|guide| &guide.sums));
        let reach = Reach::of(read.flat_map(|sum| &sum.cells));
        let positions = sums.iter().flat_map(|sum| &sum.cells).map(|&[down, right]| {
            let row = reach.up.wrapping_add_signed(down.into());
            (row * STRIDE + reach.left.wrapping_add_signed(right.into())) as u16
        });
        let firsts = sums.iter().map(|Sum { cells, .. }| {
            let by_columns = cells.iter().map(|&[down, right]| [right, down]);
            [cells.iter().copied().min(), by_columns.min()].map(Option::unwrap_or_default)
        });
        Self {
            firsts: firsts.collect(),
            size: sums[0].cells.len(),
            reach,
            kernel,
            guide,
            positions: positions.collect(),
            sums,
        }
    }

    /// Plans the sums, with their anchors moved to where the guide holds for them.
    pub fn interpreted(mut sums: Vec<Sum>, guide: Option<&'static Self>) -> Self {
        if let Some(guide) = guide {
            for sum in &mut sums {
                guide.anchor(&mut sum.cells);
            }
        }
        let plan = Plan::anchored(sums);
        let kernel = Kernel::interpreted(&plan);
        Self::new(plan.sums, kernel, guide)
    }

    /// The group for a grid that is stored column by column. If `transposes` gives the orientation
    /// that each sum stands for there, the same kernel serves.
    pub fn transposed(&self, transposes: Option<Vec<usize>>) -> Self {
        let mut sums = self.sums.clone();
        if let Some(transposes) = transposes {
            sums.iter_mut().zip(transposes).for_each(|(sum, other)| sum.orientation = other);
            return Self::new(sums, self.kernel.clone(), self.guide);
        }
        for Sum { cells, .. } in &mut sums {
            *cells = cells.iter().map(|&[row, column]| [column, row]).collect();
        }
        Self::interpreted(sums, self.guide)
    }

    /// Moves the anchor of a larger orientation as little as it takes for one of these to lie
    /// within it. If this group holds every polyomino of its size, there is such a place.
    fn anchor(&self, cells: &mut Vec<Offset>) {
        let mut anchors = cells.clone();
        anchors.sort_by_key(|[row, column]| row.abs() + column.abs());
        let mut moved = anchors.into_iter().map(|[top, left]| {
            cells.iter().map(|[row, column]| [row - top, column - left]).collect::<Vec<_>>()
        });
        if let Some(moved) = moved.find(|moved| self.lies_within(moved)) {
            *cells = moved;
        }
    }

    fn lies_within(&self, cells: &[Offset]) -> bool {
        self.sums.iter().any(|sum| sum.cells.iter().all(|cell| cells.contains(cell)))
    }
}

/// Gives the compiled group of all polyominoes with three, four or five cells.
#[derive(Clone, Copy)]
pub(crate) struct Guides(pub fn(usize) -> Option<&'static Small>);

impl Guides {
    /// The guide for some sums, if they are enough work to repay one. Five cells say too little about
    /// a shape of more than ten.
    pub fn choose(self, sums: &[Sum]) -> Option<&'static Small> {
        let size = sums[0].cells.len();
        (size <= 10 && sums.len() >= 4).then(|| self.0((size - 1).min(5))).flatten()
    }
}

/// One large orientation, anchored at the top left of its box.
pub(crate) struct Large {
    pub orientation: usize,
    pub size: usize,
    pub reach: Reach,
    pub corners: Corners,
}

impl Large {
    pub fn new(index: usize, orientation: &Orientation, transposed: bool) -> Self {
        let stored =
            |[row, column]: [usize; 2]| if transposed { [column, row] } else { [row, column] };
        let [height, width] = stored([orientation.height(), orientation.width()]);
        Self {
            orientation: index,
            size: orientation.cells().len(),
            reach: Reach { up: 0, down: height - 1, left: 0, right: width - 1 },
            corners: Corners::of(&orientation.cells().iter().copied().map(stored), [height, width]),
        }
    }
}
