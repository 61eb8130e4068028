//! Writes the sum under a footprint as a few entries of tables of running totals, so that its cost
//! follows the outline and not the area.
//!
//! With totals along each row, a run of cells is one entry less another. Where the outline is steep,
//! that is wasteful. So a *stack* of runs, whose ends move by at most one column from row to row, is
//! summed with totals that run down instead. It costs four entries, and one for each step:
//!
//! ```text
//!    cells           by rows         as a stack
//! . . . . . .      . . . . . .      . + . . − .
//! . . # # # .      . − . . + .      . ⊖ . . . ⊖      Each sign stands on the last cell of its total.
//! . # # # # #      − . . . . +      . . . . . .      In a stack, + and − are totals of the area
//! . # # # # #      − . . . . +      . . . . . .      above and to the left, and ⊖ of one column.
//! . # # # # #      − . . . . +      − . . . . +
//! ```
//!
//! So a rectangle takes four entries. A disc is a stack between two caps, and takes about 2.4 entries
//! for each unit of its radius instead of 4.

use std::collections::BTreeSet;
use std::ops::Range;

use super::run::Run;

/// What the entry in some row and column is the total of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Table {
    /// The lanes to its left, in its own row.
    Rows,
    /// Those, and the same in all rows above.
    Areas,
    /// Only the last column of that area.
    Columns,
    /// With this, two columns that have the same sign are also one entry less another.
    NegatedColumns,
}

/// One entry less another, both in the same row. Rows and columns count from the anchor.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub row: i32,
    /// Of the entry to subtract, and of the one to add.
    pub columns: [i32; 2],
    pub tables: [Table; 2],
}

impl Term {
    fn of_run(Run { row, start, end }: Run) -> Self {
        Self { row, columns: [start, end], tables: [Table::Rows; 2] }
    }

    fn of_area(row: i32, columns: [i32; 2]) -> Self {
        Self { row, columns, tables: [Table::Areas; 2] }
    }

    /// Adds the columns of a stack that end in the run `above`, and subtracts those that begin `below`.
    fn of_step(above: Run, below: Run) -> Option<Self> {
        use Table::{Columns, NegatedColumns};
        let (left, right) = (above.start.max(below.start), above.end.max(below.end));
        let (columns, tables) = match (below.start - above.start, below.end - above.end) {
            (0, 0) => return None,
            (0, _) => return Some(Self::of_area(above.row, [below.end, above.end])),
            (_, 0) => return Some(Self::of_area(above.row, [above.start, below.start])),
            (1, 1) => ([right, left], [Columns, Columns]),
            (1, _) => ([left, right], [NegatedColumns, Columns]),
            (_, 1) => ([left, right], [Columns, NegatedColumns]),
            _ => ([left, right], [Columns, Columns]),
        };
        Some(Self { row: above.row, columns, tables })
    }
}

/// The terms of a footprint, from the top row down.
#[derive(Clone)]
pub(crate) struct Terms {
    pub list: Vec<Term>,
    /// The last table that any of them reads.
    pub last_table: Table,
    /// For each row from that of the first term, how many terms lie above it.
    above: Vec<usize>,
}

impl Terms {
    fn new(list: Vec<Term>) -> Self {
        let mut above = Vec::with_capacity(list.len());
        for (index, term) in list.iter().enumerate() {
            above.resize((term.row - list[0].row + 1) as usize, index);
        }
        let last_table = list.iter().flat_map(|term| term.tables).fold(Table::Rows, Table::max);
        Self { list, last_table, above }
    }

    /// One term for each run.
    pub fn by_rows(runs: &[Run]) -> Self {
        Self::new(runs.iter().copied().map(Term::of_run).collect())
    }

    /// Uses stacks where they save time.
    pub fn fewest(runs: &[Run]) -> Self {
        let (mut rest, mut list) = (runs.iter().copied().collect::<BTreeSet<_>>(), Vec::new());
        while let Some(top) = rest.pop_first() {
            let stack: Vec<_> = std::iter::successors(Some(top), |above| {
                let mut steps =
                    [0, -1, 1].into_iter().flat_map(|left| [0, -1, 1].map(|right| (left, right)));
                steps.find_map(|(left, right)| {
                    rest.take(&Run {
                        row: above.row + 1,
                        start: above.start + left,
                        end: above.end + right,
                    })
                })
            })
            .collect();
            let steps = stack.windows(2).filter_map(|pair| Term::of_step(pair[0], pair[1]));
            if 2 + steps.clone().count() < stack.len() {
                let bottom = stack[stack.len() - 1];
                list.push(Term::of_area(top.row - 1, [top.end, top.start]));
                list.extend(steps);
                list.push(Term::of_area(bottom.row, [bottom.start, bottom.end]));
            } else {
                list.extend(stack.into_iter().map(Term::of_run));
            }
        }
        list.sort_by_key(|term| term.row);
        // Each further table takes about as long to fill as two terms take to add.
        let stacked = Self::new(list);
        let cost = stacked.list.len() + 2 * stacked.last_table as usize;
        if cost < runs.len() { stacked } else { Self::by_rows(runs) }
    }

    /// The places in the list of the terms whose rows lie in `top..bottom`.
    #[inline]
    pub fn within(&self, top: isize, bottom: isize) -> Range<usize> {
        let first = self.list.first().map_or(0, |term| term.row as isize);
        let above =
            |row: isize| *self.above.get((row - first).max(0) as usize).unwrap_or(&self.list.len());
        above(top)..above(bottom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::oracle::config;

    /// How often the entry in this row and column counts a cell.
    fn times(table: Table, [row, column]: [i32; 2], [down, right]: [i32; 2]) -> i32 {
        let is_in_column = i32::from(down <= row && right == column - 1);
        match table {
            Table::Rows => (down == row && right < column).into(),
            Table::Areas => (down <= row && right < column).into(),
            Table::Columns => is_in_column,
            Table::NegatedColumns => -is_in_column,
        }
    }

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn the_terms_count_each_cell_of_the_runs_once_and_no_other(
            steps in vec(prop::array::uniform4(select(vec![0, 0, 0, 0, 0, 0, 1, 1, -1, -1, 3])), 1..40),
        ) {
            let (mut ends, mut runs) = ([-40, -20, 0, 20], Vec::new());
            for (row, step) in (-5..).zip(steps) {
                ends = std::array::from_fn(|it| ends[it] + step[it]);
                ends.sort_unstable();
                runs.extend([0, 2].map(|it| Run { row, start: ends[it], end: ends[it + 1] }));
            }
            let terms = Terms::fewest(&runs);
            for cell @ [row, column] in (-7..37).flat_map(|row| (-60..60).map(move |column| [row, column])) {
                let count = |term: &Term, it: usize| times(term.tables[it], [term.row, term.columns[it]], cell);
                let found: i32 = terms.list.iter().map(|term| count(term, 1) - count(term, 0)).sum();
                let covering = runs.iter().filter(|run| run.row == row && (run.start..run.end).contains(&column));
                prop_assert_eq!(found, covering.count() as i32);
            }
        }
    }

    #[test]
    fn a_rectangle_takes_two_terms() {
        let runs: Vec<_> = (0..50).map(|row| Run { row, start: 0, end: 200 }).collect();
        assert_eq!(Terms::fewest(&runs).list.len(), 2);
    }
}
