//! Reporters and conditions.

use pounce_blocks::{Block, Kind, Op, Slot, SlotKind, number_to_text};

use super::procedures::calls;
use super::{Compiler, Holes};
use crate::RunProblem;
use crate::builtins::{Work, work};
use crate::bytecode::{BuiltinCall, Cell, Expression, Instruction, List, Readings};
use crate::choice::{self, Reading};
use crate::hints::Hint;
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

impl<'a> Compiler<'a> {
    pub(super) fn number(&mut self, number: f64) -> Cell {
        self.constant(Constant::Number(number.to_bits()))
    }

    /// The cell that holds an input's value.
    pub(super) fn input(&mut self, slot: &'a Slot, usage: Use) -> Cell {
        if let Some(block) = &slot.block {
            return self.reporter(block, None);
        }
        match (usage, parse_number(&slot.text).filter(|number| !number.is_nan())) {
            (Use::Number, number) => self.number(number.unwrap_or(0.0)),
            (Use::Compared, Some(number)) if number_to_text(number) == slot.text => self.number(number),
            _ => self.constant(Constant::Text(slot.text.clone())),
        }
    }

    /// The cells of a block's inputs, worked out in order. What must outlast a call is held in a local.
    /// They are to be used at once, before any other input is worked out.
    pub(super) fn inputs(&mut self, owner: &Block, slots: &[(&'a Slot, Use)]) -> Vec<Cell> {
        let last_call = slots.iter().rposition(|(slot, _)| slot.block.as_deref().is_some_and(calls)).unwrap_or(0);
        let (first, depth) = (self.free_local(), self.loops.len());
        let mut cells = Vec::new();
        for (position, (slot, usage)) in slots.iter().enumerate() {
            let Some(block) = slot.block.as_deref().filter(|_| position < last_call) else {
                cells.push(self.input(slot, *usage));
                continue;
            };
            let held = self.free_local();
            let from = self.reporter(block, Some(held));
            cells.push(from.min(held));
            if from > held {
                self.emit(block, Instruction::Move { to: held, from });
            }
            if from >= held {
                self.loops.truncate(depth);
                self.loops.push((owner.id, first..held + 1));
            }
        }
        self.loops.truncate(depth);
        cells
    }

    /// The same for a block's first few slots.
    pub(super) fn first_inputs<const N: usize>(&mut self, block: &'a Block, usages: [Use; N]) -> [Cell; N] {
        let cells = self.inputs(block, &block.slots.iter().zip(usages).collect::<Vec<_>>());
        std::array::from_fn(|index| cells[index])
    }

    /// The variable that a block's first slot names.
    pub(super) fn variable(&mut self, block: &Block) -> Cell {
        let (name, sprite) = (&block.slots[0].text, self.info().sprite);
        if self.info().lets.get_index_of(name).is_some_and(|index| index < self.lets_made) {
            return self.let_cell(name);
        } else if let Some(cell) = self.program.variable(sprite, name) {
            return cell as Cell;
        } else if self.info().is_borrowed {
            let problem =
                RunProblem::CallerLacksVariable { sprite: self.sprite_names[sprite].to_owned(), name: name.clone() };
            self.program.hints.push(Hint { sprite, block: block.id, problem });
        }
        self.new_cell()
    }

    /// An undeclared list is the spare one after all the others.
    pub(super) fn list(&self, name: &str) -> List {
        let spare = || self.program.sprites.last().map_or(0, |sprite| sprite.list_slots().end);
        self.program.list(self.info().sprite, name).unwrap_or_else(spare) as List
    }

    /// Compiles a reporter, and returns the cell with its value. That is `wanted` if there is work to do.
    pub(super) fn reporter(&mut self, block: &'a Block, wanted: Option<Cell>) -> Cell {
        if let Kind::Call(code, _) = &block.kind
            && self.call(block, code)
        {
            return self.result();
        }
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
        let asks_for_turbowarp = ["is compiled?", "is turbowarp?"].iter().any(|known| known.eq_ignore_ascii_case(name));
        match position {
            Some(position) => position as Cell,
            None if asks_for_turbowarp && self.is_turbowarp => self.constant(Constant::Bool(true)),
            None => self.number(0.0),
        }
    }

    fn expression(&mut self, block: &'a Block, expression: Expression, wanted: Option<Cell>) -> Cell {
        use Instruction as I;
        let slots = &block.slots;
        let needs_no_cell = matches!(expression, Expression::Variable | Expression::Argument);
        let to = if needs_no_cell { 0 } else { wanted.unwrap_or_else(|| self.temporary()) };
        let in_use = self.temporaries_in_use;
        let mut pair = |usages: [Use; 2], make: fn(Cell, Cell, Cell) -> Instruction| {
            let [a, b] = self.first_inputs(block, usages);
            make(to, a, b)
        };
        let instruction = match expression {
            Expression::Variable => return self.variable(block),
            Expression::Argument => return self.argument(&slots[0].text),
            Expression::Add => pair([Use::Number; 2], |to, a, b| I::Add { to, a, b }),
            Expression::Subtract => pair([Use::Number; 2], |to, a, b| I::Subtract { to, a, b }),
            Expression::Multiply => pair([Use::Number; 2], |to, a, b| I::Multiply { to, a, b }),
            Expression::Divide => pair([Use::Number; 2], |to, a, b| I::Divide { to, a, b }),
            Expression::Modulo => pair([Use::Number; 2], |to, a, b| I::Modulo { to, a, b }),
            Expression::Min | Expression::Max => {
                let [a, b] = self.first_inputs(block, [Use::Number; 2]).map(|cell| self.as_number(block, cell));
                self.keep_one(block, a, b, matches!(expression, Expression::Max));
                I::Move { to, from: a }
            }
            // It is the middle one of the three, so the ends may come in either order.
            Expression::Keep => {
                let [value, a, b] = self.first_inputs(block, [Use::Number; 3]).map(|cell| self.as_number(block, cell));
                let low = self.as_number(block, a);
                self.keep_one(block, low, b, false);
                self.keep_one(block, a, b, true);
                self.keep_one(block, value, low, true);
                self.keep_one(block, value, a, false);
                I::Move { to, from: value }
            }
            Expression::Round => I::Maths { to, function: Function::Round, a: self.input(&slots[0], Use::Number) },
            Expression::Maths => match Function::named(&slots[0].text) {
                Some(function) => I::Maths { to, function, a: self.input(&slots[1], Use::Number) },
                None => I::Move { to, from: self.number(0.0) },
            },
            Expression::Join => pair([Use::AsIs; 2], |to, a, b| I::Join { to, a, b }),
            Expression::Letter => pair([Use::Number, Use::AsIs], |to, position, text| I::Letter { to, position, text }),
            Expression::Length => I::Length { to, text: self.input(&slots[0], Use::AsIs) },
            Expression::Contains => pair([Use::AsIs; 2], |to, whole, part| I::Contains { to, whole, part }),
            Expression::Item => {
                I::Item { to, index: self.input(&slots[0], Use::Compared), list: self.list(&slots[1].text) }
            }
            Expression::Find => {
                let (item, list) = (self.input(&slots[0], Use::Compared), self.list(&slots[1].text));
                self.search(block, to, list, item)
            }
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

    /// A temporary that holds a cell's value as a number.
    fn as_number(&mut self, block: &Block, a: Cell) -> Cell {
        let (to, b) = (self.temporary(), self.number(0.0));
        self.emit(block, Instruction::Add { to, a, b });
        to
    }

    /// Leaves the greater or the lesser of two numbers in the first one's cell.
    fn keep_one(&mut self, block: &Block, kept: Cell, other: Cell, is_greater: bool) {
        let (a, b) = if is_greater { (kept, other) } else { (other, kept) };
        let stays = self.emit(block, Instruction::JumpIfLess { when: false, a, b, target: 0 });
        self.emit(block, Instruction::Move { to: kept, from: other });
        self.land(vec![stays]);
    }

    pub(super) fn emit_builtin(&mut self, block: &Block, op: Op, cells: &[Cell], readings: Readings, to: Cell) {
        let arguments = self.program.operands.len() as u32;
        self.emit(block, Instruction::Builtin(BuiltinCall { op, count: cells.len() as u8, readings, to, arguments }));
        self.program.operands.extend(cells);
    }

    pub(super) fn builtin(&mut self, block: &'a Block, op: Op, wanted: Option<Cell>) -> Cell {
        let to = wanted.unwrap_or_else(|| self.temporary());
        let in_use = self.temporaries_in_use;
        // `pick random` tells `1` from `1.0`.
        let usage = |kind: SlotKind| if kind.is_numeric() && op != Op::Random { Use::Number } else { Use::AsIs };
        let slots = block.slots.iter().zip(op.spec().slots.iter().map(|spec| usage(spec.kind)));
        let cells = self.inputs(block, &slots.collect::<Vec<_>>());
        let mut readings = [Reading::UNREAD; _];
        for ((reading, spec), slot) in readings.iter_mut().zip(&op.spec().slots).zip(&block.slots) {
            if slot.block.is_none()
                && let Some(menu) = spec.kind.menu()
            {
                *reading = choice::read(menu, &slot.text);
            }
        }
        self.emit_builtin(block, op, &cells, readings, to);
        self.temporaries_in_use = in_use;
        to
    }

    /// Emits jumps that are taken when the condition in a slot of `owner` comes out as `when`.
    pub(super) fn branch(&mut self, owner: &Block, slot: &'a Slot, when: bool) -> Holes {
        match &slot.block {
            Some(block) => self.branch_on(block, when),
            None => {
                let test = self.input(slot, Use::AsIs);
                vec![self.emit(owner, Instruction::JumpIf { when, test, target: 0 })]
            }
        }
    }

    /// Scratch works out both sides of `and` and `or`. Skipping the second gives the same results, unless it
    /// draws a random number or calls a custom block. TurboWarp skips such a call, and its projects count on that.
    fn branch_on(&mut self, block: &'a Block, when: bool) -> Holes {
        let (in_use, slots, target) = (self.temporaries_in_use, &block.slots, 0);
        let jump = match block.op() {
            Some(Op::Not) => return self.branch(block, &slots[0], !when),
            Some(op @ (Op::And | Op::Or)) => {
                let settles = op == Op::Or;
                let (mut early, mut holes);
                let has_call = slots[1].block.as_deref().is_some_and(calls);
                let needs_both = if has_call { !self.is_turbowarp } else { draws_at_random(&slots[1]) };
                if needs_both {
                    let [first, second] = self.first_inputs(block, [Use::AsIs; 2]);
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
            Some(op @ (Op::Less | Op::Greater | Op::Equals | Op::AtLeast | Op::AtMost | Op::Unequal)) => {
                let [a, b] = self.first_inputs(block, [Use::Compared; 2]);
                let when = when != matches!(op, Op::AtLeast | Op::AtMost | Op::Unequal);
                match op {
                    Op::Less | Op::AtLeast => Instruction::JumpIfLess { when, a, b, target },
                    Op::Greater | Op::AtMost => Instruction::JumpIfLess { when, a: b, b: a, target },
                    _ => Instruction::JumpIfEqual { when, a, b, target },
                }
            }
            Some(Op::ListContains) => {
                let (item, list, test) =
                    (self.input(&slots[1], Use::Compared), self.list(&slots[0].text), self.temporary());
                let last = self.search(block, test, list, item);
                self.emit(block, last);
                Instruction::JumpIf { when, test, target }
            }
            _ => Instruction::JumpIf { when, test: self.reporter(block, None), target },
        };
        self.temporaries_in_use = in_use;
        vec![self.emit(block, jump)]
    }
}
