//! Input that waits for its tick: a person's, and a replay's.

use pounce_vm::{InputEvent, Replay};

#[derive(Default)]
pub struct InputQueue {
    pub replay: Replay,
    events: Vec<InputEvent>,
}

impl InputQueue {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.replay.is_finished()
    }

    pub(crate) fn push(&mut self, event: InputEvent) {
        use InputEvent::{MouseMove, Stick};
        self.events.pop_if(|last| matches!((&*last, &event), (MouseMove(..), MouseMove(..)) | (Stick(..), Stick(..))));
        self.events.push(event);
    }

    /// Lets go of what is `held`, before anything else happens.
    pub(crate) fn release(&mut self, held: Vec<InputEvent>) {
        let release = |event: InputEvent| match event {
            InputEvent::KeyDown(key) => Some(InputEvent::KeyUp(key)),
            InputEvent::MouseDown => Some(InputEvent::MouseUp),
            InputEvent::Stick(..) => Some(InputEvent::Stick(0.0, 0.0)),
            _ => None,
        };
        self.events.splice(..0, held.into_iter().filter_map(release));
    }

    /// A release waits for the tick after its press, or a quick tap on a slow machine would never count as `pressed`.
    pub(crate) fn take(&mut self, tick: u64) -> Vec<InputEvent> {
        let events = &self.events;
        let ends_a_tap = |index: &usize| match &events[*index] {
            InputEvent::KeyUp(key) => events[..*index].contains(&InputEvent::KeyDown(*key)),
            InputEvent::MouseUp => events[..*index].contains(&InputEvent::MouseDown),
            _ => false,
        };
        let count = (0..events.len()).find(ends_a_tap).unwrap_or(events.len());
        self.events.drain(..count).chain(self.replay.take(tick)).collect()
    }
}
