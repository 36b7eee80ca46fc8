//! Arithmetic, comparisons and text in machine code. As in the interpreter, an operation runs on the raw
//! bits and looks closer only if that gave NaN: first for typed numerals, and last through a helper.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData};

use super::context::Leave;
use super::emit::{Emitter, field};
use super::helpers::{self, Helper};
use super::operand::{Kind, Operand, is_inline};
use crate::bytecode::{Cell, Instruction as I};
use crate::maths::Function;
use crate::value::{NUMERAL, Value};

/// Gives whether it worked, and the result.
type Attempt<'a, E> = &'a dyn Fn(&mut E, [ir::Value; 2]) -> (ir::Value, ir::Value);

/// The tries that come before the helper. Each says whether it reads typed numerals as numbers.
fn stages(operands: [Operand; 2]) -> &'static [bool] {
    let has = |kind: Kind| operands.iter().any(|operand| operand.kind == kind);
    match [Kind::Words, Kind::Numeral, Kind::Any].map(has) {
        [false, true, _] => &[true],
        [false, false, true] => &[false, true],
        _ => &[false],
    }
}

impl Emitter<'_, '_> {
    pub fn constant(&mut self, constant: Value) -> Operand {
        let kind = if constant.as_number().is_some() {
            Kind::Number
        } else if constant.quick().is_nan() {
            Kind::Words
        } else {
            Kind::Numeral
        };
        Operand {
            value: self.b.ins().f64const(ir::immediates::Ieee64::with_bits(constant.0)),
            kind,
            constant: Some(constant),
        }
    }

    fn register(&self, cell: Cell) -> Option<cranelift_frontend::Variable> {
        self.loop_at(self.address).filter(|tight| tight.cells.contains(&cell)).map(|_| self.registers[&cell])
    }

    pub fn read(&mut self, cell: Cell) -> Operand {
        if let Some(constant) = self.plan.constants.get(&cell) {
            return self.constant(*constant);
        }
        self.known.get(&cell).copied().unwrap_or_else(|| {
            let value = match self.register(cell) {
                Some(register) => self.b.use_var(register),
                None => self.load(F64, self.cells, 8 * cell as i32),
            };
            let kind = match cell {
                _ if self.plan.wordy.contains(&cell) => Kind::Words,
                _ if self.plan.numerals.contains(&cell) => Kind::Numeral,
                _ => Kind::Any,
            };
            let operand = Operand { value, kind, constant: None };
            self.known.insert(cell, operand);
            operand
        })
    }

    pub fn write(&mut self, cell: Cell, value: ir::Value, kind: Kind) {
        self.store_cell(cell, value, kind);
        self.recount(cell, Operand { value, kind, constant: None });
    }

    /// The same, but a counter's whole number is left to the caller.
    pub fn store_cell(&mut self, cell: Cell, value: ir::Value, kind: Kind) {
        self.store(self.cells, 8 * cell as i32, value);
        self.register(cell).into_iter().for_each(|register| self.b.def_var(register, value));
        self.known.insert(cell, Operand { value, kind, constant: None });
    }

    pub fn cast(&mut self, kind: ir::Type, value: ir::Value) -> ir::Value {
        if self.b.func.dfg.value_type(value) == kind {
            value
        } else {
            self.b.ins().bitcast(kind, MemFlagsData::new(), value)
        }
    }

    /// As [`Value::quick`].
    pub fn quick(&mut self, operand: Operand) -> ir::Value {
        match operand {
            Operand { kind: Kind::Number, value, .. } => value,
            Operand { constant: Some(constant), .. } => self.b.ins().f64const(constant.quick()),
            Operand { value, .. } => {
                let bits = self.cast(I64, value);
                let (tag, whole) = (self.b.ins().ushr_imm_u(bits, 48), self.b.ins().ireduce(I32, bits));
                let (is_numeral, number) = (
                    self.b.ins().icmp_imm_u(IntCC::Equal, tag, NUMERAL as i64),
                    self.b.ins().fcvt_from_sint(F64, whole),
                );
                self.b.ins().select(is_numeral, number, value)
            }
        }
    }

    /// Calls a helper. One that `is_rare` goes through the relay, which is slower but disturbs nothing.
    pub fn help(&mut self, helper: Helper, inputs: [ir::Value; 2], is_rare: bool) -> ir::Value {
        let ([a, b], helper) = (inputs.map(|input| self.cast(I64, input)), self.int(helper as usize as i64));
        if is_rare && let Some((signature, relay)) = self.relay {
            let relay = self.int(relay as i64);
            self.b.ins().call_indirect(signature, relay, &[self.context, a, b, helper]);
            return self.get(I64, field!(result));
        }
        let call = self.b.ins().call_indirect(self.helper, helper, &[self.context, a, b]);
        self.b.inst_results(call)[0]
    }

    pub fn burn_toll(&mut self) {
        let toll = self.get(I64, field!(toll));
        self.burn(toll);
    }

    /// Tries an operation on the raw operands, then on numerals as numbers, and then asks the helper.
    pub fn attempt(
        &mut self,
        operands: [Operand; 2],
        kind: ir::Type,
        fast: Attempt<'_, Self>,
        helper: Helper,
    ) -> ir::Value {
        let (done, raw) = (self.b.create_block(), operands.map(|operand| operand.value));
        let result = self.b.append_block_param(done, kind);
        let is_wordy = operands.iter().any(|operand| operand.kind == Kind::Words);
        for &reads_numerals in stages(operands) {
            let inputs = if reads_numerals { operands.map(|operand| self.quick(operand)) } else { raw };
            let ((has_worked, value), failed) = (fast(self, inputs), self.cold_block());
            self.b.ins().brif(has_worked, done, &[value.into()], failed, &[]);
            self.b.switch_to_block(failed);
        }
        let bits = self.help(helper, raw, !is_wordy);
        let value = self.cast(kind, bits);
        self.b.ins().jump(done, &[value.into()]);
        self.b.switch_to_block(done);
        result
    }

    pub fn unless_nan(&mut self, value: ir::Value) -> (ir::Value, ir::Value) {
        (self.b.ins().fcmp(FloatCC::Ordered, value, value), value)
    }

    fn arithmetic(&mut self, [to, a, b]: [Cell; 3], helper: Helper, fast: Attempt<'_, Self>) {
        let operands = [a, b].map(|cell| self.read(cell));
        let value = self.attempt(operands, F64, fast, helper);
        self.write(to, value, Kind::Number);
    }

    /// The remainder of two whole numbers that are not negative.
    fn remainder(&mut self, inputs: [ir::Value; 2]) -> (ir::Value, ir::Value) {
        let [(a_fits, a), (b_fits, b)] = [(inputs[0], 0), (inputs[1], 1)].map(|(input, least)| {
            let definition = self.b.func.dfg.value_def(input).inst().map(|inst| self.b.func.dfg.insts[inst]);
            if let Some(ir::InstructionData::UnaryIeee64 { imm, .. }) = definition
                && let number @ 1.0..9e15 = f64::from_bits(imm.bits())
                && number.fract() == 0.0
            {
                return (None, self.int(number as i64));
            }
            // Adding 2^52 leaves a whole number below that in the low bits, and taking it off shows whether it was one.
            let shift = self.b.ins().f64const((1u64 << 52) as f64);
            let shifted = self.b.ins().fadd(input, shift);
            let (bits, back) = (self.cast(I64, shifted), self.b.ins().fsub(shifted, shift));
            let (whole, [back, input]) =
                (self.b.ins().iadd_imm_s(bits, -(0x433 << 52)), [back, input].map(|float| self.cast(I64, float)));
            let (above, is_exact) =
                (self.b.ins().iadd_imm_s(whole, -least), self.b.ins().icmp(IntCC::Equal, back, input));
            let is_small = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, above, (1 << 52) - 1);
            let fits = self.b.ins().band(is_small, is_exact);
            let one = self.int(1);
            (Some(fits), if least == 0 { whole } else { self.b.ins().umax(whole, one) })
        });
        let fits = a_fits.into_iter().chain(b_fits).reduce(|a, b| self.b.ins().band(a, b));
        let rest = self.b.ins().urem(a, b);
        (fits.unwrap_or_else(|| self.b.ins().iconst(I8, 1)), self.b.ins().fcvt_from_sint(F64, rest))
    }

    pub fn function(&mut self, function: Function, n: ir::Value) -> ir::Value {
        match function {
            Function::Abs => self.b.ins().fabs(n),
            Function::Floor => self.b.ins().floor(n),
            Function::Ceiling => self.b.ins().ceil(n),
            Function::Sqrt => self.b.ins().sqrt(n),
            _ => {
                let (down, [half, one]) =
                    (self.b.ins().floor(n), [0.5, 1.0].map(|number| self.b.ins().f64const(number)));
                let (rest, up) = (self.b.ins().fsub(n, down), self.b.ins().fadd(down, one));
                let goes_up = self.b.ins().fcmp(FloatCC::GreaterThanOrEqual, rest, half);
                let rounded = self.b.ins().select(goes_up, up, down);
                self.b.ins().fcopysign(rounded, n)
            }
        }
    }

    /// A plain number for a helper, which is no value of a script's.
    fn plain(&mut self, value: ir::Value) -> Operand {
        Operand { value, kind: Kind::Number, constant: None }
    }

    /// The instructions that only make or move values.
    pub fn work(&mut self, instruction: I) {
        match instruction {
            I::Move { to, from } => {
                let from = self.read(from);
                self.write(to, from.value, from.kind);
            }
            I::Modulo { to, a, b } => self.arithmetic([to, a, b], helpers::modulo, &Self::remainder),
            I::Maths { to, function, a } => {
                let which = self.int(function as i64);
                let (a, which) = (self.read(a), self.plain(which));
                let fast = |emitter: &mut Self, [n, _]: [ir::Value; 2]| {
                    let value = emitter.function(function, n);
                    emitter.unless_nan(value)
                };
                let value = match is_inline(function) {
                    true => self.attempt([a, which], F64, &fast, helpers::maths),
                    false => self.help(helpers::maths, [a.value, which.value], false),
                };
                let value = self.cast(F64, value);
                self.write(to, value, Kind::Number);
            }
            I::Letter { to, position, text } => self.text([to, position, text], helpers::letter, Kind::Words),
            I::Length { to, text } => self.text([to, text, text], helpers::length, Kind::Number),
            I::Contains { to, whole, part } => {
                self.text([to, whole, part], helpers::contains, Kind::Any);
                self.burn_toll();
            }
            I::Join { to, a, b } => {
                self.text([to, a, b], helpers::join, Kind::Words);
                self.burn_toll();
                self.stop_for_collection();
            }
            _ => self.list_work(instruction),
        }
    }

    /// Leaves after this instruction if its helper asks for that.
    pub fn stop_for_collection(&mut self) {
        let (is_full, collect) = (self.get(I8, field!(must_leave)), self.exit(Leave::Collect, self.address + 1));
        let has_room = self.b.ins().icmp_imm_u(IntCC::Equal, is_full, 0);
        self.require(has_room, collect);
    }

    fn text(&mut self, [to, a, b]: [Cell; 3], helper: Helper, kind: Kind) {
        let inputs = [a, b].map(|cell| self.read(cell).value);
        let bits = self.help(helper, inputs, false);
        let value = self.cast(F64, bits);
        self.write(to, value, kind);
    }

    /// Ends the block with a jump to `yes` or `no`.
    pub fn test(&mut self, instruction: I, [yes, no]: [Block; 2]) {
        let (condition, helper, cells): (_, Helper, _) = match instruction {
            I::JumpIfLess { a, b, .. } => (FloatCC::LessThan, helpers::less, [a, b]),
            I::JumpIfEqual { a, b, .. } => (FloatCC::Equal, helpers::equal, [a, b]),
            I::JumpIf { test, .. } => return self.truth(test, [yes, no]),
            _ => unreachable!("only jumps have tests"),
        };
        let operands = cells.map(|cell| self.read(cell));
        let (raw, is_wordy) =
            (operands.map(|operand| operand.value), operands.iter().any(|operand| operand.kind == Kind::Words));
        for &reads_numerals in stages(operands) {
            let [a, b] = if reads_numerals { operands.map(|operand| self.quick(operand)) } else { raw };
            let (are_numbers, other) = (
                self.b.ins().fcmp(FloatCC::Ordered, a, b),
                if is_wordy { self.b.create_block() } else { self.cold_block() },
            );
            self.require(are_numbers, other);
            // They are known to be ordered, so the form of the test that takes one branch will do.
            let holds = self.b.ins().fcmp(
                if condition == FloatCC::Equal && cfg!(target_arch = "x86_64") {
                    FloatCC::UnorderedOrEqual
                } else {
                    condition
                },
                a,
                b,
            );
            self.b.ins().brif(holds, yes, &[], no, &[]);
            self.b.switch_to_block(other);
        }
        let holds = self.help(helper, raw, !is_wordy);
        self.burn_toll();
        self.b.ins().brif(holds, yes, &[], no, &[]);
    }

    fn truth(&mut self, test: Cell, [yes, no]: [Block; 2]) {
        let test = self.read(test).value;
        let bits = self.cast(I64, test);
        for (flag, block) in [(false, no), (true, yes)] {
            let differs = self.b.ins().icmp_imm_s(IntCC::NotEqual, bits, Value::from(flag).0 as i64);
            self.require(differs, block);
        }
        let holds = self.help(helpers::truth, [bits; 2], self.loop_at(self.address).is_some());
        self.b.ins().brif(holds, yes, &[], no, &[]);
    }
}
