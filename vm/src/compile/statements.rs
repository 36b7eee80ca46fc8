//! Stacks, loops and calls.

use pounce_blocks::{Block, Kind, Op, Shape, Slot, SlotKind};

use super::expressions::Use;
use super::{Compiler, fuel, head_fuel};
use crate::builtins::{Work, work};
use crate::bytecode::{Cell, Instruction as I, Loop, Pace, Statement, each};
use crate::maths::Function;
use crate::program::{CallSite, Constant};

impl Compiler<'_> {
    pub(super) fn stack(&mut self, blocks: &[Block], mut stretch: Option<u32>) {
        for block in blocks.iter().filter(|block| block.shape() != Shape::Hat && !block.shape().is_value()) {
            // Exactly one arm runs and is counted anyway, so the choice needs no tally of its own.
            let counts_in_arms = stretch.is_none() && block.op() == Some(Op::IfElse);
            stretch = if counts_in_arms { None } else { self.tally(block, stretch) };
            self.temporaries_in_use = 0;
            self.program.statements.push((self.here(), block.id));
            if let Kind::Call(code) = &block.kind {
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

    fn body(&mut self, blocks: &[Block], stretch: Option<u32>) {
        self.nesting += 1;
        self.stack(blocks, stretch);
        self.nesting -= 1;
        self.temporaries_in_use = 0;
    }

    fn assign(&mut self, block: &Block, to: Cell, slot: &Slot) {
        let from = match &slot.block {
            Some(reporter) => self.reporter(reporter, Some(to)),
            None => self.input(slot, Use::AsIs),
        };
        if from != to {
            self.emit(block, I::Move { to, from });
        }
    }

    fn command(&mut self, block: &Block, op: Op) {
        if op == Op::Stop && block.slots[0].text == "this script" {
            return self.stop_this_script(block);
        }
        let sprite = self.info().sprite;
        self.program.sprites[sprite].slides |= matches!(op, Op::MoveAndSlide | Op::SlideBy);
        self.builtin(block, op, None);
        self.resume_point(block);
    }

    fn stop_this_script(&mut self, block: &Block) {
        let mut loops = self.loops.iter().map(|(_, cells)| cells);
        if let Some(state) = loops.find(|cells| cells.len() == each::CELLS as usize) {
            self.emit(block, I::RestoreOther { from: state.start + each::OUTER as Cell });
        }
        self.emit(block, I::Return { early: true });
    }

    fn statement(&mut self, block: &Block, statement: Statement, counts_in_arms: bool) {
        let slots = &block.slots;
        let mut input = |index: usize, usage: Use| self.input(&slots[index], usage);
        let instruction = match statement {
            Statement::Set => {
                let variable = self.variable(&slots[0].text);
                return self.assign(block, variable, &slots[1]);
            }
            Statement::Change => {
                let (b, to) = (input(1, Use::Number), self.variable(&slots[0].text));
                I::Add { to, a: to, b }
            }
            Statement::Append => I::Append { item: input(0, Use::AsIs), list: self.list(&slots[1].text) },
            Statement::Delete => I::Delete { index: input(0, Use::Compared), list: self.list(&slots[1].text) },
            Statement::Clear => I::Clear { list: self.list(&slots[0].text) },
            Statement::Insert => {
                I::Insert { item: input(0, Use::AsIs), index: input(1, Use::Compared), list: self.list(&slots[2].text) }
            }
            Statement::Replace => I::Replace {
                index: input(0, Use::Compared),
                item: input(2, Use::AsIs),
                list: self.list(&slots[1].text),
            },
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

    fn choice(&mut self, block: &Block, counts_in_arms: bool) {
        let arm = |compiler: &mut Self, blocks: &[Block]| {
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
    fn repetition(&mut self, block: &Block, kind: Loop) {
        let (state, slots) = (self.free_local(), &block.slots);
        match kind {
            Loop::Repeat => {
                let a = self.input(&slots[0], Use::Number);
                self.emit(block, I::Maths { to: state, function: Function::Round, a });
            }
            Loop::CountUp | Loop::EachActor => {
                let from = self.number(0.0);
                self.emit(
                    block,
                    I::Move { to: state + if kind == Loop::EachActor { each::LIMIT as Cell } else { 0 }, from },
                );
                if kind == Loop::EachActor {
                    self.assign(block, state + each::SET as Cell, &slots[0]);
                }
            }
            Loop::Forever | Loop::Until | Loop::While => {}
        }
        let to_test = (kind != Loop::Forever).then(|| self.emit(block, I::Jump { target: 0 }));
        let target = self.here();
        if kind == Loop::CountUp {
            let (one, variable) = (self.number(1.0), self.variable(&slots[0].text));
            self.emit(block, I::Add { to: state, a: state, b: one });
            self.emit(block, I::Move { to: variable, from: state });
        }
        self.loops.push((block.id, state..state + kind.cells()));
        let stretch = self.count_in(block, None);
        self.body(&block.bodies[0], stretch);
        let fuel = head_fuel(block) + fuel(&block.bodies[0]);
        self.emit(
            block,
            match kind {
                Loop::Repeat => I::Repeat { counter: state, target, fuel },
                Loop::Forever => I::Turn { pace: Pace::Forever, fuel },
                Loop::EachActor => I::Turn { pace: Pace::Never, fuel },
                Loop::Until | Loop::While | Loop::CountUp => I::Turn { pace: Pace::Ordinary, fuel },
            },
        );
        self.resume_point(block);
        self.loops.pop();
        self.land(to_test.into_iter().collect());
        let test = match kind {
            Loop::Repeat => I::Countdown { counter: state, target },
            Loop::Forever => I::Jump { target },
            Loop::EachActor => I::NextActor { state, target },
            Loop::CountUp => I::JumpIfLess { when: true, a: state, b: self.input(&slots[1], Use::Number), target },
            Loop::Until | Loop::While => {
                let again = self.branch(block, &slots[0], kind == Loop::While);
                return self.aim(again, target);
            }
        };
        self.emit(block, test);
    }

    fn call(&mut self, block: &Block, code: &str) {
        let Some(&(callee, signature)) = self.procedures.get(&(self.info().sprite, code)) else { return };
        let mut cells = Vec::new();
        for (position, (slot, kind)) in
            block.slots.iter().zip(block.label().1).enumerate().take(signature.parameters.len())
        {
            let is_unfilled = kind == SlotKind::Boolean && *slot == Slot::default();
            let mut cell = if is_unfilled { self.constant(Constant::Bool(false)) } else { self.input(slot, Use::AsIs) };
            // Arguments are written over the locals in order, so one that reads an earlier local needs a copy.
            if (cell as usize) < position && cell < self.free_local() {
                let to = self.temporary();
                self.emit(block, I::Move { to, from: std::mem::replace(&mut cell, to) });
            }
            cells.push(cell);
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
    }
}
