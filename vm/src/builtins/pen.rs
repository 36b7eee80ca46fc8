//! The pen's colour and size.

use pounce_blocks::Op;

use crate::Vm;
use crate::value::Value;

/// Scratch wraps the hue over 101 steps, not 100.
fn wrap_hue(hue: f32) -> f32 {
    if hue.is_finite() { hue.rem_euclid(101.0) } else { 0.0 }
}

impl Vm {
    pub(super) fn set_pen_color(&mut self, color: Value) {
        let color = self.rgba(color);
        self.world[self.me].pen.set_color(color);
    }

    pub(super) fn set_pen_size(&mut self, size: f64) {
        self.world[self.me].pen.size = size.clamp(1.0, 1200.0) as f32;
    }

    pub(super) fn set_pen_parameter(&mut self, parameter: Value, amount: Value, adds: bool) {
        let (name, amount) = (self.name(parameter), self.number(amount) as f32);
        let pen = &mut self.world[self.me].pen;
        let value = match &*name {
            "color" => &mut pen.hue,
            "saturation" => &mut pen.saturation,
            "brightness" => &mut pen.brightness,
            "transparency" => &mut pen.transparency,
            _ => return,
        };
        let wanted = amount + if adds { *value } else { 0.0 };
        *value = if &*name == "color" { wrap_hue(wanted) } else { wanted.clamp(0.0, 100.0) };
    }

    /// The blocks of Scratch 2, whose hue and shade go from 0 to 200.
    pub(super) fn set_old_pen_color(&mut self, op: Op, amount: Value) {
        let amount = self.number(amount).clamp(-1e9, 1e9) as f32;
        let pen = &mut self.world[self.me].pen;
        match op {
            Op::SetPenHue => (pen.hue, pen.transparency) = (wrap_hue(amount / 2.0), 0.0),
            Op::ChangePenHue => pen.hue = wrap_hue(pen.hue + amount / 2.0),
            Op::SetPenShade => pen.shade = amount.rem_euclid(200.0),
            _ => pen.shade = (pen.shade + amount).rem_euclid(200.0),
        }
        pen.apply_shade();
    }
}
