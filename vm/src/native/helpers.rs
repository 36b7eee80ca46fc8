//! What machine code calls for the cases that it does not handle itself. Each uses the interpreter's own functions.

use super::context::Context;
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
    add(c, a, b) => (c.heap.number(a) + c.heap.number(b)).into();
    subtract(c, a, b) => (c.heap.number(a) - c.heap.number(b)).into();
    multiply(c, a, b) => (c.heap.number(a) * c.heap.number(b)).into();
    divide(c, a, b) => (c.heap.number(a) / c.heap.number(b)).into();
    modulo(c, a, b) => maths::modulo(c.heap.number(a), c.heap.number(b)).into();
    /// The second input is the function's place in [`Function::ALL`].
    maths(c, a, Value(function)) => Function::ALL[function as usize].apply(c.heap.number(a)).into();
    letter(c, position, text) => c.heap.letter(c.heap.number(position), text);
    length(c, text, _) => c.heap.length(text).into();
    join(c, a, b) => {
        let joined = c.heap.join(a, b);
        c.toll = c.heap.joining_fuel(joined);
        c.wants_collection = c.heap.wants_collection();
        joined
    };
    contains(c, whole, part) => {
        c.toll = c.heap.length(whole) as i64 / 8;
        c.heap.contains(whole, part).into()
    };
    /// These three give a plain 1 or 0.
    truth(c, test, _) => Value(c.heap.truth(test).into());
    less(c, a, b) => {
        c.toll = c.heap.comparing_fuel(a, b);
        Value(a.quick().partial_cmp(&b.quick()).unwrap_or_else(|| c.heap.compare(a, b)).is_lt().into())
    };
    equal(c, a, b) => {
        c.toll = c.heap.comparing_fuel(a, b);
        Value(c.heap.equal(a, b).into())
    };
    /// A plain place from 0, or the length if there is none.
    place(c, index, Value(length)) => {
        Value(lists::place(c.heap, c.random, index, length as usize).map_or(length, |place| place as u64))
    };
}
