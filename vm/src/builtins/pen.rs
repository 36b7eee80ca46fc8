//! The pen.

use super::MenuInput;
use crate::Vm;
use crate::choice::PenParameter;
use crate::value::Value;

/// Scratch wraps the hue over 101 steps, not 100.
fn wrap_hue(hue: f32) -> f32 {
    if hue.is_finite() { hue.rem_euclid(101.0) } else { 0.0 }
}

impl Vm {
    pub(super) fn set_pen_color(&mut self, color: Value) {
        let color = self.rgba(color);
        self.world.look_mut(self.me).details.pen.set_color(color);
    }

    pub(super) fn set_pen_size(&mut self, size: f64) {
        self.world.look_mut(self.me).details.pen.size = size.clamp(1.0, 1200.0) as f32;
    }

    pub(super) fn stamp(&mut self) {
        let me = self.me;
        self.drawn().stamp(me);
        self.count_stamp();
    }

    pub(super) fn pen_down(&mut self) {
        let (me, here) = (self.me, self.here());
        self.world[me].pen_is_down = true;
        self.drawn().trail(me, here);
    }

    pub(super) fn set_pen_parameter(&mut self, parameter: MenuInput, amount: Value, adds: bool) {
        let Some(parameter) = self.choice(parameter) else { return };
        let amount = self.number(amount) as f32;
        let pen = &mut self.world.look_mut(self.me).details.pen;
        let value = match parameter {
            PenParameter::Color => &mut pen.hue,
            PenParameter::Saturation => &mut pen.saturation,
            PenParameter::Brightness => &mut pen.brightness,
            PenParameter::Transparency => &mut pen.transparency,
        };
        let wanted = amount + if adds { *value } else { 0.0 };
        *value = if parameter == PenParameter::Color { wrap_hue(wanted) } else { wanted.clamp(0.0, 100.0) };
    }

    /// Scratch 2's hue goes from 0 to 200.
    pub(super) fn set_pen_hue(&mut self, amount: Value, adds: bool) {
        let amount = self.number(amount).clamp(-1e9, 1e9) as f32 / 2.0;
        let pen = &mut self.world.look_mut(self.me).details.pen;
        if adds {
            pen.hue = wrap_hue(pen.hue + amount);
        } else {
            pen.hue = wrap_hue(amount);
            pen.transparency = 0.0;
        }
        pen.apply_shade();
    }

    /// So does its shade.
    pub(super) fn set_pen_shade(&mut self, amount: Value, adds: bool) {
        let amount = self.number(amount).clamp(-1e9, 1e9) as f32;
        let pen = &mut self.world.look_mut(self.me).details.pen;
        pen.shade = (amount + if adds { pen.shade } else { 0.0 }).rem_euclid(200.0);
        pen.apply_shade();
    }
}
