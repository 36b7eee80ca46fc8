//! Reading, replacing and adding a list's items in machine code.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::context::View;
use super::emit::{Emitter, field};
use super::helpers;
use super::operand::Kind;
use crate::bytecode::{Cell, Instruction as I, List};
use crate::value::Value;

const START: i32 = offset_of!(View, start) as i32;
const LENGTH: i32 = offset_of!(View, length) as i32;
const ROOM: i32 = offset_of!(View, room) as i32;

/// Where a view lies: a pointer and an offset from it.
type At = (ir::Value, i32);

impl Emitter<'_, '_> {
    /// The address of an item.
    fn item_at(&mut self, (base, view): At, index: ir::Value) -> ir::Value {
        let (start, offset) = (self.load(I64, base, view + START), self.b.ins().ishl_imm_u(index, 3));
        self.b.ins().iadd(start, offset)
    }

    fn view(&mut self, list: List) -> At {
        let index = self.plan.lists.iter().position(|known| *known == list).unwrap_or_default();
        (self.get(I64, field!(lists)), (index * size_of::<View>()) as i32)
    }

    /// The address of a list's item. If there is no such item, it goes to `missing` with the empty text.
    fn find_item(&mut self, list: List, index: Cell, missing: Block) -> ir::Value {
        let (view, index) = (self.view(list), self.read(index));
        let length = self.load(I64, view.0, view.1 + LENGTH);
        let (found, fast) = (self.b.create_block(), |emitter: &mut Self, index: ir::Value| {
            let whole = emitter.b.ins().fcvt_to_sint_sat(I64, index);
            emitter.b.ins().iadd_imm_s(whole, -1)
        });
        let place = self.b.append_block_param(found, I64);
        for stage in (0..3).filter(|stage| *stage != 1 || index.kind == Kind::Any) {
            let place = match stage {
                0 => fast(self, index.value),
                1 => {
                    let number = self.quick(index);
                    fast(self, number)
                }
                _ => self.help(helpers::place, [index.value, length], index.kind != Kind::Words),
            };
            let (is_inside, next) = (self.b.ins().icmp(IntCC::UnsignedLessThan, place, length), self.cold_block());
            self.b.ins().brif(is_inside, found, &[place.into()], next, &[]);
            self.b.switch_to_block(next);
        }
        let empty = self.constant(Value::EMPTY).value;
        self.b.ins().jump(missing, &[empty.into()]);
        self.b.switch_to_block(found);
        self.item_at(view, place)
    }

    pub fn list_work(&mut self, instruction: I) {
        match instruction {
            I::Item { to: cell, list, index } | I::Replace { list, index, item: cell } => {
                let (done, new) =
                    (self.b.create_block(), matches!(instruction, I::Replace { .. }).then(|| self.read(cell).value));
                let (result, item) = (self.b.append_block_param(done, F64), self.find_item(list, index, done));
                let value = new.unwrap_or_else(|| self.load(F64, item, 0));
                if new.is_some() {
                    self.store(item, 0, value);
                    self.set_flag(field!(changed), true);
                }
                self.b.ins().jump(done, &[value.into()]);
                self.b.switch_to_block(done);
                if new.is_none() {
                    self.write(cell, result, Kind::Any);
                }
            }
            I::Append { list, item } => {
                let (view, item) = (self.view(list), self.read(item).value);
                let length = self.load(I64, view.0, view.1 + LENGTH);
                let room = self.load(I64, view.0, view.1 + ROOM);
                let fits = self.b.ins().icmp(IntCC::UnsignedLessThan, length, room);
                self.require_or_step(fits);
                let (end, length) = (self.item_at(view, length), self.b.ins().iadd_imm_s(length, 1));
                self.store(end, 0, item);
                self.store(view.0, view.1 + LENGTH, length);
                self.set_flag(field!(changed), true);
            }
            I::Count { to, list } => {
                let view = self.view(list);
                let length = self.load(I64, view.0, view.1 + LENGTH);
                let length = self.b.ins().fcvt_from_sint(F64, length);
                self.write(to, length, Kind::Number);
            }
            _ => unreachable!("control flow is emitted elsewhere"),
        }
    }
}
