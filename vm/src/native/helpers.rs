//! What machine code calls for the cases that it does not handle itself. Each uses the interpreter's own functions.

use std::panic::{AssertUnwindSafe, catch_unwind};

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
    add(c, a, b) => (c.heap().number(a) + c.heap().number(b)).into();
    subtract(c, a, b) => (c.heap().number(a) - c.heap().number(b)).into();
    multiply(c, a, b) => (c.heap().number(a) * c.heap().number(b)).into();
    divide(c, a, b) => (c.heap().number(a) / c.heap().number(b)).into();
    modulo(c, a, b) => maths::modulo(c.heap().number(a), c.heap().number(b)).into();
    /// The second input is the function's place in [`Function::ALL`].
    maths(c, a, Value(function)) => Function::ALL[function as usize].apply(c.heap().number(a)).into();
    letter(c, position, text) => c.heap().letter(c.heap().number(position), text);
    length(c, text, _) => c.heap().length(text).into();
    join(c, a, b) => {
        let joined = c.vm.memory.heap.join(a, b);
        c.toll = c.heap().joining_fuel(joined);
        c.must_leave = c.heap().wants_collection();
        joined
    };
    contains(c, whole, part) => {
        c.toll = c.heap().length(whole) as i64 / 8;
        c.heap().contains(whole, part).into()
    };
    /// These three give a plain 1 or 0.
    truth(c, test, _) => Value(c.heap().truth(test).into());
    less(c, a, b) => {
        c.toll = c.heap().comparing_fuel(a, b);
        Value(a.quick().partial_cmp(&b.quick()).unwrap_or_else(|| c.heap().compare(a, b)).is_lt().into())
    };
    equal(c, a, b) => {
        c.toll = c.heap().comparing_fuel(a, b);
        Value(c.heap().equal(a, b).into())
    };
    /// Runs the built-in at a plain address.
    builtin(c, Value(address), _) => {
        let Instruction::Builtin(call) = &c.program.code[address as usize] else { return Value::ZERO };
        let burnt = c.vm.schedule.burnt;
        c.vm.thread().address = address as u32 + 1;
        // A panic cannot unwind through machine code, so it is carried round. The host then still saves the user's work.
        c.panic = catch_unwind(AssertUnwindSafe(|| c.vm.run_builtin(c.program, call))).err();
        c.toll = std::mem::replace(&mut c.vm.schedule.burnt, burnt) - burnt;
        c.must_leave = c.heap().wants_collection() || c.panic.is_some();
        Value::ZERO
    };
    /// The first input is a plain index into the lists.
    find(c, Value(list), item) => {
        let (memory, list) = (&c.vm.memory, &c.vm.memory.lists[list as usize]);
        c.toll = list.len() as i64 / 8;
        lists::find(&memory.heap, list, item).into()
    };
    /// A plain place from 0, or the length if there is none.
    place(c, index, Value(length)) => {
        let memory = &mut c.vm.memory;
        Value(lists::place(&memory.heap, &mut memory.random, index, length as usize).map_or(length, |place| place as u64))
    };
}
