//! The game loop's blocks: restarting, key timing, saved values and text.

use pounce_engine::Align;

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
    pub(super) fn key_just(&mut self, key: Value, tick: fn(&KeyState) -> u64) -> bool {
        let (key, me) = (self.key(key), self.me);
        let is_new = |key: &KeyState| {
            self.world.ticks_since(me, tick(key)) == Some(0) && !(key.used_up && self.world.has_missed(me, tick(key)))
        };
        self.input.states(key).any(|key| tick(key) > 0 && is_new(key))
    }

    pub(super) fn ticks_since_key(&mut self, key: Value) -> f64 {
        let key = self.key(key);
        let presses = self.input.states(key).filter(|key| key.pressed > 0 && !key.used_up);
        let latest = presses.filter_map(|key| self.world.ticks_since(self.me, key.pressed)).min();
        latest.map_or(f64::INFINITY, |ticks| ticks as f64)
    }

    pub(super) fn save_value(&mut self, value: Value, name: Value) {
        if self.memory.heap.bulk(value) > MAX_SAVED_TEXT {
            return self.warn(|_| RunProblem::SavedValueTooLong { most: MAX_SAVED_TEXT });
        }
        let (name, value) = (self.name(name), self.memory.heap.literal(value));
        if self.saved.len() >= MAX_SAVED && !self.saved.contains_key(&*name) {
            return self.warn(|_| RunProblem::TooManySavedValues { most: MAX_SAVED });
        }
        if self.saved.get(&*name) != Some(&value) {
            self.saved.insert(name.to_string(), value);
            self.saved_changed = true;
        }
    }

    pub(super) fn saved_value(&mut self, name: Value) -> Value {
        let heap = &mut self.memory.heap;
        match self.saved.get(&*heap.name(name)) {
            Some(pounce_blocks::Literal::Text(text)) => heap.typed(text),
            other => other.map_or(Value::EMPTY, |value| heap.load(value)),
        }
    }

    pub(super) fn show_text(&mut self, text: Value, size: Value) {
        let (mut scratch, label) = (Default::default(), &mut self.world[self.me].label);
        let units = self.memory.heap.units(text, &mut scratch);
        let units = &units[..units.len().min(MAX_LABEL)];
        // A score is shown on every tick and changes on few, so the old text is kept where it can be.
        if label.text.as_ref().is_none_or(|shown| !shown.encode_utf16().eq(units.iter().copied())) {
            label.text = Some(String::from_utf16_lossy(units).into());
        }
        self.redrawn().label.size = self.number(size).clamp(1.0, 500.0) as f32;
    }

    pub(super) fn align_text(&mut self, align: Value) {
        self.redrawn().label.align = match &*self.name(align) {
            "left" => Align::Left,
            "right" => Align::Right,
            _ => Align::Center,
        };
    }
}
