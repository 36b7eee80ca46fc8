//! What makes a game feel alive: tweens, cooldowns, particles and fades.

use pounce_engine::{Curve, CurveEnd, Easing, Particle, Vec2};

use super::{Inputs, MenuInput};
use crate::choice::{Across, Ease, FadeWay};
use crate::value::Value;
use crate::{RunProblem, Vm};

impl Vm {
    pub(super) fn tween(&mut self, input: &Inputs) {
        let (Some(property), Some(ease)) = (self.required_choice(input.menu(0)), self.required_choice(input.menu(3)))
        else {
            return;
        };
        let easing = match ease {
            Ease::Linear => Easing(Curve::Linear, CurveEnd::In),
            Ease::In => Easing(Curve::Quad, CurveEnd::In),
            Ease::Out => Easing(Curve::Quad, CurveEnd::Out),
            Ease::InOut => Easing(Curve::Quad, CurveEnd::InOut),
            Ease::Bounce => Easing(Curve::Bounce, CurveEnd::Out),
        };
        let (me, to, ticks) = (self.me, self.number(input[1]), self.whole_ticks(input[2]));
        self.drawn().tween(me, property, to, ticks, easing);
    }

    pub(super) fn start_cooldown(&mut self, name: Value, ticks: Value) {
        let (name, ticks) = (self.name(name), self.whole_ticks(ticks));
        self.schedule.burnt += self.world.start_cooldown(self.me, name, ticks) as i64;
    }

    pub(super) fn is_cooling_down(&mut self, name: Value) -> bool {
        let name = self.name(name);
        self.world.cooldowns(self.me).any(|(running, _)| *running == *name)
    }

    pub(super) fn freeze(&mut self, ticks: Value) {
        self.schedule.still_ticks = self.schedule.still_ticks.max(self.whole_ticks(ticks));
        self.schedule.redraw = true;
    }

    pub(super) fn flash(&mut self, color: Value, ticks: Value) {
        let (me, color, ticks) = (self.me, self.rgb(color), self.whole_ticks(ticks));
        self.drawn().flash(me, color, ticks);
    }

    pub(super) fn fade_screen(&mut self, way: MenuInput, ticks: Value) {
        let Some(way) = self.required_choice::<FadeWay>(way) else { return };
        let ticks = self.whole_ticks(ticks);
        self.drawn().fade_screen(way == FadeWay::Out, ticks);
        self.wait_ticks(ticks);
    }

    /// The actor's own costume comes first, then a ready-made kind, then any sprite's costume.
    pub(super) fn burst(&mut self, count: Value, kind: MenuInput, position: Vec2) {
        let (name, preset) = (self.name(kind.value), self.choice(kind).map(Particle::Preset));
        let worn = |kind: &pounce_engine::Kind| {
            kind.costumes().iter().find(|costume| costume.name == name).cloned().map(Particle::Costume)
        };
        let own = worn(&self.world.kinds[self.actor().kind()]);
        let Some(particle) = own.or(preset).or_else(|| self.world.kinds.iter().find_map(worn)) else {
            return self.warn(|_| RunProblem::NoSuchParticle { name: name.to_string() });
        };
        let (me, count) = (self.me, self.whole_ticks(count).min(1 << 30) as usize);
        self.drawn().burst(me, particle, count, position);
    }

    pub(super) fn repeat_across(&mut self, axis: MenuInput) {
        let Some(axis) = self.required_choice::<Across>(axis) else { return };
        let repeats = &mut self.redrawn().repeats;
        repeats[0] |= axis != Across::Y;
        repeats[1] |= axis != Across::X;
    }

    pub(super) fn wrap_text(&mut self, width: f64) {
        self.redrawn().details.label.wrap = Some(width as u16).filter(|width| *width > 0);
    }
}
