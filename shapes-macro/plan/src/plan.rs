//! The plan: a straight-line program for the best sum of any orientation around one anchor cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::Polyomino;
use crate::anchor::centred;
use crate::factor::factor;
use crate::share::share_maxima;

/// A cell's `[row, column]` relative to the anchor.
pub type Offset = [i8; 2];

/// How to find the best of several orientations of one size.
#[derive(Debug, PartialEq)]
pub struct Plan {
    /// The plain sum of each orientation, which the steps compute between them.
    pub sums: Vec<Sum>,
    /// The operations. Each uses only cells and earlier steps.
    pub steps: Vec<Step>,
    /// The best of all the sums.
    pub result: Node,
}

impl Plan {
    /// Plans a search for the small ones among distinct orientations, with one plan for each size.
    pub(crate) fn by_size<'a>(orientations: impl Iterator<Item = &'a Polyomino>) -> Vec<Self> {
        Sum::by_size(orientations).into_iter().map(Self::anchored).collect()
    }

    /// Plans sums whose anchors are chosen. There is at least one, and all have the same size.
    pub fn anchored(sums: Vec<Sum>) -> Self {
        let (steps, result) = factor(&sums);
        let (steps, result) = share_maxima(steps, result);
        Self { sums, steps, result }
    }

    /// Every cell that the plan reads.
    pub fn cells(&self) -> BTreeSet<Offset> {
        self.sums.iter().flat_map(|sum| &sum.cells).copied().collect()
    }

    /// The number of cells in each orientation.
    pub fn size(&self) -> usize {
        self.sums[0].cells.len()
    }

    /// Additions and maxima for each anchor, counting the one that keeps the best sum so far.
    pub fn operations(&self) -> usize {
        self.steps.iter().map(|step| step.inputs().count() - 1).sum::<usize>() + 1
    }

    /// For each step, how many later steps use it.
    pub fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.steps.len()];
        for input in self.steps.iter().flat_map(Step::inputs) {
            if let Node::Step(index) = input {
                uses[index] += 1;
            }
        }
        uses
    }
}

/// One orientation, placed around the anchor.
#[derive(Clone, Debug, PartialEq)]
pub struct Sum {
    /// Its position among the orientations that were planned.
    pub orientation: usize,
    /// Its cells. [`ShapeSet::plans`](crate::ShapeSet::plans) lists them in reading order.
    pub cells: Vec<Offset>,
}

impl Sum {
    /// The small ones among some orientations, each around its most central cell, sorted by size.
    pub fn by_size<'a>(orientations: impl Iterator<Item = &'a Polyomino>) -> Vec<Vec<Self>> {
        let mut sizes = BTreeMap::<usize, Vec<Self>>::new();
        for (orientation, polyomino) in orientations.enumerate().filter(|(_, p)| p.is_small()) {
            let cells = centred(polyomino);
            sizes.entry(cells.len()).or_default().push(Self { orientation, cells });
        }
        sizes.into_values().collect()
    }
}

/// One line of a plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A value plus a cell.
    Add(Node, Offset),
    /// The largest of two or more values.
    Max(Vec<Node>),
}

impl Step {
    fn inputs(&self) -> impl Iterator<Item = Node> {
        let (values, cell) = match self {
            Self::Add(value, cell) => (std::slice::from_ref(value), Some(Node::Cell(*cell))),
            Self::Max(values) => (&values[..], None),
        };
        values.iter().copied().chain(cell)
    }
}

/// What a step works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    /// The result of the step at this position.
    Step(usize),
    /// A cell of the grid.
    Cell(Offset),
}

/// How many rows and columns a search reads on each side of its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// Rows above.
    pub up: usize,
    /// Rows below.
    pub down: usize,
    /// Columns to the left.
    pub left: usize,
    /// Columns to the right.
    pub right: usize,
}

impl Reach {
    /// As far as either reaches, in each direction.
    pub fn union(self, other: Self) -> Self {
        Self {
            up: self.up.max(other.up),
            down: self.down.max(other.down),
            left: self.left.max(other.left),
            right: self.right.max(other.right),
        }
    }

    /// The least reach that takes in all of `cells`.
    pub fn of<'a>(cells: impl Iterator<Item = &'a Offset>) -> Self {
        let further = |reach: usize, offset: i8| reach.max(offset.max(0) as usize);
        cells.fold(Self::default(), |reach, &[row, column]| Self {
            up: further(reach.up, -row),
            down: further(reach.down, row),
            left: further(reach.left, -column),
            right: further(reach.right, column),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::subsequence;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ShapeSet;

    /// Multiplies a value out into the sums that it is the largest of.
    fn expand(plan: &Plan, value: Node, before: usize) -> Vec<Vec<Offset>> {
        let index = match value {
            Node::Cell(cell) => return vec![vec![cell]],
            Node::Step(index) => index,
        };
        assert!(index < before, "step {before} uses step {index}");
        match &plan.steps[index] {
            Step::Max(values) => values.iter().flat_map(|&v| expand(plan, v, index)).collect(),
            Step::Add(value, cell) => {
                let sums = expand(plan, *value, index);
                sums.into_iter().map(|sum| [sum, vec![*cell]].concat()).collect()
            }
        }
    }

    fn prove(orientations: &[Polyomino], refined: bool) {
        let mut planned = Vec::new();
        for plan in Plan::by_size(orientations.iter()) {
            let plan = if refined { plan.refined() } else { plan };
            let mut expanded = expand(&plan, plan.result, plan.steps.len());
            let mut listed: Vec<_> = plan.sums.iter().map(|sum| sum.cells.clone()).collect();
            for cells in &mut expanded {
                cells.sort_unstable();
            }
            expanded.sort();
            listed.sort();
            assert_eq!(expanded, listed);
            for sum in &plan.sums {
                assert!(sum.cells.contains(&[0, 0]));
                assert_eq!(sum.cells.len(), plan.size());
                let cells = sum.cells.iter().map(|cell| cell.map(i16::from));
                assert_eq!(Polyomino::new(cells), orientations[sum.orientation]);
                planned.push(sum.orientation);
            }
        }
        planned.sort_unstable();
        assert!(planned.into_iter().eq(0..orientations.len()));
    }

    #[test]
    fn whole_sets_expand_back_into_their_orientations() {
        for size in 1..=8 {
            let all = Polyomino::all(size).into_iter().collect::<Vec<_>>();
            prove(&all, false);
            prove(&all, true);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

        #[test]
        fn mixed_sets_expand_back_into_their_orientations(
            orientations in subsequence((1..=6).flat_map(Polyomino::all).collect::<Vec<_>>(), 1..200),
        ) {
            prove(&orientations, false);
            prove(&orientations[..orientations.len().min(12)], true);
        }
    }

    #[test]
    fn factoring_reaches_the_documented_operation_counts() {
        let operations = |size| ShapeSet::all(size).unwrap().plans()[0].operations();
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(operations), [1, 3, 9, 22, 70, 204, 646]);
        let refined = |size| ShapeSet::all(size).unwrap().plans().remove(0).refined().operations();
        assert_eq!([1, 2, 3, 4, 5, 6].map(refined), [1, 3, 8, 20, 60, 204]);
    }

    #[test]
    fn every_maximum_has_a_choice_to_make() {
        let steps = ShapeSet::all(5).unwrap().plans().remove(0).steps;
        assert!(!steps.iter().any(|step| matches!(step, Step::Max(values) if values.len() < 2)));
    }

    #[test]
    fn a_plan_does_not_depend_on_the_order_of_the_shapes() {
        let all = Polyomino::all(6);
        let forward = Plan::by_size(all.iter());
        let backward = Plan::by_size(all.iter().rev());
        assert_eq!(forward[0].steps, backward[0].steps);
    }

    #[test]
    fn uses_count_the_steps_that_read_a_step() {
        let [first, second] = [0, 1].map(Node::Step);
        let steps = vec![
            Step::Add(Node::Cell([0, 1]), [0, 0]),
            Step::Add(first, [1, 0]),
            Step::Max(vec![first, second]),
        ];
        assert_eq!(Plan { sums: vec![], steps, result: Node::Step(2) }.uses(), [2, 1, 0]);
    }

    #[test]
    fn reach_is_the_furthest_cell_on_each_side() {
        let reach = Reach::of([[-1, 4], [2, -3], [0, 0]].iter());
        assert_eq!(reach, Reach { up: 1, down: 2, left: 3, right: 4 });
    }
}
