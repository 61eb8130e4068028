//! Turns a plan into instructions for a machine with one accumulator, which the interpreter keeps
//! in registers. Only a value that is needed again, or has to wait, goes to a slot in memory.

use std::hint::select_unpredictable;

use polysum_plan::{Node, Offset, Plan, Reach, Step};

use super::lane::VectorLane;
use super::window::{STEP_ROWS, STRIDE};

#[derive(Clone)]
pub(crate) struct Program {
    pub(super) reach: Reach,
    pub(super) instructions: Vec<Instruction>,
    slots: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub operation: Operation,
    pub operand: Operand,
}

// Without `repr`, the tag is folded into `MaxSum`'s operand, and takes longer to decode.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Operation {
    Load,
    Add,
    Max,
    /// The larger of the accumulator and the sum of the operand and this cell.
    MaxSum(Operand),
    Store,
}

/// A cell or a slot. Slots are laid out in rows like the cells, so that finding either takes no branch.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    is_slot: bool,
    /// For a cell, the lanes from the left of the reach. For a slot, the slots to its left.
    column: u8,
    row: u32,
}

const SLOTS_ACROSS: usize = 5;

impl Operand {
    fn slot(slot: usize) -> Self {
        let row = (slot / SLOTS_ACROSS * STEP_ROWS) as u32;
        Self { is_slot: true, column: (slot % SLOTS_ACROSS) as u8, row }
    }

    /// Returns `cells` or `slots`, and the index at which the operand starts in them.
    #[inline(always)]
    pub fn locate<'a, L: VectorLane>(self, cells: &'a [L], slots: &'a [L]) -> (&'a [L], usize) {
        let (lanes, unit) = select_unpredictable(self.is_slot, (slots, 2 * L::WIDEST), (cells, 1));
        (lanes, self.row as usize * STRIDE + usize::from(self.column) * unit)
    }
}

impl Program {
    pub fn new(plan: &Plan) -> Self {
        let mut compiler = Compiler {
            steps: &plan.steps,
            uses: plan.uses(),
            stored: vec![None; plan.steps.len()],
            free: Vec::new(),
            program: Self {
                reach: Reach::of(plan.cells().iter()),
                instructions: Vec::new(),
                slots: 0,
            },
        };
        compiler.load(plan.result);
        compiler.program
    }

    /// The lanes that its slots take.
    pub fn scratch(&self) -> usize {
        self.slots.div_ceil(SLOTS_ACROSS) * STEP_ROWS * STRIDE
    }
}

struct Compiler<'a> {
    steps: &'a [Step],
    /// For each step, the uses still to come.
    uses: Vec<usize>,
    stored: Vec<Option<Operand>>,
    /// Slots to use again, so that the scratch space stays in the cache.
    free: Vec<Operand>,
    program: Program,
}

impl Compiler<'_> {
    /// Leaves `value` in the accumulator.
    fn load(&mut self, value: Node) {
        let Some(index) = self.pending(value) else {
            let operand = self.take(value);
            return self.emit(Operation::Load, operand);
        };
        match &self.steps[index] {
            Step::Add(value, cell) => {
                self.load(*value);
                self.emit(Operation::Add, self.cell(*cell));
            }
            Step::Max(values) => self.load_max(values.clone()),
        }
        if self.uses[index] > 1 {
            self.uses[index] -= 1;
            self.stored[index] = Some(self.store());
        }
    }

    fn load_max(&mut self, mut values: Vec<Node>) {
        // Whatever needs the accumulator goes first, while there is nothing in it to save.
        values.sort_by_key(|&value| self.is_one_instruction(value));
        self.load(values[0]);
        for &value in &values[1..] {
            if self.pending(value).is_none() {
                let operand = self.take(value);
                self.emit(Operation::Max, operand);
            } else if let Some((input, cell)) = self.simple_sum(value) {
                let operand = self.take(input);
                self.emit(Operation::MaxSum(self.cell(cell)), operand);
            } else {
                let waiting = self.store();
                self.load(value);
                self.emit(Operation::Max, waiting);
                self.free.push(waiting);
            }
        }
    }

    /// The step behind `value`, if it has yet to be computed.
    fn pending(&self, value: Node) -> Option<usize> {
        match value {
            Node::Step(index) if self.stored[index].is_none() => Some(index),
            _ => None,
        }
    }

    /// The two sides of a sum that is used once, if both are in memory.
    fn simple_sum(&self, value: Node) -> Option<(Node, Offset)> {
        let index = self.pending(value).filter(|&index| self.uses[index] == 1)?;
        match self.steps[index] {
            Step::Add(input, cell) if self.pending(input).is_none() => Some((input, cell)),
            _ => None,
        }
    }

    fn is_one_instruction(&self, value: Node) -> bool {
        self.pending(value).is_none() || self.simple_sum(value).is_some()
    }

    /// Counts one use of a value that is in memory.
    fn take(&mut self, value: Node) -> Operand {
        let index = match value {
            Node::Cell(cell) => return self.cell(cell),
            Node::Step(index) => index,
        };
        let slot = self.stored[index].expect("only a computed step is taken");
        self.uses[index] -= 1;
        if self.uses[index] == 0 {
            self.free.push(slot);
        }
        slot
    }

    fn cell(&self, [row, column]: Offset) -> Operand {
        let from_corner = |before: usize, offset: i8| (before as u8).wrapping_add_signed(offset);
        let Reach { up, left, .. } = self.program.reach;
        let (row, column) = (from_corner(up, row), from_corner(left, column));
        Operand { is_slot: false, column, row: row.into() }
    }

    fn store(&mut self) -> Operand {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.program.slots += 1;
            Operand::slot(self.program.slots - 1)
        });
        self.emit(Operation::Store, slot);
        slot
    }

    fn emit(&mut self, operation: Operation, operand: Operand) {
        self.program.instructions.push(Instruction { operation, operand });
    }
}

#[cfg(test)]
mod tests {
    use polysum_plan::ShapeSet;

    use super::*;

    #[test]
    fn programs_are_short_and_use_their_slots_again() {
        let cost = |size| {
            let program = Program::new(&ShapeSet::all(size).unwrap().plans()[0]);
            (program.instructions.len(), program.slots)
        };
        assert_eq!([4, 5, 6].map(cost), [(26, 3), (92, 6), (306, 16)]);
    }

    #[test]
    fn slots_lie_side_by_side_and_then_below() {
        let start = |slot| Operand::slot(slot).locate::<i16>(&[], &[]).1;
        assert_eq!([0, 4, 5].map(start), [0, 8 * i16::WIDEST, STEP_ROWS * STRIDE]);
    }
}
