//! Reading, replacing and adding a list's items in machine code.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use cranelift_frontend::Variable;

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

/// A way to get from an index to a place in a list.
#[derive(Clone, Copy)]
enum Way {
    Counter(Variable),
    Number,
    Numeral,
    Helper,
}

impl Emitter<'_, '_> {
    fn place_of(&mut self, index: ir::Value) -> ir::Value {
        let whole = self.b.ins().fcvt_to_sint_sat(I64, index);
        self.b.ins().iadd_imm_s(whole, -1)
    }

    /// The address of an item.
    fn item_at(&mut self, (base, view): At, index: ir::Value) -> ir::Value {
        let (start, offset) = (self.load(I64, base, view + START), self.b.ins().ishl_imm_u(index, 3));
        self.b.ins().iadd(start, offset)
    }

    fn view(&mut self, list: List) -> At {
        let index = self.plan.uses.lists.iter().position(|known| *known == list).unwrap_or_default();
        (self.lists, (index * size_of::<View>()) as i32)
    }

    /// The address of a list's item. If there is no such item, it goes to `missing` with the empty text.
    fn find_item(&mut self, list: List, index: Cell, missing: Block) -> ir::Value {
        let (view, counter, index) = (self.view(list), self.counters.get(&index).copied(), self.read(index));
        let (length, found) = (self.load(I64, view.0, view.1 + LENGTH), self.b.create_block());
        let place = self.b.append_block_param(found, I64);
        let ways: &[Way] = match (counter, index.kind) {
            (Some(counter), _) => &[Way::Counter(counter), Way::Numeral, Way::Helper],
            (None, Kind::Any) => &[Way::Number, Way::Numeral, Way::Helper],
            (None, Kind::Numeral) => &[Way::Numeral, Way::Helper],
            (None, Kind::Number | Kind::Words) => &[Way::Number, Way::Helper],
        };
        for way in ways {
            let place = match *way {
                Way::Counter(counter) => {
                    let whole = self.b.use_var(counter);
                    self.b.ins().iadd_imm_s(whole, -1)
                }
                Way::Number => self.place_of(index.value),
                Way::Numeral => {
                    let number = self.quick(index);
                    self.place_of(number)
                }
                Way::Helper => self.help(helpers::place, [index.value, length], index.kind != Kind::Words),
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
                    let has_numerals = self.plan.numeral_lists.contains(&list);
                    self.write(cell, result, if has_numerals { Kind::Numeral } else { Kind::Any });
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
            I::Clear { list } => {
                let (view, done) = (self.view(list), self.b.create_block());
                let (length, zero) = (self.load(I64, view.0, view.1 + LENGTH), self.int(0));
                self.require(length, done);
                self.store(view.0, view.1 + LENGTH, zero);
                self.set_flag(field!(changed), true);
                self.b.ins().jump(done, &[]);
                self.b.switch_to_block(done);
            }
            I::Find { to, list, item } => {
                let inputs = [self.int(list.into()), self.read(item).value];
                let found = self.help(helpers::find, inputs, false);
                let found = self.cast(F64, found);
                self.write(to, found, Kind::Number);
                self.burn_toll();
            }
            _ => unreachable!("control flow is emitted elsewhere"),
        }
    }
}
