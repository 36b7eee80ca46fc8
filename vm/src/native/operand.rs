//! What is known of a value as machine code is made for it.

use cranelift_codegen::ir;

use crate::maths::Function;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Any,
    /// Certainly a number, though perhaps NaN.
    Number,
    /// These two are only hints: probably a text, and probably a typed numeral.
    Words,
    Numeral,
}

/// A value's bits, as a float.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: ir::Value,
    pub kind: Kind,
    pub(crate) constant: Option<Value>,
}

pub fn is_inline(function: Function) -> bool {
    matches!(function, Function::Abs | Function::Floor | Function::Ceiling | Function::Sqrt | Function::Round)
}
