//! The game loop's blocks: restarting, key timing, saved values, text and numbers.

use pounce_engine::{Align, Vec2};

use super::MenuInput;
use crate::choice::Axis;
use crate::input::KeyState;
use crate::value::Value;
use crate::{RunProblem, Vm};

const MAX_SAVED: usize = 10_000;
const MAX_SAVED_TEXT: usize = 20_000;
const MAX_LABEL: usize = 2000;

impl Vm {
    /// Everything stops now, and the flag comes at the end of the tick.
    pub(super) fn restart_game(&mut self) {
        self.stop_all();
        let threads: Vec<_> = self.schedule.threads.keys().collect();
        threads.into_iter().for_each(|thread| self.schedule.kill(thread));
        self.schedule.restart = true;
    }

    /// A tap during a pause counts in the first tick after it, unless it has been used up.
    pub(super) fn key_just(&mut self, key: MenuInput, tick: fn(&KeyState) -> u64) -> bool {
        let (key, me) = (self.key(key), self.me);
        let is_new = |key: &KeyState| {
            self.world.ticks_since(me, tick(key)) == Some(0) && !(key.used_up && self.world.has_missed(me, tick(key)))
        };
        self.input.states(key).any(|key| tick(key) > 0 && is_new(key))
    }

    pub(super) fn ticks_since_key(&mut self, key: MenuInput) -> f64 {
        let key = self.key(key);
        let presses = self.input.states(key).filter(|key| key.pressed > 0 && !key.used_up);
        let latest = presses.filter_map(|key| self.world.ticks_since(self.me, key.pressed)).min();
        latest.map_or(f64::INFINITY, |ticks| ticks as f64)
    }

    pub(super) fn stick(&mut self, axis: MenuInput) -> f64 {
        let stick = self.input.stick_or_arrows();
        match self.choice(axis) {
            Some(Axis::X) => stick.x,
            Some(Axis::Y) => stick.y,
            None => 0.0,
        }
    }

    pub(super) fn save_value(&mut self, value: Value, name: Value) {
        if self.memory.heap.bulk(value) > MAX_SAVED_TEXT {
            return self.warn(|_| RunProblem::SavedValueTooLong { most: MAX_SAVED_TEXT });
        }
        let (name, value) = (self.name(name), self.memory.heap.literal(value));
        if self.saved.values.len() >= MAX_SAVED && !self.saved.values.contains_key(&*name) {
            return self.warn(|_| RunProblem::TooManySavedValues { most: MAX_SAVED });
        }
        if self.saved.values.get(&*name) != Some(&value) {
            self.saved.values.insert(name.to_string(), value);
            self.saved.has_changed = true;
        }
    }

    pub(super) fn saved_value(&mut self, name: Value) -> Value {
        let heap = &mut self.memory.heap;
        match self.saved.values.get(&*heap.name(name)) {
            Some(pounce_blocks::Literal::Text(text)) => heap.typed(text),
            other => other.map_or(Value::EMPTY, |value| heap.load(value)),
        }
    }

    pub(super) fn show_text(&mut self, text: Value, size: Value) {
        let (mut scratch, label) = (Default::default(), &mut self.world.look_mut(self.me).details.label);
        let units = self.memory.heap.units(text, &mut scratch);
        let units = &units[..units.len().min(MAX_LABEL)];
        // A score is shown on every tick and changes on few, so the old text is kept where it can be.
        if label.text.as_ref().is_none_or(|shown| !shown.encode_utf16().eq(units.iter().copied())) {
            label.text = Some(String::from_utf16_lossy(units).into());
        }
        self.redrawn().details.label.size = self.number(size).clamp(1.0, 500.0) as f32;
    }

    pub(super) fn align_text(&mut self, align: MenuInput) {
        self.redrawn().details.label.align = self.choice(align).unwrap_or(Align::Center);
    }

    pub(super) fn stretch(&mut self, percent: Vec2) {
        self.redrawn().details.stretch = percent.map(|percent| percent.clamp(-1e6, 1e6) / 100.0);
    }

    pub(super) fn is_tick_multiple_of(&self, ticks: Value) -> bool {
        self.world.clock(self.me).is_multiple_of(self.whole_ticks(ticks).max(1))
    }

    pub(super) fn is_near(&self, a: Value, b: Value) -> bool {
        let (a, b) = (self.number(a), self.number(b));
        a == b || (a - b).abs() <= 0.001 + 1e-12
    }

    pub(super) fn pick_random(&mut self, low: Value, high: Value) -> f64 {
        let is_whole = self.memory.heap.is_whole(low) && self.memory.heap.is_whole(high);
        let (low, high) = (self.number(low), self.number(high));
        self.memory.random.between(low, high, is_whole)
    }
}
