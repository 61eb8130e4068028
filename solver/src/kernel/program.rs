//! Turns a plan into instructions for a machine with one accumulator, which the interpreter keeps
//! in registers. Only a value that is needed again, or has to wait, goes to a slot in memory.

use polysum_plan::{Offset, Plan, Reach, Step, Value};

pub(crate) struct Program {
    pub(super) instructions: Vec<Instruction>,
    pub(super) slots: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Instruction {
    Load(Operand),
    Add(Operand),
    Max(Operand),
    /// The larger of the accumulator and the sum of the operands.
    MaxSum(Operand, Operand),
    Store(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    /// Counted from the top left of the reach.
    Cell([u8; 2]),
    Slot(u32),
}

impl Program {
    pub fn new(plan: &Plan) -> Self {
        let mut compiler = Compiler {
            steps: &plan.steps,
            reach: Reach::of(plan.cells().iter()),
            uses: plan.uses(),
            stored: vec![None; plan.steps.len()],
            free: Vec::new(),
            program: Self { instructions: Vec::new(), slots: 0 },
        };
        compiler.load(plan.result);
        compiler.program
    }
}

struct Compiler<'a> {
    steps: &'a [Step],
    reach: Reach,
    /// For each step, the uses still to come.
    uses: Vec<usize>,
    stored: Vec<Option<u32>>,
    /// Slots to use again, so that the scratch space stays in the cache.
    free: Vec<u32>,
    program: Program,
}

impl Compiler<'_> {
    /// Leaves `value` in the accumulator.
    fn load(&mut self, value: Value) {
        let Some(index) = self.pending(value) else {
            let operand = self.take(value);
            return self.emit(Instruction::Load(operand));
        };
        match &self.steps[index] {
            Step::Add(value, cell) => {
                self.load(*value);
                self.emit(Instruction::Add(self.cell(*cell)));
            }
            Step::Max(values) => self.load_max(values.clone()),
        }
        if self.uses[index] > 1 {
            self.uses[index] -= 1;
            self.stored[index] = Some(self.store());
        }
    }

    fn load_max(&mut self, mut values: Vec<Value>) {
        // Whatever needs the accumulator goes first, while there is nothing in it to save.
        values.sort_by_key(|&value| self.is_one_instruction(value));
        self.load(values[0]);
        for &value in &values[1..] {
            if self.pending(value).is_none() {
                let operand = self.take(value);
                self.emit(Instruction::Max(operand));
            } else if let Some((input, cell)) = self.simple_sum(value) {
                let operand = self.take(input);
                self.emit(Instruction::MaxSum(operand, self.cell(cell)));
            } else {
                let waiting = self.store();
                self.load(value);
                self.emit(Instruction::Max(Operand::Slot(waiting)));
                self.free.push(waiting);
            }
        }
    }

    /// The step behind `value`, if it has yet to be computed.
    fn pending(&self, value: Value) -> Option<usize> {
        match value {
            Value::Step(index) if self.stored[index].is_none() => Some(index),
            _ => None,
        }
    }

    /// The two sides of a sum that is used once, if both are in memory.
    fn simple_sum(&self, value: Value) -> Option<(Value, Offset)> {
        let index = self.pending(value).filter(|&index| self.uses[index] == 1)?;
        match self.steps[index] {
            Step::Add(input, cell) if self.pending(input).is_none() => Some((input, cell)),
            _ => None,
        }
    }

    fn is_one_instruction(&self, value: Value) -> bool {
        self.pending(value).is_none() || self.simple_sum(value).is_some()
    }

    /// Counts one use of a value that is in memory.
    fn take(&mut self, value: Value) -> Operand {
        let index = match value {
            Value::Cell(cell) => return self.cell(cell),
            Value::Step(index) => index,
        };
        let slot = self.stored[index].expect("only a computed step is taken");
        self.uses[index] -= 1;
        if self.uses[index] == 0 {
            self.free.push(slot);
        }
        Operand::Slot(slot)
    }

    fn cell(&self, [row, column]: Offset) -> Operand {
        let from_corner = |before: usize, offset: i8| (before as u8).wrapping_add_signed(offset);
        Operand::Cell([from_corner(self.reach.up, row), from_corner(self.reach.left, column)])
    }

    fn store(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.program.slots += 1;
            self.program.slots as u32 - 1
        });
        self.emit(Instruction::Store(slot));
        slot
    }

    fn emit(&mut self, instruction: Instruction) {
        self.program.instructions.push(instruction);
    }
}
