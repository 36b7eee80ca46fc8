//! Bubbles, costumes, effects and layers.

use std::rc::Rc;

use pounce_engine::{ActorKey, Bubble};

use crate::value::Value;
use crate::{RunProblem, Say, Vm};

const MAX_BUBBLE: usize = 330;
const MAX_SAYS: usize = 1_000_000;

/// JavaScript's `toFixed(2)`. It sends an exact half away from zero, where Rust sends it to the even digit.
fn two_decimals(number: f64) -> String {
    let is_exact_half = (number * 8.0).fract() == 0.0 && (number * 4.0).fract() != 0.0;
    format!("{:.2}", if is_exact_half { number + 0.001f64.copysign(number) } else { number })
}

impl Vm {
    pub(super) fn bubble_text(&self, value: Value) -> String {
        if let Some(number) =
            value.as_number().filter(|number| number.abs() >= 0.01 && number.is_finite() && number.fract() != 0.0)
        {
            return two_decimals(number);
        }
        let mut scratch = Default::default();
        let units = self.memory.heap.units(value, &mut scratch);
        String::from_utf16_lossy(&units[..units.len().min(MAX_BUBBLE)])
    }

    pub(super) fn set_bubble(&mut self, actor: ActorKey, text: &str, thought: bool) {
        self.world[actor].bubble = (!text.is_empty()).then(|| Rc::new(Bubble { text: text.to_owned(), thought }));
        if !text.is_empty() {
            self.world.find_outline(actor);
        }
    }

    pub(super) fn say(&mut self, message: Value, thought: bool, seconds: Option<Value>) {
        let text = self.bubble_text(message);
        self.schedule.redraw |= self.actor().visible && (self.actor().bubble.is_some() || !text.is_empty());
        self.set_bubble(self.me, &text, thought);
        if self.options.record_says && self.says.len() < MAX_SAYS {
            self.says.push(Say {
                frame: self.world.now(),
                sprite: self.world.kinds[self.actor().kind()].name().to_string(),
                text,
            });
        }
        if let Some(seconds) = seconds {
            let ticks = self.ticks_in(self.number(seconds)).max(1);
            self.fading
                .extend(self.actor().bubble.clone().map(|bubble| (self.me, bubble, self.world.clock(self.me) + ticks)));
            self.park(ticks);
        }
    }

    /// Takes away the bubbles whose time is up, and forgets those that something else replaced.
    pub(crate) fn fade_bubbles(&mut self) {
        self.fading.retain(|(actor, bubble, until)| {
            let is_shown = self
                .world
                .get(*actor)
                .and_then(|actor| actor.bubble.as_ref())
                .is_some_and(|shown| Rc::ptr_eq(shown, bubble));
            is_shown
                && self.world.clock(*actor).checked_sub(*until).and_then(|_| self.world[*actor].bubble.take()).is_none()
        });
    }

    pub(super) fn costume_info(&mut self, actor: ActorKey, which: Value) -> Value {
        if &*self.name(which) == "number" {
            (self.world[actor].costume() + 1).into()
        } else {
            self.memory.heap.text(&self.world.costume(actor).name)
        }
    }

    pub(super) fn wear(&mut self, actor: ActorKey, index: f64) {
        self.world.set_costume(actor, index);
        self.schedule.redraw |= self.world[actor].visible;
    }

    /// A number is a position, and a text is first a name. The index may lie outside the list.
    fn costume_index(&mut self, actor: ActorKey, wanted: Value) -> Option<f64> {
        if let Some(number) = wanted.as_number() {
            return Some(number - 1.0);
        }
        let (name, costumes) = (self.memory.heap.name(wanted), self.world.kinds[self.world[actor].kind()].costumes());
        if let Some(index) = costumes.iter().position(|costume| costume.name == name) {
            return Some(index as f64);
        }
        let worn = self.world[actor].costume();
        match (&*name, actor == self.world.stage()) {
            ("next costume", false) | ("next backdrop", true) => Some(worn as f64 + 1.0),
            ("previous costume", false) | ("previous backdrop", true) => Some(worn as f64 - 1.0),
            ("random backdrop", true) => Some((worn + 1 + self.memory.random.below(costumes.len() - 1)) as f64),
            _ => self.memory.heap.spelled_number(wanted).filter(|number| !number.is_nan()).map(|number| number - 1.0),
        }
    }

    pub(super) fn switch_costume(&mut self, actor: ActorKey, wanted: Value) {
        self.costume_index(actor, wanted).into_iter().for_each(|index| self.wear(actor, index));
    }

    /// `None` is the next backdrop.
    pub(super) fn switch_backdrop(&mut self, wanted: Option<Value>, waits: bool) {
        let (stage, program) = (self.world.stage(), self.program.clone());
        match wanted {
            Some(wanted) => self.switch_costume(stage, wanted),
            None => self.wear(stage, self.world[stage].costume() as f64 + 1.0),
        }
        self.announce(program.backdrops.get(&self.world.costume(stage).name.to_uppercase()), waits);
    }

    pub(super) fn animate(&mut self, first: Value, last: Value, every: Value) {
        let count = self.world.kinds[self.actor().kind()].costumes().len() as f64;
        match [first, last].map(|costume| {
            self.costume_index(self.me, costume).map(|index| index.rem_euclid(count) as usize % count as usize)
        }) {
            [Some(first), Some(last)] => self.world.animate(self.me, first, last, self.whole_ticks(every)),
            _ => self.warn(|_| RunProblem::NoCostumeToAnimate),
        }
    }

    pub(super) fn set_size(&mut self, percent: f64) {
        self.world.set_size(self.me, percent);
        self.redrawn();
    }

    pub(super) fn set_visible(&mut self, actor: ActorKey, visible: bool) {
        if actor != self.world.stage() {
            self.world[actor].set_visible(visible);
            self.schedule.redraw |= visible;
        }
    }

    pub(super) fn set_effect(&mut self, effect: Value, amount: Value, adds: bool) {
        let (name, amount) = (self.name(effect), self.number(amount) as f32);
        let effects = &mut self.redrawn().effects;
        const ANY: (f32, f32) = (-1e30, 1e30);
        let all = [
            ("color", &mut effects.color, ANY),
            ("fisheye", &mut effects.fisheye, ANY),
            ("whirl", &mut effects.whirl, ANY),
            ("pixelate", &mut effects.pixelate, ANY),
            ("mosaic", &mut effects.mosaic, ANY),
            ("brightness", &mut effects.brightness, (-100.0, 100.0)),
            ("ghost", &mut effects.ghost, (0.0, 100.0)),
        ];
        if let Some((_, value, (low, high))) = all.into_iter().find(|effect| effect.0.eq_ignore_ascii_case(&name)) {
            *value = (amount + if adds { *value } else { 0.0 }).clamp(low, high);
        }
    }

    pub(super) fn go_layers(&mut self, way: Value, steps: f64) {
        let forward = matches!(&*self.name(way), "front" | "forward");
        self.world.change_layer(self.me, if forward { steps } else { -steps });
    }
}
