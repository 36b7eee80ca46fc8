//! Stacks, loops and calls.

use pounce_blocks::{Block, Kind, Op, Shape, Slot, SlotKind};

use super::expressions::Use;
use super::{Compiler, fuel, head_fuel};
use crate::builtins::{Work, work};
use crate::bytecode::{Address, Cell, Instruction as I, Loop, Pace, Statement, each};
use crate::choice::Reading;
use crate::maths::Function;
use crate::program::{CallSite, Constant};

impl<'a> Compiler<'a> {
    pub(super) fn stack(&mut self, blocks: &'a [Block], mut stretch: Option<u32>) {
        for block in
            blocks.iter().filter(|block| block.shape() != Shape::Hat && !block.shape().is_value() && !block.is_off)
        {
            // Exactly one arm runs and is counted anyway, so the choice needs no tally of its own.
            let counts_in_arms = stretch.is_none() && block.op() == Some(Op::IfElse);
            stretch = if counts_in_arms { None } else { self.tally(block, stretch) };
            self.temporaries_in_use = 0;
            self.program.statements.push((self.here(), block.id));
            if let Kind::Call(code, _) = &block.kind {
                self.call(block, code);
            } else if let Some(op) = block.op() {
                if let Work::Statement(statement) = work(op) {
                    self.statement(block, statement, counts_in_arms);
                } else {
                    self.command(block, op);
                }
            }
        }
    }

    fn body(&mut self, blocks: &'a [Block], stretch: Option<u32>) {
        self.nesting += 1;
        self.stack(blocks, stretch);
        self.nesting -= 1;
        self.temporaries_in_use = 0;
    }

    fn assign(&mut self, block: &'a Block, to: Cell, slot: &'a Slot) {
        let from = match &slot.block {
            Some(reporter) => self.reporter(reporter, Some(to)),
            None => self.input(slot, Use::AsIs),
        };
        if from != to {
            self.emit(block, I::Move { to, from });
        }
    }

    fn command(&mut self, block: &'a Block, op: Op) {
        if op == Op::Stop && block.slots[0].text == "this script" {
            self.give_nothing(block);
            return self.leave(block);
        }
        let sprite = self.info().sprite;
        self.program.sprites[sprite].slides |= matches!(op, Op::MoveAndSlide | Op::SlideBy);
        self.builtin(block, op, None);
        self.resume_point(block);
    }

    /// Ends the script or the custom block.
    fn leave(&mut self, block: &Block) {
        if let Some(state) = self.outer_each {
            self.emit(block, I::RestoreOther { from: state + each::OUTER as Cell });
        }
        self.emit(block, I::Return { early: true });
    }

    /// From here on, the name in a `let` or a `count` means the script's own variable.
    fn make_local(&mut self, block: &Block) {
        let index = self.info().lets.get_index_of(&block.slots[0].text).unwrap_or(0);
        self.lets_made = self.lets_made.max(index + 1);
    }

    fn statement(&mut self, block: &'a Block, statement: Statement, counts_in_arms: bool) {
        let slots = &block.slots;
        let mut input = |index: usize, usage: Use| self.input(&slots[index], usage);
        let instruction = match statement {
            Statement::Set => {
                let variable = self.variable(block);
                return self.assign(block, variable, &slots[1]);
            }
            Statement::Let => {
                self.assign(block, self.let_cell(&slots[0].text), &slots[1]);
                return self.make_local(block);
            }
            Statement::Return => {
                let result = self.result();
                self.assign(block, result, &slots[0]);
                return self.leave(block);
            }
            Statement::Change => {
                let (b, to) = (input(1, Use::Number), self.variable(block));
                I::Add { to, a: to, b }
            }
            Statement::Append => I::Append { item: input(0, Use::AsIs), list: self.list(&slots[1].text) },
            Statement::Delete => I::Delete { index: input(0, Use::Compared), list: self.list(&slots[1].text) },
            Statement::Clear => I::Clear { list: self.list(&slots[0].text) },
            Statement::Insert => {
                let [item, index] = self.first_inputs(block, [Use::AsIs, Use::Compared]);
                I::Insert { item, index, list: self.list(&slots[2].text) }
            }
            Statement::Replace => {
                let cells = self.inputs(block, &[(&slots[0], Use::Compared), (&slots[2], Use::AsIs)]);
                I::Replace { index: cells[0], item: cells[1], list: self.list(&slots[1].text) }
            }
            Statement::AllAtOnce => return self.body(&block.bodies[0], None),
            Statement::WaitUntil => {
                let first_test = self.emit(block, I::Jump { target: 0 });
                let again = self.emit(block, I::Yield);
                self.resume_point(block);
                self.land(vec![first_test]);
                let not_yet = self.branch(block, &slots[0], false);
                return self.aim(not_yet, again as u32);
            }
            Statement::If => return self.choice(block, counts_in_arms),
            Statement::Loop(kind) => return self.repetition(block, kind),
        };
        self.emit(block, instruction);
    }

    fn choice(&mut self, block: &'a Block, counts_in_arms: bool) {
        let arm = |compiler: &mut Self, blocks: &'a [Block]| {
            let stretch = if counts_in_arms { compiler.count_in(block, None) } else { None };
            compiler.body(blocks, stretch);
        };
        let mut ahead = self.branch(block, &block.slots[0], false);
        arm(self, &block.bodies[0]);
        if let Some(otherwise) = block.bodies.get(1) {
            let over = self.emit(block, I::Jump { target: 0 });
            self.land(std::mem::replace(&mut ahead, vec![over]));
            arm(self, otherwise);
        }
        self.land(ahead);
    }

    /// Every loop is its set-up, a jump to its test, the body, the end of a turn, and the test.
    fn repetition(&mut self, block: &'a Block, kind: Loop) {
        let (state, lets_above, outer_each) = (self.free_local(), self.lets_made, self.outer_each);
        self.set_up_loop(block, kind, state);
        let to_test = (kind != Loop::Forever).then(|| self.emit(block, I::Jump { target: 0 }));
        let target = self.here();
        self.loops.push((block.id, state..state + kind.cells()));
        self.outer_each = outer_each.or((kind == Loop::EachActor).then_some(state));
        self.begin_turn(block, kind, state);
        let stretch = self.count_in(block, None);
        self.body(&block.bodies[0], stretch);
        let fuel = head_fuel(block) + fuel(&block.bodies[0]);
        self.emit(
            block,
            match kind {
                Loop::Repeat => I::Repeat { counter: state, target, fuel },
                Loop::Forever => I::Turn { pace: Pace::Forever, fuel },
                Loop::EachActor => I::Turn { pace: Pace::Never, fuel },
                Loop::Until | Loop::While | Loop::CountUp | Loop::CountThreadVariable | Loop::Count => {
                    I::Turn { pace: Pace::Ordinary, fuel }
                }
            },
        );
        self.resume_point(block);
        if kind == Loop::Count {
            let b = self.number(1.0);
            self.emit(block, I::Add { to: state, a: state, b });
        }
        self.land(to_test.into_iter().collect());
        // The test is written above the body, so it does not see the variables that are made there.
        let lets_below = std::mem::replace(&mut self.lets_made, lets_above);
        self.test_loop(block, kind, state, target);
        self.lets_made = lets_below;
        self.outer_each = outer_each;
        self.loops.pop();
    }

    fn set_up_loop(&mut self, block: &'a Block, kind: Loop, state: Cell) {
        let slots = &block.slots;
        match kind {
            Loop::Repeat => {
                let a = self.input(&slots[0], Use::Number);
                self.emit(block, I::Maths { to: state, function: Function::Round, a });
            }
            Loop::CountUp | Loop::CountThreadVariable => {
                let from = self.number(0.0);
                self.emit(block, I::Move { to: state, from });
            }
            Loop::EachActor => {
                self.assign(block, state + each::SET as Cell, &slots[0]);
                let from = self.number(0.0);
                self.emit(block, I::Move { to: state + each::LIMIT as Cell, from });
            }
            Loop::Count => {
                let (ends, b) =
                    (self.inputs(block, &[(&slots[1], Use::Number), (&slots[2], Use::Number)]), self.number(0.0));
                self.emit(block, I::Add { to: state + 1, a: ends[1], b });
                self.emit(block, I::Add { to: state, a: ends[0], b });
                self.make_local(block);
                self.begin_turn(block, kind, state);
            }
            Loop::Forever | Loop::Until | Loop::While => {}
        }
    }

    /// Gives a counting loop's variable its next value.
    fn begin_turn(&mut self, block: &'a Block, kind: Loop, state: Cell) {
        if matches!(kind, Loop::CountUp | Loop::CountThreadVariable) {
            let one = self.number(1.0);
            self.emit(block, I::Add { to: state, a: state, b: one });
        }
        match kind {
            Loop::CountUp | Loop::Count => {
                let to = self.variable(block);
                self.emit(block, I::Move { to, from: state });
            }
            Loop::CountThreadVariable => {
                let (name, unused) = (self.input(&block.slots[0], Use::AsIs), self.temporary());
                self.emit_builtin(block, Op::SetThreadVariable, &[name, state], [Reading::UNREAD; _], unused);
            }
            Loop::Repeat | Loop::Forever | Loop::Until | Loop::While | Loop::EachActor => {}
        }
    }

    fn test_loop(&mut self, block: &'a Block, kind: Loop, state: Cell, target: Address) {
        let test = match kind {
            Loop::Repeat => I::Countdown { counter: state, target },
            Loop::Forever => I::Jump { target },
            Loop::EachActor => I::NextActor { state, target },
            Loop::CountUp | Loop::CountThreadVariable => {
                I::JumpIfLess { when: true, a: state, b: self.input(&block.slots[1], Use::Number), target }
            }
            Loop::Count => I::JumpIfLess { when: false, a: state + 1, b: state, target },
            Loop::Until | Loop::While => {
                let again = self.branch(block, &block.slots[0], kind == Loop::While);
                return self.aim(again, target);
            }
        };
        self.emit(block, test);
    }

    /// Returns false, and does nothing, if there is no such custom block.
    pub(super) fn call(&mut self, block: &'a Block, code: &'a str) -> bool {
        let found = self.procedures.find(self.sources[self.script as usize], code);
        let Some((callee, signature)) = found.and_then(|(id, script)| Some((id, script.signature()?))) else {
            return false;
        };
        let (in_use, slots) = (self.temporaries_in_use, block.slots.iter().take(signature.parameters.len()));
        let mut cells = self.inputs(block, &slots.map(|slot| (slot, Use::AsIs)).collect::<Vec<_>>());
        for (position, (cell, kind)) in cells.iter_mut().zip(block.label().1).enumerate() {
            if kind == SlotKind::Boolean && block.slots[position] == Slot::default() {
                *cell = self.constant(Constant::Bool(false));
            } else if (*cell as usize) < position {
                // Arguments are written over the locals in order, so one that reads an earlier local needs a copy.
                let to = self.temporary();
                self.emit(block, I::Move { to, from: std::mem::replace(cell, to) });
            }
        }
        self.emit(block, I::Call { site: self.program.calls.len() as u32 });
        self.program.calls.push(CallSite {
            callee,
            entry: 0,
            fuel: 0,
            returns_to: self.here(),
            arguments: self.program.operands.len() as u32,
            argument_count: cells.len() as u32,
            saved: self.free_local(),
            nesting: self.nesting,
            warp: signature.warp,
        });
        self.program.operands.extend(cells);
        self.resume_point(block);
        self.temporaries_in_use = in_use;
        true
    }
}
