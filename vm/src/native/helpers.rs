//! What machine code calls for the cases that it does not handle itself. Each uses the interpreter's own functions.

use super::context::Context;
use crate::bytecode::Instruction;
use crate::lists;
use crate::maths::{self, Function};
use crate::value::Value;

pub type Helper = extern "C" fn(&mut Context<'_>, Value, Value) -> Value;

macro_rules! helpers {
    ($($(#[$doc:meta])* $name:ident($context:ident, $a:pat, $b:pat) => $body:expr;)*) => {
        $($(#[$doc])* pub extern "C" fn $name($context: &mut Context<'_>, $a: Value, $b: Value) -> Value { $body })*
    };
}

helpers! {
    add(c, a, b) => (c.vm.memory.heap.number(a) + c.vm.memory.heap.number(b)).into();
    subtract(c, a, b) => (c.vm.memory.heap.number(a) - c.vm.memory.heap.number(b)).into();
    multiply(c, a, b) => (c.vm.memory.heap.number(a) * c.vm.memory.heap.number(b)).into();
    divide(c, a, b) => (c.vm.memory.heap.number(a) / c.vm.memory.heap.number(b)).into();
    modulo(c, a, b) => maths::modulo(c.vm.memory.heap.number(a), c.vm.memory.heap.number(b)).into();
    /// The second input is the function's place in [`Function::ALL`].
    maths(c, a, Value(function)) => Function::ALL[function as usize].apply(c.vm.memory.heap.number(a)).into();
    letter(c, position, text) => c.vm.memory.heap.letter(c.vm.memory.heap.number(position), text);
    length(c, text, _) => c.vm.memory.heap.length(text).into();
    join(c, a, b) => {
        let joined = c.vm.memory.heap.join(a, b);
        c.toll = c.vm.memory.heap.joining_fuel(joined);
        c.wants_collection = c.vm.memory.heap.wants_collection();
        joined
    };
    contains(c, whole, part) => {
        c.toll = c.vm.memory.heap.length(whole) as i64 / 8;
        c.vm.memory.heap.contains(whole, part).into()
    };
    /// These three give a plain 1 or 0.
    truth(c, test, _) => Value(c.vm.memory.heap.truth(test).into());
    less(c, a, b) => {
        c.toll = c.vm.memory.heap.comparing_fuel(a, b);
        Value(a.quick().partial_cmp(&b.quick()).unwrap_or_else(|| c.vm.memory.heap.compare(a, b)).is_lt().into())
    };
    equal(c, a, b) => {
        c.toll = c.vm.memory.heap.comparing_fuel(a, b);
        Value(c.vm.memory.heap.equal(a, b).into())
    };
    /// Runs the built-in at a plain address.
    builtin(c, Value(address), _) => {
        let Instruction::Builtin(call) = &c.program.code[address as usize] else { return Value::ZERO };
        let burnt = c.vm.schedule.burnt;
        c.vm.thread().address = address as u32 + 1;
        c.vm.run_builtin(c.program, call);
        c.toll = std::mem::replace(&mut c.vm.schedule.burnt, burnt) - burnt;
        c.wants_collection = c.vm.memory.heap.wants_collection();
        Value::ZERO
    };
    /// The first input is a plain index into the lists.
    find(c, Value(list), item) => {
        let list = &c.vm.memory.lists[list as usize];
        c.toll = list.len() as i64 / 8;
        lists::find(&c.vm.memory.heap, list, item).into()
    };
    /// A plain place from 0, or the length if there is none.
    place(c, index, Value(length)) => {
        let memory = &mut c.vm.memory;
        Value(lists::place(&memory.heap, &mut memory.random, index, length as usize).map_or(length, |place| place as u64))
    };
}
