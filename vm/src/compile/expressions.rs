//! Reporters and conditions.

use pounce_blocks::{Block, Op, Slot, SlotKind, number_to_text};

use super::{Compiler, Holes};
use crate::builtins::{Work, work};
use crate::bytecode::{Cell, Expression, Instruction, List};
use crate::choice::{self, Reading};
use crate::maths::Function;
use crate::program::Constant;
use crate::text::parse_number;

/// What will be done with an input, and so what a literal there can be turned into now.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    AsIs,
    Number,
    /// Compared, or a list index: a number only if that loses nothing.
    Compared,
}

fn draws_at_random(slot: &Slot) -> bool {
    let Some(block) = &slot.block else { return false };
    let draws = match block.op() {
        Some(Op::Random) => true,
        Some(Op::ListItem) => block.slots[0].block.is_none() && matches!(&*block.slots[0].text, "random" | "any"),
        _ => false,
    };
    draws || block.slots.iter().any(draws_at_random)
}

impl Compiler<'_> {
    pub(super) fn number(&mut self, number: f64) -> Cell {
        self.constant(Constant::Number(number.to_bits()))
    }

    /// The cell that holds an input's value.
    pub(super) fn input(&mut self, slot: &Slot, usage: Use) -> Cell {
        if let Some(block) = &slot.block {
            return self.reporter(block, None);
        }
        match (usage, parse_number(&slot.text).filter(|number| !number.is_nan())) {
            (Use::Number, number) => self.number(number.unwrap_or(0.0)),
            (Use::Compared, Some(number)) if number_to_text(number) == slot.text => self.number(number),
            _ => self.constant(Constant::Text(slot.text.clone())),
        }
    }

    pub(super) fn variable(&mut self, name: &str) -> Cell {
        self.program.variable(self.info().sprite, name).map_or_else(|| self.new_cell(), |cell| cell as Cell)
    }

    /// An undeclared list is the spare one after all the others.
    pub(super) fn list(&self, name: &str) -> List {
        let spare = || self.program.sprites.last().map_or(0, |sprite| sprite.list_slots().end);
        self.program.list(self.info().sprite, name).unwrap_or_else(spare) as List
    }

    /// Compiles a reporter, and returns the cell with its value. That is `wanted` if there is work to do.
    pub(super) fn reporter(&mut self, block: &Block, wanted: Option<Cell>) -> Cell {
        let Some(op) = block.op() else { return self.constant(Constant::Text(String::new())) };
        match work(op) {
            Work::Expression(expression) => self.expression(block, expression, wanted),
            Work::Reporter(_) | Work::Command(_) | Work::TestedHat(..) => self.builtin(block, op, wanted),
            // Only a damaged file has one of these in a slot.
            Work::Hat(_) | Work::Statement(_) => self.number(0.0),
        }
    }

    fn argument(&mut self, name: &str) -> Cell {
        let position = self.info().parameters.iter().rposition(|parameter| parameter == name);
        position.map_or_else(|| self.number(0.0), |position| position as Cell)
    }

    fn expression(&mut self, block: &Block, expression: Expression, wanted: Option<Cell>) -> Cell {
        use Instruction as I;
        let slots = &block.slots;
        let needs_no_cell = matches!(expression, Expression::Variable | Expression::Argument);
        let to = if needs_no_cell { 0 } else { wanted.unwrap_or_else(|| self.temporary()) };
        let in_use = self.temporaries_in_use;
        let mut input = |index: usize, usage: Use| self.input(&slots[index], usage);
        let instruction = match expression {
            Expression::Variable => return self.variable(&slots[0].text),
            Expression::Argument => return self.argument(&slots[0].text),
            Expression::Add => I::Add { to, a: input(0, Use::Number), b: input(1, Use::Number) },
            Expression::Subtract => I::Subtract { to, a: input(0, Use::Number), b: input(1, Use::Number) },
            Expression::Multiply => I::Multiply { to, a: input(0, Use::Number), b: input(1, Use::Number) },
            Expression::Divide => I::Divide { to, a: input(0, Use::Number), b: input(1, Use::Number) },
            Expression::Modulo => I::Modulo { to, a: input(0, Use::Number), b: input(1, Use::Number) },
            Expression::Round => I::Maths { to, function: Function::Round, a: input(0, Use::Number) },
            Expression::Maths => match Function::named(&slots[0].text) {
                Some(function) => I::Maths { to, function, a: input(1, Use::Number) },
                None => I::Move { to, from: self.number(0.0) },
            },
            Expression::Join => I::Join { to, a: input(0, Use::AsIs), b: input(1, Use::AsIs) },
            Expression::Letter => I::Letter { to, position: input(0, Use::Number), text: input(1, Use::AsIs) },
            Expression::Length => I::Length { to, text: input(0, Use::AsIs) },
            Expression::Contains => I::Contains { to, whole: input(0, Use::AsIs), part: input(1, Use::AsIs) },
            Expression::Item => I::Item { to, index: input(0, Use::Compared), list: self.list(&slots[1].text) },
            Expression::Find => I::Find { to, item: input(0, Use::Compared), list: self.list(&slots[1].text) },
            Expression::Count => I::Count { to, list: self.list(&slots[0].text) },
            Expression::Contents => I::Contents { to, list: self.list(&slots[0].text) },
            Expression::Condition => {
                let (yes, no) = (self.constant(Constant::Bool(true)), self.constant(Constant::Bool(false)));
                let failed = self.branch_on(block, false);
                self.emit(block, I::Move { to, from: yes });
                let done = self.emit(block, I::Jump { target: 0 });
                self.land(failed);
                self.emit(block, I::Move { to, from: no });
                self.land(vec![done]);
                return to;
            }
        };
        self.emit(block, instruction);
        self.temporaries_in_use = in_use;
        to
    }

    pub(super) fn builtin(&mut self, block: &Block, op: Op, wanted: Option<Cell>) -> Cell {
        let to = wanted.unwrap_or_else(|| self.temporary());
        let in_use = self.temporaries_in_use;
        // `pick random` tells `1` from `1.0`.
        let usage = |kind: SlotKind| if kind.is_numeric() && op != Op::Random { Use::Number } else { Use::AsIs };
        let cells: Vec<_> =
            op.spec().slots.iter().zip(&block.slots).map(|(spec, slot)| self.input(slot, usage(spec.kind))).collect();
        let arguments = self.program.operands.len() as u32;
        let mut readings = [Reading::UNREAD; _];
        for ((reading, spec), slot) in readings.iter_mut().zip(&op.spec().slots).zip(&block.slots) {
            if slot.block.is_none()
                && let Some(menu) = spec.kind.menu()
            {
                *reading = choice::read(menu, &slot.text);
            }
        }
        self.emit(block, Instruction::Builtin { op, count: cells.len() as u8, readings, to, arguments });
        self.program.operands.extend(cells);
        self.temporaries_in_use = in_use;
        to
    }

    /// Emits jumps that are taken when the condition in a slot of `owner` comes out as `when`.
    pub(super) fn branch(&mut self, owner: &Block, slot: &Slot, when: bool) -> Holes {
        match &slot.block {
            Some(block) => self.branch_on(block, when),
            None => {
                let test = self.input(slot, Use::AsIs);
                vec![self.emit(owner, Instruction::JumpIf { when, test, target: 0 })]
            }
        }
    }

    /// Scratch works out both sides of `and` and `or`. Skipping the second gives the same results, unless it
    /// draws a random number.
    fn branch_on(&mut self, block: &Block, when: bool) -> Holes {
        let (in_use, slots, target) = (self.temporaries_in_use, &block.slots, 0);
        let jump = match block.op() {
            Some(Op::Not) => return self.branch(block, &slots[0], !when),
            Some(op @ (Op::And | Op::Or)) => {
                let settles = op == Op::Or;
                let (mut early, mut holes);
                if draws_at_random(&slots[1]) {
                    let [first, second] = [0, 1].map(|side| self.input(&slots[side], Use::AsIs));
                    early = vec![self.emit(block, Instruction::JumpIf { when: settles, test: first, target })];
                    holes = vec![self.emit(block, Instruction::JumpIf { when, test: second, target })];
                    self.temporaries_in_use = in_use;
                } else {
                    early = self.branch(block, &slots[0], settles);
                    holes = self.branch(block, &slots[1], when);
                }
                if when == settles {
                    holes.append(&mut early)
                } else {
                    self.land(early)
                }
                return holes;
            }
            Some(op @ (Op::Less | Op::Greater | Op::Equals)) => {
                let (a, b) = (self.input(&slots[0], Use::Compared), self.input(&slots[1], Use::Compared));
                match op {
                    Op::Less => Instruction::JumpIfLess { when, a, b, target },
                    Op::Greater => Instruction::JumpIfLess { when, a: b, b: a, target },
                    _ => Instruction::JumpIfEqual { when, a, b, target },
                }
            }
            Some(Op::ListContains) => {
                let (item, list, test) =
                    (self.input(&slots[1], Use::Compared), self.list(&slots[0].text), self.temporary());
                self.emit(block, Instruction::Find { to: test, list, item });
                Instruction::JumpIf { when, test, target }
            }
            _ => Instruction::JumpIf { when, test: self.reporter(block, None), target },
        };
        self.temporaries_in_use = in_use;
        vec![self.emit(block, jump)]
    }
}
