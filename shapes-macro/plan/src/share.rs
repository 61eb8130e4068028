//! Shares work between maxima: `max(a, b, c)` and `max(a, b, d)` need `max(a, b)` only once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::{Node, Step};

/// Gives the pair of values that the most maxima hold a step of its own, until no two maxima
/// hold the same pair.
pub(crate) fn share_maxima(mut steps: Vec<Step>, result: Node) -> (Vec<Step>, Node) {
    let mut pairs = Pairs::default();
    for (index, step) in steps.iter().enumerate() {
        if let Step::Max(values) = step {
            for (position, &value) in values.iter().enumerate() {
                pairs.hold(index, value, &values[..position]);
            }
        }
    }
    while let Some((pair, holders)) = pairs.most_held() {
        let shared = Node::Step(steps.len());
        steps.push(Step::Max(pair.to_vec()));
        for holder in holders {
            if let Step::Max(values) = &mut steps[holder] {
                values.retain(|value| !pair.contains(value));
                pairs.release(holder, pair[0], values);
                pairs.release(holder, pair[1], values);
                pairs.hold(holder, shared, values);
                values.push(shared);
            }
        }
    }
    let mut ordered = Ordered { moved: vec![None; steps.len()], steps: Vec::new() };
    let result = ordered.visit(&steps, result);
    (ordered.steps, result)
}

type Pair = [Node; 2];

fn pair(a: Node, b: Node) -> Pair {
    [a.min(b), a.max(b)]
}

/// Which maxima hold each pair.
#[derive(Default)]
struct Pairs {
    holders: BTreeMap<Pair, BTreeSet<usize>>,
    /// Pairs by their number of holders. An entry is skipped if that number has since changed.
    queue: BinaryHeap<(usize, Reverse<Pair>)>,
}

impl Pairs {
    fn hold(&mut self, holder: usize, value: Node, others: &[Node]) {
        for pair in others.iter().map(|&other| pair(value, other)) {
            let holders = self.holders.entry(pair).or_default();
            holders.insert(holder);
            if holders.len() > 1 {
                self.queue.push((holders.len(), Reverse(pair)));
            }
        }
    }

    fn release(&mut self, holder: usize, value: Node, others: &[Node]) {
        for &other in others {
            self.holders.entry(pair(value, other)).or_default().remove(&holder);
        }
    }

    fn most_held(&mut self) -> Option<(Pair, BTreeSet<usize>)> {
        loop {
            let (count, Reverse(pair)) = self.queue.pop()?;
            if self.holders.get(&pair).is_some_and(|holders| holders.len() == count) {
                return self.holders.remove_entry(&pair);
            }
        }
    }
}

/// A copy of the steps in which each follows its inputs, and no maximum has only one value.
struct Ordered {
    /// What each of the original steps has become.
    moved: Vec<Option<Node>>,
    steps: Vec<Step>,
}

impl Ordered {
    fn visit(&mut self, from: &[Step], value: Node) -> Node {
        let Node::Step(index) = value else { return value };
        if let Some(moved) = self.moved[index] {
            return moved;
        }
        let step = match &from[index] {
            Step::Add(value, cell) => Step::Add(self.visit(from, *value), *cell),
            Step::Max(values) if values.len() == 1 => return self.visit(from, values[0]),
            Step::Max(values) => {
                let mut values: Vec<_> = values.iter().map(|&v| self.visit(from, v)).collect();
                values.sort_unstable();
                Step::Max(values)
            }
        };
        self.steps.push(step);
        *self.moved[index].insert(Node::Step(self.steps.len() - 1))
    }
}
