//! Calls and returns. They push and pop the thread's own frames, and jump within the one function.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::context::{Leave, View};
use super::emit::{Emitter, field};
use super::values::Kind;
use crate::program::ScriptId;
use crate::thread::Frame;

pub const START: i32 = offset_of!(View, start) as i32;
pub const LENGTH: i32 = offset_of!(View, length) as i32;
const ROOM: i32 = offset_of!(View, room) as i32;

/// Where a view lies: a pointer and an offset from it.
pub type At = (ir::Value, i32);

impl Emitter<'_, '_> {
    /// The address of an item.
    pub fn item_at(&mut self, (base, view): At, index: ir::Value) -> ir::Value {
        let (start, offset) = (self.load(I64, base, view + START), self.b.ins().ishl_imm_u(index, 3));
        self.b.ins().iadd(start, offset)
    }

    /// Checks that there is room for more items. Returns where they go, and the length with them.
    pub fn reserve(&mut self, (base, view): At, count: u32) -> (ir::Value, ir::Value) {
        let (length, room) = (self.load(I64, base, view + LENGTH), self.load(I64, base, view + ROOM));
        let longer = self.b.ins().iadd_imm_s(length, i64::from(count));
        let fits = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, longer, room);
        self.require_or_step(fits);
        (self.item_at((base, view), length), longer)
    }

    pub fn call(&mut self, index: u32) -> Block {
        let Some((_, site, arguments)) = self.plan.calls.iter().find(|call| call.0 == index) else {
            return self.exit(Leave::Step, self.address);
        };
        let (frame, depth) = self.reserve((self.context, field!(frames)), 1);
        if site.saved > 0 {
            let (top, length) = self.reserve((self.context, field!(values)), site.saved);
            for local in 0..site.saved {
                let value = self.read(local).value;
                self.store(top, 8 * local as i32, value);
            }
            self.set(field!(values.length), length);
        }
        let (index, warp) = (self.b.ins().iconst(I32, i64::from(index)), self.get(I8, field!(warp)));
        self.store(frame, offset_of!(Frame, site) as i32, index);
        self.store(frame, offset_of!(Frame, warp) as i32, warp);
        self.set(field!(frames.length), depth);
        if site.warp {
            let yes = self.b.ins().iconst(I8, 1);
            self.set(field!(warp), yes);
        }
        for (local, argument) in (0..).zip(arguments) {
            let argument = self.read(*argument);
            self.write(local, argument.value, argument.kind);
        }
        self.pay(site.fuel, site.entry);
        self.label(site.entry)
    }

    /// A return to a caller outside the unit, or to one whose loops yield, is the interpreter's.
    pub fn go_back(&mut self, script: ScriptId) -> Block {
        let sites: Vec<_> = self.plan.calls.iter().filter(|call| call.1.callee == script).collect();
        if !sites.is_empty() {
            let depth = self.get(I64, field!(frames.length));
            self.require_or_step(depth);
            let depth = self.b.ins().iadd_imm_s(depth, -1);
            let frame = self.item_at((self.context, field!(frames)), depth);
            let index = self.load(I32, frame, offset_of!(Frame, site) as i32);
            let (warp, at_once) = (self.load(I8, frame, offset_of!(Frame, warp) as i32), self.get(I8, field!(at_once)));
            let runs_on = self.b.ins().bor(warp, at_once);
            self.require_or_step(runs_on);
            for (wanted, site, _) in sites {
                let (is_it, other) =
                    (self.b.ins().icmp_imm_u(IntCC::Equal, index, i64::from(*wanted)), self.b.create_block());
                self.require(is_it, other);
                self.set(field!(frames.length), depth);
                self.set(field!(warp), warp);
                self.restore(site.saved);
                let back = self.label(site.returns_to);
                self.b.ins().jump(back, &[]);
                self.b.switch_to_block(other);
            }
        }
        self.exit(Leave::Step, self.address)
    }

    fn restore(&mut self, saved: u32) {
        if saved > 0 {
            let length = self.get(I64, field!(values.length));
            let are_there = self.b.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, length, i64::from(saved));
            self.b.ins().trapz(are_there, ir::TrapCode::HEAP_OUT_OF_BOUNDS);
            let length = self.b.ins().iadd_imm_s(length, -i64::from(saved));
            let top = self.item_at((self.context, field!(values)), length);
            self.set(field!(values.length), length);
            for local in 0..saved {
                let value = self.load(F64, top, 8 * local as i32);
                self.write(local, value, Kind::Any);
            }
        }
    }
}
