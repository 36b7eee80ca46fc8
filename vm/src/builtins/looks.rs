//! Bubbles, costumes, effects and layers.

use std::rc::Rc;

use pounce_engine::{ActorKey, Bubble};

use super::MenuInput;
use crate::choice::{CostumeInfo, CostumeStep, Effect, LayerWay};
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
        self.world.look_mut(actor).details.bubble =
            (!text.is_empty()).then(|| Rc::new(Bubble { text: text.to_owned(), thought }));
        if !text.is_empty() {
            self.world.find_outline(actor);
        }
    }

    pub(super) fn say(&mut self, message: Value, thought: bool, seconds: Option<Value>) {
        let text = self.bubble_text(message);
        self.schedule.redraw |= self.actor().is_visible() && (self.look().details.bubble.is_some() || !text.is_empty());
        self.count_bubble(&text);
        self.set_bubble(self.me, &text, thought);
        if self.options.record_says && self.speech.says.len() < MAX_SAYS {
            self.speech.says.push(Say {
                frame: self.world.now(),
                sprite: self.world.kinds[self.actor().kind()].name().to_string(),
                text,
            });
        }
        if let Some(seconds) = seconds {
            let ticks = self.ticks_in(self.number(seconds)).max(1);
            self.speech.fading.extend(
                self.look().details.bubble.clone().map(|bubble| (self.me, bubble, self.world.clock(self.me) + ticks)),
            );
            self.park(ticks);
        }
    }

    /// Takes away the bubbles whose time is up, and forgets those that something else replaced.
    pub(crate) fn fade_bubbles(&mut self) {
        self.speech.fading.retain(|(actor, bubble, until)| {
            let is_shown = self.world.get(*actor).is_some()
                && self.world.look(*actor).details.bubble.as_ref().is_some_and(|shown| Rc::ptr_eq(shown, bubble));
            is_shown
                && self
                    .world
                    .clock(*actor)
                    .checked_sub(*until)
                    .and_then(|_| self.world.look_mut(*actor).details.bubble.take())
                    .is_none()
        });
    }

    pub(super) fn costume_info(&mut self, actor: ActorKey, which: MenuInput) -> Value {
        if self.choice(which) == Some(CostumeInfo::Number) {
            (self.world.look(actor).costume() + 1).into()
        } else {
            self.memory.heap.text(&self.world.costume(actor).name)
        }
    }

    pub(super) fn wear(&mut self, actor: ActorKey, index: f64) {
        self.world.set_costume(actor, index);
        self.schedule.redraw |= self.world[actor].is_visible();
    }

    /// A number is a position, and a text is first a name. The index may lie outside the list.
    fn costume_index(&mut self, actor: ActorKey, wanted: MenuInput) -> Option<f64> {
        if let Some(number) = wanted.value.as_number() {
            return Some(number - 1.0);
        }
        let (name, costumes) =
            (self.memory.heap.name(wanted.value), self.world.kinds[self.world[actor].kind()].costumes());
        if let Some(index) = costumes.iter().position(|costume| costume.name == name) {
            return Some(index as f64);
        }
        let (worn, count) = (self.world.look(actor).costume(), costumes.len());
        let step = self.choice(wanted);
        match (step, actor == self.world.stage()) {
            (Some(CostumeStep::NextCostume), false) | (Some(CostumeStep::NextBackdrop), true) => {
                Some(worn as f64 + 1.0)
            }
            (Some(CostumeStep::PreviousCostume), false) | (Some(CostumeStep::PreviousBackdrop), true) => {
                Some(worn as f64 - 1.0)
            }
            (Some(CostumeStep::RandomBackdrop), true) => Some((worn + 1 + self.memory.random.below(count - 1)) as f64),
            _ => {
                let number = self.memory.heap.spelled_number(wanted.value)?;
                (!number.is_nan()).then_some(number - 1.0)
            }
        }
    }

    pub(super) fn switch_costume(&mut self, actor: ActorKey, wanted: MenuInput) {
        if let Some(index) = self.costume_index(actor, wanted) {
            self.wear(actor, index);
        }
    }

    /// `None` is the next backdrop.
    pub(super) fn switch_backdrop(&mut self, wanted: Option<MenuInput>, waits: bool) {
        let (stage, program) = (self.world.stage(), self.program.clone());
        match wanted {
            Some(wanted) => self.switch_costume(stage, wanted),
            None => self.wear(stage, self.world.look(stage).costume() as f64 + 1.0),
        }
        self.announce(program.backdrops.get(&self.world.costume(stage).name.to_uppercase()), waits);
    }

    pub(super) fn animate(&mut self, first: MenuInput, last: MenuInput, every: Value, is_once: bool) {
        let count = self.world.kinds[self.actor().kind()].costumes().len() as f64;
        match [first, last].map(|costume| {
            self.costume_index(self.me, costume).map(|index| index.rem_euclid(count) as usize % count as usize)
        }) {
            [Some(first), Some(last)] => self.world.animate(self.me, [first, last], self.whole_ticks(every), is_once),
            _ => self.warn(|_| RunProblem::NoCostumeToAnimate),
        }
    }

    pub(super) fn set_size(&mut self, percent: f64) {
        self.world.set_size(self.me, percent);
        self.redrawn();
    }

    pub(super) fn set_visible(&mut self, actor: ActorKey, visible: bool) {
        if actor != self.world.stage() {
            self.world.set_visible(actor, visible);
            self.schedule.redraw |= visible;
        }
    }

    pub(super) fn set_effect(&mut self, effect: MenuInput, amount: Value, adds: bool) {
        const ANY: (f32, f32) = (-1e30, 1e30);
        let (effect, amount) = (self.choice(effect), self.number(amount) as f32);
        let effects = &mut self.redrawn().effects;
        let Some(effect) = effect else { return };
        let (value, (low, high)) = match effect {
            Effect::Color => (&mut effects.color, ANY),
            Effect::Fisheye => (&mut effects.fisheye, ANY),
            Effect::Whirl => (&mut effects.whirl, ANY),
            Effect::Pixelate => (&mut effects.pixelate, ANY),
            Effect::Mosaic => (&mut effects.mosaic, ANY),
            Effect::Brightness => (&mut effects.brightness, (-100.0, 100.0)),
            Effect::Ghost => (&mut effects.ghost, (0.0, 100.0)),
        };
        *value = (amount + if adds { *value } else { 0.0 }).clamp(low, high);
    }

    pub(super) fn go_layers(&mut self, way: MenuInput, steps: f64) {
        let forward = self.choice(way) == Some(LayerWay::Forward);
        self.world.change_layer(self.me, if forward { steps } else { -steps });
    }
}
