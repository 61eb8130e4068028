//! The small orientations of one size, which one kernel searches for.

use std::sync::OnceLock;

use polysum_plan::{Offset, Plan, Reach, Sum};

use super::kernel::Kernel;
use super::program::Program;
use super::unrolled::Sweeps;
use super::window::STRIDE;

pub(crate) struct Small {
    pub size: usize,
    pub reach: Reach,
    /// The macro's search, if the set was compiled. After a filter it still takes in every compiled
    /// orientation, which only loosens the bound that it gives.
    pub unrolled: Option<Sweeps>,
    /// A compiled or filtered set is planned for the interpreter only once it needs that.
    program: OnceLock<Program>,
    /// A compiled group of smaller shapes. Each orientation here contains one of those, with the
    /// same anchor, so the guide's quick kernel can rule out anchors before the interpreter runs.
    pub guide: Option<&'static Self>,
    /// Each orientation's cells around the anchor.
    pub sums: Vec<Sum>,
    /// The same cells, one sum after another, as indices into staged lanes. They count from the top
    /// left of the reach.
    pub positions: Vec<u16>,
    /// Each sum's first cell in reading order.
    pub firsts: Vec<Offset>,
}

impl Small {
    pub fn compiled(sums: Vec<Sum>, unrolled: Sweeps) -> Self {
        let reach = reach_of(&sums);
        Self { unrolled: Some(unrolled), ..Self::new(sums, reach, None) }
    }

    /// `compiled` gives the group of all polyominoes of a size, if there is one.
    pub fn interpreted(mut sums: Vec<Sum>, compiled: fn(usize) -> Option<&'static Self>) -> Self {
        // A guide is worth its cost only for several sums. It sums at most five cells, which rules
        // out few anchors for shapes of more than ten.
        let size = sums[0].cells.len();
        let guide = (size <= 10 && sums.len() >= 4).then(|| compiled((size - 1).min(5))).flatten();
        let guide = guide.filter(|guide| sums.iter_mut().all(|sum| guide.anchor(&mut sum.cells)));
        let reach = reach_of(&sums).union(guide.map(|guide| guide.reach).unwrap_or_default());
        let group = Self::new(sums, reach, guide);
        group.program();
        group
    }

    /// The group with only the orientations to which `renumber` gives a new index, if there are any.
    pub fn filter(&self, renumber: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let kept = self.sums.iter().filter_map(|sum| {
            Some(Sum { orientation: renumber(sum.orientation)?, cells: sum.cells.clone() })
        });
        let sums = Some(kept.collect::<Vec<_>>()).filter(|sums| !sums.is_empty())?;
        Some(Self { unrolled: self.unrolled, ..Self::new(sums, self.reach, self.guide) })
    }

    fn new(sums: Vec<Sum>, reach: Reach, guide: Option<&'static Self>) -> Self {
        let positions = sums.iter().flat_map(|sum| &sum.cells).map(|&[down, right]| {
            let row = reach.up.wrapping_add_signed(down.into());
            (row * STRIDE + reach.left.wrapping_add_signed(right.into())) as u16
        });
        Self {
            size: sums[0].cells.len(),
            reach,
            unrolled: None,
            program: OnceLock::new(),
            guide,
            positions: positions.collect(),
            firsts: sums.iter().filter_map(|sum| sum.cells.iter().copied().min()).collect(),
            sums,
        }
    }

    /// The kernel for 16-bit lanes.
    pub(super) fn narrow(&self) -> Kernel<'_, i16> {
        let unrolled = self.unrolled.map(|sweeps| Kernel::Unrolled(sweeps.staged));
        unrolled.unwrap_or_else(|| Kernel::Interpreted(self.program()))
    }

    /// The kernel for 64-bit lanes, which are too seldom needed to be worth compiling.
    pub(super) fn wide(&self) -> Kernel<'_, i64> {
        Kernel::Interpreted(self.program())
    }

    fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::new(&Plan::anchored(self.sums.clone())))
    }

    /// Moves the anchor of a larger orientation as little as it takes for the orientation to contain
    /// one of this group's sums. Returns false if no anchor does.
    fn anchor(&self, cells: &mut Vec<Offset>) -> bool {
        let mut anchors = cells.clone();
        anchors.sort_by_key(|[row, column]| row.abs() + column.abs());
        let mut moved = anchors.into_iter().map(|[top, left]| {
            cells.iter().map(|[row, column]| [row - top, column - left]).collect::<Vec<_>>()
        });
        let contains_a_sum = |moved: &Vec<Offset>| {
            self.sums.iter().any(|sum| sum.cells.iter().all(|cell| moved.contains(cell)))
        };
        moved.find(contains_a_sum).map(|moved| *cells = moved).is_some()
    }
}

fn reach_of(sums: &[Sum]) -> Reach {
    Reach::of(sums.iter().flat_map(|sum| &sum.cells))
}
