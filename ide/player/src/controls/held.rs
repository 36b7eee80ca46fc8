//! Turns the keys that buttons hold down into a keyboard's events.

use pounce_vm::{InputEvent, Key};

/// A held key repeats, as many Scratch games move by `when key pressed`. In seconds.
const FIRST_REPEAT: f64 = 0.3;
const REPEAT: f64 = 1.0 / 30.0;

#[derive(Default)]
pub struct HeldKeys {
    /// Each with the time at which it next repeats.
    keys: Vec<(Key, f64)>,
}

impl HeldKeys {
    pub fn contains(&self, key: Key) -> bool {
        self.keys.iter().any(|(held, _)| *held == key)
    }

    /// Adds the events that leave only `wanted` down.
    pub fn hold(&mut self, wanted: &[Key], now: f64, events: &mut Vec<InputEvent>) {
        let released = self.keys.extract_if(.., |(key, _)| !wanted.contains(key));
        events.extend(released.map(|(key, _)| InputEvent::KeyUp(key)));
        for (key, next) in self.keys.iter_mut().filter(|(_, next)| now >= *next) {
            events.push(InputEvent::KeyDown(*key));
            *next = (*next + REPEAT).max(now);
        }
        for key in wanted {
            if !self.contains(*key) {
                self.keys.push((*key, now + FIRST_REPEAT));
                events.push(InputEvent::KeyDown(*key));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }
}
