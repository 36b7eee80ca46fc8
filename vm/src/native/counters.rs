//! Variables that step through a list. Each is also kept as a whole number, so that finding an item need not wait
//! for a cast.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F64, I64};

use super::emit::Emitter;
use super::operand::Operand;
use crate::bytecode::{Cell, Instruction as I};

/// It stands for any value that is not whole. No steps within one run of machine code bring it near a list.
const NOT_WHOLE: i64 = 1 << 62;

impl Emitter<'_, '_> {
    /// Works out the whole number afresh, if the cell is a counter.
    pub fn recount(&mut self, cell: Cell, value: Operand) {
        let Some(&counter) = self.counters.get(&cell) else { return };
        let (number, otherwise) = (self.quick(value), self.int(NOT_WHOLE));
        let whole = self.b.ins().fcvt_to_sint_sat(I64, number);
        let back = self.b.ins().fcvt_from_sint(F64, whole);
        let is_whole = self.b.ins().fcmp(FloatCC::Equal, back, number);
        let whole = self.b.ins().select(is_whole, whole, otherwise);
        self.b.def_var(counter, whole);
    }

    /// Follows an instruction that steps a counter. Returns false if it is none.
    pub fn count_step(&mut self, instruction: I) -> bool {
        let Some((cell, step)) = self.plan.step_of(instruction) else { return false };
        let Some(&counter) = self.counters.get(&cell) else { return false };
        let whole = self.b.use_var(counter);
        let next = self.b.ins().iadd_imm_s(whole, step);
        self.b.def_var(counter, next);
        true
    }
}
