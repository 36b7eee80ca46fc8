//! Built-ins in machine code. The smallest are written out, and the others are called.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, InstBuilder};

use super::emit::{Emitter, field};
use super::helpers;
use super::operand::Kind;
use super::plan::Motion;
use crate::bytecode::BuiltinCall;
use crate::maths::{DUST, Function};
use crate::schedule::BUILTIN_FUEL;

impl Emitter<'_, '_> {
    pub fn builtin(&mut self, call: BuiltinCall) {
        let to = call.to;
        let Some(motion) = Motion::read_by(call) else {
            let address = self.int(self.address.into());
            self.help(helpers::builtin, [address; 2], false);
            self.known.remove(&to);
            if self.counters.contains_key(&to) {
                let result = self.read(to);
                self.recount(to, result);
            }
            self.burn_toll();
            return self.stop_for_collection();
        };
        let value = match motion {
            Motion::Position(axis) => {
                let exact = self.read_motion(0, axis);
                self.without_dust(exact)
            }
            Motion::Velocity(axis) => {
                let speed = self.read_motion(1, axis);
                let (is_number, _) = self.unless_nan(speed);
                self.require_or_step(is_number);
                speed
            }
            Motion::Direction => self.read_motion(2, 0),
        };
        let price = self.int(BUILTIN_FUEL);
        self.burn(price);
        self.write(to, value, Kind::Number);
    }

    /// `part` is a place among the context's three addresses.
    fn read_motion(&mut self, part: i32, axis: i32) -> ir::Value {
        let address = self.get(I64, field!(motion) + 8 * part);
        self.load(F64, address, 8 * axis)
    }

    /// As [`without_dust`](crate::maths::without_dust).
    fn without_dust(&mut self, exact: ir::Value) -> ir::Value {
        let (whole, dust) = (self.function(Function::Round, exact), self.b.ins().f64const(DUST));
        let rest = self.b.ins().fsub(exact, whole);
        let rest = self.b.ins().fabs(rest);
        let is_dust = self.b.ins().fcmp(FloatCC::LessThan, rest, dust);
        self.b.ins().select(is_dust, whole, exact)
    }
}
