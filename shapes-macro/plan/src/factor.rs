//! Horner's rule for a maximum of sums: `max(b + a, c + a)` becomes `max(b, c) + a`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Node, Offset, Step, Sum};

/// Factors sums of one size into steps, and gives the value that is the largest of the sums.
pub(crate) fn factor(sums: &[Sum]) -> (Vec<Step>, Node) {
    let size = sums[0].cells.len();
    let mut cells: Vec<Offset> = sums.iter().flat_map(|sum| &sum.cells).copied().collect();
    let mut steps = Steps::default();
    let result = steps.best_of(cells.chunks_mut(size).collect(), size);
    (steps.list, result)
}

/// The steps so far. A step that is needed again is reused, not repeated.
#[derive(Default)]
struct Steps {
    list: Vec<Step>,
    positions: BTreeMap<Step, usize>,
}

impl Steps {
    /// The largest of `terms`, which have `size` cells each.
    fn best_of(&mut self, mut terms: Vec<&mut [Offset]>, size: usize) -> Node {
        let mut options = Vec::new();
        while let Some(cell) = most_shared(&terms) {
            let sharing = terms.extract_if(.., |term| term.contains(&cell));
            let rests = sharing.map(|term| without(term, cell)).collect();
            options.push(if size == 1 {
                Node::Cell(cell)
            } else {
                let rest = self.best_of(rests, size - 1);
                self.value_of(Step::Add(rest, cell))
            });
        }
        options.sort_unstable();
        self.value_of(Step::Max(options))
    }

    fn value_of(&mut self, step: Step) -> Node {
        Node::Step(*self.positions.entry(step).or_insert_with_key(|step| {
            self.list.push(step.clone());
            self.list.len() - 1
        }))
    }
}

/// The cell in the most terms, and the first in reading order among equals.
fn most_shared(terms: &[&mut [Offset]]) -> Option<Offset> {
    if let [only] = terms {
        return only.iter().copied().min();
    }
    let mut cells: Vec<Offset> = terms.iter().flat_map(|term| term.iter().copied()).collect();
    cells.sort_unstable_by_key(|&[row, column]| i16::from(row) * 256 + i16::from(column));
    cells.chunk_by(PartialEq::eq).min_by_key(|run| Reverse(run.len())).map(|run| run[0])
}

/// The term's other cells, in any order.
fn without(term: &mut [Offset], cell: Offset) -> &mut [Offset] {
    let last = term.len() - 1;
    term.swap(term.iter().position(|&other| other == cell).unwrap_or(last), last);
    &mut term[..last]
}
