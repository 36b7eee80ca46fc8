//! Adding, subtracting, multiplying and dividing in machine code. A NaN in any part of a sum reaches its result, so a
//! whole sum runs on the raw bits and is checked once. Only if that fails is it done again, step by step.

use cranelift_codegen::ir::types::F64;
use cranelift_codegen::ir::{self, InstBuilder};
use rustc_hash::FxHashMap;

use super::emit::Emitter;
use super::helpers::{self, Helper};
use super::operand::{Kind, Operand};
use crate::bytecode::{Cell, Instruction as I};

/// The result's cell, and the two operands'.
pub fn cells(instruction: &I) -> Option<[Cell; 3]> {
    match *instruction {
        I::Add { to, a, b } | I::Subtract { to, a, b } | I::Multiply { to, a, b } | I::Divide { to, a, b } => {
            Some([to, a, b])
        }
        _ => None,
    }
}

/// How many instructions at the start make one value between them. Temporaries, which are the cells from `named` on,
/// are each read once.
fn length_of_sum(code: &[I], named: Cell) -> Option<usize> {
    let (mut unread, mut length) = (Vec::new(), None);
    for (index, [to, a, b]) in code.iter().map_while(cells).enumerate() {
        unread.retain(|cell| ![a, b].contains(cell));
        if unread.is_empty() {
            length = Some(index + 1);
        }
        if to < named || unread.contains(&to) {
            break;
        }
        unread.push(to);
    }
    length
}

impl Emitter<'_, '_> {
    fn operate(&mut self, instruction: I, [a, b]: [ir::Value; 2]) -> ir::Value {
        match instruction {
            I::Add { .. } => self.b.ins().fadd(a, b),
            I::Subtract { .. } => self.b.ins().fsub(a, b),
            I::Multiply { .. } => self.b.ins().fmul(a, b),
            _ => self.b.ins().fdiv(a, b),
        }
    }

    fn operate_with_care(&mut self, instruction: I, operands: [Operand; 2]) -> ir::Value {
        let helper: Helper = match instruction {
            I::Add { .. } => helpers::add,
            I::Subtract { .. } => helpers::subtract,
            I::Multiply { .. } => helpers::multiply,
            _ => helpers::divide,
        };
        let fast = |emitter: &mut Self, inputs: [ir::Value; 2]| {
            let value = emitter.operate(instruction, inputs);
            emitter.unless_nan(value)
        };
        self.attempt(operands, F64, &fast, helper)
    }

    fn work_out(&mut self, code: &[I], inputs: &FxHashMap<Cell, Operand>, with_care: bool) -> Option<ir::Value> {
        let (mut values, mut result) = (inputs.clone(), None);
        for instruction in code {
            let [to, a, b] = cells(instruction)?;
            let operands = [values[&a], values[&b]];
            let value = if with_care {
                self.operate_with_care(*instruction, operands)
            } else {
                self.operate(*instruction, operands.map(|operand| operand.value))
            };
            values.insert(to, Operand { value, kind: Kind::Number, constant: None });
            result = Some(value);
        }
        result
    }

    /// Emits the sum that some code starts with, if it does. Returns how many instructions that was.
    pub fn sum(&mut self, code: &[I]) -> Option<usize> {
        let code = &code[..length_of_sum(code, self.plan.named)?];
        let (mut inputs, mut written) = (FxHashMap::default(), Vec::new());
        for [to, a, b] in code.iter().filter_map(cells) {
            for cell in [a, b].into_iter().filter(|cell| !written.contains(cell)) {
                inputs.insert(cell, self.read(cell));
            }
            written.push(to);
        }
        let result =
            if code.len() == 1 || inputs.values().any(|input| matches!(input.kind, Kind::Words | Kind::Numeral)) {
                self.work_out(code, &inputs, true)?
            } else {
                let (done, failed, quick) =
                    (self.b.create_block(), self.cold_block(), self.work_out(code, &inputs, false)?);
                let (result, (has_worked, _)) = (self.b.append_block_param(done, F64), self.unless_nan(quick));
                self.b.ins().brif(has_worked, done, &[quick.into()], failed, &[]);
                self.b.switch_to_block(failed);
                let careful = self.work_out(code, &inputs, true)?;
                self.b.ins().jump(done, &[careful.into()]);
                self.b.switch_to_block(done);
                result
            };
        if code.len() == 1 && self.count_step(code[0]) {
            self.store_cell(written[0], result, Kind::Number);
        } else {
            self.write(*written.last()?, result, Kind::Number);
        }
        Some(code.len())
    }
}
