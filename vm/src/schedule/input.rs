//! Applying input: key hats, clicks, drags and answers.

use pounce_engine::{ActorKey, Vec2};

use crate::Vm;
use crate::input::InputEvent;
use crate::key::Key;
use crate::thread::Wait;

/// A pointer must move this far before a press on a sprite becomes a drag.
const DRAG_DISTANCE: f64 = 3.0;

impl Vm {
    /// Lets the pointer drag every sprite, as an editor does, not only those that are draggable.
    pub fn set_drag_all(&mut self, all: bool) {
        self.watchers.outside_changes += u64::from(std::mem::replace(&mut self.input.drags_all, all) != all);
    }

    /// The index of the sprite whose original the pointer has just let go of.
    pub fn take_dropped(&mut self) -> Option<usize> {
        self.input.dropped.take()
    }

    /// Applies a tick's input, and what `hold key` blocks have asked for.
    pub(crate) fn apply_all(&mut self, input: &[InputEvent]) {
        std::mem::take(&mut self.input.held_back).iter().chain(input).for_each(|event| self.apply(event));
        if self.watchers.check.is_some() || !self.input.planned.is_empty() {
            let now = self.world.now();
            let mut events: Vec<_> =
                self.input.planned.extract_if(.., |(tick, _)| *tick <= now).map(|(_, event)| event).collect();
            events.extend(self.watchers.check.iter_mut().flat_map(|check| check.events.drain(..)));
            events.iter().for_each(|event| self.apply(event));
        }
    }

    /// The keys that are down, and where the mouse and the stick are, as the events that would bring that about.
    pub fn standing_input(&self) -> Vec<InputEvent> {
        let down = self.input.keys.iter().filter(|state| state.down).map(|state| state.key);
        let keys = down.chain(self.input.taken.iter().copied()).map(InputEvent::KeyDown);
        let mouse = [InputEvent::MouseMove(self.input.mouse.x, self.input.mouse.y)];
        let stick =
            (self.input.stick != Vec2::ZERO).then_some(InputEvent::Stick(self.input.stick.x, self.input.stick.y));
        keys.chain(mouse).chain(stick).chain(self.input.mouse_down.then_some(InputEvent::MouseDown)).collect()
    }

    fn apply(&mut self, event: &InputEvent) {
        if self.offer_to_dialogue(event) {
            return;
        }
        let now = self.world.now();
        match event {
            InputEvent::OtherButton(button, is_down) => self.input.other_buttons[*button as usize] = *is_down,
            InputEvent::KeyDown(key) => {
                // A key that repeats while held starts hats, but is no new press.
                let state = self.input.state(*key);
                if !std::mem::replace(&mut state.down, true) {
                    state.pressed = now;
                    state.used_up = false;
                }
                self.input.last_key = Some(*key);
                self.start_key_hats(*key);
                if key.is_any() {
                    self.start_key_hats(Key::ANY);
                }
            }
            // As in Scratch, the wheel starts the arrows' hats and holds no key down.
            InputEvent::WheelUp => self.start_key_hats(Key::UP),
            InputEvent::WheelDown => self.start_key_hats(Key::DOWN),
            InputEvent::KeyUp(key) => {
                let state = self.input.state(*key);
                if std::mem::take(&mut state.down) {
                    state.released = now;
                }
            }
            InputEvent::MouseMove(x, y) => self.move_mouse(Vec2::new(*x, *y)),
            InputEvent::Stick(x, y) => self.input.stick = Vec2::new(*x, *y),
            InputEvent::MouseDown if !self.input.mouse_down => self.press_mouse(),
            InputEvent::MouseDown => {}
            InputEvent::MouseUp => self.release_mouse(),
            InputEvent::Answer(text) => {
                if let Some(question) = self.speech.questions.front().map(|question| question.thread) {
                    self.speech.answer.clone_from(text);
                    self.schedule
                        .threads
                        .get_mut(question)
                        .into_iter()
                        .for_each(|thread| thread.wait = Wait::Parked { clock: 0 });
                    self.next_question();
                }
            }
        }
    }

    fn start_key_hats(&mut self, key: Key) {
        if let Some(listeners) = self.program.clone().keys.get(&key) {
            self.start_listeners(listeners, false);
        }
    }

    fn move_mouse(&mut self, to: Vec2) {
        let half = self.world.rules.stage * 0.5;
        self.input.mouse = Vec2::new(to.x.clamp(-half.x, half.x), to.y.clamp(-half.y, half.y));
        let Some((actor, press, offset)) =
            self.input.grip.filter(|grip| self.world.get(grip.0).is_some_and(|actor| actor.is_alive()))
        else {
            return;
        };
        if self.world.dragged.is_none() && (to - press).length() > DRAG_DISTANCE {
            self.world.dragged = Some(actor);
            self.world.change_layer(actor, f64::INFINITY);
        }
        if self.world.dragged.is_some() {
            self.world.place(actor, self.world.from_screen(actor, self.input.mouse) + offset);
        }
    }

    fn press_mouse(&mut self) {
        let (mouse, stage) = (self.input.mouse, self.world.stage());
        let actor = self.world.pick(mouse, |_| true).unwrap_or(stage);
        let grips = actor != stage && (self.world[actor].rare.draggable || self.input.drags_all);
        self.input.mouse_down = true;
        self.input.grip =
            grips.then(|| (actor, mouse, self.world.position(actor) - self.world.from_screen(actor, mouse)));
        if !grips {
            self.click(actor);
        }
    }

    /// A sprite that can be dragged is clicked when it is let go without having moved.
    fn release_mouse(&mut self) {
        self.input.mouse_down = false;
        let gripped = self
            .input
            .grip
            .take()
            .and_then(|(key, ..)| Some((key, self.world.get(key).filter(|actor| actor.is_alive())?.kind())));
        match (gripped, self.world.dragged.take()) {
            (Some((actor, _)), None) => self.click(actor),
            (Some((actor, kind)), Some(_)) => {
                self.input.dropped = (self.world.kinds[kind].original() == actor).then_some(kind)
            }
            _ => {}
        }
    }

    fn click(&mut self, actor: ActorKey) {
        if !self.world.is_frozen(actor) {
            for &script in &self.program.clone().sprites[self.world[actor].kind()].clicked {
                self.schedule.start(&self.program, script, actor, true);
            }
        }
    }
}
