//! Calls and returns. They push and pop the thread's own frames, and jump within the one function.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::context::Leave;
use super::emit::{Emitter, field};
use super::operand::Kind;
use crate::program::ScriptId;
use crate::thread::Frame;

impl Emitter<'_, '_> {
    /// Checks that a stack has room for more items, and returns its top with them.
    fn raise(&mut self, top: ir::Value, count: u32, limit: i32) -> ir::Value {
        let (higher, limit) = (self.b.ins().iadd_imm_s(top, 8 * i64::from(count)), self.get(I64, limit));
        let fits = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, higher, limit);
        self.require_or_step(fits);
        higher
    }

    /// Checks that a stack has this many items, and returns its top without them.
    fn lower(&mut self, top: ir::Value, count: u32, floor: i32) -> ir::Value {
        let (lower, floor) = (self.b.ins().iadd_imm_s(top, -8 * i64::from(count)), self.get(I64, floor));
        let are_there = self.b.ins().icmp(IntCC::SignedGreaterThanOrEqual, lower, floor);
        self.require_or_step(are_there);
        lower
    }

    pub fn call(&mut self, index: u32) -> Block {
        let Some(call) = self.plan.calls.iter().find(|call| call.index == index) else {
            return self.exit(Leave::Step, self.address);
        };
        // Only the interpreter knows whether such a call yields.
        if !call.is_from_warp && !call.site.warp {
            let is_hurried = self.is_hurried();
            self.require_or_step(is_hurried);
        }
        self.shortcut(call);
        let ([frames, values], site) = (self.tops.map(|top| self.b.use_var(top)), call.site);
        let deeper = self.raise(frames, 1, field!(frames.limit));
        if site.saved > 0 {
            let higher = self.raise(values, site.saved, field!(values.limit));
            for local in 0..site.saved {
                let value = self.read(local).value;
                self.store(values, 8 * local as i32, value);
            }
            self.b.def_var(self.tops[1], higher);
        }
        let mut frame = self.int(Frame::new(index, call.is_from_warp).0 as i64);
        if !call.is_from_warp {
            let warp = self.get(I8, field!(warp));
            let warp = self.b.ins().uextend(I64, warp);
            frame = self.b.ins().bor(frame, warp);
            if site.warp {
                self.set_flag(field!(warp), true);
            }
        }
        self.store(frames, 0, frame);
        self.b.def_var(self.tops[0], deeper);
        for (local, argument) in (0..).zip(&call.arguments) {
            let argument = self.read(*argument);
            self.write(local, argument.value, argument.kind);
        }
        self.pay(site.fuel, site.entry);
        self.label(site.entry)
    }

    /// A return to a caller outside the unit is the interpreter's.
    pub fn go_back(&mut self, script: ScriptId) -> Block {
        let calls = self.plan.calls.iter().filter(|call| call.site.callee == script);
        let ways: Vec<_> = calls
            .flat_map(|call| [(call, true), (call, false)])
            .filter(|(call, warp)| *warp || !call.is_from_warp)
            .collect();
        let frames =
            if self.plan.calls.is_empty() { self.get(I64, field!(frames.top)) } else { self.b.use_var(self.tops[0]) };
        let (floor, end) = (self.get(I64, field!(frames.floor)), self.exit(Leave::End, self.address + 1));
        let has_caller = self.b.ins().icmp(IntCC::NotEqual, frames, floor);
        self.require(has_caller, end);
        if !ways.is_empty() {
            let (values, shallower) = (self.b.use_var(self.tops[1]), self.b.ins().iadd_imm_s(frames, -8));
            let frame = self.load(I64, shallower, 0);
            for (call, warp) in ways {
                let (wanted, other) = (Frame::new(call.index, warp).0 as i64, self.b.create_block());
                let is_it = self.b.ins().icmp_imm_u(IntCC::Equal, frame, wanted);
                self.require(is_it, other);
                let lower = if call.site.saved > 0 {
                    self.lower(values, call.site.saved, field!(values.floor))
                } else {
                    values
                };
                if !warp {
                    self.set_flag(field!(warp), false);
                }
                self.tops.into_iter().zip([shallower, lower]).for_each(|(top, value)| self.b.def_var(top, value));
                for local in 0..call.site.saved {
                    let value = self.load(F64, lower, 8 * local as i32);
                    self.write(local, value, Kind::Any);
                }
                let back = self.label(call.site.returns_to);
                self.b.ins().jump(back, &[]);
                self.b.switch_to_block(other);
            }
        }
        self.exit(Leave::Step, self.address)
    }
}
